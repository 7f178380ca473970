"""Measures how close each candidate is in absolute terms, which tells whether anything fits at all.

The signals in `SIGNALS` cannot tell that: they compare a work with the rest of the library, of which one is always
the best. These play no part in the order of the works.
"""

import numpy as np

from citecue.ranking.scaling import Signals
from citecue.ranking.signals.group import Shortlist, SignalInputs
from citecue_core.arrays import Floats

# One close work is enough for a fit. Failing that, text in the library's field finds many works near its core, and
# text from elsewhere finds a few oddities at its edge. The latter holds across languages, where every cosine is lower.
OF_THE_BEST = (
    "sentence",
    "very_close",
    "few",
    "sentence_among_few",
    "length",
    "citing",
    "passage_overlap",
    "passage_meaning",
)
OF_THE_FIELD = ("field_sentence", "field_hubness", "field_centrality", "field_matcher", "field_matcher_high")
FOR_FIT = (*OF_THE_BEST, *OF_THE_FIELD)
FOR_CALIBRATION = ("distinctive", "works_a_citation")
ABSOLUTE_SIGNALS = (*FOR_FIT, *FOR_CALIBRATION)

_CLEARLY_ALIKE = 0.3
_VERY_CLOSE = 0.86
_FEW, _MANY = 10, 100  # Few works have no core or edge, so the field counts in full only among many.
_HIGH_DEVIATIONS = 2  # In a large library of many fields, the right works stand out further than this too.
# Until the draft shows how many works its citations hold, it is taken to have three citations with 4.5 works in all.
_PRIOR_CITATIONS, _PRIOR_WORKS = 3, 4.5


def absolute_signals(inputs: SignalInputs, shortlist: Shortlist, signals: Signals) -> Signals:
    """Returns the absolute signals of the candidates, whose other `signals` have been computed."""
    embeddings, rows, cited = shortlist.embeddings, shortlist.rows, inputs.query.cited
    works_a_citation = (sum(len(works) for works, _ in cited) + _PRIOR_WORKS) / (len(cited) + _PRIOR_CITATIONS)
    return _for_fit(embeddings.vectors(rows) @ shortlist.query.sentence, signals) | {
        "length": np.full(len(rows), np.log1p(len(inputs.query.context.sentence_terms)), np.float32),
        "distinctive": shortlist.whitened @ embeddings.whitened(shortlist.query.sentence),
        "works_a_citation": np.full(len(rows), np.log(works_a_citation), np.float32),
    }


def _for_fit(cosines: Floats, signals: Signals) -> Signals:
    few = np.full_like(cosines, np.interp(np.log(len(cosines)), np.log([_FEW, _MANY]), [1, 0]))
    field = {name: signals[name] for name in ("hubness", "centrality", "matcher")}
    field |= {"sentence": cosines - _VERY_CLOSE, "matcher_high": (signals["matcher"] - _HIGH_DEVIATIONS).clip(min=0)}
    return {
        "sentence": cosines,
        "very_close": (cosines - _VERY_CLOSE).clip(min=0),
        "few": few,
        "sentence_among_few": few * (cosines - _VERY_CLOSE),
        "citing": (signals["citing_meaning"] - _CLEARLY_ALIKE).clip(min=0),
        **{name: signals[name] for name in ("passage_overlap", "passage_meaning")},
        **{f"field_{name}": (1 - few) * values for name, values in field.items()},
    }
