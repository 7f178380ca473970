"""Measures what the missing works cost in a large library, in processor time.

python -m benchmarks.missing.measure_size [--papers 10000] [--home FOLDER]

Made-up reference lists of 40 entries are added to a copy of `pdf-library`. They take their words from its references
and citing sentences, and a few works are cited far more than the rest.
"""

import random
import time
import tracemalloc
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

import numpy as np

from benchmarks.common.data import parser_for, report
from benchmarks.missing.library import PdfLibrary, add_home_option
from citecue.api.requests import NO_FILTER
from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.cited_works import open_cited_works
from citecue.features.missing import missing_at_cursor
from citecue.ranking.context import context_at
from citecue.ranking.query import make_query
from citecue.ranking.rank import rank
from citecue_core.library.items import FILE_LIBRARY, Item, TextKind
from citecue_core.manuscripts.formats import FORMATS
from citecue_core.memory import collector_paused
from citecue_core.store.full_texts import FullText, FullTextName
from citecue_core.store.index import Index, open_index
from citecue_core.store.references import ParsedList
from citecue_indexer.pdf.references.parsing import parse_reference
from citecue_indexer.stages.cited_works import store_cited_works

_ENTRIES = 40
_QUESTIONS = 40


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--papers", type=int, default=10_000)
    add_home_option(parser)
    options = parser.parse_args()
    library = PdfLibrary(options.home)
    with library.without(()) as engine:
        with open_index(engine.home) as index:
            items = [*engine.catalogue.items.values(), *_add_lists(index, options.papers)]
            started = time.process_time()
            with collector_paused():
                store_cited_works(index.references, "made up", items, [])
            report(references=options.papers * _ENTRIES, seconds_to_merge=round(time.process_time() - started, 1))

        engine = replace(engine, catalogue=Catalogue.load(engine.home))
        catalogue, everything = engine.catalogue, np.ones(len(engine.catalogue.works), bool)
        times = []
        for citing in random.Random(0).sample(library.citations(), _QUESTIONS):
            query = make_query(catalogue, context_at(*citing.alone(), FORMATS["plain"]), engine.embed)
            own = rank(catalogue, query, engine.combiner, everything, 5)
            started = time.process_time()
            missing_at_cursor(engine, query, own, NO_FILTER)
            times.append(round(1000 * (time.process_time() - started), 1))
        fresh = Catalogue.load(engine.home)
        tracemalloc.start()
        with open_cited_works(fresh) as cited:
            assert cited
            megabytes = round(tracemalloc.get_traced_memory()[0] / 1e6)
            report(works=len(cited.graph.works), first_ms=times[0], median_ms=median(times), megabytes=megabytes)


def _add_lists(index: Index, papers: int) -> Iterator[Item]:
    """Stores the made-up lists, and yields as many made-up records."""
    chance, store = random.Random(0), index.references
    real = list(store.linked_lists())
    written = [entry for one in filter(None, map(store.reference_list, store.owners())) for entry in one.written]
    started = time.process_time()
    entries = [one for one in map(parse_reference, written) if one.title and one.authors]
    report(ms_to_parse_a_reference=round(1000 * (time.process_time() - started) / len(written), 2))
    words = [word for entry in entries for word in entry.title.split()]
    works = [
        chance.choice(entries)._replace(
            title=" ".join(chance.choices(words, k=9)), doi="", page=str(chance.randrange(999))
        )
        for _ in range(papers * _ENTRIES)
    ]
    works = [
        one._replace(authors=(chance.choice(words)[:3].title() + one.authors[0], *one.authors[1:])) for one in works
    ]
    text = FullText("made up", TextKind.BODY, references=["An entry"] * _ENTRIES)
    index.full_texts.update({FullTextName(real[n % len(real)].item, str(n)): text for n in range(papers)})
    documents = [one.id for one in index.full_texts.unlinked("any") if not one.targets]
    index.full_texts.link({id: [""] * _ENTRIES for id in documents}, "any")
    lists = {}
    for id in documents:
        terms = chance.choice(real).parsed.terms
        cited = [works[int(len(works) * chance.random() ** 3)] for _ in range(_ENTRIES)]
        lists[id] = ParsedList(cited, terms[terms["position"] < _ENTRIES])
    store.add_lists(lists, 0)
    for number, work in enumerate(chance.sample(works, papers)):
        authors, issued = [{"family": name} for name in work.surnames], {"date-parts": [[work.year]]}
        yield Item(FILE_LIBRARY, str(number), {"title": work.title, "author": authors, "issued": issued})


if __name__ == "__main__":
    main()
