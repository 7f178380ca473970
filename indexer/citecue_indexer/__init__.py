"""Turns a library into an index. Knows nothing of HTTP, editors or the backend."""
