"""Compares the indexer's models on a GPU and on the CPU: their speed, their results, and what a full GPU causes.

python -m benchmarks.performance.measure_gpu english
"""

import gc
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import numpy as np
import torch
from sklearn.metrics import roc_auc_score

from benchmarks.common import writing
from benchmarks.common.data import parser_for, report
from benchmarks.filing import sets
from benchmarks.filing.measure import filing_data
from benchmarks.sentence_vectors.train import library_passages
from citecue_core.arrays import unit
from citecue_core.library.graph import Graph
from citecue_core.models.encoder import Encoded, EncoderInput
from citecue_core.models.graph import GraphData
from citecue_core.models.heads.abstract_moves import shipped_tagger
from citecue_core.models.hub import BUILT_IN, ENGLISH, fetch
from citecue_indexer.filing.text_graph import text_graph
from citecue_indexer.with_torch import filing_gcn, vgae
from citecue_indexer.with_torch.devices import CPU, training_device
from citecue_indexer.with_torch.encoder import TorchNetwork

_Result = TypeVar("_Result")
_BATCH = 32  # The indexer's batches have this size.


def encoding(setting: str) -> Iterator[dict[str, Any]]:
    passages = sorted(library_passages("statistics-book"), key=lambda passage: len(passage.text))
    network = TorchNetwork(fetch(setting))
    tagger, gpu = shipped_tagger(network.info.identity), network.device
    assert tagger

    def read() -> list[Encoded]:
        encoder = network.encoder()
        return [r for at in range(0, len(passages), _BATCH) for r in encoder.documents(passages[at : at + _BATCH])]

    def row(name: str, outputs: list[Encoded], seconds: float) -> dict[str, Any]:
        vectors = np.array([[r.vector for r in run] for run in (outputs, reference)])
        moves = [
            np.concatenate(
                [tagger.probabilities(p.sentences, r.states).argmax(axis=1) for p, r in zip(passages, run, strict=True)]
            )
            for run in (outputs, reference)
        ]
        centred = unit(vectors - vectors.mean(axis=1, keepdims=True))
        nearest = np.argsort(-centred @ centred.mT)[..., 1:11]
        return {
            "encoding": name,
            "abstracts_a_second": round(len(passages) / seconds, 1),
            "least_cosine": round(float((vectors[0] * vectors[1]).sum(axis=1).min()), 6),
            "same_ten_nearest": round(float(np.mean([np.isin(*pair) for pair in zip(*nearest, strict=True)])), 4),
            "same_move": round(float(np.mean(moves[0] == moves[1])), 4),
            "ended_on": network.device.type,
            "half": network.half_precision and network.device != CPU,
        }

    network.device = CPU
    reference, seconds = _timed(read)
    yield row(f"CPU, {torch.get_num_threads()} threads", reference, seconds)
    for network.half_precision in (False, True):
        network.device = gpu
        network.encoder().documents(passages[:_BATCH])  # This loads the kernels.
        yield row("GPU", *_timed(read))
    with _room_for(torch.cuda.memory_allocated() + 2**27):
        yield row("GPU with 128 MB to spare", *_timed(read))


def graph_training(setting: str) -> Iterator[dict[str, Any]]:
    """Compares the VGAEs on a held-out tenth of the edges, since each device draws its own random numbers."""
    acl = writing.load("acl")
    rows = {
        name: row for row, name in enumerate(dict.fromkeys([*(csl["id"] for csl in acl.library), *acl.earlier_papers]))
    }
    cited = {
        (rows[name], rows[key])
        for name, text in acl.earlier_papers.items()
        for key in re.findall(r"@(\w+)", text)
        if key in rows
    }
    edges = np.array(sorted({(min(e), max(e)) for e in cited if e[0] != e[1]}))
    generator = np.random.default_rng(0)
    among_works = generator.permutation(np.flatnonzero(edges[:, 1] < len(acl.library)))
    held = among_works[: len(edges) // 10]
    pairs = np.concatenate([edges[held], generator.integers(len(acl.library), size=(len(held), 2))])
    titles = [EncoderInput((), csl.get("title", "")) for csl in acl.library]
    texts = np.array([output.vector for output in TorchNetwork(fetch(setting)).encoder().documents(titles)])
    data = GraphData(Graph(list(rows), np.delete(edges, held, axis=0)), texts, texts[:0], np.zeros(0, np.int64))

    for name, model, seconds, fell_back in _three_ways(
        lambda device: vgae.train_on(data, device), lambda on_fallback: vgae.train_graph_model(data, on_fallback)
    ):
        scores = model.works(data.graph, texts)[pairs].prod(axis=1).sum(axis=1)
        auc = roc_auc_score(np.arange(len(pairs)) < len(held), scores)
        yield {
            "vgae": name,
            "edges": len(edges),
            "seconds": round(seconds, 1),
            "auc": round(auc, 3),
            "fell_back": fell_back,
        }


def filing_training(setting: str) -> Iterator[dict[str, Any]]:
    topics = sets.load("ohsumed" if setting == ENGLISH else "chinaxiv_clc_zh", "dev")
    data, rows = filing_data(topics), np.arange(topics.labelled, len(topics.texts))
    guesses = []
    for name, scores, seconds, fell_back in _three_ways(
        lambda device: filing_gcn.train_on(data, text_graph(data.words), device)[rows],
        lambda on_fallback: filing_gcn.gcn_scores(data, rows, on_fallback),
    ):
        guesses.append(scores.argmax(axis=1))
        accuracy, same = (
            round(float(np.mean(guesses[-1] == other)), 3) for other in (topics.classes[rows], guesses[0])
        )
        yield {
            "filing": name,
            "seconds": round(seconds, 1),
            "accuracy": accuracy,
            "same_choice": same,
            "fell_back": fell_back,
        }


def _three_ways(
    train_on: Callable[[torch.device], _Result], with_fallback: Callable[[Callable[[], None]], _Result]
) -> Iterator[tuple[str, _Result, float, bool]]:
    """Trains on the CPU, the GPU and a full GPU. Yields each way's name, result and seconds, and if it fell back."""
    yield "CPU", *_timed(lambda: train_on(CPU)), False
    train_on(training_device())  # This loads the kernels.
    yield "GPU", *_timed(lambda: train_on(training_device())), False
    fell_back = threading.Event()
    with _room_for(2**20):
        yield "GPU with no room", *_timed(lambda: with_fallback(fell_back.set)), fell_back.is_set()


@contextmanager
def _room_for(size: int) -> Iterator[None]:
    """Caps this process's allocator, which then fails as it would on a full card."""
    gc.collect()
    torch.cuda.empty_cache()
    torch.cuda.set_per_process_memory_fraction(size / torch.cuda.get_device_properties().total_memory)
    try:
        yield
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)


def _timed(work: Callable[[], _Result]) -> tuple[_Result, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("encoder", choices=BUILT_IN)
    setting = parser.parse_args().encoder
    if not torch.cuda.is_available():
        parser.error("torch sees no CUDA device")
    report(gpu=torch.cuda.get_device_name(), torch=torch.__version__)
    for measure in (encoding, graph_training, filing_training):
        for row in measure(setting):
            report(**row)


if __name__ == "__main__":
    main()
