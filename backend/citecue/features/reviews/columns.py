"""Adds, renames, moves and removes a table's columns. A column's id never changes, so the user's cells stay with it."""

from collections.abc import Iterable

from citecue.api import replies, requests
from citecue.api.errors import RequestError
from citecue.display import one_line
from citecue.engine import Engine
from citecue.features.reviews.saved import find_column, find_review, is_same, present_review
from citecue_core.store.reviews import Column, SavedReview, new_id, open_reviews


def with_questions(review: SavedReview, questions: Iterable[str]) -> SavedReview:
    """Returns the table with a column for each question that it lacks."""
    for question in map(_checked, questions):
        if not any(is_same(column.question, question) for column in review.columns):
            id = next((one.id for one in reversed(review.all_columns) if is_same(one.question, question)), new_id())
            others = (column for column in review.all_columns if column.id != id)
            review = review._replace(all_columns=(*others, Column(id, question)))
    if len(review.columns) > requests.MOST_REVIEW_COLUMNS:
        raise RequestError(f"A table can have at most {requests.MOST_REVIEW_COLUMNS} questions.")
    return review


def change_column(engine: Engine, request: requests.ChangeColumnRequest) -> replies.Review:
    with open_reviews(engine.home, to_change=True) as store:
        review = find_review(store, request.review)
        columns, column = review.columns, find_column(review, request.column)
        position = columns.index(column) if request.position is None else request.position
        columns.remove(column)
        question = column.question if request.question is None else _checked(request.question)
        if any(is_same(other.question, question) for other in columns):
            raise RequestError(f"The table has a column “{question}” already.")
        columns.insert(position, Column(column.id, question, request.remove))
        removed = (one for one in review.all_columns if one.is_removed)
        return present_review(engine.catalogue, store.save(review._replace(all_columns=(*removed, *columns))))


def _checked(question: str) -> str:
    if not any(map(str.isalnum, question)):
        raise RequestError("A column needs a question, such as “sample size”.")
    return one_line(question).strip()
