"""Asks the library about a level."""
