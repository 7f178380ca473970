"""Finds a saved table or column by what the user calls it, and presents the table without its rows."""

from citecue.api import replies
from citecue.api.errors import NotFoundError, RequestError
from citecue.catalogue.catalogue import Catalogue
from citecue.display import listed
from citecue.features.reviews.source import describe, saved_search
from citecue_core.store.reviews import Column, ReviewStore, SavedReview


def find_review(store: ReviewStore, reference: str) -> SavedReview:
    """Returns the table with this id or name."""
    reviews = store.all()
    found = [one for one in reviews if one.id == reference] or [one for one in reviews if is_same(one.name, reference)]
    if not found:
        hint = f"The tables are: {listed([f'“{one.name}”' for one in reviews])}." if reviews else "There are none."
        raise NotFoundError(f"There is no review table “{reference}”. {hint}")
    return found[0]


def find_column(review: SavedReview, reference: str) -> Column:
    """Returns the column with this id or question."""
    for column in review.columns:
        if column.id == reference or is_same(column.question, reference):
            return column
    if removed := next((column for column in review.all_columns if column.id == reference), None):
        raise RequestError(f"The column “{removed.question}” has been removed. Add that question to bring it back.")
    questions = [f"“{column.question}”" for column in review.columns]
    hint = f"Its columns are: {listed(questions)}." if questions else "It has none."
    raise NotFoundError(f"The table has no column “{reference}”. {hint}")


def is_same(one: str, other: str) -> bool:
    """Tells whether two names or questions differ only in case and white space."""
    return one.casefold().split() == other.casefold().split()


def present_review(catalogue: Catalogue, review: SavedReview) -> replies.Review:
    return replies.Review(
        id=review.id,
        name=review.name,
        source=describe(catalogue, saved_search(review)),
        columns=[replies.ReviewColumn(id=column.id, question=column.question) for column in review.columns],
        changed=review.changed,
    )
