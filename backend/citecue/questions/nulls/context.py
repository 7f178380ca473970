"""Tells a cue that reports a finding from one in a method, a supposition, a proof or the background."""

import re

from citecue.claims.direction import any_of
from citecue.questions.nulls.cues import DOUBTFUL, null_cues

ASIDE = 0.2  # The words are of other studies, of a proof, or of the groups before their treatment.
_LOOK_BACK = 100
_SUPPOSED = any_of(r"""
    if unless whether until when(?!\scompar|\s\w+ed\b|\s\w+ing\b) hypothesi[sz]\w+ assum\w+ suppos\w+ ensur\w+
    null\shypothesis\s(?:is|was|of|that) so\sthat so\sas in\sorder defined\sas expect(?:ed)?\sthat
    to\s(?:test|determine|verify) should must will would""")
_DESCRIBES = re.compile(r"\b(?:(?:who|that|whose \w+) (?:do|does|did|is|are|was|were|ha[sd]|have) ?|who )$")
_AT_BASELINE = re.compile(
    r"\bat (?:the )?baseline|\bbaseline (?:\w+ ){0,3}(?:characteristics|data|variables|scores|values)|\bdemographic"
    r"|\bbefore (?:the )?(?:intervention|treatment|training|surgery)"
)
_OF_OTHERS = re.compile(r"\b(?:previous|prior|earlier|other) (?:studies|work|research|trials|reports)|\bet al\b")
_REASONED = re.compile(
    r"\b(?:we (?:hypothesi[sz]e|assume|define|say|prove|call)|provided (?:that|it)|theorem|lemma|proof|corollary)"
    r"|[∈∀∑√]"
)
_OBSERVED = any_of(r"""
    was were did had found observed showed shows? revealed remained stayed gave made failed \w+ed\s(?:no|little|only)
    results? performances? accuracy precision recall scores? experiments? table figure significant\w* groups? patients
    participants risk rates? levels? didn wasn weren""")
_ONLY_OF_FINDINGS = re.compile(
    r"effect|signific|improv|help|benefi|gain|associat|affect|replic|perform|better|difference|evidence|null|reduc"
    r"|increas|alter|influenc|impact|inferior|differ\b|\bn\.?s\b|[\u4e00-\u9fff]"
)
_HEDGED = re.compile(r"\b(?:may|might|(?:may|might|can) be) $")
# "With negligible loss" and "without altering it" are a method's selling points.
_PRICE = re.compile(r"negligibl|minimal|only|without \w+ing")
_PAST = any_of(r"was were had found observed showed revealed led caused produced gave resulted yielded \w+ed\s*$")
_LABEL = re.compile(r"ineffective|useless|unhelpful|un(?:altered|changed|correlated)|null|failed rep|replication")
_SAID_OF = re.compile(
    r"\b(?:is|are|was|were|be|been|remain\w*|stay\w*|prove[dn]?|left|found|obtained|yielded|showed|gave|produced|report)"
    r" (?:\w+ ){0,2}$|\bby the $"
)
_NAMED_RESULT = re.compile(r" (?:results?|findings?)\b")


def is_reasoning(sentence: str) -> bool:
    """Tells whether the sentence supposes, defines or proves something."""
    return bool(_REASONED.search(sentence))


def is_observation(sentence: str) -> bool:
    """Tells whether the sentence is in the past, or speaks of something measured."""
    return bool(_OBSERVED.search(sentence))


def worded_chance(part: str, previous: str, is_observed: bool) -> float | None:
    """Returns the chance that the words of this part of a sentence give, or None if they deny no effect."""
    chances = []
    for cue in null_cues(part):
        words, before = part[cue.start : cue.end], part[max(0, cue.start - _LOOK_BACK) : cue.start]
        if _SUPPOSED.search(before) or _DESCRIBES.search(before):
            continue
        is_label = _LABEL.match(words) or _NAMED_RESULT.match(part, cue.end)
        is_doubtful = (
            _HEDGED.search(before)
            or not (is_observed or _ONLY_OF_FINDINGS.search(words))  # "The weights are unchanged" is a method.
            or (is_label and not _SAID_OF.search(before))  # "Ineffective methods" and "null results" name a topic.
            or (_PRICE.match(words) and _is_price(before))
        )
        chances.append(DOUBTFUL if is_doubtful else cue.chance)
    if chances and any(aside.search(f"{previous[-30:]} {part}") for aside in (_AT_BASELINE, _OF_OTHERS)):
        return ASIDE
    return max(chances, default=None)


def _is_price(before: str) -> bool:
    return not _PAST.search(before) and bool(re.search(r"(?:^|\b(?:with|incurs?|at) )(?:only )?(?:an? )?$", before))
