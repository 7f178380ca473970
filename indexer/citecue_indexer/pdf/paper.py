"""Turns the text of a paper's pages into a Paper. `read_paper` lists the steps."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise

from citecue_core.moves.paper import BodySentence, Paper, ReferenceMark
from citecue_core.moves.position import opens_chapter
from citecue_core.text.edits import Span
from citecue_core.text.sentences import sentence_spans
from citecue_indexer.pdf.body.abstract import KEYWORDS_LABEL, find_abstract
from citecue_indexer.pdf.body.lines import Block, Line, NoteCall, is_flowed, read_lines
from citecue_indexer.pdf.body.paragraphs import read_blocks
from citecue_indexer.pdf.body.printed import PrintedText
from citecue_indexer.pdf.body.prose import ends_sentence, is_sentence
from citecue_indexer.pdf.body.sections import heading_name, is_back_matter
from citecue_indexer.pdf.body.tables import numbers_outside
from citecue_indexer.pdf.characters import RAISED, RAISED_NUMBER, LineJoiner
from citecue_indexer.pdf.notes.layout import split_off_notes
from citecue_indexer.pdf.notes.note import Note
from citecue_indexer.pdf.notes.works import NoteWorks
from citecue_indexer.pdf.other_articles import without_other_articles
from citecue_indexer.pdf.quoting import PrintedQuote, abstract_as_printed
from citecue_indexer.pdf.references.author_year import AuthorYearIndex
from citecue_indexer.pdf.references.citations import CleanedText, PrintedCitation
from citecue_indexer.pdf.references.lists import ReferenceList, split_off_references
from citecue_indexer.pdf.references.numeric import Labels, choose_style, footnote_calls, numeric_citations

_LEADING_MATTER = re.compile(r"[\s•·▪∗*†‡⁰¹²³⁴⁵⁶⁷⁸⁹,;]*")
_JOINING_COMMA = re.compile(f"(?<=[{RAISED}]),(?=[{RAISED}])")
_UNIT = re.compile(r"\W\w{1,2}$")
_BACK_MATTER_BLOCKS = 4  # No more are skipped, in case the heading that ends the back matter was missed.
# The segmenter will not split inside quotation marks or brackets, and extraction leaves many unpaired.
_MISSED_END = re.compile(
    r"(?:[a-z]{4}|[\w)]\)|\b[a-z])\. (?<!\.[a-z]\. )"
    r"(?=(?:The|This|These|We|Our|In|It|For|However|Figure|Table|To|As)[ ,])"
)


@dataclass(frozen=True)
class _Paragraph:
    text: str
    number: int
    section: str
    chapter: str
    line_starts: list[int]
    lines: list[Line]
    printed: PrintedText


def read_paper(pages: Sequence[str], title: str = "") -> Paper:
    """Returns the paper's abstract, its body sentences with their citations, and its references.

    The title tells where the paper starts, if its first page also has the end of another.
    """
    lines = without_other_articles(read_lines(pages), title)
    joiner = LineJoiner((line.text for line in lines), lost_hyphens=is_flowed(lines))
    lines, notes = split_off_notes(lines, joiner)
    parts = split_off_references(lines, joiner)

    stretches = [read_blocks(body) for body, _ in parts]
    abstract, front_matter = find_abstract(stretches[0], joiner)
    front = [line for block in stretches[0][: max(front_matter, default=0) + 2] for line in block.lines]
    written_abstract = abstract_as_printed(abstract, _printed(front, joiner)) if abstract else {}
    by_page = _by_page([line for index in sorted(front_matter) for line in stretches[0][index].lines], joiner)
    stretches[0] = [block for index, block in enumerate(stretches[0]) if index not in front_matter]

    body = read_body(stretches, [listed for _, listed in parts], notes, joiner)
    prose = [*by_page.values(), *(sentence.written for sentence in body.sentences)]
    numbers = numbers_outside((line.text for own, _ in parts for line in own), prose)
    return replace(
        body, abstract=abstract, written_abstract=written_abstract, front_matter=by_page, table_numbers=numbers
    )


def read_body(
    stretches: Sequence[list[Block]], lists: Sequence[ReferenceList], notes: Sequence[Note], joiner: LineJoiner
) -> Paper:
    """Returns a paper without its abstract. Each stretch of its body has the reference list that follows it."""
    entries = [entry for listed in lists for entry in listed.entries]
    authors = AuthorYearIndex(entries)
    works = NoteWorks(entries, authors)
    cited_in_notes = [works.cited_in(note) for note in notes]

    sentences: list[BodySentence] = []
    numbered = 0
    for blocks, (own_list, labels) in zip(stretches, _scopes(lists), strict=True):
        paragraphs = list(_paragraphs(blocks, joiner, numbered))
        numbered += len(blocks)
        named = [list(authors.citations(paragraph.text, own_list)) for paragraph in paragraphs]
        named_works = {work for own in named for citation in own for work in citation.references}
        style = choose_style([paragraph.text for paragraph in paragraphs], labels, len(named_works))
        for paragraph, by_author in zip(paragraphs, named, strict=True):
            citations = list(_note_citations(paragraph, cited_in_notes))
            citations += numeric_citations(_without_calls(paragraph.text, citations), style, labels) if style else ()
            citations += [*by_author, *footnote_calls(paragraph.text)]
            sentences += _sentences(paragraph, citations)
    return Paper("", tuple(sentences), tuple(works.references))


def _by_page(lines: list[Line], joiner: LineJoiner) -> dict[int, str]:
    return {page: joiner.join([line.text for line in own]) for page, own in groupby(lines, lambda line: line.page)}


def _printed(lines: list[Line], joiner: LineJoiner) -> PrintedText:
    texts = [line.text for line in lines]
    return PrintedText.of_lines(texts, joiner.pieces(texts), [line.printed for line in lines])


def _scopes(lists: Sequence[ReferenceList]) -> list[tuple[range, Labels]]:
    """Returns the references that each stretch cites: the list after it or, for an appendix, the one before."""
    scopes: list[tuple[range, Labels]] = []
    labels: dict[str, int] = {}
    own_list = range(0)
    for listed in lists:
        if listed.entries:
            own_list = range(own_list.stop, own_list.stop + len(listed.entries))
            own = {label: position for label, position in zip(listed.labels, own_list, strict=True) if label}
            # A list that counts on from the last one is its second half.
            labels = {} if not labels.keys().isdisjoint(own) else labels
            labels.update(own)
        scopes.append((own_list, labels))
    return scopes


def _paragraphs(blocks: list[Block], joiner: LineJoiner, first_number: int) -> Iterator[_Paragraph]:
    section, chapter, headed_at = "", "", 0
    for number, block in enumerate(blocks, first_number):
        lines = [line.text for line in block.lines]
        pieces = joiner.pieces(lines)
        text = "".join(pieces)
        if block.is_heading:
            section, headed_at = heading_name(text), number
            chapter = section if opens_chapter(section) else chapter
        elif not KEYWORDS_LABEL.match(text) and not (
            is_back_matter(section) and number - headed_at < _BACK_MATTER_BLOCKS
        ):
            starts = [0, *accumulate(map(len, pieces[:-1]))]
            printed = PrintedText.of_lines(lines, pieces, [line.printed for line in block.lines])
            yield _Paragraph(text, number, section, chapter, starts, block.lines, printed)


def _note_citations(paragraph: _Paragraph, cited_in_notes: Sequence[tuple[int, ...]]) -> Iterator[PrintedCitation]:
    """Yields a citation at each number that calls a note, of the works that the note cites."""
    for line, start in zip(paragraph.lines, paragraph.line_starts, strict=True):
        raised = defaultdict(list)
        for found in RAISED_NUMBER.finditer(paragraph.text, start, start + len(line.text)) if line.calls else ():
            raised[found[0]].append(found.span())
        for call in line.calls:
            if span := _span_of(call, raised[call.mark], paragraph.text):
                cited = cited_in_notes[call.note]
                yield PrintedCitation(*_with_commas(paragraph.text, *span), cited, (span,) * len(cited))


def _span_of(call: NoteCall, spans: list[Span], text: str) -> Span | None:
    """Returns the call's own span, of those in its line that have its number."""
    if call.earlier is not None:
        return spans[call.earlier] if call.earlier < len(spans) else None
    # Where a number stands twice, the one after a unit or a digit is an exponent.
    not_exponents = [(start, end) for start, end in spans if not _UNIT.search(text[max(0, start - 3) : start])]
    return max(not_exponents or spans, default=None)


