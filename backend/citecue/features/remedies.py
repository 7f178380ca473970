"""The works to offer for a finding, each with what a client needs to cite it."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cache
from weakref import WeakKeyDictionary

from citecue.audit.findings import Finding, Kind
from citecue.audit.memo import Budget, Memo
from citecue.catalogue import Catalogue, Selection
from citecue.context import Context, context_in
from citecue.engine import Engine
from citecue.features.documents import Document
from citecue.features.fields import Json
from citecue.features.records import item_json
from citecue.features.suggest import suggestions_for
from citecue.filters import Filter
from citecue.limits import MOST_OFFERS, require_within
from citecue.ranking.query import make_query

_REMEMBERED = 2048  # findings
_OFFERED: WeakKeyDictionary[Catalogue, Memo[Hashable, list[Json]]] = WeakKeyDictionary()


class Remedies:
    def __init__(self, engine: Engine, document: Document, filter: Filter, limit: int) -> None:
        self._engine, self._document, self._filter, self._limit = engine, document, filter, limit
        catalogue = engine.catalogue
        selection = catalogue.select(filter)
        rows = selection.rows.copy()
        rows[catalogue.works.rows(item.id for item in catalogue.items.values() if item.retracted)] = False
        self._selection = Selection(rows, selection.item_ids)
        self._entries = frozenset(document.keys.entries)
        self._paragraph = cache(lambda number: hash(document.paragraphs[number]))  # one may hold thousands of findings

    def of(self, findings: Sequence[Finding], budget: Budget) -> list[list[Json]]:
        """Empty for those that there was no time for."""
        require_within(len(findings) * self._limit, MOST_OFFERS, "suggestions to list", "Give a lower limit.")
        questions = [self._question(finding) for finding in findings]
        asked = dict(zip(questions, findings, strict=True))
        memo = _OFFERED.setdefault(self._engine.catalogue, Memo(_REMEMBERED))
        answers = memo.values(questions, lambda batch: [self._works(asked[question]) for question in batch], budget)
        return [
            [self._document.offer(finding, work) for work in answers.get(question, [])]
            for finding, question in zip(findings, questions, strict=True)
        ]

    def _question(self, finding: Finding) -> Hashable:
        """An answer is kept while its paragraph stays the same. The rest of the draft sways it little."""
        if finding.kind == Kind.UNKNOWN_KEY and finding.key:
            return finding.key.key, self._entries, self._limit
        spot, document = finding.spot, self._document
        place = spot and (self._paragraph(spot.paragraph), spot.position, finding.cursor)
        return document.path, place, self._filter, self._limit

    def _works(self, finding: Finding) -> list[Json]:
        engine, document = self._engine, self._document
        if finding.kind == Kind.UNKNOWN_KEY and finding.key:
            return [self._work_with_key(key) for key in document.keys.nearest(finding.key.key, self._limit)]
        if not (spot := finding.spot):
            return []
        context = self._in_library_terms(context_in(document.paragraphs, spot.paragraph, spot.position, finding.cursor))
        embed = engine.embed.encoder.queries if engine.embed else None  # past the lock that `suggest` waits for
        query = make_query(engine.catalogue, context, embed, document.path)
        works, nothing_fits = suggestions_for(engine, query, self._selection, self._limit)
        return [{name: work[name] for name in work if name != "signals"} | {"fits": not nothing_fits} for work in works]

    def _work_with_key(self, key: str) -> Json:
        keys = self._document.keys
        record, item = keys.record(key), keys.library_item(key)
        assert record
        own_entry = {"id": item and item.id} if key in keys.entries else {}
        return item_json(record) | own_entry | {"confidence": None, "evidence": []}

    def _in_library_terms(self, context: Context) -> Context:
        """The bibliography may know a work by a key of its own."""

        def translated(key: str) -> str:
            item = self._document.keys.library_item(key)
            return item.citekey if item and key in self._entries else key

        citations = tuple(c._replace(keys=tuple(map(translated, c.keys))) for c in context.citations)
        return replace(context, citations=citations, cited_here=frozenset(map(translated, context.cited_here)))
