"""Finds the terms by which each cited work is looked up: those of its title, its authors and its citing sentences."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

import numpy as np

from citecue_core.arrays import Floats
from citecue_core.library.citations import CitingSentence
from citecue_core.library.cited_works import CitedWorks, Numbers, TermField, author_term, idf, last_words
from citecue_core.store.references import ENTRY_TERM, LinkedList, ParsedList, Posting
from citecue_core.text.term_codes import term_codes
from citecue_core.text.words import terms
from citecue_indexer.pdf.references.parsing import parse_reference

_MOST_ENTRIES = 2**16  # A position takes two bytes.


def parsed_list(references: Sequence[str], citing: Sequence[CitingSentence]) -> ParsedList:
    """Parses one list. The result does not depend on the rest of the library, so it is kept."""
    entries = [parse_reference(reference) for reference in references[:_MOST_ENTRIES]]
    found: set[tuple[int, TermField, str]] = set()
    for position, entry in enumerate(entries):
        names = [author_term(name, year) for name in entry.surnames[:1] for year in (entry.year, None)]
        found.update((position, TermField.TITLE, word) for word in terms(entry.title))
        found.update((position, TermField.AUTHOR, name) for name in names)
    for sentence in citing:
        by_field = {
            TermField.CITING: terms(sentence.text),
            TermField.LAST_WORDS: last_words(sentence.text[: sentence.offset]),
        }
        positions = [position for position in map(int, sentence.keys) if position < len(entries)]
        found.update((at, field, word) for at in positions for field, words in by_field.items() for word in words)
    rows = sorted(found)
    codes = term_codes(word for _, _, word in rows).tolist()
    coded = [(position, field, code) for (position, field, _), code in zip(rows, codes, strict=True)]
    return ParsedList(entries, np.array(coded, ENTRY_TERM))


def postings(lists: Sequence[LinkedList], works: CitedWorks) -> tuple[Iterator[tuple[TermField, int, Posting]], Floats]:
    """Returns the works that have each term, and the summed idf of each work's title."""
    offsets = np.zeros(max(one.id for one in lists) + 1, np.int64)
    sizes = [len(one.parsed.entries) for one in lists]
    offsets[[one.id for one in lists]] = np.cumsum([0, *sizes[:-1]])
    places = offsets[works.lists] + works.positions
    of_any, of_best = np.full((2, sum(sizes)), -1, np.int32)  # These give the work that each entry names.
    of_any[places] = np.repeat(np.arange(len(works)), np.diff(works.starts))
    of_best[places[works.starts[:-1]]] = np.arange(len(works))

    def in_field(field: TermField, owners: Numbers) -> Iterator[tuple[TermField, int, Posting]]:
        pairs = []
        for one in lists:
            own = one.parsed.terms[one.parsed.terms["field"] == field]
            numbers = owners[offsets[one.id] + own["position"]]
            pairs.append(own["code"][numbers >= 0].astype(np.uint64) << 32 | numbers[numbers >= 0].astype(np.uint64))
        distinct, counts = np.unique(np.concatenate(pairs), return_counts=True)
        codes, starts = np.unique(distinct >> 32, return_index=True)
        numbers, capped = distinct.astype(np.int32), counts.clip(max=255).astype(np.uint8)
        for code, (start, end) in zip(codes.tolist(), pairwise([*starts.tolist(), len(distinct)]), strict=True):
            yield field, code, Posting(numbers[start:end], capped[start:end])

    titles = list(in_field(TermField.TITLE, of_best))
    holders = np.array([len(posting.works) for _, _, posting in titles], np.int64)
    numbers = np.concatenate([np.zeros(0, np.int32), *(posting.works for _, _, posting in titles)])
    weights = np.bincount(numbers, np.repeat(idf(holders, len(works)), holders), len(works)).astype(np.float32)
    return chain(titles, *(in_field(field, of_any) for field in TermField if field != TermField.TITLE)), weights
