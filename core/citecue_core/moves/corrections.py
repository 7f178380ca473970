"""Holds the moves that the user has given to the sentences of one paper."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from citecue_core.moves.labels import Move
from citecue_core.text.words import fold

ANY_ITEM = ""  # Version 2 of user.sqlite named no paper. A sync gives such a correction to those with its sentence.
AWAITED_ITEM = "?"  # No paper had the sentence then. The correction is kept for one that comes back.

_NOT_LETTERS = re.compile(r"\W+")


class Correction(NamedTuple):
    item: str  # It is the id that the record had then.
    sentence: str
    move: Move


@dataclass(frozen=True)
class Corrections:
    """Finds a sentence by its letters and digits, since two copies of a paper may print it differently."""

    by_key: dict[str, Move]

    @classmethod
    def of(cls, corrections: Iterable[Correction]) -> Self:
        """Takes the corrections of one paper. Of two for the same sentence, the later one holds."""
        return cls({sentence_key(one.sentence): one.move for one in corrections})

    def __bool__(self) -> bool:
        return bool(self.by_key)

    def move_of(self, *wordings: str) -> Move | None:
        """Returns the move that the user gave to a sentence, in any of its wordings."""
        if not self.by_key:
            return None
        return next(filter(None, (self.by_key.get(sentence_key(text)) for text in wordings if text)), None)


UNCORRECTED = Corrections({})


def sentence_key(sentence: str) -> str:
    return _NOT_LETTERS.sub("", fold(sentence)) or sentence
