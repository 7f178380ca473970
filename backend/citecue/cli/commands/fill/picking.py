"""Chooses works for a manuscript's [?] marks, by asking the user or by their confidence."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import click
from rich.text import Text

from citecue.api import replies
from citecue.cli.manuscripts import shown_place
from citecue.cli.terminal import err, print_notices
from citecue.cli.works import print_suggestions, suggestion_table
from citecue.display import as_shown
from citecue.features.check.wording import nothing_fits
from citecue_core.errors import CiteCueError
from citecue_core.library.items import Item
from citecue_core.text.edits import normalised

_NUMBERS = re.compile(r"\d{1,3}(?:[ ,]+\d{1,3})*")
_CHARACTERS_BEFORE_MARK, _CHARACTERS_AFTER_MARK = 200, 100
_PROMPT = "Numbers to cite, words of an author or title to look for, Enter to skip, or q to finish"


@dataclass
class MarkChoice:
    """Holds one mark, the works that are chosen for it, and what came of writing them."""

    mark: replies.Mark
    source: str  # The mark's file has this text.
    works: Sequence[replies.Candidate] = ()
    keys: list[str] = field(default_factory=list)  # Each work has one once it is written.
    obstacle: str = ""  # It says why the mark cannot be filled.

    @property
    def items(self) -> list[Item]:
        return [work.as_library_item() for work in self.works]


# It returns the works that match the typed words, or all works if none are typed, after a second look.
LookFor = Callable[[MarkChoice, str], replies.Suggestions]


def pick_confident(choices: Sequence[MarkChoice]) -> None:
    for choice in choices:
        choice.works = choice.mark.suggestions[:1] if choice.mark.confident else ()


def pick_by_asking(choices: Sequence[MarkChoice], look_for: LookFor) -> None:
    """Asks about each mark in turn. Ending early, by q or Ctrl-C, keeps what has been chosen."""
    try:
        for number, choice in enumerate(choices, 1):
            err.rule(Text(f"{shown_place(choice.mark)}  ({number} of {len(choices)})"), align="left", style="dim")
            err.print(_surroundings(choice), "\n")
            choice.works = _ask(choice, look_for)
    except click.Abort:
        err.print()


def _offer(choice: MarkChoice, look_for: LookFor) -> Sequence[replies.Candidate]:
    """Prints the best list for a mark, and returns the works in it that can be cited."""
    works: Sequence[replies.Candidate] = choice.mark.suggestions
    is_poor, missing = nothing_fits(choice.mark), []
    if works and (reply := _second_look(choice, look_for)):
        missing = reply.missing
        if better := [work for work in reply.suggestions if not work.retracted]:
            works, is_poor = better, reply.nothing_fits
    print_suggestions(err, as_shown(works, is_poor), missing, is_poor)
    return works


def _second_look(choice: MarkChoice, look_for: LookFor) -> replies.Suggestions | None:
    """Returns None after a fault. Neither that nor Ctrl-C may cost the user the picks made so far."""
    try:
        with err.status("Reading the papers…"):
            return look_for(choice, "")
    except CiteCueError as error:
        print_notices([f"The works could not be read more closely. {error}"])
    except KeyboardInterrupt:
        raise click.Abort from None
    return None


def _ask(choice: MarkChoice, look_for: LookFor) -> list[replies.Candidate]:
    works = _offer(choice, look_for)
    while answer := click.prompt(_PROMPT, default="", show_default=False, err=True).strip():
        if answer.lower() == "q":
            raise click.Abort
        if _NUMBERS.fullmatch(answer):
            numbers = dict.fromkeys(map(int, re.findall(r"\d+", answer)))
            if all(1 <= number <= len(works) for number in numbers):
                return [works[number - 1] for number in numbers]
            err.print(f"The list goes from 1 to {len(works)}." if works else "The list is empty.")
        elif found := look_for(choice, answer.lstrip("@")).suggestions:  # The list shows each key with that sign.
            works = found
            err.print(suggestion_table(works))
        else:
            err.print(f"No author, title or key in your library has “{answer}”.")
    return []


def _surroundings(choice: MarkChoice) -> Text:
    """Returns the mark, highlighted in the text around it. Its sentence alone would not show where it stands."""
    where = choice.mark.location
    if isinstance(where, replies.OfficePlace):
        return Text.assemble(where.before, (choice.source[where.start : where.end], "bold reverse"), where.after)
    source, start, end = choice.source, where.start, where.end
    before = re.split(r"\n\s*\n", source[max(0, start - _CHARACTERS_BEFORE_MARK) : start])[-1]
    after = re.split(r"\n\s*\n|\s*\Z", source[end : end + _CHARACTERS_AFTER_MARK])[0]
    if len(before) == _CHARACTERS_BEFORE_MARK and before.strip():
        before = "… " + before.split(None, 1)[-1]
    if len(after) == _CHARACTERS_AFTER_MARK:
        after = after.rsplit(None, 1)[0] + " …"
    before, after = (re.sub(r"\s+", " ", normalised(side)) for side in (before, after))
    return Text.assemble(before, (source[start:end], "bold reverse"), after)
