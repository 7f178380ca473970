"""Describes how well each work would fit in the place of a citation, for the model behind `weak-match`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from citecue.catalogue.catalogue import Catalogue
from citecue.checks.sentences import EncodedSentences
from citecue.ranking.context import clause_before
from citecue.ranking.scaling import Signals, relative, standardised
from citecue_core.arrays import Floats, Ints, unit
from citecue_core.manuscripts.marks import CitedKey
from citecue_core.text.words import terms

REACH = 6  # This many sentences on each side of a citation count as its surroundings.
_CO_AUTHORED = 12  # The authors of this many of the nearest citations count.
_CAPITALISED = re.compile(r"\b[A-Z][\w-]{2,}")


@dataclass(frozen=True)
class KnownCitation:
    """Holds one citation of a work that the library has."""

    sentence: int  # The sentence has this row among the encoded ones.
    offset: int  # The citation stands at this offset in that sentence.
    key: CitedKey
    row: int  # The work has this row in the catalogue.


def cited_works(encoded: EncodedSentences, row_of: Callable[[str], int | None]) -> list[KnownCitation]:
    keys = ((number, *placed) for number, one in enumerate(encoded.sentences) for placed in one.placed.keys)
    return [
        KnownCitation(number, offset, key, row) for number, offset, key in keys if (row := row_of(key.key)) is not None
    ]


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
        around = sentences[max(0, here - REACH) : here + REACH + 1]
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
        steps = np.array([step for step in range(-REACH, REACH + 1) if step])
        reached = self._citing[:, None] + steps
        near = reached.clip(0, len(vectors) - 1)
        weights = np.where(self._paragraphs[near] == self._paragraphs[self._citing, None], 1, 0.3) * (near == reached)
        return np.asarray(np.einsum("cs,csd->cd", weights * np.exp(-np.abs(steps) / 2), vectors[near]), np.float32)

    def _standardised(self, values: Floats) -> Floats:
        return standardised(values, values[self.sample])
