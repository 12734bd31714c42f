"""Sets a game up: --names, then --init, then --accept-all."""
