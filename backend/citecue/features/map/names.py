"""Counts the words and phrases in titles and abstracts, and names each cluster by those that set it apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from scipy import sparse

from citecue_core.arrays import Floats, Ints
from citecue_core.library.items import Item
from citecue_core.text.language import all_stop_words, is_other_than_english
from citecue_core.text.words import UNSPACED, terms

_READ_CHARACTERS = 500  # A title, and the start of an abstract, say what a paper is about.
_IN_ABSTRACT = 0.4  # A term that only the abstract has counts this much.
_SMOOTHING = 0.02  # Without it, a word of one or two papers would win for being nowhere else.
_SAME_ROOT = 7  # Words that share this many first letters are one, as "hippocampal" and "hippocampus" are.
_LONGEST_ACRONYM = 5
_LONGEST_PHRASE = 3
_PHRASE_SHARE = 0.4  # "Speech recognition" says more than either of its words.
_TERMS_IN_NAME = 3
_CANDIDATES = 50
_TOKEN = re.compile(rf"[{UNSPACED}]+|[^\W_{UNSPACED}]+(?:[-'’][^\W_{UNSPACED}]+)*|\S")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_OTHER_STOP_WORDS = all_stop_words()
# These are in papers on any subject.
_EMPTY = frozenset(
    terms(
        "abstract analysis approach article based case different effect evidence find found however important "
        "investigate method new novel one paper present propose provide recent report research result review role "
        "several show study suggest three toward two use using via well within"
    )
)

_Term = tuple[str, ...]


class Vocabulary:
    def __init__(self, items: Sequence[Item]) -> None:
        self._spellings: dict[_Term, Counter[str]] = defaultdict(Counter)
        weights = [self._weights(item) for item in items]
        holders = Counter(term for own in weights for term in own)
        least = 2 if len(items) > 2 else 1
        self._terms = [term for term, count in holders.items() if count >= least]
        columns = {term: column for column, term in enumerate(self._terms)}
        cells = [(row, columns[t], w) for row, own in enumerate(weights) for t, w in own.items() if t in columns]
        rows, held, values = np.array(cells).reshape(-1, 3).T
        self._counts = sparse.csr_array((values, (rows, held)), shape=(len(items), len(columns)), dtype=np.float32)

    def similarity(self) -> Floats:
        """Returns the cosine of each two papers' terms, of which the rare ones weigh more."""
        weighed = self._counts * np.log((1 + self._counts.shape[0]) / (self._counts > 0).sum(axis=0)).astype(np.float32)
        scaled = sparse.diags_array(1 / np.sqrt(weighed.power(2).sum(axis=1) + 1e-6)) @ weighed
        similarity: Floats = (scaled @ scaled.T).toarray()
        return similarity

    def names(self, clusters: Ints) -> list[str]:
        """Returns each cluster's name, made of terms that many of its papers have and few of the others."""
        everywhere, names = self._counts.sum(axis=0), []
        for cluster, size in enumerate(np.bincount(clusters).tolist()):
            within = self._counts[clusters == cluster].sum(axis=0)
            inside, outside = within / size, (everywhere - within) / max(1, len(clusters) - size)
            scores = inside * np.log((inside + _SMOOTHING) / (outside + _SMOOTHING))
            best = np.argsort(-scores, kind="stable")[:_CANDIDATES]
            chosen = _naming({self._terms[at]: scores[at] for at in best if scores[at] > 0})
            names.append(", ".join(map(self._spelling, chosen)) or f"Cluster {cluster + 1}")
        return names

    def _spelling(self, term: _Term) -> str:
        """Returns the commonest spelling, without the capitals that a word has only in titles."""
        words = self._spellings[term].most_common(1)[0][0].split()
        for at, word in enumerate(words):
            alone = self._spellings.get(term[at : at + 1], Counter())
            if word[1:].islower() or len(word) > _LONGEST_ACRONYM:
                in_small = sum(count for spelling, count in alone.items() if spelling.islower())
                words[at] = word.lower() if 5 * in_small > alone.total() else word
        return " ".join(words)

    def _weights(self, item: Item) -> dict[_Term, float]:
        title, abstract = item.title[:_READ_CHARACTERS], item.abstract[:_READ_CHARACTERS]
        is_english, weights = not is_other_than_english(f"{title} {abstract[:100]}"), {}
        for text, weight in ((abstract, _IN_ABSTRACT), (title, 1)):
            for term, spelling in _terms_in(text, is_english):
                weights[term] = weight
                self._spellings[term][spelling] += 1
        return weights


def _naming(scores: dict[_Term, float]) -> list[_Term]:
    """Returns the best few terms that do not repeat each other. A word gives way to a phrase that it is mostly in."""
    chosen: list[_Term] = []

    def is_new(term: _Term) -> bool:
        return {word[:_SAME_ROOT] for other in chosen for word in other}.isdisjoint(word[:_SAME_ROOT] for word in term)

    for term in filter(is_new, scores):
        longer = (one for one in scores if {*term} < {*one} and scores[one] >= _PHRASE_SHARE * scores[term])
        chosen.append(max(filter(is_new, longer), key=len, default=term))
    return chosen[:_TERMS_IN_NAME]


def _terms_in(text: str, is_english: bool) -> Iterator[tuple[_Term, str]]:
    """Yields each word, and each short phrase, with its spelling."""
    stems, words = list[str](), list[str]()
    for word in _TOKEN.findall(text):
        if _UNSPACED.match(word):
            yield from ((tuple(word[at : at + 2]), word[at : at + 2]) for at in range(len(word) - 1))
        stem = _stem(word, is_english)
        stems, words = ([*stems, stem][-_LONGEST_PHRASE:], [*words, word][-_LONGEST_PHRASE:]) if stem else ([], [])
        for start in range(len(stems)):
            yield tuple(stems[start:]), " ".join(words[start:])


@lru_cache(maxsize=20_000)
def _stem(word: str, is_english: bool) -> str:
    """Returns what a word is counted as, or "" if it cannot be in a name."""
    is_short = len(word) < 3 and not word.isupper()
    if is_short or not word[0].isalpha() or _UNSPACED.match(word):
        return ""
    stem = " ".join(terms(word))
    return "" if stem in _EMPTY or (not is_english and word.lower() in _OTHER_STOP_WORDS) else stem
