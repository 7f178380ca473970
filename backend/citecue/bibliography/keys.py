"""Citekeys that every format accepts, and how each format writes them."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import count

_PLAIN = {
    "markdown": re.compile(r"\w(?:[:.#$%&+?<>~/-]?\w)*"),
    "typst": re.compile(r"\w(?:[:.]*[\w-])*"),
}
_ILLEGAL = re.compile(r"[^\w:.+/-]+")


def free_key(wanted: str, taken: Iterable[str], format: str) -> str:
    """BibTeX takes keys that differ only in case for the same key."""
    stem = _ILLEGAL.sub("-", wanted).strip("-") or "untitled"
    if not is_plain(stem, format):
        stem = re.sub(r"\W+", "-", stem).strip("-") or "untitled"
    folded = {key.casefold() for key in taken}
    return next(key for n in count(1) if (key := stem + (f"-{n}" if n > 1 else "")).casefold() not in folded)


def is_plain(key: str, format: str) -> bool:
    """Whether the key can follow `@` as it is."""
    return format == "latex" or bool(_PLAIN.get(format, _PLAIN["markdown"]).fullmatch(key))


def reference(key: str, format: str) -> str:
    """One work within a citation."""
    if format == "latex":
        return key
    if is_plain(key, format):
        return f"@{key}"
    return f"#cite(label({json.dumps(key, ensure_ascii=False)}))" if format == "typst" else f"@{{{key}}}"


def citation_text(keys: Sequence[str], format: str) -> str:
    references = [reference(key, format) for key in keys]
    if format == "latex":
        return f"\\cite{{{','.join(references)}}}"
    return " ".join(references) if format == "typst" else f"[{'; '.join(references)}]"
