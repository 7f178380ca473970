"""Reads a review table with its rows, as the library now is."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import asdict

from citecue.api import replies, requests
from citecue.display import counted
from citecue.engine import Engine
from citecue.features.reviews.basis import Extent, bases_of
from citecue.features.reviews.cells import fill_cells
from citecue.features.reviews.papers import papers_of, present_paper
from citecue.features.reviews.saved import find_review, present_review
from citecue_core.library.items import Item
from citecue_core.store.reviews import open_reviews


def read_review(engine: Engine, request: requests.ReviewRequest) -> replies.WholeReview:
    return whole_review(engine, request.review, request.seconds)


def whole_review(
    engine: Engine, reference: str, seconds: float, shown: Sequence[Item] | None = None
) -> replies.WholeReview:
    """Returns the table. Its rows are those of `shown` if that is given."""
    catalogue = engine.catalogue
    with open_reviews(engine.home) as store:
        review = find_review(store, reference)
        named, choices = store.papers(review.id), store.choices(review.id)
    papers = papers_of(engine, review, named, choices)
    items = papers.rows if shown is None else shown
    rows = [
        replies.ReviewRow(**asdict(present_paper(catalogue, item)), cells=cells)
        for item, cells in zip(items, fill_cells(engine, review.id, items, review.columns, seconds), strict=True)
    ]
    extents = Counter(basis.extent for basis in bases_of(engine, items).values())
    return replies.WholeReview(
        **asdict(present_review(catalogue, review)),
        rows=rows,
        excluded=[present_paper(catalogue, item) for item in papers.excluded],
        left=[present_paper(catalogue, item) for item in papers.left],
        pending=sum(any(cell.state == "pending" for cell in row.cells) for row in rows),
        summary=_summary(rows, extents, len(papers.excluded)),
        notices=papers.notices,
    )


def _summary(rows: Sequence[replies.ReviewRow], extents: Counter[Extent], excluded: int) -> str:
    counts = {
        "with only an abstract": extents[Extent.ABSTRACT],
        "with no text": extents[Extent.TITLE],
        "retracted": sum(row.retracted for row in rows),
    }
    kinds = ", ".join(f"{count:,} {kind}" for kind, count in counts.items() if count)
    papers = counted(len(rows), "paper") if rows else "No papers"
    return papers + (f" ({kinds})." if kinds else ".") + (f" You excluded {excluded:,}." if excluded else "")
