"""Gives an abstract or a passage as the user sees it: as sentences with moves, which the user may have corrected."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from citecue_core.moves.abstracts import AbstractSentence
from citecue_core.moves.corrections import Corrections
from citecue_core.moves.labels import MOVES, CoreSc, CoreScTag, Move, Tag
from citecue_core.moves.passages import PassageText

_MAIN_MOVES = tuple(move for move in Move if move != Move.OTHER)
_FINDINGS = (CoreSc.OBSERVATION, CoreSc.RESULT, CoreSc.CONCLUSION)
_EVEN = (1 / len(MOVES),) * len(MOVES)


@dataclass(frozen=True)
class TaggedSentence:
    text: str
    tag: Tag | None  # It is None until the tagger has read the sentence.
    heading: str = ""
    corrected: bool = False
    coresc: CoreSc | None = None

    @property
    def move(self) -> Move | None:
        return self.tag.move if self.tag else None

    @property
    def also(self) -> Move | None:
        """Returns a second move that the sentence may well make too, as one that gives a method and its result."""
        return self.tag.also if self.tag else None

    @property
    def confidence(self) -> float | None:
        return self.tag.confidence if self.tag else None

    @property
    def chances(self) -> tuple[float, ...]:
        """Returns the probability of each move, in the order of `Move`. They are even while there is no tag."""
        return self.tag.chances if self.tag else _EVEN

    def chance(self, *moves: Move) -> float:
        """Returns the probability that the sentence makes one of these moves. After a correction it is 1 or 0."""
        return min(1.0, sum(chance for move, chance in zip(MOVES, self.chances, strict=True) if move in moves))


@dataclass(frozen=True)
class LabelFilter:
    """Accepts a sentence whose first or second move is named. If CoreSC labels are named, it needs one too."""

    moves: tuple[Move, ...] = ()
    coresc: tuple[CoreSc, ...] = ()

    @property
    def is_narrowed(self) -> bool:
        return bool(self.moves or self.coresc)

    @property
    def allowed_moves(self) -> tuple[Move, ...]:
        """Returns the named moves, or else all but `other`."""
        return self.moves or _MAIN_MOVES

    @property
    def columns(self) -> list["LabelFilter"]:
        """Returns the filters of the evidence table's columns: one for each CoreSC label, or else for each move."""
        by_label = [LabelFilter(self.moves, (label,)) for label in self.coresc]
        return by_label or [LabelFilter((move,)) for move in self.allowed_moves]

    def accepts(self, sentence: TaggedSentence) -> bool:
        has_move = sentence.move in self.allowed_moves or sentence.also in self.allowed_moves
        return has_move and (not self.coresc or sentence.coresc in self.coresc)


def tagged(
    sentences: Sequence[AbstractSentence],
    tags: Sequence[Tag] | None,
    corrections: Corrections,
    coresc: Sequence[CoreScTag] = (),
) -> list[TaggedSentence]:
    """Returns an abstract's sentences with their moves. A correction overrules a tag. With no tags, headings decide."""
    found = []
    labels: Sequence[CoreSc | None] = [tag.label for tag in coresc] if coresc else [None] * len(sentences)
    for sentence, tag, label in zip(sentences, tags or map(_by_heading, sentences), labels, strict=True):
        chosen = corrections.move_of(sentence.text, sentence.written)
        current = Tag.favouring(chosen) if chosen else tag
        found.append(TaggedSentence(sentence.written or sentence.text, current, sentence.heading, bool(chosen), label))
    return found


def passage_sentences(passage: PassageText) -> list[TaggedSentence]:
    """Returns a passage's sentences with their moves, as the user has corrected them, and their CoreSC labels."""
    found = []
    for text, tag, fine in zip_longest(passage.sentences, passage.moves, passage.coresc):
        chosen = passage.corrections.move_of(text)
        current = Tag.favouring(chosen) if chosen else tag
        label = fine.label if fine else None
        # Only the moves tell other people's findings from the paper's own.
        if label in _FINDINGS and current and current.move == Move.BACKGROUND:
            label = CoreSc.BACKGROUND
        found.append(TaggedSentence(text, current, corrected=bool(chosen), coresc=label))
    return found


def _by_heading(sentence: AbstractSentence) -> Tag | None:
    """Returns the sentence's move if its heading allows only one."""
    return Tag.favouring(next(iter(sentence.allowed))) if len(sentence.allowed) == 1 else None
