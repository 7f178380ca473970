"""Prints what is wrong with a manuscript's citations, and can write that into a copy as comments."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from citecue.api import replies, requests
from citecue.api import routes as routes
from citecue.api.errors import RequestError
from citecue.api.records import to_json
from citecue.backend import Backend
from citecue.cli.commands.check.dismissing import Dismissing, dismissing_options
from citecue.cli.commands.check.report import print_findings
from citecue.cli.manuscripts import ask_until_complete as ask_until_complete
from citecue.cli.manuscripts import file_argument, format_option, read_source, require_format
from citecue.cli.options import (
    Command,
    filter_options,
    force_option,
    home_option,
    json_option,
    output_option,
    require_folder,
)
from citecue.cli.projects import opened
from citecue.cli.terminal import out, print_json, shown_path
from citecue.display import Severity, severity
from citecue.editing.outputs import CopyWriter, WrittenFile
from citecue_core.manuscripts.archive import is_archive
from citecue_core.manuscripts.formats import Format
from citecue_core.manuscripts.office import is_office

_NO_COMMENTS = "Comments can be written only into a .docx or .odt file, which {} is not."


class _CheckCommand(Command):
    fault_status = 2  # A status of 1 means that a finding failed the check.


@click.command("check", cls=_CheckCommand)
@file_argument
@click.option("--thorough", is_flag=True, help="Report more claims without a source, and more false alarms.")
@dismissing_options
@click.option("--comments", is_flag=True, help="Write the findings into a copy of a .docx or .odt, as comments.")
@output_option("Where that copy goes. Default: beside the file, as NAME.checked.docx.")
@force_option
@format_option()
@click.option("-n", "--limit", type=int, default=3, show_default=True, help="Suggestions for each finding.")
@filter_options
@home_option
@json_option
def command(
    file: Path,
    thorough: bool,
    dismissing: Dismissing,
    comments: bool,
    output: Path | None,
    force: bool,
    format: Format | None,
    limit: int,
    filter: requests.Filter,
    home: Path,
    as_json: bool,
) -> None:
    """Check the citations of a manuscript.

    FILE can also be a project's folder or .zip. The check reports unknown keys, missing entries and files, retracted
    works, old keys, claims that seem to need a source, and citations that seem off topic. It reads the cited papers,
    and quotes one that has another number or the opposite finding. It also says what it could not read.

    The exit status is 1 if a key, entry or file is missing or a work is retracted, and 2 if it could not run.
    """
    require_folder(output)
    request = requests.CheckRequest(
        document=str(file), limit=limit, thorough=thorough, missing_entries=True, filter=filter
    )
    copies = CopyWriter(".checked", output, home, force) if comments or output else None
    if copies and is_archive(file):
        raise RequestError(_NO_COMMENTS.format(file))
    with opened(file) as main:
        reply, written = _check(main.file, format, request, partial(dismissing.check, Backend(home)), copies)
        is_whole = reply.fully_checked and not main.left_out
        reply = replace(reply, notices=main.notices + reply.notices, fully_checked=is_whole)
        if as_json:
            print_json(to_json(reply) | {"written": list(map(asdict, written))} if copies else reply)
        else:
            print_findings(reply, len(main.left_out))
            for saved in written:
                out.print(f"Wrote {shown_path(saved.file)}, with a comment for each.", soft_wrap=True)
    if Severity.FAULT in map(severity, _standing(reply)):
        raise SystemExit(1)


def _check(
    file: Path,
    format: Format | None,
    request: requests.CheckRequest,
    ask: Callable[[requests.CheckRequest], replies.Findings],
    copies: CopyWriter | None,
) -> tuple[replies.Findings, list[WrittenFile]]:
    """Returns the findings, and the copy that has them as comments if one is wanted."""
    request = replace(request, document=str(file.resolve()))
    if not is_office(file):
        if copies:
            raise RequestError(_NO_COMMENTS.format(file))
        request = replace(request, text=read_source(file), format=require_format(file, format).name)
        return ask(request), []

    from citecue.cli.office import OfficeCopy
    from citecue.features.check.comments import with_comments

    copy = OfficeCopy(file, copies or CopyWriter(".checked"))
    reply = ask(request)
    if copies and (copies.output or _standing(reply)):
        copy.save(with_comments(file, _standing(reply)))
    return replace(reply, notices=reply.notices + copy.notices), copy.written


def _standing(reply: replies.Findings) -> list[replies.Finding]:
    return [finding for finding in reply.findings if not finding.dismissed]
