"""Works out which papers a table has, from what it follows and from the user's word on single papers.

That word is stored under the id of a record. It counts for whichever work has that record now, or took its place.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from citecue.api import replies
from citecue.api.errors import RequestError
from citecue.catalogue.catalogue import Catalogue
from citecue.display import byline, counted
from citecue.engine import Engine
from citecue.features.reviews.source import Followed, followed, record_of, saved_search
from citecue_core.library.items import Item
from citecue_core.store.reviews import CellId, Choice, SavedReview
from citecue_core.text.words import fold


class Papers(NamedTuple):
    rows: list[Item]
    excluded: list[Item]
    left: list[Item]  # The user has cells for them, but the search or collection no longer has them.
    notices: list[str]


def work_id(catalogue: Catalogue, item: Item) -> str:
    """Returns an id that all records of the item's work share in this edition."""
    return catalogue.works.records_with(item)[0].id


def by_cell(catalogue: Catalogue, choices: Iterable[Choice]) -> dict[CellId, list[Choice]]:
    """Groups the choices by work and column. A cell has several if duplicates have merged since they were made."""
    grouped = defaultdict(list)
    for choice in choices:
        if item := record_of(catalogue, choice.item):
            grouped[work_id(catalogue, item), choice.column].append(choice)
    return dict(grouped)


def papers_of(engine: Engine, review: SavedReview, named: Mapping[str, bool], choices: Sequence[Choice]) -> Papers:
    """Takes whether each item that the user named is included, with the latest word last."""
    catalogue, search = engine.catalogue, saved_search(review)
    try:
        items, notices = followed(engine, search) if search else Followed([], [])
    except RequestError as error:
        items, notices = [], [f"What this table follows cannot be searched now. Your cells are kept. {error}"]
    rows = {work_id(catalogue, item): item for item in reversed(items)}
    excluded: dict[str, Item] = {}
    for id, is_included in named.items():
        if item := record_of(catalogue, id):
            work, (source, target) = work_id(catalogue, item), (excluded, rows) if is_included else (rows, excluded)
            target.setdefault(work, source.pop(work, item))

    edited = dict.fromkeys(choice.item for choice in choices)
    present = filter(None, (record_of(catalogue, id) for id in edited))
    left = {work: item for item in present if (work := work_id(catalogue, item)) not in rows and work not in excluded}
    if gone := sum(not record_of(catalogue, id) for id in {*named, *edited} if named.get(id, True)):
        notices = [
            *notices,
            f"The index lacks {counted(gone, 'paper')} that you added or edited. "
            "Each comes back with your cells when the library has it.",
        ]
    return Papers(_in_order(rows), _in_order(excluded), _in_order(left), notices)


def present_paper(catalogue: Catalogue, item: Item) -> replies.ReviewPaper:
    records = catalogue.works.records_with(item)
    return replies.ReviewPaper(
        id=item.id,
        citekey=item.citekey,
        title=item.title,
        authors=list(item.authors),
        year=item.year,
        byline=byline(item),
        doi=next(filter(None, (one.doi for one in (item, *records))), None),
        retracted=any(one.retracted for one in records),
        guessed=item.guessed,
    )


def _in_order(items: Mapping[str, Item]) -> list[Item]:
    """Sorts as a reference list does. Unlike a ranking, that keeps a row in its place when the library changes."""
    return sorted(items.values(), key=lambda one: (fold((*one.surnames, one.title)[0]), one.year or 0, one.citekey))
