"""The edit that cites a work at the cursor, joining a citation that is already there."""

import re
from dataclasses import replace

from citecue.bibliography.keys import citation_text, reference
from citecue.editing import Edit, Style
from citecue.lsp.buffers import Buffer
from citecue.lsp.slots import slot_at
from citecue_indexer.text.markup.places import SourceCitation

_MARK = "[?]"
_REST_OF_WORD = re.compile("(?<=[A-Za-zÀ-ɏ0-9])[A-Za-zÀ-ɏ0-9]+")


def insertion(buffer: Buffer, cursor: int, key: str) -> Edit | None:
    """None if the citation there has that work already."""
    text, format = buffer.text, buffer.format
    around = next((citation for citation in buffer.citations if citation.start < cursor <= citation.end), None)
    if around and any(cited.key == key for cited in around.keys):
        return None
    slot = slot_at(text, cursor, format)
    if slot and (slot.start == slot.end or not around):
        start, end, written = slot.filled(text, key, format)
        return Edit(start, end, written + slot.closing)
    if around:
        return _joined(text, around, key, format)

    style = Style(buffer.project)
    if (mark := text.find(_MARK, max(0, cursor - len(_MARK)), cursor + len(_MARK))) >= 0:
        return style.at_mark(text, mark, mark + len(_MARK), [key])
    place = within.end() if (within := _REST_OF_WORD.match(text, cursor)) else cursor
    edit = style.at_end(text, place, key)
    return replace(edit, text=edit.text.lstrip()) if text[place - 1 : place] in "~([" else edit


def _joined(text: str, citation: SourceCitation, key: str, format: str) -> Edit:
    end = citation.end
    if text[citation.start] == "\\":
        return Edit(end - 1, end - 1, f",{key}")
    if format == "typst":
        return Edit(end, end, f" {reference(key, format)}")
    if text[citation.start] == "[":
        return Edit(end - 1, end - 1, f"; {reference(key, format)}")
    return Edit(end, end, f" {citation_text([key], format)}")
