"""Asks an engine or a running server as any client would, with JSON values in and out."""

import json
from functools import partial

from citecue.api.records import to_json
from citecue.api.routes import ROUTES
from citecue.api.validation import parse_body
from citecue.features.routes import feature_of


def _request(name, fields):
    return parse_body(json.dumps({} if fields is None else fields).encode(), ROUTES[name].request)


def _plain(reply):
    return json.loads(json.dumps(to_json(reply)))


def ask(name, engine, fields=None):
    """Returns the reply of the route that has this operationId."""
    return _plain(feature_of(ROUTES[name])(engine, _request(name, fields)))


def ask_server(client, name, fields=None):
    """Returns a running server's reply, as in `ask_server(client, "item", {"reference": "doe2020"})`."""
    return _plain(client.call(ROUTES[name], _request(name, fields)))


def show_item(engine, reference):
    return ask("item", engine, {"reference": reference})


abstracts = partial(ask, "abstracts")
check = partial(ask, "check")
cite = partial(ask, "cite")
complete = partial(ask, "complete")
copy = partial(ask, "copy")
correct = partial(ask, "corrections")
dismiss = partial(ask, "dismiss")
duplicates = partial(ask, "duplicates")
field = partial(ask, "field")
file = partial(ask, "file")
fill = partial(ask, "fill")
identify = partial(ask, "identify")
join = partial(ask, "join")
moves = partial(ask, "moves")
search = partial(ask, "search")
similar = partial(ask, "similar")
split = partial(ask, "split")
suggest = partial(ask, "suggest")
table = partial(ask, "table")
