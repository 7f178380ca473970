"""Trains the ranking weights of one encoder on the open writing sets.

    python -m benchmarks.train_combiner english [--left-out DIR]

With --left-out it also writes, for each manuscript, weights that never saw it, and prints their figures.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression
from torch.nn.utils.rnn import pad_sequence

from benchmarks.cache import CachedEncoder
from benchmarks.examples import Example, Examples, examples_of
from benchmarks.writing import CORPORA, ENGLISH_MANUSCRIPTS, OPEN_MANUSCRIPTS
from citecue.ranking.combiner import WEIGHTS, Combiner, closest_leaders, log_odds, table
from citecue.ranking.draft_signals import HISTORY_SIGNALS
from citecue_indexer.arrays import Floats, Ints
from citecue_indexer.models.hub import BUILT_IN, ENGLISH, built_in_name

HIDDEN = 16
STEPS = 1200
FIRST_TIME_WEIGHT = 2.0  # a writer needs less help to find what the draft already cites
CORPUS_WEIGHT = 0.6  # their drafts are partly loose sentences


def train(sets: dict[str, Examples], encoder: str, without: Sequence[str] = ()) -> Combiner:
    sample = next(iter(sets.values())).own[0].candidates
    signals = [name for name in sample.signals if name not in without]
    # Across languages no words are shared, however well a work fits.
    closeness = [name for name in sample.closeness if name != "keywords" or built_in_name(encoder) == ENGLISH]
    combiner = Combiner(encoder, signals, closeness, _ranking_weights(sets, signals))
    return replace(combiner, weights=combiner.weights | _confidence_weights(sets, combiner))


def _ranking_weights(sets: dict[str, Examples], signals: list[str]) -> dict[str, Floats]:
    """Listwise softmax loss."""
    examples = [(name, example) for name, found in sets.items() for example in found.own if example.right.any()]
    tables = [torch.from_numpy(table(example.candidates.signals, signals)) for _, example in examples]
    targets = [torch.from_numpy(example.right / example.answers).float() for _, example in examples]
    chances = torch.tensor([
        FIRST_TIME_WEIGHT**example.first_time * CORPUS_WEIGHT ** (name in CORPORA) / len(sets[name].own)
        for name, example in examples
    ])  # fmt: skip
    spread, mean = torch.std_mean(torch.cat(tables[::5]), dim=0)
    spread += 1e-3
    # Being cited more must never lower a score, so history bypasses the hidden layer and its weights stay positive.
    is_history = torch.tensor([name in HISTORY_SIGNALS for name in signals])

    torch.manual_seed(0)
    linear = torch.zeros(len(signals), requires_grad=True)
    hidden, output = torch.nn.Linear(len(signals), HIDDEN), torch.nn.Linear(HIDDEN, 1, bias=False)
    optimiser = torch.optim.AdamW([linear])
    optimiser.add_param_group({"params": [*hidden.parameters(), *output.parameters()], "weight_decay": 0.5})
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-2, total_steps=STEPS)
    for _ in range(STEPS):
        batch = torch.multinomial(chances, 64, replacement=True).tolist()
        values = (torch.cat([tables[i] for i in batch]) - mean) / spread
        scores = values @ linear + output(torch.tanh(hidden(values * ~is_history)))[:, 0]
        lists = pad_sequence(list(scores.split([len(tables[i]) for i in batch])), batch_first=True, padding_value=-1e9)
        loss = torch.nn.functional.cross_entropy(lists, pad_sequence([targets[i] for i in batch], batch_first=True))
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
        linear.data[is_history] = linear.data[is_history].clamp(min=0)

    scaled = hidden.weight * ~is_history / spread
    weights = {
        "linear": linear / spread,
        "hidden": scaled.T,
        "hidden_bias": hidden.bias - scaled @ mean,
        "output": output.weight[0],
    }
    return {name: tensor.detach().contiguous().numpy() for name, tensor in weights.items()}


def _confidence_weights(sets: dict[str, Examples], combiner: Combiner) -> dict[str, Floats]:
    own = [example for found in sets.values() for example in found.own]
    odds = [log_odds(combiner.scores(e.candidates.signals))[_order(combiner, e)[:10]] for e in own]
    right = [e.right[_order(combiner, e)[:10]] for e in own]
    calibration = LogisticRegression().fit(np.concatenate(odds)[:, None], np.concatenate(right))

    fitting = [example for found in sets.values() for example in (*found.own[::4], *found.narrowed)]
    strangers = [example for found in sets.values() if found.stranger_source in sets for example in found.strangers]
    leaders = [
        closest_leaders(e.candidates.closeness, combiner.closeness, _order(combiner, e)) for e in fitting + strangers
    ]
    fit = LogisticRegression(C=1000, class_weight="balanced", max_iter=1000)
    fit.fit(leaders, [True] * len(fitting) + [False] * len(strangers))
    weights = {
        "calibration": [calibration.coef_[0, 0], calibration.intercept_[0]],
        "fit": fit.coef_[0],
        "fit_bias": fit.intercept_,
    }
    return {name: np.array(values, np.float32) for name, values in weights.items()}


def _order(combiner: Combiner, example: Example) -> Ints:
    return np.argsort(-combiner.scores(example.candidates.signals), kind="stable")


def measure(combiner: Combiner, examples: Examples) -> dict[str, float]:
    drafting = [example for example in examples.own if example.mode == "drafting"]
    hits = [example.right[_order(combiner, example)[:10]] for example in drafting]
    recall = np.array([hit.sum() / example.answers for hit, example in zip(hits, drafting, strict=True)])
    reciprocal = np.array([hit.any() / (hit.argmax() + 1) for hit in hits])
    first = np.array([example.first_time for example in drafting])

    def fits(some: list[Example]) -> Floats:
        return np.array([combiner.fit(e.candidates.closeness, _order(combiner, e)) for e in some], np.float32)

    top_chance = [combiner.chances(combiner.scores(e.candidates.signals)).max() for e in drafting]
    figures = {
        "recall10": recall,
        "mrr10": reciprocal,
        "first_time_recall10": recall[first],
        "first_time_mrr10": reciprocal[first],
        "top_confidence": fits(drafting) * top_chance,
        "top_right": reciprocal == 1,
        "nothing_fits_own": fits(drafting) < 0.5,
        "nothing_fits_other_field": fits(examples.strangers) < 0.5,
    }
    return {name: round(float(np.mean(values)), 3) for name, values in figures.items()}


def save(combiner: Combiner, path: Path) -> None:
    about = {"encoder": combiner.encoder, "signals": combiner.signals, "closeness": combiner.closeness}
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file(combiner.weights, path, {"combiner": json.dumps(about)})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("encoder", choices=BUILT_IN)
    parser.add_argument("--left-out", type=Path, metavar="DIR")
    arguments = parser.parse_args()

    encoder = CachedEncoder(arguments.encoder)
    sets = {name: examples_of(name, encoder) for name in (*OPEN_MANUSCRIPTS, *CORPORA)}
    shipped = train(sets, encoder.info.identity)
    save(shipped, WEIGHTS / f"{arguments.encoder}.safetensors")
    if arguments.left_out:
        for name in ENGLISH_MANUSCRIPTS if arguments.encoder == ENGLISH else ["translation-book-zh"]:
            others = {other: examples for other, examples in sets.items() if other != name}
            combiner = train(others, encoder.info.identity) if name in sets else shipped
            save(combiner, arguments.left_out / f"{name}.safetensors")
            figures = measure(combiner, sets.get(name) or examples_of(name, encoder))
            print(json.dumps({"set": name, **figures}), flush=True)


if __name__ == "__main__":
    main()
