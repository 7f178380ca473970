import json
import time

import pytest
from tokenizers import Tokenizer, models

from citecue.api.replies import Verdict
from citecue.doctor import Health, examine
from citecue.engine import load_engine
from citecue_core.errors import ModelError, ProblemKind
from citecue_core.models.entailment import has_judge, store_judge
from citecue_core.models.hub import fetch_judge
from citecue_indexer.stages import judge as stage
from tests.support.fakes import Indexer, paper, write_library


@pytest.fixture
def indexer(tmp_path, monkeypatch):
    """Gives an indexer whose judge is a file of no use. `asked` lists its attempts, which raise any `fault`."""
    monkeypatch.delenv("CITECUE_JUDGE")
    indexer = Indexer(tmp_path, write_library(tmp_path / "library.json", paper("a", "Naps")))
    indexer.asked, indexer.fault = [], None

    def prepare(folder):
        indexer.asked.append(folder)
        if indexer.fault:
            raise indexer.fault
        store_judge(indexer.home, Tokenizer(models.BPE()), lambda path: path.write_bytes(b"no network"))

    indexer.models.prepare_judge = prepare
    return indexer


def diagnosis(indexer, monkeypatch):
    monkeypatch.setattr("citecue_indexer.with_torch.missing_packages", lambda: ["torch"])
    return next(check for check in examine(indexer.home.folder) if check.subject == "judge")


def test_it_is_prepared_once_and_its_coming_and_going_are_new_editions(indexer):
    without = indexer.sync(judge="off").edition
    assert load_engine(indexer.home).judge is None
    ready = indexer.sync(judge="on").edition
    engine = load_engine(indexer.home)

    assert engine.judge is not None
    assert load_engine(indexer.home, previous=engine).judge is engine.judge
    assert without != ready == indexer.sync().edition
    assert indexer.asked == [None]
    assert indexer.sync(judge="off").edition != ready
    assert load_engine(indexer.home, previous=engine).judge is None
    assert not indexer.home.judge.exists()


def test_the_environment_decides_only_while_nothing_is_chosen(indexer, monkeypatch, tmp_path):
    monkeypatch.setenv("CITECUE_JUDGE", "off")
    indexer.sync()
    assert indexer.asked == []
    indexer.sync(judge=str(tmp_path))
    assert indexer.asked == [tmp_path]


@pytest.mark.parametrize("fault", [ModelError("The hub is out of reach."), OSError("The hub is out of reach")])
def test_a_failure_is_a_problem_and_is_tried_again_later_or_on_request(indexer, monkeypatch, fault):
    indexer.fault = fault
    for _ in range(2):
        (problem,) = indexer.sync().problems
        assert problem.kind == ProblemKind.NO_JUDGE
        assert "out of reach" in problem.cause
        assert "reversed findings" in problem.cause
    assert len(indexer.asked) == 1
    assert "out of reach" in diagnosis(indexer, monkeypatch).message
    indexer.sync(judge="on")
    assert len(indexer.asked) == 2

    indexer.fault, later = None, time.time() + 3601
    monkeypatch.setattr(stage.time, "time", lambda: later)
    assert indexer.sync().problems == []
    assert has_judge(indexer.home)


def test_a_damaged_judge_gives_no_verdict_and_is_prepared_again(indexer, monkeypatch):
    indexer.sync()
    assert diagnosis(indexer, monkeypatch).verdict == Health.FAULT
    assert not indexer.home.suspect.exists()
    judge = load_engine(indexer.home).judge
    assert judge("Naps improve recall.", "Naps", ["Naps improve recall."]).verdict == Verdict.ON_TOPIC

    assert [problem.kind for problem in indexer.sync().problems] == [ProblemKind.DAMAGED_JUDGE]
    assert len(indexer.asked) == 2


def test_the_export_of_another_version_is_replaced(indexer):
    indexer.sync()
    (indexer.home.judge / "info.json").write_text(json.dumps({"version": 0}))
    indexer.sync()
    assert len(indexer.asked) == 2


def test_a_folder_with_another_model_is_refused(tmp_path):
    for name in ("model.safetensors", "config.json", "tokenizer.json"):
        with pytest.raises(ModelError, match="DeBERTa"):
            fetch_judge(tmp_path)
        (tmp_path / name).write_text("{}")
    with pytest.raises(ModelError, match="DeBERTa"):
        fetch_judge(tmp_path)
