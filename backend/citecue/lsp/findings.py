"""What is amiss in an open document."""

from dataclasses import asdict

from citecue.editing import Style
from citecue.features.fields import Json
from citecue.lsp.buffers import Buffer
from citecue.lsp.connection import Connection
from citecue_indexer.text.includes import includes_of

_ROUND_SECONDS = 2  # of the server's time; a long draft takes many rounds, and shows its findings as they come


def check(connection: Connection, buffer: Buffer) -> Json:
    """The reply of the route, with the editor's own kind of finding added."""
    related = {*buffer.project.sources, *buffer.project.bibliographies} - {buffer.path}
    request = {
        "document": buffer.path and str(buffer.path),
        "text": buffer.text,
        "format": buffer.format,
        "unsaved": [{"document": str(path), "text": text} for path, text in buffer.unsaved.items() if path in related],
        "includes": False,
        "seconds": _ROUND_SECONDS,
    }
    reply = connection.ask("check", request)
    unknown = {finding["key"] for finding in reply["findings"] if finding["kind"] == "unknown-key"}
    return reply | {"findings": [*reply["findings"], *_missing_entries(connection, buffer, unknown)]}


def _missing_entries(connection: Connection, buffer: Buffer, unknown: set[str]) -> list[Json]:
    """Keys that the library knows, but that the document would not compile with."""
    bibliography = buffer.bibliography
    cited = (key for citation in buffer.citations for key in citation.keys)
    written_out = (key for text in buffer.project.sources.values() for key in includes_of(text, buffer.format).entries)
    settled = unknown.union(written_out)
    missing = [key for key in cited if key.key not in bibliography.records and key.key not in settled]
    if not missing or not buffer.project.bibliographies or bibliography.faults:
        return []
    names = list({key.key for key in missing})
    ids = connection.ask("identify", {"entries": [{"citekey": name} for name in names]})["items"]
    items = {name: connection.item(id) for name, id in zip(names, ids, strict=True) if id}
    style, findings = Style(buffer.project), []
    for key in missing:
        if item := items.get(key.key):
            citekey = bibliography.key_for(item)
            edit = asdict(style.for_key(buffer.text, key.start, key.end, citekey))
            where = f"the bibliography calls it {citekey}" if bibliography.find(item) else "not in the bibliography"
            findings.append({
                **asdict(key),
                "kind": "missing-entry",
                "message": f"{key.key} is in your library, but {where}.",
                "suggestions": [item | {"citekey": citekey, "edit": edit}],
            })  # fmt: skip
    return findings
