"""Indexes the works that the library's papers cite, and above all those that it lacks.

Their text and their terms stay on disk, and nothing is read until it is first asked for.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.vectors import CentredVectors
from citecue_core.arrays import Floats, Mask
from citecue_core.library.cited_works import CitedWorks, Numbers, ParsedReference
from citecue_core.library.works import Works
from citecue_core.store.index import open_index
from citecue_core.store.references import ReferenceList, References

_LIBRARY_CENTRE_WEIGHT = 200  # With fewer texts than this, their centre is mostly that of the library's works.


class Entry(NamedTuple):
    """Stands for one entry of a reference list."""

    source: ReferenceList
    position: int

    @property
    def parsed(self) -> ParsedReference:
        return self.source.entries[self.position]

    @property
    def written(self) -> str:
        return self.source.written[self.position]


class CitedGraph:
    """Holds the graph whose edges lead from the library's works, by row, to the works that they cite, by number."""

    def __init__(
        self, basis: str, works: CitedWorks, held: dict[int, str], owners: dict[int, str], library: Works
    ) -> None:
        self.basis, self.works = basis, works
        self.list_rows = {id: row for id, item in owners.items() if (row := library.row(item)) is not None}
        rows = np.full(max([works.lists.max(initial=0), *owners]) + 1, -1, np.int32)
        rows[list(self.list_rows)] = list(self.list_rows.values())
        citing, cited = rows[works.lists], np.repeat(np.arange(len(works), dtype=np.int32), np.diff(works.starts))
        edges = cited[citing >= 0], citing[citing >= 0]
        self.citers = sparse.csr_array((np.ones(len(edges[0]), np.float32), edges), (len(works), len(library)))
        self.citers.data[:] = 1  # A work that has several files or records cites another only once.

        self.is_held: Mask = np.isin(np.arange(len(works)), list(held))
        self.held_rows = {work: row for work, item in held.items() if (row := library.row(item)) is not None}

    @cached_property
    def by_paper(self) -> sparse.csr_array:
        """Returns a matrix with a row for each of the library's works, which holds 1 where it cites one of them."""
        cited, rows = (np.array(list(side), np.int64) for side in (self.held_rows, self.held_rows.values()))
        size = self.citers.shape[1]
        as_rows = sparse.csr_array((np.ones(len(rows), np.float32), (rows, cited)), (size, len(self.works)))
        return (as_rows @ self.citers).T.tocsr().sign()

    @cached_property
    def newest_years(self) -> Numbers:
        """Returns the year of the newest work that each paper cites, in rising order."""
        years = np.zeros(self.citers.shape[1], np.int32)
        np.maximum.at(years, self.citers.indices, np.repeat(self.works.years, np.diff(self.citers.indptr)))
        return np.sort(years[years > 0])

    def held_as(self, list_id: int, position: int) -> int | None:
        """Returns the row of the library's work that an entry names, if it has that work."""
        entries = np.flatnonzero((self.works.lists == list_id) & (self.works.positions == position))
        return (
            self.held_rows.get(int(np.searchsorted(self.works.starts, entries[0], "right")) - 1)
            if len(entries)
            else None
        )

    def counts(self, among: Mask) -> Floats:
        """Returns how many of these works of the library cite each work."""
        return np.asarray(self.citers @ among.astype(np.float32))


class OpenCitedWorks:
    """Reads the cited works from the state of the index that their graph was read from."""

    def __init__(self, catalogue: Catalogue, store: References, graph: CitedGraph) -> None:
        self.catalogue, self.store, self.graph = catalogue, store, graph
        self._list = cache(store.reference_list)

    def entries(self, work: int, among: Mask | None = None) -> Iterator[Entry]:
        """Yields the entries that name the work, the best first. `among` marks the library's works to look in."""
        rows = self.graph.list_rows
        for id, position in self.graph.works.entries(work):
            if id in rows and (among is None or among[rows[id]]) and (source := self._list(id)):
                yield Entry(source, position)

    def doi(self, work: int) -> str:
        works = self.graph.works
        entry = works.doi_entries[work]
        source = self._list(int(works.lists[entry])) if entry >= 0 else None
        return source.entries[works.positions[entry]].doi if source else ""

    @property
    def vectors(self) -> CentredVectors | None:
        """Returns the vectors of the most cited works' titles and citing sentences."""
        return self.catalogue.derived(_read_vectors)


@contextmanager
def open_cited_works(catalogue: Catalogue) -> Iterator[OpenCitedWorks | None]:
    """Gives None if no reference list has been parsed, or if a sync has just made this edition's graph stale."""
    if not (graph := catalogue.derived(_read_graph)):
        yield None
        return
    with open_index(catalogue.home) as index, index.at_one_moment():
        yield OpenCitedWorks(catalogue, index.references, graph) if index.references.basis == graph.basis else None


def _read_graph(catalogue: Catalogue) -> CitedGraph | None:
    with open_index(catalogue.home) as index, index.at_one_moment():
        store = index.references
        stored = store.cited_works()
        return stored and CitedGraph(store.basis, *stored, store.owners(), catalogue.works)


def _read_vectors(catalogue: Catalogue) -> CentredVectors | None:
    graph, embeddings = catalogue.derived(_read_graph), catalogue.embeddings
    with open_index(catalogue.home) as index, index.at_one_moment():
        if not (graph and embeddings and index.encoder == catalogue.encoder):
            return None
        return CentredVectors(graph.works.hashes, index.excerpts.vectors, embeddings.centre, _LIBRARY_CENTRE_WEIGHT)


class CitedInSentence(NamedTuple):
    """Holds a work that a sentence of a paper cites."""

    reference: ParsedReference
    written: str  # This is its entry, word for word.
    row: int | None  # The library has the work in this row.


def cited_in_sentence(catalogue: Catalogue, row: int, sentence: str) -> list[CitedInSentence]:
    """Returns the works that a sentence of this work's full text cites. The sentence is as its passage has it."""
    found = []
    with open_cited_works(catalogue) as cited:
        if not cited:
            return []
        for id, own in cited.graph.list_rows.items():
            if own == row and (source := cited.store.reference_list(id)):
                places = (int(key) for one in source.citations if one.text == sentence for key in one.keys)
                found += [
                    CitedInSentence(source.entries[at], source.written[at], cited.graph.held_as(id, at))
                    for at in places
                ]
    return list(dict.fromkeys(found))
