"""Builds a modal window from controls. Sizes are in the dialog font's units."""

from __future__ import annotations

from collections.abc import Callable

from com.sun.star.awt import PosSize

from citecue_writer.office import Listener, Uno, service

WIDTH, EDGE, LINE = 340, 8, 9
INNER = WIDTH - 2 * EDGE
_CANCEL = 2  # The model takes a PushButtonType as a number.


class Window:
    def __init__(self, title: str, buttons_top: int) -> None:
        self._buttons_top = buttons_top
        self._model = service("awt.UnoControlDialogModel")
        self._model.Title, self._model.Width, self._model.Height = title, WIDTH, buttons_top + 22
        self._window = service("awt.UnoControlDialog")
        self._window.setModel(self._model)

    def run(self) -> None:
        """Shows the window until it is closed. LibreOffice goes on handling events meanwhile."""
        self._window.execute()

    def close(self) -> None:
        self._window.endExecute()

    def dispose(self) -> None:
        self._window.dispose()

    def _finish(self, parent: Uno, closing_label: str) -> None:
        """Adds the button that closes the window, and puts the window in the middle of its parent."""
        self._add("Button", WIDTH - EDGE - 50, self._buttons_top, 50, 15, Label=closing_label, PushButtonType=_CANCEL)
        self._window.setVisible(False)
        self._window.createPeer(parent.getToolkit(), parent)
        outer, own = parent.getPosSize(), self._window.getPosSize()
        left, top = max(0, outer.Width - own.Width) // 2, max(0, outer.Height - own.Height) // 2
        self._window.setPosSize(left, top, 0, 0, PosSize.POS)

    def _label(self, x: int, y: int, width: int, lines: int = 1, **properties: object) -> Uno:
        # NoLabel keeps a tilde in a title from being read as a shortcut.
        return self._add("FixedText", x, y, width, lines * LINE, NoLabel=True, MultiLine=lines > 1, **properties)

    def _button(self, x: int, width: int, label: str, press: Callable[[], None], **properties: object) -> Uno:
        button = self._add("Button", x, self._buttons_top, width, 15, Label=label, **properties)
        button.addActionListener(Listener(press))
        return button

    def _add(self, kind: str, x: int, y: int, width: int, height: int, **properties: object) -> Uno:
        model = self._model.createInstance(f"com.sun.star.awt.UnoControl{kind}Model")
        order = len(self._model.getElementNames())
        place = {"PositionX": x, "PositionY": y, "Width": width, "Height": height, "TabIndex": order}
        for name, value in (place | properties).items():
            setattr(model, name, value)
        self._model.insertByName(str(order), model)
        return self._window.getControl(str(order))
