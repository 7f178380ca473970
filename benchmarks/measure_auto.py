"""Measures how often `fill --auto` takes a work that the author cited there, and what share of marks it fills.

    python -m benchmarks.measure_auto DIR [--sets NAME ...] [--min-confidence P]

DIR keeps each library's index between runs.
"""

import argparse
import json
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks import writing
from benchmarks.cache import CachedEncoder
from benchmarks.served import CITECUE, report
from citecue.engine import Engine, QueryEncoder, load_engine
from citecue.features.check import fill
from citecue.features.fields import Json
from citecue_indexer.home import Home
from citecue_indexer.models.hub import ENGLISH, MULTILINGUAL

# The name of each way of working, and the number of turns in which it makes a mark of every citation.
WAYS = {"all_at_once": 1, "one_in_five": 5}


def engine_for(library: writing.WritingSet, folder: Path) -> Engine:
    """Its earlier papers are the user's manuscripts."""
    encoder = MULTILINGUAL if library.name.endswith(("-es", "-de")) else ENGLISH
    if not (folder / "done").exists():
        (folder / "history").mkdir(parents=True, exist_ok=True)
        for name, text in library.history.items():
            (folder / "history" / f"{name}.md").write_text(text, encoding="utf-8")
        (folder / "library.json").write_text(json.dumps(library.library), encoding="utf-8")
        places = f"--library={folder / 'library.json'}", f"--manuscripts={folder / 'history'}"
        subprocess.run([*CITECUE, "index", *places, f"--home={folder / 'home'}", f"--encoder={encoder}"], check=True)
        (folder / "done").touch()
    return replace(load_engine(Home(folder / "home")), embed=QueryEncoder(CachedEncoder(encoder)))


def marked(draft: str, turn: int, turns: int) -> tuple[str, dict[int, frozenset[str]]]:
    """The draft with every `turns`th citation made a mark, and the keys that stood at each mark's offset."""
    text, answers, position = "", {}, 0
    for citation in list(writing.MARKER.finditer(draft))[turn::turns]:
        text += draft[position : draft.index("[", citation.start())]
        answers[len(text)] = writing.keys_of(citation[0])
        text, position = text + "[?]", citation.end()
    return text + draft[position:], answers


def marks_of(engine: Engine, draft: str, turns: int, least: float | None) -> Iterator[tuple[Json, frozenset[str]]]:
    """Each mark as `fill` gives it, with the author's own keys."""
    for turn in range(turns):
        text, answers = marked(draft, turn, turns)
        request = {"text": text, "format": "markdown", "limit": 1, "min_confidence": least}
        while not (reply := fill(engine, request))["complete"]:
            pass
        yield from ((mark, answers[mark["start"]]) for mark in reply["marks"] if mark["start"] in answers)


def count(engine: Engine, drafts: list[str], turns: int, least: float | None) -> Counter[str]:
    counts: Counter[str] = Counter()
    for draft in drafts:
        for mark, keys in marks_of(engine, draft, turns, least):
            counts["marks"] += 1
            if mark["confident"]:
                counts["filled"] += 1
                counts["right"] += mark["suggestions"][0]["citekey"] in keys
    return counts


def figures(counts: Counter[str]) -> dict[str, float | None]:
    marks, filled, right = counts["marks"], counts["filled"], counts["right"]
    shares = {"share_filled": round(filled / marks, 3), "share_right": round(right / filled, 3) if filled else None}
    return {"marks": marks, "filled": filled, "right": right, **shares}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+", default=writing.WHOLE_LIBRARIES)
    parser.add_argument("--min-confidence", type=float)
    arguments = parser.parse_args()
    pooled: dict[str, Counter[str]] = {way: Counter() for way in WAYS}
    for name in arguments.sets:
        library = writing.load(name, split="test")
        engine = engine_for(library, arguments.folder.resolve() / name)
        for way, turns in WAYS.items():
            counts = count(engine, library.drafts, turns, arguments.min_confidence)
            report(set=name, way=way, **figures(counts))
            pooled[way] += counts
    for way, counts in pooled.items():
        report(set="all", way=way, **figures(counts))


if __name__ == "__main__":
    main()
