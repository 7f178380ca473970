"""Runs the server, and tells the terminal what its indexer does."""

import signal
import threading
import webbrowser
from _thread import interrupt_main
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import click

from citecue.api.discovery import DEFAULT_PORT, HOST, Address
from citecue.cli.indexing import (
    ProgressDisplay,
    changes,
    print_summary,
    print_warning,
    settings_options,
    warn_of_sample,
)
from citecue.cli.options import Command, home_option
from citecue.cli.terminal import out, print_error, print_notices
from citecue.display import counted
from citecue.server.homes import IndexTarget, target_for_indexing
from citecue_core.errors import CiteCueError, LibraryError, Problem
from citecue_core.home import Settings
from citecue_core.memory import collector_paused
from citecue_core.progress import Progress, Stage, Summary
from citecue_core.shutdown import exit_on_signals, stop_when_input_closes

_HANDOVER_SECONDS = 15  # A plugin may start this server while the last one is still shutting down.
# Later syncs show the progress of only these.
_SLOW_STAGES = (Stage.RECORDS, Stage.EXPORT, Stage.EMBEDDING, Stage.TAGGING)


@click.command("serve", cls=Command)
@settings_options
@click.option("--port", type=click.IntRange(0, 65535), help="0 takes a free one.")
@click.option("--combiner", type=click.Path(path_type=Path), hidden=True)  # The benchmarks pass other ranking weights.
@click.option("--open", "opens", is_flag=True, help="Open the web page in your browser.")
@click.option("--tethered", is_flag=True, help="Stop when standard input closes: for programs that start the server.")
@home_option
def command(
    settings: Settings, port: int | None, combiner: Path | None, opens: bool, tethered: bool, home: Path
) -> None:
    """Keep the library indexed, and answer plugins and commands."""
    with collector_paused():
        from citecue.ranking.combiner import Combiner
        from citecue.server import listen as server
        from citecue.server.service import Service
        from citecue.server.web.access import Invitations

    def on_listening(address: Address, invitations: Invitations) -> None:
        if port is None and address.port != DEFAULT_PORT:
            print_notices([f"Port {DEFAULT_PORT} is taken, so this is another. Clients find it by themselves."])
        out.print(f"CiteCue is listening on http://{HOST}:{address.port}. Ctrl+C stops it.")
        out.print(f"Web page: {invitations.link()}", soft_wrap=True)
        if opens:
            # This gets a thread, as some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(invitations.link(),), daemon=True).start()
        if tethered:
            stop_when_input_closes(_HANDOVER_SECONDS)

    if combiner:
        Combiner.load(combiner)  # A bad file is refused before anything starts.
    target = target_for_indexing(home, settings)
    target.home.create()
    exit_on_signals(0)
    patience = _HANDOVER_SECONDS if tethered else 0
    reporter = _SyncReporter(target, settings)
    with server.only_server(home, patience), server.listen(port) as listener, closing(reporter):
        warn_of_sample(target)
        with suppress(KeyboardInterrupt, SystemExit):
            server.serve(home, Service(target, combiner, reporter.report), listener, on_listening)
    if reporter.fatal:
        raise reporter.fatal


class _SyncReporter:
    """Prints all about the first sync of a library, and after that only what changed."""

    def __init__(self, target: IndexTarget, given: Settings) -> None:
        self.fatal: CiteCueError | None = None
        self._target, self._given = target, given
        self._display = ProgressDisplay()
        self._is_first = True
        self._last_library = ""
        self._last_fault = ""

    def report(self, event: Progress | Problem | Summary | CiteCueError) -> None:
        match event:
            case Problem():
                print_warning(event)
            case Progress() if self._is_first or event.stage in _SLOW_STAGES:
                self._display.show(event)
            case Summary():
                self._report_success(event)
            case CiteCueError():
                self._report_failure(event)

    def close(self) -> None:
        self._display.close()

    def _report_success(self, summary: Summary) -> None:
        self._display.close()
        if self._is_first or summary.library != self._last_library:
            print_summary(summary)
        elif changes(summary) or self._last_fault:
            out.print(f"{counted(summary.items, 'item')}: {changes(summary) or 'no changes'}.")
        self._is_first, self._last_library, self._last_fault = False, summary.library, ""

    def _report_failure(self, error: CiteCueError) -> None:
        """Stops the server if a library that was just given cannot be read. The page can mend any other."""
        self._display.close()
        known = self._target.home.settings()
        is_new = known.overridden_by(replace(self._given, encoder=None)) != known
        if self._is_first and is_new and error.code == LibraryError.code:
            self.fatal = error
            interrupt_main(signal.SIGTERM)
        elif str(error) != self._last_fault:
            print_error(error)
        self._is_first, self._last_fault = False, str(error)
