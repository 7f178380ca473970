"""Exports the built-in encoders and the judge as ONNX."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import onnx
from tokenizers import Tokenizer

from citecue_core.arrays import Floats
from citecue_core.errors import ModelError
from citecue_core.home import Home
from citecue_core.models import exported
from citecue_core.models.encoder import LONGEST_WINDOW, Encoder, EncoderInfo
from citecue_core.models.entailment import store_judge
from citecue_core.models.hub import Checkpoint
from citecue_core.models.onnx import OnnxNetwork
from citecue_indexer.encoders.deberta import deberta
from citecue_indexer.encoders.modernbert import modernbert

LEAST_COSINE = 0.998  # The multilingual encoder falls short, and in int8 it finds fewer works across languages.
_BITS = (8, 7, None)  # They are tried in turn, as sums of 8-bit products can overflow on x86 without VNNI.
JUDGE_BITS = 7  # They overflow nowhere, and with 8 the judge comes no nearer to float32.
_PROBES = (
    "Sleep and memory",
    "We followed 412 nesting pairs over nine seasons, and found that late springs halved the number of fledglings.",
    "Each sample was dried at 60 °C, weighed, and measured twice by X-ray diffraction. " * 8,
)


def export_built_in(home: Home, checkpoint: Checkpoint) -> None:
    """Exports an encoder, in int8 if that agrees with float32 on this very processor."""
    width = json.loads((checkpoint.folder / "config.json").read_bytes())["hidden_size"]
    info = EncoderInfo(checkpoint.name, checkpoint.revision, width, LONGEST_WINDOW)
    tokenizer = Tokenizer.from_file(str(checkpoint.folder / "tokenizer.json"))

    def probed(model: onnx.ModelProto) -> Floats:
        encoder = Encoder(info, tokenizer, OnnxNetwork(model.SerializeToString()))
        return np.array([encoded.vector for encoded in encoder.queries(_PROBES)])

    exact = probed(modernbert(checkpoint.folder, None))
    for bits in _BITS:
        model = modernbert(checkpoint.folder, bits)
        if (probed(model) * exact).sum(axis=1).min() >= LEAST_COSINE:
            break
    exported.export(home, info, tokenizer, _writer(model, checkpoint))


def export_judge(home: Home, checkpoint: Checkpoint) -> None:
    try:
        tokenizer = Tokenizer.from_file(str(checkpoint.folder / "tokenizer.json"))
        model = deberta(checkpoint.folder, JUDGE_BITS)
    except Exception as error:  # A damaged file makes these libraries raise a bare Exception.
        raise ModelError(f"The model in {checkpoint.folder} cannot be read: {error!r}.") from error
    store_judge(home, tokenizer, _writer(model, checkpoint))


def _writer(model: onnx.ModelProto, checkpoint: Checkpoint) -> Callable[[Path], None]:
    weights = f"weights-{checkpoint.revision}"  # onnx refuses a name that it finds in the current folder.
    return partial(onnx.save, model, save_as_external_data=True, location=weights)
