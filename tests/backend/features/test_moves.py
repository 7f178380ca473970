import subprocess
import sys
from pathlib import Path

import pytest

from citecue.api.errors import RequestError
from citecue.engine import load_engine
from citecue_core.home import Home
from citecue_core.store.index import open_index
from tests.support.fakes import Indexer, paper, write_library
from tests.support.routes import correct, moves, search, show_item, suggest

NAPS = paper("naps", "Naps", "Sleep matters. Adults tapped fingers.")


@pytest.fixture
def indexer(tmp_path):
    indexer = Indexer(tmp_path, write_library(tmp_path / "library.json", NAPS))
    indexer.sync()
    return indexer


def moves_of(reply):
    return [sentence["move"] for sentence in reply["sentences"]]


def test_one_pass_embeds_and_tags(indexer):
    assert indexer.encoder.titles == ["Naps"]
    assert moves_of(show_item(indexer.engine(), "naps")) == ["background", "background"]


def test_the_tagger_picks_only_among_what_a_heading_allows(indexer):
    indexer.models.preferred_move = "conclusion"
    reply = moves(indexer.engine(), {"text": "Methods: We slept. Results and conclusions: It helped."})
    assert moves_of(reply) == ["method", "conclusion"]
    assert reply["sentences"][0]["confidence"] == 1


def test_a_new_tagger_tags_again_without_embedding(indexer):
    indexer.models.preferred_move = "result"
    assert indexer.sync().embedded == 0
    assert moves_of(show_item(indexer.engine(), "naps")) == ["result", "result"]


def test_the_old_moves_serve_until_the_new_tagger_has_read_the_abstract(indexer):
    with open_index(indexer.home) as index:
        index.use_tagging(index.tagging._replace(tagger="newer"))
        assert len(index.embeddings.untagged()) == 1
    assert moves_of(show_item(indexer.engine(), "naps")) == ["background", "background"]


def test_an_encoder_with_no_tagger_borrows_a_built_in_encoder(indexer):
    indexer.sync(encoder="custom")
    catalogue = indexer.engine().catalogue
    assert (catalogue.encoder, catalogue.abstracts.untagged) == ("custom@1", 0)
    assert catalogue.tagging.encoder.startswith("ibm-granite/")


def test_a_correction_shows_everywhere_at_once_and_can_be_taken_back(indexer):
    engine, sentence = indexer.engine(), "Adults tapped fingers."
    assert search(engine, {"moves": ["method"]})["results"] == []
    assert moves_of(correct(engine, {"item": "naps", "sentence": sentence, "move": "method"})) == [
        "background",
        "method",
    ]
    assert search(engine, {"query": "fingers", "moves": ["method"]})["results"][0]["sentences"][0]["corrected"]
    assert suggest(engine, {"before": sentence})["suggestions"][0]["evidence"][0]["move"] == "method"
    assert moves_of(correct(engine, {"item": "naps", "sentence": sentence})) == ["background", "background"]
    with pytest.raises(RequestError, match="no such sentence"):
        correct(engine, {"item": "naps", "sentence": "Never said.", "move": "method"})


def test_a_correction_outlives_an_edit_the_index_and_the_encoder(indexer):
    correct(indexer.engine(), {"item": "naps", "sentence": "Adults tapped fingers.", "move": "method"})
    write_library(indexer.library, NAPS | {"title": "Renamed", "abstract": "New opening. " + NAPS["abstract"]})
    indexer.home.index_database.unlink()
    indexer.sync(encoder="other")
    assert moves_of(show_item(indexer.engine(), "naps")) == ["background", "background", "method"]


@pytest.mark.parametrize(
    "request_", [{}, {"text": "a", "sentences": ["a"]}, {"sentences": "a"}, {"text": "a" * 100_001}]
)
def test_bad_requests(indexer, request_):
    with pytest.raises(RequestError):
        moves(indexer.engine(), request_)


class TestShippedTagger:
    @pytest.fixture(scope="class")
    @classmethod
    def engine(cls, sample_home):
        return load_engine(Home(sample_home))

    def test_a_free_form_abstract_from_a_field_that_it_never_saw(self, engine):
        sentences = [
            "Little is known about how medieval ports financed their harbours.",
            "This study aims to explain why some Baltic towns invested more than others.",
            "We coded 4,200 entries from the toll registers of twelve towns and fitted panel regressions.",
            "Towns with merchant councils spent 38% more on their harbours than the rest (p < .01).",
            "These findings suggest that political institutions shaped early infrastructure.",
        ]
        expected = ["background", "objective", "method", "result", "conclusion"]
        assert moves_of(moves(engine, {"sentences": sentences})) == expected
        assert moves_of(moves(engine, {"text": " ".join(sentences)})) == expected

    @pytest.mark.parametrize(
        ("text", "move"),
        [
            ("Mortality was 12% lower in the treated group (p = .02).", "result"),
            ("Participants were randomly assigned to two groups.", "method"),
        ],
    )
    def test_a_lone_sentence_is_not_taken_for_an_opening(self, engine, text, move):
        assert moves_of(moves(engine, {"text": text})) == [move]

    @pytest.mark.parametrize(
        ("request_", "count"),
        [
            ({"text": " "}, 0),
            ({"sentences": []}, 0),
            ({"sentences": [""]}, 1),
            ({"text": "We present a parser."}, 1),
            ({"text": "We measured the depth of every lake in the region. " * 500}, 500),
        ],
    )
    def test_empty_short_and_endless_abstracts(self, engine, request_, count):
        sentences = moves(engine, request_)["sentences"]
        assert len(sentences) == count
        assert all(sentence["move"] and 0 < sentence["confidence"] <= 1 for sentence in sentences)


@pytest.mark.slow
def test_numpy_runs_the_head_as_torch_trained_it():
    script = Path(__file__).with_name("compare_heads.py")  # It needs a process of its own, away from FAISS.
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert float(done.stdout) < 1e-5
