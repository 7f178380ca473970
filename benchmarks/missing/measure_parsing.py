"""Compares the parsed and merged references of `pdf-library` with those in the publishers' XML.

python -m benchmarks.missing.measure_parsing [--half even|odd] [--verbose] [--home FOLDER]
"""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from scipy.cluster.hierarchy import DisjointSet

from benchmarks.common.data import parser_for, report
from benchmarks.missing.library import FOLDER, PdfLibrary, add_home_option
from citecue_core.library.cited_works import ParsedReference
from citecue_core.library.items import FILE_LIBRARY, Item
from citecue_core.store.index import open_index
from citecue_indexer.cited.holdings import Holdings
from citecue_indexer.cited.likeness import Description
from citecue_indexer.cited.merging import merge
from citecue_indexer.pdf.references.authors import folded, letters, surname_key
from citecue_indexer.pdf.references.parsing import parse_reference

_LEAST_OVERLAP = 0.6  # A printed entry is paired with the true one that has this share of its words.


class Pair(NamedTuple):
    written: str
    parsed: ParsedReference
    true: ParsedReference
    work: str  # It is the PubMed id at first, and then is shared by all the pairs of one work.


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--half", choices=("even", "odd"), help="of the papers, sorted by id and counted from 0")
    parser.add_argument("--verbose", action="store_true", help="show each fault")
    add_home_option(parser)
    options = parser.parse_args()
    with open_index(PdfLibrary(options.home).home) as index:
        lists = filter(None, map(index.references.reference_list, index.references.owners()))
        written = {Path(one.path).stem: one.written for one in lists}
    files = sorted((FOLDER / "jats").glob("*.xml"))
    files = files[options.half == "odd" :: 2] if options.half else files
    pairs = _with_works([pair for file in files for pair in _pairs(file, written.get(file.stem, []))])

    def share(name: str, outcomes: Sequence[tuple[bool, object]]) -> None:
        right = sum(is_right for is_right, _ in outcomes)
        report(measure=name, right=right, of=len(outcomes), share=round(right / max(1, len(outcomes)), 3))
        for is_right, shown in outcomes:
            if options.verbose and not is_right:
                print("   ", shown)

    share("title", [(letters(p.parsed.title) == letters(p.true.title), (p.parsed.title, p.true.title)) for p in pairs])
    share(
        "first author",
        [(_names(p.parsed)[:1] == _names(p.true)[:1], (p.written[:60], p.true.authors[:1])) for p in pairs],
    )
    share("year", [(p.parsed.year == p.true.year, (p.written, p.true.year)) for p in pairs])
    share(
        "DOI is right",
        [(p.parsed.doi == p.true.doi, (p.written[-90:], p.true.doi)) for p in pairs if p.parsed.doi and p.true.doi],
    )
    share(
        "printed DOI is read",
        [(bool(p.parsed.doi), p.written) for p in pairs if re.search(r"\b10\. ?\d{4,} ?/", p.written)],
    )

    numbers = {
        one.parsed: number for number, work in enumerate(merge([p.parsed for p in pairs])) for one in work.spellings
    }
    both = [(a, b, numbers.get(a.parsed, -1) == numbers.get(b.parsed, -2)) for a, b in combinations(pairs, 2)]
    share("merged pairs are one work", [(a.work == b.work, (a.written, b.written)) for a, b, merged in both if merged])
    share(
        "pairs of one work are merged", [(merged, (a.written, b.written)) for a, b, merged in both if a.work == b.work]
    )

    held = {p.work: p.true for p in pairs}
    held = {work: held[work] for work in sorted(held)[::2]}
    holdings = Holdings(_as_item(work, true) for work, true in held.items())
    found = [(p, holdings.find(Description(p.parsed))) for p in pairs]
    share("a work in the library is found", [(bool(id), (p.written, p.true)) for p, id in found if p.work in held])
    share("any other is missing", [(not id, p.written) for p, id in found if p.work not in held])


def _pairs(file: Path, entries: Sequence[str]) -> Iterator[Pair]:
    """Pairs the entries by their words, which owes nothing to the parser. Only those with a tagged title count."""
    references = [(ref, _words(" ".join(ref.itertext()))) for ref in ElementTree.parse(file).iter("ref")]
    for entry in entries:
        words = _words(entry)
        overlap, ref = max(
            ((len(words & own) / len(words | {""}), ref) for ref, own in references), key=lambda pair: pair[0]
        )
        if overlap >= _LEAST_OVERLAP and (true := _true(ref)).title and true.authors:
            yield Pair(entry, parse_reference(entry), true, _text(ref, "pub-id[@pub-id-type='pmid']"))


def _with_works(pairs: Sequence[Pair]) -> list[Pair]:
    """Takes true references for one work if they share a PubMed id, a title, or a first author, year and page."""
    works = DisjointSet()
    for pair in pairs:
        true = pair.true
        works.add(letters(true.title))
        for key in filter(None, (pair.work, true.page and f"{true.authors[0]} {true.year} {true.page}")):
            works.add(key)
            works.merge(key, letters(true.title))
    return [pair._replace(work=works[letters(pair.true.title)]) for pair in pairs]


def _true(ref: ElementTree.Element) -> ParsedReference:
    year = re.search(r"\d{4}", _text(ref, "year"))
    return ParsedReference(
        _text(ref, "article-title") or _text(ref, "chapter-title"),
        tuple(name.text or "" for name in ref.iter("surname")),
        int(year[0]) if year else None,
        _text(ref, "pub-id[@pub-id-type='doi']").lower(),
        _text(ref, "volume"),
        _text(ref, "fpage"),
    )


def _as_item(key: str, true: ParsedReference) -> Item:
    authors, issued = [{"family": name} for name in true.authors], {"date-parts": [[true.year]]}
    csl = {
        "title": true.title,
        "author": authors,
        "issued": issued,
        "DOI": true.doi,
        "volume": true.volume,
        "page": true.page,
    }
    return Item(FILE_LIBRARY, key, csl)


def _text(ref: ElementTree.Element, path: str) -> str:
    found = ref.find(f".//{path}")
    return "" if found is None else " ".join("".join(found.itertext()).split())


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]{3,}", folded(text)))


def _names(reference: ParsedReference) -> list[str]:
    return list(map(surname_key, reference.surnames))


if __name__ == "__main__":
    main()
