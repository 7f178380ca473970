"""Finds the word of a claim whose opposite a sentence has, among words that `claims.direction` does not weigh."""

import re

from citecue.claims.direction import is_negated

# Each word on the left is the opposite of each on the right.
_SCALES = (
    ("largest biggest greatest highest maximum maximal most", "smallest lowest minimum minimal least fewest"),
    ("strongest strong", "weakest weak"),
    ("best", "worst poorest"),
    ("fastest", "slowest"),
    ("longest", "shortest"),
    ("resistant tolerant", "susceptible"),
    ("present", "absent"),
    ("common frequent", "rare infrequent"),
    ("stable", "unstable"),
    ("safe", "unsafe toxic"),
    ("positive", "negative"),
)
_WORD = re.compile(r"(?<!\bat )\b[a-z]+")  # "At least" and "at most" are bounds.


def opposite_words(claim: str, sentence: str) -> tuple[str, str] | None:
    """Returns the claim's word and the sentence's. Neither text may have both sides, or deny anything."""
    if is_negated(claim) or is_negated(sentence):
        return None
    mine, theirs = _WORD.findall(claim.lower()), _WORD.findall(sentence.lower())
    for scale in _SCALES:
        for side, other in (scale, scale[::-1]):
            claimed, stated = _among(mine, side), _among(theirs, other)
            if claimed and stated and not (_among(mine, other) or _among(theirs, side)):
                return claimed, stated
    return None


def _among(words: list[str], side: str) -> str | None:
    return next((word for word in side.split() if word in words), None)
