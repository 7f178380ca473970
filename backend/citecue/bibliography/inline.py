"""References that are written out in the document itself: LaTeX's \\bibitem, and pandoc's `references`."""

import re
from functools import lru_cache

from citecue_indexer.records import Item
from citecue_indexer.sources.files.tex import tex_to_text
from citecue_indexer.text.includes import LATEX_ENTRY, includes_of
from citecue_indexer.text.markup import latex, markdown
from citecue_indexer.text.source import Normalised
from citecue_indexer.text.words import fold

_WORD = re.compile(r"[^\W_]+[+#]*")
_PART = r"(?:part|vol|volume|[ivx]{1,4}|\d\d?)\b"
_LONGEST_REFERENCE = 2000  # characters


@lru_cache(maxsize=128)
def typed_references(text: str) -> tuple[tuple[str, str], ...]:
    """The key and the LaTeX of each \\bibitem."""
    if r"\bibitem" not in text:
        return ()
    _, *parts = LATEX_ENTRY.split(latex.typeset(Normalised(text).text))
    bodies = (body.partition(r"\end{thebibliography}")[0][:_LONGEST_REFERENCE] for body in parts[1::2])
    return tuple(zip(map(str.strip, parts[::2]), bodies, strict=True))


def listed_references(text: str) -> str:
    """The YAML at the top of a Markdown file, if it lists references."""
    found = includes_of(text, "markdown").entries and markdown.FRONT_MATTER.match(Normalised(text).text)
    return found[1] if found else ""


def describes(typed: str, work: Item) -> bool:
    """Whether a typed reference has the work's first author, its year and its whole title, with no part after it."""
    text = fold(tex_to_text(typed.replace(r"\newblock", ". ")))
    title, names = _WORD.findall(fold(work.title)), _WORD.findall(fold("".join(work.surnames[:1])))
    if not title or not {*names, *([str(work.year)] if work.year else [])} <= {*re.findall(r"\d+|[^\W\d_]+", text)}:
        return False
    whole = r"[\W_]*".join(map(re.escape, title))
    return bool(re.search(rf"(?:^|[^\w\s:-])\s*{whole}\s*(?:$|[^\w\s+#:-](?!\W*{_PART}))", text))
