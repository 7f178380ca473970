import random

import numpy as np
import pytest

from citecue_core.arrays import unit
from citecue_core.errors import ModelError
from citecue_core.progress import Stage
from citecue_core.store.index import open_index
from citecue_indexer.filing.data import FilingData
from citecue_indexer.filing.kernel import kernel_scores
from citecue_indexer.filing.proposals import FiledItems, calibrate, choose
from citecue_indexer.filing.text_graph import numbered, positive_pmi, tf_idf
from tests.support.fakes import Indexer
from tests.support.zotero_fixture import ZoteroFolder

TOPICS = {
    "owls": "owl talon nocturnal feather hoot roost pellet raptor",
    "ducks": "duck mallard waddle pond quack dabbling plumage wetland",
    "volcanoes": "volcano magma lava basalt crater eruption tephra pumice",
    "banks": "bank credit interest loan deposit mortgage liquidity currency",
    "violins": "violin string bow sonata rosin fiddle vibrato concerto",
    "sushi": "sushi wasabi nigiri soy ginger miso tofu kombu",
}


class FiledLibrary:
    """Holds a library in which Birds holds Owls and Ducks, Violins has two items, and sushi has no collection."""

    def __init__(self, folder):
        self.zotero = zotero = ZoteroFolder(folder / "Zotero")
        self.indexer = Indexer(folder, zotero.path)
        self._random = random.Random(0)
        birds = zotero.add_collection("birds")
        self.collections = {"birds": birds} | {
            name: zotero.add_collection(name, birds if name in ("owls", "ducks") else None)
            for name in TOPICS
            if name != "sushi"
        }
        self.filed = {
            name: [self.add(name, into=name) for _ in range(2 if name == "violins" else 14)]
            for name in TOPICS
            if name != "sushi"
        }

    def add(self, *topics, into=None, **more):
        words = [word for topic in topics for word in self._random.sample(TOPICS[topic].split(), 6)]
        collections = [self.collections[name] for name in into.split()] if into else []
        return self.zotero.add_item(" ".join(words), collections=collections, **more)

    def sync(self, **settings):
        """Syncs, and returns whether it trained a model."""
        stages = set()
        self.indexer.sync(lambda progress: stages.add(progress.stage), **settings)
        with open_index(self.indexer.home) as index:
            self.edition, self.snapshot = index.edition, index.snapshot()
            self.proposals = {id.rpartition("-")[2]: own for id, own in index.filing.proposals().items()}
        return Stage.FILING in stages

    def proposed(self, item):
        names = {key: name for name, key in self.collections.items()}
        return {names[proposal.collection] for proposal in self.proposals[item]}


@pytest.fixture
def library(tmp_path):
    return FiledLibrary(tmp_path)


@pytest.mark.parametrize("method", ["kernel", "logistic", "neighbours", "gcn"])
def test_an_item_gets_its_narrowest_collection_and_the_filed_items_behind_it(library, method):
    owl, bank = library.add("owls"), library.add("banks")
    library.sync(filing=method)
    assert (library.proposed(owl), library.proposed(bank), len(library.proposals)) == ({"owls"}, {"banks"}, 2)
    (proposal,) = library.proposals[owl]
    assert proposal.confidence > 0.7
    assert len({f"user-{key}" for key in library.filed["owls"]} & set(proposal.resembles)) == 3
    assert bool(library.indexer.models.trained_on) == (method == "gcn")


def test_an_item_can_get_several_collections_a_tiny_one_or_none(library):
    for _ in range(3):
        library.add("volcanoes", "banks", into="volcanoes banks")
    both, violin, sushi = library.add("volcanoes", "banks"), library.add("violins"), library.add("sushi")
    library.sync()
    assert list(map(library.proposed, (both, violin, sushi))) == [{"volcanoes", "banks"}, {"violins"}, set()]


def test_one_edit_trains_nothing_and_is_still_answered(library):
    owl = library.add("owls")
    assert library.sync()
    edition = library.edition
    assert (library.sync(), library.edition) == (False, edition)

    duck = library.add("ducks")
    library.zotero.file_in(owl, library.collections["owls"])
    assert (library.sync(), list(library.proposals), library.proposed(duck)) == (False, [duck], {"ducks"})
    library.zotero.edit(duck, title=TOPICS["banks"])
    assert (library.sync(), library.proposed(duck)) == (False, {"banks"})


def test_a_stored_model_that_lacks_an_array_is_trained_again(library):
    library.add("owls")
    library.sync()
    with open_index(library.indexer.home) as index:
        arrays = index.filing.model("user")
        del arrays["rarity"]
        index.filing.set_model("user", index.filing.training_set("user"), arrays, {})
    duck = library.add("ducks")
    assert (library.sync(), library.proposed(duck)) == (True, {"ducks"})


