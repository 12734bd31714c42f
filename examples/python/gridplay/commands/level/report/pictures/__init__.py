"""Draws levels for their designer. matplotlib is imported only once there is a figure."""
