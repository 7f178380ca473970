"""Measures `check` on the real citations of `support/citation-integrity`, with the cited papers as the library.

    python -m benchmarks.claims.measure_check_integrity --split dev [--sample N] [--show]

The papers are indexed once, in the benchmarks' cache. Other works of the same citation are not in the set, so each
paper has to answer for its sentence alone, which is harder than in a real draft.
"""

import json
import random
import re
from collections import Counter
from typing import Any

from benchmarks.claims.measure_check import findings_by_paragraph, show
from benchmarks.common.data import DATA, parser_for, read_json_lines, report
from benchmarks.common.encoder import CACHE
from citecue.engine import Engine, load_engine
from citecue_core.home import Home, Settings
from citecue_indexer.stages.models import DefaultModels
from citecue_indexer.sync import sync

_SET = DATA / "support" / "citation-integrity"
_CITED = re.compile(r"[\[(]?<\|(?:multi_)?cit\|>[\])]?")
_OTHER = re.compile(r"[\[(]?<\|other_cit\|>[\])]?")
_MARKUP = re.compile(r"[\\*_$@<>\[\]`^~#|]")


def indexed_papers() -> Engine:
    folder, library = CACHE / "citation-integrity", []
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "library.json").exists():
        for paper in read_json_lines(_SET / "papers.jsonl.gz"):
            (folder / f"{paper['id']}.txt").write_text("\n\n".join(paper["paragraphs"]), "utf-8")
            abstract = next(paragraph for paragraph in paper["paragraphs"] if paragraph.endswith("."))
            record = {"id": paper["id"], "type": "article-journal", "title": paper["title"], "abstract": abstract}
            library.append(record | {"file": f"{paper['id']}.txt"})
        (folder / "library.json").write_text(json.dumps(library), "utf-8")
    home = Home(folder / "home")
    sync(home, Settings(str(folder / "library.json")), lambda _: None, DefaultModels(home, lambda _: None))
    return load_engine(home)


def as_markdown(row: dict[str, Any]) -> str:
    """Returns the citing text with a key for the paper, and an unknown one for each other citation."""
    text = _OTHER.sub("\1", _CITED.sub("\0", " ".join(row["source_claim"].split())))
    text = _MARKUP.sub(r"\\\g<0>", text if "\0" in text else text.rstrip(". ") + " \0.")
    return text.replace("\0", f"[@{row['paper']}]").replace("\1", "[@other]")


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--split", choices=("train", "dev", "test"), required=True)
    parser.add_argument("--sample", type=int, help="takes only this many of the accurate citations")
    parser.add_argument("--show", action="store_true", help="prints the flagged citations")
    arguments = parser.parse_args()

    rows = read_json_lines(_SET / f"{arguments.split}.jsonl.gz")
    random.Random(0).shuffle(rows)
    accurate = [row for row in rows if row["source_label"] == "ACCURATE"][: arguments.sample]
    rows = accurate + [row for row in rows if row["source_label"] != "ACCURATE"]
    texts, counts = list(map(as_markdown, rows)), {row["source_label"]: Counter[str]() for row in rows}
    for row, text, findings in zip(rows, texts, findings_by_paragraph(indexed_papers(), texts), strict=True):
        own = [finding for finding in findings if finding.key == row["paper"]]
        counts[row["source_label"]].update(["citations", *["flagged"] * bool(own), *{one.kind.value for one in own}])
        if arguments.show and own:
            show(f"{row['id']}, {row['source_label']}", text, own)
    for label, own_counts in sorted(counts.items()):
        report(label=label, **own_counts, share_flagged=round(own_counts["flagged"] / own_counts["citations"], 3))


if __name__ == "__main__":
    main()
