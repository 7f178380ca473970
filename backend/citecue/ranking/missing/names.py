"""Finds the cited works whose first author the text at the cursor names."""

import re
from collections.abc import Sequence

import numpy as np

from citecue.catalogue.cited_works import OpenCitedWorks
from citecue.ranking.context import Context
from citecue.ranking.scaling import Signals
from citecue_core.arrays import Mask
from citecue_core.library.cited_works import TermField, author_term
from citecue_core.text.authors import Cue, NamedAuthor, named_authors
from citecue_core.text.words import UNSPACED

# After one of these the citation stands for a name of its own, as in "Alder (2005) and [?]".
_BEFORE_A_NAME = re.compile(r"\b(?:and|or|while|whereas|than|as|of|by|in|to|from|with)$")


def by_names(cited: OpenCitedWorks, context: Context) -> tuple[Signals, Mask]:
    """Marks the works whose first author the cursor's clause names, and those whose year it gives too.

    It also marks those that may be meant. If the clause surely credits someone, another's work would be a stand-in.
    """
    lead = context.lead
    start = max(len(lead) - len(context.clause), lead.rfind(";", 0, -1))
    people = [
        named
        for named in named_authors(context.sentence)
        if named.end > start and named.start < len(lead) and (named.year or named.cue >= Cue.PERSON)
    ]
    credited, others = ([], people) if _BEFORE_A_NAME.search(lead) else (people, [])
    by_author, dated = _works_of(cited, credited, with_year=False), _works_of(cited, credited, with_year=True)
    is_sure = any(named.cue == Cue.CITATION for named in credited)
    may_be_meant = by_author if is_sure else ~_works_of(cited, others, with_year=True)
    return {"author": by_author.astype(np.float32), "named": dated.astype(np.float32)}, may_be_meant


def _works_of(cited: OpenCitedWorks, people: Sequence[NamedAuthor], with_year: bool) -> Mask:
    wanted = [
        author_term(name, named.year if with_year else None)
        for named in people
        if named.year or not with_year
        for name in _spellings(named.surnames[0])
    ]
    found = np.zeros(len(cited.graph.works), bool)
    for posting in cited.store.postings(TermField.AUTHOR, wanted):
        found[posting.works] = True
    return found


def _spellings(name: str) -> list[str]:
    """Returns the ways to read a name. Chinese prose runs into one, which has two or three characters."""
    return [name, name[-3:], name[-2:]] if re.match(f"[{UNSPACED}]", name) else [name]
