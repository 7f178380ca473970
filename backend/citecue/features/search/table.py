"""Writes the evidence table, as CSV or Markdown. It has a row for each paper and a column for each move or label."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import quote

from citecue.api import replies, requests
from citecue.catalogue.catalogue import Catalogue
from citecue.display import GUESSED
from citecue.engine import Engine
from citecue.features.present import Origin, passage_origin
from citecue.features.search.found import FoundPaper, FoundSentence
from citecue.features.search.search import find_papers
from citecue_core.moves.tagged import LabelFilter
from citecue_core.text.controls import without_controls

# A spreadsheet would run the first kind, and turn the second into a number or a date.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_VALUE = re.compile(
    r"[\d\s.,:/%eE-]+|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[ -]?\d+|true|false", re.IGNORECASE
)
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&$@~^]")


class _CellSentence(NamedTuple):
    text: str
    origin: Origin | None  # It is None for a sentence of the abstract.


_Cell = str | int | list[_CellSentence]


def table(engine: Engine, request: requests.TableRequest) -> replies.Table:
    found = find_papers(engine, request)
    columns = found.labels.columns
    head = ["Citekey", "Authors", "Year", "Title", *map(_heading, columns)]
    body = [_row(engine.catalogue, paper, columns) for paper in found.papers]
    write = _csv if request.format == "csv" else _markdown
    return replies.Table(text=write([head, *body]), rows=len(body), summary=found.summary, notices=found.notices)


def _heading(column: LabelFilter) -> str:
    return f"{column.coresc[0]} (CoreSC)" if column.coresc else column.moves[0].capitalize()


def _row(catalogue: Catalogue, paper: FoundPaper, columns: list[LabelFilter]) -> list[_Cell]:
    item = paper.item
    title = f"Retracted: {item.title}" if paper.is_retracted else item.title
    title += f" ({GUESSED})" if item.guessed else ""
    cells = [
        [_cell_sentence(catalogue, found) for found in paper.sentences if column.accepts(found.sentence)]
        for column in columns
    ]
    return [item.citekey, "; ".join(item.authors), item.year or "", title, *cells]


def _cell_sentence(catalogue: Catalogue, found: FoundSentence) -> _CellSentence:
    if not found.passage:
        return _CellSentence(found.sentence.text, None)
    written = found.passage.quote(found.sentence.text)
    origin = passage_origin(catalogue, found.passage, written)
    # A table is passed on to others, who should not learn the names of the user's folders.
    return _CellSentence(written.text, origin if found.passage.attachment else origin._replace(link=None))


def _one_line(text: str) -> str:
    """Returns the text on one line, without control characters. Some of those part words, so white space goes first."""
    return " ".join(without_controls(" ".join(text.split())).split())


def _csv(rows: Sequence[Sequence[_Cell]]) -> str:
    def with_separator(sentence: _CellSentence) -> str:
        """Starts a new line of the cell for a sentence of a full text."""
        if not (origin := sentence.origin):
            return " " + _one_line(sentence.text)
        return "\n" + _one_line(f"{sentence.text} ({', '.join(filter(None, (origin.label, origin.link)))})")

    def as_text(cell: _Cell) -> str | int:
        if isinstance(cell, int):
            return cell
        value = "".join(map(with_separator, cell))[1:] if isinstance(cell, list) else _one_line(cell)
        return f"'{value}" if _FORMULA.match(value) or _VALUE.fullmatch(value) else value

    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(as_text, row) for row in rows)
    return "\ufeff" + text.getvalue()  # Without the mark, Excel reads UTF-8 as a legacy code page.


def _markdown(rows: Sequence[Sequence[_Cell]]) -> str:
    def with_origin(sentence: _CellSentence) -> str:
        if not (origin := sentence.origin):
            return as_text(sentence.text)
        label = as_text(origin.label)
        place = f"[{label}]({quote(origin.link, safe=':/?=')})" if origin.link else label
        return f"{as_text(sentence.text)} ({place})"

    def as_text(cell: _Cell) -> str:
        if isinstance(cell, list):
            return " ".join(map(with_origin, cell))
        return _MARKDOWN.sub(r"\\\g<0>", _one_line(str(cell)))

    head, *body = (list(map(as_text, row)) for row in rows)
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *body))
