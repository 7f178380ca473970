"""Reads `labels.tsv`, in which a model labelled free-form abstracts of open sets by one convention.

A row has a set, an id, and a letter for each sentence:

B  What was known or lacking before, and other people's work.
A  The aim: what the paper asks, or first says that it presents.
M  What was done or built, and how it was tested.
R  What was found or achieved, also when the sentence says how.
C  What the findings mean, what they could be used for, and what comes next.
X  Notices, addresses and other text that is not about the work.
"""

import csv
import gzip
import json
from functools import cache
from pathlib import Path

from benchmarks.abstract_moves.sets import Abstract, for_training
from benchmarks.common.data import DATA
from citecue_core.models.encoder import EncoderInput
from citecue_core.moves.abstracts import abstract_sentences
from citecue_core.moves.labels import Move
from citecue_core.text.html import plain_text

_MOVE_OF = dict(zip("BAMRCX", Move, strict=True))
_CSABSTRUCT = "moves/csabstruct"


def model_labelled() -> list[Abstract]:
    with Path(__file__).with_name("labels.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    found = []
    for row in rows:
        passage = _csabstruct()[row["id"]] if row["set"] == _CSABSTRUCT else _from_library(row["set"], row["id"])
        allowed = tuple(
            frozenset({_MOVE_OF[letter]}) for letter, _ in zip(row["moves"], passage.sentences, strict=True)
        )
        found.append(Abstract(row["id"], passage, allowed, (1.0,) * len(allowed)))
    return found


@cache
def _csabstruct() -> dict[str, EncoderInput]:
    return {abstract.id: abstract.passage for abstract in for_training("csabstruct")}


def _from_library(name: str, id: str) -> EncoderInput:
    title, abstract = _library(name)[id]
    return EncoderInput(tuple(sentence.text for sentence in abstract_sentences(plain_text(abstract))), title)


@cache
def _library(name: str) -> dict[str, tuple[str, str]]:
    records = json.loads(gzip.decompress((DATA / name / "library.json.gz").read_bytes()))
    return {str(record["id"]): (record.get("title", ""), record.get("abstract", "")) for record in records}
