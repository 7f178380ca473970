"""Wraps LibreOffice's services and callbacks for Python."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import uno
import unohelper
from com.sun.star.awt import XActionListener, XCallback, XFocusListener, XItemListener, XKeyListener, XMouseListener
from com.sun.star.awt.MessageBoxButtons import BUTTONS_OK
from com.sun.star.awt.MessageBoxType import WARNINGBOX
from com.sun.star.beans import NamedValue
from com.sun.star.datatransfer import DataFlavor, XTransferable

Uno = Any  # UNO objects have no static types.


class Listener(unohelper.Base, XActionListener, XCallback, XFocusListener, XItemListener, XMouseListener):  # type: ignore[misc]
    def __init__(self, react: Callable[[], None]) -> None:
        self._react = react

    def notify(self, _event: Uno) -> None:
        self._react()

    def disposing(self, _event: Uno) -> None:
        pass

    actionPerformed = itemStateChanged = focusGained = mousePressed = notify  # noqa: N815
    focusLost = mouseReleased = mouseEntered = mouseExited = disposing  # noqa: N815


class KeyListener(Listener, XKeyListener):  # type: ignore[misc]
    def __init__(self, reactions: dict[int, Callable[[], None]]) -> None:
        self._reactions = reactions

    def keyPressed(self, event: Uno) -> None:  # noqa: N802
        # The reaction waits, since the dialog has yet to handle this key, and would give it to a newly focused control.
        if react := self._reactions.get(event.KeyCode):
            on_main_thread(react)

    keyReleased = Listener.disposing  # noqa: N815


class _PlainText(unohelper.Base, XTransferable):  # type: ignore[misc]
    def __init__(self, text: str) -> None:
        self._text = text
        self._flavor = DataFlavor("text/plain;charset=utf-16", "Unicode text", uno.getTypeByName("string"))

    def getTransferData(self, _flavor: Uno) -> str:  # noqa: N802
        return self._text

    def getTransferDataFlavors(self) -> tuple[Uno]:  # noqa: N802
        return (self._flavor,)

    def isDataFlavorSupported(self, flavor: Uno) -> bool:  # noqa: N802
        return bool(flavor.MimeType == self._flavor.MimeType)


def copy_to_clipboard(text: str) -> None:
    service("datatransfer.clipboard.SystemClipboard").setContents(_PlainText(text), None)


def service(name: str) -> Uno:
    context = uno.getComponentContext()
    return context.ServiceManager.createInstanceWithContext(f"com.sun.star.{name}", context)


def on_main_thread(work: Callable[[], None]) -> None:
    """Has the work done on the main thread, which alone may touch a window."""
    service("awt.AsyncCallback").addCallback(Listener(work), None)


def setting(name: str) -> str:
    settings = service("configuration.ConfigurationProvider").createInstanceWithArguments(
        "com.sun.star.configuration.ConfigurationAccess", (NamedValue("nodepath", "/org.citecue.Writer/Settings"),)
    )
    return str(settings.getByName(name))


def warn(window: Uno, message: str) -> None:
    box = window.getToolkit().createMessageBox(window, WARNINGBOX, BUTTONS_OK, "CiteCue", message)
    box.execute()
    box.dispose()
