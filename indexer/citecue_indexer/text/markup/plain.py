"""Plain text, as a word processor or a note gives it. Its citations are author and year, or `[@key]`."""

import re

from citecue_indexer.text.markup.markdown import bracketed_citations
from citecue_indexer.text.markup.marks import CURSOR, citation, drop
from citecue_indexer.text.mentions import mentions

_PARENTHESES = re.compile(r"[(（][^()（）]*\d{4}[^()（）]*[)）]")
_NOISE = re.compile(r"\[\d{1,3}(?: ?[,–-] ?\d{1,3})*\]|https?://[^\s\ufdd0]+")


def prose(paragraph: str) -> str:
    return _PARENTHESES.sub(_citation, _NOISE.sub(drop, bracketed_citations(paragraph)))


def _citation(match: re.Match[str]) -> str:
    """A name typed next to the cursor asks for that work, so it stays in the text."""
    if CURSOR in match[0] or match.string[match.end() :].lstrip(" ").startswith(CURSOR):
        return match[0]
    if cited := mentions(match[0]):
        return citation((mention.key for mention in cited), match[0])
    start = max(0, match.start() - 80)
    narrative = [m for m in mentions(match.string[start : match.end()]) if start + m.end > match.start()]
    rest_of_sentence = re.split(r"[.!?。](?:\s|$)", match.string[match.end() :], maxsplit=1)[0]
    return match[0] + ("" if CURSOR in rest_of_sentence else citation((m.key for m in narrative), ""))
