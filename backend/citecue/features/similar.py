"""The library's papers that are most like one of them."""

import numpy as np

from citecue.engine import Engine
from citecue.errors import RequestError
from citecue.features.fields import Fields, Json
from citecue.features.items import find_item
from citecue.features.notices import notices
from citecue.features.records import item_json

_MOST = 100
_CANDIDATES = 400


def similar(engine: Engine, request: object) -> Json:
    fields = Fields(request, ("item", "limit", "filter"))
    if "item" not in fields:
        raise RequestError("Send the “item”, by id or citekey.")
    catalogue, limit = engine.catalogue, fields.number("limit", 5, 1, _MOST)
    selection = catalogue.select(fields.filter())
    row, space = catalogue.works.row(find_item(catalogue, fields.text("item")).id), catalogue.space

    results = []
    if space and row is not None and catalogue.embedding(catalogue.works[row].best):
        others = selection.rows & (np.arange(len(catalogue.works)) != row)
        rows = space.nearest([space.texts(np.array([row]))[0]], None, _CANDIDATES, others)
        # Whitened, or a work that is typical of the library would be like every other.
        likeness = space.whitened_works[rows] @ space.whitened_works[row]
        for place in np.argsort(-likeness, kind="stable")[:limit]:
            item = next(item for item in catalogue.works[rows[place]].records if item.id in selection.item_ids)
            results.append(item_json(item) | {"similarity": round(float(likeness[place]), 3)})
    return {"results": results, "notices": notices(engine, "")}
