"""Each manuscript format, reduced to prose with marks where citations stand."""

from collections.abc import Callable
from dataclasses import dataclass

from citecue_indexer.text.markup import latex, markdown, plain, typst


@dataclass(frozen=True)
class Markup:
    suffixes: tuple[str, ...]
    # Removes what can span blank lines. It sees the whole draft on every request, so it does little.
    drop_blocks: Callable[[str], str]
    # Turns one paragraph into marked prose. Its results are cached.
    prose: Callable[[str], str]


FORMATS = {
    "plain": Markup((".txt",), plain.drop_blocks, plain.prose),
    "markdown": Markup((".md", ".markdown", ".qmd", ".rmd"), markdown.drop_blocks, markdown.prose),
    "latex": Markup((".tex", ".ltx"), latex.drop_blocks, latex.prose),
    "typst": Markup((".typ",), typst.drop_blocks, typst.prose),
}


def format_of(suffix: str) -> str | None:
    return next((name for name, markup in FORMATS.items() if suffix.lower() in markup.suffixes), None)
