"""A manuscript's own bibliography files: reading them, and adding a work so that the document compiles."""

from citecue.bibliography.errors import BibliographyError, NowhereToAddError
from citecue.bibliography.keys import citation_text
from citecue.bibliography.project import Bibliography

__all__ = ["Bibliography", "BibliographyError", "NowhereToAddError", "citation_text"]
