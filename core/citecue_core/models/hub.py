"""Finds which encoder a setting means, and gets its files and the judge's."""

import hashlib
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from citecue_core.errors import ModelError

ENGLISH = "english"
MULTILINGUAL = "multilingual"

# The revisions are pinned, because the shipped heads hold only for these very weights.
BUILT_IN = {
    ENGLISH: ("ibm-granite/granite-embedding-small-english-r2", "2ab6fa8ea2d674564defd37171ae19079b864b33"),
    MULTILINGUAL: ("ibm-granite/granite-embedding-97m-multilingual-r2", "d0638e6c9b1f30388df3fd3187951b547c422883"),
}
_BUILT_IN_BY_WEIGHTS = {
    "dcbfaf2ee50d358763cbc0c08e5b045ecbf6aeb02dc0e86ffb910029bf9ebb5f": ENGLISH,
    "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be": MULTILINGUAL,
}
JUDGE = ("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "6f5cf0a2b59cabb106aca4c287eed12e357e90eb")
_JUDGE_WEIGHTS = "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707"
_MODEL_FILES = ["*.json", "*.safetensors", "*.txt", "*.model"]


@dataclass(frozen=True)
class Checkpoint:
    name: str
    revision: str
    folder: Path

    @property
    def identity(self) -> str:
        return f"{self.name}@{self.revision}"


def built_in_identity(name: str) -> str:
    return "@".join(BUILT_IN[name])


def built_in_name(identity: str) -> str | None:
    """Returns `english` or `multilingual` for the identity of a built-in encoder, and None for any other."""
    return next((name for name in BUILT_IN if built_in_identity(name) == identity), None)


def fetch(setting: str) -> Checkpoint:
    """Returns the files of `english`, `multilingual`, a hub name or a local folder, downloading what is missing."""
    if Path(setting).is_absolute():
        return _local(Path(setting))
    name, revision = BUILT_IN.get(setting) or (setting, None)
    try:
        return _download(name, revision)
    except ModelError as error:
        raise ModelError(
            f"The encoder {error} Check the name and your connection, "
            "or copy the model from another machine and give its folder to --encoder."
        ) from error


def fetch_judge(folder: Path | None) -> Checkpoint:
    """Returns the judge's files from a folder, or else from the hub. The verdicts are calibrated for no other model."""
    if not folder:
        return _download(*JUDGE)
    files = [folder / name for name in ("model.safetensors", "config.json", "tokenizer.json")]
    if not all(file.is_file() for file in files) or _digest(files[0]) != _JUDGE_WEIGHTS:
        raise ModelError(f"{folder} lacks {', '.join(file.name for file in files)} of {'@'.join(JUDGE)}.")
    return Checkpoint(*JUDGE, folder)


def _download(name: str, revision: str | None) -> Checkpoint:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    snapshot = partial(snapshot_download, name, revision=revision, allow_patterns=_MODEL_FILES)
    try:
        try:
            folder = Path(snapshot(local_files_only=True))  # If the model is on disk, the hub is not contacted.
        except FileNotFoundError:
            folder = Path(snapshot())
    except Exception as error:  # The hub's client lets network, disk and naming errors through as they are.
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(f"{name} could not be downloaded: {cause}") from error
    return Checkpoint(name, folder.name, folder)


def _local(folder: Path) -> Checkpoint:
    weights = sorted(folder.glob("*.safetensors"))
    if not weights:
        raise ModelError(
            f"{folder} holds no .safetensors file. Give --encoder the folder of a sentence-transformers model."
        )
    digest = _digest(weights[0])
    # A copy of a built-in encoder is that encoder, and keeps its heads.
    name, revision = BUILT_IN.get(_BUILT_IN_BY_WEIGHTS.get(digest, "")) or (folder.name, digest[:40])
    return Checkpoint(name, revision, folder)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
