"""Writes an Excel workbook of one sheet. Every text is stored as a string, so none is run or converted."""

import io
from math import ceil
from typing import Any
from unicodedata import east_asian_width

from xlsxwriter import Workbook

from citecue.sheets.cells import Cell, Link, Rows, one_line

_NARROWEST, _WIDEST_FIELD, _WIDEST_SENTENCES = 8, 32, 56  # A column's width is in characters.
_LINE_POINTS, _TALLEST_POINTS = 15, 409
_LONGEST_CELL_CHARACTERS = 30_000  # Excel allows 32,767, and XlsxWriter leaves out a cell that has more.
_MOST_LINKS = 65_530

_Runs = list[tuple[str, bool]]  # Each text comes with whether it is bold.


def as_xlsx(rows: Rows) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as book:  # Otherwise the text would pass through temporary files.
        sheet, wrapped = book.add_worksheet("Papers"), {"text_wrap": True, "valign": "top"}
        plain, fonts = book.add_format(wrapped), [book.add_format({"bold": is_bold}) for is_bold in (False, True)]
        linked = book.add_format(wrapped | {"font_color": "#0563C1", "underline": 1})
        heading = book.add_format(wrapped | {"bold": True, "bottom": 1, "bg_color": "#EEEEEE"})
        runs = [list(map(_runs, row)) for row in rows]
        texts = [["".join(text for text, _ in cell) for cell in row] for row in runs]
        widths = [_width([row[x] for row in rows], [row[x] for row in texts]) for x in range(len(rows[0]))]
        links = 0
        for y, row in enumerate(rows):
            sheet.set_row(y, _height(texts[y], widths))
            for x, cell in enumerate(row):
                style = plain if y else heading
                if (address := _address(cell)) and (links := links + 1) <= _MOST_LINKS:
                    style = linked if isinstance(cell, Link) else style
                    sheet.write_url(y, x, address, style)  # The link stays when its text is written over.
                if isinstance(cell, int):
                    sheet.write_number(y, x, cell, style)
                else:
                    _write_text(sheet, (y, x), runs[y][x], style, fonts)
        for x, width in enumerate(widths):
            sheet.set_column(x, x, width)
        sheet.freeze_panes(1, 1)
        sheet.autofilter(0, 0, len(rows) - 1, len(widths) - 1)
    return file.getvalue()


def _runs(cell: Cell) -> _Runs:
    runs: _Runs = []
    if isinstance(cell, list):
        for line in cell:
            runs += [("\n" if runs else "", False), *line.runs()]
            runs.append((f" ({one_line(line.source.text)})" if line.source else "", False))
    else:
        runs.append((one_line(cell.text if isinstance(cell, Link) else str(cell)), False))
    if sum(len(text) for text, _ in runs) > _LONGEST_CELL_CHARACTERS:
        return [("".join(text for text, _ in runs)[:_LONGEST_CELL_CHARACTERS] + "…", False)]
    return [run for run in runs if run[0]]


def _address(cell: Cell) -> str:
    """Returns the cell's first address, since a cell can have only one."""
    links = [line.source for line in cell] if isinstance(cell, list) else [cell]
    return next((link.address for link in links if isinstance(link, Link) and link.address), "")


def _write_text(sheet: Any, place: tuple[int, int], runs: _Runs, style: Any, fonts: list[Any]) -> None:
    text = "".join(text for text, _ in runs)
    # XlsxWriter takes a plain string that starts with <r> for XML of its own.
    if (any(is_bold for _, is_bold in runs) or text.startswith("<r>")) and len(text) > 1:
        if len(runs) == 1:  # A rich string needs two runs.
            runs = [(text[0], runs[0][1]), (text[1:], runs[0][1])]
        sheet.write_rich_string(*place, *(one for run, is_bold in runs for one in (fonts[is_bold], run)), style)
    elif text:
        sheet.write_string(*place, text, style)
    else:
        sheet.write_blank(*place, None, style)


def _width(cells: list[Cell], texts: list[str]) -> int:
    widest = _WIDEST_SENTENCES if any(isinstance(cell, list) for cell in cells) else _WIDEST_FIELD
    return min(widest, max(_NARROWEST, *map(_printed_width, texts)) + 3)


def _height(texts: list[str], widths: list[int]) -> int:
    """Returns a height that shows all of a row's text, since not every program works one out."""
    lines = (
        sum(max(1, ceil(_printed_width(line) / (width - 3))) for line in text.split("\n"))
        for text, width in zip(texts, widths, strict=True)
    )
    return min(_TALLEST_POINTS, _LINE_POINTS * max(lines) + 3)


def _printed_width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
