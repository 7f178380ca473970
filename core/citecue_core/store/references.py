"""Stores the parsed reference lists, and the works that they cite. The server reads only what an answer needs."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import numpy as safetensors

from citecue_core.library.citations import CitingSentence
from citecue_core.library.cited_works import CitedWorks, Numbers, ParsedReference, TermField
from citecue_core.store.citing import stored_citing
from citecue_core.store.page_labels import PAGE_LABELS, stored_page_labels
from citecue_core.store.tables import IndexTables
from citecue_core.text.term_codes import term_codes

# Each says that the entry at a position of a list has a term.
ENTRY_TERM = np.dtype([("position", "<u2"), ("field", "u1"), ("code", "<u4")])
_WITH_DOCUMENTS = "reference_lists JOIN documents ON documents.id = document"


class ParsedList(NamedTuple):
    entries: Sequence[ParsedReference]
    terms: NDArray[np.void]  # Its type is ENTRY_TERM.


class LinkedList(NamedTuple):
    id: int
    item: str
    targets: Sequence[str]  # They are as in `StoredReferences`.
    parsed: ParsedList


class Posting(NamedTuple):
    works: Numbers
    counts: NDArray[np.uint8]  # So many of each work's entries have the term.


@dataclass(frozen=True)
class ReferenceList:
    """Holds one file's reference list as JSON, of which each part is read when it is first asked for."""

    item: str
    path: str
    attachment: str
    _written: str
    _entries: str
    _citing: str
    _page_labels: str | None

    @property
    def page_labels(self) -> list[str]:
        return stored_page_labels(self._page_labels)

    @cached_property
    def written(self) -> list[str]:
        return list(json.loads(self._written))

    @cached_property
    def entries(self) -> list[ParsedReference]:
        return _stored_entries(self._entries)

    @cached_property
    def citations(self) -> list[CitingSentence]:
        """Returns the paper's citations. Their keys are positions in the list."""
        return stored_citing(self._citing)

    def citations_of(self, position: int) -> list[CitingSentence]:
        key = str(position)
        return [sentence for sentence in self.citations if key in sentence.keys and sentence.text]


class References(IndexTables):
    def unparsed(self, version: int) -> list[int]:
        """Returns the ids of the documents whose lists this version of the parser has not read."""
        query = """
            SELECT id FROM documents
            WHERE id NOT IN (SELECT document FROM reference_lists WHERE version = ?) AND refs != '[]'
        """
        return [id for (id,) in self._db.execute(query, (version,))]

    def to_parse(self, document: int) -> tuple[list[str], list[CitingSentence]]:
        written, citing = self._db.execute("SELECT refs, citing FROM documents WHERE id = ?", (document,)).fetchone()
        return json.loads(written), stored_citing(citing)

    def add_lists(self, by_document: Mapping[int, ParsedList], version: int) -> None:
        """Stores parsed lists. Each gets an id that was never used, so an old pointer leads to its list or to none."""
        rows = [(id, version, json.dumps(one.entries), one.terms.tobytes()) for id, one in by_document.items()]
        with self._db:
            self._db.executemany("INSERT OR REPLACE INTO reference_lists VALUES (NULL, ?, ?, ?, ?)", rows)

    def owners(self) -> dict[int, str]:
        """Returns the id of the item that has each list."""
        return dict(self._db.execute(f"SELECT reference_lists.id, item FROM {_WITH_DOCUMENTS} ORDER BY 1"))

    def linked_lists(self) -> Iterator[LinkedList]:
        query = f"SELECT reference_lists.id, item, targets, entries, terms FROM {_WITH_DOCUMENTS} ORDER BY item, name"
        for id, item, targets, entries, terms in self._db.execute(query):
            parsed = ParsedList(_stored_entries(entries), np.frombuffer(terms, ENTRY_TERM))
            yield LinkedList(id, item, json.loads(targets), parsed)

    def set_targets(self, by_list: Mapping[int, Sequence[str]]) -> None:
        query = "UPDATE documents SET targets = ? WHERE id = (SELECT document FROM reference_lists WHERE id = ?)"
        with self._changing():
            self._db.executemany(query, [(json.dumps(targets), id) for id, targets in by_list.items()])

    def reference_list(self, id: int) -> ReferenceList | None:
        query = f"""
            SELECT item, name, attachment, refs, entries, citing, {PAGE_LABELS}
            FROM {_WITH_DOCUMENTS} WHERE reference_lists.id = ?
        """
        row = self._db.execute(query, (id,)).fetchone()
        return ReferenceList(*row) if row else None

    @property
    def basis(self) -> str:
        """Returns a hash of all that the cited works were made from, or "" if there are none."""
        return str(self._get("cited_works", None) or "")

    def cited_works(self) -> tuple[CitedWorks, dict[int, str]] | None:
        """Returns the cited works and, for each that the library has, the id of an item that is that work."""
        if not self.basis:
            return None
        arrays, held = self._db.execute("SELECT arrays, held FROM cited_works").fetchone()
        return CitedWorks(**safetensors.load(arrays)), dict(json.loads(held))

    def set_cited_works(
        self,
        basis: str,
        works: CitedWorks,
        held: Mapping[int, str],
        postings: Iterable[tuple[TermField, int, Posting]],
    ) -> None:
        row = safetensors.save(vars(works)), json.dumps(list(held.items()))
        terms = ((field << 32 | code, one.works.tobytes(), one.counts.tobytes()) for field, code, one in postings)
        with self._changing():
            self._forget_cited_works()
            self._db.execute("INSERT INTO cited_works VALUES (?, ?)", row)
            self._db.executemany("INSERT INTO cited_terms VALUES (?, ?, ?)", terms)
            self._set("cited_works", basis)

    def remove_cited_works(self) -> None:
        with self._changing():
            self._forget_cited_works()

    def postings(self, field: TermField, words: Sequence[str]) -> list[Posting]:
        """Returns, for each of these terms, the cited works that have it."""
        keys = [field << 32 | code for code in term_codes(words).tolist()]
        query = "SELECT key, works, counts FROM json_each(?) CROSS JOIN cited_terms ON term = value"
        found = {position: blobs for position, *blobs in self._db.execute(query, (json.dumps(keys),))}
        both = (found.get(position, (b"", b"")) for position in range(len(keys)))
        return [Posting(np.frombuffer(works, np.int32), np.frombuffer(counts, np.uint8)) for works, counts in both]

    def _forget_cited_works(self) -> None:
        self._db.execute("DELETE FROM cited_works")
        self._db.execute("DELETE FROM cited_terms")
        self._set("cited_works", None)


def _stored_entries(stored: str) -> list[ParsedReference]:
    return [ParsedReference(title, tuple(authors), *rest) for title, authors, *rest in json.loads(stored)]
