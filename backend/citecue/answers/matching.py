"""Works out how much of a question each of a paper's sentences has."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from citecue.answers.asked import Asked
from citecue.answers.paper import Paper
from citecue.questions.aspects.kinds import Form, Hit, Kind
from citecue_core.arrays import Floats
from citecue_core.moves.position import Section
from citecue_core.text.words import terms

_CONTENDERS = 40
_NEAR_CHARACTERS = 25
_ANNOUNCED_SENTENCES = 3
_SOME_WORDS = 0.3  # A light word, such as "rate" in "learning rate", is less.
_SURE_HIT = 0.7
_NEARLY_BEST = 0.9
_MEANS = re.compile(r"(?i)\b(?:us(?:e|ed|ing)|by|via|employ\w*|based on|according to)\b")
_DEFINED_BEFORE = re.compile(r"(?i)\b(?:as (?:an?|the|our)|us(?:e[ds]?|ing)(?: \S+){0,3}|with an?) $")
_DEFINED_AFTER = re.compile(r"(?::| (?:is|was|are|were|includ\w+|such as|consist\w+|denotes?|refers?)\b)")
_NAME_BEFORE = re.compile(r"\w [A-Z][\w-]+\)? $")
_NAME_AFTER = re.compile(r"(?:,| of|:)? \(?[A-Z\d]")


class Match(NamedTuple):
    hit: float  # It has words of the form that the question asks for, with this strength.
    hit_by_words: float  # The question's other words are in or beside them, as in "12 layers".
    hit_in_title: float
    hit_digits: float  # A larger count is likelier to be the whole sample.
    is_first_hit: float
    name: float  # It has the words that name the kind of answer.
    cues: float
    is_guess: float  # It has neither such words nor the question's.
    words: float
    rare_words: float  # Each word counts by how rare it is within this paper.
    context_words: float  # Its neighbours have words that it lacks.
    absent_words: float  # The whole paper lacks this share of them.
    phrase: float
    is_first_mention: float
    has_head: float
    defines_head: float  # It says what the question's noun is, as in "the parser is" or "as our parser".
    names_head: float  # A name stands beside that noun, as in "the Stanford parser".
    means: float  # The question asks how, and it names a means.
    cosine: float
    cosine_lead: float  # Its cosine is this much above that of the abstract's average sentence.


class Matcher:
    """Compares one paper with one question."""

    def __init__(self, paper: Paper, asked: Asked) -> None:
        self._paper, self._asked = paper, asked
        self._held = _words_held(paper, asked)
        self._weights = np.array([word.weight for word in asked.words])
        self._words = self._held @ self._weights
        self._hits = _hits(paper, asked.kind) if asked.kind else [[] for _ in paper.sentences]
        self._strengths = np.array([own[0].strength if own else 0 for own in self._hits])
        self._names = np.array([len(asked.name & one.terms) / (len(asked.name) or 1) for one in paper.sentences])
        vectors = (one.vector for one in paper.sentences)
        self._cosines = np.array([0 if one is None or asked.vector is None else one @ asked.vector for one in vectors])

    def contenders(self) -> list[int]:
        """Returns the positions of the sentences that are worth a closer look, in the paper's order."""
        priors = [
            0.5 * one.tagged.chance(*self._asked.moves)
            + (0.3 * bool(one.place.chapter & Section.CONCLUSION) if one.passage else 1)
            for one in self._paper.sentences
        ]
        promise = self._strengths + self._words + 0.5 * self._names + priors
        return sorted(np.argsort(-promise, kind="stable")[:_CONTENDERS].tolist())

    def could_answer(self, at: int) -> bool:
        """Tells whether the sentence has the least that an answer needs."""
        kind, has_words = self._asked.kind, bool(self._words[at] >= _SOME_WORDS)
        if not kind:
            return has_words or bool(self._asked.words and self._cosines[at] > 0)
        if kind.form == Form.FIGURE:
            return bool(self._hits[at]) and (has_words or not self._asked.words)
        if _announces(kind, self._paper.sentences[at].text, self._hits[at]):
            return False
        has_narrowing = self._asked.is_narrowed and self._words[at] >= _NEARLY_BEST and bool(self._names[at])
        return kind.form != Form.STRICT or bool(self._hits[at] or has_narrowing)

    def best_hit(self, at: int) -> tuple[Hit | None, float]:
        """Returns the sentence's hit that has most of the question's words in or beside it, and their share."""
        text, words = self._paper.sentences[at].text, self._asked.words

        def beside(hit: Hit) -> float:
            start, end = hit.span
            inside, near = (set(terms(text[max(0, start - more) : end + more])) for more in (0, _NEAR_CHARACTERS))
            return sum(word.weight * ((word.term in inside) + (word.term in near)) / 2 for word in words)

        shares = [(hit, beside(hit) if words else 0) for hit in self._hits[at]]
        return max(shares, key=lambda pair: pair[0].strength + pair[1], default=(None, 0))

    def match(self, at: int) -> Match:
        paper, asked, held, cosines = self._paper, self._asked, self._held, self._cosines
        sentence, count = paper.sentences[at], len(paper.sentences)
        hit, beside = self.best_hit(at)
        answer = sentence.text[slice(*hit.span)] if hit else ""
        answer_terms = set(terms(answer))
        head = asked.head.search(sentence.text) if asked.head else None
        before, after = (
            (head.string[: head.start()][-_NEAR_CHARACTERS:], head.string[head.end() :]) if head else ("", "")
        )
        rarity = np.log((count + 1) / (held.sum(axis=0) + 0.5)) / math.log(2 * count + 2)
        return Match(
            hit=self._strengths[at],
            hit_by_words=beside,
            hit_in_title=len(answer_terms & paper.title_terms) / (len(answer_terms) or 1),
            hit_digits=min(sum(map(str.isdigit, answer)), 4) / 4,
            is_first_hit=self._strengths[at] * _is_first(self._strengths, at),
            name=self._names[at],
            cues=min(len(asked.kind.cues & sentence.terms), 3) / 3 if asked.kind else 0,
            is_guess=not hit and self._words[at] < _SOME_WORDS,
            words=self._words[at],
            rare_words=held[at] @ (rarity * self._weights),
            context_words=(held[max(0, at - 1) : at + 2].max(axis=0) - held[at]) @ self._weights,
            absent_words=(1 - held.max(axis=0)) @ self._weights,
            phrase=_phrase(sentence.text, asked) if self._words[at] else 0,
            is_first_mention=_is_first(self._words, at),
            has_head=bool(head),
            defines_head=bool(_DEFINED_BEFORE.search(before) or _DEFINED_AFTER.match(after)),
            names_head=bool(_NAME_BEFORE.search(before) or _NAME_AFTER.match(after)),
            means=asked.asks_how and bool(_MEANS.search(sentence.text)),
            # The factors bring the cosines' spread near to that of the rest, which one decay then suits.
            cosine=3 * cosines[at],
            cosine_lead=5 * (cosines[at] - cosines[cosines != 0].mean()) if cosines[at] else 0,
        )


