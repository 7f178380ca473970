"""Finds the library item that a reference names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from citecue_core.library.items import Item
from citecue_indexer.pdf.characters import YEAR, clean
from citecue_indexer.pdf.references.authors import folded, letters, read_byline
from citecue_indexer.pdf.references.guesses import bears_out
from citecue_indexer.pdf.references.identity import PREPRINT, dois, has_title, without_label
from citecue_indexer.pdf.references.titles import Reference, shared_words

_SHINGLE = 8  # A shingle is a run of this many letters of a title.
_SHINGLES_PER_TITLE = 3  # With several, a fault in one or two loses nothing.
_COMMON = 30  # A shingle that this many titles have is too common to index.
_DISTINCTIVE_TITLE_LETTERS = 25
_LONGEST_REFERENCE = 2500
_YEARS = re.compile(rf"(?<![\d/]){YEAR}(?!\d)")
_SUBTITLE = re.compile(r"[:：?—]| [–-] ")
_IN_A_BOOK = {"book", "chapter", "entry", "entry-dictionary", "entry-encyclopedia"}
_PAPERS = {"article-journal", "paper-conference", "thesis"}
_REISSUED = {"report", "book", "dataset", "software", "standard"}


class ReferenceMatcher:
    def __init__(self, items: Sequence[Item]) -> None:
        items = sorted(items, key=lambda item: item.id)  # This way, sorting a library changes no tie.
        self._by_doi: dict[str, list[Item]] = defaultdict(list)
        # The key is the volume and the first page.
        self._by_volume_and_page: dict[tuple[str, str], list[Item]] = defaultdict(list)
        self._by_shingle: dict[str, list[tuple[Item, str]]] = defaultdict(list)
        titles = [(item, title) for item in items for title in _titles(item)]
        counts = Counter(shingle for _, title in titles for shingle in _shingles(title))
        for item, title in titles:
            rarest = sorted(_shingles(title), key=counts.__getitem__)[:_SHINGLES_PER_TITLE]
            for shingle in (rarest[0], *(shingle for shingle in rarest[1:] if counts[shingle] < _COMMON)):
                self._by_shingle[shingle].append((item, title))
        for item in items:
            if item.doi:
                self._by_doi[item.doi].append(item)
            volume, page = (re.search(r"\d+", str(item.csl.get(field, ""))) for field in ("volume", "page"))
            if volume and page:
                self._by_volume_and_page[volume[0], page[0]].append(item)

    def match(self, reference: str) -> Item | None:
        read = Reference(without_label(clean(reference[:_LONGEST_REFERENCE])))
        return self._match_doi(read) or self._match_title(read) or self._match_pages(read)

    def _match_doi(self, reference: Reference) -> Item | None:
        items = next((self._by_doi[doi] for doi in dois(reference.text) if doi in self._by_doi), [])
        if not items:
            return None
        if titled := next((item for item in items if any(map(reference.find_title, _titles(item)))), None):
            return titled
        # Chapters often carry their book's DOI, so there it is believed only when nothing speaks against it.
        item = items[0]
        if len({letters(other.title) for other in items}) > 1:
            return None
        if not has_title(reference.text) or not item.title:
            # A guess may have taken the DOI of a work that its first page cites.
            is_doubtful = item.guessed and item.surnames and read_byline(reference.text)
            return None if is_doubtful and not _names_author(item, reference.text, may_be_second=True) else item
        is_in_book = item.csl.get("type") in _IN_A_BOOK or re.search(r"97[89][\d-]{10,14}$", item.doi)
        is_alike = shared_words(item.title, reference) > 0.5 or _names_author(item, reference.text)
        return item if is_alike and not is_in_book else None

    def _match_title(self, reference: Reference) -> Item | None:
        text = reference.letters
        keys = {text[at : at + _SHINGLE] for at in range(len(text) - _SHINGLE + 1)}
        keys.update(
            map(
                letters,
                re.findall(r"(?<![^.,:，。)“\"?])[^.,:，。()“”\"?\[]{2,14}(?![^.,:，。(”\"?\[])", reference.text),
            )
        )
        candidates = {
            (id(item), title): (item, title)
            for key in sorted(keys & self._by_shingle.keys())
            for item, title in self._by_shingle[key]
        }
        years = [int(year) for year in _YEARS.findall(reference.text)]
        fits = [(cost, item) for item, title in candidates.values() if (cost := _cost(item, title, reference, years))]
        return min(fits, key=lambda fit: fit[0])[1] if fits else None

    def _match_pages(self, reference: Reference) -> Item | None:
        """Matches by volume and page, for styles that give no title and for titles garbled past recognition."""
        numbers = re.findall(r"\d+", reference.text)[:40]
        for index, volume in enumerate(numbers):
            for page in numbers[index + 1 : index + 4]:
                for item in self._by_volume_and_page.get((volume, page), ()):
                    if not (str(item.year) in numbers and _names_author(item, reference.text)):
                        continue
                    if shared_words(item.title, reference) > 0.6 or (
                        not has_title(reference.text) and _names_journal(item, reference.text)
                    ):
                        return item
        return None


def _titles(item: Item) -> Iterator[str]:
    """Yields the letters of the whole title and, since subtitles are often left out, of the main title."""
    whole, main = letters(item.title), letters(_SUBTITLE.split(item.title)[0])
    if whole:
        yield whole
    if main != whole and len(main) >= (_SHINGLE if item.csl.get("type") == "book" else _DISTINCTIVE_TITLE_LETTERS):
        yield main


def _shingles(title: str) -> list[str]:
    offsets = (*range(0, len(title) - _SHINGLE, _SHINGLE), max(0, len(title) - _SHINGLE))
    return [title[at : at + _SHINGLE] for at in offsets]


def _cost(item: Item, title: str, reference: Reference, years: list[int]) -> tuple[int, ...] | None:
    """Returns how far the item is from a perfect fit, or None if it does not fit."""
    gap = min(abs(year - item.year) for year in years) if item.year and years else None
    if (gap or 0) > 2 or (
        item.surnames and not any(letters(name)[-4:] in reference.letters for name in item.surnames[:2])
    ):
        return None
    found = reference.find_title(title)
    if not found or (found.is_later_edition and gap):
        return None
    if found.is_no_paper and (item.guessed or item.csl.get("type") in _PAPERS):
        return None
    is_distinctive = len(title.encode()) >= _DISTINCTIVE_TITLE_LETTERS
    is_main_only = title != letters(item.title)
    if is_main_only or found.has_subtitle:
        # One has a subtitle that the other lacks. That may as well be a sequel, so all else must agree.
        may_lack_subtitle = item.csl.get("type") == "book" or (item.guessed and is_distinctive and bool(item.surnames))
        if (is_main_only and found.has_subtitle) or gap != 0 or not (is_main_only or may_lack_subtitle):
            return None
    is_preprint = PREPRINT.search(f"{reference.text} {item.csl.get('container-title')} {item.csl.get('publisher')}")
    # The year on a PDF is often that in which it went online, a year before its volume.
    slack = int(item.csl.get("type") not in _REISSUED and (is_distinctive or item.guessed))
    if (gap or 0) > slack + bool(is_preprint) or (gap is None and not is_distinctive and not item.surnames):
        return None
    if item.surnames and not _names_author(item, found.before, may_be_second=is_distinctive):
        # A reference may have "WHO" for "World Health Organization".
        is_organisation = "literal" in (item.csl.get("author") or [{}])[0]
        if not (is_organisation and is_distinctive and gap == 0):
            return None
    if not item.surnames and not is_distinctive:
        return None
    if item.guessed and not bears_out(item, title, reference.text, found, gap):
        return None
    return is_main_only, gap or 0, found.faults, -len(title)


def _names_author(item: Item, text: str, may_be_second: bool = False) -> bool:
    for surname in item.surnames[: 1 + may_be_second]:
        key = letters(surname.rpartition(" ")[2])
        # A short name turns up inside others, so it must be a word, though perhaps glued to initials.
        if key and key in letters(text) and (len(key) > 4 or not key.isascii() or key in _name_words(text)):
            return True
    return False


def _name_words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z]|and[A-Z])", " ", text)).replace("'", ""))


def _names_journal(item: Item, text: str) -> bool:
    """Tells whether the text names the item's journal.

    Only the openings of words count, since references abbreviate it.
    """
    words = re.findall(r"[^\W\d]+", folded(text))
    for field in ("container-title", "container-title-short"):
        name = [word for word in re.findall(r"[^\W\d]+", folded(str(item.csl.get(field, "")))) if len(word) > 3]
        initials = "".join(word[0] for word in name)
        named = sum(any(word.startswith(short) for short in words if len(short) > 1) for word in name)
        if (name and 2 * named >= len(name)) or (len(initials) > 2 and initials in words):
            return True
    return not item.csl.get("container-title") or letters(item.csl["container-title"]) in words
