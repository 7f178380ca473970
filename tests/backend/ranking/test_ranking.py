"""These tests use the fake encoder and the fake combiner."""

from dataclasses import replace

import numpy as np
import pytest

from citecue.ranking import candidates
from citecue.ranking.combiner import Combiner
from citecue.ranking.signals import MONOTONE, SIGNAL_NAMES, SIGNALS
from citecue.ranking.signals.group import Signal, SignalGroup
from citecue_core.errors import ModelError
from tests.support.citing_library import CITING, CLAIM, CitingLibrary
from tests.support.fake_engine import fake_combiner
from tests.support.fakes import Indexer, engine_of, paper
from tests.support.routes import suggest

CORAL = paper("coral", "Heat tolerance of corals", "Reefs feed millions. Corals bleached sooner in acidified water.")
NAPS = paper("naps", "Naps and motor learning", "A nap improved finger tapping.", author="Okafor", year=2015)
TREES = paper("trees", "Urban trees lower summer temperatures")
BLEACHING = {"before": "Acidified water bleaches corals"}


@pytest.fixture
def engine(tmp_path):
    return engine_of(tmp_path, CORAL, NAPS, TREES)


def column(reply, name):
    return [suggestion[name] for suggestion in reply["suggestions"]]


def test_the_combiner_orders_the_works_and_gives_their_confidence(engine):
    reply = suggest(engine, BLEACHING)
    confidences = column(reply, "confidence")
    assert (column(reply, "citekey")[0], reply["nothing_fits"]) == ("coral", False)
    assert confidences[0] > 0.4 > confidences[1] >= confidences[2]

    weights = engine.combiner.weights
    contrary = replace(engine, combiner=replace(engine.combiner, weights=weights | {"linear": -weights["linear"]}))
    assert column(suggest(contrary, BLEACHING), "citekey")[0] != "coral"


def test_confidence_is_low_where_nothing_fits(engine):
    reply = suggest(engine, {"before": "Medieval guilds regulated wool"})
    assert reply["nothing_fits"]
    assert max(column(reply, "confidence")) <= 0.25


@pytest.mark.parametrize("lacking", ["combiner", "embed"])
def test_rank_fusion_stands_in_with_no_confidence(engine, lacking):
    reply = suggest(replace(engine, **{lacking: None}), BLEACHING)
    assert (column(reply, "citekey")[0], reply["nothing_fits"]) == ("coral", False)
    assert column(reply, "confidence") == [None] * 3


@pytest.mark.parametrize("combiner", [fake_combiner(), None], ids=["combiner", "rank fusion"])
def test_a_named_work_comes_first(engine, combiner):
    reply = suggest(replace(engine, combiner=combiner), {"before": "Corals bleach, as Okafor (2015) found"})
    assert column(reply, "citekey")[:2] == ["naps", "coral"]


@pytest.mark.parametrize("changes", [{}, {"embed": None}], ids=["combiner", "keywords alone"])
@pytest.mark.parametrize(("text", "citekey"), [(CITING, "tides"), (CLAIM, "review")])
def test_a_work_is_found_by_what_cites_it_and_by_its_full_text(tmp_path, changes, text, citekey):
    indexer = Indexer(tmp_path, CitingLibrary(tmp_path).zotero.path)
    indexer.sync()
    reply = suggest(replace(indexer.engine(), **changes), {"before": text, "limit": 2})
    assert citekey in column(reply, "citekey")
    assert all(signals[name] >= 0 for signals in column(reply, "signals") for name in MONOTONE)


def test_the_groups_compute_just_the_signals_that_they_declare(engine):
    assert sorted(column(suggest(engine, BLEACHING), "signals")[0]) == sorted(SIGNAL_NAMES)


def test_a_group_in_the_table_is_computed_and_can_be_weighed(engine, monkeypatch):
    def age(inputs):
        return {"age": np.array([2020 - work.best.year for work in inputs.catalogue.works], np.float32)}

    monkeypatch.setattr(candidates, "SIGNALS", (*SIGNALS, SignalGroup((Signal("age"),), for_library=age)))
    assert column(suggest(engine, BLEACHING), "citekey")[0] == "coral"  # The weights do not know it yet.

    weights = {"linear": np.ones(1), "earned": np.zeros(1), "hidden": np.zeros((1, 1))}
    by_age = replace(engine.combiner, signals=["age"], weights=engine.combiner.weights | weights)
    best = suggest(replace(engine, combiner=by_age), BLEACHING)["suggestions"][0]
    assert (best["citekey"], best["signals"]["age"]) == ("naps", 5)


def test_saved_weights_rank_as_before(engine, tmp_path):
    engine.combiner.save(tmp_path / "weights")
    loaded = replace(engine, combiner=Combiner.load(tmp_path / "weights"))
    assert suggest(loaded, BLEACHING) == suggest(engine, BLEACHING)


@pytest.mark.parametrize("names", ["signals", "absolute_signals"])
def test_weights_for_an_unknown_signal_are_refused(tmp_path, names):
    combiner = fake_combiner()
    replace(combiner, **{names: ["moon_phase", *getattr(combiner, names)[1:]]}).save(tmp_path / "weights")
    with pytest.raises(ModelError, match="signals that this version lacks: moon_phase"):
        Combiner.load(tmp_path / "weights")
