from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from citecue.cli.asking import as_filter
from citecue.cli.options import Command, filter_options, home_option, json_option
from citecue.cli.picking import Mark, pick_by_asking, pick_confident
from citecue.cli.session import (
    Json,
    Session,
    file_argument,
    format_option,
    output_option,
    read_source,
    require_folder,
    shown_path,
)
from citecue.cli.terminal import byline, confirm, counted, out, print_json, print_notices
from citecue.confident import CONFIDENT
from citecue_indexer.office import is_office


@click.command(cls=Command)
@file_argument
@click.option("--auto", is_flag=True, help="Ask nothing: take the confident suggestions, and list the other marks.")
@click.option(
    "--min-confidence", type=click.FloatRange(0, 1), default=CONFIDENT, show_default=True, help="What --auto takes."
)
@output_option(
    "Write here. Default: in place, and in the files that it includes, with a .bak copy of each. "
    "A .docx or .odt is left as it is, and the copy is NAME.filled.docx."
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
    """Turn the [?] marks of a manuscript into citations.

    Their entries are added to its bibliography. In a .docx or .odt they become live Zotero citations.
    """
    require_folder(output)
    job = _Job(file, output, home, auto, min_confidence, as_json, {"limit": limit, "filter": as_filter(filter)})
    reply, marks = _fill_office(job) if is_office(file) else _fill_text(job, format)
    if as_json:
        print_json(reply | {"marks": [{"chosen": []} | mark.found for mark in marks]})
        return
    _print_result(marks, reply["written"], reply["added"])
    print_notices(reply["notices"])


@dataclass(frozen=True)
class _Job:
    file: Path
    output: Path | None
    home: Path
    auto: bool
    min_confidence: float
    as_json: bool
    options: Json  # of each request

    def pick(self, marks: Sequence[Mark], session: Session, draft: Json, notices: list[str]) -> list[str]:
        """Returns the notices that are still to be shown. `draft` says how the marks' source is to be read."""

        def look_for(mark: Mark, typed: str) -> list[Json]:
            sides = {"before": mark.source[: mark.found["start"]], "after": mark.source[mark.found["end"] :]}
            request = self.options | draft | sides | {"typed": typed.lstrip("@")}
            return list(session.ask("complete", request)["suggestions"])

        if not self.auto:
            print_notices(notices)
            pick_by_asking(marks, look_for)
            return notices if self.as_json else []
        pick_confident(marks)
        if any(work["confidence"] is None for mark in marks for work in mark.found["suggestions"]):
            notices.append("This index gives no confidence, so --auto takes nothing. Leave it out to choose yourself.")
        return notices


def _fill_text(job: _Job, format: str | None) -> tuple[Json, list[Mark]]:
    from citecue.filling import Filling

    read_source(job.file, format)
    filling, session = Filling(job.file, format, job.output), Session(job.home)
    draft = {"format": filling.project.format}
    unsaved = [{"document": str(path), "text": text} for path, text in filling.texts.items()]
    request = job.options | draft | {"document": str(job.file.resolve()), "unsaved": unsaved}
    reply = session.ask_until_complete("fill", request | {"min_confidence": job.min_confidence})
    marks = [Mark(found, filling.texts[Path(found["file"])]) for found in reply["marks"]]
    own = [mark for mark in marks if Path(mark.found["file"]) in filling.targets]
    notices = reply["notices"]
    if len(own) < len(marks):
        notices.append("With --output, the files that it includes are left alone. Fill each, or leave out --output.")
    notices = job.pick(own, session, draft, notices)
    for mark in own:
        mark.found["chosen"] = filling.cite(
            Path(mark.found["file"]), mark.found["start"], mark.found["end"], mark.chosen
        )
    written = filling.save()
    added = filling.add_entries(None if job.auto else _agrees_to)
    return reply | {"written": written, "added": added, "notices": notices + filling.notices}, marks


def _fill_office(job: _Job) -> tuple[Json, list[Mark]]:
    from citecue.cli.office import Copy

    copy, session = Copy(job.file, job.output, ".filled"), Session(job.home)
    request = job.options | {"document": str(job.file.resolve()), "min_confidence": job.min_confidence}
    reply = session.ask_until_complete("fill", request)
    marks = copy.marks(reply["marks"])
    notices = job.pick(marks, session, {"fields": copy.office.codes}, reply["notices"])
    for mark in marks:
        mark.found["chosen"] = [work["citekey"] for work in mark.chosen]
    written = copy.cite(marks, session) if job.output or any(mark.chosen for mark in marks) else []
    return reply | {"written": written, "added": [], "notices": notices + copy.notices}, marks


def _agrees_to(problem: str, spare: Path) -> bool:
    return confirm(f"{problem}\nAdd it to {shown_path(spare)}, and name that file in the document?")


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
