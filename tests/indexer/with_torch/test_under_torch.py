import json
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def found():
    script = Path(__file__).with_name("run_torch.py")  # It needs a process of its own, away from FAISS.
    done = subprocess.run([sys.executable, script], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_gcn_and_its_ablations_learn_several_collections_an_item(found):
    assert min(found["filing"]) > 0.9


def test_numpy_runs_a_body_move_tagger_as_it_was_trained(found):
    assert found["body_moves"] > 0.99


def test_the_shipped_head_reads_the_real_encoders_states(found):
    assert found["moves"] == ["background", "method", "result"]


def test_only_a_lack_of_memory_sends_work_to_the_cpu(found):
    assert found["errors"] == [["ran on the CPU", "told"]] * 3 + [["raised"]]


def test_the_encoder_leaves_a_full_gpu_for_good_and_says_so_once(found):
    assert found["encoding"]["fallbacks"] == 1
    assert found["encoding"]["difference"] < 1e-4


def test_both_built_in_encoders_read_alike_when_exported_and_under_torch(found):
    for vectors, states in found["exports"]:
        assert vectors > 0.995
        assert states > 0.98


def test_the_multilingual_encoder_is_not_rounded(found):
    _, multilingual = found["exports"]
    assert min(multilingual) > 0.9999


def test_the_judges_graph_computes_what_transformers_does(found):
    exact, rounded = found["judge"]
    assert exact < 1e-4
    assert rounded < 0.1
