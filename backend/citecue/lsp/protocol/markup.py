"""Writes the text of hovers and completions. Whatever comes from a library stays text, and is never read as markup."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lsprotocol import types

_SPECIAL = re.compile(r"[\\`*_\[\]<~$|]|&(?=#?\w+;)|^[#>+=-]|(?<=^\d)[.)]|:(?=//)")


@dataclass(frozen=True)
class StyledParagraph:
    text: str = ""
    lead: str = ""  # It is shown in bold before the text.
    marked: Sequence[str] | None = None  # It has the text in three parts, of which the second is bold.
    link: str = ""  # It is shown after the text, and must be an address that CiteCue has built and escaped.


def markup(paragraphs: Iterable[StyledParagraph], kinds: Sequence[types.MarkupKind] | None) -> types.MarkupContent:
    """Returns the paragraphs with their emphasis if the editor can show it, as `kinds` says, and else without."""
    kind = types.MarkupKind.Markdown if types.MarkupKind.Markdown in (kinds or ()) else types.MarkupKind.PlainText
    written = map(_emphasised if kind is types.MarkupKind.Markdown else _plain, paragraphs)
    return types.MarkupContent(kind, "\n\n".join(filter(None, written)))


def _plain(paragraph: StyledParagraph) -> str:
    return " ".join(filter(None, (paragraph.lead, paragraph.text, paragraph.link)))


def _emphasised(paragraph: StyledParagraph) -> str:
    lead = paragraph.lead and f"**{_escaped(paragraph.lead)}**"
    text = _with_bold_middle(*paragraph.marked) if paragraph.marked else _escaped(paragraph.text)
    return " ".join(filter(None, (lead, text, paragraph.link and f"<{paragraph.link}>"))).strip()


def _with_bold_middle(before: str, middle: str, after: str) -> str:
    """Joins the three parts. Stars between a letter and a bracket would stay stars, so they get a zero-width space."""
    left, right = (" " if side.isspace() else "&#8203;" * side.isalnum() for side in (before[-1:], after[:1]))
    return f"{_escaped(before)}{left}**{_escaped(middle)}**{right}{_escaped(after)}"


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))
