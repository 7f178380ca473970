"""Defines and trains Mao and Chen's three heads, which here run over an abstract's sentences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence, pad_sequence

from citecue_core.models.heads.abstract_moves import KERNELS, WORD_BUCKETS, padding
from citecue_core.moves.labels import Move

WIDTH = 128
EPOCHS = 5
BATCH = 32


@dataclass(frozen=True)
class Labelled:
    """Holds one abstract, with a row for each sentence in every tensor."""

    inputs: Tensor
    words: list[Tensor]
    allowed: Tensor  # It is true for each move that the sentence's label allows.
    weights: Tensor


class Head(nn.Module):
    """Serves as the base of the heads. Each word and pair of words adds to the logits that a head gives."""

    def __init__(self) -> None:
        super().__init__()
        self.wording = nn.EmbeddingBag(WORD_BUCKETS, len(Move), mode="sum")
        nn.init.zeros_(self.wording.weight)

    def logits(self, abstracts: Sequence[Labelled]) -> Tensor:
        """Returns a row for each sentence of all the abstracts."""
        lengths = torch.tensor([len(abstract.inputs) for abstract in abstracts])
        inputs = nn.functional.dropout(torch.cat([abstract.inputs for abstract in abstracts]), 0.5, self.training)
        padded: Tensor = self(pad_sequence(list(torch.split(inputs, lengths.tolist())), batch_first=True), lengths)
        words = [codes for abstract in abstracts for codes in abstract.words]
        counts = torch.tensor(list(map(len, words)))
        by_words: Tensor = self.wording(torch.cat(words), counts.cumsum(0) - counts) / counts[:, None].sqrt()
        return padded[torch.arange(padded.shape[1]) < lengths[:, None]] + by_words


class Linear(Head):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.output = nn.Linear(inputs, len(Move))

    def forward(self, sentences: Tensor, lengths: Tensor) -> Tensor:
        return torch.as_tensor(self.output(sentences))


class TextCnn(Head):
    """Defines the shipped head, which `citecue_core.models.heads.abstract_moves` runs in NumPy."""

    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.projection = nn.Linear(inputs, WIDTH)
        self.convolutions = nn.ModuleList(nn.Conv1d(WIDTH, 100, kernel) for kernel in KERNELS)
        self.dropout = nn.Dropout(0.3)
        self.output = nn.Linear(100 * len(KERNELS), len(Move))

    def forward(self, sentences: Tensor, lengths: Tensor) -> Tensor:
        present = torch.arange(sentences.shape[1]) < lengths[:, None]
        projected = (self.dropout(self.projection(sentences).relu()) * present[..., None]).transpose(1, 2)
        padded = [nn.functional.pad(projected, padding(kernel)) for kernel in KERNELS]
        filtered = torch.cat([convolve(part) for convolve, part in zip(self.convolutions, padded, strict=True)], dim=1)
        return torch.as_tensor(self.output(self.dropout(filtered.relu().transpose(1, 2))))


class BiLstm(Head):
    def __init__(self, inputs: int) -> None:
        super().__init__()
        self.projection = nn.Linear(inputs, WIDTH)
        self.lstm = nn.LSTM(WIDTH, WIDTH // 2, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(0.3)
        self.output = nn.Linear(2 * WIDTH, len(Move))

    def forward(self, sentences: Tensor, lengths: Tensor) -> Tensor:
        projected = self.dropout(self.projection(sentences).relu())
        packed = pack_padded_sequence(projected, lengths, batch_first=True, enforce_sorted=False)
        in_context, _ = pad_packed_sequence(self.lstm(packed)[0], batch_first=True)
        return torch.as_tensor(self.output(torch.cat([projected, self.dropout(in_context)], dim=-1)))


HEADS: dict[str, Callable[[int], Head]] = {"linear": Linear, "textcnn": TextCnn, "bilstm": BiLstm}
SHIPPED_HEAD = "textcnn"


def train(head: str, abstracts: Sequence[Labelled], seed: int) -> Head:
    torch.manual_seed(seed)
    model = HEADS[head](abstracts[0].inputs.shape[1])
    layers = [weights for weights in model.parameters() if weights is not model.wording.weight]
    groups: list[dict[str, Any]] = [{"params": layers}, {"params": [model.wording.weight]}]
    optimiser = torch.optim.AdamW(groups, weight_decay=0.1, fused=True)
    batches = [batch for _ in range(EPOCHS) for batch in torch.split(torch.randperm(len(abstracts)), BATCH)]
    # Few batches have any one word, so words learn faster.
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [2e-3, 3e-2], total_steps=len(batches), pct_start=0.1)
    for numbers in batches:
        optimiser.zero_grad()
        torch.autograd.backward(_loss(model, [abstracts[number] for number in numbers]))
        optimiser.step()
        schedule.step()
    return model.eval()


def _loss(model: Head, batch: list[Labelled]) -> Tensor:
    """Returns the loss on the summed probability of the allowed moves, so that a merged class teaches nothing false."""
    allowed = torch.cat([abstract.allowed for abstract in batch])
    losses = -model.logits(batch).log_softmax(dim=-1).masked_fill(~allowed, -1e4).logsumexp(dim=-1)
    return (losses * torch.cat([abstract.weights for abstract in batch])).mean()


def predict(models: Sequence[Head], abstracts: Sequence[Labelled]) -> Tensor:
    """Returns the models' mean probabilities, for all the sentences in one table."""
    with torch.inference_mode():
        return torch.stack([model.logits(abstracts).softmax(dim=-1) for model in models]).mean(dim=0)
