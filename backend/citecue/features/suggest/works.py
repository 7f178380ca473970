"""Turns a ranking into works to offer: for each, the record to cite and the evidence for it."""

from dataclasses import dataclass

from msgspec.structs import asdict

from citecue.api import replies
from citecue.catalogue.filters import Selection
from citecue.engine import Engine
from citecue.features.present import present_item
from citecue.features.suggest.evidence import evidence
from citecue.ranking.query import Query
from citecue.ranking.rank import Ranking
from citecue_core.library.items import Item
from citecue_core.library.works import Work


@dataclass(frozen=True)
class SuggestedWork:
    row: int
    work: Work
    item: Item  # Of the work's records, this one is cited.
    confidence: float | None
    signals: dict[str, float]
    evidence: list[replies.Quote]
    verdict: replies.Verdict | None = None

    def as_candidate(self) -> replies.Candidate:
        records = self.work.records
        return replies.Candidate(
            **asdict(present_item(self.item, retracted=any(record.retracted for record in records))),
            confidence=self.confidence,
            evidence=self.evidence,
            verdict=self.verdict,
            duplicates=[record.id for record in records if record is not self.item],
        )

    def as_suggestion(self, cite_as: str | None = None) -> replies.Suggestion:
        return replies.Suggestion(**asdict(self.as_candidate()), signals=self.signals, cite_as=cite_as)


def suggested_works(engine: Engine, query: Query, ranking: Ranking, selection: Selection) -> list[SuggestedWork]:
    in_use = {key for citation in query.context.citations for key in citation.keys}
    suggested = []
    for ranked, found in zip(ranking.works, evidence(engine, query, ranking), strict=True):
        work = engine.catalogue.works[ranked.row]
        item = _record_to_cite(work, selection, in_use)
        suggested.append(SuggestedWork(ranked.row, work, item, ranked.confidence, ranked.signals, *found))
    return suggested


def _record_to_cite(work: Work, selection: Selection, in_use: set[str]) -> Item:
    """Returns a record that passes the filter: if it can, the one already cited, so that the work is listed once."""
    return min(
        work.records,
        key=lambda item: (item.id not in selection.item_ids, in_use.isdisjoint((item.id, item.citekey, item.uri))),
    )
