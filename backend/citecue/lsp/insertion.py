"""The edit that cites a work at the cursor, joining a citation that is already there."""

import re
from collections import Counter

from citecue.bibliography.keys import citation_text, reference
from citecue.lsp.buffers import Buffer
from citecue.lsp.slots import slot_at
from citecue_indexer.text.markup.places import SourceCitation

Edit = tuple[int, int, str]

_MARK = "[?]"
_REST_OF_WORD = re.compile("(?<=[A-Za-zÀ-ɏ0-9])[A-Za-zÀ-ɏ0-9]+")
_IN_PARENTHESES = re.compile(r"\\(?:cite|citep|parencite|autocite|footcite|supercite)(?![A-Za-z])")


def insertion(buffer: Buffer, cursor: int, key: str) -> Edit | None:
    """None if the citation there has that work already."""
    text, format = buffer.text, buffer.format
    around = next((citation for citation in buffer.citations if citation.start < cursor <= citation.end), None)
    if around and any(cited.key == key for cited in around.keys):
        return None
    slot = slot_at(text, cursor, format)
    if slot and (slot.start == slot.end or not around):
        start, end, written = slot.filled(text, key, format)
        return start, end, written + slot.closing
    if around:
        return _joined(text, around, key, format)

    written = citation_text([key], format)
    if format == "latex":
        commands = (
            command for source in buffer.project.sources.values() for command in _IN_PARENTHESES.findall(source)
        )
        usual = next((command for command, _ in Counter(commands).most_common(1)), r"\cite")
        written = usual + written.removeprefix(r"\cite")
    if (mark := text.find(_MARK, max(0, cursor - len(_MARK)), cursor + len(_MARK))) >= 0:
        start, end = mark, mark + len(_MARK)
    else:
        within = _REST_OF_WORD.match(text, cursor)
        start = end = within.end() if within else cursor
    before = " " if re.match(r"[^\s~(\[（\u3000-\u9fff]", text[start - 1 : start]) else ""
    return start, end, before + written + (" " if re.match(r"\w", text[end : end + 1]) else "")


def _joined(text: str, citation: SourceCitation, key: str, format: str) -> Edit:
    end = citation.end
    if text[citation.start] == "\\":
        return end - 1, end - 1, f",{key}"
    if format == "typst":
        return end, end, f" {reference(key, format)}"
    if text[citation.start] == "[":
        return end - 1, end - 1, f"; {reference(key, format)}"
    return end, end, f" {citation_text([key], format)}"
