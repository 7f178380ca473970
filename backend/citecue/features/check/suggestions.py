"""Finds what to offer for each finding: works that fit its sentence, or keys that may be meant."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from citecue.api.limits import MOST_OFFERS, require_within
from citecue.api.replies import Verdict
from citecue.api.requests import Filter
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.filters import Selection
from citecue.checks.cache import Budget, BudgetedCache
from citecue.checks.review import Finding, OfferedWork
from citecue.claims.direction import Agreement, agreement
from citecue.claims.verdict import SENTENCES
from citecue.drafts.draft import Draft
from citecue.engine import Engine
from citecue.features.check.objections import backing, objection
from citecue.features.suggest.works import SuggestedWork, suggested_works
from citecue.ranking.look.reservations import reservation
from citecue.ranking.query import make_query
from citecue.ranking.rank import Ranking, rank
from citecue_core.manuscripts.tables import Row

_WORTH_JUDGING = 0.7  # A writer may well take a work of this confidence, so the judge reads it first.
_CACHED_FINDINGS = 2048


@dataclass(frozen=True)
class FindingAnswer:
    """Holds what to offer for one finding. The last two fields are about the first work, at a [?] mark."""

    keys: Sequence[str] = ()
    works: Sequence[SuggestedWork] = ()
    offered: Sequence[OfferedWork] = ()  # The check itself found these.
    fits: bool = False
    backing: float = 0  # The work holds this share of the claim's key words.
    objection: str | None = None  # It says why the work should not be taken without a look.


_UNANSWERED = FindingAnswer(objection="There was no time to look for this mark's works.")


class FindingSuggestions:
    """Answers the findings of one draft. It never offers a retracted work."""

    def __init__(self, engine: Engine, draft: Draft, filter: Filter, limit: int) -> None:
        self._engine, self._draft, self._filter, self._limit = engine, draft, filter, limit
        self._selection = _without_retracted(engine.catalogue, engine.catalogue.select(filter))
        # These sum up the draft for `_question`.
        cited = [
            tuple(draft.keys.reference(key) for _, one in paragraph.citing for c in one.citations for key in c.keys)
            for paragraph in draft.paragraphs
        ]
        self._cited = hash(tuple(keys for keys in cited if keys))
        self._cited_so_far = list(accumulate(map(len, cited)))
        self._entries = frozenset(draft.keys.entries)
        self._paragraph_hashes: dict[int, int] = {}

    def answers(self, findings: Sequence[Finding], budget: Budget) -> list[FindingAnswer]:
        """Returns an answer for each finding. It is empty for those that there was no time for."""
        require_within(len(findings) * self._limit, MOST_OFFERS, "suggestions to list", "Give a lower limit.")
        questions = [self._question(finding) if finding.offers is None else None for finding in findings]
        asked = {question: one for question, one in zip(questions, findings, strict=True) if one.offers is None}
        cache = self._engine.catalogue.derived_from_moves(_answer_cache)
        answers = cache.values(list(asked), lambda batch: [self._answer(asked[question]) for question in batch], budget)
        return [
            answers.get(question, _UNANSWERED) if finding.offers is None else self._offered(finding.offers)
            for question, finding in zip(questions, findings, strict=True)
        ]

    def _offered(self, offers: Sequence[OfferedWork | str]) -> FindingAnswer:
        keys = [offer for offer in offers if isinstance(offer, str)]
        works = [offer for offer in offers if isinstance(offer, OfferedWork) and self._selection.rows[offer.row]]
        return FindingAnswer(keys=keys[: self._limit], offered=works[: self._limit])

    def _question(self, finding: Finding) -> Hashable:
        """Returns the cache's key, which stays the same while the text nearby and the draft's citations do."""
        draft, sentence = self._draft, finding.sentence
        if finding.wants_key and finding.key:
            return finding.key, draft.keys.is_own(finding.key), self._entries, self._limit
        if not sentence:
            return None
        beside = tuple(cited.key for _, cited in sentence.placed.keys)
        sentence, cursor = draft.anchor_of(sentence) or (sentence, finding.cursor)
        meant = draft.sentence_meant(sentence)
        nearby = tuple(map(self._paragraph_hash, range(max(0, meant.paragraph - 1), sentence.paragraph + 1)))
        place = nearby, sentence.position, cursor, beside, meant is sentence, row_of(draft, finding)
        return draft.path, place, self._cited, self._cited_so_far[sentence.paragraph], self._filter, self._limit

    def _paragraph_hash(self, number: int) -> int:
        if number not in self._paragraph_hashes:  # One paragraph may hold thousands of findings.
            self._paragraph_hashes[number] = hash(self._draft.paragraphs[number])
        return self._paragraph_hashes[number]

    def _answer(self, finding: Finding) -> FindingAnswer:
        engine, catalogue, draft = self._engine, self._engine.catalogue, self._draft
        if finding.wants_key and finding.key:
            return FindingAnswer(keys=draft.keys.nearest(finding.key, self._limit))
        if not finding.sentence:
            return FindingAnswer(objection="This mark is in no sentence, so there is nothing to match.")
        context = draft.context_in(finding.sentence, finding.cursor, row_of(draft, finding))
        # This calls the encoder itself, since the lock of `engine.embed` would make suggestions wait for the check.
        query = make_query(catalogue, context, engine.embed.encoder.queries if engine.embed else None, draft.path)
        ranking = rank(catalogue, query, engine.combiner, self._selection.rows, self._limit)
        ranking = _with_first_judged(engine, ranking) if finding.is_mark else ranking
        works, fits = suggested_works(engine, query, ranking, self._selection), not ranking.nothing_fits
        if not (works and finding.is_mark):
            return FindingAnswer(works=works, fits=fits)
        case = catalogue, context, works[0].row, [quote.text for quote in works[0].evidence]
        reason = ranking.lacking or (_reservation(catalogue, ranking) if fits else None)
        if works[0].verdict != Verdict.CONTRADICTS and not ranking.lacking:
            reason = objection(*case) or reason
        return FindingAnswer(works=works, fits=fits, backing=backing(*case), objection=reason)


def _reservation(catalogue: Catalogue, ranking: Ranking) -> str | None:
    assert ranking.look
    first = ranking.works[0]
    return reservation(catalogue, ranking.look, first.row, first.proof, ranking.matches.passages.cosines)


def _with_first_judged(engine: Engine, ranking: Ranking) -> Ranking:
    """Has the judge read the first work, if it may be taken without a look or its words seem to oppose the claim."""
    if ranking.nothing_fits or not (ranking.look and engine.close_reader):
        return ranking
    (first, *others), claim = ranking.works, ranking.look.claim
    nearest = reading.statements[:SENTENCES] if (reading := ranking.look.readings.get(first.row)) else []
    is_opposed = any(agreement(claim.text, one.text) == Agreement.OPPOSED for one in nearest)
    if not is_opposed and (first.confidence or 0) < _WORTH_JUDGING:
        return ranking
    proofs = engine.close_reader(claim, [first.row], ranking.matches.passages.cosines)
    return replace(ranking, works=[replace(first, proof=proofs.get(first.row)), *others])


def row_of(draft: Draft, finding: Finding) -> Row | None:
    """Returns the table row that the finding's citation is for, if it has a cell to itself."""
    return draft.row_at(finding.file, finding.start) if finding.key else None


def _answer_cache(_: Catalogue) -> BudgetedCache[Hashable, FindingAnswer]:
    return BudgetedCache(_CACHED_FINDINGS)


def _without_retracted(catalogue: Catalogue, selection: Selection) -> Selection:
    rows = selection.rows.copy()
    rows[catalogue.works.rows(item.id for item in catalogue.items.values() if item.retracted)] = False
    return Selection(rows, selection.item_ids)
