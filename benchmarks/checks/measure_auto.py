"""Measures how often `fill --auto` takes a work that the author cited there, and what share of marks it fills.

    python -m benchmarks.checks.measure_auto DIR LEFT_OUT [--sets NAME ...] [--min-confidence P]

DIR keeps each library's index between runs. LEFT_OUT has the combiners from `benchmarks.suggestions.train --left-out`.
"""

import argparse
import json
import subprocess
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import product, starmap
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.common import writing
from benchmarks.common.data import report
from benchmarks.common.encoder import CachedEncoder
from benchmarks.common.server import CITECUE
from citecue.api.requests import DEFAULT_MIN_CONFIDENCE, FillRequest
from citecue.engine import Engine, QueryEncoder, load_engine
from citecue.features.check.check import fill
from citecue.features.check.confident import FirstSuggestion, Thresholds, reasons_to_leave
from citecue.ranking.combiner import Combiner
from citecue_core.home import Home
from citecue_core.models.hub import ENGLISH, MULTILINGUAL

# Each way of working takes this many turns to make a mark of every citation.
WAYS = {"all_at_once": 1, "one_in_five": 5}
_AIM = 0.95  # This share of the filled marks should be right.
_TRIED = list(starmap(Thresholds, product((0.7, 0.8, 0.85, 0.9), (0.5, 0.6, 0.7, 0.8), (0.9, 0.97, 1), (0, 0.25, 0.5))))


class Turn(NamedTuple):
    """Holds the outcome of one call of `fill`. Each list has an entry for each mark."""

    first_suggestions: list[FirstSuggestion]
    right: list[bool]  # It says whether the author cited the first suggestion there.
    taken: list[bool]


def engine_for(library: writing.WritingSet, folder: Path) -> Engine:
    """Returns an engine for the library, with its earlier papers as the user's manuscripts."""
    encoder = MULTILINGUAL if library.name.endswith(("-es", "-de")) else ENGLISH
    if not (folder / "done").exists():
        (folder / "history").mkdir(parents=True, exist_ok=True)
        for name, text in library.earlier_papers.items():
            (folder / "history" / f"{name}.md").write_text(text, encoding="utf-8")
        (folder / "library.json").write_text(json.dumps(library.library), encoding="utf-8")
        places = f"--library={folder / 'library.json'}", f"--manuscripts={folder / 'history'}"
        subprocess.run([*CITECUE, "index", *places, f"--home={folder / 'home'}", f"--encoder={encoder}"], check=True)
        (folder / "done").touch()
    return replace(load_engine(Home(folder / "home")), embed=QueryEncoder(CachedEncoder(encoder)))


def marked(draft: str, turn: int, turns: int) -> tuple[str, dict[int, frozenset[str]]]:
    """Returns the draft with every `turns`th citation made a mark, and the keys that stood at each mark's offset."""
    text, answers, position = "", {}, 0
    for citation in list(writing.MARKER.finditer(draft))[turn::turns]:
        text += draft[position : draft.index("[", citation.start())]
        answers[len(text)] = writing.keys_of(citation[0])
        text, position = text + "[?]", citation.end()
    return text + draft[position:], answers


def filled(engine: Engine, text: str, answers: dict[int, frozenset[str]], least: float) -> Turn:
    """Runs `fill`, and keeps its first suggestions so that other thresholds can be tried on them."""
    request = FillRequest(text=text, format="markdown", limit=1, min_confidence=least)
    with patch("citecue.features.check.check.reasons_to_leave", wraps=reasons_to_leave) as rule:
        while not (reply := fill(engine, request)).complete:
            pass
    marks = reply.marks
    right = [any(work.citekey in answers[mark.start] for work in mark.suggestions) for mark in marks]
    return Turn(rule.call_args.args[0], right, [mark.confident for mark in marks])


def count(turns: Iterable[Turn], takes: Callable[[Turn], Iterable[bool]]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for turn in turns:
        for is_right, is_taken in zip(turn.right, takes(turn), strict=True):
            counts.update(marks=1, filled=is_taken, right=is_taken and is_right)
    return counts


def under(thresholds: Thresholds) -> Callable[[Turn], Iterable[bool]]:
    return lambda turn: (reason is None for reason in reasons_to_leave(turn.first_suggestions, thresholds))


def by_confidence_alone(turn: Turn) -> Iterable[bool]:
    return ((one.confidence or 0) >= DEFAULT_MIN_CONFIDENCE for one in turn.first_suggestions)


def left_out(turns: dict[str, dict[str, list[Turn]]]) -> dict[str, Counter[str]]:
    """Scores each library with the thresholds that fill most in the others while meeting the aim in both ways."""
    counts = {
        thresholds: {name: {way: count(own[way], under(thresholds)) for way in WAYS} for name, own in turns.items()}
        for thresholds in _TRIED
    }

    def merit(thresholds: Thresholds, without: str) -> tuple[float, int]:
        others = [own for name, own in counts[thresholds].items() if name != without]
        pooled: list[Counter[str]] = [sum((own[way] for own in others), Counter()) for way in WAYS]
        return min(_AIM, *(one["right"] / (one["filled"] or 1) for one in pooled)), sum(one["filled"] for one in pooled)

    chosen = {name: max(_TRIED, key=partial(merit, without=name)) for name in turns}
    for name, thresholds in chosen.items():
        report(
            set=name,
            bars_from_the_others=vars(thresholds),
            **{way: figures(counts[thresholds][name][way]) for way in WAYS},
        )
    return {way: sum((counts[thresholds][name][way] for name, thresholds in chosen.items()), Counter()) for way in WAYS}


def figures(counts: Counter[str]) -> dict[str, float | None]:
    marks, filled, right = counts["marks"], counts["filled"], counts["right"]
    shares = {"share_filled": round(filled / marks, 3), "share_right": round(right / filled, 3) if filled else None}
    return {"marks": marks, "filled": filled, "right": right, **shares}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("left_out", type=Path)
    parser.add_argument("--sets", nargs="+", default=writing.WHOLE_LIBRARIES)
    parser.add_argument("--min-confidence", type=float, default=DEFAULT_MIN_CONFIDENCE)
    arguments = parser.parse_args()
    turns: dict[str, dict[str, list[Turn]]] = {name: {} for name in arguments.sets}
    for name, own in turns.items():
        library = writing.load(name, split="test")
        engine = engine_for(library, arguments.folder.resolve() / name)
        engine = replace(engine, combiner=Combiner.load(arguments.left_out / f"{name}.safetensors"))
        for way, step in WAYS.items():
            drafts = (marked(draft, turn, step) for draft in library.drafts for turn in range(step))
            own[way] = [filled(engine, *draft, arguments.min_confidence) for draft in drafts]
            report(set=name, way=way, **figures(count(own[way], attrgetter("taken"))))
    for way, unseen in left_out(turns).items():
        pooled = [turn for own in turns.values() for turn in own[way]]
        report(set="all", way=way, **figures(count(pooled, attrgetter("taken"))))
        report(set="all", way=way, rule="bars from the other libraries", **figures(unseen))
        report(set="all", way=way, rule="confidence alone", **figures(count(pooled, by_confidence_alone)))


if __name__ == "__main__":
    main()
