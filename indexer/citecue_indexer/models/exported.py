"""The encoder as ONNX, which starts in a second and needs no torch."""

import hashlib
import json
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import onnxruntime
from tokenizers import Tokenizer

from citecue_indexer.arrays import Floats, Ints
from citecue_indexer.errors import ModelError
from citecue_indexer.home import Home, write_json
from citecue_indexer.models.encoder import Encoder, EncoderInfo

if TYPE_CHECKING:
    from citecue_indexer.models.torch_network import TorchNetwork


def is_exported(home: Home, identity: str) -> bool:
    return all((_folder(home, identity) / name).exists() for name in ("info.json", "model.onnx", "tokenizer.json"))


def export(home: Home, network: "TorchNetwork") -> None:
    folder = _folder(home, network.info.identity)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    network.export(folder / "model.onnx")
    network.tokenizer.save(str(folder / "tokenizer.json"))
    write_json(folder / "info.json", asdict(network.info))  # last, as the sign that the rest is whole


def remove_other_exports(home: Home, in_use: list[str]) -> None:
    for folder in home.encoders.glob("*"):
        if folder not in [_folder(home, identity) for identity in in_use]:
            shutil.rmtree(folder, ignore_errors=True)  # on Windows a server may hold it open; the next sync gets it


def load_exported(home: Home, identity: str) -> Encoder:
    folder = _folder(home, identity)
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # idle threads would drain a battery
    onnxruntime.disable_telemetry_events()
    try:
        info = EncoderInfo(**json.loads((folder / "info.json").read_bytes()))
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        session = onnxruntime.InferenceSession(folder / "model.onnx", options, providers=["CPUExecutionProvider"])
    except Exception as error:  # both libraries raise bare Exception
        raise ModelError(
            f"The encoder in {folder} cannot be loaded: {error}. Delete that folder and run `citecue index`."
        ) from error

    def network(ids: Ints, mask: Ints) -> tuple[Floats, Floats]:
        vectors, states = session.run(None, {"ids": ids, "mask": mask})
        return vectors, states

    return Encoder(info, tokenizer, network)


def _folder(home: Home, identity: str) -> Path:
    return home.encoders / hashlib.sha256(identity.encode()).hexdigest()[:12]
