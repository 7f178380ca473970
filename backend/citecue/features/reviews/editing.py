"""Offers a paper's other sentences for a cell, and stores what the user chooses."""

import math
import re
from dataclasses import replace

from citecue.answers import Candidate, answers
from citecue.answers.picked import marked_for
from citecue.api import replies, requests
from citecue.api.errors import RequestError
from citecue.catalogue.lookup import find_item
from citecue.engine import Engine
from citecue.features.present import candidate_quote
from citecue.features.reviews.cells import fill_cells, find_sentence, revision_of, sentences_of
from citecue.features.reviews.papers import by_cell, papers_of, work_id
from citecue.features.reviews.saved import find_column, find_review
from citecue_core.library.items import Item
from citecue_core.store.reviews import Choice, Column, open_reviews
from citecue_core.text.controls import without_controls
from citecue_core.text.words import terms


def cell_sentences(engine: Engine, request: requests.CellSentencesRequest) -> replies.CellSentences:
    item, query = find_item(engine.catalogue, request.item), request.query.strip()
    with open_reviews(engine.home) as store:
        column = find_column(find_review(store, request.review), request.column)
    found = _holding(sentences_of(engine, item.id), query) if query else _best(engine, item, column)
    return replies.CellSentences(sentences=[candidate_quote(engine.catalogue, one) for one in found[: request.limit]])


def change_cell(engine: Engine, request: requests.ChangeCellRequest) -> replies.ReviewCell:
    catalogue, item = engine.catalogue, find_item(engine.catalogue, request.item)
    with open_reviews(engine.home) as store:
        review = find_review(store, request.review)
        column, named, choices = find_column(review, request.column), store.papers(review.id), store.choices(review.id)
    # Whoever sends a revision has seen the cell, and loses no words because its paper has just left.
    if request.revision is None:
        rows, excluded, left, _ = papers_of(engine, review, named, choices)
        if work_id(catalogue, item) not in {work_id(catalogue, one) for one in (*rows, *excluded, *left)}:
            raise RequestError(f"{item.citekey} is not in this table. Include it first.")
    new = _choices(engine, item, column, request)
    with open_reviews(engine.home, to_change=True) as store:
        review = find_review(store, request.review)
        old = by_cell(catalogue, store.choices(review.id)).get((work_id(catalogue, item), column.id), [])
        if request.revision is not None and revision_of(old) not in (request.revision, revision_of(new)):
            raise RequestError("This cell has been changed elsewhere since you saw it. Look at it, and try again.")
        # A duplicate's pick is not on show, so it stays for the day when the two are split.
        store.replace_choices(review.id, [one for one in old if one.kind == "words" or not new], new)
        store.save(review)
    return fill_cells(engine, review.id, [item], [column], math.inf)[0][0]


def _choices(engine: Engine, item: Item, column: Column, request: requests.ChangeCellRequest) -> list[Choice]:
    if request.to == "automatic":
        return []
    choice = Choice(item.id, column.id, request.to)
    if request.to == "words":
        return [choice._replace(parts=(without_controls("\n".join(request.text.splitlines())).strip(),))]
    if request.to == "sentence":
        # The best candidates come first, so that one keeps the marks that the user saw.
        if not (found := find_sentence([*_best(engine, item, column), *sentences_of(engine, item.id)], request.text)):
            raise RequestError("The paper has no such sentence. Give one whole, or write it as your own words.")
        quote = candidate_quote(engine.catalogue, found if found.span else marked_for(engine, found, column.question))
        return [choice._replace(parts=tuple(quote.marked or [quote.text]), source=quote.source)]
    return [choice]


def _best(engine: Engine, item: Item, column: Column) -> list[Candidate]:
    row = engine.catalogue.works.row(item.id)
    return [] if row is None else answers(engine, row, [column.question])[0].candidates


def _holding(sentences: list[Candidate], query: str) -> list[Candidate]:
    """Returns the sentences that have the query as it is, with that marked, and then those with all of its words."""
    phrase, words = re.compile(r"\s*".join(map(re.escape, query.split())), re.IGNORECASE), set(terms(query))
    exact = [replace(one, span=found.span()) for one in sentences if (found := phrase.search(one.text))]
    return exact + [one for one in sentences if words and words <= one.source.terms and not phrase.search(one.text)]
