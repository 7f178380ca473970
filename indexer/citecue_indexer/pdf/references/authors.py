"""Reads the authors that open a reference entry, in the name order of any common style."""

import re
from dataclasses import dataclass

from citecue_core.text.words import fold
from citecue_indexer.pdf.characters import HAN, UPPER, YEAR

PARTICLES = "van von vom de der den del della di da do dos du la le el al ten ter bin zu".split()
PARTICLE = rf"(?:(?:{'|'.join(PARTICLES)}) )"
NAME = rf"(?:d['’]|de|al-|el-)?[{UPPER}](?:[^\W\d_{HAN}]|['’-](?=[^\W\d])){{1,30}}+"
AND = r"(?:and|und|u\.(?! ?a\.)|et(?!\.? ?(?:al|coll)\b)|y(?! (?:col|otros))|e(?= H?[IÍi]))"
OTHERS = (
    r"(?:(?:et\.?|&) ?(?:al(?:ii)?|coll)\b\.?|and others|u\. ?a(?=\.)\.?|und andere|"
    r"et (?:autres|collaborateurs|collègues)|y (?:cols?\b\.?|colaboradores|otros))"
)

_SURNAME = rf"(?P<surname>{PARTICLE}{{0,3}}{NAME}(?: {PARTICLE}{{0,2}}{NAME}){{0,2}}?)"
_INITIAL = rf"(?:[{UPPER}][hu]?\.(?:-[a-z]\.)?|[{UPPER}](?=-[{UPPER}]\.))"
_INITIALS = rf"{_INITIAL}(?:[ -]?{_INITIAL}){{0,3}}"
_JUNIOR = r"(?:,? (?:Jr\.?|Sr\.?|II|III|2nd|3rd)(?!\w))?"
_ENDS = rf"(?= ?[,.;:(/“\"„«]| {AND} | ?& | {OTHERS}| {YEAR}|$)"
_LAST_PARTICLES = rf"(?:(?: (?:{'|'.join(PARTICLES)})){{1,2}}{_ENDS})"  # As in "Berg, J. van den".
_GIVEN = rf"(?:{NAME} |{_INITIAL}[ -]?|[{UPPER}] )"
_INVERTED = re.compile(
    rf"{_SURNAME}{_JUNIOR} ?,? ?(?<=[, ])(?:{_INITIALS}{_LAST_PARTICLES}?|[{UPPER}]{{1,3}}{_ENDS}){_JUNIOR}"
)
_VANCOUVER = re.compile(rf"{_SURNAME},? [{UPPER}](?:[ -]?[{UPPER}]){{0,3}}{_JUNIOR}{_ENDS}")
_ABBREVIATED = re.compile(rf"{_INITIALS} ?(?:{NAME} {_INITIALS} )?{_SURNAME}{_JUNIOR}{_ENDS}")
_NATURAL = re.compile(rf"{_GIVEN}{{1,4}}(?P<surname>{PARTICLE}{{0,3}}{NAME}){_JUNIOR}{_ENDS}")
_INVERTED_IN_FULL = re.compile(
    rf"(?P<surname>{PARTICLE}{{0,3}}{NAME}(?: {NAME})?), {NAME}(?: {NAME})?"
    rf"(?: {_INITIALS}|{_LAST_PARTICLES}|{_ENDS}){_JUNIOR}"
)
_CHINESE = re.compile(rf"(?!等)(?P<surname>[{HAN}]{{2,4}}?)(?=等?(?:[,，、.。:：(（]| ?{YEAR}))")
# Each style has the form of the first name, and the forms that may follow it.
_STYLES = (
    (_INVERTED, (_INVERTED,)),
    (_VANCOUVER, (_VANCOUVER,)),
    (_INVERTED, (_ABBREVIATED,)),
    (_ABBREVIATED, (_ABBREVIATED,)),
    (_NATURAL, (_NATURAL,)),
    (_INVERTED_IN_FULL, (_NATURAL, _INVERTED_IN_FULL)),
    (_INVERTED_IN_FULL, (_INVERTED_IN_FULL, _INVERTED)),
    (_CHINESE, (_CHINESE,)),
)
_SEPARATOR = re.compile(rf" ?[,;，、]? ?(?P<last>{AND} |& ?|… ?|\. ?\. ?\. ?)| ?[,;/，、] ?")
_OTHERS = re.compile(rf"[ ,，]{{0,3}}(?:{OTHERS}|等)")
_EDITORS = re.compile(r"[ ,]{0,2}\(?(?:(?i:[eé]ds?|hrsg|hgg?|dirs?|coords?|comps?)\.|[Ee]ditors?\b)\)?")
_DATE = re.compile(
    rf"[ .,，。:]{{0,3}}[(（]?(?:(?P<year>{YEAR})(?P<suffix>[a-z]?)(?!\w)|n\.d\.|[Ii]n press|[Ff]orthcoming|"
    r"o\. ?J\.|s\. ?[df]\.|im Druck|sous presse|à paraître|en prensa)"
    r"(?:[,/][^()]{1,24}(?=\)))?[)）]?"
)
_ORGANISATION = re.compile(
    rf"(?P<surname>[{UPPER}{HAN}][^\d.()（）]{{1,90}}?)(?<! [A-Z])(?<! [A-Z]{{2}})"
    rf"(?=\.? ?[(（]{YEAR}|\. {YEAR}[a-z]?\.)"
)
# Names that fit no form, such as "the Example Group", need not hide the year behind them.
_UNREAD_NAMES = re.compile(
    r"(?:,| and)(?:(?![a-z]{3}\. |[a-z]{4} [a-z]{4})[^\d()“\"]){1,200}"
    rf"(?:(?=\. {YEAR}[a-z]?\. [{UPPER}])"
    rf"|(?<=[A-Z.])(?= \({YEAR}[a-z]?\)\.? [{UPPER}]\w* \w))"
)
_MAY_GO_ON = re.compile(rf" ?[,;/，、&]| {AND} ")
_MOST_AUTHORS = 150
_NOT_LETTERS = re.compile(r"[\W_]+")
_SPELLED_OUT = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "&": "and"})


