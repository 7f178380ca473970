"""Turns the entries of all reference lists into the works that they cite, and finds which the library lacks."""
