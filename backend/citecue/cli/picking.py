"""Choosing works for the [?] marks of a manuscript: by asking, or by confidence."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import click
from rich.text import Text

from citecue.cli.session import Json, as_shown, shown_place
from citecue.cli.suggest import suggestion_table
from citecue.cli.terminal import err

_NUMBERS = re.compile(r"\d{1,3}(?:[ ,]+\d{1,3})*")
_SHOWN = 200  # characters of the source, on each side of a mark
_PROMPT = "Numbers to cite, words of an author or title to look for, Enter to skip, or q to finish"


@dataclass
class Mark:
    found: Json  # as the route gives it
    source: str  # its file's text
    chosen: list[Json] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)  # those that were written for the chosen works
    obstacle: str = ""  # why it cannot be filled, whatever is chosen

    @property
    def place(self) -> str:
        return shown_place(self.found)

    def as_json(self) -> Json:
        left = {"confident": False, "reason": self.obstacle} if self.obstacle else {}
        return self.found | {"chosen": list(dict.fromkeys(self.keys))} | left


def pick_confident(marks: Sequence[Mark]) -> None:
    for mark in marks:
        mark.chosen = mark.found["suggestions"][:1] if mark.found["confident"] else []


def pick_by_asking(marks: Sequence[Mark], look_for: Callable[[Mark, str], list[Json]]) -> None:
    """Ending early, by q or Ctrl-C, keeps what has been chosen."""
    try:
        for number, mark in enumerate(marks, 1):
            err.rule(Text(f"{mark.place}  ({number} of {len(marks)})"), align="left", style="dim")
            err.print(_surroundings(mark), "\n")
            if mark.found["suggestions"] and not mark.found["suggestions"][0]["fits"]:
                err.print("Nothing in your library seems to fit. These are the nearest:\n", style="yellow")
            mark.chosen = _ask(mark, look_for)
    except click.Abort:
        err.print()


def _ask(mark: Mark, look_for: Callable[[Mark, str], list[Json]]) -> list[Json]:
    works: list[Json] = mark.found["suggestions"]
    err.print(suggestion_table(as_shown(works)))
    while answer := click.prompt(_PROMPT, default="", show_default=False, err=True).strip():
        if answer.lower() == "q":
            raise click.Abort
        if _NUMBERS.fullmatch(answer):
            numbers = dict.fromkeys(map(int, re.findall(r"\d+", answer)))
            if all(1 <= number <= len(works) for number in numbers):
                return [works[number - 1] for number in numbers]
            err.print(f"The list goes from 1 to {len(works)}." if works else "The list is empty.")
        elif found := look_for(mark, answer):
            works = found
            err.print(suggestion_table(works))
        else:
            err.print(f"No author, title or key in your library has “{answer}”.")
    return []


def _surroundings(mark: Mark) -> Text:
    """From the source, since the sentence alone does not show where in it the mark is."""
    if "paragraph" in mark.found:
        return Text.assemble(mark.found["before"], ("[?]", "bold reverse"), mark.found["after"])
    start, end = mark.found["start"], mark.found["end"]
    before = re.split(r"\n\s*\n", mark.source[max(0, start - _SHOWN) : start])[-1].lstrip("\ufeff")
    after = re.split(r"\n\s*\n|\s*\Z", mark.source[end : end + _SHOWN // 2])[0]
    before = "… " + before.split(None, 1)[-1] if len(before) == _SHOWN and before.strip() else before
    after = after.rsplit(None, 1)[0] + " …" if len(after) == _SHOWN // 2 else after
    before, after = (re.sub(r"\s+", " ", side) for side in (before, after))
    return Text.assemble(before, (mark.source[start:end], "bold reverse"), after)
