"""Defines what is known of the works that the library's papers cite, whether or not the library has them."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citecue_core.library.works import last_name
from citecue_core.text.words import terms

Numbers = NDArray[np.int32]
_LAST_WORDS = 4  # The terms just before a citation often name the cited method.


class ParsedReference(NamedTuple):
    """Holds what one entry of a reference list says. A part that it does not give is empty."""

    title: str = ""
    authors: tuple[str, ...] = ()  # Each is written as "Family, Given".
    year: int | None = None
    doi: str = ""
    volume: str = ""
    page: str = ""  # It is the first page.
    is_preprint: bool = False

    @property
    def surnames(self) -> list[str]:
        return [author.partition(", ")[0] for author in self.authors]

    @property
    def names_a_work(self) -> bool:
        """Tells whether a reader could find the work by it."""
        return bool(self.doi or (self.authors and self.year and (self.title or self.page)))


class TermField(IntEnum):
    """Names the ways in which a term can belong to a cited work. The values are stored in the index."""

    TITLE = 0
    CITING = 1
    LAST_WORDS = 2
    AUTHOR = 3


@dataclass(frozen=True)
class CitedWorks:
    """Holds the cited works, the most cited first, as pointers into the reference lists. It has none of their text.

    With the lists, they are the nodes of a graph whose edges are the entries. The fields' names are stored.
    """

    starts: Numbers  # A work's entries start here, with the one that describes it best. The last number ends them.
    lists: Numbers  # Each entry is in the list with this id.
    positions: Numbers  # Each entry has this place in its list.
    doi_entries: Numbers  # Each work has its DOI from this entry, or -1.
    years: Numbers  # A work with no year has 0.
    title_weights: NDArray[np.float32]  # Each is the summed idf of a title's terms.
    text_starts: Numbers  # A work's texts to embed start here, with its title. Only the most cited works have any.
    text_hashes: NDArray[np.uint8]  # Each row is a text's hash among the excerpts.

    def __len__(self) -> int:
        return len(self.years)

    def entries(self, work: int) -> list[tuple[int, int]]:
        """Returns the list and the position of each entry that names the work."""
        own = slice(self.starts[work], self.starts[work + 1])
        return list(zip(self.lists[own].tolist(), self.positions[own].tolist(), strict=True))

    @property
    def hashes(self) -> list[str]:
        return [row.tobytes().hex() for row in self.text_hashes]


def last_words(lead: str) -> list[str]:
    """Returns the last terms of the text before a citation."""
    return terms(lead)[-_LAST_WORDS:]


def author_term(surname: str, year: int | None = None) -> str:
    return f"{last_name(surname)} {year or ''}"


def idf(holders: NDArray[np.integer], works: int) -> NDArray[np.float32]:
    """Returns the weights of terms that so many of the works have."""
    return np.log1p((works - holders + 0.5) / (holders + 0.5)).astype(np.float32)
