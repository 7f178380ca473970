"""Applies a question's signs: quotation marks, which ask for exact words, and the minus that leaves papers out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from citecue.engine import Engine
from citecue.questions.question import indexed
from citecue.retrieval.wording import Wording, acronyms_of, spelt_out, wording_of
from citecue_core.arrays import Ints, Mask
from citecue_core.text.words import UNSPACED, fold

_LETTER = rf"[^\W_{UNSPACED}]"
_DASHES = "\\-‐‑–"
_TOKEN = re.compile(rf"{_LETTER}+|[^\s{_DASHES}]")
_PASSAGES_AT_ONCE = 2000


class Holders(NamedTuple):
    works: Mask
    passages: Ints  # These are positions in the index of passages.


def phrase_pattern(phrase: str) -> re.Pattern[str]:
    """Returns a pattern for the phrase in folded text. Spacing, hyphens and a plural at its end do not count."""
    tokens = ["['’]" if token in "'’" else re.escape(token) for token in _TOKEN.findall(fold(phrase))]
    start = rf"(?<!{_LETTER})" * bool(re.match(_LETTER, tokens[0]))
    end = rf"(?:e?s)?(?!{_LETTER})" * bool(re.match(_LETTER, tokens[-1]))
    return re.compile(start + rf"[\s{_DASHES}]*".join(tokens) + end)


def holding_phrase(engine: Engine, phrase: str, works: Mask, with_notes: bool = True) -> Holders:
    """Returns those of the works, and of their passages, that have the phrase word for word."""
    catalogue, pattern = engine.catalogue, phrase_pattern(phrase)
    records, passages = _holding_terms(engine, wording_of(catalogue, indexed(phrase)), works)
    for row in np.flatnonzero(records).tolist():
        item = catalogue.works[row].best
        records[row] = bool(pattern.search(fold(item.title)) or pattern.search(fold(item.abstract)))

    def checked() -> Iterator[int]:
        for part in np.split(passages, range(_PASSAGES_AT_ONCE, len(passages), _PASSAGES_AT_ONCE)):
            ids = catalogue.passages.ids[part].tolist()
            texts = engine.passage_texts(ids)
            for position, text in zip(part.tolist(), map(texts.get, ids), strict=True):
                if text and (with_notes or text.path) and pattern.search(fold(" ".join(text.sentences))):
                    yield position

    found = np.fromiter(checked(), np.int64)
    records[catalogue.passages.owners[found]] = True
    return Holders(records, found)


def left_out(engine: Engine, excluded: str, works: Mask) -> Mask:
    """Marks those of the works that have what follows a minus sign. One word counts in any of its forms."""
    catalogue = engine.catalogue
    if excluded.startswith("@"):
        return np.isin(np.arange(len(works)), catalogue.works.rows([excluded[1:]]))
    wording = wording_of(catalogue, spelt_out(catalogue, indexed(excluded)), asked_as=excluded)
    if len(wording.terms) != 1 or not excluded.isalnum():  # Several words must stand together.
        forms = {excluded, spelt_out(catalogue, excluded) or excluded, *acronyms_of(catalogue, excluded)}
        return np.asarray(np.any([holding_phrase(engine, form, works).works for form in forms], axis=0))
    records, passages = _holding_terms(engine, wording, works)
    records[catalogue.passages.owners[passages]] = True
    return records


def _holding_terms(engine: Engine, wording: Wording, works: Mask) -> Holders:
    catalogue, passages = engine.catalogue, engine.catalogue.passages
    in_records = wording.has_all(wording.held_in(catalogue.keywords, np.arange(len(works))))
    in_passages = wording.has_all(wording.held_in(passages.keywords, passages.owners))
    return Holders(in_records & works, np.flatnonzero(in_passages & works[passages.owners]))
