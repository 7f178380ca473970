"""Maps a search's matches, or all the papers that pass its filter."""

import threading
import zlib

import numpy as np
from cachetools import LRUCache
from msgspec.structs import replace

from citecue.api import replies, requests
from citecue.catalogue.catalogue import Catalogue
from citecue.display import counted
from citecue.engine import Engine
from citecue.features.map.clusters import find_clusters, neighbour_graph
from citecue.features.map.layout import lay_out
from citecue.features.map.names import Vocabulary
from citecue.features.search.search import find_papers
from citecue_core.arrays import Floats, Ints, unit
from citecue_core.library.items import author_year

MOST_MAPPED = 2000  # Comparing every pair of these takes 16 MB.
_WORDS_WEIGHT = 0.5  # Words tell apart what the vectors blur, and are all there is until the library is embedded.
_CACHED_MAPS = 4

_Drawn = tuple[list[replies.MappedPaper], list[str]]


def map_papers(engine: Engine, request: requests.MapRequest) -> replies.PaperMap:
    catalogue = engine.catalogue
    if request.query.strip() or request.moves or request.coresc:
        found = find_papers(engine, replace(request, limit=MOST_MAPPED, others=0))
        rows = catalogue.works.rows(paper.item.id for paper in found.papers if paper.is_match)
        total, summary, notices, which = found.matches, found.summary, found.notices, "the first in the search"
    else:
        rows = _most_cited(catalogue, np.flatnonzero(catalogue.select(request.filter).rows).tolist())
        total, summary, notices = len(rows), f"{counted(len(rows), 'paper')}.", []
        which = "those that the library cites most, and then a fixed sample"
    if total > MOST_MAPPED:
        advice = "Choose a collection or search to see others."
        notices = [f"A map holds {MOST_MAPPED:,} papers, so of {total:,} it shows {which}. {advice}", *notices]
    papers, clusters = catalogue.derived(_RecentMaps).of(catalogue, tuple(sorted(rows[:MOST_MAPPED])))
    return replies.PaperMap(papers=papers, clusters=clusters, summary=summary, notices=notices)


class _RecentMaps:
    """Keeps a few maps, so that Back from a paper is instant. Threads take turns, which bounds the memory."""

    def __init__(self, _: Catalogue) -> None:
        self._maps: LRUCache[tuple[int, ...], _Drawn] = LRUCache(_CACHED_MAPS)
        self._lock = threading.Lock()

    def of(self, catalogue: Catalogue, rows: tuple[int, ...]) -> _Drawn:
        with self._lock:
            if rows not in self._maps:
                self._maps[rows] = _draw(catalogue, np.array(rows)) if rows else ([], [])
            return self._maps[rows]


def _most_cited(catalogue: Catalogue, rows: list[int]) -> list[int]:
    counts = catalogue.citation_index().counts
    return sorted(rows, key=lambda row: (-counts[row], zlib.crc32(catalogue.works[row].best.id.encode())))


def _draw(catalogue: Catalogue, rows: Ints) -> _Drawn:
    works = [catalogue.works[row] for row in rows.tolist()]
    vocabulary = Vocabulary([work.best for work in works])
    cites = catalogue.citation_index().by_work[rows][:, rows].tocsr()
    similarity = _similarity(catalogue, rows, vocabulary)
    graph = neighbour_graph(similarity, cites)
    clusters = find_clusters(graph)
    places = lay_out(graph, clusters)

    typicality = np.mean(similarity, axis=1, where=clusters[:, None] == clusters)
    order = np.lexsort((-typicality, -cites.sum(axis=0), clusters))
    position = np.argsort(order)
    papers = [
        replies.MappedPaper(
            id=(item := works[at].best).id,
            title=item.title,
            byline=author_year(item.surnames, item.year),
            retracted=any(record.retracted for record in works[at].records),
            x=round(float(places[at, 0]), 4),
            y=round(float(places[at, 1]), 4),
            cluster=int(clusters[at]),
            cites=[int(position[to]) for to in cites.indices[cites.indptr[at] : cites.indptr[at + 1]] if to != at],
        )
        for at in order.tolist()
    ]
    return papers, vocabulary.names(clusters)


def _similarity(catalogue: Catalogue, rows: Ints, vocabulary: Vocabulary) -> Floats:
    similarity = _WORDS_WEIGHT * vocabulary.similarity()
    if embeddings := catalogue.embeddings:
        vectors = embeddings.vectors(rows)
        # What all these papers share would only hide how they differ.
        centred = unit(vectors - vectors.mean(axis=0)) * embeddings.embedded[rows, None]
        similarity += centred @ centred.T
    return similarity
