"""Tells from the words alone whether a sentence surely says what a claim does."""

import re

from citecue.claims.claim import Claim
from citecue.claims.statement import Statement
from citecue_core.moves.labels import Move
from citecue_core.text.language import is_other_than_english
from citecue_core.text.words import fold

_FEWEST_TERMS = 4
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+|[%<>=+−]")
# With one of these around them, the claim's very words may be a question, a guess or a denial.
_UNSETTLED = re.compile(
    r"\?|\b(?:whether|if|unless|only|no|not|never|neither|nor|none|nothing|cannot|without|little|few|rarely"
    r"|seldom|hardly|unlikely|unclear|unknown|may|might|could|would|although|though|but|however|except|contrary|fail\w*"
    r"|lack\w*|hypothes\w+|assum\w+|believ\w+|thought|claim\w*|expect\w*|suppos\w+|predicted|doubt\w*|refut\w+"
    r"|reject\w*|challeng\w+|disprov\w+|false\w*|wrong\w*|myth|misconception)\b"
)


def restates(claim: Claim, statement: Statement) -> bool:
    """Tells whether the paper asserts the claim word for word. Anything less is left to the entailment model."""
    if len(claim.weights) < _FEWEST_TERMS or statement.match.words < 0.5 or statement.sentence.move == Move.OBJECTIVE:
        return False
    if not statement.is_own or statement.is_note:
        return False
    wanted, said = (f" {' '.join(_WORD.findall(fold(text)))} " for text in (claim.text, statement.text))
    before, found, after = said.partition(wanted)
    rest = f"{before} {after}".replace("n t ", " not ") + "?" * statement.text.endswith("?")
    return bool(found) and not (rest.strip() and (_UNSETTLED.search(rest) or is_other_than_english(statement.text)))
