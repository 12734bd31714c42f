"""What the user asks for: flags, gridplay.toml, and the files of a run."""
