"""Compares a writer's claim with the sentences of a paper."""
