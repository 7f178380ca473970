"""Reads the sheet of an .xlsx file from its XML."""

import io
import zipfile
from typing import NamedTuple

from lxml import etree


class WorkbookCell(NamedTuple):
    value: str | int
    bold: list[str]
    link: str | None


def read_workbook(content):
    with zipfile.ZipFile(io.BytesIO(content)) as book:
        parts = {name.rpartition("/")[2]: etree.fromstring(book.read(name)) for name in book.namelist()}
    sheet, strings = parts["sheet1.xml"], list(parts["sharedStrings.xml"])
    assert sheet.find(".//{*}f") is None, "A cell holds a formula."
    targets = {one.get("Id"): one.get("Target") for one in parts.get("sheet1.xml.rels", ())}
    links = {one.get("ref"): targets[one.xpath("@*[local-name()='id']")[0]] for one in sheet.iter("{*}hyperlink")}

    def read(cell):
        value, link = cell.findtext("{*}v"), links.get(cell.get("r"))
        if cell.get("t") != "s":
            return WorkbookCell(int(value) if value else "", [], link)
        string = strings[int(value)]
        bold = [run.findtext("{*}t") for run in string.iter("{*}r") if run.find(".//{*}b") is not None]
        return WorkbookCell("".join(string.itertext()), bold, link)

    return [list(map(read, row)) for row in sheet.iter("{*}row")]
