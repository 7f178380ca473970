"""Compares the names in a sentence with a record's authors. In doubt they match, as a mismatch is an alarm."""

import re

from citecue_core.library.items import Item
from citecue_core.text.authors import NamedAuthor
from citecue_core.text.words import UNSPACED, fold

_RESPELT = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "a", "œ": "o", "'": "", "’": ""})
_SCRIPTS = re.compile(rf"([a-z])|([Ѐ-ӿ])|([Ͱ-Ͽ])|([{UNSPACED}])")


def is_by(record: Item, named: NamedAuthor) -> bool:
    """Tells whether the work can go by these names. "Et al." follows the first author, or the head of the group."""
    people = record.authors
    if named.is_first:
        people = (*people[:1], *people[-1:])
    # Some records have the given name in the surname's place, or a whole list of authors as one.
    return all(any(is_name(name, person) for person in people) for name in named.surnames)


def is_name(written: str, person: str) -> bool:
    if re.match(f"[{UNSPACED}]", written):  # Chinese prose runs into a name, which has up to three characters.
        surname = person.partition(",")[0]
        return bool(surname) and (surname in written or written[-1] == surname[0])
    words = _spelt(person)
    return any(
        part == word or part == "".join(words[:2]) or (len(word) > 3 and _is_declined(part, word))
        for part in _spelt(written)
        for word in words
    )


def script_of(name: str) -> int | None:
    """Returns a number for the script that the name is in, since names in two scripts cannot be compared."""
    found = _SCRIPTS.search(fold(name))
    return found.lastindex if found else None


def _is_declined(written: str, name: str) -> bool:
    """Tells whether it is the name with an ending, as in "Müllers" and "Nowaka"."""
    return written.startswith(name) and bool(re.fullmatch("s|a|e|u|em|om|ov[aiy]|owi|а|у|ым|ом", written[len(name) :]))


def _spelt(name: str) -> list[str]:
    """Returns the name's words, spelt so that "Müller", "Mueller" and "Muller" are one."""
    words = re.findall(r"\w{2,}", re.sub(r"\b[dl]['’]", "", fold(name)).translate(_RESPELT))
    return [re.sub("(?<=[aou])e(?=.)", "", word) for word in words]
