"""Marks that carry the cursor and citations through markup removal. They are Unicode noncharacters."""

import re
from collections.abc import Iterable

CURSOR = "\ufdd0"
_OPEN, _NEXT, _CLOSE = "\ufdd1", "\ufdd2", "\ufdd3"
BREAK = "\ufdd4"  # ends a sentence that has no full stop: a heading or a list entry
MARK = re.compile(f"{_OPEN}([0-9a-f{_NEXT}]+){_CLOSE}|{CURSOR}")
ANY = f"{CURSOR}-{BREAK}"  # for character classes: no pattern may take half of a mark

_LONGEST_POINTER = 25  # letters, as in "See, for example, also"
CROSS_REFERENCE = re.compile(r"-?@(?:fig|tbl|tab|sec|eq|eqn|lst|thm)[:-]")


def without_marks(text: str) -> str:
    for mark in (CURSOR, _OPEN, _NEXT, _CLOSE, BREAK):
        text = text.replace(mark, "")
    return text


def dropped(text: str) -> str:
    """What stands in for removed text: the cursor, if it was there."""
    return CURSOR if CURSOR in text else ""


def drop(match: re.Match[str]) -> str:
    return dropped(match[0])


def citation(keys: Iterable[str], source: str) -> str:
    """The mark for a citation written as `source`. A key that holds the cursor is still being typed."""
    whole = [key for key in keys if key and CURSOR not in key]
    # In hexadecimal, so that no later pattern takes a key's punctuation for markup.
    spelled = _NEXT.join(key.encode(errors="replace").hex() for key in whole)
    return (f"{_OPEN}{spelled}{_CLOSE}" if whole else "") + dropped(source)


def says_little(text: str) -> bool:
    return sum(map(str.isalpha, MARK.sub("", text))) < _LONGEST_POINTER


def footnote(match: re.Match[str]) -> str:
    """A footnote's citations are for the sentence that it hangs on, unless the cursor is in prose of its own."""
    if CURSOR in match[1] and not says_little(match[1]):
        return f"{BREAK}{match[1]}{BREAK}"
    return "".join(mark[0] for mark in MARK.finditer(match[1]))


def keys_in(mark: re.Match[str]) -> tuple[str, ...]:
    return tuple(bytes.fromhex(key).decode() for key in mark[1].split(_NEXT)) if mark[1] else ()
