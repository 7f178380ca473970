"""Writes a table of papers as CSV, Markdown, .xlsx or a Zotero note. Each writer takes the rows of `cells.py`."""
