"""Turns items, sentences and the index's state into the records and notices that replies hold."""

from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import NamedTuple

from msgspec.structs import replace

from citecue.answers import Candidate
from citecue.api import replies
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.pages import printed_in
from citecue.claims.statement import Statement
from citecue.engine import Engine
from citecue_core.library.citations import Citer, CitingDocument, CitingSentence
from citecue_core.library.guesses import doubtful_variables
from citecue_core.library.identity.distinction import distinction
from citecue_core.library.identity.facts import identifying_fields
from citecue_core.library.items import PERSONAL_LIBRARY, Item, TextKind, author_year, is_zotero
from citecue_core.moves.passages import PassageText
from citecue_core.moves.tagged import TaggedSentence
from citecue_core.store.references import ReferenceList
from citecue_core.text.quotes import Quote

_PASSAGE_KINDS: dict[TextKind, replies.QuoteKind] = {
    TextKind.BODY: "body",
    TextKind.NOTE: "note",
    TextKind.HIGHLIGHT: "highlight",
}

_File = PassageText | CitingDocument | ReferenceList  # Each has its file's path, and the key that Zotero has for it.


class Origin(NamedTuple):
    """Says where a quoted sentence is from."""

    label: str  # The user sees it, as in "your highlight, page 4".
    page: int | None = None
    link: str | None = None
    printed_page: str | None = None


def present_item(item: Item, *, retracted: bool = False) -> replies.Item:
    """Returns the item as replies show it. Pass `retracted` if another record of its work is retracted.

    To make a record that extends it, write `replies.Citer(**asdict(present_item(item)), sentences=...)`.
    """
    in_zotero = is_zotero(item.library)
    return replies.Item(
        id=item.id,
        citekey=item.citekey,
        title=item.title,
        authors=list(item.authors),
        year=item.year,
        csl=item.csl,
        tags=list(item.tags),
        collections=list(item.collections),
        retracted=item.retracted or retracted,
        guessed=item.guessed,
        doubtful=doubtful_variables(item),
        distinction=distinction(item),
        old_citekeys=list(item.old_citekeys),
        numbered_keys=list(item.numbered_keys),
        lookalikes=[
            replies.Lookalike(citekey=other.citekey, csl=identifying_fields(other.csl), same_work=is_same_work)
            for other, is_same_work in item.lookalikes
        ],
        library=item.library if in_zotero else None,
        key=item.key if in_zotero else None,
        uri=item.uri if in_zotero else None,
        link=_zotero_link("select", item.library, item.key) if in_zotero else None,
    )


def present_sentence(sentence: TaggedSentence) -> replies.Sentence:
    return replies.Sentence(
        text=sentence.text,
        move=sentence.move,
        also=sentence.also,
        confidence=sentence.confidence,
        coresc=sentence.coresc,
        heading=sentence.heading,
        corrected=sentence.corrected,
    )


def title_quote(item: Item) -> replies.Quote:
    return _quote(item.title, "title", Origin("title"))


def abstract_quote(catalogue: Catalogue, row: int, sentence: TaggedSentence) -> replies.Quote:
    """Returns a sentence of the abstract of the work in this row, with its page and link if its file has it too."""
    origin = Origin("abstract")
    if printed := printed_in(catalogue, row, sentence.text):
        place = _place(catalogue.items.get(printed.item), printed, printed.page)
        origin = place._replace(label=", ".join(filter(None, ("abstract", place.label))))
    return _with_labels(_quote(sentence.text, "abstract", origin), sentence)


def record_sentence(catalogue: Catalogue, item: Item, sentence: TaggedSentence) -> replies.Sentence | replies.Quote:
    """Returns a sentence of a work's abstract for the card of one of its records, whose own abstract may differ."""
    best = catalogue.works.records_with(item)[0]
    if item.id == best.id or any(own.text == sentence.text for own in catalogue.abstracts.tagged(item)):
        return present_sentence(sentence)
    return _with_labels(
        _quote(sentence.text, "abstract", Origin(f"abstract of its duplicate {best.citekey}")), sentence
    )


def passage_quote(catalogue: Catalogue, passage: PassageText, sentence: TaggedSentence) -> replies.Quote:
    """Returns a sentence of a full text, a note or a highlight as it was written there."""
    written = passage.quote(sentence.text)
    quote = _quote(written.text, _PASSAGE_KINDS[passage.kind], passage_origin(catalogue, passage, written))
    return _with_labels(replace(quote, verbatim=written.verbatim), sentence)


def statement_quote(catalogue: Catalogue, statement: Statement) -> replies.Quote:
    """Returns a sentence of a work's abstract or passages, with its page and link if it has them."""
    passage, sentence = statement.passage, statement.sentence
    return (
        passage_quote(catalogue, passage, sentence) if passage else abstract_quote(catalogue, statement.row, sentence)
    )


