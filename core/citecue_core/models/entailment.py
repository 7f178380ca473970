"""Runs the judge's network, which tells whether one English text follows from another, and keeps it in the home."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from citecue_core.arrays import Floats
from citecue_core.errors import ModelError
from citecue_core.home import Home
from citecue_core.models.exported import is_whole, write_export
from citecue_core.models.hub import JUDGE
from citecue_core.models.onnx import core_count, one_core_session

MOST_TOKENS = 256  # A premise and its claim are cut to this, the longer one first.
_MOST_CHARACTERS = 16 * MOST_TOKENS  # The tokenizer would read all of a longer text before it cut any.
_INFO = {"model": "@".join(JUDGE), "version": 1}  # Raising the version has the model exported anew.

Pair = tuple[str, str]
Entailment = Callable[[Sequence[Pair]], Floats]
"""Gives each premise and claim a row of logits: that the claim follows, that it is left open, and that it is false."""


class OnnxEntailment:
    """Reads each pair alone on one core, and as many pairs at a time as there are cores."""

    def __init__(self, folder: Path) -> None:
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._session = one_core_session(folder / "model.onnx")
        except Exception as error:  # Both libraries raise a bare Exception.
            raise ModelError(
                f"The judge in {folder} cannot be loaded: {error}. `citecue index` prepares it again."
            ) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MOST_TOKENS)

    def __call__(self, pairs: Sequence[Pair]) -> Floats:
        with ThreadPoolExecutor(core_count()) as pool:
            return np.array(list(pool.map(self._read, pairs)), np.float32).reshape(-1, 3)

    def _read(self, pair: Pair) -> Floats:
        # The tokenizer refuses half of a surrogate pair, which a client's JSON can hold.
        premise, claim = (text[:_MOST_CHARACTERS].encode(errors="replace").decode() for text in pair)
        ids = np.array([self._tokenizer.encode(premise, claim).ids], np.int64)
        return np.asarray(self._session.run(None, {"ids": ids})[0], np.float32)


def has_judge(home: Home) -> bool:
    try:
        return is_whole(home.judge) and bool(json.loads((home.judge / "info.json").read_bytes()) == _INFO)
    except (OSError, ValueError):
        return False


def store_judge(home: Home, tokenizer: Tokenizer, write_network: Callable[[Path], None]) -> None:
    write_export(home.judge, _INFO, tokenizer, write_network)


def load_judge(home: Home) -> OnnxEntailment:
    """Loads the export. If it is there but cannot be loaded, the home is marked for the next sync to check."""
    try:
        return OnnxEntailment(home.judge)
    except ModelError:
        if has_judge(home):
            home.mark_suspect()
        raise


def remove_damaged_judge(home: Home) -> bool:
    """Marks the export as missing if it cannot be loaded, and returns whether that was so."""
    try:
        if has_judge(home):
            OnnxEntailment(home.judge)
    except ModelError:
        (home.judge / "info.json").unlink()  # The next export clears the rest.
        return True
    return False
