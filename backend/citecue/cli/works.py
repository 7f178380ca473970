"""Styles works, quotes and suggestions for the terminal."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.console import Console
from rich.style import Style
from rich.table import Table
from rich.text import Text

from citecue.api import replies
from citecue.api.replies import Verdict
from citecue.cli.terminal import indented
from citecue.display import (
    NOT_IN_LIBRARY,
    RETRACTED,
    VERDICTS,
    byline,
    cited_for_this,
    doi_link,
    missing_byline,
    missing_title,
    one_line,
    origin_label,
    percent,
    worth_quoting,
)
from citecue_core.moves.labels import Move

_NOTHING_FITS = "Nothing in your library seems to fit. These are the nearest:\n"

_QUOTES_PER_WORK = 2
_VERDICT_STYLES = {Verdict.SUPPORTS: "bold green", Verdict.CONTRADICTS: "bold red", Verdict.ON_TOPIC: "dim"}
_MOVE_STYLES: dict[Move | None, str] = {
    Move.BACKGROUND: "bright_black",
    Move.OBJECTIVE: "magenta",
    Move.METHOD: "blue",
    Move.RESULT: "green",
    Move.CONCLUSION: "yellow",
}


def headline(item: replies.Item) -> Text:
    """Returns two lines: the title, and then the byline and the key."""
    warning = (RETRACTED if item.retracted else "", "bold red")
    name = byline(item, with_verdict=False)
    return Text.assemble(warning, (item.title, "bold"), "\n", name, "  ", (f"@{item.citekey}", "cyan"))


def move_label(move: Move | None) -> Text:
    return Text((move or "untagged").capitalize(), _MOVE_STYLES.get(move, "dim"))


def origin(sentence: replies.Sentence | replies.Quote) -> Text:
    """Returns where a sentence is from, with its move in that move's colour."""
    label = Text(origin_label(sentence), "cyan")
    if sentence.move:
        label.stylize(move_label(sentence.move).style, 0, len(sentence.move))
    if isinstance(sentence, replies.Quote) and sentence.link:
        label.stylize(Style(link=sentence.link))
    return label


def confidence_label(confidence: float | None) -> Text:
    if confidence is None:
        return Text()
    return Text(percent(confidence), "green" if confidence >= 0.5 else "yellow" if confidence >= 0.15 else "dim")


def quoted(quote: replies.Quote) -> Text:
    """Returns the sentence with the work's citation emphasised. It has quotation marks only if it is word for word."""
    before, mark, after = quote.marked or (quote.text, "", "")
    opening, closing = ("“", "”") if quote.verbatim else ("", "")
    return Text.assemble(opening + before, (mark, "not dim bold underline"), after + closing, style="italic")


def evidence_lines(work: replies.Candidate) -> list[Text]:
    """Returns a line for each of the work's best quotes. The first says what its quote does for the claim."""
    lines = [Text.assemble(origin(quote), " ", quoted(quote)) for quote in worth_quoting(work)[:_QUOTES_PER_WORK]]
    if not work.verdict:
        return lines
    first, *rest = lines or [Text("Its title is the only evidence.", "dim")]
    return [Text.assemble((f"{VERDICTS[work.verdict]}.", _VERDICT_STYLES[work.verdict]), " ", first), *rest]


def under_keys_to_write(works: Sequence[replies.Suggestion]) -> list[replies.Suggestion]:
    """Returns the works with the keys that the document's bibliography has for them, or would give them."""
    return [replace(work, citekey=work.cite_as or work.citekey) for work in works]


def suggestion_table(works: Sequence[replies.Candidate]) -> Table:
    """Returns the works as a numbered list, each with its confidence and its evidence."""
    table = Table.grid(padding=(0, 1, 1, 0), collapse_padding=False)
    table.add_column(justify="right", style="dim", no_wrap=True)
    table.add_column(justify="right", no_wrap=True)
    table.add_column(overflow="fold")
    for number, work in enumerate(works, 1):
        text = Text("\n").join([headline(work), *evidence_lines(work)])
        confidence = confidence_label(work.confidence)
        if work.verdict == Verdict.CONTRADICTS:  # In green, it would pass for a hit.
            confidence.style = _VERDICT_STYLES[work.verdict]
        table.add_row(f"{number}.", confidence, text)
    return table


def print_suggestions(
    console: Console, works: Sequence[replies.Candidate], missing: Sequence[replies.MissingWork], nothing_fits: bool
) -> None:
    """Prints the works that the library lacks first, since they are named only if one may well be meant."""
    _print_missing(console, missing)
    if works and nothing_fits:
        console.print(_NOTHING_FITS, style="yellow")
    elif works and missing:
        console.print("In your library:\n", style="bold")
    console.print(suggestion_table(works))


def _print_missing(console: Console, works: Sequence[replies.MissingWork]) -> None:
    """Prints the works that the library lacks. They have no numbers and no keys, since they cannot be cited."""
    for work in works:
        name = ": ".join(filter(None, (missing_byline(work), missing_title(work))))
        console.print(Text.assemble((f"{NOT_IN_LIBRARY}: ", "bold yellow"), (name, "bold")))
        for quote in work.evidence[:_QUOTES_PER_WORK]:
            source = cited_for_this(quote), Style(color="cyan", link=quote.link)
            console.print(indented(Text.assemble(source, " ", quoted(quote)), 4))
        # The terminal wraps these itself, so that each is copied as one line.
        console.print(Text.assemble(("    Reference: ", "dim"), one_line(work.reference)), soft_wrap=True)
        if link := doi_link(work.doi):
            console.print(Text.assemble(("    DOI: ", "dim"), link), soft_wrap=True)
        console.print()
