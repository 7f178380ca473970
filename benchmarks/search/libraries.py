"""Indexes the libraries that searches are measured on, and keeps their indexes for the next run."""

import gzip
import json
from functools import cache

from benchmarks.common.data import DATA
from benchmarks.common.encoder import CACHE, CachedEncoder
from benchmarks.common.workspace import Workspace
from citecue.engine import Engine, QueryEncoder
from citecue_core.library.items import Csl
from citecue_core.models.hub import ENGLISH


@cache
def engine_for(name: str) -> Engine:
    """Takes `pdf-library`, or the name of a set in `search/` or `writing/`."""
    folder, encoder = CACHE / "search" / name, CachedEncoder(ENGLISH)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "library.json").write_text(json.dumps(_records(name)), encoding="utf-8")
    workspace = Workspace(folder, encoder)
    return Engine(workspace.home, workspace.catalogue({}), QueryEncoder(encoder))


def _records(name: str) -> list[Csl]:
    if name == "pdf-library":
        records = json.loads((DATA / name / "library.json").read_bytes())
        return [csl | {"file": str(DATA / name / csl["file"])} for csl in records if "no-open" not in csl["file"]]
    (file,) = DATA.glob(f"*/{name}/library.json.gz")
    return list(json.loads(gzip.decompress(file.read_bytes())))
