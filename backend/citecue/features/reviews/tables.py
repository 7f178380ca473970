"""Lists, creates, changes and deletes review tables."""

import re
from collections.abc import Iterable
from itertools import count

from citecue.api import replies, requests
from citecue.api.errors import RequestError
from citecue.api.records import to_json
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.lookup import find_item
from citecue.display import one_line, shortened
from citecue.engine import Engine
from citecue.features.reviews.columns import with_questions
from citecue.features.reviews.papers import papers_of, work_id
from citecue.features.reviews.saved import find_review, is_same, present_review
from citecue.features.reviews.source import default_name, followed, record_of, with_keys
from citecue_core.store.reviews import ReviewStore, SavedReview, new_id, open_reviews

_ZOTERO_ID = re.compile(r"(?:user|group-\d+)-[0-9A-Z]{8}")
_LONGEST_DEFAULT_NAME = 80


def list_reviews(engine: Engine, request: requests.Nothing) -> replies.Reviews:
    with open_reviews(engine.home) as store:
        return replies.Reviews(reviews=[present_review(engine.catalogue, review) for review in store.all()])


def create_review(engine: Engine, request: requests.CreateReviewRequest) -> replies.Review:
    catalogue = engine.catalogue
    search = with_keys(catalogue, request.search) if request.search else None
    if search:
        followed(engine, search)  # A search that is wrong from the start is refused, and not saved.
    name = one_line(request.name).strip() or shortened(default_name(catalogue, search), _LONGEST_DEFAULT_NAME)
    empty = SavedReview(new_id(), name, to_json(search) if search else None, (), 0)
    review = with_questions(empty, request.questions)
    ids = _ids(catalogue, request.items)
    _require_few(len(papers_of(engine, review, dict.fromkeys(ids, True), ()).rows))
    with open_reviews(engine.home, to_change=True) as store:
        review = store.save(review._replace(name=_free_name(name, [other.name for other in store.all()])))
        store.set_papers(review.id, ids, True)
    return present_review(catalogue, review)


def change_review(engine: Engine, request: requests.ChangeReviewRequest) -> replies.Review:
    catalogue, included = engine.catalogue, _ids(engine.catalogue, request.include)
    with open_reviews(engine.home) as store:
        review = find_review(store, request.review)
    of_source = {work_id(catalogue, item) for item in papers_of(engine, review, {}, ()).rows} if included else set()
    with open_reviews(engine.home, to_change=True) as store:
        review = with_questions(find_review(store, request.review), request.questions)
        if request.name is not None:
            if not (name := one_line(request.name).strip()):
                raise RequestError("A table's name cannot be empty.")
            if any(other.id != review.id and is_same(other.name, name) for other in store.all()):
                raise RequestError(f"Another table is called “{name}”.")
            review = review._replace(name=name)
        # Were only one record excluded, a duplicate would bring the paper back when that record is deleted.
        store.set_papers(review.id, _with_duplicates(catalogue, _ids(catalogue, request.exclude)), False)
        if included:
            _include(catalogue, store, review.id, included, of_source)
        return present_review(catalogue, store.save(review))


def delete_review(engine: Engine, request: requests.DeleteReviewRequest) -> replies.Done:
    with open_reviews(engine.home, to_change=True) as store:
        store.delete(find_review(store, request.review).id)
    return replies.Done()


def _include(catalogue: Catalogue, store: ReviewStore, review: str, ids: list[str], of_source: set[str]) -> None:
    """Includes the items. An excluded one that the search or collection has goes back to following that."""
    named = store.papers(review)
    works = {id: work_id(catalogue, item) if (item := record_of(catalogue, id)) else id for id in (*named, *ids)}
    excluded = {works[id] for id, is_included in named.items() if not is_included}
    restored = of_source & excluded & {works[id] for id in ids}
    store.forget_papers(review, [id for id in named if works[id] in restored])
    store.set_papers(review, [id for id in ids if works[id] not in restored], True)
    _require_few(sum(store.papers(review).values()))


def _ids(catalogue: Catalogue, references: Iterable[str]) -> list[str]:
    """Returns the items' ids. One from Zotero may be too new to be indexed, so it is taken as it is."""
    ids = []
    for reference in references:
        item = record_of(catalogue, reference)
        is_awaited = not item and _ZOTERO_ID.fullmatch(reference)
        ids.append(reference if is_awaited else (item or find_item(catalogue, reference)).id)
    return ids


def _with_duplicates(catalogue: Catalogue, ids: list[str]) -> list[str]:
    items = filter(None, map(catalogue.items.get, ids))
    return list(dict.fromkeys([*ids, *(other.id for item in items for other in catalogue.works.records_with(item))]))


def _free_name(name: str, taken: list[str]) -> str:
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(one for one in numbered if not any(is_same(one, other) for other in taken))


def _require_few(papers: int) -> None:
    if papers > requests.MOST_REVIEW_PAPERS:
        raise RequestError(
            f"That is {papers:,} papers, and the limit for a table is {requests.MOST_REVIEW_PAPERS:,}. "
            "Narrow it by a search or a collection."
        )
