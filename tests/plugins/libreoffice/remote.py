"""Runs on LibreOffice's Python, and answers each line of JSON, [function, arguments], with a line of JSON."""

import json
import sys
import time
import traceback
from concurrent.futures import Future

import uno
import unohelper
from com.sun.star.awt import XCallback
from com.sun.star.beans import NamedValue, PropertyValue
from com.sun.star.connection import NoConnectException


def connect(pipe):
    resolver = uno.getComponentContext().ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(1200):
        try:
            return resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.1)
    raise TimeoutError("LibreOffice did not start")


def options(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


class Callback(unohelper.Base, XCallback):
    def __init__(self, work):
        self.work, self.outcome = work, Future()

    def notify(self, _):
        try:
            self.outcome.set_result(self.work())
        except Exception as error:
            self.outcome.set_exception(error)


class Office:
    def __init__(self, pipe):
        self.context = connect(pipe)
        self.desktop = self.service("frame.Desktop")
        self.document = None

    def service(self, name):
        return self.context.ServiceManager.createInstanceWithContext(f"com.sun.star.{name}", self.context)

    def configure(self, path, values):
        node = self.service("configuration.ConfigurationProvider").createInstanceWithArguments(
            "com.sun.star.configuration.ConfigurationUpdateAccess", (NamedValue("nodepath", path),)
        )
        for name, value in values.items():
            node.setPropertyValue(name, value)
        node.commitChanges()

    def open(self, url, read_only):
        """Opens a document in the same window, which is quicker than a new one."""
        target = self.desktop
        if self.document:
            self.document.setModified(False)
            target = self.document.CurrentController.Frame
        name = "_self" if self.document else "_blank"
        self.document = target.loadComponentFromURL(url, name, 0, options(ReadOnly=read_only, OnMainThread=True))

    def save(self, url, filter_name):
        self.document.storeToURL(url, options(FilterName=filter_name))

    def select(self, text, after):
        """Selects the text, or puts the cursor after it."""
        search = self.document.createSearchDescriptor()
        search.SearchString, search.SearchCaseSensitive = text, True
        found = self.document.findAll(search).getByIndex(0)
        self.document.CurrentController.select(found.End if after else found)

    def dispatch(self, command):
        self.service("frame.DispatchHelper").executeDispatch(self.document.CurrentController.Frame, command, "", 0, ())

    def track_changes(self):
        self.document.RecordChanges = True

    def last_step(self):
        """Returns False while a step is still being made."""
        history = self.document.UndoManager
        return history.isUndoPossible() and history.getCurrentUndoActionTitle()

    def contents(self):
        document = self.document
        properties = {p.Name: p.Value for p in document.DocumentProperties.UserDefinedProperties.PropertyValues}
        marks = [[name, document.ReferenceMarks[name].Anchor.String] for name in document.ReferenceMarks.ElementNames]
        return {
            "text": document.Text.String,
            "footnotes": [note.String for note in document.Footnotes],
            "endnotes": [note.String for note in document.Endnotes],
            "frames": [frame.String for frame in document.TextFrames],
            "marks": dict(marks),
            "bookmarks": {name: document.Bookmarks[name].Anchor.String for name in document.Bookmarks.ElementNames},
            "properties": properties,
            "changes": [change.RedlineType for change in document.Redlines.createEnumeration()],
            "tracks_changes": document.RecordChanges,
            "undo": document.UndoManager.getAllUndoActionTitles(),
        }

    def dialog(self, title="CiteCue"):
        """Returns what can be seen in CiteCue's dialog or message box, in order, or None if there is neither."""
        # This runs on the main thread. On another, LibreOffice crashes if it lists its windows while one closes.
        callback = Callback(lambda: self._dialog(title))
        self.service("awt.AsyncCallback").addCallback(callback, None)
        return callback.outcome.result(60)

    def _dialog(self, title):
        toolkit = self.service("awt.Toolkit")
        for index in range(toolkit.TopWindowCount):
            window = toolkit.getTopWindow(index)
            if window and window.isVisible() and window.AccessibleContext.AccessibleName == title:
                return list(filter(None, map(shown, parts(window.AccessibleContext))))
        return None

    def centre_of(self, name):
        """Returns where a toolbar button or a control of the dialog is on the screen."""
        toolkit = self.service("awt.Toolkit")
        frame = self.document.CurrentController.Frame
        bar = frame.LayoutManager.getElement("private:resource/toolbar/standardbar").RealInterface
        for window in (bar, toolkit.ActiveTopWindow):
            for part in parts(window.AccessibleContext):
                if part.AccessibleName == name:
                    corner, size = part.LocationOnScreen, part.Size
                    return corner.X + size.Width // 2, corner.Y + size.Height // 2
        return None

    def quit(self):
        if self.document:
            self.document.setModified(False)
        self.desktop.terminate()


def parts(context):
    for index in range(context.AccessibleChildCount):
        child = context.getAccessibleChild(index).AccessibleContext
        yield child
        yield from parts(child)


def shown(part):
    def has(state):
        flag = uno.getConstantByName(f"com.sun.star.accessibility.AccessibleStateType.{state}")
        states = part.getAccessibleStateSet()
        return bool(states & flag) if isinstance(states, int) else states.contains(flag)  # It is an int since 7.5.

    text = part.getText() if hasattr(part, "getText") else ""
    return has("SHOWING") and text and f"{'☑ ' * has('CHECKED')}{text}{' (disabled)' * (not has('ENABLED'))}"


if __name__ == "__main__":
    office = Office(sys.argv[1])
    for line in sys.stdin:
        function, arguments = json.loads(line)
        try:
            reply = {"value": getattr(office, function)(*arguments)}
        except Exception:
            reply = {"error": traceback.format_exc()}
        print(json.dumps(reply), flush=True)
