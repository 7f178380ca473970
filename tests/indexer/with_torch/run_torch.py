"""Runs what needs torch, with no GPU: filing, body moves, the exports and a full GPU. Prints what came of it."""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

sys.path.insert(0, str(Path(__file__).resolve().parents[3]))

from benchmarks.body_moves.network import Recipe, packed, train_head
from benchmarks.body_moves.sets import LabelledPassage
from benchmarks.filing.gcn_ablations import WithoutBert, WithoutResidual
from citecue_core.arrays import unit
from citecue_core.home import Home
from citecue_core.models.encoder import EncoderInput
from citecue_core.models.entailment import MOST_TOKENS
from citecue_core.models.heads.body_moves import BodyMoveTagger, shipped_body_move_tagger
from citecue_core.models.hub import ENGLISH, MULTILINGUAL, fetch
from citecue_core.models.onnx import one_core_session
from citecue_core.moves.position import Section, SentencePosition, positions_in
from citecue_indexer.encoders.deberta import deberta
from citecue_indexer.encoders.export import JUDGE_BITS
from citecue_indexer.filing.data import FilingData
from citecue_indexer.filing.text_graph import text_graph
from citecue_indexer.stages.models import DefaultModels
from citecue_indexer.with_torch import filing_gcn
from citecue_indexer.with_torch.devices import CPU, with_fallback
from citecue_indexer.with_torch.encoder import TorchNetwork

torch.set_num_threads(1)
generator = np.random.default_rng(0)
GPU = torch.device("cuda")


def filing():
    """Every item is in two collections."""
    topics = np.arange(90) % 3
    words = [[f"{topic}-{word}" for word in generator.integers(6, size=8)] for topic in topics]
    members = np.eye(3, dtype=bool)[topics].repeat(2, axis=1)
    vectors = unit(generator.normal(size=(90, 8)).astype("f") + 2 * np.eye(8, dtype="f")[topics])
    data = FilingData(vectors, words, np.arange(60), members[:60])
    ablations = WithoutBert, WithoutResidual
    scores = [filing_gcn.train_on(data, text_graph(words), CPU, network)[60:] for network in ablations]
    scores.append(filing_gcn.gcn_scores(data, np.arange(60, 90)))
    return [((own > 0.5) == members[60:]).mean().item() for own in scores]


def body_moves():
    """Only the state of the sentence before tells a sentence's class, so NumPy must line them up as torch does."""
    signs = generator.choice([-1.0, 1.0], size=(300, 4, 1)).astype("f")
    classes = np.pad(signs[:, :-1, 0] > 0, ((0, 0), (1, 0))).astype(int)
    positions = positions_in(Section.METHODS, 4)
    passages = [LabelledPassage(("Text.",) * 4, positions, tuple(frozenset(str(c)) for c in own)) for own in classes]
    recipe = Recipe(width=16, epochs=20, rate=0.03, input_dropout=0, ensemble=2)
    head = BodyMoveTagger.from_bytes(packed(train_head(passages, list(signs), ["0", "1"], recipe)))
    return np.mean(
        [head.probabilities(("Text.",) * 4, positions, own).argmax(axis=1) for own in signs] == classes
    ).item()


def outcome_of(error):
    def work(device):
        if device != CPU:
            raise error
        return "ran on the CPU"

    told = []
    try:
        return [with_fallback(work, GPU, lambda: told.append("told")), *told]
    except RuntimeError:
        return ["raised"]


def shipped_moves(network):
    """Returns the moves of three sentences in the middle of a paper with no headings, so that only their text tells."""
    sentences = [
        "Coral reefs are among the most diverse ecosystems, and are widely known to be threatened by warming.",
        "Samples were dried at 60 °C for two days and weighed on a microbalance.",
        "Growth was 23% lower in the heated tanks than in the controls (Fig. 2).",
    ]
    head, readings = shipped_body_move_tagger(network.info.identity), network.encoder().queries(sentences)
    positions = [SentencePosition(0.5, 0, 0, False)]
    return [head.tag([text], positions, r.states)[0].move for text, r in zip(sentences, readings, strict=True)]


