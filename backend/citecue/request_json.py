"""A request's body as JSON. It is measured first: parsed, a list of empty lists takes twenty times its size."""

import json
import re
from itertools import accumulate

from citecue.errors import RequestError
from citecue.limits import DEEPEST_JSON, MOST_JSON_VALUES

_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def parse_request(data: bytes) -> object:
    structure, strings = _STRING.subn(b"", data, count=MOST_JSON_VALUES + 1)
    brackets = structure.translate(None, _NOT_BRACKETS)
    if max(strings, structure.count(b","), len(brackets) // 2) > MOST_JSON_VALUES:
        raise RequestError(f"A request can hold at most {MOST_JSON_VALUES:,} JSON values.")
    if any(depth > DEEPEST_JSON for depth in accumulate(1 if bracket in b"[{" else -1 for bracket in brackets)):
        raise RequestError(f"A request's JSON can be nested at most {DEEPEST_JSON} deep.")
    try:
        return json.loads(data.decode("utf-8-sig", "surrogatepass") or "{}")
    except ValueError as error:
        raise RequestError(f"The request is not valid JSON in UTF-8: {error}.") from error
