"""An item's abstract as the user sees it: sentences with moves, the user's corrections last."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from citecue_indexer.moves import Move, Tag
from citecue_indexer.text.abstracts import AbstractSentence

Corrections = Mapping[str, Move]


@dataclass(frozen=True)
class TaggedSentence:
    text: str
    move: Move | None  # None until the tagger has read it
    confidence: float | None
    heading: str = ""
    corrected: bool = False


def tagged(
    sentences: Sequence[AbstractSentence], tags: Sequence[Tag] | None, corrections: Corrections
) -> list[TaggedSentence]:
    found = []
    for sentence, tag in zip(sentences, tags or map(_by_heading, sentences), strict=True):
        if correction := corrections.get(sentence.text):
            found.append(TaggedSentence(sentence.text, correction, 1.0, sentence.heading, corrected=True))
        else:
            move, confidence = tag or (None, None)
            found.append(TaggedSentence(sentence.text, move, confidence, sentence.heading))
    return found


def _by_heading(sentence: AbstractSentence) -> Tag | None:
    return Tag(next(iter(sentence.allowed)), 1.0) if len(sentence.allowed) == 1 else None
