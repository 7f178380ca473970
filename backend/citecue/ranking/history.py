"""How the user's earlier manuscripts cite each work."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from citecue.ranking.keywords import KeywordIndex
from citecue.works import Works
from citecue_indexer.store.index import CitingSentence
from citecue_indexer.text.words import terms


class History:
    def __init__(self, manuscripts: Iterable[list[CitingSentence]], works: Works) -> None:
        wording: list[list[str]] = [[] for _ in range(len(works))]
        self.manuscripts_citing = np.zeros(len(works), np.float32)
        self.cited_beside: Mapping[int, Counter[int]] = defaultdict(Counter)
        seen = set()
        for citing in manuscripts:
            paragraphs: dict[int, set[int]] = defaultdict(set)
            for sentence in citing:
                # Folders hold many versions of one paper, and a sentence counts once.
                if (sentence.text, sentence.keys) not in seen and (rows := works.rows(sentence.keys)):
                    seen.add((sentence.text, sentence.keys))
                    paragraphs[sentence.paragraph].update(rows)
                    said = terms(sentence.text)
                    for row in rows:
                        wording[row] += said
            self.manuscripts_citing[list(set().union(*paragraphs.values()))] += 1
            for together in paragraphs.values():
                for row in together:
                    self.cited_beside[row].update(together - {row})
        self.wording = KeywordIndex(wording)
