"""An editor's positions as offsets. pygls's own conversion wrongly ends a line at a form feed or U+2028."""

import re
from bisect import bisect_right
from itertools import accumulate

from lsprotocol import types
from pygls.workspace import PositionCodec

_LINE_END = re.compile(r"\r\n?|\n")


class Positions:
    def __init__(self, text: str, codec: PositionCodec) -> None:
        self._text = text
        self._units = codec.client_num_units
        ends = list(_LINE_END.finditer(text))
        self._starts = [0, *(end.end() for end in ends)]
        self._ends = [*(end.start() for end in ends), len(text)]

    def offset(self, position: types.Position) -> int:
        if position.line >= len(self._starts):
            return len(self._text)
        start = self._starts[position.line]
        widths = map(self._units, self._text[start : self._ends[position.line]])
        return start + bisect_right(list(accumulate(widths)), position.character)

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self._position(start), self._position(end))

    def _position(self, offset: int) -> types.Position:
        line = bisect_right(self._starts, offset) - 1
        return types.Position(line, self._units(self._text[self._starts[line] : offset]))
