"""What the draft says at the cursor, and what it cites elsewhere."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from citecue_indexer.text.draft import Paragraph, Sentence, read_draft_at_cursor
from citecue_indexer.text.words import terms

_DISTINCTIVE_SENTENCE = 12  # characters
_LAST_WORDS = 3  # "... trained with Adam [?]"
_PARAGRAPH_REACH = 6  # sentences on each side, for drafts that are one endless paragraph
FAR = 1000  # the distance of a citation whose place is unknown


class DraftCitation(NamedTuple):
    """A book has a thousand, made anew at each keystroke, and a frozen dataclass takes three times as long."""

    keys: tuple[str, ...]
    sentence: Sentence
    paragraph: Paragraph
    paragraphs_away: int = FAR
    sentences_away: int = FAR


@dataclass(frozen=True)
class Context:
    lead: str  # the cursor's sentence, up to the cursor
    clause: str  # the part of that since its last citation
    sentence: str
    previous: str
    following: str
    paragraph: str
    citations: tuple[DraftCitation, ...]
    cited_here: frozenset[str]  # keys in the very citation that is being written

    @cached_property
    def clause_terms(self) -> list[str]:
        return terms(self.clause)

    @cached_property
    def sentence_terms(self) -> list[str]:
        return terms(self.sentence)

    @cached_property
    def paragraph_terms(self) -> list[str]:
        return terms(self.paragraph)

    @cached_property
    def last_words(self) -> list[str]:
        return terms(self.lead)[-_LAST_WORDS:]

    def placed(self, citation: DraftCitation) -> DraftCitation:
        """A citation that came apart from the text, as a live field does, is near if its sentence is."""
        text = " ".join(citation.sentence.text.split())
        for sentences_away, around in (
            (0, self.sentence),
            (1, self.previous),
            (1, self.following),
            (3, self.paragraph),
        ):
            if len(text) >= _DISTINCTIVE_SENTENCE and text.rstrip(".。") in around:
                return citation._replace(paragraphs_away=0, sentences_away=sentences_away)
        return citation


def context_at(before: str, after: str, format: str) -> Context:
    return _context(read_draft_at_cursor(before, after, format))


def context_in(paragraphs: Sequence[Paragraph], home: int, position: int, cursor: int) -> Context:
    """At an offset in one sentence of a draft that is already read."""
    sentences = list(paragraphs[home].sentences)
    sentences[position] = replace(sentences[position], cursor=cursor)
    return _context([*paragraphs[:home], Paragraph(tuple(sentences)), *paragraphs[home + 1 :]])


def _context(paragraphs: list[Paragraph]) -> Context:
    home, position = next((i, p.cursor) for i, p in enumerate(paragraphs) if p.cursor is not None)
    marked = paragraphs[home].sentences[position]
    here = frozenset(key for c in marked.citations if c.offset == marked.cursor for key in c.keys)

    sentences = [s for p in paragraphs[max(0, home - 1) : home] for s in p.sentences]
    opening = len(sentences)
    position += opening
    sentences += paragraphs[home].sentences
    if not marked.text and position:
        # On a line of its own, as under a quotation, a citation is for what came before.
        position, opening = position - 1, opening if position > opening else 0
    sentence = sentences[position]
    cursor = len(sentence.text) if sentence.cursor is None else sentence.cursor
    around = sentences[max(opening, position - _PARAGRAPH_REACH) : position + _PARAGRAPH_REACH + 1]
    return Context(
        lead=sentence.text[:cursor].strip(),
        clause=clause_before(sentence, cursor),
        sentence=sentence.text,
        previous=sentences[position - 1].text if position else "",
        following=sentences[position + 1].text if position + 1 < len(sentences) else "",
        paragraph=" ".join(s.text for s in around),
        citations=tuple(_citations(paragraphs, home)),
        cited_here=here,
    )


def clause_before(sentence: Sentence, cursor: int) -> str:
    starts = [citation.offset for citation in sentence.citations if citation.offset < cursor]
    for start in [*reversed(starts), 0]:
        clause = sentence.text[start:cursor].strip(" ,;，；、")
        # The "and" between two citations is no clause, nor is the "See" that opens a sentence.
        if len(terms(clause)) >= (2 if start == 0 else 1):
            return clause
    return sentence.text


def _citations(paragraphs: list[Paragraph], home: int) -> Iterator[DraftCitation]:
    first_sentence = -sum(len(p.sentences) for p in paragraphs[:home]) - (paragraphs[home].cursor or 0)
    for index, paragraph in enumerate(paragraphs):
        for position, sentence in paragraph.citing:
            for citation in sentence.citations:
                yield DraftCitation(
                    citation.keys, sentence, paragraph, abs(index - home), abs(first_sentence + position)
                )
        first_sentence += len(paragraph.sentences)
