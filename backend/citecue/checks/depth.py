"""Tells how much of each work there is to read."""

from enum import IntEnum

import numpy as np

from citecue.catalogue.catalogue import Catalogue
from citecue_core.arrays import Ints
from citecue_core.store.index import open_index

_FEWEST_PASSAGES = 8  # A shorter file is a cover sheet, a first page or a publisher's page with the abstract.


class Depth(IntEnum):
    TITLE = 0
    ABSTRACT = 1
    FULL_TEXT = 2


def depths(catalogue: Catalogue) -> Ints:
    """Returns each work's `Depth`. The user's notes are no full text. Call it through `catalogue.derived`."""
    found = catalogue.abstracts.present.astype(np.int64)
    if len(catalogue.passages.ids):
        with open_index(catalogue.home) as index:
            lengths = index.full_texts.body_lengths()
        for item, passages in lengths.items():
            if (row := catalogue.works.row(item)) is not None:
                found[row] = max(found[row], Depth.FULL_TEXT if passages >= _FEWEST_PASSAGES else Depth.ABSTRACT)
    return found
