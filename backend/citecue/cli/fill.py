from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from citecue.cli.asking import as_filter
from citecue.cli.options import Command, filter_options, home_option, json_option
from citecue.cli.picking import Mark, pick_by_asking, pick_confident
from citecue.cli.session import Json, Session, file_argument, format_option, read_source, shown_path
from citecue.cli.terminal import byline, counted, out, print_json, print_notices
from citecue.errors import RequestError

CONFIDENT = 0.6


@click.command(cls=Command)
@file_argument
@click.option("--auto", is_flag=True, help="Ask nothing: take the confident suggestions, and list the other marks.")
@click.option(
    "--min-confidence", type=click.FloatRange(0, 1), default=CONFIDENT, show_default=True, help="What --auto takes."
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write here. Default: in place, and in the files that it includes, with a .bak copy of each.",
)
@format_option
@click.option("-n", "--limit", type=int, default=5, show_default=True, help="Suggestions for each mark.")
@filter_options
@home_option
@json_option
def fill(
    file: Path,
    auto: bool,
    min_confidence: float,
    output: Path | None,
    format: str | None,
    limit: int,
    home: Path,
    as_json: bool,
    **filter: Any,
) -> None:
    """Turn the [?] marks of a manuscript into citations, and add their entries to its bibliography."""
    from citecue.filling import Filling

    read_source(file, format)
    if output and not output.resolve().parent.is_dir():
        raise RequestError(f"There is no folder {output.parent} to write {output.name} in.")
    filling, session = Filling(file, format, output), Session(home)
    common = {"format": filling.project.format, "limit": limit, "filter": as_filter(filter)}

    def look_for(mark: Mark, typed: str) -> list[Json]:
        sides = {"before": mark.source[: mark.found["start"]], "after": mark.source[mark.found["end"] :]}
        return list(session.ask("complete", common | sides | {"typed": typed.lstrip("@")})["suggestions"])

    unsaved = [{"document": str(path), "text": text} for path, text in filling.texts.items()]
    reply = session.ask_until_complete("fill", common | {"document": str(file.resolve()), "unsaved": unsaved})
    marks = [Mark(found, filling.texts[Path(found["file"])]) for found in reply["marks"]]
    own = [mark for mark in marks if Path(mark.found["file"]) in filling.targets]
    notices = reply["notices"]
    if len(own) < len(marks):
        notices.append("With --output, the files that it includes are left alone. Fill each, or leave out --output.")
    if auto:
        pick_confident(own, min_confidence)
        if any(work["confidence"] is None for mark in own for work in mark.found["suggestions"]):
            notices.append("This index gives no confidence, so --auto takes nothing. Leave it out to choose yourself.")
    else:
        print_notices(notices)
        pick_by_asking(own, look_for)
        notices = notices if as_json else []

    for mark in own:
        mark.found["chosen"] = filling.cite(
            Path(mark.found["file"]), mark.found["start"], mark.found["end"], mark.chosen
        )
    written = filling.save()
    added = filling.add_entries(None if auto else _agrees_to)
    notices += filling.notices
    if as_json:
        print_json(
            reply
            | {
                "marks": [{"chosen": []} | mark.found for mark in marks],
                "written": written,
                "added": added,
                "notices": notices,
            }
        )
        return
    _print_result(marks, written, added)
    print_notices(notices)


def _agrees_to(problem: str, spare: Path) -> bool:
    try:
        return click.confirm(f"{problem}\nAdd it to {shown_path(spare)}, and name that file in the document?", err=True)
    except click.Abort:
        return False


def _print_result(marks: Sequence[Mark], written: list[Json], added: list[Json]) -> None:
    for mark in marks:
        for key, work in zip(mark.found.get("chosen", ()), mark.chosen, strict=True):
            out.print(f"{mark.place}: cited {key}  {byline(work)}: {work['title']}", soft_wrap=True)
    for mark in (mark for mark in marks if not mark.chosen):
        out.print(f"{mark.place}: left as it is{_nearest(mark)}", style="yellow", soft_wrap=True)
    filled = sum(bool(mark.chosen) for mark in marks)
    out.print(f"Filled {filled} of {counted(len(marks), 'mark')}." if marks else "There is no [?] mark to fill.")
    for file in written:
        backup = f" The earlier text is in {shown_path(file['backup'])}." if file["backup"] else ""
        out.print(f"Wrote {shown_path(file['file'])}.{backup}", soft_wrap=True)
    for path in dict.fromkeys(entry["file"] for entry in added):
        keys = ", ".join(entry["citekey"] for entry in added if entry["file"] == path)
        out.print(f"Added {keys} to {shown_path(path)}.", soft_wrap=True)


def _nearest(mark: Mark) -> str:
    best = next(iter(mark.found["suggestions"]), None)
    if not best or not best["fits"]:
        return ": nothing in your library seems to fit"
    return f": the best match is {best['citekey']}" + (
        "" if best["confidence"] is None else f" ({best['confidence']:.0%})"
    )
