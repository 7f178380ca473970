"""Everything that an answer needs: a catalogue, and the models that match its vectors."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from citecue.catalogue import Catalogue
from citecue.ranking.combiner import Combiner
from citecue_indexer.arrays import Floats
from citecue_indexer.errors import ModelError
from citecue_indexer.home import Home
from citecue_indexer.models.encoder import Encoder
from citecue_indexer.models.exported import load_exported

_REMEMBERED_TEXTS = 2048


class QueryEncoder:
    """Remembers recent texts: from one keystroke to the next, most of a context is the same."""

    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder
        self._vectors: OrderedDict[str, Floats] = OrderedDict()
        self._lock = threading.Lock()

    def __call__(self, texts: Sequence[str]) -> list[Floats]:
        with self._lock:
            return [self._vector(text) for text in texts]

    def _vector(self, text: str) -> Floats:
        if text not in self._vectors:
            self._vectors[text] = self.encoder.queries([text])[0].vector
            if len(self._vectors) > _REMEMBERED_TEXTS:
                self._vectors.popitem(last=False)
        self._vectors.move_to_end(text)
        return self._vectors[text]


@dataclass(frozen=True)
class Engine:
    catalogue: Catalogue
    embed: QueryEncoder | None = None
    combiner: Combiner | None = None
    fault: ModelError | None = None  # why a model that should be here is not


def load_engine(home: Home, combiner_file: Path | None = None, previous: Engine | None = None) -> Engine:
    catalogue = Catalogue.load(home)
    if not catalogue.encoder or not catalogue.space:
        return Engine(catalogue)
    try:
        kept = previous.embed if previous and previous.catalogue.encoder == catalogue.encoder else None
        embed = kept or QueryEncoder(load_exported(home, catalogue.encoder))
        combiner = Combiner.load(combiner_file) if combiner_file else Combiner.shipped(catalogue.encoder)
    except ModelError as error:
        return Engine(catalogue, fault=error)
    if combiner and combiner.encoder != catalogue.encoder:
        mismatch = f"{combiner_file} is for the encoder {combiner.encoder}, and this index uses {catalogue.encoder}."
        return Engine(catalogue, embed, fault=ModelError(f"{mismatch} Leave out --combiner, or change --encoder."))
    return Engine(catalogue, embed, combiner)
