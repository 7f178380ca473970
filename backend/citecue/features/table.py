"""The evidence table: a row a paper and a column a move, as CSV or Markdown."""

import csv
import io
import re

from citecue.engine import Engine
from citecue.features.fields import Fields, Json
from citecue.features.search import SEARCH_FIELDS, run_search
from citecue_indexer.moves import Move

# A spreadsheet would run the first kind, and turn the second into a number or a date.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_VALUE = re.compile(
    r"[\d\s.,:/%eE-]+|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[ -]?\d+|true|false", re.IGNORECASE
)
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&$@~^]")


def table(engine: Engine, request: object) -> Json:
    fields = Fields(request, (*SEARCH_FIELDS, "format"))
    write = {"csv": _csv, "markdown": _markdown}[fields.choice("format", ("csv", "markdown"), "csv")]
    found = run_search(engine, fields)
    moves = fields.moves("moves") or [move for move in Move if move != Move.OTHER]
    rows: list[list[str | int]] = [["Citekey", "Authors", "Year", "Title", *(move.capitalize() for move in moves)]]
    for paper in found["results"]:
        cells = [" ".join(s["text"] for s in paper["sentences"] if s["move"] == move) for move in moves]
        rows.append([paper["citekey"], "; ".join(paper["authors"]), paper["year"] or "", paper["title"], *cells])
    return {"text": write(rows), "rows": len(rows) - 1, "notices": found["notices"]}


def _csv(rows: list[list[str | int]]) -> str:
    def as_text(cell: str | int) -> str | int:
        return f"'{cell}" if isinstance(cell, str) and (_FORMULA.match(cell) or _VALUE.fullmatch(cell)) else cell

    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(as_text, row) for row in rows)
    return "\ufeff" + text.getvalue()  # without the mark, Excel reads UTF-8 as a legacy code page


def _markdown(rows: list[list[str | int]]) -> str:
    head, *body = ([_MARKDOWN.sub(r"\\\g<0>", " ".join(str(cell).split())) for cell in row] for row in rows)
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *body))
