"""The language server: a thin client of the one server that all editors and plugins share."""
