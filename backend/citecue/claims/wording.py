"""Reads from its wording what kind of statement an English sentence makes, whatever its subject."""

import re
from enum import Flag, auto
from functools import lru_cache

from citecue.claims.direction import is_negated

_CACHED_SENTENCES = 4096


class Form(Flag):
    CONTRAST = auto()  # It sets one thing against another, or against what was expected.
    CAUSE = auto()
    COMPARISON = auto()


_CUES = {
    Form.CONTRAST: re.compile(
        r"(?i)\b(?:but|however|whereas|while|(?:al)?though|yet|despite|in spite|unfortunately|only|even)\b"
    ),
    Form.CAUSE: re.compile(r"(?i)\b(?:because|since|due to|owing|therefore|thus)\b"),
    Form.COMPARISON: re.compile(
        r"(?i)\b(?:than|compared|outperform\w*|beats?|superior|most|least|best|worst|maximum"
        r"|(?:high|low|larg|small|great|strong|weak|fast|slow|long|short)est)\b"
    ),
}
_REPORTS = re.compile(
    r"(?i)\b(?:found|find|show(?:s|ed|n)?|observed?|reveal\w*|demonstrat\w+|indicat\w+|suggest\w*|conclude\w*"
    r"|note that|results?)\b"
)
_ANNOUNCES = re.compile(
    r"(?i)\b(?:aim(?:s|ed)?|objectives?|conducted|investigat\w+|evaluated?|examined?|tested|whether|assess\w*"
    r"|determine|studied|explore\w*)\b"
)
_CAPTION = re.compile(r"(?i)(?:fig(?:ure|\.)?|table) ?\d+ ?[:.|]")
_PRIORITY = re.compile(
    r"(?i)\b(?:(?:first|originally|initially) (?:\w+ed|shown|found|put)|the first to|pioneer\w*|coined|invented"
    r"|(?:was|were) (?:introduced|proposed|discovered)|go(?:es)? back to|dates? back)\b"
)


@lru_cache(_CACHED_SENTENCES)
def assertiveness(sentence: str) -> int:
    """Returns 1 if the sentence reports a result, -1 if it only says what was studied or is shown, and else 0."""
    if _CAPTION.match(sentence):
        return -1
    return 1 if _REPORTS.search(sentence) else -bool(_ANNOUNCES.search(sentence))


def shared_forms(claim: str, sentence: str) -> int:
    """Returns how many forms both have. A paraphrase keeps these when it changes the words."""
    wanted = _forms(claim) | (Form.CONTRAST if is_negated(claim) else Form(0))  # Papers put a null result after "but".
    return len(wanted & _forms(sentence))


def claims_priority(claim: str) -> bool:
    """Tells whether the claim is about where something came from, which any later paper may repeat."""
    return bool(_PRIORITY.search(claim))


@lru_cache(_CACHED_SENTENCES)
def _forms(sentence: str) -> Form:
    return Form(sum(form.value for form, cue in _CUES.items() if cue.search(sentence)))
