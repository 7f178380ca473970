"""Writes CSV that a spreadsheet opens as the same text."""

import csv
import io
import re

from citecue.sheets.cells import Cell, Line, Link, Rows, one_line

_FORMULA = re.compile(r"[=+\-@＝＋－＠]")
_NUMBER = r"[.,]?\d[\d.,]*+(?:e[+-]?\d++)?"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|(?:nov|dec)(?:ember)?)"
)
_VALUE = re.compile(
    "|".join(
        (
            rf"[$€£¥(]? ?{_NUMBER} ?[%)€]?",
            r"\d{1,4}(?:(?: ?[/:-] ?| )\d{1,4}){1,5}(?:\.\d++)?(?: ?[ap]m)?|\d{1,2} ?[ap]m",  # A date or a time.
            rf"(?:\d{{1,2}}[ /-]?)?{_MONTH}[ ./-]?\d{{1,4}}(?:,? \d{{4}})?|\d{{1,2}}[ /-]?{_MONTH}",
            "true|false",
        )
    ),
    re.IGNORECASE,
)


def as_csv(rows: Rows) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_field, row) for row in rows)
    return "\ufeff" + text.getvalue()  # Without the mark, Excel reads UTF-8 as a legacy code page.


def _field(cell: Cell) -> str | int:
    """Puts an apostrophe before a text that a spreadsheet would run, or turn into a number or a date."""
    if isinstance(cell, int):
        return cell
    if isinstance(cell, list):
        text = "\n".join(filter(None, map(_line, cell)))
    else:
        text = one_line(cell.text if isinstance(cell, Link) else cell)
    return f"'{text}" if _FORMULA.match(text) or _VALUE.fullmatch(text) else text


def _line(line: Line) -> str:
    if not (source := line.source):
        return line.text
    return one_line(f"{line.text} ({', '.join(filter(None, (source.text, source.address)))})")