def candidate_quote(catalogue: Catalogue, candidate: Candidate) -> replies.Quote:
    """Returns a sentence that may answer a question, with the answering words pointed out."""
    source, text, span = candidate.source, candidate.text, candidate.span
    if source.passage:
        quote = passage_quote(catalogue, source.passage, source.tagged)
    elif source.is_title:
        quote = title_quote(catalogue.works[candidate.row].best)
    else:
        quote = abstract_quote(catalogue, candidate.row, source.tagged)
    return replace(quote, marked=span and [text[: span[0]], text[span[0] : span[1]], text[span[1] :]])


def passage_origin(catalogue: Catalogue, passage: PassageText, written: Quote) -> Origin:
    whose = "" if passage.kind == TextKind.BODY else f"your {passage.kind}"
    place = _place(catalogue.items.get(passage.item), passage, passage.page)
    label = ", ".join(filter(None, (whose, place.label))) or "full text"
    return place._replace(label=label + _caveat(written))


def citing_quote(catalogue: Catalogue, citer: Citer, sentence: CitingSentence, row: int) -> replies.Quote:
    """Returns a sentence that cites the work in this row, with that work's citation mark pointed out."""
    document, written = citer.document, sentence.quote
    marks = [n for n, key in enumerate(sentence.keys) if row in catalogue.works.rows([key])]
    if citer.work is None:
        origin = Origin(f"as cited in {PurePath(document.path).name}{_caveat(written)}")
        return _with_mark(_quote(written.text, "manuscript", origin), written, marks)
    item = catalogue.items.get(document.item) or catalogue.works[citer.work].best
    return paper_citing_quote(item, document, sentence, marks)


def paper_citing_quote(item: Item, file: _File, sentence: CitingSentence, marks: Iterable[int]) -> replies.Quote:
    """Returns a citing sentence of this item's file, with the first of these citation marks pointed out."""
    written = sentence.quote
    label = f"as cited by {author_year(item.surnames, item.year, item.title)}{_caveat(written)}"
    origin = _place(item, file, sentence.page)._replace(label=label)
    return _with_mark(replace(_quote(written.text, "citation", origin), cited_by=item.id), written, marks)


def index_notices(engine: Engine, text: str = "") -> list[str]:
    """Returns what a user should know of the index that answered. `text` is what was asked about."""
    catalogue = engine.catalogue
    found = [str(engine.fault)] if engine.fault else []
    if not len(catalogue.works):
        found.append("The index has no items yet.")
    elif not engine.embed:
        found.append(
            f"These are keyword matches only: {catalogue.abstracts.embedded} of {len(catalogue.works)} works are "
            "embedded. If indexing is not under way, `citecue doctor` says why."
        )
    elif engine.cannot_read(text):
        found.append("This index reads English only. For other languages, run `citecue index --encoder multilingual`.")
    return found


def _quote(text: str, kind: replies.QuoteKind, origin: Origin) -> replies.Quote:
    source, page, link, printed = origin
    return replies.Quote(
        text=text,
        marked=None,
        verbatim=True,
        kind=kind,
        source=source,
        move=None,
        corrected=False,
        page=page,
        link=link,
        printed_page=printed,
    )


def _with_labels(quote: replies.Quote, sentence: TaggedSentence) -> replies.Quote:
    return replace(quote, move=sentence.move, also=sentence.also, corrected=sentence.corrected, coresc=sentence.coresc)


def _with_mark(quote: replies.Quote, written: Quote, marks: Iterable[int]) -> replies.Quote:
    found = filter(None, map(written.around, marks))
    return replace(quote, verbatim=written.verbatim, marked=next(map(list, found), None))


def _caveat(written: Quote) -> str:
    """Returns the warning for a sentence that may be altered. It goes in the source, which every client shows."""
    return "" if written.verbatim else ", not word for word"


def _zotero_link(action: str, library: str, key: str) -> str:
    place = "library" if library == PERSONAL_LIBRARY else library.replace("group-", "groups/")
    return f"zotero://{action}/{place}/items/{key}"


def _place(item: Item | None, file: _File, page: int | None) -> Origin:
    """Returns a page of a file, labelled with the number that it is printed with if that is known."""
    printed = file.page_labels[page - 1] if page and 0 < page <= len(file.page_labels) else ""
    return Origin(f"page {printed or page}" if page else "", page, _file_link(item, file, page), printed or None)


def _file_link(item: Item | None, file: _File, page: int | None) -> str | None:
    """Returns the link that opens the file in Zotero, or else the address of a PDF that Zotero does not have."""
    if item and file.attachment:  # "open-pdf" opens snapshots and EPUBs too, which have no pages.
        return _zotero_link("open-pdf", item.library, file.attachment) + (f"?page={page}" if page else "")
    address = pdf_address(file.path)
    return address and address + (f"#page={page}" if page else "")


def pdf_address(path: str) -> str | None:
    """Returns a PDF's file: address. Any other file has none, since a system may run the file that it opens."""
    file = Path(path)
    return file.as_uri() if file.is_absolute() and file.suffix.lower() == ".pdf" else None
