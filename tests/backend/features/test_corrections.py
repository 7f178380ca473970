"""Checks that a corrected move belongs to one paper, and holds in its abstract and its body."""

import json
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from citecue.api.errors import RequestError
from citecue.claims.reading import claim_in, read_work
from citecue.cli.commands import correct as command
from citecue.features.routes import answer
from citecue_core.moves.labels import Move
from citecue_core.moves.tagged import LabelFilter
from citecue_core.store.schema import USER
from citecue_core.store.user import open_user_data
from tests.support.citing_library import QUOTED, CitingLibrary
from tests.support.fakes import Indexer, paper, write_library
from tests.support.routes import correct, search, show_item

SHARED = "Adults tapped their fingers."
NAPS = paper("naps", "Naps and motor learning", f"Sleep matters to all. {SHARED}", DOI="10.1000/naps")
DRUMS = paper("drums", "Drumming in groups", f"Rhythm is social. {SHARED}", author="Roe")
COPY = NAPS | {"id": "copy", "abstract": "Sleep matters to all. Adults tapped their fingers"}
BODY = "Turbidity was measured every hour with a nephelometer. The fish hid whenever turbidity rose."


def synced(folder, *papers):
    indexer = Indexer(folder, write_library(folder / "library.json", *papers))
    indexer.models.body_move = "result"
    indexer.sync()
    return indexer


def last_moves(engine, *keys):
    return [show_item(engine, key)["sentences"][-1]["move"] for key in keys]


@pytest.fixture
def with_bodies(tmp_path):
    for name in ("fish", "crabs"):
        (tmp_path / f"{name}.txt").write_text(f"## Results\n\n{BODY}\n", encoding="utf-8")
    return synced(tmp_path, paper("fish", "Fish", file="fish.txt"), paper("crabs", "Crabs", file="crabs.txt")).engine()


def test_another_paper_with_the_same_sentence_is_left_alone(tmp_path):
    engine = synced(tmp_path, NAPS, DRUMS).engine()
    correct(engine, {"item": "naps", "sentence": SHARED, "move": "method"})
    assert last_moves(engine, "naps", "drums") == ["method", "background"]
    assert [one["citekey"] for one in search(engine, {"moves": ["method"]})["results"]] == ["naps"]


@pytest.mark.parametrize(("one", "other"), [("naps", "copy"), ("copy", "naps")])
def test_duplicates_share_a_correction_which_outlasts_either(tmp_path, one, other):
    indexer = synced(tmp_path, NAPS, COPY)
    engine = indexer.engine()
    assert len(engine.catalogue.works) == 1
    correct(engine, {"item": one, "sentence": SHARED, "move": "method"})
    assert last_moves(engine, one, other) == ["method", "method"]
    correct(engine, {"item": other, "sentence": SHARED})
    assert last_moves(engine, one, other) == ["background", "background"]

    correct(engine, {"item": one, "sentence": SHARED, "move": "result"})
    write_library(indexer.library, *(record for record in (NAPS, COPY) if record["id"] == other))
    indexer.sync()
    assert last_moves(indexer.engine(), other) == ["result"]


def test_a_correction_follows_a_new_citekey_and_can_be_taken_back_under_it(tmp_path):
    indexer = synced(tmp_path, NAPS, DRUMS)
    correct(indexer.engine(), {"item": "naps", "sentence": SHARED, "move": "method"})
    write_library(indexer.library, NAPS | {"id": "doe2020"}, DRUMS)
    indexer.sync()
    engine = indexer.engine()
    assert last_moves(engine, "doe2020", "drums") == ["method", "background"]
    assert not correct(engine, {"item": "doe2020", "sentence": SHARED})["sentence"]["corrected"]


def test_a_body_sentence_is_corrected_for_search_and_claims(with_bodies):
    engine, row = with_bodies, with_bodies.catalogue.works.row("fish")
    catalogue = engine.catalogue

    def seen():
        (nearest,) = read_work(catalogue, claim_in(catalogue, "measured with a nephelometer"), row, 1)
        owners = catalogue.passages.owners[catalogue.passage_moves.holding(LabelFilter((Move.METHOD,)))]
        return nearest.sentence.move, owners.tolist()

    assert seen() == ("result", [])
    reply = correct(engine, {"item": "fish", "sentence": "with a Nephelometer", "move": "method"})
    assert (reply["sentence"]["text"], reply["sentence"]["move"]) == (BODY.split(" The")[0], "method")
    assert seen() == ("method", [row])
    (found,) = search(engine, {"moves": ["method"]})["results"]
    assert [(one["kind"], one["corrected"]) for one in found["sentences"]] == [("body", True)]
    assert correct(engine, {"item": "fish", "sentence": found["sentences"][0]["text"]})["sentence"]["move"] == "result"
    assert seen() == ("result", [])


