"""Trains the models of `needs-citation` and `weak-match` for one encoder, on the open drafts.

    python -m benchmarks.checks.train english [--left-out DIR]

With --left-out it also writes, for each manuscript, models that never saw it, for benchmarks.checks.measure.
"""

import argparse
import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save_file
from scipy import sparse
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from benchmarks.checks.drafts import LabelledDraft, cites, in_papers, load_draft, sentences_in
from benchmarks.common import writing
from benchmarks.common.encoder import CachedEncoder
from citecue.checks.citation_signals import CitationSignals, cited_works
from citecue.checks.cues import CUES, PHRASES, phrases
from citecue.checks.models import WEIGHTS, CheckModels, LexicalModel, Logistic
from citecue.checks.needs_citation import claim_signals, with_cues
from citecue.drafts.sentences import DraftSentence
from citecue.ranking.scaling import signal_matrix
from citecue_core.arrays import Floats, Mask, sigmoid
from citecue_core.models.hub import BUILT_IN

CITING_SHARE = 0.3  # This share of a research paper's statements cite. Each draft is weighted to it.
# eLife's drafts lack the citations of works outside their library, so those that keep few are left out.
_ENCODED_PAPERS, _NEARLY_WHOLE, _FAIRLY_WHOLE = 30, 0.2, 0.12
_PAPERS_WEIGHT = 0.3
_CUE_SCALE = 6.0  # A cue is regularised less than each of a thousand states.
_RANDOM_WORKS = 8
_SUPPORT_DECAY = 0.004


class Trainer:
    def __init__(self, encoder: CachedEncoder) -> None:
        self._drafts = {name: load_draft(name, encoder) for name in writing.OPEN_MANUSCRIPTS}
        self._encoded = {name: draft.encoded() for name, draft in self._drafts.items()}
        self._supports = {name: _support_examples(draft) for name, draft in self._drafts.items()}
        texts = writing.load("elife").earlier_papers
        papers = [sentences_in(texts[name]) for name in sorted(texts)]
        self._papers = _statements([paper for paper in papers if cites(paper).mean() >= _FAIRLY_WHOLE])
        encoded = _statements([paper for paper in papers if cites(paper).mean() >= _NEARLY_WHOLE][:_ENCODED_PAPERS])
        states = np.array([one.states[0] for one in encoder.queries([sentence.text for sentence in encoded])])
        self._encoded_papers = with_cues(encoded, states), cites(encoded)
        self._lexical = cache(self._train_lexical)

    def train(self, names: tuple[str, ...]) -> CheckModels:
        signals = self._supports[names[0]][0]
        inputs, right = (np.concatenate([self._supports[name][part] for name in names]) for part in (1, 2))
        return CheckModels(self._lexical(names), self._claim(names), Logistic(signals, _never_negative(inputs, right)))

    def _train_lexical(self, names: tuple[str, ...]) -> LexicalModel:
        sets, sentences = [self._encoded_papers], []
        for encoded in (self._encoded[name] for name in names):
            kept = [sentence.is_statement for sentence in encoded.sentences]
            sets.append((with_cues(encoded.sentences, encoded.states)[kept], cites(encoded.sentences)[kept]))
            sentences += _statements([encoded.sentences])
        inputs, right = np.concatenate([one for one, _ in sets]), np.concatenate([one for _, one in sets])
        weights = np.concatenate([_weights(labels) for _, labels in sets])
        mean, std = inputs.mean(axis=0), inputs.std(axis=0) + 1e-6
        std[-CUES:] /= _CUE_SCALE
        dense = LogisticRegression(C=0.0007, max_iter=500).fit((inputs - mean) / std, right, weights)
        slopes = dense.coef_[0] / std

        sentences += self._papers
        held = [phrases(sentence.text) for sentence in sentences]
        columns, starts = np.concatenate(held).astype(np.int32), np.cumsum([0, *map(len, held)], dtype=np.int32)
        matrix = sparse.csr_matrix((np.ones(len(columns)), columns, starts), (len(held), PHRASES))
        weights = np.concatenate([weights[len(sets[0][1]) :], np.full(len(self._papers), _PAPERS_WEIGHT)])
        hashed = LogisticRegression(C=0.03, max_iter=500).fit(matrix, cites(sentences), weights)
        return LexicalModel(
            np.append(slopes, dense.intercept_ - slopes @ mean).astype(np.float32),
            np.append(hashed.coef_[0], hashed.intercept_).astype(np.float16).astype(np.float32),
        )

    def _claim(self, names: tuple[str, ...]) -> Logistic:
        """Trains the claim model. Each draft is scored by weights that never saw it, as a user's will be."""
        inputs, right, weights = [], [], []
        for name in names:
            whole, lexical = self._encoded[name], self._lexical(tuple(other for other in names if other != name))
            kept = [sentence.is_statement for sentence in whole.sentences]
            for parts in ([whole], in_papers(whole)):
                signals = [claim_signals(part, lexical) for part in parts]
                inputs.append(np.concatenate([signal_matrix(one, list(one)) for one in signals])[kept])
                right.append(cites(whole.sentences)[kept])
                weights.append(_weights(right[-1]))
        model = LogisticRegression(max_iter=1000).fit(np.vstack(inputs), np.hstack(right), np.hstack(weights))
        return Logistic(list(signals[0]), np.append(model.coef_[0], model.intercept_).astype(np.float32))


