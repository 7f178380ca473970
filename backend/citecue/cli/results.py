"""Prints a search's matches, then its summary, and then the nearest other papers in brief."""

from rich.padding import Padding
from rich.style import Style
from rich.table import Table
from rich.text import Text

from citecue.api import replies
from citecue.cli.terminal import out
from citecue.cli.works import headline, move_label, origin
from citecue.display import RETRACTED, beside_title, byline, one_line
from citecue_core.moves.labels import Move


def print_results(reply: replies.SearchResults) -> None:
    """Prints the summary after the matches, where it is still in sight when a long list has scrolled by."""
    matches = [paper for paper in reply.results if paper.close]
    for paper in matches:
        out.print(headline(paper), Padding(_sentences(paper), (0, 0, 1, 2), expand=False))
    out.print(reply.summary, style="bold" if matches else "bold yellow")
    if (more := reply.matches - len(matches)) > 0:
        out.print(f"--limit leaves out {more:,} more.")
    if others := reply.results[len(matches) :]:
        out.print("\nThe nearest others, which do not match:" if matches else "\nThe nearest, which do not match:")
    for paper in others:
        warning = RETRACTED * paper.retracted, "bold red"
        name = Text.assemble("  ", byline(paper), "  ", (f"@{paper.citekey}", "cyan"))
        out.print(name, style="dim", soft_wrap=True)
        title = Text.assemble("    ", warning, one_line(paper.title))
        out.print(title, style="dim", no_wrap=True, overflow="ellipsis")


def _sentences(paper: replies.SearchResult) -> Table:
    table = Table.grid(padding=(0, 1, 0, 0))
    table.add_column(width=max(map(len, Move)), overflow="fold")
    table.add_column(overflow="fold")
    for sentence in beside_title(paper.sentences):
        table.add_row(_label(sentence), _annotated(sentence))
    return table


def _label(sentence: replies.Sentence | replies.Quote) -> Text:
    if not sentence.move:
        return origin(sentence)
    return Text("\n").join(move_label(move) for move in (sentence.move, sentence.also) if move)


def _annotated(sentence: replies.Sentence | replies.Quote) -> Text:
    """Returns the sentence with its CoreSC label, and with its source and link if it is from a full text."""
    text = Text(sentence.text)
    if sentence.corrected:
        text.append(" (corrected)", "dim")
    if sentence.coresc:
        text.append(f" [{sentence.coresc}]", "dim")
    if isinstance(sentence, replies.Quote):
        if sentence.move:
            text.append(f" ({sentence.source})", "cyan")
        if sentence.link:
            text.append(f"\n{sentence.link}", Style(dim=True, link=sentence.link))
    return text
