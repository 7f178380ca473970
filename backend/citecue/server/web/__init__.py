"""Serves the web page: its files, its way to the token, and the routes that only it uses."""
