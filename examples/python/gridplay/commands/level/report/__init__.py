"""Tells the user, in words, as JSON or in a picture."""
