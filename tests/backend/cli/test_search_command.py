"""Checks what `citecue search` prints and writes."""

from pathlib import Path

from click.testing import CliRunner

from citecue.cli import citecue
from tests.support.citing_library import CLAIM, CitingLibrary
from tests.support.fakes import Indexer
from tests.support.routes import search, show_item

CORESC = str(Path(__file__).parents[3] / "coresc")


def test_the_commands_print_pages_links_and_labels(tmp_path, monkeypatch):
    indexer = Indexer(tmp_path, CitingLibrary(tmp_path).zotero.path)
    indexer.models.body_move = "result"
    indexer.sync(coresc=CORESC)
    engine = indexer.engine()
    monkeypatch.setattr("citecue.engine.load_engine", lambda _: engine)

    def run(*arguments):
        return " ".join(CliRunner().invoke(citecue, [*arguments, "--home", str(indexer.home.folder)]).output.split())

    (quote,) = search(engine, {"query": "lumpfish", "moves": ["result"]})["results"][0]["sentences"]
    line = f"Result {CLAIM} [{quote['coresc']}] (page 2) {quote['link']}"
    assert line in run("search", "lumpfish", "--move", "result", "--label", quote["coresc"].lower())
    first = show_item(engine, "review")["sentences"][0]
    assert f"{first['text']} [{first['coresc']}]" in run("show", "review")
