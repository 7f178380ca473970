"""Prints what `fill` did at each mark, and to which files."""

from dataclasses import asdict

from msgspec.structs import replace
from rich.text import Text

from citecue.api import replies
from citecue.api.records import to_json
from citecue.cli.commands.fill.job import Outcome
from citecue.cli.commands.fill.picking import MarkChoice
from citecue.cli.manuscripts import shown_place
from citecue.cli.terminal import out, print_json, print_notices, shown_path
from citecue.cli.works import confidence_label, evidence_lines
from citecue.display import byline, counted
from citecue.features.check.wording import nothing_fits


def print_outcome_as_json(outcome: Outcome) -> None:
    """Prints the route's reply, with the keys that were chosen at each mark and the files that were written."""
    marks = []
    for choice in outcome.choices:
        mark = replace(choice.mark, confident=False, reason=choice.obstacle) if choice.obstacle else choice.mark
        marks.append(to_json(mark) | {"chosen": list(dict.fromkeys(choice.keys))})
    reply = replace(outcome.reply, marks=[], notices=outcome.reply.notices + outcome.notices)
    files = {"written": list(map(asdict, outcome.written)), "added": list(map(asdict, outcome.added))}
    print_json(to_json(reply) | {"marks": marks} | files)


def print_outcome(outcome: Outcome, auto: bool) -> None:
    """Prints a line for each mark. With `auto` it adds enough to judge a choice that nobody has looked at."""
    for choice in outcome.choices:
        (_print_filled if choice.keys else _print_left)(choice, auto)
        if auto:
            out.print()
    filled, total = sum(bool(choice.keys) for choice in outcome.choices), len(outcome.choices)
    out.print(f"Filled {filled} of {counted(total, 'mark')}." if total else "There is no [?] mark to fill.")
    for path in dict.fromkeys(entry.file for entry in outcome.added):
        keys = ", ".join(entry.citekey for entry in outcome.added if entry.file == path)
        out.print(f"Added {keys} to {shown_path(path)}.", soft_wrap=True)
    for written in outcome.written:
        backup = f" The earlier text is in {shown_path(written.backup)}." if written.backup else ""
        out.print(f"Wrote {shown_path(written.file)}.{backup}", soft_wrap=True)
    # Someone who picked by hand saw the reply's notices before the first question.
    print_notices(outcome.reply.notices + outcome.notices if auto else outcome.notices)


def _print_filled(choice: MarkChoice, auto: bool) -> None:
    for key, work in zip(choice.keys, choice.works, strict=True):
        _print_at(choice, Text.assemble("cited ", (key, "cyan"), "  ", _named(work, auto)))
    if auto:
        _print_sentence(choice.mark)
        for line in evidence_lines(choice.works[0]) or [Text("Its title is the only evidence.", "dim")]:
            _print_detail(line)


def _print_left(choice: MarkChoice, auto: bool) -> None:
    mark = choice.mark
    reason = choice.obstacle or (mark.reason if auto else None) or ""
    _print_at(choice, Text(f"left as it is. {reason}".strip(), "yellow"))
    if auto:
        _print_sentence(mark)
    for work in choice.works:
        _print_detail(Text.assemble("Chosen: ", _named(work, auto)))
    if auto and not choice.works and mark.suggestions and not nothing_fits(mark):
        _print_detail(Text.assemble("Best match: ", _named(mark.suggestions[0], auto)))


def _print_at(choice: MarkChoice, line: Text) -> None:
    out.print(Text.assemble((f"{shown_place(choice.mark)}: ", "bold"), line), soft_wrap=True)


def _print_sentence(mark: replies.Mark) -> None:
    if sentence := " ".join((mark.sentence or "").split()):
        _print_detail(Text.assemble(("You wrote ", "dim"), f"“{sentence}”"))


def _print_detail(line: Text) -> None:
    out.print(Text.assemble("    ", line), soft_wrap=True)


def _named(work: replies.Candidate, with_confidence: bool) -> Text:
    named = Text(f"{byline(work)}: {work.title}")
    if not with_confidence or work.confidence is None:
        return named
    return Text.assemble(named, " (", confidence_label(work.confidence), ")")
