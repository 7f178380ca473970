"""Writes in a note, for the tests of its suggestions."""

import json
import re
import sys
from contextlib import contextmanager
from urllib.parse import unquote

import psutil

RESIDUAL = "Very deep networks became trainable once residual connections were added"
LOSSES = "People feel losses more keenly than gains"
MODIFIER = "Control" if sys.platform == "darwin" else "Alt"


def start_writing(desk, in_tab=False):
    note = desk.new_note()
    desk.run(f"await {'Zotero.Notes.open' if in_tab else 'ZoteroPane.selectItem'}(args[0])", note)
    desk.see(".citecue-note", "Write a sentence")
    desk.click_into_note()
    return note


def offered(desk, first=""):
    """Returns the titles, once nothing in the list is dimmed."""
    desk.see(".citecue-note li:first-child", first)
    desk.wait("await Zotero.Promise.delay(300); return true")  # The plugin looks at the note five times a second.
    desk.see(".citecue-note .citecue-answers ol:has(li):not(:has([aria-disabled=true]))")
    return desk.texts(".citecue-note .citecue-answers .citecue-title")


def saved(desk, note):
    """Returns the note's text, and the URIs of each live citation in it."""
    html = desk.run("return Zotero.Items.get(args[0]).getNote()", note)
    citations = [json.loads(unquote(data)) for data in re.findall(r'class="citation" data-citation="(.*?)"', html)]
    return re.sub(r"<.*?>", "", html).strip(), [[item["uris"][0] for item in c["citationItems"]] for c in citations]


@contextmanager
def no_answers(desk):
    backend = psutil.Process(desk.backend().address.pid)
    backend.suspend()
    try:
        yield
    finally:
        backend.resume()
