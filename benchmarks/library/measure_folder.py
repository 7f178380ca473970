"""Measures the records that are read from a bare folder of PDFs, and the citations that are found among them.

python -m benchmarks.library.measure_folder [FOLDER] [--verbose]

FOLDER has the right records in library.json, each with its `file`, and may have edges.tsv and non-edges.tsv. A title
that is known only by its opening ends in "…". The PDFs are copied under meaningless names, and go through those stages
of a sync that need no encoder.
"""

import json
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from benchmarks.common.data import DATA, parser_for, report
from benchmarks.library.measure_references import Edge, read_edges
from citecue_core.home import FilingMethod, Home, Settings
from citecue_core.library.items import FILE_LIBRARY, Item
from citecue_core.progress import Summary
from citecue_core.store.index import open_index
from citecue_indexer.pdf.references.authors import letters, surname_key
from citecue_indexer.stages import citations, full_texts, library, references
from citecue_indexer.stages.models import DefaultModels
from citecue_indexer.stages.run import Run

_STAGES = (
    library.read_library,
    library.store_library,
    full_texts.read_files,
    references.link_references,
    citations.resolve_citations,
)
_FIELDS: dict[str, Callable[[Item], object]] = {
    "title": lambda item: letters(item.title),
    "first author": lambda item: [surname_key(name) for name in item.surnames[:1]],
    "all authors": lambda item: [surname_key(name) for name in item.surnames],
    "year": lambda item: item.year,
    "DOI": lambda item: item.doi,
}


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=DATA / "pdf-library")
    parser.add_argument("--verbose", action="store_true", help="name each fault")
    options = parser.parse_args()
    records = json.loads((options.folder / "library.json").read_text(encoding="utf-8"))
    known = {f"{at:04}.pdf": Item(FILE_LIBRARY, record["id"], record) for at, record in enumerate(records)}
    with tempfile.TemporaryDirectory() as scratch:
        papers = Path(scratch, "papers")
        papers.mkdir()
        for name, item in known.items():
            shutil.copy(options.folder / item.csl["file"], papers / name)
        run = _indexed(papers, Home(Path(scratch, "home")))
    pairs = [(known[Path(item.attachments[0].path).name], item) for item in run.items]
    for field in _FIELDS:
        _report_field(field, pairs, options.verbose)
    if (options.folder / "edges.tsv").exists():
        keys = {run.works.row(read.id): right.key for right, read in pairs}
        found = {(keys[citer.work], keys[row]) for citer in run.citers for row in citer.cited if row != citer.work}
        _report_edges(found, options.folder, options.verbose)


def _indexed(papers: Path, home: Home) -> Run:
    home.create()
    with open_index(home) as index:
        run = Run(
            home,
            index,
            Settings(str(papers)),
            DefaultModels(home, lambda _: None),
            report=lambda _: None,
            summary=Summary(str(papers)),
            manuscript_stamps={},
            coresc_heads={},
            filing_method=FilingMethod.KERNEL,
            may_be_empty=False,
        )
        for stage in _STAGES:
            stage(run)
    return run


def _report_field(field: str, pairs: list[tuple[Item, Item]], verbose: bool) -> None:
    counts = Counter(dict.fromkeys(("right", "wrong", "empty"), 0))
    for right, read in pairs:
        if verdict := _verdict(field, right, read):
            counts[verdict] += 1
            if verbose and verdict != "right":
                print(f"  {right.key}: {_FIELDS[field](read)} for {_FIELDS[field](right)}")
    report(field=field, **counts)


def _verdict(field: str, right: Item, read: Item) -> str:
    wanted, got = _FIELDS[field](right), _FIELDS[field](read)
    if not wanted:
        return "not in the known record" if got else ""
    if field == "title" and right.title.endswith("…"):
        got = letters(read.title)[: len(letters(right.title))]
    return "right" if got == wanted else "wrong" if got else "empty"


def _report_edges(found: set[Edge], folder: Path, verbose: bool) -> None:
    true, look_alikes = read_edges(folder / "edges.tsv"), read_edges(folder / "non-edges.tsv")
    report(edges=len(true), found=len(found & true), false=len(found - true), look_alikes=len(found & look_alikes))
    if verbose:
        print("  missed:", *sorted(true - found), "\n  false:", *sorted(found - true))


if __name__ == "__main__":
    main()
