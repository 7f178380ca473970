"""Asks every route, with requests that are made from whatever library the server has."""

import base64
import json
import subprocess
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from benchmarks.replies.recorder import Recorder

Item = dict[str, Any]

_ITEMS_ASKED = 8
_SYNTAX = {  # Each format has a suffix, the line that names a bibliography, and a citation.
    "markdown": (".md", "---\nbibliography: refs.bib\n---", "[@{}]"),
    "latex": (".tex", "\\documentclass{article}\\bibliography{refs}\\begin{document}", "\\cite{{{}}}"),
    "typst": (".typ", '#bibliography("refs.bib")', "@{}"),
    "plain": (".txt", "", "[@{}]"),
}
_MISTAKES: list[tuple[str, object]] = [
    ("suggest", {}),
    ("suggest", b"{"),
    ("suggest", []),
    ("suggest", {"before": 1}),
    ("suggest", {"before": "x", "colour": "red"}),
    ("suggest", {"before": "x", "limit": 0}),
    ("suggest", {"before": "x", "limit": True}),
    ("suggest", {"before": "x", "format": "rtf"}),
    ("suggest", {"before": "x", "cited": [{}]}),
    ("suggest", {"before": "x", "filter": {"tags": ["no such tag"]}}),
    ("suggest", {"before": "x", "filter": {"year_from": "then"}}),
    ("suggest", {"before": "x", "filter": {"colour": []}}),
    ("suggest", {"before": "x", "filter": 3}),
    ("search", {"moves": ["dance"]}),
    ("similar", {}),
    ("similar", {"item": "nobody"}),
    ("check", {}),
    ("check", {"document": "relative.md"}),
    ("fill", {"text": "x", "min_confidence": 2}),
    ("copy", {"content": "AAAA"}),
    ("field", {"items": []}),
    ("moves", {}),
    ("join", {"items": ["nobody"]}),
    ("pause", {}),
    ("items/nobody", None),
    ("items?limit=-1", None),
    ("nowhere", {}),
]


