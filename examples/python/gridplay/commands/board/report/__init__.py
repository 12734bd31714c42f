"""Writes the answers as text, JSON, CSV and a picture."""
