"""Measures how null findings are told from positive ones."""
