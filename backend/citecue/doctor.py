"""Runs the checks behind `citecue doctor`. They work when other parts do not, and they repair nothing."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict

from citecue.api import requests, routes
from citecue.api.client import Client
from citecue.display import counted
from citecue.server.homes import SAMPLE_LIBRARY, indexed_home
from citecue_core.errors import CiteCueError
from citecue_core.home import JUDGE_OFF, Home, judge_setting
from citecue_core.library.items import FOLDER_LIBRARY
from citecue_core.library.zotero_profile import find_data_folder
from citecue_core.models import exported, hub
from citecue_core.models.entailment import OnnxEntailment, has_judge
from citecue_core.store.index import open_index
from citecue_core.store.repair import check_index
from citecue_core.store.reviews import open_reviews
from citecue_core.store.user import open_user_data
from citecue_indexer import with_torch
from citecue_indexer.sources import open_source
from citecue_indexer.sources.manuscripts import manuscript_stamps
from citecue_indexer.stages.judge import WITHOUT_JUDGE

_LITTLE_ROOM = 600 * 2**20  # The models and an index of some thousand items take this many bytes.


class Health(StrEnum):
    OK = "ok"
    NOTE = "note"
    FAULT = "fault"


@dataclass(frozen=True)
class Check:
    subject: str
    verdict: Health
    message: str


class _Result(NamedTuple):
    verdict: Health
    message: str


def examine(folder: Path) -> list[Check]:
    """Returns the result of each check on the home in this folder."""
    checks = []
    for subject, check in _CHECKS.items():
        try:
            checks.append(Check(subject, *check(folder)))
        except (CiteCueError, OSError) as error:
            checks.append(Check(subject, Health.FAULT, str(error)))
    return checks


def _ok(message: str) -> _Result:
    return _Result(Health.OK, message)


def _note(message: str) -> _Result:
    return _Result(Health.NOTE, message)


def _fault(message: str) -> _Result:
    return _Result(Health.FAULT, message)


def _home(folder: Path) -> _Result:
    existing = next(path for path in (folder, *folder.parents) if path.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        return _fault(f"{existing} is not a folder that you can write to. Give another to --home.")
    home = indexed_home(folder)
    if home and home.user_database.exists():
        with open_user_data(home) as user:
            user.key_history()
    if home and home.reviews_database.exists():
        with open_reviews(home) as reviews:
            reviews.all()
    if (free := shutil.disk_usage(existing).free) < _LITTLE_ROOM:
        return _note(f"{folder} has only {free // 2**20} MB free. Indexing stops when the disk is full.")
    return _ok(str(folder))


def _library(folder: Path) -> _Result:
    settings = Home(folder).settings()
    library = settings.library or find_data_folder()
    if not library:
        return _note("Zotero was not found, so the sample is used. Give `citecue index --library` your folder or file.")
    manuscript_stamps(settings.manuscripts)
    snapshot = open_source(str(library)).read()
    name = "The sample" if library == str(SAMPLE_LIBRARY) else library
    if not snapshot.items:
        return _note(f"{name} is empty. What was indexed from it stays until `citecue index --allow-empty`.")
    size = f"{name}: {counted(len(snapshot.items), 'PDF' if FOLDER_LIBRARY in snapshot.libraries else 'item')}"
    if snapshot.problems:
        return _note(f"{size}. `citecue index` lists {counted(len(snapshot.problems), 'remark')} on them.")
    return _ok(size)


def _index(folder: Path) -> _Result:
    home = indexed_home(folder)
    if not home:
        return _note("There is none yet. Run `citecue serve` or `citecue index`.")
    check_index(home)
    with open_index(home) as index:
        items, embedded = index.snapshot().items, index.embeddings.hashes()
    if waiting := sum(item.has_text and item.text_hash not in embedded for item in items):
        return _note(f"{waiting:,} of {len(items):,} items are not embedded yet. `citecue index` resumes.")
    return _ok(counted(len(items), "item"))


def _encoder(folder: Path) -> _Result:
    home = indexed_home(folder)
    if not home:
        return _note("The first index picks one, and downloads it from huggingface.co.")
    with open_index(home) as index:
        identity = index.encoder
    if not identity or not exported.is_exported(home, identity):
        return _fault(
            "There is none, so answers use keywords only. `citecue index` fetches it, or says why it cannot. "
            "Offline, give --encoder a folder with a copy of the model."
        )
    encoder = exported.load_exported(home, identity)
    if name := hub.built_in_name(identity):
        return _ok(f"{name} ({encoder.info.name})")
    return _note(f"{identity} has no trained ranking weights, so suggestions use rank fusion and have no confidence.")


def _judge(folder: Path) -> _Result:
    home = indexed_home(folder)
    if home and has_judge(home):
        OnnxEntailment(home.judge)
        return _ok(hub.JUDGE[0])
    if judge_setting((home or Home(folder)).settings()) == JUDGE_OFF:
        return _note(f"It is off, so {WITHOUT_JUDGE}. `citecue index --judge on` fetches it.")
    if not home:
        return _note("The first index downloads it from huggingface.co.")
    with open_index(home) as index:
        cause = f" {index.judge_failure.cause}" if index.judge_failure else ""
    return _note(f"There is none yet, so {WITHOUT_JUDGE}.{cause} `citecue index --judge on` fetches it.")


def _server(folder: Path) -> _Result:
    client = Client.find(folder)
    if not client:
        return _note("Not running. Plugins need `citecue serve`; commands work without it.")
    status = client.call(routes.STATUS, requests.Nothing())
    if status.state == "error" and status.error:
        return _fault(status.error.message)
    devices = ", ".join(f"{job.replace('_', ' ')} on {on}" for job, on in asdict(status.devices).items() if on)
    state = f"{'paused' if status.paused else status.state} on port {client.address.port}; last ran {devices}."
    message = " ".join([state, *status.notices])
    return _note(message) if status.paused or status.notices else _ok(message)


def _faiss(_: Path) -> _Result:
    installed = [name for name in ("faiss-cpu", "faiss-gpu") if any(metadata.distributions(name=name))]
    if len(installed) > 1:
        return _fault(
            "faiss-cpu and faiss-gpu are both installed, and overwrite each other's files. "
            "Uninstall both, then install the one that you want."
        )
    try:
        import faiss
    except (ImportError, RuntimeError) as error:  # Without NVIDIA's libraries, faiss-gpu raises the latter.
        return _fault(f"It cannot be loaded: {error}. Uninstall it, then run `pip install faiss-cpu`.")
    return _ok(f"{faiss.__version__}; search runs on {'gpu' if faiss.get_num_gpus() else 'cpu'}")


def _torch(_: Path) -> _Result:
    """Asks another process about torch, which crashes on macOS if it is loaded beside FAISS."""
    if missing := with_torch.missing_packages():
        return _note(
            "CiteCue works without it, but cannot learn the citation graph, use a GPU or prepare another encoder. "
            f"For those, run `pip install {' '.join(missing)}`."
        )
    command = [sys.executable, "-P", "-m", with_torch.__name__]
    probe = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if probe.returncode:
        cause = probe.stderr.strip().rpartition("\n")[2]
        return _fault(f"It cannot be loaded: {cause}. Run `pip install --force-reinstall torch`.")
    version, encoding, training = probe.stdout.split()[-3:]
    return _ok(f"{version}; encoding runs on {encoding}, and graph training on {training}")


_CHECKS: dict[str, Callable[[Path], _Result]] = {
    "home": _home,
    "library": _library,
    "index": _index,
    "encoder": _encoder,
    "judge": _judge,
    "server": _server,
    "faiss": _faiss,
    "torch": _torch,
}
