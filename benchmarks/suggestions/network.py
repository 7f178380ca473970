"""Trains the combiner's ranking weights, with a listwise softmax loss."""

from collections.abc import Sequence

import torch
from torch.nn.functional import softplus

from benchmarks.common.writing import CORPORA
from benchmarks.suggestions.examples import Examples
from citecue.ranking.scaling import signal_matrix
from citecue.ranking.signals import MONOTONE
from citecue_core.arrays import Floats

HIDDEN = 32
STEPS = 1000
FIRST_TIME_WEIGHT = 2.0  # A writer needs less help to find what the draft already cites.
CORPUS_WEIGHT = 0.6  # A corpus's drafts are partly loose sentences.
WEIGHT_DECAY = 0.5
EVENNESS = 0.2  # At 1 every set would count the same, and one short paper would be learnt by heart.
_BATCH = 48


def ranking_weights(sets: dict[str, Examples], signals: Sequence[str], is_linear: bool = False) -> dict[str, Floats]:
    """Returns the weights that `Combiner.scores` needs, with the standardisation of its inputs folded into them."""
    usable = {name: [e for e in (*found.own, *found.few_papers) if e.right.any()] for name, found in sets.items()}
    examples = [(name, example) for name, found in usable.items() for example in found]
    matrices = [torch.from_numpy(signal_matrix(example.candidates.signals, signals)) for _, example in examples]
    targets = [torch.from_numpy(example.right / example.answers).float() for _, example in examples]
    sampling_weights = torch.tensor([
        FIRST_TIME_WEIGHT**example.first_time * CORPUS_WEIGHT ** (name in CORPORA) / len(usable[name]) ** EVENNESS
        for name, example in examples
    ])  # fmt: skip
    monotone = torch.tensor([name in MONOTONE for name in signals])
    std, mean = torch.std_mean(torch.cat(matrices[::5]), dim=0)
    std += 1e-2
    mean *= ~monotone
    matrices = [(values - mean) / std for values in matrices]

    torch.manual_seed(0)
    linear = torch.zeros(len(signals), requires_grad=True)
    hidden, output = torch.nn.Linear(len(signals), HIDDEN), torch.nn.Linear(HIDDEN, 2, bias=False)
    torch.nn.init.zeros_(output.weight).requires_grad_(not is_linear)
    optimiser = torch.optim.AdamW([linear], weight_decay=0.05)
    optimiser.add_param_group({"params": [*hidden.parameters(), *output.parameters()], "weight_decay": WEIGHT_DECAY})
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-2, total_steps=STEPS)
    for batch in torch.multinomial(sampling_weights, STEPS * _BATCH, replacement=True).view(STEPS, _BATCH).tolist():
        values = torch.cat([matrices[i] for i in batch])
        added, gate = output((values @ (hidden.weight * ~monotone).T + hidden.bias).tanh()).T
        free, gated = (values @ torch.stack([linear * ~monotone, linear * monotone], dim=1)).T
        scores = free + added + gated * softplus(gate + 0.5)
        lists = torch.split(scores, [len(matrices[i]) for i in batch])
        loss = -torch.cat([one.log_softmax(dim=0) for one in lists]) @ torch.cat([targets[i] for i in batch]) / _BATCH
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        schedule.step()
        linear.data[monotone] = linear.data[monotone].clamp(min=0)

    scaled = hidden.weight * ~monotone / std
    weights = {
        "linear": linear * ~monotone / std,
        "earned": linear * monotone / std,
        "hidden": scaled.T,
        "hidden_bias": hidden.bias - scaled @ mean,
        "output": output.weight.T,
    }
    return {name: tensor.detach().contiguous().numpy() for name, tensor in weights.items()}
