"""Readers of level files. `reading` chooses among them, and each gives a `Document`."""
