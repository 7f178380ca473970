"""Signals as array functions, and the one model that combines them."""
