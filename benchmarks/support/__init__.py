"""Trains and measures the verdict: whether a paper supports a claim, contradicts it, or is only on its topic."""
