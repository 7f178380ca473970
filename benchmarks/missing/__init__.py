"""Measures how the works that a library lacks are read, merged and suggested."""
