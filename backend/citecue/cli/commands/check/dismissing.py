"""Dismisses and restores the findings that the user names by id."""

import re
from dataclasses import dataclass

import click
from msgspec.structs import replace

from citecue.api import replies, requests, routes
from citecue.api.errors import NotFoundError, RequestError
from citecue.backend import Backend
from citecue.cli.manuscripts import ask_until_complete
from citecue.cli.options import option_group
from citecue.display import counted, listed


@dataclass(frozen=True)
class Dismissing:
    dismiss: tuple[str, ...]
    restore: tuple[str, ...]
    show_dismissed: bool

    def __post_init__(self) -> None:
        for id in self.dismiss + self.restore:
            if not re.fullmatch(requests.FINDING_ID, id):
                raise RequestError(
                    f"“{id}” is not a finding's id. The check prints one in brackets, such as 3fa9c1d2, "
                    "after each finding that can be dismissed."
                )
        if both := [id for id in self.dismiss if id in self.restore]:
            raise RequestError(f"Give {listed(both)} to either --dismiss or --restore.")

    def check(self, backend: Backend, request: requests.CheckRequest) -> replies.Findings:
        """Makes the changes, and returns the findings as they then are. A dismissal can uncover another finding."""
        notices = self._change(backend, request) if self.dismiss or self.restore else []
        reply = ask_until_complete(backend, routes.CHECK, replace(request, show_dismissed=self.show_dismissed))
        return replace(reply, notices=reply.notices + notices)

    def _change(self, backend: Backend, request: requests.CheckRequest) -> list[str]:
        """Returns what was done. Raises NotFoundError, and does nothing, if the manuscript lacks one of the ids."""
        findings = ask_until_complete(backend, routes.CHECK, replace(request, show_dismissed=True)).findings
        known = {finding.id for finding in findings}
        if unknown := [id for id in self.dismiss + self.restore if id not in known]:
            raise NotFoundError(
                f"No finding of this manuscript has the id {listed(unknown)}, so nothing was changed. An id changes "
                "with its sentence. Run the check with --show-dismissed, and with --thorough if you did before."
            )
        notices = []
        for ids, restore, done in ((self.dismiss, False, "Dismissed"), (self.restore, True, "Restored")):
            if ids:
                backend.ask(routes.DISMISS, requests.DismissRequest(findings=ids, restore=restore))
                notices.append(f"{done} {counted(sum(one.id in ids for one in findings), 'finding')}.")
        return notices


dismissing_options = option_group(
    "dismissing",
    Dismissing,
    click.option("--dismiss", multiple=True, metavar="ID", help="Hide this finding until its sentence changes."),
    click.option("--restore", multiple=True, metavar="ID", help="Report this dismissed finding again."),
    click.option("--show-dismissed", is_flag=True, help="List the dismissed findings too."),
)
