"""Shapes on a map's lattice, and the cells that they take."""
