"""Measures how well suggestions and checks follow the claim that a sentence makes."""
