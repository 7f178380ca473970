"""Measures how close each candidate is in absolute terms, which tells whether anything fits at all.

The signals in `SIGNALS` cannot tell that: they compare a work with the rest of the library, of which one is always
the best. These play no part in the order of the works.
"""

import numpy as np

from citecue.ranking.scaling import Signals
from citecue.ranking.signals.group import Shortlist, SignalInputs
from citecue_core.arrays import Floats, Ints
from citecue_core.text.language import is_other_than_english

FOR_FIT = ("clause", "sentence", "keywords", "length", "citing", "hubness", "passage_overlap", "passage_meaning")
FOR_FIT_ACROSS_LANGUAGES = ("other_language", "stands_out")
FOR_CALIBRATION = ("distinctive", "works_a_citation")
ABSOLUTE_SIGNALS = (*FOR_FIT, *FOR_FIT_ACROSS_LANGUAGES, *FOR_CALIBRATION)

_CLEARLY_ALIKE = 0.3
# Until the draft shows how many works its citations hold, it is taken to have three citations with 4.5 works in all.
_PRIOR_CITATIONS, _PRIOR_WORKS = 3, 4.5


def absolute_signals(inputs: SignalInputs, shortlist: Shortlist, signals: Signals) -> Signals:
    """Returns the absolute signals of the candidates, whose other `signals` have been computed."""
    embeddings, rows, cited = shortlist.embeddings, shortlist.rows, inputs.query.cited
    clause, sentence = shortlist.query.views[:2] @ embeddings.vectors(rows).T
    words = inputs.query.context.sentence_terms
    works_a_citation = (sum(len(works) for works, _ in cited) + _PRIOR_WORKS) / (len(cited) + _PRIOR_CITATIONS)
    return {
        "clause": clause,
        "sentence": sentence,
        "keywords": inputs.catalogue.keywords.coverage(words)[rows],
        "length": np.full(len(rows), np.log1p(len(words)), np.float32),
        "citing": (signals["citing_meaning"] - _CLEARLY_ALIKE).clip(min=0),
        **{name: signals[name] for name in ("hubness", "passage_overlap", "passage_meaning")},
        "other_language": _in_other_language(inputs, rows),
        "stands_out": signals["meaning_sentence"],
        "distinctive": shortlist.whitened @ embeddings.whitened(shortlist.query.sentence),
        "works_a_citation": np.full(len(rows), np.log(works_a_citation), np.float32),
    }


def _in_other_language(inputs: SignalInputs, rows: Ints) -> Floats:
    """Returns 1 for each English title if the draft is in another language, since every cosine is lower then."""
    if not is_other_than_english(inputs.query.context.paragraph):
        return np.zeros(len(rows), np.float32)
    return np.array([not is_other_than_english(inputs.catalogue.works[row].best.title) for row in rows], np.float32)
