"""Finds what is wrong with a draft's citations, whatever format it was read from.

A check is a function from a `Review` to findings. To add one, write it in a file here and list it in `CHECKS`.
"""

from collections.abc import Callable, Iterable

from citecue.checks.authors import wrong_authors_and_years
from citecue.checks.files import missing_files, unread_markup
from citecue.checks.guessed import guessed_entries
from citecue.checks.keys import bad_keys, missing_entries, unfilled_marks
from citecue.checks.needs_citation import claims_without_source
from citecue.checks.papers.misread import misread_papers
from citecue.checks.review import Finding, Review
from citecue.checks.two_keys import works_under_two_keys
from citecue.checks.weak_match import weak_matches

Check = Callable[[Review], Iterable[Finding]]

# They run in this order, and share the request's time. So the quick ones come first.
CHECKS: tuple[Check, ...] = (
    missing_files,
    unread_markup,
    unfilled_marks,
    bad_keys,
    missing_entries,
    guessed_entries,
    works_under_two_keys,
    wrong_authors_and_years,
    claims_without_source,
    misread_papers,
    weak_matches,  # It leaves alone the citations that the check before it found support for.
)