def export_against_torch(name, network):
    """Returns the least cosine of the vectors, and of the states. The long text reaches past the local attention."""
    sentences = ("Owls hunt at night.", "夜间捕食的猫头鹰很少失手。", "We ringed 214 of them, and weighed each twice.")
    passages = [EncoderInput(sentences[:1]), EncoderInput(sentences * 6, "Owls")]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        exported = DefaultModels(Home(Path(folder)), lambda _: None).encoder(name, None, 0)
        pairs = list(zip(exported.documents(passages), network.encoder().documents(passages), strict=True))
    vectors = min(float(ours.vector @ theirs.vector) for ours, theirs in pairs)
    return [vectors, min(float(np.vecdot(unit(ours.states), unit(theirs.states)).min()) for ours, theirs in pairs)]


def judge_against_torch():
    """Returns the worst error of a tiny DeBERTa's logits, in float32 and rounded. Long texts share distances' rows."""
    torch.manual_seed(0)
    sizes = {"vocab_size": 50, "hidden_size": 32, "intermediate_size": 64, "pooler_hidden_size": 32, "num_labels": 3}
    shape = {"num_hidden_layers": 2, "num_attention_heads": 4, "position_buckets": 16, "norm_rel_ebd": "layer_norm"}
    positions = {"relative_attention": True, "share_att_key": True, "position_biased_input": False}
    config = DebertaV2Config(**sizes, **shape, **positions, pos_att_type=["p2c", "c2p"])
    model = DebertaV2ForSequenceClassification(config).eval().requires_grad_(False)
    for weight in model.parameters():
        weight += 0.2 * torch.randn_like(weight)
    texts = [generator.integers(1, 50, size=(1, length)) for length in (3, 9, 40, MOST_TOKENS)]
    expected = np.array([model(torch.from_numpy(ids)).logits.numpy() for ids in texts])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        model.save_pretrained(folder)
        sessions = [one_core_session(deberta(Path(folder), bits).SerializeToString()) for bits in (None, JUDGE_BITS)]
    found = np.array([[session.run(None, {"ids": ids})[0][0] for ids in texts] for session in sessions])
    return np.abs(found - expected).max(axis=(1, 2, 3)).tolist()


def encoding_on_a_full_gpu(network, fallbacks):
    passages = [EncoderInput(("Owls hunt at night. " * n,)) for n in range(1, 16, 2)] * 2
    expected = network.encoder().documents(passages)

    def move(device):
        if device != CPU:
            raise torch.OutOfMemoryError

    network.device, network._module.to = GPU, move
    encoder = network.encoder()
    found = encoder.documents(passages)
    encoder.documents(passages[:1])  # This must not fall back again.
    difference = max(np.abs(one.vector - other.vector).max().item() for one, other in zip(expected, found, strict=True))
    return {"fallbacks": len(fallbacks), "difference": difference}


errors = [
    torch.OutOfMemoryError(),
    RuntimeError("CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling cublasCreate"),
    RuntimeError("MPS backend out of memory"),
    RuntimeError("shapes cannot be multiplied"),
]
found = {"filing": filing(), "body_moves": body_moves(), "errors": list(map(outcome_of, errors))}
found["judge"] = judge_against_torch()
fallbacks = []
network = TorchNetwork(fetch(ENGLISH), lambda: fallbacks.append(True))
network.device = CPU
found["exports"] = [
    export_against_torch(ENGLISH, network),
    export_against_torch(MULTILINGUAL, TorchNetwork(fetch(MULTILINGUAL))),
]
print(json.dumps(found | {"moves": shipped_moves(network), "encoding": encoding_on_a_full_gpu(network, fallbacks)}))
