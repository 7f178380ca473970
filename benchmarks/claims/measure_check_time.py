"""Times `citecue check` with no server, on 60 citations of works with PDFs, and again after one edit.

    python -m benchmarks.claims.measure_check_time HOME

HOME is a home in which `pdf-library` is indexed. Its `computed.sqlite` is deleted first. Each citing sentence is from
the `dev` cases, and is followed by two sentences that cite nothing, as in a paper.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.claims.citation_cases import citation_cases
from benchmarks.common.data import parser_for, report
from citecue.engine import load_engine
from citecue_core.home import Home

_CITATIONS = 60


def paragraphs(home: Home) -> list[str]:
    engine = load_engine(home)
    passages = engine.passage_texts(engine.catalogue.passages.ids[::4].tolist()).values()
    own = (text for passage in passages for text in passage.sentences if text.startswith("We ") and text.isascii())
    cited = [case.text for case in citation_cases("dev") if case.text.count("@") == 1][:_CITATIONS]
    return [f"{text} {next(own)} {next(own)}" for text in cited]


def time_check(name: str, home: Home, draft: Path) -> None:
    before, start = os.times(), time.monotonic()
    command = [sys.executable, "-m", "citecue", "check", str(draft), "--json"]
    subprocess.run(command, env=os.environ | {"CITECUE_HOME": str(home.folder)}, stdout=subprocess.DEVNULL, check=True)
    processor = sum(os.times()[2:4]) - sum(before[2:4])
    report(run=name, seconds=round(time.monotonic() - start, 1), processor_seconds=round(processor, 1))


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("home", type=Path)
    home = Home(parser.parse_args().home)
    first, *rest = paragraphs(home)
    home.computed_database.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / "draft.md"
        for name, opening in (("first", first), ("after one edit", f"In practice, {first[0].lower()}{first[1:]}")):
            draft.write_text("\n\n".join([opening, *rest]), "utf-8")
            time_check(name, home, draft)


if __name__ == "__main__":
    main()
