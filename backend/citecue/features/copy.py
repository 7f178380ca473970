"""A copy of a .docx or .odt, with live citations in place of its [?] marks."""

from base64 import b64encode

from citecue.engine import Engine
from citecue.errors import RequestError
from citecue.features.fields import Fields, Json
from citecue.features.items import find_item
from citecue.features.live import FieldWriter
from citecue.features.uploads import refusing, uploaded
from citecue.limits import MOST_CITED_TOGETHER
from citecue_indexer.office.codes import FieldCode
from citecue_indexer.office.flow import MARK


def copy(engine: Engine, request: object) -> Json:
    fields = Fields(request, ("content", "name", "citations"))
    office = uploaded(fields)
    writer = FieldWriter(engine.catalogue, (citation.code for citation in office.citations), office.preferences)
    codes = {}
    for entry in fields.objects("citations", ("start", "items")):
        start = entry.number("start", -1, 0, len(office.text))
        ids = entry.texts("items", MOST_CITED_TOGETHER)
        if not MARK.match(office.text, start) or not ids:
            raise RequestError("Each of “citations” needs “items”, and the “start” that /v1/fill gave for its mark.")
        codes[start] = writer.citing([find_item(engine.catalogue, id) for id in ids], FieldCode({}))
    with refusing(fields.text("name") or "The file"):
        return {"content": b64encode(office.with_citations(codes)).decode(), "notices": [office.preferences.next_step]}
