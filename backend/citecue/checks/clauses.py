"""Works out which words of a sentence each citation stands behind."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from citecue.checks.formulas import SetFigure, set_figures
from citecue.checks.review import KeyUse
from citecue.drafts.sentences import DraftSentence
from citecue_core.manuscripts.marks import PLACEHOLDER_KEY
from citecue_core.text.authors import Cue, named_authors
from citecue_core.text.words import terms

_FEWEST_TERMS = 3  # Fewer words name a thing, and claim nothing about it.
_LONGEST_CLAIM_CHARACTERS = 600
_LONGEST_SENTENCE_CHARACTERS = 2000  # A longer one is a table or a list that was run together.
_CACHED_CLAIMS = 16_384  # Each round of a check asks for them all again.
_AUTHORS = "the authors"
_JOINT = re.compile(r"(?:[\s,;，、()]|\band\b|&|和)*")
_LISTED = re.compile(r"(?:,? (?:and|or)|,)(?: (?:in|on|of|for|with|the))*(?: [\w-]+){1,2}")
_TURN = re.compile(
    r"[;；]|,? \b(?:but|whereas|while|although|though|yet)\b(?! also| not)"
    r"|, (?:and|so|which)(?= we| our)|,(?= (?:we|our) )"
)
_WRITERS_OWN = re.compile(
    r"\b(?:[Ww]e|[Oo]urs?|us|[Mm]y|I(?= [a-z]+ed\b| use| have)|[Hh]ere)\b"
    r"|(?i:\b(?:this|the present|the current) (?:paper|study|work|article|thesis|chapter|section)\b)"
    r"|(?:^|\b[Ii]n )(?:Table|Fig(?:ure|\.)?|Section|Chapter|Appendix) |本文|我们"
    r"|\b(?:[Ww]ir|[Uu]nser\w*|[Nn]ous|[Nn]otre|[Nn]osotros|[Nn]uestr[oa]s?)\b"
)
# The work that follows is one that the writer differs from, or only points to.
_SET_APART = re.compile(
    r"(?i)\b(?:unlike|contrary to|in contrast (?:to|with)|as opposed to|differ\w* from|at odds with"
    r"|despite|cf\.?|contra|disagree\w* with|inconsistent with|contradict\w*|challeng(?:es?|ing)|refut\w+"
    r"|but see)(?: [^\s,;]+){0,8}\Z"
    r"|\b(?:compared (?:with|to)|than(?: in| th(?:at|ose) of)?|above|below|(?:outperform|surpass)\w*|beats?"
    r"|improv\w+ (?:up)?on)\Z"
)
_NOTE_AGAINST = r"\b(?i:but see|see, however|cf\.|contra|pace)[\s,~\[\]]{0,4}[@{]"
# The writer names these only to ask about them, or to reject them.
_NOT_ASSERTED = re.compile(
    r"(?i)\b(?:(?<!of )whether|hypothesi[sz]ed|(?:hypothesis|idea|notion|assumption|belief|myth|view|possibility) that"
    r"|(?:long|once|previously|originally|initially) (?:been )?(?:thought|assumed|believed)"
    r"|fail\w* to (?:replicate|reproduce|confirm)|(?:tested|asked|examined|investigated) if)\b|^\W*(?:if|suppose)\b"
)
# What follows the citation is what someone else did with the work.
_BUILT_ON = re.compile(r"(?i)\W*(?:using|(?:building|drawing|based) on|extending|adapting|starting from)\b")
_LATER_WORK = re.compile(r", (?:and|so|which) (?=[^,]{0,80}\b(?:since|later|subsequent\w*|others|now|today)\b)")
# What comes before these is the writer's choice or result, which only takes after the work.
_MODELLED_ON = re.compile(
    r"(?i)\b(?:(?:according to|following|as in|as (?:described|done|proposed) (?:in|by))"
    r"|(?:similar(?:ly)? to|same as|inspired by|adapted from|consistent with|in line with)(?: [^\s,;]+){0,5})\Z"
)
_OPENING = re.compile(r"(?i)(?:[\W_]|\b(?:and|or|but|however|moreover|thus|because|although|whereas|while|since)\b)*")
_REPORTED = re.compile(
    r"(?i)^.{0,80}?\b(?:show(?:s|ed|n)?|f(?:ou|i)nds?|report(?:s|ed)?|argue[sd]?|demonstrate[sd]?|observe[sd]?"
    r"|conclude[sd]?|note[sd]?|suggest(?:s|ed)?|claim(?:s|ed)?) that |^(?:according to|as) [^,]{0,60}, "
)
_HEARSAY = re.compile(
    r"(?i)\b(?:review\w*|overview|summari[sz]\w+|therein|(?:cited|quoted|discussed|surveyed) (?:in|by)|see|e\.g|cf)\b"
)


@dataclass(frozen=True)
class Citation:
    """Holds the keys that stand together at one place, and the words that they are cited for."""

    uses: tuple[KeyUse, ...]
    sentence: DraftSentence
    start: int  # Its first and last keys stand at these offsets in the sentence.
    end: int
    claim: str  # It is empty if the words are the writer's own, or are too few to claim anything.

    @property
    def admits_hearsay(self) -> bool:
        """Tells whether the writer says that the work only reports the claim, or is one example."""
        return bool(_HEARSAY.search(self.sentence.written))


def citations_among(uses: Sequence[KeyUse]) -> Iterator[Citation]:
    """Yields the citations that stand in sentences. A [?] mark ends a clause as a key does, but is not yielded."""
    for _, same in groupby((use for use in uses if use.sentence), lambda use: id(use.sentence)):
        groups = _together(sorted(same, key=lambda use: use.cursor))
        sentence = groups[0][0].sentence
        assert sentence
        if len(sentence.text) > _LONGEST_SENTENCE_CHARACTERS:
            continue
        figures = set_figures(sentence.text, sentence.written)
        bounds = [
            0,
            *(offset for group in groups for offset in (group[0].cursor, group[-1].cursor)),
            len(sentence.text),
        ]
        for number, group in enumerate(groups):
            earlier, start, end, later = bounds[2 * number : 2 * number + 4]
            before, after = (_stretch(sentence.text, *span, figures) for span in ((earlier, start), (end, later)))
            if keys := tuple(use for use in group if use.key != PLACEHOLDER_KEY):
                # In "It works in rats [1] and mice [2] alike", the second clause is only a part of the first.
                is_listed = number and _LISTED.fullmatch(before)
                is_against = any(re.search(_NOTE_AGAINST + re.escape(use.key), sentence.written) for use in keys)
                is_moot = is_listed or is_against or sentence.text.endswith(("?", "？"))
                claim = "" if is_moot else _claim(before, after, is_last=group is groups[-1])
                yield Citation(keys, sentence, start, end, claim)


def claim_before(sentence: DraftSentence, offset: int) -> str:
    """Returns what a footnote that is called at this offset is cited for."""
    if len(sentence.text) > _LONGEST_SENTENCE_CHARACTERS:
        return ""
    start = max((earlier for earlier, _ in sentence.placed.keys if earlier < offset), default=0)
    return _claim(
        _stretch(sentence.text, start, offset, set_figures(sentence.text, sentence.written)), "", is_last=False
    )


def _together(uses: Sequence[KeyUse]) -> list[list[KeyUse]]:
    groups: list[list[KeyUse]] = []
    for use in uses:
        if groups and use.sentence and _JOINT.fullmatch(use.sentence.text, groups[-1][-1].cursor, use.cursor):
            groups[-1].append(use)
        else:
            groups.append([use])
    return groups


@lru_cache(_CACHED_CLAIMS)
def _claim(before: str, after: str, is_last: bool) -> str:
    """Returns the clause that ends at the citation or, if the work is its subject, the one that goes on from it."""
    if _SET_APART.search(before[-_LONGEST_CLAIM_CHARACTERS:].rstrip()):
        return ""
    if (modelled := _MODELLED_ON.search(before.rstrip())) and len(terms(before[: modelled.start()])) > 1:
        return ""
    *earlier, lead = _TURN.split(before)
    rest = _LATER_WORK.split(_TURN.split(after)[0])[0]
    if earlier and (len(terms(lead)) < _FEWEST_TERMS or not _WRITERS_OWN.search(before)) and ";" not in before:
        lead = before  # Both halves of "A rose but B fell" are the work's.
    is_subject = len(terms(_without_authors(lead))) < _FEWEST_TERMS
    goes_on = is_last and (is_subject or not rest.startswith((",", ":", ")")))
    is_built_on = _BUILT_ON.match(lead) if rest.startswith(",") else lead.endswith(" of") and rest.startswith(" to ")
    claim = lead + rest if goes_on and not is_built_on else lead
    if len(claim) > _LONGEST_CLAIM_CHARACTERS or _WRITERS_OWN.search(claim) or _NOT_ASSERTED.search(claim):
        return ""
    opening = _OPENING.match(claim := _without_authors(_REPORTED.sub("", claim.strip())))
    claim = claim[opening.end() if opening else 0 :].rstrip(" .,;:(。，")
    return f"{claim[0].upper()}{claim[1:]}." if len(terms(claim.replace(_AUTHORS, ""))) >= _FEWEST_TERMS else ""


def _without_authors(text: str) -> str:
    """Puts "the authors" for whoever is credited, since a paper's sentences do not name its own authors."""
    for named in reversed([one for one in named_authors(text) if one.cue == Cue.CITATION]):
        text = f"{text[: named.start]}{_AUTHORS}{text[named.end :]}"
    return text


def _stretch(text: str, start: int, end: int, figures: Sequence[SetFigure]) -> str:
    """Returns a part of the prose with its figures. One that is right at a citation belongs to the words before."""
    parts = []
    for figure in [one for one in figures if start < one.start <= end or start == one.start == 0 < end]:
        parts += [text[start : figure.start], figure.text]
        start = figure.end
    return "".join([*parts, text[start:end]])
