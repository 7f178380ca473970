"""Writes a search's results as the evidence table, with a row for each paper and a column for each move or label."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import convert
from msgspec.structs import replace

from citecue.api import replies, requests
from citecue.catalogue.catalogue import Catalogue
from citecue.display import GUESSED, RETRACTED, counted, doi_link
from citecue.engine import Engine
from citecue.features.search.search import search
from citecue.sheets.cells import Cell, Line, Link
from citecue.sheets.csv import as_csv
from citecue.sheets.markdown import as_markdown, escaped
from citecue.sheets.xlsx import as_xlsx
from citecue_core.library.identity.facts import plain_doi
from citecue_core.moves.labels import CoreSc, Move
from citecue_core.moves.tagged import LabelFilter

_Sentence = replies.Sentence | replies.Quote


def table(engine: Engine, request: requests.TableRequest) -> replies.Table:
    """Writes the search's own reply, so that a table has the very papers and sentences of the list."""
    asked = convert(replace(request, others=request.others or 0), requests.SearchRequest, from_attributes=True)
    found = search(engine, asked)
    head, *body = _rows(engine.catalogue, found.results, _columns(request))
    matches = sum(paper.close for paper in found.results)
    cut = [f"The table stops at its limit of {counted(matches, 'paper')}."] if matches < found.matches else []
    text, content = "", None
    if request.format == "markdown":
        text = as_markdown([head, *body[:matches]]) + f"\n{escaped(' '.join([found.summary, *cut]))}\n"
        if others := body[matches:]:
            text += f"\nThe nearest others, which do not match:\n\n{as_markdown([head, *others])}"
    else:
        if request.others:
            head.append("Match")
            for row, paper in zip(body, found.results, strict=True):
                row.append("yes" if paper.close else "no")
        text, content = (as_csv([head, *body]), None) if request.format == "csv" else ("", as_xlsx([head, *body]))
    notices = [*found.notices, *cut, *_note_notices(found.results)]
    return replies.Table(text=text, content=content, rows=len(body), summary=found.summary, notices=notices)


def _columns(request: requests.Search) -> list[LabelFilter]:
    moves = tuple(move for move in Move if move in request.moves)
    return LabelFilter(moves, tuple(label for label in CoreSc if label in request.coresc)).columns


def _rows(catalogue: Catalogue, papers: Sequence[replies.SearchResult], columns: list[LabelFilter]) -> list[list[Cell]]:
    """Returns the headings and then the papers. Programs count on the first columns, so any new one comes last."""
    rest = [[one for one in paper.sentences if not any(_fits(one, c) for c in columns)] for paper in papers]
    has_rest = any(rest)
    rows: list[list[Cell]] = [
        ["Citekey", "Authors", "Year", "Title", *map(_heading, columns), *["Other text"] * has_rest, "DOI"]
    ]
    for paper, own_rest in zip(papers, rest, strict=True):
        title = RETRACTED * paper.retracted + paper.title + f" ({GUESSED})" * paper.guessed
        cells = [_lines([one for one in paper.sentences if _fits(one, column)]) for column in columns]
        if has_rest:
            cells.append([Line([one.text], _source(one, with_move=True)) for one in own_rest])
        rows.append([paper.citekey, "; ".join(paper.authors), paper.year or "", title, *cells, _doi(catalogue, paper)])
    return rows


def _heading(column: LabelFilter) -> str:
    return f"{column.coresc[0]} (CoreSC)" if column.coresc else column.moves[0].capitalize()


def _fits(sentence: _Sentence, column: LabelFilter) -> bool:
    has_move = sentence.move in column.allowed_moves or sentence.also in column.allowed_moves
    return has_move and (not column.coresc or sentence.coresc in column.coresc)


def _lines(sentences: Sequence[_Sentence]) -> list[Line]:
    """Lets the abstract's sentences run on. Each other one has a line of its own, with its source."""
    lines = []
    for is_quote, run in groupby(sentences, lambda one: isinstance(one, replies.Quote)):
        if is_quote:
            lines += [Line([one.text], _source(one)) for one in run]
        else:
            lines.append(Line([" ".join(one.text for one in run)]))
    return lines


def _source(sentence: _Sentence, with_move: bool = False) -> Link:
    place = Link(sentence.source, sentence.link) if isinstance(sentence, replies.Quote) else Link("abstract")
    return Link(f"{sentence.move}, {place.text}", place.target) if with_move and sentence.move else place


def _doi(catalogue: Catalogue, paper: replies.SearchResult) -> Link:
    """Returns the record's DOI, or else that of another copy of the work."""
    item = catalogue.items[paper.id or ""]
    doi = next(filter(None, map(plain_doi, (item, *catalogue.works.records_with(item)))), "")
    return Link(doi, doi_link(doi))


def _note_notices(papers: Sequence[replies.SearchResult]) -> list[str]:
    """Warns of the user's own words, since a table is often passed on."""
    count = sum(any(isinstance(one, replies.Quote) and one.kind == "note" for one in p.sentences) for p in papers)
    return [f"The table quotes your own notes on {counted(count, 'paper')}."] if count else []
