"""Measures the cells of review tables, and fits their weights."""
