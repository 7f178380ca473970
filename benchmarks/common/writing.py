"""Reads the writing sets. Each has a library, and drafts whose own citations are the right answers."""

import gzip
import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from benchmarks.common.data import DATA, read_json_lines
from citecue.ranking.context import Context, context_at
from citecue_core.library.items import Csl
from citecue_core.manuscripts.formats import FORMATS
from citecue_core.models.hub import ENGLISH

OPEN_MANUSCRIPTS = ("statistics-book", "psycholinguistics-thesis", "deep-learning-review")
ENGLISH_MANUSCRIPTS = (*OPEN_MANUSCRIPTS, "ecology-thesis")
WHOLE_LIBRARIES = (  # Each is an author's or a lab's whole export.
    "animal-behaviour-papers",
    "memory-lab-papers",
    "soil-science-papers",
    "artificial-life-paper",
    "philosophy-papers",
    "birdsong-thesis",
    "social-psychology-thesis",
    "heat-transfer-thesis-es",
    "syntax-book-de",
)
ENGLISH_LIBRARIES, OPEN_LIBRARIES = WHOLE_LIBRARIES[:7], WHOLE_LIBRARIES[:4]
OPEN_OTHER_LANGUAGES = ("heat-transfer-thesis-es",)
OTHER_LANGUAGES = (*OPEN_OTHER_LANGUAGES, "syntax-book-de", "translation-book-zh")
CORPORA = ("acl", "elife")  # They have many drafts, and only their dev split is trained on.

MARKER = re.compile(r" ?\[@[^\]]+\]")
_SMALLER_LIBRARY = 3000
_SHORTEST_CONTEXT_BYTES = 40


@dataclass(frozen=True)
class Question:
    """Holds a place in a draft where its author cited something, with that citation taken out."""

    before: str
    after: str
    answers: frozenset[str]
    first_time: bool  # The draft has cited none of the answers before.
    mode: str

    def context(self) -> Context:
        return context_at(self.before, self.after, FORMATS["markdown"])


@dataclass(frozen=True)
class WritingSet:
    name: str
    library: list[Csl]
    drafts: list[str]
    earlier_papers: dict[str, str]  # Each paper's text is listed under its name.

    def thinned(self, step: int) -> "WritingSet":
        """Returns the set with only one in `step` of the earlier papers."""
        return replace(
            self, earlier_papers={name: self.earlier_papers[name] for name in sorted(self.earlier_papers)[::step]}
        )

    def questions(self, mode: str) -> Iterator[Question]:
        """Yields a question for each citation, with the draft as the writer would have had it.

        The draft ends at the cursor while `typing`, at the end of its paragraph while `drafting`, and is whole while
        `revising`.
        """
        for draft in self.drafts:
            seen: set[str] = set()
            for marker in MARKER.finditer(draft):
                before, rest = draft[: marker.start()], draft[marker.end() :]
                opening = MARKER.sub("", before[before.rfind("\n\n") + 1 :])
                closing = MARKER.sub("", rest.partition("\n\n")[0])
                visible = re.split(r"[.!?] |。", opening)[-1] if mode == "typing" else opening + closing
                answers = keys_of(marker[0])
                if len(visible.strip().encode()) >= _SHORTEST_CONTEXT_BYTES:
                    after = {"typing": "", "drafting": closing, "revising": rest}[mode]
                    yield Question(before, after, answers, seen.isdisjoint(answers), mode)
                seen |= answers


def load(name: str, largest_library: int | None = None, split: str = "dev") -> WritingSet:
    """Reads a set. A library over `largest_library` is cut down to the cited works and a random sample of the rest."""
    folder = DATA / "writing" / name
    library = json.loads(gzip.decompress((folder / "library.json.gz").read_bytes()))
    rows = read_json_lines(folder / "drafts.jsonl.gz")
    # Any set but a corpus is development data as a whole, and is measured by leaving it out.
    drafts = [row["text"] for row in rows if row["split"] == (split if name in CORPORA else "test")]
    if largest_library and len(library) > largest_library:
        kept = {key for draft in drafts for marker in MARKER.findall(draft) for key in keys_of(marker)}
        others = [item["id"] for item in library if item["id"] not in kept]
        kept.update(random.Random(0).sample(others, max(0, largest_library - len(kept))))
        library = [item for item in library if item["id"] in kept]
    return WritingSet(name, library, drafts, {row["id"]: row["text"] for row in rows if row["split"] == "history"})


def for_training(name: str, encoder: str) -> WritingSet:
    """Reads a set for training. The multilingual heads train on less of it, to save encoding time."""
    return load(name) if encoder == ENGLISH else load(name, _SMALLER_LIBRARY).thinned(3)


def keys_of(marker: str) -> frozenset[str]:
    return frozenset(re.findall(r"@(\w+)", marker))
