"""Answers from an index."""
