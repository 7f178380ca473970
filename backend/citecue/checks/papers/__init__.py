"""Compares each citation's claim with the sentences of the cited paper."""
