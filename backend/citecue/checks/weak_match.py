"""Finds the citations whose work fits its sentence worse than much of the library would."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil

import numpy as np

from citecue.api.replies import FindingKind
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.citations import CitationIndex
from citecue.checks.cache import BudgetedCache
from citecue.checks.citation_signals import REACH, CitationSignals, KnownCitation, cited_works
from citecue.checks.depth import Depth, depths
from citecue.checks.likeness import Likeness
from citecue.checks.models import Logistic
from citecue.checks.review import Finding, KeyUse, Review
from citecue.checks.sentences import EncodedSentences
from citecue.checks.vouching import is_vouched_for

# A citation is weak when this share of the library fits better, so that four in five random works would be.
_OUTRANKED_BY = 0.2
# A small library is often one paper's bibliography. All of it is on the subject, so a title's rank there says little.
_MANY_WORKS = 60
_SAME_SUBJECT = 0.25  # Sentences from different fields are seldom this alike.
_JUDGED_TOGETHER = 2000  # Each citation is compared with all the others, so a long book is judged in stretches.
_CACHED_STRETCHES = 64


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
        around = encoded.vectors[max(0, citation.sentence - REACH) : citation.sentence + REACH + 1]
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
