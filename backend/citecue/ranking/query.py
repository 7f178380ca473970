"""A context, made ready to be compared with one catalogue."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from citecue.catalogue import Catalogue
from citecue.context import Context, DraftCitation
from citecue.ranking.history import History
from citecue_indexer.arrays import Floats, unit
from citecue_indexer.models.encoder import Reading
from citecue_indexer.models.matcher import Matcher
from citecue_indexer.text.mentions import Mention, mentions

Embed = Callable[[Sequence[str]], list[Reading]]


@dataclass(frozen=True)
class Query:
    context: Context
    readings: Future[list[Reading]] | None  # under way, while keywords are scored; None for keywords only
    matcher: Matcher | None
    cited: list[tuple[list[int], DraftCitation]]  # the rows that each of the draft's citations means
    named: list[int]  # works that the cursor's clause names by author and year
    missing: list[Mention]  # named there, but not in the library
    history: History

    @cached_property
    def vectors(self) -> Floats | None:
        """Of the clause, the sentence and the previous sentence."""
        return np.array([reading.vector for reading in self.readings.result()]) if self.readings else None

    @cached_property
    def matcher_vector(self) -> Floats | None:
        """Of the sentence, as split by the cursor."""
        if not (self.readings and self.matcher):
            return None
        return self.matcher.context(self.readings.result()[1], len(self.context.lead))

    @cached_property
    def graph_vector(self) -> Floats | None:
        """Where the clause and sentence point among the graph's vectors."""
        model = self.history.model
        return unit(model.contexts(self.vectors[:2]).sum(axis=0)) if model and self.vectors is not None else None


def make_query(catalogue: Catalogue, context: Context, embed: Embed | None, document: str | None = None) -> Query:
    works, space, history = catalogue.works, catalogue.space, catalogue.history(document)
    views = [context.clause, context.sentence, context.previous or context.sentence]
    beside = ThreadPoolExecutor(1)
    readings = beside.submit(embed, views) if embed and space else None
    beside.shutdown(wait=False)
    mention = _mention_at_cursor(context)
    named = works.named(mention.name, mention.year) if mention else []
    return Query(
        context=context,
        readings=readings,
        matcher=space.matcher if space else None,
        cited=[(rows, citation) for citation in context.citations if (rows := works.rows(citation.keys))],
        named=named,
        missing=[mention] if mention and not named and mention.is_narrative else [],
        history=history,
    )


def _mention_at_cursor(context: Context) -> Mention | None:
    """The nearest one that no earlier citation in the sentence has already answered."""
    cursor = len(context.lead)
    found = [m for m in mentions(context.sentence) if m.end > cursor - len(context.clause)]
    return min(found, key=lambda mention: (mention.end > cursor + 1, abs(mention.end - cursor)), default=None)
