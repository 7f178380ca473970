import pytest

from citecue.catalogue.cited_works import open_cited_works
from citecue.ranking.context import context_at
from citecue.ranking.missing.words import by_words
from citecue_core.manuscripts.formats import FORMATS
from tests.support.citing_library import TIDES, CitingLibrary
from tests.support.fakes import Indexer
from tests.support.routes import suggest

SPONGE = "A single sponge clears a bathtub of plankton every day"
OTHER = "Harbours are crowded with animals that came on the hulls of ships"
FIR = "Fir F. Pumps without muscles in shallow water. Harbour Notes. {};3:1-4."
YEW = "Yew Y. Chambers and canals of simple animals. Reef Letters. {};7:21-30."


def indexed(tmp_path, *papers):
    """Indexes papers, each a list of (sentence, entry)."""
    library = CitingLibrary(tmp_path)
    for number, citations in enumerate(papers):
        title = f"Report {number} on the life of the port"
        filler = [
            (OTHER, f"Teak T. Hull fouling in port {name}. Ship Notes. 1980;1:{len(name)}-9.")
            for name in ("Aa", "Bbbb")
        ]
        sentences, entries = zip(*citations, *filler, strict=True)
        body = "\n".join(f"{text} [{at}]." for at, text in enumerate(sentences, 1))
        references = "\n".join(f"{at}. {entry}" for at, entry in enumerate(entries, 1))
        item = library.zotero.add_item(title, authors=["Oak, O."], date="2021")
        library.attach(item, f"{title}\n\n1 Introduction\n{body}\n\nReferences\n{references}")
    indexer = Indexer(tmp_path, library.zotero.path)
    indexer.sync()
    return indexer.engine()


def shown(tmp_path, *papers):
    reply = suggest(indexed(tmp_path, *papers), {"before": SPONGE, "after": "."})
    return [work["authors"][0][:3] for work in reply["missing"]]


@pytest.mark.parametrize(("years", "order"), [((1990, 2019), ["Yew", "Fir"]), ((2019, 1990), ["Fir", "Yew"])])
def test_of_two_works_cited_alike_the_one_that_fewer_papers_could_cite_is_first(tmp_path, years, order):
    assert shown(tmp_path, [(SPONGE, FIR.format(years[0]))], [(SPONGE, YEW.format(years[1]))]) == order


def test_a_missing_work_is_shown_beside_one_of_the_librarys_that_is_a_little_likelier(tmp_path):
    held = f"Alder A. {TIDES}. Estuarine Notes. 2011;4:1-9."
    both = [(SPONGE, held), (SPONGE, FIR.format(2011))]
    assert shown(tmp_path, both, both, [(SPONGE, held)]) == ["Fir"]


def test_a_word_is_more_typical_of_a_work_the_more_of_its_citers_use_it(tmp_path):
    fir, yew = FIR.format(2000), YEW.format(2000)
    engine = indexed(tmp_path, [(SPONGE, fir), (SPONGE, yew)], [(OTHER, yew)], [(OTHER, yew)])
    with open_cited_works(engine.catalogue) as cited:
        typical = by_words(cited, context_at(SPONGE, ".", FORMATS["plain"]))["typical"]
        by_author = {next(cited.entries(work)).parsed.surnames[0]: value for work, value in enumerate(typical)}
    assert by_author["Fir"] > by_author["Yew"] > by_author["Teak"] == 0


def test_a_word_counts_more_the_nearer_it_is_to_the_cursor(tmp_path):
    engine = indexed(tmp_path, [(SPONGE, FIR.format(2000))])
    with open_cited_works(engine.catalogue) as cited:
        texts = ("Inflation rose with every sponge", "Every sponge rose with inflation")
        near, far = (by_words(cited, context_at(text, ".", FORMATS["plain"]))["citing_near"].max() for text in texts)
    assert near > far > 0
