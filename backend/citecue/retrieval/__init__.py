"""Finds the works that answer a search, and tells them from those that are only near it."""