def test_an_item_that_leaves_a_collection_no_longer_stands_for_it(library):
    owl = library.add("owls")
    library.sync()
    nearest = library.proposals[owl][0].resembles[0]
    library.zotero.trash(next(item for item in library.filed["owls"] if nearest.endswith(item)))
    assert not library.sync()
    assert nearest not in library.proposals[owl][0].resembles


def test_it_trains_again_for_a_new_collection_many_filings_or_another_method(library):
    sushi = library.add("sushi")
    library.sync()
    library.collections["sushi"] = library.zotero.add_collection("sushi")
    library.add("sushi", into="sushi")
    library.add("sushi", into="sushi")
    assert (library.sync(), library.proposed(sushi)) == (True, {"sushi"})
    for _ in range(4):
        library.add("ducks", into="ducks")
    assert [library.sync(), library.sync(), library.sync(filing="logistic")] == [True, False, True]


def test_a_library_too_large_to_train_on_keeps_its_small_collections_whole(library, monkeypatch):
    monkeypatch.setattr("citecue_indexer.filing.filer.MOST_FILED", 26)
    violin = library.add("violins")
    library.sync()
    assert [len(proposal.resembles) for proposal in library.proposals[violin]] == [2]


def test_an_item_is_never_sent_to_another_librarys_collection(library):
    theirs = library.add("owls", library=library.zotero.add_group(7, "Lab"))
    mine = library.add("owls")
    library.sync()
    assert (theirs in library.proposals, mine in library.proposals) == (False, True)


def test_an_item_is_scored_only_while_its_library_has_something_filed(tmp_path):
    zotero = ZoteroFolder(tmp_path / "Zotero")
    indexer, owl = Indexer(tmp_path, zotero.path), zotero.add_item(TOPICS["owls"])

    def proposal_counts():
        indexer.sync()
        with open_index(indexer.home) as index:
            return [len(own) for own in index.filing.proposals().values()]

    owls = zotero.add_collection("owls")
    assert proposal_counts() == []
    zotero.file_in(owl, owls)
    zotero.add_item(TOPICS["banks"])
    assert proposal_counts() == [0]
    zotero.trash_collection(owls)
    assert proposal_counts() == []


def test_an_unknown_method_is_refused_and_not_remembered(library):
    with pytest.raises(ModelError, match="Choose from kernel"):
        library.sync(filing="magic")
    assert library.indexer.home.settings().filing is None


def test_the_graph_links_words_that_keep_company_and_drops_rare_ones():
    texts, words = numbered(
        [["owl", "hoot", "paper"]] * 5 + [["lava", "ash", "paper", "rare"]] + [["lava", "paper"]] * 4
    )
    owl, hoot, everywhere = texts[0]
    assert (words, len(texts[5])) == (4, 2)
    assert positive_pmi(texts, words).toarray()[owl].nonzero()[0].tolist() == [hoot]
    assert tf_idf(texts, words).toarray()[0, [owl, everywhere]] == pytest.approx([0.693, 0], abs=1e-3)


@pytest.mark.parametrize("method", ["kernel", "logistic", "neighbours"])
def test_it_still_declines_when_one_collection_holds_all_the_others(tmp_path, method):
    library = FiledLibrary(tmp_path)
    top = library.zotero.add_collection("thesis")
    library.zotero.execute(
        "UPDATE collections SET parentCollectionID = (SELECT collectionID FROM collections WHERE key = ?) "
        "WHERE parentCollectionID IS NULL AND key != ?",
        top,
        top,
    )
    sushi, owl = library.add("sushi"), library.add("owls")
    library.sync(filing=method)
    assert (library.proposals[sushi], library.proposed(owl)) == ([], {"owls"})


@pytest.mark.parametrize("sizes", [(2, 2), (5, 5), (12, 12), (12, 12, 2), (4, 4, 4), (150,)])
def test_with_few_collections_strangers_are_not_sent_to_the_nearest(sizes):
    generator = np.random.default_rng(0)
    topics = np.concatenate([np.repeat(np.arange(len(sizes)), sizes), np.repeat(np.arange(10), 30)])
    vectors = generator.normal(size=(10, 96))[topics] + 2 * generator.normal(size=(len(topics), 96))
    filed, unfiled = np.split(np.arange(len(topics)), [sum(sizes)])
    members = topics[filed, None] == np.arange(len(sizes))
    data = FilingData(unit(vectors - vectors.mean(axis=0)), [[f"w{row}"] for row in range(len(topics))], filed, members)
    weights, flat = calibrate(data, kernel_scores), np.zeros((len(sizes), len(sizes)), bool)
    chosen = choose(kernel_scores(data, unfiled), data.vectors[unfiled], FiledItems.of(data), weights, flat)
    right = [own[0].collection == topic for own, topic in zip(chosen, topics[unfiled], strict=True) if own]
    assert right.count(False) <= 3
    assert right.count(True) >= 4 or max(sizes) < 10
