"""Merges the references that spell one work differently.

Each is compared only with the last few that share a key with it, so the time grows as the number of references.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from citecue_core.library.cited_works import ParsedReference
from citecue_indexer.cited.likeness import Description

_MOST_COMPARED = 20
_PREPRINT_YEARS = 3
_PREPRINT_DOIS = ("10.48550/", "10.1101/", "10.2139/", "10.31234/", "10.21203/")


@dataclass
class MergedWork:
    spellings: list[Description] = field(default_factory=list)  # The one that describes the work best is first.
    doi: str = ""


def merge(references: Sequence[ParsedReference]) -> list[MergedWork]:
    """Groups the references that name a work. The result does not depend on their order.

    A spelling joins one group, and groups never join each other. So a vague reference, such as one that lacks its
    subtitle, cannot tie two works together.
    """
    counts = Counter(reference for reference in references if reference.names_a_work)
    works: list[MergedWork] = []
    by_key: dict[Hashable, list[tuple[Description, MergedWork]]] = defaultdict(list)
    for spelling in sorted(map(Description, counts), key=_fullest_first):
        keys, doi = list(_keys(spelling)), spelling.parsed.doi
        near = (pair for key in keys for pair in by_key.get(key, ())[-_MOST_COMPARED:])
        work = next((work for other, work in near if _may_be_one(doi, work.doi) and _is_same(spelling, other)), None)
        if not work:
            works.append(work := MergedWork())
        work.spellings.append(spelling)
        work.doi = max(work.doi, doi, key=lambda doi: (bool(doi), not doi.startswith(_PREPRINT_DOIS), len(doi)))
        for key in keys:
            by_key[key].append((spelling, work))
    claims = Counter(work.doi for work in works)
    for work in works:
        work.doi = work.doi if claims[work.doi] == 1 else ""  # One that two works have is a book's, or is cut short.
        if len(work.spellings) > 1:
            _put_best_first(work.spellings, counts)
    return works


def _fullest_first(spelling: Description) -> tuple[bool, bool, bool, int, str]:
    parsed = spelling.parsed
    return not parsed.title, not parsed.doi, not parsed.page, -len(spelling.title), repr(parsed)


def _keys(spelling: Description) -> Iterator[Hashable]:
    parsed = spelling.parsed
    yield from filter(None, (parsed.doi, spelling.title))
    yield from dict.fromkeys((spelling.name, end) for end in spelling.ends)
    if parsed.page:
        yield from ((part, parsed.volume, parsed.page) for part in (spelling.name, *spelling.ends[:1]))


def _may_be_one(doi: str, other: str) -> bool:
    """Tells whether one work can have both DOIs, as it can if one is missing, cut short or a preprint's."""
    shorter, longer = sorted((doi, other), key=len)
    is_cut = longer.startswith(shorter) and not longer[len(shorter) :][:1].isalnum()
    return not shorter or is_cut or doi.startswith(_PREPRINT_DOIS) != other.startswith(_PREPRINT_DOIS)


def _is_same(one: Description, other: Description) -> bool:
    mine, theirs = one.parsed, other.parsed
    years = one.years_from(other)
    is_in_same_place = one.name == other.name and one.has_place_of(other)
    if (mine.doi and mine.doi == theirs.doi) or (is_in_same_place and years <= 1):
        if not (one.title and other.title):
            return not years or mine.doi == theirs.doi != ""
        is_cut = one.title.startswith(other.title) or other.title.startswith(one.title)
        if is_cut or (one.shared_words(other) >= 0.5 and (one.marks == other.marks or not (one.marks and other.marks))):
            return True
    if one.has_place_of(other) and one.is_distinctive and one.has_title_of(other):
        return True
    if not one.shares_an_author(other) and not (one.is_distinctive and len(one.names & other.names) > 1):
        return False
    if mine.page and theirs.page and mine.volume != theirs.volume and mine.page != theirs.page and years:
        return False  # A column or a yearly report keeps its title.
    if one.has_title_of(other):
        is_by_people = ", " in mine.authors[0] if mine.authors else False
        slack = _PREPRINT_YEARS if mine.is_preprint or theirs.is_preprint else int(is_by_people)
        return years <= slack * one.is_distinctive
    shorter, longer = sorted((one, other), key=lambda spelling: len(spelling.title))
    return not years and shorter.is_distinctive and shorter.lacks_subtitle_of(longer)


def _put_best_first(spellings: list[Description], counts: Counter[ParsedReference]) -> None:
    """Puts first the spelling whose title, year and first author most references agree on."""
    votes: Counter[object] = Counter()
    for one in spellings:
        for part in (one.title, one.parsed.title.casefold() + " ", one.parsed.year, (one.name,)):
            votes[part] += counts[one.parsed]

    def merit(one: Description) -> tuple[int, ...]:
        parsed = one.parsed
        agreement = votes[one.title], votes[parsed.year], votes[one.name,], votes[parsed.title.casefold() + " "]
        return bool(one.title), *agreement, len(parsed.authors), len("".join(parsed.authors))

    spellings.sort(key=merit, reverse=True)
