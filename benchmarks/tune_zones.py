"""Wang and others' model on ART: a sentence's position is added to every token, and the last layers are tuned.

python -m benchmarks.tune_zones 11 --split test                 # the paper's recipe; 7 for its core classes
python -m benchmarks.tune_zones 11 --split test --position 0    # without the position
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from itertools import groupby

import numpy as np
import torch
import transformers
from torch import Tensor, nn

from benchmarks.zone_sets import ART_MOVES, CORE_CLASSES, art_papers
from citecue_indexer.models.devices import training_device
from citecue_indexer.models.hub import ENGLISH, fetch
from citecue_indexer.models.zones import position_encoding

_LONGEST = 128  # tokens, and twice that with the neighbours


@dataclass(frozen=True)
class Recipe:
    """The paper's, for 11 classes."""

    position: float = 1.0  # the scale of its encoding
    layers: int = 2
    rate: float = 2e-5
    batch: int = 16
    epochs: int = 4
    units: int = 256
    neighbours: int = 0  # sentences on each side, which are then read too, after the headings


@dataclass(frozen=True)
class Sentences:
    ids: Tensor
    lengths: Tensor  # on the CPU, so that trimming a batch does not wait for the GPU
    positions: Tensor
    classes: Tensor


class PositionedClassifier(nn.Module):
    def __init__(self, folder: str, classes: int, recipe: Recipe) -> None:
        super().__init__()
        self.encoder = transformers.AutoModel.from_pretrained(folder, dtype=torch.float32, use_safetensors=True)
        self.encoder.requires_grad_(False)
        layers = next(module for module in self.encoder.modules() if isinstance(module, nn.ModuleList))
        layers[-recipe.layers :].requires_grad_(True)
        self.width = self.encoder.config.hidden_size
        self.mlp = nn.Sequential(
            nn.Dropout(0.1), nn.Linear(self.width, recipe.units), nn.ReLU(), nn.Linear(recipe.units, classes)
        )

    def forward(self, sentences: Sentences, rows: Tensor) -> Tensor:
        lengths = sentences.lengths[rows]
        ids = sentences.ids[rows, : int(lengths.max())]
        mask = (torch.arange(ids.shape[1]) < lengths[:, None]).to(ids.device)
        with torch.autocast(ids.device.type, torch.bfloat16, enabled=ids.is_cuda):
            tokens = self.encoder.get_input_embeddings()(ids) + sentences.positions[rows, None]
            states = self.encoder(inputs_embeds=tokens, attention_mask=mask).last_hidden_state
        return torch.as_tensor(self.mlp(states[:, 0].float()))


def examples(split: str, neighbours: int) -> Iterator[tuple[str, float, str]]:
    """Each sentence's text, its position within the title, abstract or body, and its label."""
    for paper in art_papers(split):
        texts, sections = paper["sentences"], paper["sections"]
        parts = [section if section in ("TITLE", "ABSTRACT") else "" for section in sections]
        for _, part in groupby(range(len(texts)), parts.__getitem__):
            numbers = list(part)
            for place, i in enumerate(numbers, 1):
                text = texts[i]
                if neighbours:
                    before, after = texts[max(0, i - neighbours) : i], texts[i + 1 : i + 1 + neighbours]
                    headings = f"{paper['top_sections'][i]} / {sections[i]} / {10 * place // len(numbers)}"
                    text = f"{headings}\n{text}\nBefore: {' '.join(before)}\nAfter: {' '.join(after)}"
                yield text, place / len(numbers), paper["labels"][i]


def tune(folder: str, classes: Sequence[str], recipe: Recipe, split: str) -> dict[str, float]:
    """The epoch is chosen on the dev papers."""
    device = training_device()
    torch.manual_seed(0)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it would make a plan for each length of batch
    model = PositionedClassifier(folder, len(classes), recipe).to(device)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)

    def read(name: str) -> Sentences:
        texts, positions, labels = zip(*(e for e in examples(name, recipe.neighbours) if e[2] in classes), strict=True)
        longest = _LONGEST * (2 if recipe.neighbours else 1)
        tokens = tokenizer(list(texts), padding=True, truncation=True, max_length=longest, return_tensors="np")
        return Sentences(
            torch.tensor(tokens["input_ids"], device=device),
            torch.tensor(tokens["attention_mask"].sum(axis=1)),
            recipe.position * torch.tensor(position_encoding(np.array(positions), model.width), device=device),
            torch.tensor([classes.index(label) for label in labels], device=device),
        )

    train, dev = read("train"), read("dev")
    epochs = [torch.split(torch.randperm(len(train.ids)), recipe.batch) for _ in range(recipe.epochs)]
    steps = sum(map(len, epochs))
    optimiser = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], recipe.rate, fused=True)
    schedule = transformers.get_scheduler("linear", optimiser, steps // 10, steps)
    best, best_weights = -1.0, {}
    for batches in epochs:
        model.train()
        for rows in batches:
            optimiser.zero_grad()
            torch.autograd.backward(nn.functional.cross_entropy(model(train, rows), train.classes[rows]))
            optimiser.step()
            schedule.step()
        if (accuracy := _accuracy(model, dev)) > best:
            best, best_weights = accuracy, {name: weights.clone() for name, weights in model.state_dict().items()}
    model.load_state_dict(best_weights)
    return {"dev": best} | ({"test": _accuracy(model, read("test"))} if split == "test" else {})


def _accuracy(model: PositionedClassifier, sentences: Sentences) -> float:
    model.eval()
    with torch.no_grad():
        guesses = torch.cat(
            [model(sentences, rows).argmax(dim=1) for rows in torch.split(torch.arange(len(sentences.ids)), 256)]
        )
    return round(100 * (guesses == sentences.classes).float().mean().item(), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("classes", type=int, choices=(11, 7))
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--encoder", default=ENGLISH, help="as for `citecue index`")
    for field in fields(Recipe):
        parser.add_argument(f"--{field.name}", type=type(field.default))
    arguments = vars(parser.parse_args())

    is_core = arguments["classes"] == len(CORE_CLASSES)
    chosen = {field.name: arguments[field.name] for field in fields(Recipe) if arguments[field.name] is not None}
    recipe = Recipe(**({"units": 128, "batch": 32} if is_core else {}) | chosen)
    classes = CORE_CLASSES if is_core else sorted(ART_MOVES)
    accuracy = tune(str(fetch(arguments["encoder"]).folder), classes, recipe, arguments["split"])
    print(json.dumps({"classes": len(classes), **asdict(recipe), **accuracy}))


if __name__ == "__main__":
    main()
