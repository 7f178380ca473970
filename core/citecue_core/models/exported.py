"""Keeps each encoder in the home as an ONNX export, which starts in a moment and needs no torch."""

import hashlib
import json
import shutil
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from tokenizers import Tokenizer

from citecue_core.errors import ModelError
from citecue_core.home import Home, make_private, write_json
from citecue_core.models.encoder import Encoder, EncoderInfo
from citecue_core.models.onnx import BATCH_TOKENS, OnnxNetwork

_VERSION = 2  # Raising it has every encoder exported anew.


def is_exported(home: Home, identity: str) -> bool:
    return is_whole(_folder(home, identity))


def is_whole(folder: Path) -> bool:
    return all((folder / name).exists() for name in ("info.json", "model.onnx", "tokenizer.json"))


def export(home: Home, info: EncoderInfo, tokenizer: Tokenizer, write_network: Callable[[Path], None]) -> None:
    write_export(_folder(home, info.identity), asdict(info), tokenizer, write_network)


def write_export(folder: Path, info: object, tokenizer: Tokenizer, write_network: Callable[[Path], None]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():  # Windows keeps a file that is open.
        raise ModelError(f"{folder} cannot be replaced. If a server is using it, stop that and start it again.")
    folder.mkdir(0o700, parents=True)
    try:
        write_network(folder / "model.onnx")
        (folder / "tokenizer.json").write_text(tokenizer.to_str(), encoding="utf-8")
    except OSError as error:
        shutil.rmtree(folder, ignore_errors=True)  # Otherwise half an export would keep the disk full.
        raise OSError(error.errno, error.strerror or str(error), str(folder)) from error
    for path in folder.iterdir():
        make_private(path)
    write_json(folder / "info.json", info)  # It is written last, as the sign that the rest is whole.


def remove_other_exports(home: Home, in_use: list[str]) -> None:
    for folder in home.encoders.glob("*"):
        if folder not in [_folder(home, identity) for identity in in_use]:
            shutil.rmtree(folder, ignore_errors=True)  # If a server on Windows has it open, the next sync does it.


def remove_damaged_exports(home: Home) -> list[Path]:
    """Marks each export that cannot be loaded as missing, and returns their folders."""
    damaged = []
    for info in home.encoders.glob("*/info.json"):
        try:
            _load(info.parent)
        except ModelError:
            info.unlink()  # The next export clears the rest.
            damaged.append(info.parent)
    return damaged


def load_exported(home: Home, identity: str) -> Encoder:
    """Loads an export. If it is there but cannot be loaded, the home is marked for the next sync to check."""
    try:
        return _load(_folder(home, identity))
    except ModelError:
        if is_exported(home, identity):
            home.mark_suspect()
        raise


def _load(folder: Path) -> Encoder:
    try:
        info = EncoderInfo(**json.loads((folder / "info.json").read_bytes()))
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        network = OnnxNetwork(folder / "model.onnx")
    except Exception as error:  # Both libraries raise a bare Exception.
        raise ModelError(
            f"The encoder in {folder} cannot be loaded: {error}. `citecue index` prepares it again."
        ) from error
    return Encoder(info, tokenizer, network, BATCH_TOKENS)


def _folder(home: Home, identity: str) -> Path:
    return home.encoders / hashlib.sha256(f"{identity} {_VERSION}".encode()).hexdigest()[:12]
