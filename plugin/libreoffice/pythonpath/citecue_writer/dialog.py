"""Shows a page of suggestions with their evidence, or a message. Sizes are in the dialog font's units."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from textwrap import fill

from com.sun.star.awt import FontWeight, Key

from citecue_writer import display
from citecue_writer.client import Json
from citecue_writer.missing import MissingWindow
from citecue_writer.office import KeyListener, Listener, Uno
from citecue_writer.window import EDGE, INNER, WIDTH, Window

ROWS = 4  # Five would not fit a laptop screen under GTK.

_INDENT = 11  # This clears a tick box.
_LIST_TOP, _ROW_HEIGHT = 44, 43
_LIST_END = _LIST_TOP + ROWS * _ROW_HEIGHT
_FOOT = _LIST_END + 15  # The line before this is for the works that the library lacks.
_COLUMNS = 94  # This many characters fit on a row's line.
_QUOTE_LEAD = 80  # At most this many columns come before a quote's citation mark, so that it is in sight.
_SETTLING_SECONDS = 0.6  # A key that comes sooner after a change was meant for what stood there before.
_RED = 0xE0302A  # It can be read on a light or a dark window.


class Dialog(Window):
    def __init__(self, parent: Uno, on_insert: Callable[[], None], on_retry: Callable[[], None]) -> None:
        super().__init__("CiteCue", buttons_top=_FOOT + 44)
        self._suggestions: list[Json] = []
        self._missing: list[Json] = []
        self._ticked: list[Json] = []
        self._page_start = 0
        self._focused_row = 0
        self._can_insert = True
        self._changed_at = 0.0
        self._heading_text = ""

        self._draft = self._label(EDGE, 7, INNER, lines=2)
        self._heading = self._label(EDGE, 29, INNER, FontWeight=FontWeight.BOLD)
        self._add("FixedLine", EDGE, _LIST_TOP - 5, INNER, 2)
        self._rows = [self._row(row) for row in range(ROWS)]
        self._message = self._label(EDGE, _LIST_TOP, INNER, lines=20)
        self._add("FixedLine", EDGE, _LIST_END - 2, INNER, 2)
        self._missing_line = self._label(EDGE, _LIST_END + 5, INNER - 54)
        self._missing_button = self._button(
            WIDTH - EDGE - 50, 50, "~Show…", self._open_missing, PositionY=_LIST_END + 2, Height=14
        )
        self._join = self._add("CheckBox", EDGE, _FOOT + 3, INNER, 10, Label="")
        self._join.addItemListener(Listener(self._label_insert_button))
        self._notice = self._label(EDGE, _FOOT + 15, INNER, lines=3)
        self._previous = self._button(EDGE, 45, "Previous", partial(self._turn_page, -ROWS))
        self._next = self._button(EDGE + 49, 45, "Next", partial(self._turn_page, ROWS))
        self._retry = self._button(WIDTH - EDGE - 114, 60, "Try Again", on_retry)
        self._insert = self._button(
            WIDTH - EDGE - 184, 130, "Insert", partial(self._if_settled, on_insert), DefaultButton=True
        )
        self._finish(parent, "Cancel")

    @property
    def chosen(self) -> list[Json]:
        """Returns the ticked works, or else the one that has the focus."""
        index = self._page_start + self._focused_row
        return self._ticked or self._suggestions[index : index + 1]

    @property
    def joins(self) -> bool:
        return bool(self._join.getState())

    @property
    def is_untouched(self) -> bool:
        return not (self._ticked or self._page_start or self._focused_row)

    def show_draft(self, text: str) -> None:
        self._draft.setText(text)

    def show_notice(self, text: str) -> None:
        self._notice.setText(display.clipped(text, 3 * _COLUMNS))
        self._notice.Model.HelpText = fill(text)

    def offer_joining(self, label: str) -> None:
        self._join.setLabel(f"~Add to {_without_shortcuts(label)}")
        self._join.setState(1)

    def allow_inserting(self, is_allowed: bool) -> None:
        self._can_insert = is_allowed
        self._label_insert_button()

    def show_message(self, text: str, offers_retry: bool = False) -> None:
        self.show_suggestions([], "")
        self.show_missing([])
        self._message.setText(text)
        self._message.Model.EnableVisible = True
        self._retry.Model.EnableVisible, self._insert.Model.EnableVisible = offers_retry, not offers_retry
        if offers_retry:
            self._retry.setFocus()

    def show_suggestions(self, suggestions: list[Json], heading: str) -> None:
        was_empty, earlier = not self._suggestions, _meanings(self._suggestions[:ROWS])
        self._suggestions, self._ticked, self._page_start, self._focused_row = suggestions, [], 0, 0
        self._heading_text = heading
        self._heading.setText(heading)
        self._message.Model.EnableVisible = self._retry.Model.EnableVisible = False
        self._insert.Model.EnableVisible = True
        self._join.Model.EnableVisible = bool(suggestions and self._join.Model.Label)
        self._draw_page()
        if suggestions and was_empty:  # Later, the user may have gone to Cancel, where Enter must not insert.
            self._rows[0][0].setFocus()
        if _meanings(suggestions[:ROWS]) != earlier:
            self._changed_at = time.monotonic()

    def revise_evidence(self, suggestions: list[Json]) -> None:
        """Gives the listed works their newer quotes and verdicts. The order, the ticks and the focus stay."""
        earlier, newer = _meanings(self._suggestions), {item["id"]: item for item in suggestions}
        for item in self._suggestions:
            if revised := newer.get(item["id"]):
                item.update(evidence=revised["evidence"], verdict=revised.get("verdict"))
        self._draw_page()
        if _meanings(self._suggestions) != earlier:
            self._changed_at = time.monotonic()

    def show_missing(self, works: list[Json]) -> None:
        self._missing = works
        more = f" (and {len(works) - 1} more)" if works[1:] else ""
        first = display.clipped(display.missing_name(works[0]), _COLUMNS - 38 - len(more)) if works else ""
        self._missing_line.setText(f"Not in your library: {first}{more}")
        self._missing_line.Model.EnableVisible = self._missing_button.Model.EnableVisible = bool(works)

    def _open_missing(self) -> None:
        window = MissingWindow(self._window.getPeer(), self._missing)
        try:
            window.run()
        finally:
            window.dispose()
        self._rows[self._focused_row][0].setFocus()

    def _if_settled(self, act: Callable[[], None]) -> None:
        if time.monotonic() - self._changed_at < _SETTLING_SECONDS:
            self._heading.setText("The list has just changed, so nothing was taken. Look, and choose again:")
        else:
            self._heading.setText(self._heading_text)
            act()

    def _turn_page(self, rows: int) -> None:
        self._page_start, self._focused_row = self._page_start + rows, 0
        self._draw_page()
        self._rows[0][0].setFocus()

    def _draw_page(self) -> None:
        page = self._suggestions[self._page_start : self._page_start + ROWS]
        for row, controls in enumerate(self._rows):
            for control in controls:
                control.Model.EnableVisible = row < len(page)
            if row < len(page):
                self._fill(row, page[row])
        self._previous.setEnable(self._page_start > 0)
        self._next.setEnable(self._page_start + ROWS < len(self._suggestions))
        self._label_insert_button()

    def _fill(self, row: int, item: Json) -> None:
        tick, verdict, chance, title, evidence = self._rows[row]
        quotes = display.worth_quoting(item)
        tick.setLabel(f"~{row + 1}  {_without_shortcuts(display.short_name(item))}")
        tick.setState(int(item in self._ticked))
        verdict.setText(display.verdict(item))
        if display.contradicts(item):
            verdict.Model.TextColor = _RED
        else:
            verdict.Model.setPropertyToDefault("TextColor")
        verdict.Model.FontWeight = FontWeight.NORMAL if item.get("verdict") == "on-topic" else FontWeight.BOLD
        chance.setText(display.confidence(item))
        title.setText(display.clipped(item["title"], _COLUMNS))
        title.Model.HelpText = fill(item["title"])
        first = display.quote(quotes[0], _QUOTE_LEAD) if quotes else "Its title is the only evidence."
        evidence.setText(display.clipped(first, 2 * _COLUMNS))
        evidence.Model.HelpText = "\n\n".join(fill(display.quote(quote)) for quote in quotes)

    def _tick(self, row: int) -> None:
        item = self._suggestions[self._page_start + row]
        tick = self._rows[row][0]
        self._ticked = [other for other in self._ticked if other is not item]
        if tick.getState():
            self._if_settled(partial(self._ticked.append, item))
        if item not in self._ticked and tick.getState():
            tick.setState(0)
        self._label_insert_button()

    def _toggle(self, row: int) -> None:
        tick = self._rows[row][0]
        tick.setState(1 - tick.getState())
        tick.setFocus()
        self._tick(row)

    def _focus(self, row: int) -> None:
        self._focused_row = row
        self._label_insert_button()

    def _step(self, rows: int) -> None:
        index = max(0, min(self._page_start + self._focused_row + rows, len(self._suggestions) - 1))
        row = index % ROWS
        if index - row != self._page_start:
            self._turn_page(index - row - self._page_start)
        self._rows[row][0].setFocus()
        self._focus(row)

    def _label_insert_button(self) -> None:
        """Labels the default button with what Enter will do."""
        chosen = self.chosen
        self._insert.setLabel(
            f"{'Add' if self.joins else 'Insert'} {_without_shortcuts(display.choice(chosen))}".strip()
        )
        self._insert.setEnable(self._can_insert and bool(chosen))

    def _row(self, row: int) -> tuple[Uno, ...]:
        top, left, width = _LIST_TOP + row * _ROW_HEIGHT, EDGE + _INDENT, INNER - _INDENT
        tick = self._add("CheckBox", EDGE, top, INNER - 112, 10, FontWeight=FontWeight.BOLD)
        tick.addItemListener(Listener(partial(self._tick, row)))
        tick.addFocusListener(Listener(partial(self._focus, row)))
        steps = {Key.UP: -1, Key.DOWN: 1, Key.PAGEUP: -ROWS, Key.PAGEDOWN: ROWS}
        tick.addKeyListener(KeyListener({key: partial(self._step, rows) for key, rows in steps.items()}))
        verdict = self._label(WIDTH - EDGE - 110, top + 1, 88)
        chance = self._label(WIDTH - EDGE - 20, top + 1, 20, FontWeight=FontWeight.BOLD)
        chance.Model.HelpText = "The chance that you cite this here"
        title, evidence = self._label(left, top + 11, width), self._label(left, top + 21, width, lines=2)
        for label in (verdict, chance, title, evidence):
            label.addMouseListener(Listener(partial(self._toggle, row)))
        return tick, verdict, chance, title, evidence


def _meanings(suggestions: list[Json]) -> list[tuple[object, ...]]:
    """Returns what the user must have seen of each work before it is taken."""
    return [(item["id"], item["title"], display.short_name(item), display.contradicts(item)) for item in suggestions]


def _without_shortcuts(text: str) -> str:
    return text.replace("~", "~~")
