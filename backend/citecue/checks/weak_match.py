"""Finds the citations whose work fits its sentence worse than much of the library would."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from citecue.api.replies import FindingKind
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.citations import CitationIndex
from citecue.checks.cache import BudgetedCache
from citecue.checks.depth import Depth, depths
from citecue.checks.likeness import Likeness
from citecue.checks.models import Logistic
from citecue.checks.review import Finding, KeyUse, Review
from citecue.checks.sentences import EncodedSentences
from citecue.checks.vouching import is_vouched_for
from citecue.ranking.context import clause_before
from citecue.ranking.scaling import Signals, relative, standardised
from citecue_core.arrays import Floats, Ints, unit
from citecue_core.manuscripts.marks import CitedKey
from citecue_core.text.words import terms

# A citation is weak when this share of the library fits better, so that four in five random works would be.
_OUTRANKED_BY = 0.2
# A small library is often one paper's bibliography. All of it is on the subject, so a title's rank there says little.
_MANY_WORKS = 60
_SAME_SUBJECT = 0.25  # Sentences from different fields are seldom this alike.
_JUDGED_TOGETHER = 2000  # Each citation is compared with all the others, so a long book is judged in stretches.
_CACHED_STRETCHES = 64
_REACH = 6  # This many sentences on each side of a citation count as its surroundings.
_CO_AUTHORED = 12  # The authors of this many of the nearest citations count.
_CAPITALISED = re.compile(r"\b[A-Z][\w-]{2,}")


@dataclass(frozen=True)
class KnownCitation:
    """Holds one citation of a work that the library has."""

    sentence: int  # The sentence has this row among the encoded ones.
    offset: int  # The citation stands at this offset in that sentence.
    key: CitedKey
    row: int  # The work has this row in the catalogue.


_Stretch = tuple[int, tuple[KnownCitation, ...]]  # A stretch is a hash of the draft, and some of its citations.


def weak_matches(review: Review) -> Iterator[Finding]:
    """Yields the weak citations of the stretches that there was time for."""
    if not ((models := review.models) and (encoded := review.encoded) and review.budget.is_finished):
        return
    catalogue, draft = review.engine.catalogue, review.draft

    def judge(stretches: list[_Stretch]) -> list[list[KnownCitation]]:
        index = catalogue.citation_index(draft.path)
        return [
            list(weak_citations(catalogue, encoded, stretch, models.support, index, may_fit))
            for _, stretch in stretches
        ]

    def may_fit(citation: KnownCitation) -> bool:
        """Tells whether the work has only a title, which is not plainly on another subject than the text around."""
        if catalogue.derived(depths)[citation.row] > Depth.TITLE or not review.engine.embed:
            return False
        likeness = Likeness(review.engine.home, review.engine.embed.encoder)
        (title,) = likeness.vectors([catalogue.works[citation.row].best.title])
        around = encoded.vectors[max(0, citation.sentence - _REACH) : citation.sentence + _REACH + 1]
        return bool(likeness.between(title, around).max() >= _SAME_SUBJECT)

    cited = cited_works(encoded, draft.keys.row)
    count = ceil(len(cited) / _JUDGED_TOGETHER)
    whole = hash((draft.path, *((one.paragraph, one.placed.sentence) for one in encoded.sentences)))
    stretches = [(whole, tuple(cited[n * len(cited) // count : (n + 1) * len(cited) // count])) for n in range(count)]
    verdicts = catalogue.derived(_verdicts).values(stretches, judge, review.budget)
    for weak in (weak for stretch in verdicts.values() for weak in stretch):
        sentence = encoded.sentences[weak.sentence]
        if (sentence.file, weak.key) not in review.supported:
            title = catalogue.works[weak.row].best.title
            if catalogue.derived(depths)[weak.row] == Depth.TITLE:
                message = f"Going by its title alone, “{title}” seems to be on another topic than this sentence."
            else:
                message = f"Others in your library seem nearer to this topic than “{title}”."
            yield Finding.at_key(
                FindingKind.WEAK_MATCH, message, KeyUse(sentence.file, weak.key, sentence, weak.offset)
            )


def _verdicts(_: Catalogue) -> BudgetedCache[_Stretch, list[KnownCitation]]:
    return BudgetedCache(_CACHED_STRETCHES)


def cited_works(encoded: EncodedSentences, row_of: Callable[[str], int | None]) -> list[KnownCitation]:
    keys = ((number, *placed) for number, one in enumerate(encoded.sentences) for placed in one.placed.keys)
    return [
        KnownCitation(number, offset, key, row) for number, offset, key in keys if (row := row_of(key.key)) is not None
    ]


def weak_citations(
    catalogue: Catalogue,
    encoded: EncodedSentences,
    cited: Sequence[KnownCitation],
    model: Logistic,
    index: CitationIndex,
    may_fit: Callable[[KnownCitation], bool] = lambda _: False,
) -> Iterator[KnownCitation]:
    """Yields the weak citations. One that few works outrank is spared if it `may_fit`."""
    signals = CitationSignals(catalogue, encoded, cited)
    for number, citation in enumerate(cited):
        odds = model.log_odds(signals.at(number))
        own = odds[signals.columns[number]]
        better = np.mean(odds[signals.sample] > own)
        if own >= 0 or better <= _OUTRANKED_BY:
            continue
        words = list(encoded.sentences[citation.sentence].placed.sentence.terms)
        if is_vouched_for(catalogue, index, citation.row, words, encoded.vectors[citation.sentence]):
            continue
        if better * len(catalogue.works) >= _MANY_WORKS or not may_fit(citation):
            yield citation


class CitationSignals:
    """Gives signals for the cited works and a sample of the library, each as if it stood in one citation's place."""

    def __init__(self, catalogue: Catalogue, encoded: EncodedSentences, cited: Sequence[KnownCitation]) -> None:
        embeddings = catalogue.embeddings
        assert embeddings
        self._catalogue, self._encoded, self._cited = catalogue, encoded, cited
        self._cited_rows: Ints = np.array([citation.row for citation in cited], np.int64)
        self._rows = rows = np.union1d(self._cited_rows, embeddings.sample)
        self.columns = np.searchsorted(rows, self._cited_rows)
        self.sample = np.searchsorted(rows, embeddings.sample)

        self._paragraphs = np.array([one.paragraph for one in encoded.sentences])
        self._sentences: Ints = np.array([citation.sentence for citation in cited], np.int64)
        self._citing, self._citing_of = np.unique(self._sentences, return_inverse=True)
        self._cites = np.zeros((len(self._citing), len(rows)), np.float32)
        self._cites[self._citing_of, self.columns] = 1

        works, whitened = embeddings.whitened_library[rows], embeddings.whitened(encoded.vectors)
        self._likeness = works[self.columns] @ works.T * (self.columns[:, None] != np.arange(len(rows)))
        vectors, surroundings = encoded.vectors[self._citing], self._surroundings(whitened)
        self._meanings = {
            "meaning": vectors @ embeddings.vectors(rows).T,
            "centred_meaning": embeddings.centred(vectors) @ embeddings.centred(embeddings.vectors(rows)).T,
            "meaning_around": surroundings @ works.T,
        }
        own = unit(whitened - whitened.mean(axis=0))
        self._citing_vectors, self._topics = own[self._citing], unit(self._surroundings(own) + own[self._citing])
        self._of_works = {
            "no_abstract": 1 - catalogue.abstracts.present[rows],
            "not_a_hub": -self._standardised(embeddings.hubness[rows]),
            "centrality": self._standardised(embeddings.centrality[rows]),
        }

    def at(self, number: int) -> Signals:
        """Returns each work's signals in the place of this citation. `columns` and `sample` index them."""
        at = self._citing_of[number]
        meanings = {name: self._standardised(values[at]) for name, values in self._meanings.items()}
        return self._of_works | meanings | self._keywords(self._cited[number]) | self._from_draft(number)

    def _keywords(self, citation: KnownCitation) -> Signals:
        catalogue, sentences, here = self._catalogue, self._encoded.sentences, citation.sentence
        sentence = sentences[here].placed.sentence
        around = sentences[max(0, here - _REACH) : here + _REACH + 1]
        paragraph = [t for s in around if s.paragraph == sentences[here].paragraph for t in s.placed.sentence.terms]
        named = np.zeros(len(catalogue.works), np.float32)
        for name in _CAPITALISED.findall(sentence.text):
            named[catalogue.works.by_author(name)] = 1
        signals = {
            "keywords_clause": relative(catalogue.keywords.scores(terms(clause_before(sentence, citation.offset)))),
            "keywords_sentence": relative(catalogue.keywords.scores(sentence.terms)),
            "keywords_paragraph": relative(catalogue.keywords.scores(paragraph)),
            "title_within_paragraph": catalogue.title_keywords.share_within(paragraph),
            "author_named": named,
        }
        return {name: values[self._rows] for name, values in signals.items()}

    def _from_draft(self, number: int) -> Signals:
        """Returns what the other citations say. None counts against a work, or a first citation would look best."""
        at, size = self._citing_of[number], len(self._rows)
        away = np.abs(self._sentences - self._sentences[number]).astype(np.float32)
        away[number] = np.inf
        elsewhere = self._citing_of != at
        like_sentence, topic = (
            (vectors @ vectors[at])[self._citing_of] * elsewhere for vectors in (self._citing_vectors, self._topics)
        )

        def like(weights: Floats) -> Floats:
            return np.asarray(weights @ self._likeness / (weights.sum() + 0.5), np.float32)

        def cited_for(cosines: Floats) -> Floats:
            return np.log1p(np.bincount(self.columns, 10 * cosines.clip(min=0) ** 2, size)).astype(np.float32)

        company = self._cites @ np.bincount(self.columns, np.exp(-away / 2), size).astype(np.float32)
        company *= (np.abs(self._citing - self._citing[at]) > 2) / (1 + np.sqrt(self._cites.sum(axis=1)))
        co_authored = np.zeros(len(self._catalogue.works), np.float32)
        for other in np.argsort(away)[:_CO_AUTHORED][::-1]:
            co_authored[self._catalogue.works.sharing_an_author(self._cited_rows[other])] = np.exp(-away[other] / 12)
        return {
            "like_cited_here": like(np.exp(-2 * away)),
            "like_cited_nearby": like(np.exp(-away / 15)),
            "like_cited_for_topic": like(np.exp(8 * topic - 2) * elsewhere),
            "cited_for_like_sentence": cited_for(like_sentence),
            "cited_for_like_topic": cited_for(topic),
            "cited_in_same_company": np.log1p(company @ self._cites),
            "author_cited_nearby": co_authored[self._rows],
        }

    def _surroundings(self, vectors: Floats) -> Floats:
        """Returns for each citing sentence a sum of its neighbours' vectors. Those of its own paragraph count most."""
        steps = np.array([step for step in range(-_REACH, _REACH + 1) if step])
        reached = self._citing[:, None] + steps
        near = reached.clip(0, len(vectors) - 1)
        weights = np.where(self._paragraphs[near] == self._paragraphs[self._citing, None], 1, 0.3) * (near == reached)
        return np.asarray(np.einsum("cs,csd->cd", weights * np.exp(-np.abs(steps) / 2), vectors[near]), np.float32)

    def _standardised(self, values: Floats) -> Floats:
        return standardised(values, values[self.sample])