@dataclass(frozen=True)
class Byline:
    """Holds the authors that open a reference, and the date if it follows them."""

    surnames: tuple[str, ...]
    given_names: tuple[str, ...]  # Each is as it is written, or empty.
    first_word: str  # In a name that is written in full this may be the surname, as in "Zhang San".
    has_others: bool  # The list ends in "et al."
    is_alone: bool  # There is one author, and nothing after the name could be another that was not understood.
    has_initials: bool  # If so, these are surely people, and not a place or a publisher.
    is_dated: bool  # The date follows the names, as in author-year styles.
    year: str  # It is empty unless the date follows the names.
    suffix: str  # In "2003a" it is the "a".
    end: int  # The names and that date end here.


def read_byline(entry: str) -> Byline | None:
    readings = [(names, first) for first, later in _STYLES if (names := _names(entry, first, later))]
    # "Alder B. Birch" also reads as a name and a title, so the reading that explains most wins.
    names, form = max(readings, key=lambda reading: _score(entry, *reading), default=([], _ORGANISATION))
    if not names:
        organisation = _ORGANISATION.match(entry)
        if not organisation:
            return None
        names = [organisation]
    end = names[-1].end()
    others = _OTHERS.match(entry, end)
    end = others.end() if others else end
    end = editors.end() if (editors := _EDITORS.match(entry, end)) else end
    date = _DATE.match(entry, end)
    is_alone = len(names) == 1 and not others and (bool(date) or not _MAY_GO_ON.match(entry, end))
    if not date and (unread := _UNREAD_NAMES.match(entry, end)):
        date = _DATE.match(entry, unread.end())
    return Byline(
        surnames=tuple(name["surname"] for name in names),
        given_names=tuple(name[0].replace(name["surname"], "", 1).strip(" ,") for name in names),
        first_word=entry.partition(" ")[0] if form is _NATURAL else "",
        has_others=bool(others),
        is_alone=is_alone,
        has_initials=form in (_INVERTED, _VANCOUVER, _ABBREVIATED),
        is_dated=bool(date),
        year=date["year"] or "" if date else "",
        suffix=date["suffix"] or "" if date else "",
        end=date.end() if date else end,
    )


def letters(text: str) -> str:
    """Returns the text without case, accents, spaces and punctuation."""
    return _NOT_LETTERS.sub("", folded(text))


def folded(text: str) -> str:
    return text.lower().replace("&", "and") if text.isascii() else fold(text).translate(_SPELLED_OUT)


def surname_key(surname: str) -> str:
    """Returns the letters of the surname's last word, since styles disagree on where a surname begins."""
    return letters(surname.rpartition(" ")[2])


def _names(entry: str, first: re.Pattern[str], later: tuple[re.Pattern[str], ...]) -> list[re.Match[str]]:
    names = [name] if (name := first.match(entry)) else []
    while 0 < len(names) < _MOST_AUTHORS and (separator := _SEPARATOR.match(entry, names[-1].end())):
        name = next(filter(None, (form.match(entry, separator.end()) for form in later)), None)
        if not name:
            break
        names.append(name)
        if separator["last"] and not entry.startswith(" and ", name.end()):
            break
    return names


def _score(entry: str, names: list[re.Match[str]], form: re.Pattern[str]) -> tuple[bool, int, bool, int]:
    end = names[-1].end()
    is_closed = bool(_DATE.match(entry, end) or _OTHERS.match(entry, end))
    return is_closed, len(names), form is not _INVERTED_IN_FULL, end
