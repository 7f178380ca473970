"""Trains and measures the search."""
