"""Prints the largest difference between the trained head under torch and under NumPy."""

import sys
from pathlib import Path

import numpy as np
import torch

sys.path.insert(0, str(Path(__file__).resolve().parents[3]))

from benchmarks.abstract_moves.network import HEADS, SHIPPED_HEAD, Labelled, predict
from citecue_core.models.heads.abstract_moves import AbstractMoveTagger, tagger_inputs, word_codes

generator = np.random.default_rng(0)
abstracts = [generator.normal(size=(length, 24)).astype("f") for length in (1, 7, 3)]
scale = {"mean": np.zeros(24, "f"), "spread": np.ones(24, "f")}
texts = [[f"We found {'more ' * n}ice." for n in range(len(states))] for states in abstracts]
inputs = [
    Labelled(
        torch.from_numpy(tagger_inputs(states, *scale.values())),
        [torch.from_numpy(word_codes(s)) for s in own],
        None,
        None,
    )
    for own, states in zip(texts, abstracts, strict=True)
]
models = [HEADS[SHIPPED_HEAD](inputs[0].inputs.shape[1]).eval() for _ in range(2)]
for model in models:
    torch.nn.init.normal_(model.wording.weight)
weights = {name: np.stack([model.state_dict()[name] for model in models]) for name in models[0].state_dict()}
in_numpy = np.concatenate(list(map(AbstractMoveTagger("", weights | scale).probabilities, texts, abstracts)))
print(np.abs(in_numpy - predict(models, inputs).numpy()).max())
