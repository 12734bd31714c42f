"""LDtk's projects and levels."""
