"""Keeps review tables, which have a row for each paper and a column for each of the user's questions."""
