from collections import Counter
from pathlib import Path
from typing import Any

import click
from rich.text import Text

from citecue.cli.asking import as_filter
from citecue.cli.options import Command, filter_options, home_option, json_option
from citecue.cli.session import Json, Session, file_argument, format_option, read_source, shown_path
from citecue.cli.suggest import confidence_label
from citecue.cli.terminal import byline, counted, out, print_json, print_notices

_FAULTS = ("unknown-key", "retracted")  # the other kinds are only advice
_LONGEST_QUOTE = 300
_SLIM_CHANCE = 0.03


@click.command(cls=Command)
@file_argument
@click.option("--thorough", is_flag=True, help="Report more claims without a source, and more false alarms.")
@format_option
@click.option("-n", "--limit", type=int, default=3, show_default=True, help="Suggestions for each finding.")
@filter_options
@home_option
@json_option
def check(file: Path, thorough: bool, format: str | None, limit: int, home: Path, as_json: bool, **filter: Any) -> None:
    """Check the citations of a manuscript, and of the files that it includes.

    It reports unknown keys, retracted works, claims that seem to need a source, and citations that seem off topic.
    The exit status is 1 for the first two only.
    """
    text, _ = read_source(file, format)
    request = {"document": str(file.resolve()), "text": text, "format": format, "limit": limit, "thorough": thorough}
    reply = Session(home).ask_until_complete("check", request | {"filter": as_filter(filter)})
    if as_json:
        print_json(reply)
    else:
        for finding in reply["findings"]:
            _print_finding(finding)
        print_notices(reply["notices"])
        _print_summary(reply)
    if any(finding["kind"] in _FAULTS for finding in reply["findings"]):
        raise SystemExit(1)


def _print_finding(finding: Json) -> None:
    place = f"{shown_path(finding['file'])}:{finding['line']}:{finding['column']}: "
    kind = (finding["kind"], "bold red" if finding["kind"] in _FAULTS else "bold yellow")
    out.print(Text.assemble((place, "bold"), kind, ": ", finding["message"]), soft_wrap=True)
    if finding["sentence"] and finding["kind"] != "unknown-key":
        quote = finding["sentence"][:_LONGEST_QUOTE] + " …" * (len(finding["sentence"]) > _LONGEST_QUOTE)
        out.print(f"    “{quote}”", style="italic", soft_wrap=True)
    for work in filter(_is_worth_showing, finding["suggestions"]):
        chance = confidence_label(work["confidence"])
        chance.align("right", 4)
        line = Text.assemble("    ", chance, " ", (work["citekey"], "cyan"), f"  {byline(work)}: {work['title']}")
        if out.is_terminal:
            line.truncate(out.width, overflow="ellipsis")
        out.print(line, soft_wrap=True)
    out.print()


def _is_worth_showing(work: Json) -> bool:
    return bool(work["confidence"] is None or work["confidence"] >= _SLIM_CHANCE)


def _print_summary(reply: Json) -> None:
    kinds = Counter(finding["kind"] for finding in reply["findings"])
    found = ", ".join(f"{count} {kind}" for kind, count in kinds.items()) or "nothing to report"
    out.print(f"{counted(reply['citations'], 'citation')} in {counted(len(reply['files']), 'file')}: {found}.")
    if "weak-match" in kinds:
        out.print(
            "A weak match is a prompt to look: it compares topics, and cannot tell what a work shows.",
            soft_wrap=True,
            style="dim",
        )