def _with_commas(text: str, start: int, end: int) -> tuple[int, int]:
    """Returns a call's span with any commas that join it to other raised numbers."""
    return start - bool(_JOINING_COMMA.match(text, start - 1)), end + bool(_JOINING_COMMA.match(text, end))


def _without_calls(text: str, calls: list[PrintedCitation]) -> str:
    """Returns the text, of the same length, with daggers for the calls, which would pass for references' numbers."""
    characters = list(text)
    for call in calls:
        characters[call.start : call.end] = "†" * (call.end - call.start)
    return "".join(characters)


def _sentences(paragraph: _Paragraph, citations: list[PrintedCitation]) -> Iterator[BodySentence]:
    """Yields the paragraph's sentences that are whole prose, each with its citation marks."""
    cleaned = CleanedText(paragraph.text, citations)
    names = {
        (cleaned.cleaned_offset(found.start), found.references): found.names for found in citations if found.references
    }
    marks = sorted(names)
    offsets = [offset for offset, _ in marks]
    line_starts = list(map(cleaned.cleaned_offset, paragraph.line_starts))
    for span_start, end in _spans(cleaned.text):
        span = cleaned.text[span_start:end]
        text = _LEADING_MATTER.sub("", span, count=1).rstrip()
        start = span_start + len(span.rstrip()) - len(text)
        # A mark between two sentences belongs to the first.
        own = marks[(bisect_right if span_start else bisect_left)(offsets, span_start) : bisect_right(offsets, end)]
        is_whole = ends_sentence(text) and not (span_start == 0 and text.split(" ")[0].islower())
        if (is_whole or (own and len(text) > 40)) and is_sentence(text):
            quotation = PrintedQuote(paragraph.printed, cleaned, span_start, end)
            yield BodySentence(
                text=text,
                page=paragraph.lines[bisect_right(line_starts, start) - 1].page,
                paragraph=paragraph.number,
                section=paragraph.section,
                marks=tuple(
                    ReferenceMark(
                        min(max(0, offset - start), len(text)), cited, tuple(map(quotation.find, names[offset, cited]))
                    )
                    for offset, cited in own
                ),
                chapter=paragraph.chapter,
                written=quotation.text,
            )


def _spans(text: str) -> Iterator[tuple[int, int]]:
    for start, end in sentence_spans(text) if text else ():
        yield from pairwise((start, *(found.end() for found in _MISSED_END.finditer(text, start, end)), end))
