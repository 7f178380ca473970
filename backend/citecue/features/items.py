"""Lists the library's items and collections, and shows one item with its abstract and its citations."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np
from msgspec.structs import asdict

from citecue.api import replies, requests
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.corrections import LibraryCorrections
from citecue.catalogue.lookup import find_described
from citecue.engine import Engine
from citecue.features.present import citing_quote, present_item, present_sentence
from citecue_core.library.collections import CollectionTree
from citecue_core.library.items import FOLDER_LIBRARY, PERSONAL_LIBRARY, Item

_QuotesByWork = dict[int, list[replies.Quote]]


@dataclass(frozen=True)
class _Citations:
    """Holds the sentences in which a work cites others, and those in which others cite it."""

    cites: _QuotesByWork = field(default_factory=lambda: defaultdict(list))
    cited_by: _QuotesByWork = field(default_factory=lambda: defaultdict(list))
    manuscripts: dict[str, list[replies.Quote]] = field(default_factory=lambda: defaultdict(list))


def list_collections(engine: Engine, request: requests.Nothing) -> replies.Collections:
    """Lists the collections by their paths, with those of the user's own library first."""
    snapshot = engine.catalogue.snapshot
    tree = CollectionTree(snapshot.collections)
    in_order = sorted(tree, key=lambda one: (one.library != PERSONAL_LIBRARY, one.library, tree.path(one).casefold()))
    collections = [
        replies.Collection(library=one.library, key=one.key, name=one.name, parent=one.parent, path=tree.path(one))
        for one in in_order
    ]
    return replies.Collections(collections=collections, libraries=snapshot.libraries)


def list_items(engine: Engine, request: requests.ItemsRequest) -> replies.Items:
    items = list(engine.catalogue.items.values())
    page = items[request.offset : request.offset + request.limit]
    return replies.Items(items=list(map(present_item, page)), total=len(items))


def show_item(engine: Engine, request: requests.ItemRequest) -> replies.WholeItem:
    return whole_item(engine, find_described(engine.catalogue, request.reference))


def abstracts(engine: Engine, request: requests.AbstractsRequest) -> replies.Abstracts:
    """Returns many abstracts at once. An id that is not indexed is left out, as the library may be ahead."""
    catalogue, corrections = engine.catalogue, engine.corrections()
    ids = sorted(request.items & catalogue.items.keys())
    found = {id: _abstract(catalogue, catalogue.items[id], corrections) for id in ids}
    return replies.Abstracts(abstracts=found, coresc_labels=catalogue.coresc_labels)


def whole_item(engine: Engine, item: Item) -> replies.WholeItem:
    catalogue = engine.catalogue
    row = catalogue.works.row(item.id)
    citations = _Citations() if row is None else _citations(catalogue, row)  # A record with no text belongs to no work.
    return replies.WholeItem(
        **asdict(present_item(item)),
        sentences=_abstract(catalogue, item, engine.corrections()),
        abstract_from_pdf=bool(item.found_abstract),
        coresc_labels=catalogue.coresc_labels,
        cites=_oldest_first(catalogue, citations.cites),
        cited_by=_oldest_first(catalogue, citations.cited_by),
        cited_in=[replies.CitingManuscript(path=path, sentences=own) for path, own in citations.manuscripts.items()],
        neighbour_links=_links_among(catalogue, sorted({*citations.cites, *citations.cited_by})),
        related=[present_item(catalogue.items[id]) for id in item.related if id in catalogue.items],
        attachments=[
            replies.Attachment(path=one.path, content_type=one.content_type, key=one.key) for one in item.attachments
        ],
        correctable=item.library == FOLDER_LIBRARY,
    )


def _abstract(catalogue: Catalogue, item: Item, corrections: LibraryCorrections) -> list[replies.Sentence]:
    return list(map(present_sentence, catalogue.abstracts.tagged(item, corrections.of_item(item.id))))


def _citations(catalogue: Catalogue, row: int) -> _Citations:
    found = _Citations()
    for citer in catalogue.citation_index().citers:
        for cited in citer.cited if citer.work == row else citer.cited & {row}:
            sentences = {sentence.text: sentence for sentence, rows in citer.citations if cited in rows}
            quotes = [citing_quote(catalogue, citer, sentence, cited) for sentence in sentences.values()]
            if citer.work is None:
                found.manuscripts[citer.document.path] += quotes
            elif citer.work == row:
                found.cites[cited] += quotes
            else:
                found.cited_by[citer.work] += quotes
    return found


def _oldest_first(catalogue: Catalogue, quotes: _QuotesByWork) -> list[replies.Citer]:
    items = {row: catalogue.works[row].best for row in quotes}
    rows = sorted(items, key=lambda row: (items[row].year or 0, items[row].citekey))
    return [replies.Citer(**asdict(present_item(items[row])), sentences=quotes[row]) for row in rows]


def _links_among(catalogue: Catalogue, rows: list[int]) -> list[list[str]]:
    """Returns the citations among these works, as pairs of ids with the citing one first."""
    ids = [catalogue.works[row].best.id for row in rows]
    pairs = np.argwhere(catalogue.citation_index().by_work[rows][:, rows].toarray())
    return [[ids[citing], ids[cited]] for citing, cited in pairs]