@pytest.mark.parametrize(
    ("words", "error"), [("turbidity", "2 sentences of fish have"), ("salinity", "no such sentence"), ("?", "no such")]
)
def test_words_must_name_one_sentence(with_bodies, words, error):
    with pytest.raises(RequestError, match=error):
        correct(with_bodies, {"item": "fish", "sentence": words, "move": "method"})


def test_a_quote_is_corrected_as_it_was_shown_with_its_citation_marks(tmp_path):
    indexer = Indexer(tmp_path, CitingLibrary(tmp_path).zotero.path)
    indexer.sync()
    engine = indexer.engine()
    passages = engine.passage_texts(engine.catalogue.passages.ids.tolist()).values()
    item = next(own.item for own in passages if any(own.quote(text).text == QUOTED for text in own.sentences))
    sentence = correct(engine, {"item": item, "sentence": QUOTED, "move": "conclusion"})["sentence"]
    assert (sentence["text"], sentence["move"], sentence["corrected"]) == (QUOTED, "conclusion", True)


def test_answers_that_a_check_has_cached_are_dropped_at_a_correction(with_bodies):
    def cache(_):
        return []

    before = with_bodies.catalogue.derived_from_moves(cache)
    assert with_bodies.catalogue.derived_from_moves(cache) is before
    correct(with_bodies, {"item": "fish", "sentence": "fish hid", "move": "other"})
    assert with_bodies.catalogue.derived_from_moves(cache) is not before


def test_the_command_takes_words_of_a_body_sentence(with_bodies, monkeypatch):
    monkeypatch.setattr(command.Backend, "ask", lambda _, route, request: answer(route, with_bodies, request))

    def run(*arguments):
        return CliRunner().invoke(command.command, ["fish", *arguments, "--home", str(with_bodies.home.folder)]).stdout

    assert "Conclusion  The fish hid whenever turbidity rose. (corrected)" in run("fish hid", "conclusion")
    assert json.loads(run("fish hid", "auto", "--json"))["sentence"]["move"] == "result"


class TestCorrectionsOfVersion2:
    """That version of user.sqlite stored them by sentence alone."""

    GONE = "Snails were slow."

    @pytest.fixture
    def indexer(self, tmp_path):
        indexer = synced(tmp_path, NAPS, DRUMS)
        for file in indexer.home.folder.glob("user.sqlite*"):
            file.unlink()
        with closing(sqlite3.connect(indexer.home.user_database)) as db, db:
            db.executescript(f"{USER.migrations[2]}; PRAGMA user_version = 2")
            db.executemany("INSERT INTO corrections VALUES (?, ?)", [(SHARED, "method"), (self.GONE, "result")])
        return indexer

    @pytest.mark.parametrize("has_synced", [False, True])
    def test_each_paper_keeps_them_and_can_take_back_its_own(self, indexer, has_synced):
        if has_synced:
            indexer.sync()
        engine = indexer.engine()
        assert last_moves(engine, "naps", "drums") == ["method", "method"]
        assert len(search(engine, {"moves": ["method"]})["results"]) == 2
        correct(engine, {"item": "naps", "sentence": SHARED})
        assert last_moves(engine, "naps", "drums") == ["background", "method"]

    def test_a_later_paper_gets_only_one_that_was_waiting_for_it(self, indexer):
        indexer.sync()
        later = paper("late", "Pianists", SHARED, author="Poe"), paper("snails", "Snails", self.GONE, author="Moe")
        write_library(indexer.library, NAPS, DRUMS, *later)
        indexer.sync()
        assert last_moves(indexer.engine(), "late", "snails") == ["background", "result"]
        with open_user_data(indexer.home) as user:
            assert len(user.corrections()) == 3
