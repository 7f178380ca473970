"""Reads whether a question asks for a null finding or a positive one, and what the finding is to be about."""

import re
from enum import Enum, auto

from citecue.claims.direction import any_of
from citecue.questions.nulls.cues import DEGREE, SURE, Cue, lowered, null_cues
from citecue_core.text.words import terms


class Finding(Enum):
    NULL = auto()
    POSITIVE = auto()


# Reviewers say these of a paper, though a paper seldom says them of itself.
_ASKED = re.compile(
    r"(?<!false )(?<!false-)\b(?:(?:null|negative)(?: or | and |/))?(?:null|negative) (?:results?|findings?|trials?)\b"
    r"|^(?:nulls?|nothing(?: worked| helped)?|no results?|p ?> ?0?\.05)$"
    r"|\b(?:zero|nil) (?:effect|difference|impact)\b|\bunrelated(?= to\b)"
    r"|\b(?:do|does|is|are)(?: not|n['’]t) (?:work|predict|vary|related|linked|contribute|cause|a risk factor)\b"
    r"|\bnot (?:support|confirm) (?:the|their|its) hypothes[ie]s"
    r"|\bhypothes[ie]s (?:was|were) not (?:supported|confirmed)"
    r"|\b(?:similar|comparable|equivalent|the same) (?:results|performance|outcomes|accuracy|efficacy)\b"
    r"|^no(?= \w+ (?:of|on|for|from|between|in) )|\b(?:unsuccessful|failed)(?= replicat)|\bfailed$"
)
_POSITIVE = re.compile(
    r"\b(?:(?:improv|enhanc|reduc|alleviat|promot|rais)(?:es|ed)|(?:increas|decreas)(?:ed|es(?! in\b| of\b))|rose|fell"
    r"|(?:help|outperform|boost|lower|inhibit|prevent|worsen|impair)(?:s|ed)|beats|affect(?:s|ed)|differed"
    r"|(?:better|worse|higher|lower|faster|more \w+|less \w+) than(?! \W?\d)|superior to|significantly"
    r"|(?:is|are|was|were) (?:\w+ly |more )?(?:effective|helpful|useful|beneficial|associated|correlated|significant"
    r"|better|worse|higher|lower)"
    r"|(?:significant|positive|beneficial|had an?|has an?) (?:\w+ )?(?:effect|difference|association|correlation|impact"
    r"|improvement|increase|decrease|reduction)s?(?! size)|positive (?:results|findings))\b"
    r"|(?:提高|提升|改善|降低|减少|增加)了|显著(?:提高|提升|改善|降低|减少|增加|高于|低于|相关)|优于|有效(?!性)|有显著"
)
_EITHER_WAY = re.compile(
    r"^(?:do|does|did|is|are|was|were|can|has|have) (?!not\b|no\b|n['’]t|better|worse|similar|the same|un|non|in[se])"
    r"(?!\w+ly |more |less |effective|helpful|associated|comparable|equivalent|as |little)"
    r"|\bwhether\b|\bor not\b|\bwith (?:and|or) without\b|是否|有无|有没有|能否"
)
_TURN = re.compile(r"\b(?:but|without|with)\b")
_OF_PEOPLE = re.compile(r"\b(?:who|whose|patients with|people with|participants with)\b(?: \w+){0,2} ?$")
# In "publication bias against null results", they are the topic.
_AS_TOPIC = re.compile(r"\b(?:of|against|about|for|interpret\w*|publish\w*) (?:an? |the )?$")
_NAMED_RESULTS = re.compile(r"(?:null|negative|(?:non[- ]?|in)significant) (?:results?|findings?|p\b)")
_LEFTOVER = any_of(r"""
    statistical(?:ly)? significant(?:ly)? substantial(?:ly)? meaningful(?:ly)? reliabl[ey] measurabl[ey] really
    (?:found|finds?|show(?:s|ed|n)?|report(?:s|ed)?|observed|detected|seen|saw|made|makes?|had|has|have|gave|got)
    did does do was were is are there could can been any evidence results? findings? compared remained
    (?:between|across|among|in)\s(?:the\s)?(?:two\s|both\s)?(?:groups|arms|conditions) (?:between-)?groups?(?=\s*\0)
    at\sall much either (?<!side\s)(?<!side-)(?<!adverse\s)effects? differences?
    (?<=\0\s)(?:or|nor|and)\s(?:benefit|improve|change|help|hurt|harm|impact|increase|decrease)\w*""")
# "No survival benefit" is about survival, and "failed replications" about replication.
_TOPIC_IN_CUE = re.compile(r"(?<=\bno )(?!evidence)[\w-]+(?: [\w-]+){0,2}(?= \w+$)|\breplicat\w+")
_WORD = re.compile(r"(?<= )[\w-]+")
_EDGE_WORDS = frozenset("a an the of on in to for with by between than that and or but from as it".split())
_CHINESE_LEFTOVER = re.compile(
    r"(?:两?组之?间|之间|[对与和的均并])(?=\s*\0)|\0[了的]|^(?:发现|结果)|对(?=[^\0]{1,12}\0)"
)


def asked_finding(question: str) -> tuple[Finding | None, str]:
    """Returns the kind of finding that a question asks for, and the words that say what the finding is about.

    A question that would take either answer, such as "does it help", asks for neither kind.
    """
    spaced = " ".join(question.split())
    text = lowered(spaced)
    if _EITHER_WAY.search(text):
        return None, question
    cues = null_cues(text) + [Cue(*found.span(), SURE) for found in _ASKED.finditer(text)]
    asked = [cue for cue in cues if _is_asked(text, cue)]
    if not asked:
        return Finding.POSITIVE if not cues and _POSITIVE.search(text) else None, question
    first = min(cue.start for cue in asked)
    positive = _POSITIVE.search(text, 0, first)
    if positive and _TURN.search(text, positive.end(), first + len("without")):
        return None, question  # "It raised A without changing B" asks for both.
    return Finding.NULL, _subject(spaced, text, asked)


def _is_asked(text: str, cue: Cue) -> bool:
    before = text[max(0, cue.start - 40) : cue.start]
    return not (_OF_PEOPLE.search(before) or (_AS_TOPIC.search(before) and _NAMED_RESULTS.match(text, cue.start)))


def _subject(question: str, text: str, cues: list[Cue]) -> str:
    kept = list(question)
    for cue in cues:
        kept[cue.start : cue.end] = "\0" * (cue.end - cue.start)
    for cue in cues:
        topic = _TOPIC_IN_CUE.search(text, cue.start, cue.end)
        for word in _WORD.finditer(text, *topic.span()) if topic else ():
            if not DEGREE.fullmatch(word[0]):
                kept[word.start() - 1 : word.end()] = " " + question[word.start() : word.end()]
    for leftover in (_LEFTOVER, _CHINESE_LEFTOVER):
        for found in leftover.finditer(lowered("".join(kept))):
            kept[found.start() : found.end()] = "\0" * len(found[0])
    pieces = (_trimmed(piece) for piece in "".join(kept).split("\0"))
    subject = " ".join(filter(None, pieces))
    return subject if terms(subject) else ""


def _trimmed(piece: str) -> str:
    words = piece.strip(" ,.;:?!，。").split()
    places = [place for place, word in enumerate(words) if word not in _EDGE_WORDS and word not in ("The", "An")]
    return " ".join(words[places[0] : places[-1] + 1]) if places else ""
