"""Finds the words of a sentence that answer a question."""

import re

from citecue.answers.asked import Asked
from citecue.questions.aspects.kinds import Hit, pattern
from citecue_core.text.alignment import align
from citecue_core.text.edits import Span
from citecue_core.text.words import terms

_TOKEN = re.compile(r"\w+|\S")
_WORD = re.compile(r"\w+(?:-\w+)*")
_LONGEST_GAP_CHARACTERS = 25
_MEANS = pattern(r"\b(?:using|by means of|by|via|with|based on|according to|we used?) ({phrase})(?!\w)")
_AFTER_NOUN = pattern(
    r"(?::| (?:{be}|includ\w{1,3}|such as|consist\w{1,3} of|denotes?|refers? to)"
    r"(?! \w{1,20}(?:ed|ly|wn)\b)) ({phrase})(?!\w)"
)
_AS_NOUN = pattern(r"\b({name}|[\w-]{1,30}) {be} (?:\w{1,12} )?as (?:an?|the|our) (?:[\w-]{1,20} )?$")
_MODIFIERS = pattern(r"\b(?:(?!(?:{function}|us(?:e[ds]?|ing)) )[\w’'-]{1,30} ){1,3}$")
_NAME_AFTER = pattern(r",? {name}")


def answering_span(text: str, asked: Asked, hit: Hit | None) -> Span | None:
    """Returns where the answer is, or else where the sentence takes up the question."""
    if hit:
        return hit.span
    mention = _mention(text, asked)
    if asked.asks_how and (means := _MEANS.search(text, mention[1] if mention else 0) or _MEANS.search(text)):
        return means.span(1)
    if asked.asks_how or asked.asks_whether or not (noun := asked.head.search(text) if asked.head else None):
        return mention
    if said := _AFTER_NOUN.match(text, noun.end()) or _AS_NOUN.search(text, 0, noun.start()):
        return said.span(1)
    before, after = _MODIFIERS.search(text, 0, noun.start()), _NAME_AFTER.match(text, noun.end())
    return (before or noun).start(), (after or noun).end()


def as_written(span: Span, cleaned: str, written: str) -> Span | None:
    """Returns the span of the same words in the sentence as it is written, which has citation marks between them."""
    if cleaned == written:
        return span
    ours, theirs = list(_TOKEN.finditer(cleaned)), list(_TOKEN.finditer(written))
    pairs = align([token[0] for token in ours], [token[0] for token in theirs])
    inside = [theirs[other] for own, other in pairs if ours[own].end() > span[0] and ours[own].start() < span[1]]
    return (inside[0].start(), inside[-1].end()) if inside else None


def _mention(text: str, asked: Asked) -> Span | None:
    """Returns the stretch that has most of the question's words close together."""
    words = [(word, set(terms(f"{word[0]} {word[0].replace('-', '')}"))) for word in _WORD.finditer(text)]
    vocabulary = {term for _, own in words for term in own}
    forms = {word: {term for form, _ in word.forms_among(vocabulary) for term in form} for word in asked.words}
    stretches: list[tuple[Span, set[str]]] = []
    for word, own in words:
        if not any(own & form for form in forms.values()):
            continue
        if stretches and word.start() - stretches[-1][0][1] <= _LONGEST_GAP_CHARACTERS:
            (start, _), held = stretches.pop()
            stretches.append(((start, word.end()), held | own))
        else:
            stretches.append((word.span(), own))
    weighed = [(sum(word.weight for word, form in forms.items() if form & held), span) for span, held in stretches]
    return max(weighed, key=lambda pair: pair[0])[1] if weighed else None