def ask_every_route(server: Recorder, scratch: Path, documents: Sequence[Path]) -> None:
    for route in ("/hello?challenge=1", "status", "collections", "page-secret", "items?limit=3&offset=2"):
        server.ask(route)
    library = [item for item in server.ask("items?limit=1000")["items"] if item["csl"].get("abstract")]
    items = library[:: max(1, len(library) // _ITEMS_ASKED)]
    server.ask("missing", {"limit": 5})
    _read(server, items)
    _search(server, items)
    for path in (*_write_drafts(scratch, items), *documents):
        _edit(server, path, items)
    for route, body in _MISTAKES:
        server.ask(route, body)
    _change(server, items)


def run_commands(server: Recorder, command: Sequence[str], scratch: Path) -> None:
    """Runs the commands that print JSON, on the drafts that `ask_every_route` wrote."""
    calls = [
        ["search", "accuracy", "--move", "result"],
        ["duplicates"],
        ["missing"],
        ["file"],
        ["suggest", "Deep networks [?]."],
    ]
    for draft in sorted(scratch.glob("draft.*")):
        calls += [["suggest", draft.name], ["check", draft.name], ["fill", draft.name, "--auto"]]
    for call in calls:
        done = subprocess.run([*command[:-1], *call, command[-1], "--json"], cwd=scratch, capture_output=True)
        server.keep(" ".join(call), done.returncode, json.loads(done.stdout or "null"))
    for path in sorted([*scratch.glob("*.bib"), *(scratch / f"draft{syntax[0]}" for syntax in _SYNTAX.values())]):
        server.keep(path.name, 0, path.read_text(encoding="utf-8"))


def _claim(item: Item) -> str:
    return str(item["csl"]["abstract"]).split(". ")[0].rstrip(".")


def _read(server: Recorder, items: list[Item]) -> None:
    for item in items:
        server.ask(f"items/{quote(item['citekey'])}")
        server.ask("similar", {"item": item["id"]})
        server.ask("similar", {"text": _claim(item), "limit": 3})
        server.ask("moves", {"text": item["csl"]["abstract"]})
        server.ask("suggest", {"before": _claim(item), "cited": [{"citekey": items[0]["citekey"]}], "limit": None})
        for typed in ("", item["citekey"][:2], item["citekey"], "zzzz"):
            server.ask("complete", {"before": _claim(item), "typed": typed, "limit": 5})
    server.ask("suggest", {"before": "Bread rises best in a warm kitchen, as Baker (1901) found \ud83d", "after": "."})
    server.ask("suggest", {"before": "", "filter": {"year_from": 2010, "items": []}})
    server.ask("moves", {"sentences": ["We asked forty people.", "Most agreed."]})
    server.ask("abstracts", {"items": [*(item["id"] for item in items), "nobody"]})
    entries = [{"citekey": "x", "title": i["title"], "author": i["authors"][0], "year": i["year"]} for i in items]
    server.ask("identify", {"entries": [*entries, {"citekey": items[0]["citekey"]}, {"title": "Nothing like it"}]})
    server.ask("file", {})
    server.ask("file", {"item": items[0]["id"]})


def _search(server: Recorder, items: list[Item]) -> None:
    for query in ("", "found no effect", items[1]["title"]):
        for labels in ({}, {"moves": ["result", "method"]}, {"coresc": ["Observation"]}):
            request = {"query": query, "limit": 5, **labels}
            server.ask("search", request)
            for format in ("csv", "markdown"):
                server.ask("table", request | {"format": format})


def _write_drafts(folder: Path, items: list[Item]) -> list[Path]:
    """Writes a draft in each format, with a right, a wrong and an unknown citation, marks, and uncited claims."""
    first, second, *others = items
    entry = f"@article{{{first['citekey']}, title={{{first['title']}}}, author={{{first['authors'][0]}}}}}\n"
    (folder / "refs.bib").write_text(entry, encoding="utf-8")
    keys = [first["citekey"], others[-1]["citekey"], "nobody2000"]
    uncited = [f"{_claim(item)} [?]." for item in others[1:4]] + [f"Studies have shown that {_claim(others[-1])}."]
    for suffix, opening, citation in _SYNTAX.values():
        cited = [
            f"{_claim(i)} {citation.format(key)}." for i, key in zip((first, second, others[0]), keys, strict=True)
        ]
        (folder / f"draft{suffix}").write_text("\n\n".join([opening, *cited, *uncited, ""]), encoding="utf-8")
    _write_docx(folder / "draft.docx", uncited)
    return sorted(folder.glob("draft.*"))


def _write_docx(path: Path, paragraphs: Sequence[str]) -> None:
    schemas = "http://schemas.openxmlformats.org"
    escaped = (text.replace("&", "&amp;").replace("<", "&lt;") for text in paragraphs)
    body = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in escaped)
    main = f'Id="r1" Type="{schemas}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"'
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{schemas}/package/2006/content-types"/>',
        "_rels/.rels": f'<Relationships xmlns="{schemas}/package/2006/relationships"><Relationship {main}/>'
        "</Relationships>",
        "word/document.xml": f'<w:document xmlns:w="{schemas}/wordprocessingml/2006/main"><w:body>{body}</w:body>'
        "</w:document>",
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            archive.writestr(zipfile.ZipInfo(name), text)


def _edit(server: Recorder, path: Path, items: list[Item]) -> None:
    server.ask("check", {"document": str(path), "limit": 1, "thorough": True})
    marks = server.ask("fill", {"document": str(path), "limit": 2})["marks"]
    if zipfile.is_zipfile(path):
        upload = {"name": path.name, "content": base64.b64encode(path.read_bytes()).decode()}
        server.ask("fill", upload | {"min_confidence": 0.1})
        citations = [{"start": mark["start"], "items": [items[0]["id"]]} for mark in marks]
        server.ask("copy", upload | {"citations": citations})
        return
    format = next(name for name, (suffix, *_) in _SYNTAX.items() if suffix == path.suffix)
    text = path.read_text(encoding="utf-8")
    server.ask("fill", {"text": text, "format": format})
    for cursor in (len(text) // 2, text.rfind(".")):
        sides = {"format": format, "before": text[:cursor], "after": text[cursor:]}
        server.ask("suggest", sides)
        server.ask("suggest", sides | {"document": str(path)})


def _change(server: Recorder, items: list[Item]) -> None:
    """Asks the routes that write, and the rest of those that a word processor and the page use."""
    one, other = (item["id"] for item in items[:2])
    code = server.ask("field", {"items": [one]})["code"]
    server.ask("field", {"items": [other], "add_to": code, "fields": [code]})
    server.ask("suggest", {"before": f"{_claim(items[0])} \ufffc. {_claim(items[1])}", "fields": [code]})
    sentence = server.ask(f"items/{quote(one, safe='')}")["sentences"][0]["text"]
    for move in ("other", None):
        server.ask("corrections", {"item": one, "sentence": sentence, "move": move})
    for restore in (False, True):
        server.ask("dismiss", {"findings": ["0123abcd"], "restore": restore})
    saved = server.ask("save-draft", {"id": "one", "text": "A draft.", "name": "One"})
    server.ask("drafts/one")
    server.ask("delete-draft", {"id": "one", "revision": saved["revision"]})
    server.ask("drafts")
    server.ask("invitations", {})
    server.ask("pause", {"paused": True})
    server.ask("duplicates", {})
    server.ask("join", {"items": [one, other]})
    server.ask("split", {"items": [other]})
    server.ask("sync", {})
