"""Holds what `index` and `serve` share: the options for the settings, a progress bar, and the summary of a sync."""

from collections import defaultdict
from collections.abc import Iterable

import click
from rich.progress import BarColumn, SpinnerColumn, TextColumn
from rich.progress import Progress as Bar
from rich.text import Text

from citecue.cli.options import option_group
from citecue.cli.terminal import err, out, print_notices
from citecue.display import counted
from citecue.server.choices import chosen_settings
from citecue.server.homes import SAMPLE, SAMPLE_LIBRARY, IndexTarget
from citecue_core.errors import Problem
from citecue_core.home import FilingMethod
from citecue_core.models.hub import BUILT_IN
from citecue_core.progress import Progress, Stage, Summary
from citecue_indexer.sources import library_choices

_EXAMPLES_PER_KIND = 3


settings_options = option_group(
    "settings",
    chosen_settings,
    click.option(
        "--library",
        help=f"Your library: {library_choices()}. Or {SAMPLE}, to try it. Default: the last one, else find Zotero.",
    ),
    click.option("--manuscripts", metavar="DIR", help='Your earlier papers, to learn from; "" for none.'),
    click.option("--encoder", help=f"{', '.join(BUILT_IN)}, a hub name or a folder. Default: by language."),
    click.option("--coresc", metavar="DIR", help='The optional CoreSC head, for non-commercial use; "" for none.'),
    click.option("--judge", metavar="on|off|DIR", help="The model that judges claims, or a copy of it. Default: on."),
    click.option("--filing", type=click.Choice([method.value for method in FilingMethod]), help="How `file` learns."),
    click.option(
        "--leave-out", multiple=True, metavar="NAME", help='A library or collection not to index; "" for none.'
    ),
)


class ProgressDisplay:
    """Shows a bar in a terminal. Anywhere else it prints a line for each tenth of a stage."""

    def __init__(self) -> None:
        self._bar: Bar | None = None
        self._last_tenth: tuple[Stage, int] | None = None

    def show(self, progress: Progress) -> None:
        if err.is_terminal:
            bar = self._bar = self._bar or _started_bar()
            bar.update(bar.task_ids[0], description=progress.in_words(), completed=progress.share)
        elif (tenth := (progress.stage, 10 * progress.done // (progress.total or 1))) != self._last_tenth:
            err.print(progress.in_words(), soft_wrap=True)
            self._last_tenth = tenth

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = self._last_tenth = None


def _started_bar() -> Bar:
    columns = SpinnerColumn(), BarColumn(20), TextColumn("{task.description}")
    bar = Bar(*columns, console=err, transient=True, redirect_stdout=False)
    bar.add_task("", total=1)
    bar.start()
    return bar


def warn_of_sample(target: IndexTarget) -> None:
    """Tells the user if the sample stands in for a Zotero that was not found."""
    if target.zotero_is_missing:
        print_notices(
            ["Zotero was not found, so this is a sample library. For your own, give --library its folder or file."]
        )


def print_warning(problem: Problem) -> None:
    print_notices([problem.as_notice()])


def changes(summary: Summary) -> str:
    """Returns what a sync did, such as "3 new, 3 embedded". It is empty if nothing changed."""
    counts = {
        "new": summary.added,
        "changed": summary.changed,
        "removed": summary.removed,
        "embedded": summary.embedded,
    }
    return ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)


def print_summary(summary: Summary) -> None:
    library = "the sample library" if summary.library == str(SAMPLE_LIBRARY) else summary.library
    indexed = (f"Indexed {counted(summary.items, 'item')}", "bold green")
    out.print(Text.assemble(indexed, f" from {library}: {changes(summary) or 'no changes'}."), soft_wrap=True)
    if summary.guessed:
        guessed = f"Guessed {counted(summary.guessed, 'record')} from the PDFs."
        out.print(f"{guessed} `citecue guesses` lists them, for you to correct or confirm.", soft_wrap=True)
    if summary.full_texts:
        found = counted(summary.citations, "citation")
        out.print(f"Read {counted(summary.full_texts, 'full text')}, and found {found} within the library.")
    if summary.manuscripts:
        out.print(f"Learning from the citations in {counted(summary.manuscripts, 'manuscript')}.")
    if summary.encoder_reason:
        out.print(f"Picked the {summary.encoder} encoder, as {summary.encoder_reason}. --encoder changes it.")
    _print_problems(summary.problems)


def _print_problems(problems: Iterable[Problem]) -> None:
    """Names everything that could not be read. Other kinds can run to hundreds, and get a few examples."""
    by_kind = defaultdict(list)
    for problem in problems:
        by_kind[problem.kind].append(problem)
    for kind, alike in by_kind.items():
        out.print(f"{kind} ({len(alike):,})", style="yellow")
        shown = alike if kind.is_unreadable else alike[:_EXAMPLES_PER_KIND]
        for problem in shown:
            out.print(f"  {problem.where}: {problem.cause}", soft_wrap=True)
        if len(alike) > len(shown):
            out.print(f"  and {len(alike) - len(shown):,} more; `citecue index --json` lists them", style="dim")
