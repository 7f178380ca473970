"""What `fill` did at each mark, and to which files."""

from collections.abc import Sequence

from rich.text import Text

from citecue.cli.picking import Mark
from citecue.cli.session import Json, shown_path
from citecue.cli.suggest import confidence_label, quoted
from citecue.cli.terminal import byline, counted, origin_label, out

_QUOTES = 2


def print_marks(marks: Sequence[Mark], in_full: bool) -> None:
    """`in_full` gives enough to judge a choice that nobody has looked at."""
    for mark in marks:
        if mark.keys:
            _print_filled(mark, in_full)
        else:
            _print_left(mark, in_full)
        if in_full:
            out.print()
    filled = sum(bool(mark.keys) for mark in marks)
    out.print(f"Filled {filled} of {counted(len(marks), 'mark')}." if marks else "There is no [?] mark to fill.")


def print_writes(written: Sequence[Json], added: Sequence[Json]) -> None:
    for path in dict.fromkeys(entry["file"] for entry in added):
        keys = ", ".join(entry["citekey"] for entry in added if entry["file"] == path)
        out.print(f"Added {keys} to {shown_path(path)}.", soft_wrap=True)
    for file in written:
        backup = f" The earlier text is in {shown_path(file['backup'])}." if file["backup"] else ""
        out.print(f"Wrote {shown_path(file['file'])}.{backup}", soft_wrap=True)


def _print_filled(mark: Mark, in_full: bool) -> None:
    for key, work in zip(mark.keys, mark.chosen, strict=True):
        cited = Text.assemble((f"{mark.place}: ", "bold"), "cited ", (key, "cyan"), "  ", _named(work, in_full))
        out.print(cited, soft_wrap=True)
    if in_full:
        _print_sentence(mark)
        evidence = [quote for quote in mark.chosen[0]["evidence"] if quote["kind"] != "title"][:_QUOTES]
        for line in map(_evidence, evidence) if evidence else [Text("Its title is the only evidence.", "dim")]:
            _print_detail(line)


def _print_left(mark: Mark, in_full: bool) -> None:
    reason = mark.obstacle or (mark.found["reason"] if in_full else "")
    out.print(
        Text.assemble((f"{mark.place}: ", "bold"), (f"left as it is. {reason}".strip(), "yellow")), soft_wrap=True
    )
    if in_full:
        _print_sentence(mark)
    nearest = [] if mark.chosen or not in_full else [work for work in mark.found["suggestions"][:1] if work["fits"]]
    for label, works in (("Chosen: ", mark.chosen), ("Best match: ", nearest)):
        for work in works:
            _print_detail(Text.assemble(label, _named(work, in_full)))


def _print_sentence(mark: Mark) -> None:
    if sentence := " ".join((mark.found["sentence"] or "").split()):
        _print_detail(Text.assemble(("You wrote ", "dim"), f"“{sentence}”"))


def _evidence(quote: Json) -> Text:
    return Text.assemble(origin_label(quote), " ", quoted(quote))


def _print_detail(line: Text) -> None:
    out.print(Text.assemble("    ", line), soft_wrap=True)


def _named(work: Json, with_confidence: bool) -> Text:
    named = Text(f"{byline(work)}: {work['title']}")
    if not with_confidence or work["confidence"] is None:
        return named
    return Text.assemble(named, " (", confidence_label(work["confidence"]), ")")
