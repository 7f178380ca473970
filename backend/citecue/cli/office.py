"""What the commands do with a .docx or .odt. They write copies, and never the file itself."""

from collections.abc import Sequence
from pathlib import Path

from citecue.cli.picking import Mark
from citecue.cli.session import Json, Session
from citecue.cli.terminal import byline
from citecue.errors import RequestError
from citecue.features.uploads import refusing
from citecue.filling import unused_name, write_copy
from citecue_indexer.office.codes import FieldCode, read_code
from citecue_indexer.office.document import Comment, OfficeFile
from citecue_indexer.office.flow import MARK
from citecue_indexer.office.opening import read_office


class Copy:
    """Made before any slow work, so that a refusal is quick."""

    def __init__(self, file: Path, output: Path | None, label: str) -> None:
        self._file, self._output, self._label = file, output, label
        self.notices: list[str] = []
        self.office = _read(file)
        if output and output.exists() and output.samefile(file):
            raise RequestError(f"{file} is never written over. Give --output another name, or leave it out.")
        if output and output.suffix.lower() != file.suffix.lower():
            raise RequestError(f"The copy is a {file.suffix} file, as {file.name} is. Give --output that suffix.")

    def marks(self, found: Sequence[Json]) -> list[Mark]:
        """The text that they were found in is kept, whatever is saved while the user picks."""
        self.office = _read(self._file)
        if not all(MARK.match(self.office.text, one["start"]) for one in found):
            raise RequestError(f"{self._file} was saved while it was being read. Run the command again.")
        return [Mark(one, self.office.text) for one in found]

    def cite(self, marks: Sequence[Mark], session: Session) -> list[Json]:
        common = {"fields": self.office.codes, "preferences": self.office.preference_data}
        codes = {}
        for mark in (mark for mark in marks if mark.chosen):
            reply = session.ask("field", common | {"items": [work["id"] for work in mark.chosen]})
            codes[mark.found["start"]] = read_code(reply["code"]) or FieldCode({})
        self.notices += [self.office.preferences.next_step] * bool(codes)
        with refusing(self._file):
            data = self.office.with_citations(codes)
        return self._write(data)

    def comment(self, findings: Sequence[Json]) -> list[Json]:
        """A long check reads the file anew as it goes, so the findings are about what is saved now."""
        comments = [Comment(one["start"], one["end"], _comment_lines(one)) for one in findings]
        with refusing(self._file):
            data = read_office(self._file).with_comments(comments)
        return self._write(data)

    def _write(self, data: bytes) -> list[Json]:
        target = self._output or unused_name(self._file, self._label, self._file.suffix)
        return [write_copy(data, target, self._file, self._label, self.notices)]


def cursor_request(path: Path, paragraph: str | None, column: str | None) -> Json:
    """With no paragraph, at the first [?]. With no column, at that paragraph's first, or else at its end."""
    office = _read(path)
    text = office.text
    if not (span := (0, len(text)) if paragraph is None else office.paragraph(int(paragraph))):
        raise RequestError(f"{path} has no paragraph {paragraph}. Those that are not empty count, from 1.")
    if column:
        start = end = min(span[0] + max(0, int(column) - 1), span[1])
    elif mark := MARK.search(text, *span):
        start, end = mark.span()
    elif paragraph:
        start = end = span[1]
    else:
        raise RequestError(f"{path} has no [?] mark. Add one, or give the place as {path}:PARAGRAPH.")
    return {"before": text[:start], "after": text[end:], "fields": office.codes, "document": str(path.resolve())}


def _read(path: Path) -> OfficeFile:
    with refusing(path):
        return read_office(path)


def _comment_lines(finding: Json) -> list[str]:
    is_elsewhere = finding["part"] not in ("body", "table") and finding["sentence"]
    lines = [finding["message"]] + [f"In the {finding['part']}: “{finding['sentence']}”"] * bool(is_elsewhere)
    for work in finding["suggestions"]:
        chance = "" if work["confidence"] is None else f" ({work['confidence']:.0%})"
        lines.append(f"• {byline(work)}: {work['title']}{chance}")
    return lines
