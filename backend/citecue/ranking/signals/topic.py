"""Measures how well each work suits the paragraph, the section and the draft, whatever the cursor's sentence says."""

import numpy as np

from citecue.ranking.scaling import Signals, best_rows
from citecue.ranking.signals.group import Shortlist, Signal, SignalGroup, SignalInputs
from citecue_core.arrays import Floats, Ints

_SECTION_PARAGRAPHS = 4  # The citing paragraphs within this distance stand for the section.
_PARAGRAPH_MATCHES = 10
_MOST_CITED_WORKS = 300
_MOST_ALIKE = 3


def _for_candidates(inputs: SignalInputs, shortlist: Shortlist) -> Signals:
    library, query = inputs.library, inputs.query
    near = {id(c.paragraph): c.paragraph for _, c in query.cited if c.paragraphs_away <= _SECTION_PARAGRAPHS}
    section = frozenset(query.context.paragraph_terms).union(*(paragraph.terms for paragraph in near.values()))
    # The paragraph is not encoded, so the works that match its words stand for its meaning.
    matching = best_rows(library["keywords_paragraph"] + library["title_keywords_paragraph"], _PARAGRAPH_MATCHES)
    to_cited = _likeness(shortlist, best_rows(library["cited"] + library["cited_in_chapter"], _MOST_CITED_WORKS))
    return {
        "title_within_section": inputs.catalogue.title_keywords.share_within(list(section))[shortlist.rows],
        "like_paragraph_matches": _likeness(shortlist, matching).sum(axis=1) / _PARAGRAPH_MATCHES,
        "like_cited": to_cited.sum(axis=1) / (to_cited.shape[1] + 2),
        "like_few_cited": np.sort(to_cited, axis=1)[:, -_MOST_ALIKE:].sum(axis=1) / _MOST_ALIKE,
    }


def _likeness(shortlist: Shortlist, others: Ints) -> Floats:
    """Returns each candidate's cosine with each of these works, or 0 with itself."""
    cosines = shortlist.whitened @ shortlist.embeddings.whitened_works(others).T
    return np.asarray(cosines * (shortlist.rows[:, None] != others), np.float32)


GROUP = SignalGroup(
    signals=(
        Signal("title_within_section"),
        Signal("like_paragraph_matches"),
        Signal("like_cited"),
        Signal("like_few_cited"),
    ),
    for_candidates=_for_candidates,
)
