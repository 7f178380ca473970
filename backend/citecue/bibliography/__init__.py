"""A manuscript's own bibliography files: reading them, and adding a work so that the document compiles."""

from citecue.bibliography.errors import BibliographyError, NowhereToAddError
from citecue.bibliography.keys import citation_text
from citecue.bibliography.planning import Plan, plan_citations
from citecue.bibliography.project import Bibliography, work_id

__all__ = [
    "Bibliography",
    "BibliographyError",
    "NowhereToAddError",
    "Plan",
    "citation_text",
    "plan_citations",
    "work_id",
]
