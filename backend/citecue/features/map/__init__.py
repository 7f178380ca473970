"""Draws a map of papers: which are alike, how they cluster, where each lies, and what to call each cluster."""
