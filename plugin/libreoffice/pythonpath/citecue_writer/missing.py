"""Shows the works that fit and that the library lacks. It is a window of its own, from which nothing is inserted."""

from __future__ import annotations

from citecue_writer import display
from citecue_writer.client import Json
from citecue_writer.office import Listener, Uno, copy_to_clipboard
from citecue_writer.window import EDGE, INNER, Window

_ADVICE = "Papers in your library cite these for this claim. To cite one, add it to your library first."


class MissingWindow(Window):
    def __init__(self, parent: Uno, works: list[Json]) -> None:
        super().__init__("Not in Your Library", buttons_top=185)
        self._works = works
        self._label(EDGE, 7, INNER, Label=_ADVICE)
        self._list = self._add("ListBox", EDGE, 20, INNER, 36)
        self._details = self._add("Edit", EDGE, 61, INNER, 104, MultiLine=True, ReadOnly=True, VScroll=True)
        self._link = self._add("FixedHyperlink", EDGE, 170, INNER, 10, NoLabel=True)
        self._copy_button = self._button(EDGE, 80, "", self._copy, DefaultButton=True)
        self._finish(parent, "Close")
        self._list.addItems(tuple(map(display.missing_name, works)), 0)
        self._list.selectItemPos(0, True)
        self._list.addItemListener(Listener(self._show_selected))
        self._show_selected()

    @property
    def _selected(self) -> Json:
        return self._works[max(0, int(self._list.getSelectedItemPos()))]

    def _show_selected(self) -> None:
        self._details.setText(display.missing_details(self._selected))
        link = display.doi_link(self._selected["doi"])
        self._link.Model.Label, self._link.Model.URL, self._link.Model.EnableVisible = link, link, bool(link)
        self._copy_button.setLabel("Copy ~Reference")

    def _copy(self) -> None:
        copy_to_clipboard(display.one_line(self._selected["reference"]))
        self._copy_button.setLabel("~Reference Copied")
