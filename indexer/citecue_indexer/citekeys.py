"""A citekey for every item: the user's own, or one made up once and then kept."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count

from citecue_indexer.library.identity import same_work
from citecue_indexer.records import Item, Problem
from citecue_indexer.text.words import UNSPACED, fold

_LEADING_WORDS = frozenset("a an the on of in to for from and is are der die das le la les el".split())


@dataclass(frozen=True)
class Keyed:
    items: list[Item]
    newly_made_up: dict[str, str]  # by item id
    problems: list[Problem]


def assign_citekeys(items: Sequence[Item], made_up: Mapping[str, str]) -> Keyed:
    """Only records of one work share a key. A key that was handed out stays with its item: drafts cite it."""
    holders = {made_up[item.id]: item for item in items if item.id in made_up and not item.citekey}
    taken = {key.casefold() for key in (*made_up.values(), *(item.citekey for item in items))}
    result = Keyed([], {}, [])
    for item in items:
        holder = holders.setdefault(item.citekey, item) if item.citekey else None
        if holder is item or (holder and same_work(holder, item)):
            result.items.append(item)
            continue
        key = made_up.get(item.id)
        if key is None:
            stem = _stem(item)
            key = next(k for n in count(1) if (k := stem + (f"-{n}" if n > 1 else "")) not in taken)
            result.newly_made_up[item.id] = key
            taken.add(key)
        if holder:
            cause = f"{item.citekey} already means “{holder.title}”, so this one is {key}. Give it a key of its own."
            result.problems.append(Problem("citekey in use", item.title or item.key, cause))
        result.items.append(replace(item, citekey=key))
    return result


def _stem(item: Item) -> str:
    """Such as `lindqvist2019sleep`."""
    author = re.sub(r"[\W_]", "", fold(item.surnames[0]))[:20] if item.surnames else ""
    words = re.findall(rf"[{UNSPACED}]{{1,4}}|[^\W_{UNSPACED}]+", fold(item.title))
    word = next((word for word in words if word not in _LEADING_WORDS), "")[:20]
    return f"{author}{item.year or ''}{word}" or "untitled"