def _words_held(paper: Paper, asked: Asked) -> Floats:
    """Returns a row for each sentence, with the share that it has of each of the question's words."""
    held = np.zeros((len(paper.sentences), len(asked.words)), np.float32)
    for column, word in enumerate(asked.words):
        for form, share in word.forms_among(paper.vocabulary):
            held[:, column] = np.maximum(held[:, column], [share * (form <= one.terms) for one in paper.sentences])
    return held


def _hits(paper: Paper, kind: Kind) -> list[list[Hit]]:
    """Returns each sentence's hits, strongest first. One that closely follows an announcement is a hit as a whole."""
    hits = [list(kind.hits(sentence.text)) for sentence in paper.sentences]
    for at, sentence in enumerate(paper.sentences):
        # What the first half of a paper announces is mostly about earlier work.
        if sentence.passage and sentence.place.position > 0.5 and _announces(kind, sentence.text, hits[at]):
            for distance, later in enumerate(paper.sentences[at + 1 : at + 1 + _ANNOUNCED_SENTENCES], 1):
                hits[at + distance].append(Hit((0, len(later.text)), _SURE_HIT / distance))
    return [sorted(own, key=lambda hit: -hit.strength) for own in hits]


def _announces(kind: Kind, text: str, hits: Sequence[Hit]) -> bool:
    """Tells whether the sentence only says that answers follow, as "Our study has limitations" does."""
    return bool(kind.announcement and kind.announcement.search(text)) and all(hit.strength < _SURE_HIT for hit in hits)


def _is_first(values: Floats, at: int) -> bool:
    """Tells whether this is the first of the values that is nearly the greatest."""
    return bool(values[at]) and int(np.argmax(values >= _NEARLY_BEST * values.max())) == at


def _phrase(text: str, asked: Asked) -> float:
    """Returns the share of the question's neighbouring words that stand close together in the sentence too."""
    own = terms(text)
    close = {frozenset(pair) for step in (1, 2) for pair in zip(own, own[step:], strict=False)}
    pairs = [frozenset((one.term, other.term)) for one, other in zip(asked.words, asked.words[1:], strict=False)]
    return sum(pair in close for pair in pairs) / len(pairs) if pairs else 1
