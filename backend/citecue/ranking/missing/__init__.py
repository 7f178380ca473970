"""Ranks the works that the library's papers cite, and that the library lacks."""
