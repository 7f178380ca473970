"""Finds the citations whose sentence names an author or a year that is not the cited work's. It needs no model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from citecue.api.replies import FindingKind
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.cited_works import open_cited_works
from citecue.checks.citations import Citation, citations_among
from citecue.checks.credits import ADJOINING, Credit, credit_of
from citecue.checks.review import Finding, OfferedWork, Review
from citecue.checks.surnames import is_by, is_name, script_of
from citecue.drafts.keys import DraftKeys
from citecue_core.library.cited_works import TermField, author_term
from citecue_core.library.items import Item, author_year
from citecue_core.text.authors import Cue, NamedAuthor
from citecue_core.text.language import is_other_than_english
from citecue_core.text.words import terms

_SLACK_YEARS = 1  # A work is often out, as a preprint or online, in the year before that of its record.
_TEAM = re.compile(
    r" (?:et\.? ?(?:al|coll)|u\. ?a\.|y col|и др|und Kollegen"
    r"|(?:and|&|with) (?:his|her|their|co|assoc|others|team))|等人|(?<=[一-鿿])等"
)
_NO_SURNAME = re.compile(r"\d|[A-Z]{2}|(?<!Mc)(?<!Mac)(?<=[a-z])[A-Z]|['’](?:ve|ll|re|d|m)$")


def wrong_authors_and_years(review: Review) -> Iterator[Finding]:
    catalogue, keys = review.engine.catalogue, review.draft.keys
    for citation in citations_among(review.key_uses):
        by_key = [_records(keys, use.key) for use in citation.uses]
        if not all(own and own[0].surnames for own in by_key):
            continue
        credit, records = credit_of(citation), [record for own in by_key for record in own]
        named, use = credit.author, citation.uses[0]
        theirs = [record for record in records if named and is_by(record, named)]
        if named and not theirs:
            if not (
                _is_meant_for(review, citation, named, records) and _is_person(catalogue, citation, named, records[0])
            ):
                continue
            kind, record = FindingKind.WRONG_AUTHOR, records[0]
            written = " and ".join(named.surnames) + " et al." * bool(
                _TEAM.search(citation.sentence.text, named.start, named.end)
            )
            message = f"The sentence names {written}, but the cited work is by {_byline(record)}."
        elif _is_wrong_year(credit, theirs or records):
            kind, record = FindingKind.WRONG_YEAR, (theirs or records)[0]
            use = next(use for use, own in zip(citation.uses, by_key, strict=True) if record in own)
            message = f"The sentence says {credit.year}, but the cited work is from {record.year}."
        else:
            continue
        year = credit.year if credit.is_exact or kind == FindingKind.WRONG_YEAR else None
        cited = {keys.row(one.key) for one in citation.uses}
        rows = [row for row in _works_named(catalogue, named, year, citation) if row not in cited] if named else []
        yield replace(Finding.at_key(kind, message, use), quoted=record, offers=tuple(map(OfferedWork, rows)))


def _records(keys: DraftKeys, key: str) -> list[Item]:
    """Returns what is surely known of the work, the draft's own entry first. A guess may have the wrong authors."""
    work = keys.work(key)
    return [record for record in (keys.record(key), *(work.records if work else ())) if record and not record.guessed]


def _is_meant_for(review: Review, citation: Citation, named: NamedAuthor, records: Sequence[Item]) -> bool:
    """Tells whether the name stands for the cited work's author, and can be compared with these records."""
    if any(script_of(record.surnames[0]) != script_of(named.surnames[0]) for record in records):
        return False
    words = set(terms(" ".join(named.surnames)))
    if any(words & set(terms(f"{one.title} {one.abstract} {one.csl.get('editor', '')}")) for one in records):
        return False  # The work is about that person or thing, or is a part of their book.
    if citation.start <= named.end + ADJOINING:
        return True
    # The sentence may go on about a work that was just cited.
    paragraph, position = review.draft.paragraphs[citation.sentence.paragraph], citation.sentence.position
    earlier = (own for one in paragraph.sentences[max(0, position - 2) : position + 1] for own in one.citations)
    cited = (review.draft.keys.record(key) for own in earlier for key in own.keys)
    return not any(record and is_by(record, named) for record in cited)


def _is_person(catalogue: Catalogue, citation: Citation, named: NamedAuthor, record: Item) -> bool:
    """Tells an author from a method, a place or any other word with a capital."""
    text, names = citation.sentence.text, named.surnames
    written = text[named.start : named.end]
    if _TEAM.search(written):
        return True
    if any(map(_NO_SURNAME.search, names)):
        return False
    works = [set(catalogue.works.by_author(name)) for name in names]
    if len(names) > 1 and set.intersection(*works):
        return True
    # Titles and abstracts name things, such as "Gibbs" and "Freebase", and seldom name authors.
    is_thing = any(catalogue.keywords.matched_idf(terms(name)).any() for name in names)
    if named.cue == Cue.CITATION:
        return all(works) or not is_thing
    if named.cue == Cue.NONE and len(names) > 1 and not is_thing:
        return bool(works[0]) or _is_cited_author(catalogue, names[0])
    if named.cue == Cue.NONE or re.search("['’]s?$", written):
        return False
    if all(works):
        return named.cue == Cue.PERSON or not is_thing
    if is_thing or is_other_than_english(text):
        return False
    if len(names) > 1:
        return True
    # A lone word may be a plural such as "Statisticians", or the given name before a narrative citation.
    is_given = record.authors[0].partition(", ")[2].startswith(names[0][0])
    return named.cue == Cue.PERSON and not (is_given or names[0].endswith("s") or " and " in written)


def _is_cited_author(catalogue: Catalogue, surname: str) -> bool:
    """Tells whether a work in the reference lists of the library's papers has this first author."""
    with open_cited_works(catalogue) as cited:
        return bool(cited and len(cited.store.postings(TermField.AUTHOR, [author_term(surname)])[0].works))


def _is_wrong_year(credit: Credit, records: Sequence[Item]) -> bool:
    if not (credit.year and all(record.year for record in records)):
        return False
    slack = 0 if credit.is_exact else _SLACK_YEARS
    return not any(
        abs(credit.year - (record.year or 0)) <= slack
        or str(credit.year) in f"{record.csl.get('original-date')} {record.title} {record.abstract}"
        for record in records
    )


def _byline(record: Item) -> str:
    return author_year(record.surnames, record.year, separator=", ").replace(" & ", " and ").removesuffix(".")


def _works_named(catalogue: Catalogue, named: NamedAuthor, year: int | None, citation: Citation) -> list[int]:
    """Returns the rows of the works that go by this name and year, the nearest to the sentence first."""
    works, first = catalogue.works, named.surnames[0]
    records = {row: works[row].best for row in (works.named(first, year) if year else works.by_author(first))}
    rows = [row for row, record in records.items() if is_by(record, named) and is_name(first, record.authors[0])]
    scores = catalogue.keywords.scores(citation.sentence.placed.sentence.terms)
    return sorted(rows, key=lambda row: -scores[row])
