"""The features that take a JSON request, by the name that HTTP and the commands both use."""

from collections.abc import Callable

from citecue.engine import Engine
from citecue.features.check import check, fill
from citecue.features.complete import complete
from citecue.features.copy import copy
from citecue.features.fields import Json
from citecue.features.filing import file
from citecue.features.identify import identify
from citecue.features.items import abstracts
from citecue.features.live import field
from citecue.features.moves import correct, moves
from citecue.features.search import search
from citecue.features.similar import similar
from citecue.features.suggest import suggest
from citecue.features.table import table

FEATURES: dict[str, Callable[[Engine, object], Json]] = {
    "suggest": suggest,
    "complete": complete,
    "identify": identify,
    "field": field,
    "check": check,
    "fill": fill,
    "copy": copy,
    "search": search,
    "table": table,
    "similar": similar,
    "file": file,
    "abstracts": abstracts,
    "moves": moves,
    "corrections": correct,
}