def _statements(drafts: Sequence[Sequence[DraftSentence]]) -> list[DraftSentence]:
    return [sentence for sentences in drafts for sentence in sentences if sentence.is_statement]


def _weights(right: Mask) -> Floats:
    """Returns each sentence's weight in training. A draft four times as long counts twice as much."""
    by_class = np.where(right, CITING_SHARE / right.mean(), (1 - CITING_SHARE) / (1 - right.mean()))
    return np.asarray(by_class * np.sqrt(1500 / len(right)), np.float32)


def _support_examples(draft: LabelledDraft) -> tuple[list[str], Floats, Mask]:
    """Returns each true citation and random works in its place, in a draft where other citations are wrong too."""
    text, changed = draft.swapped(seed=0)
    encoded, generator = draft.encoded(text), np.random.default_rng(0)
    cited = cited_works(encoded, draft.catalogue.works.row)
    candidates = CitationSignals(draft.catalogue, encoded, cited)
    rows = []
    for number in (number for number, citation in enumerate(cited) if citation.key.start not in changed):
        signals = candidates.at(number)
        rows.append(
            signal_matrix(signals, list(signals))[
                [candidates.columns[number], *generator.choice(candidates.sample, _RANDOM_WORKS)]
            ]
        )
    return list(signals), np.concatenate(rows), np.tile(np.arange(_RANDOM_WORKS + 1) == 0, len(rows))


def _never_negative(inputs: Floats, right: Mask) -> Floats:
    """Fits a logistic regression with balanced classes, in which no signal counts against a work."""
    std = inputs.std(axis=0) + 1e-6
    values = np.column_stack([inputs / std, np.ones(len(inputs))])
    weights = np.where(right, 0.5 / right.sum(), 0.5 / (~right).sum())

    def loss(slopes: Floats) -> tuple[float, Floats]:
        odds, decayed = values @ slopes, np.append(slopes[:-1], 0)
        cost = weights @ np.logaddexp(0, np.where(right, -odds, odds)) + _SUPPORT_DECAY * decayed @ decayed
        return cost, values.T @ (weights * (sigmoid(odds) - right)) + 2 * _SUPPORT_DECAY * decayed

    found = minimize(loss, np.zeros(values.shape[1]), jac=True, bounds=[(0, None)] * len(std) + [(None, None)]).x
    return np.asarray(found / np.append(std, 1), np.float32)


def save(models: CheckModels, path: Path) -> None:
    arrays: dict[str, NDArray[np.floating]] = {
        "states": models.lexical.states,
        "phrases": models.lexical.phrases.astype(np.float16),
    }
    signals = {"claim": models.claim.signals, "support": models.support.signals}
    path.parent.mkdir(parents=True, exist_ok=True)
    save_file(
        arrays | {"claim": models.claim.weights, "support": models.support.weights},
        path,
        {"signals": json.dumps(signals)},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("encoder", choices=BUILT_IN)
    parser.add_argument("--left-out", type=Path, metavar="DIR")
    arguments = parser.parse_args()

    trainer = Trainer(CachedEncoder(arguments.encoder))
    save(trainer.train(writing.OPEN_MANUSCRIPTS), WEIGHTS / f"{arguments.encoder}.safetensors")
    for name in writing.ENGLISH_MANUSCRIPTS if arguments.left_out else ():
        others = tuple(other for other in writing.OPEN_MANUSCRIPTS if other != name)
        save(trainer.train(others), arguments.left_out / f"{name}.safetensors")


if __name__ == "__main__":
    main()
