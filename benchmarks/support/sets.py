"""Reads the sets of labelled claims, and gives each claim the sentences of its paper that the product would read."""

import random
import re
from dataclasses import dataclass
from typing import Any

from benchmarks.claims.citation_cases import Half, citation_cases
from benchmarks.claims.sets import absent_claims, paraphrases
from benchmarks.common.data import DATA, read_json_lines
from citecue.api.replies import Verdict
from citecue.claims.claim import nearest_sentences
from citecue.claims.reading import claim_in, read_work
from citecue.claims.verdict import SENTENCES, Case
from citecue.engine import Engine
from citecue_core.text.sentences import split_sentences

_LABELS = {"supports": Verdict.SUPPORTS, "contradicts": Verdict.CONTRADICTS, "unrelated": Verdict.ON_TOPIC}
_CITATION = re.compile(r" ?\[@[^\]]*\]")


@dataclass(frozen=True)
class Example:
    case: Case
    label: Verdict
    paper: str = ""
    evidence: tuple[int, ...] = ()  # These positions among the case's sentences are known to decide it.


def abstracts(name: str, *splits: str) -> list[Example]:
    """Returns the claims of `scifact` or `evidence-inference`, each with its abstract's nearest sentences."""
    return [_example(row, row["sentences"], row["evidence"]) for row in _rows(name, splits)]


def accurate_citations(most: int, *splits: str) -> list[Example]:
    """Returns a sample of the real citing sentences of `citation-integrity` that are accurate, with full texts."""
    rows = [row for row in _rows("citation-integrity", splits) if row["label"] == "supports"]
    random.Random(0).shuffle(rows)
    texts = {
        paper["id"]: [sentence for paragraph in paper["paragraphs"] for sentence in split_sentences(paragraph)]
        for paper in _rows("citation-integrity", ("papers",))
    }
    return [_example(row, texts[row["paper"]], []) for row in rows[:most]]


def library_claims(engine: Engine, half: Half) -> dict[str, list[Example]]:
    """Returns the model-labelled claims about `pdf-library` by their kind. The engine must have that library."""
    catalogue = engine.catalogue

    def case(text: str, key: str) -> Case:
        (row,) = catalogue.works.rows([key])
        claim = claim_in(catalogue, text, engine.embed([text])[0].vector if engine.embed else None)
        sentences = [statement.text for statement in read_work(catalogue, claim, row, SENTENCES)]
        return Case(text, catalogue.works[row].best.title, sentences)

    def cited(error: str | None, label: Verdict) -> list[Example]:
        chosen = (one for one in citation_cases(half) if one.error == error)
        return [Example(case(_CITATION.sub("", one.text), one.key), label) for one in chosen]

    def nearest_work(text: str) -> str:
        return catalogue.works[int(catalogue.keywords.scores(claim_in(catalogue, text).weights).argmax())].best.id

    true = []
    for one in paraphrases(half):
        read = case(one.claim, one.paper)
        proofs = tuple(place for place, sentence in enumerate(read.sentences) if one.is_proved_by(sentence))
        true.append(Example(read, Verdict.SUPPORTS, evidence=proofs))
    return {
        "paraphrases with a proof among the sentences": [example for example in true if example.evidence],
        "paraphrases without one": [example for example in true if not example.evidence],
        "correct citations": cited(None, Verdict.SUPPORTS),
        "reversed findings": cited("reversed", Verdict.CONTRADICTS),
        "wrong numbers": cited("wrong-number", Verdict.ON_TOPIC),
        "claims that the library lacks": [
            Example(case(one.claim, nearest_work(one.claim)), Verdict.ON_TOPIC) for one in absent_claims(half)
        ],
    }


def _rows(name: str, splits: tuple[str, ...]) -> list[dict[str, Any]]:
    return [row for split in splits for row in read_json_lines(DATA / "support" / name / f"{split}.jsonl.gz")]


def _example(row: dict[str, Any], sentences: list[str], evidence: list[int]) -> Example:
    nearest = [position for position, _ in nearest_sentences(row["claim"], sentences, SENTENCES)]
    case = Case(row["claim"], row["title"], tuple(sentences[position] for position in nearest))
    deciding = tuple(place for place, position in enumerate(nearest) if position in evidence)
    return Example(case, _LABELS[row["label"]], row["paper"], deciding)
