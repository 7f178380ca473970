"""Writes the HTML of a Zotero note, with only those elements that Zotero's note editor keeps."""

from collections.abc import Iterable
from html import escape

from citecue.sheets.cells import Cell, Line, Link, Rows, one_line


def as_note(rows: Rows, title: str, paragraphs: Iterable[str] = ()) -> str:
    """Returns a note whose heading, which Zotero takes for its title, is followed by the paragraphs and the table."""
    table = "\n".join(
        "<tr>" + "".join(f"<{tag}>{_cell(cell)}</{tag}>" for cell in row) + "</tr>"
        for place, row in enumerate(rows)
        for tag in ["td" if place else "th"]
    )
    above = f"<h1>{_inline(title)}</h1>{''.join(map(_cell, paragraphs))}"
    return f'<div data-schema-version="9">{above}\n<table><tbody>\n{table}\n</tbody></table></div>'


def _cell(cell: Cell) -> str:
    lines = list(map(_line, cell)) if isinstance(cell, list) else [_inline(cell)]
    return "".join(f"<p>{line}</p>" for line in lines or [""])


def _line(line: Line) -> str:
    text = "".join(f"<strong>{escape(run)}</strong>" if is_bold else escape(run) for run, is_bold in line.runs())
    return f"{text} ({_inline(line.source)})".lstrip() if line.source else text


def _inline(cell: str | int | Link) -> str:
    if isinstance(cell, Link):
        return f'<a href="{escape(cell.address)}">{_inline(cell.text)}</a>' if cell.address else _inline(cell.text)
    return escape(one_line(str(cell)))
