"""Writes a pipe table, in which the papers' text is never taken for markup."""

import re

from citecue.sheets.cells import Cell, Line, Link, Rows, one_line

_MARKUP = re.compile(r"[\\`*_\[\]<>|&$@~^]")


def as_markdown(rows: Rows) -> str:
    head, *body = (list(map(_cell, row)) for row in rows)
    return "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *body))


def _cell(cell: Cell) -> str:
    if isinstance(cell, list):
        return " ".join(map(_line, cell))
    if isinstance(cell, Link):
        return f"[{_cell(cell.text)}]({cell.address})" if cell.address else _cell(cell.text)
    return escaped(one_line(str(cell)))


def _line(line: Line) -> str:
    text = one_line("".join(_bold(run) if is_bold else escaped(run) for run, is_bold in line.runs()))
    return f"{text} ({_cell(line.source)})" if line.source else text


def _bold(text: str) -> str:
    """Leaves the signs at each end outside the stars, which do not count between a sign and a letter."""
    letters = [place for place, character in enumerate(text) if character.isalnum()]
    if not letters:
        return escaped(text)
    start, end = letters[0], letters[-1] + 1
    return f"{escaped(text[:start])}**{escaped(text[start:end])}**{escaped(text[end:])}"


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)
