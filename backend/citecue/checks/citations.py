"""Groups a draft's keys into citations, each with the words that it stands behind."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from citecue.checks.clauses import LONGEST_CLAIM_CHARACTERS, claim_at
from citecue.checks.formulas import SetFigure, set_figures
from citecue.checks.review import KeyUse
from citecue.drafts.sentences import DraftSentence
from citecue_core.manuscripts.marks import PLACEHOLDER_KEY

_LONGEST_SENTENCE_CHARACTERS = 2000  # A longer one is a table or a list that was run together.
_JOINT = re.compile(r"(?:[\s,;，、()]|\band\b|&|和)*")
_LISTED = re.compile(r"(?:,? (?:and|or)|,)(?: (?:in|on|of|for|with|the))*(?: [\w-]+){1,2}")
_NOTE_AGAINST = r"\b(?i:but see|see, however|cf\.|contra|pace)[\s,~\[\]]{0,4}[@{]"
_HEARSAY = re.compile(
    r"(?i)\b(?:review\w*|overview|summari[sz]\w+|therein|(?:cited|quoted|discussed|surveyed) (?:in|by)|see|e\.g|cf)\b"
)
_GOES_ON = re.compile(
    r"(?:They|He|She|(?:The|These) authors?) (?:also |further |then )?"
    r"(?:f(?:ou|i)nd|show|report|observ|conclud|demonstrat|achiev|obtain|estimat|measur)"
    r"|(?:Their|His|Her) (?:[\w-]+ ){0,2}(?:study|trial|system|model|method|approach|results|analysis|experiments?) "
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
    for sentence, same in groupby((use for use in uses if use.sentence), attrgetter("sentence")):
        if len(sentence.text) > _LONGEST_SENTENCE_CHARACTERS:
            continue
        groups = _together(sentence, sorted(same, key=lambda use: use.cursor))
        figures = set_figures(sentence.text, sentence.written)
        bounds = [0, *(at for group in groups for at in (group[0].cursor, group[-1].cursor)), len(sentence.text)]
        for number, group in enumerate(groups):
            earlier, start, end, later = bounds[2 * number : 2 * number + 4]
            before, after = (_stretch(sentence.text, *span, figures) for span in ((earlier, start), (end, later)))
            if keys := tuple(use for use in group if use.key != PLACEHOLDER_KEY):
                # In "It works in rats [1] and mice [2] alike", the second clause is only a part of the first.
                is_listed = number and _LISTED.fullmatch(before)
                is_against = any(re.search(_NOTE_AGAINST + re.escape(use.key), sentence.written) for use in keys)
                is_moot = is_listed or is_against or sentence.text.endswith(("?", "？"))
                claim = "" if is_moot else claim_at(before, after, is_last=group is groups[-1])
                yield Citation(keys, sentence, start, end, claim)


def in_run_on_sentences(uses: Sequence[KeyUse]) -> list[KeyUse]:
    """Returns the uses whose words go on for too long to be taken as one claim."""
    long = [use for use in uses if use.sentence and len(use.sentence.text) > LONGEST_CLAIM_CHARACTERS]
    read = {id(use) for citation in citations_among(long) if citation.claim for use in citation.uses}
    return [use for use in long if id(use) not in read]


def claim_before(sentence: DraftSentence, offset: int) -> str:
    """Returns what a footnote that is called at this offset is cited for."""
    if len(sentence.text) > _LONGEST_SENTENCE_CHARACTERS:
        return ""
    start = max((earlier for earlier, _ in sentence.placed.keys if earlier < offset), default=0)
    figures = set_figures(sentence.text, sentence.written)
    return claim_at(_stretch(sentence.text, start, offset, figures), "", is_last=False)


def sequels(sentences: Sequence[DraftSentence]) -> Iterator[tuple[DraftSentence, DraftSentence]]:
    """Yields each sentence that goes on about one work, as "They found…" does, after the one that cites the work."""
    citing = None
    for sentence in sentences:
        if keys := sentence.placed.keys:
            citing = sentence if len(keys) == 1 else None
        elif citing and citing.paragraph == sentence.paragraph and _GOES_ON.match(sentence.text):
            yield citing, sentence
        else:
            citing = None


def _together(sentence: DraftSentence, uses: Sequence[KeyUse]) -> list[list[KeyUse]]:
    groups: list[list[KeyUse]] = []
    for use in uses:
        if groups and _JOINT.fullmatch(sentence.text, groups[-1][-1].cursor, use.cursor):
            groups[-1].append(use)
        else:
            groups.append([use])
    return groups


def _stretch(text: str, start: int, end: int, figures: Sequence[SetFigure]) -> str:
    """Returns a part of the prose with its figures. One that is right at a citation belongs to the words before."""
    parts = []
    for figure in [one for one in figures if start < one.start <= end or start == one.start == 0 < end]:
        parts += [text[start : figure.start], figure.text]
        start = figure.end
    return "".join([*parts, text[start:end]])
