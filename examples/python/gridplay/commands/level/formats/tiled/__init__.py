"""Tiled's maps and worlds."""
