"""Trains the move tagger of one encoder.

python -m benchmarks.abstract_moves.train english              # writes the shipped weights
python -m benchmarks.abstract_moves.train english --compare    # the three heads, on dev data
python -m benchmarks.abstract_moves.train english --csabstruct FILE    # weights from CSAbstruct alone
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save_file

from benchmarks.abstract_moves.model_labelled import model_labelled
from benchmarks.abstract_moves.network import HEADS, SHIPPED_HEAD, Labelled, predict, train
from benchmarks.abstract_moves.sets import Abstract, csabstruct_alone, for_training, held_out, single_sentences
from benchmarks.common.data import parser_for, report
from benchmarks.common.encoder import CachedEncoder
from citecue_core.models.heads import WEIGHTS
from citecue_core.models.heads.abstract_moves import tagger_inputs, word_codes
from citecue_core.models.hub import BUILT_IN, ENGLISH, MULTILINGUAL
from citecue_core.moves.labels import Move

ENSEMBLE = 5
# The sets draw the line between the moves differently. The model-labelled abstracts, which weigh 1, settle it.
MODEL_LABELLED_REPEATS = 2
CSABSTRUCT_WEIGHT, OTHER_WEIGHT = 0.8, 0.4

# At most this many abstracts are taken from each set, since no one field or label scheme should outweigh the rest.
_IN_ENGLISH = {
    "csabstruct": None,
    "pmc_rct_structured": 600,
    "raamove": None,
    "samd": 800,
    "chinaxiv_structured_en": None,
}
TRAINING = {
    ENGLISH: _IN_ENGLISH | {"chinaxiv_structured_zh": 120},
    MULTILINGUAL: _IN_ENGLISH | {"chinaxiv_structured_zh": 900},
}
SINGLES = {
    ENGLISH: {"csabstruct": 300, "pmc_rct_structured": 150, "samd": 150},
    MULTILINGUAL: {"csabstruct": 300, "pmc_rct_structured": 120, "chinaxiv_structured_zh": 250},
}
DEV = {
    ENGLISH: ("csabstruct", "pmc_rct_structured"),
    MULTILINGUAL: ("csabstruct", "pmc_rct_structured", "chinaxiv_structured_zh"),
}


class Inputs:
    """Turns abstracts into a head's inputs, standardised as the training sentences are."""

    def __init__(self, encoder: CachedEncoder, training: Sequence[Abstract]) -> None:
        self._encoder = encoder
        states = np.concatenate([output.states for output in encoder.documents([a.passage for a in training])])
        self.mean, self.std = states.mean(axis=0), states.std(axis=0)

    def __call__(self, abstracts: Sequence[Abstract], weight: float = 1) -> list[Labelled]:
        return [
            Labelled(
                torch.from_numpy(tagger_inputs(output.states, self.mean, self.std)),
                [torch.from_numpy(word_codes(sentence)) for sentence in abstract.passage.sentences],
                torch.tensor([[move in allowed for move in Move] for allowed in abstract.allowed]),
                weight * torch.tensor(abstract.agreement) ** 2,
            )
            for abstract, output in zip(abstracts, self._encoder.documents([a.passage for a in abstracts]), strict=True)
        ]


def weighted(inputs: Inputs, sets: Mapping[str, list[Abstract]], own: Sequence[Abstract]) -> list[Labelled]:
    weights = {name: CSABSTRUCT_WEIGHT if name == "csabstruct" else OTHER_WEIGHT for name in sets}
    return [one for name in sets for one in inputs(sets[name], weights[name])] + MODEL_LABELLED_REPEATS * inputs(own)


def compare(inputs: Inputs, sets: Mapping[str, list[Abstract]], dev_sets: Sequence[str]) -> None:
    """Holds out every third model-labelled abstract, also from the set that it was drawn from."""
    own = model_labelled()
    dev = {name: inputs(held_out(name, "dev")) for name in dev_sets} | {"model_labelled": inputs(own[::3])}
    unseen = {abstract.passage for abstract in own[::3]}
    rest = {name: [a for a in abstracts if a.passage not in unseen] for name, abstracts in sets.items()}
    training = weighted(inputs, rest, [a for a in own if a.passage not in unseen])
    for head in HEADS:
        model = train(head, training, seed=0)
        accuracy = {}
        for name, abstracts in dev.items():
            chosen = predict([model], abstracts).argmax(dim=1, keepdim=True)
            is_right = torch.cat([a.allowed for a in abstracts]).gather(1, chosen)
            accuracy[name] = round(100 * is_right.float().mean().item(), 1)
        report(head=head, **accuracy)


def write_ensemble(inputs: Inputs, training: list[Labelled], path: Path) -> None:
    members = [train(SHIPPED_HEAD, training, seed).state_dict() for seed in range(ENSEMBLE)]
    weights = {name: torch.stack([member[name] for member in members]).half().numpy() for name in members[0]}
    save_file(weights | {"mean": inputs.mean, "spread": inputs.std}, path)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("encoder", choices=BUILT_IN)
    parser.add_argument("--compare", action="store_true")
    parser.add_argument("--csabstruct", type=Path, metavar="FILE")
    arguments = parser.parse_args()

    encoder = CachedEncoder(arguments.encoder)
    if arguments.csabstruct:
        inputs = Inputs(encoder, csabstruct_alone())
        write_ensemble(inputs, inputs(csabstruct_alone()), arguments.csabstruct)
        return
    sets = {name: for_training(name, most) for name, most in TRAINING[arguments.encoder].items()}
    inputs = Inputs(encoder, [abstract for abstracts in sets.values() for abstract in abstracts])
    if arguments.compare:
        compare(inputs, sets, DEV[arguments.encoder])
    else:
        sets["singles"] = [a for name, most in SINGLES[arguments.encoder].items() for a in single_sentences(name, most)]
        training = weighted(inputs, sets, model_labelled())
        write_ensemble(inputs, training, WEIGHTS / f"moves-{arguments.encoder}.safetensors")


if __name__ == "__main__":
    main()
