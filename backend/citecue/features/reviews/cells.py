"""Fills a table's cells from the user's choices, from what was found before, and by reading the papers."""

import time
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from citecue.answers import Candidate, answers
from citecue.answers.paper import read_paper
from citecue.api import replies
from citecue.api.records import read_reply, to_json
from citecue.engine import Engine
from citecue.features.present import candidate_quote, title_quote
from citecue.features.reviews.basis import Basis, Extent, bases_of
from citecue.features.reviews.papers import by_cell, work_id
from citecue_core.library.items import Item, short_hash
from citecue_core.store.reviews import CellId, Choice, Column, Found, open_reviews
from citecue_core.text.words import folded_letters

_NOTHING = {Extent.FULL_TEXT: "not found", Extent.ABSTRACT: "not found in the abstract", Extent.TITLE: "no text"}
_BATCH_SECONDS = 2  # What was read is stored this often, so that a long export that is stopped loses little.


class _Cell(NamedTuple):
    id: CellId
    question: str
    choices: Sequence[Choice]
    paper: Basis

    @property
    def choice(self) -> Choice | None:
        """Returns the choice that counts. The words written for each of two merged duplicates are all shown."""
        if words := dict.fromkeys(one.parts[0] for one in self.choices if one.kind == "words"):
            return Choice(*self.id, "words", ("\n".join(words),))
        return self.choices[-1] if self.choices else None

    @property
    def basis(self) -> str | None:
        """Returns a hash of what the cell's sentence depends on, or None if it needs no reading."""
        if (choice := self.choice) and choice.kind != "sentence":
            return None
        return short_hash((self.paper.hash, choice.parts if choice else self.question))


def revision_of(choices: Sequence[Choice]) -> str:
    return short_hash([(choice.kind, choice.parts) for choice in choices]) if choices else ""


def fill_cells(
    engine: Engine, review: str, items: Sequence[Item], columns: Sequence[Column], seconds: float
) -> list[list[replies.ReviewCell]]:
    """Returns each item's cells. It reads papers from the top for about this long, and leaves the rest pending."""
    catalogue, bases = engine.catalogue, bases_of(engine, items)
    with open_reviews(engine.home) as store:
        choices, found = by_cell(catalogue, store.choices(review)), store.found(review)
    rows = [
        [
            _Cell((item.id, id), question, choices.get((work_id(catalogue, item), id), ()), bases[item.id])
            for id, question, _ in columns
        ]
        for item in items
    ]
    unread = [cells for row in reversed(rows) if (cells := [cell for cell in row if _is_unread(cell, found)])]
    while unread and seconds > 0:
        started = time.monotonic()
        batch: dict[CellId, Found] = {}
        while unread and not (batch and time.monotonic() - started > min(seconds, _BATCH_SECONDS)):
            batch.update(_read(engine, unread.pop()))
        with open_reviews(engine.home, to_change=True) as store:
            store.add_found(review, batch)
        found |= batch
        seconds -= time.monotonic() - started
    return [[_present(cell, found) for cell in row] for row in rows]


def sentences_of(engine: Engine, item: str) -> list[Candidate]:
    """Returns all the sentences of the item's work, in order and with no words marked."""
    if (row := engine.catalogue.works.row(item)) is None:
        return []
    return [Candidate(row, sentence, sentence.written, None) for sentence in read_paper(engine, row).sentences]


def find_sentence(sentences: Sequence[Candidate], text: str) -> Candidate | None:
    """Returns the sentence with this text, or else one that differs only in spaces, case and signs."""
    exact = next((one for one in sentences if one.text == text), None)
    letters = folded_letters(text)
    return exact or next((one for one in sentences if folded_letters(one.text) == letters), None)


def _is_unread(cell: _Cell, found: Mapping[CellId, Found]) -> bool:
    return (basis := cell.basis) is not None and (cell.id not in found or found[cell.id].basis != basis)


def _read(engine: Engine, cells: Sequence[_Cell]) -> dict[CellId, Found]:
    """Reads one paper for these cells of its row."""
    catalogue, item = engine.catalogue, cells[0].id[0]
    quotes: dict[CellId, replies.Quote] = {}
    if (asked := [cell for cell in cells if not cell.choices]) and (row := catalogue.works.row(item)) is not None:
        for cell, answer in zip(asked, answers(engine, row, [cell.question for cell in asked]), strict=True):
            if answer.is_found:
                quotes[cell.id] = candidate_quote(catalogue, answer.candidates[0])
    if picks := {cell.id: choice for cell in cells if (choice := cell.choice)}:
        sentences = sentences_of(engine, item)
        quotes |= {id: _picked_quote(engine, item, sentences, choice) for id, choice in picks.items()}
    stored = {id: to_json(quote) for id, quote in quotes.items()}
    return {cell.id: Found(cell.basis or "", stored.get(cell.id)) for cell in cells}


def _picked_quote(engine: Engine, item: str, sentences: Sequence[Candidate], choice: Choice) -> replies.Quote:
    """Returns a picked sentence with the page that it has now. One that the paper has lost is shown all the same."""
    text, marked = "".join(choice.parts), list(choice.parts) if len(choice.parts) > 1 else None
    if sentence := find_sentence(sentences, text):
        return replace(candidate_quote(engine.catalogue, sentence), marked=marked if sentence.text == text else None)
    unplaced = title_quote(engine.catalogue.items[item])
    return replace(unplaced, text=text, marked=marked, kind="body", source=f"{choice.source} of an earlier text")


def _present(cell: _Cell, found: Mapping[CellId, Found]) -> replies.ReviewCell:
    choice, extent = cell.choice, cell.paper.extent
    shown = replies.ReviewCell(
        state="pending", quote=None, text="", chosen=bool(choice), revision=revision_of(cell.choices)
    )
    if choice and choice.kind == "words":
        return replace(shown, state="words", text=choice.parts[0])
    if choice and choice.kind == "not_found":
        return replace(shown, state="not_found", text=_NOTHING[Extent.FULL_TEXT])
    if _is_unread(cell, found):
        return shown
    if quote := found[cell.id].quote:
        return replace(shown, state="sentence", quote=read_reply(quote, replies.Quote))
    return replace(shown, state="no_text" if extent == Extent.TITLE else "not_found", text=_NOTHING[extent])
