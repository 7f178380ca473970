"""Which sentences a writer would give a source for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress

import numpy as np

from citecue.audit.heads import Heads, Wording
from citecue.audit.prose import Prose, Spot
from citecue.audit.wording import CUES, phrases
from citecue.ranking.scaling import Signals
from citecue_indexer.arrays import Floats, sigmoid
from citecue_indexer.text.mentions import mentions

LIKELY = 0.65  # the share of findings that should be right
_SHARPNESS = 8.0
_CLOSE_MATCH = 0.9  # a work's claim on a sentence counts half at this closeness, if no other sentence rivals it
_AROUND = 7  # sentences on each side
_LONGEST_HEADING = 80
_UNCITED_SECTION = re.compile(
    r"(?i)[\d. ]*(?:abstract|acknowledge?ments?|funding|references|bibliography|works cited|author contributions"
    r"|摘 ?要|致 ?谢|参考文献)[:：]?"
)


def unsourced_claims(prose: Prose, heads: Heads, all_spots: Iterable[Spot]) -> list[Spot]:
    chances = sigmoid(
        heads.claim.log_odds(claim_signals(prose, wording_signals(prose.spots, prose.states, heads.wording)))
    )
    exempt = _exempt_paragraphs(all_spots)
    likely = compress(prose.spots, chances >= LIKELY)
    return [spot for spot in likely if spot.is_statement and spot.paragraph not in exempt and not _has_source(spot)]


def wording_signals(spots: Sequence[Spot], states: Floats, wording: Wording) -> Signals:
    by_phrases = [wording.phrases[phrases(spot.text)].sum() for spot in spots]
    return {
        "states": with_cues(spots, states) @ wording.states[:-1] + wording.states[-1],
        "phrases": np.array(by_phrases, np.float32) + wording.phrases[-1],
    }


def with_cues(spots: Sequence[Spot], states: Floats) -> Floats:
    cues = np.zeros((len(spots), CUES), np.float32)
    for row, spot in enumerate(spots):
        held = phrases(spot.text)
        cues[row, held[held < CUES]] = 1
    return np.hstack([states, cues])


def claim_signals(prose: Prose, wording: Signals) -> Signals:
    """None of them knows what the draft cites, so a draft with no citations yet is judged like any other."""
    # Each work is shared out among the sentences that match it. Its citation belongs where its share is largest.
    pull = np.exp(_SHARPNESS * (prose.closeness.astype(np.float64) - _CLOSE_MATCH).clip(max=10))
    shares = np.sqrt((pull / (np.bincount(prose.closest.ravel(), pull.ravel())[prose.closest] + 1)).sum(axis=1))
    paragraphs = [spot.paragraph for spot in prose.spots]
    sizes = Counter(paragraphs)
    around = np.pad((wording["states"] + wording["phrases"]) / 2, _AROUND, "edge")
    values = {
        "share_of_works": shares,
        "closest_work": prose.closeness.max(axis=1),
        "wording_around": np.convolve(around, np.full(2 * _AROUND + 1, 1 / (2 * _AROUND + 1)), "valid"),
        "length": np.log1p([len(spot.text) for spot in prose.spots]),
        "opens_paragraph": np.diff(paragraphs, prepend=-1) > 0,
        "closes_paragraph": np.diff(paragraphs, append=-1) != 0,
        "paragraph_length": np.log([sizes[paragraph] for paragraph in paragraphs]),
    }
    return wording | {name: np.asarray(value, np.float32) for name, value in values.items()}


def _has_source(spot: Spot) -> bool:
    return bool(spot.placed.keys or spot.placed.points_to_source or mentions(spot.text))


def _exempt_paragraphs(spots: Iterable[Spot]) -> set[int]:
    """Those under a heading such as "Abstract", where claims go without sources."""
    exempt, is_exempt = set(), False
    for spot in spots:
        if spot.position == 0 and len(spot.text) < _LONGEST_HEADING and not spot.text.endswith((".", "。")):
            is_exempt = bool(_UNCITED_SECTION.fullmatch(spot.text))
        if is_exempt:
            exempt.add(spot.paragraph)
    return exempt
