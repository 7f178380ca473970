"""Searches the library's sentences by query and by move, and groups them by paper."""

from msgspec.structs import asdict

from citecue.api import replies, requests
from citecue.api.errors import RequestError
from citecue.catalogue.catalogue import Catalogue
from citecue.engine import Engine
from citecue.features.present import index_notices, passage_quote, present_item, record_sentence, title_quote
from citecue.features.search.asking import ask
from citecue.features.search.found import FoundPaper, FoundPapers, FoundSentence
from citecue.features.search.listing import all_by_author
from citecue_core.moves.labels import CoreSc, Move
from citecue_core.moves.passages import EMBEDDED_CHARACTERS
from citecue_core.moves.tagged import LabelFilter

_PAPERS_FOR_A_QUERY = 20


def search(engine: Engine, request: requests.SearchRequest) -> replies.SearchResults:
    found = find_papers(engine, request)
    return replies.SearchResults(
        results=[_present_paper(engine.catalogue, paper) for paper in found.papers],
        total=found.total,
        matches=found.matches,
        without_text=found.without_text,
        summary=found.summary,
        coresc_labels=engine.catalogue.coresc_labels,
        notices=found.notices,
    )


def find_papers(engine: Engine, request: requests.Search) -> FoundPapers:
    """Returns the best papers for a query. With no query, it returns all that have a sentence of the wanted moves."""
    catalogue, labels, query = engine.catalogue, _wanted_labels(engine, request), request.query.strip()
    selection = catalogue.select(request.filter)
    limit = request.limit or (_PAPERS_FOR_A_QUERY if query and request.others is None else len(catalogue.works))
    if query:
        others = limit if request.others is None else request.others
        found, matches = ask(engine, query, labels, selection.rows, limit, others)
    else:
        found, matches = all_by_author(engine, labels, selection.rows, limit)

    papers = []
    for row, sentences, is_match in found:
        records = catalogue.works[row].records
        item = next(item for item in records if item.id in selection.item_ids)
        papers.append(FoundPaper(item, any(record.retracted for record in records), sentences, is_match))
    bare = selection.rows & (catalogue.abstracts.present == 0)
    bare[catalogue.passages.owners] = False
    notices = index_notices(engine, query) + _coverage_notices(catalogue, labels, bool(query))
    total = len(papers) if query else matches
    return FoundPapers(papers, total, matches, int(selection.rows.sum()), int(bare.sum()), notices)


def _present_paper(catalogue: Catalogue, paper: FoundPaper) -> replies.SearchResult:
    def shown(found: FoundSentence) -> replies.Sentence | replies.Quote:
        if found.passage:
            return passage_quote(catalogue, found.passage, found.sentence)
        return title_quote(paper.item) if found.is_title else record_sentence(catalogue, paper.item, found.sentence)

    item = present_item(paper.item, retracted=paper.is_retracted)
    return replies.SearchResult(**asdict(item), sentences=list(map(shown, paper.sentences)), close=paper.is_match)


def _wanted_labels(engine: Engine, request: requests.Search) -> LabelFilter:
    """Returns the labels that the request names, in the order that they have in a paper."""
    if request.coresc and not engine.catalogue.coresc_labels:
        raise RequestError(
            "The --coresc setting is on, but the index has no CoreSC labels yet. They come last in indexing."
            if engine.home.settings().coresc
            else "The CoreSC labels are off. To turn them on, give `citecue serve` or `citecue index` the setting "
            "--coresc with the folder `coresc` of CiteCue's repository."
        )
    moves = tuple(move for move in Move if move in request.moves)
    return LabelFilter(moves, tuple(label for label in CoreSc if label in request.coresc))


def _coverage_notices(catalogue: Catalogue, labels: LabelFilter, has_query: bool) -> list[str]:
    """Returns a notice for each part of the library that this search cannot see."""
    found = []
    if labels.moves and catalogue.abstracts.untagged and not has_query:
        found.append(f"Abstracts that are not tagged yet are left out: {catalogue.abstracts.untagged:,}.")
    if labels.coresc and catalogue.abstracts.without_coresc:
        found.append(f"Abstracts that have no CoreSC labels yet are left out: {catalogue.abstracts.without_coresc:,}.")
    if labels.coresc and len(catalogue.passages.ids):
        found.append(
            f"Up to {EMBEDDED_CHARACTERS:,} characters of each full text have CoreSC labels. Moves cover all of it."
        )
    return found
