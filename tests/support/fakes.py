"""Holds quick stand-ins for the encoder and its heads, and indexes libraries with them."""

import json
import zlib

import numpy as np
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from citecue.catalogue.catalogue import Catalogue
from citecue_core.home import Home, Settings
from citecue_core.models.encoder import DEPTHS, Encoder, EncoderInfo
from citecue_core.models.graph import GraphModel
from citecue_core.models.heads.abstract_moves import AbstractMoveTagger
from citecue_core.models.heads.body_moves import BodyMoveTagger
from citecue_core.models.hub import BUILT_IN
from citecue_core.moves.labels import Move
from citecue_indexer.filing.baselines import neighbour_scores
from citecue_indexer.stages.models import EncoderHeads
from citecue_indexer.sync import sync
from tests.support.fake_engine import FakeMatcher, fake_engine, fake_sentence_head

DIMENSIONS = 64
LETTERS = "abcdefghijklmnopqrstuvwxyz"


class FakeEncoder(Encoder):
    """Sums random vectors for a text's runs of three letters, and records what it embeds."""

    def __init__(self, name="fake", revision="1", window=512):
        vocabulary = {token: number for number, token in enumerate(["[CLS]", "[UNK]", *LETTERS])}
        tokenizer = Tokenizer(models.BPE(vocabulary, [], unk_token="[UNK]"))
        tokenizer.normalizer = normalizers.Lowercase()
        tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
        tokenizer.post_processor = processors.TemplateProcessing("[CLS] $A", special_tokens=[("[CLS]", 0)])
        self._table = np.random.default_rng(zlib.crc32(name.encode())).normal(size=(28**3, DIMENSIONS)).astype("f")
        self.titles = []
        self.excerpts = []
        super().__init__(EncoderInfo(name, revision, DIMENSIONS, window), tokenizer, self._forward)

    def _forward(self, ids, mask):
        padded = np.pad(ids, ((0, 0), (2, 0)))
        states = self._table[padded[:, :-2] * 28**2 + padded[:, 1:-1] * 28 + ids] * mask[..., None].astype("f")
        return states.sum(axis=1), np.tile(states, DEPTHS)

    def documents(self, passages):
        self.titles += dict.fromkeys(passage.title for passage in passages if passage.title)
        self.excerpts += [passage.text for passage in passages if not passage.title and len(passage.sentences) > 1]
        return super().documents(passages)


class FakeTagger(AbstractMoveTagger):
    """Prefers one move for every sentence, and then the others in their order."""

    def probabilities(self, sentences, states):
        return np.tile(
            [0.9 if move == self.identity else 0.1 / (2 + n) for n, move in enumerate(Move)], (len(states), 1)
        )


class FakeBodyMoveTagger(BodyMoveTagger):
    """Prefers one move for every sentence."""

    def probabilities(self, sentences, positions, states):
        assert len(sentences) == len(positions) == len(states)
        return np.tile([0.9 if move == self.identity else 0.02 for move in Move], (len(states), 1))


class FakeModels:
    """Provides the fake encoder under any name. `fake` has every head, `custom` none, and any other only taggers."""

    def __init__(self):
        self.encoders = {}
        self.preferred_move = "background"
        self.body_move = None  # While it is None, full texts keep the moves that their wording gives.
        self.trained_on = []
        self.problems, self.devices = [], {}

    def encoder(self, setting, known_as=None, workload=0):
        if setting not in self.encoders:
            self.encoders[setting] = FakeEncoder(*BUILT_IN.get(setting) or (setting, "1"))
        return self.encoders[setting]

    def is_ready(self, identity):
        return True

    def heads(self, identity):
        if identity == "custom@1":
            return EncoderHeads()
        taggers = FakeTagger(self.preferred_move, {}), self.body_move and FakeBodyMoveTagger(self.body_move, {})
        if identity == "fake@1":
            return EncoderHeads(*taggers, fake_sentence_head, FakeMatcher())
        return EncoderHeads(*taggers)

    def prepare_judge(self, folder):
        pass

    def why_no_training(self):
        return ""

    def train_graph_model(self, data):
        """Returns an untrained model, so that torch stays out of this process. It mixes a text with its neighbours."""
        self.trained_on.append(data)
        centre, same, zero = data.texts.mean(axis=0), np.eye(DIMENSIONS, dtype="f"), np.zeros(DIMENSIONS, "f")
        return GraphModel(centre, same, zero, same, zero, centre, same, zero, same, data.graph.fingerprints())

    def gcn_scores(self, data, rows):
        self.trained_on.append(data)
        return neighbour_scores(data, rows)


def paper(id, title, abstract="", author="Doe", year=2020, **more):
    return {
        "id": id,
        "type": "article-journal",
        "title": title,
        "abstract": abstract,
        "author": [{"family": author, "given": "A."}],
        "issued": {"date-parts": [[year]]},
        **more,
    }


def write_library(path, *papers):
    path.write_text(json.dumps(papers), encoding="utf-8")
    return path


class Indexer:
    """Syncs one library into one home, with the fake encoder."""

    def __init__(self, folder, library):
        self.home = Home(folder / "fake-home")
        self.library = library
        self.models = FakeModels()
        self.encoder = self.models.encoder("fake")

    def sync(self, report=lambda _: None, **settings):
        self.encoder.titles.clear()
        self.encoder.excerpts.clear()
        return sync(
            self.home, Settings(**{"library": str(self.library), "encoder": "fake"} | settings), report, self.models
        )

    def engine(self):
        return fake_engine(self.home, self.encoder, self.models)

    def by_title(self):
        return {item.title: item for item in Catalogue.load(self.home).items.values()}


def engine_of(folder, *papers, **settings):
    indexer = Indexer(folder, write_library(folder / "library.json", *papers))
    indexer.sync(**settings)
    return indexer.engine()
