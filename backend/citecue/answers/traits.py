"""Tells what sort of sentence one of a paper's is, whatever its words have to do with the question."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from citecue.answers.paper import Paper, PaperSentence
from citecue_core.moves.attribution import is_borrowed, speaks_of_itself
from citecue_core.moves.labels import Move
from citecue_core.moves.position import Section

_USUAL_CHARACTERS = 130
_SECTIONS = {
    Move.BACKGROUND: Section.INTRODUCTION,
    Move.OBJECTIVE: Section.ABSTRACT,
    Move.METHOD: Section.METHODS,
    Move.RESULT: Section.RESULTS,
    Move.CONCLUSION: Section.DISCUSSION | Section.CONCLUSION,
    Move.OTHER: Section.BACK_MATTER,
}
_SIGNPOST = re.compile(
    r"(?i)^(?:table|fig(?:ure)?\.?) ?\d|\bsections? \d|\b(?:next|this|following) section|\b(?:in|see) (?:table|fig)|"
    r"\b(?:some|several|many|a number of|the following) (?:\w+ )?(?:limitations|avenues|directions)|"
    r"described (?:above|below)|all rights reserved|©|\b(?:inc|ltd|press)\.$|\?$|\b(?:is|are) discussed|we discuss"
)
_SUPPOSED = re.compile(
    r"(?i)\b(?:would|could|might|may|should|for (?:example|instance)|suppose|consider(?:ing)?|"
    r"often|usually|typically)\b"
)
_ASIDE = re.compile(
    r"(?i)^(?:in addition|additional|further(?:more)?,|moreover|finally|similarly|likewise|again|"
    r"notably|interestingly|conversely|in contrast)|"
    r"\b(?:also|exploratory|(?:sensitivity|subgroup|secondary) analys[ie]s)\b"
)
_REFERS_BACK = re.compile(
    r"(?i)\b(?:these|this|such|those|the (?:latter|former|same)) "
    r"(?!results|findings|data|paper|stud|work|article|review|research)"
)
_DONE = re.compile(r"\b(?:was|were) (?:\w+ly )?\w+(?:ed|wn|en)\b|\b[Ww]e (?:\w+ly )?(?:\w+ed|use)\b")
_NAME = re.compile(r"(?<=\w )[A-Z]\w|\w[A-Z]")
_FIGURE = re.compile(r"(?<!Table )(?<!Figure )(?<!Fig\. )(?<![\w.])\d")
_CITATION = re.compile(r"\[\d{1,3}[\],–-]|[a-z.],? \(?(?:19|20)\d\d[a-z]?\)|\w \(\d{1,3}(?:[,–]\d{1,3}){0,5}\)[.,]")
_REPORTS = re.compile(r"(?<!was )(?<!were )(?<!as )\b(?:reported|found|showed|demonstrated|enrolled|proposed)\b")
_A_STUDY = re.compile(r"(?:In )?(?:[Aa]n?|[Oo]ne|[Aa]nother) (?:[\w-]+,? ){0,4}(?:study|trial|survey|meta-analysis)\b")
_THEY = re.compile(r"(?:In t|T)(?:hey|heir|he authors|hat (?:study|paper|work|trial))\b")
_FOLLOWS = re.compile(
    r"(?i)\b(?:(?:described|provided|outlined) (?:\w+ly )?(?:by|in)|according to|following|method of)\b"
)


class Traits(NamedTuple):
    first_move: float  # It makes the move that the question most calls for, with this probability.
    moves: float  # It makes any that the question calls for.
    is_first_of_move: float
    section: float  # It stands where such moves are made.
    is_title: float
    in_abstract: float
    in_introduction: float
    in_conclusion: float
    abstract_position: float
    title_words: float
    cited_background: float
    follows_others: float  # The sentence before is about other people's work, so this one may be too.
    is_own: float
    is_done: float
    refers_back: float  # It leans on the sentence before, and so says little alone.
    is_aside: float
    is_signpost: float
    is_supposed: float
    has_name: float
    has_figure: float
    length: float


def traits_of(paper: Paper, at: int, moves: Sequence[Move]) -> Traits:
    sentence = paper.sentences[at]
    text, place, tagged = sentence.text, sentence.place, sentence.tagged
    sections, is_own = place.heading | place.chapter, speaks_of_itself(text)
    return Traits(
        first_move=tagged.chance(moves[0]),
        moves=tagged.chance(*moves),
        is_first_of_move=paper.first_of_move.get(moves[0]) == at,
        section=bool(sections & _SECTIONS[moves[0]]),
        is_title=sentence.is_title,
        in_abstract=place.chapter == Section.ABSTRACT,
        in_introduction=bool(place.chapter & Section.INTRODUCTION),
        in_conclusion=bool(sections & Section.CONCLUSION),
        abstract_position=place.position - 0.5 if place.chapter == Section.ABSTRACT else 0,
        title_words=len(sentence.terms & paper.title_terms) / (len(paper.title_terms) or 1),
        cited_background=_cites(sentence) * tagged.chance(Move.BACKGROUND),
        follows_others=at > 0 and not is_own and is_of_others(paper, at - 1),
        is_own=is_own,
        is_done=bool(_DONE.search(text)),
        refers_back=bool(_REFERS_BACK.search(text)),
        is_aside=bool(_ASIDE.search(text)),
        is_signpost=bool(_SIGNPOST.search(text)),
        is_supposed=bool(_SUPPOSED.search(text)),
        has_name=bool(_NAME.search(text)),
        has_figure=bool(_FIGURE.search(text)),
        length=math.log(min(len(text), 2 * _USUAL_CHARACTERS) / _USUAL_CHARACTERS),
    )


def is_of_others(paper: Paper, at: int) -> bool:
    """Tells whether the sentence is about another study. One that only follows another's method is not."""
    sentence, text = paper.sentences[at], paper.sentences[at].text
    if sentence.is_title or (_FOLLOWS.search(text) and _DONE.search(text)):
        return False
    before = paper.sentences[max(0, at - 1)]
    goes_on = bool(_THEY.match(text)) and is_borrowed(before.text, _cites(before))
    is_background = sentence.tagged.move == Move.BACKGROUND
    names_study = bool(_A_STUDY.match(text) and (_cites(sentence) or (_REPORTS.search(text) and is_background)))
    return is_borrowed(text, goes_on or names_study or (_cites(sentence) and bool(_REPORTS.search(text))))


def _cites(sentence: PaperSentence) -> bool:
    return sentence.place.cites or bool(_CITATION.search(sentence.text))
