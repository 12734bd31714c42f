"""Reads each kind of file into a sheet."""
