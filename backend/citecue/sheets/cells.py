"""Defines what a cell of an exported table can hold."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from citecue_core.text.controls import without_controls

# A table is passed on to others, who should not learn the names of the user's folders from a file: link.
_SHARED_SCHEMES = ("zotero://", "https://")


@dataclass(frozen=True)
class Link:
    """Holds a text that links to an address. CSV has the text alone."""

    text: str
    target: str | None = None

    @property
    def address(self) -> str:
        """Returns the target in a form that no markup can be broken by, or "" if it is not one to pass on."""
        return quote(self.target, safe=":/?=%") if self.target and self.target.startswith(_SHARED_SCHEMES) else ""


@dataclass(frozen=True)
class Line:
    """Holds a sentence or a paragraph of a cell."""

    parts: Sequence[str]  # The second, the fourth and so on are bold.
    source: Link | None = None  # It follows in brackets, in CSV with its address.

    def runs(self) -> Iterator[tuple[str, bool]]:
        """Yields the text of each part that has any, and whether it is bold."""
        for place, part in enumerate(self.parts):
            if words := one_line(part):
                text = " " * part[0].isspace() + words + " " * part[-1].isspace()
                yield text, place % 2 == 1
            elif any(map(str.isspace, part)):
                yield " ", False

    @property
    def text(self) -> str:
        return one_line("".join(self.parts))


Cell = str | int | Link | list[Line]
Rows = Sequence[Sequence[Cell]]  # The first holds the headings.


def one_line(text: str) -> str:
    """Returns the text on one line, without control characters. Some of those part words, so white space goes first."""
    return " ".join(without_controls(" ".join(text.split())).split())
