"""Drives the real Zotero desktop client on a throwaway profile.

A script is the body of an async function that runs with full privileges in the main window.
`Zotero`, `ZoteroPane`, `window` and `document` are in scope, and its arguments are in `args`.
"""

import base64
import json
import os
import re
import socket
import subprocess
import sys
import time
import zipfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.marionette import Marionette, MarionetteError

_WIDTH, _HEIGHT = 1400, 900
_PATIENCE = 120
_MAIN_WINDOW = "navigator:browser"

# Zotero counts Gecko's warnings as errors, and its LibreOffice port is fixed, so any other Zotero may hold it.
# It also misses some of Firefox's services, and complains when notes come faster than it indexes them.
_HARMLESS = re.compile(
    r"\tWARN\t|ADDRESS_IN_USE.*LibreOffice|services-settings|RemotePermissionService|CrashManager|PlacesDBUtils"
    r"|Full-text index queues"
)

# On a busy machine Zotero 10.0 may select the library before it has made the item list, which then never loads.
_LOST_RACE = "itemsView.collectionTreeRows is undefined"

_QUIET_PREFS = {
    "app.update.auto": False,
    "app.update.disabledForTesting": True,
    "extensions.autoDisableScopes": 0,
    "extensions.update.enabled": False,
    "extensions.zotero.automaticScraperUpdates": False,
    "extensions.zotero.autoRecognizeFiles": False,
    "extensions.zotero.firstRun.skipFirefoxProfileAccessCheck": True,
    "extensions.zotero.firstRun2": False,
    "extensions.zotero.firstRunGuidance": False,
    "extensions.zotero.fulltext.pdfMaxPages": 0,  # CiteCue reads PDFs itself.
    "extensions.zotero.reportTranslationFailure": False,
    "extensions.zotero.retractions.enabled": False,
    "extensions.zotero.showPostUpgradeBanner": False,
    "extensions.zotero.streaming.enabled": False,
    "extensions.zotero.sync.autoSync": False,
    "extensions.zotero.sync.reminder.autoSync.enabled": False,
    "extensions.zotero.sync.reminder.setUp.enabled": False,
    "extensions.zotero.triggerProxyAuthentication": False,
    "extensions.zoteroMacWordIntegration.skipInstallation": True,
    "extensions.zoteroOpenOfficeIntegration.skipInstallation": True,
    "extensions.zoteroWinWordIntegration.skipInstallation": True,
    "intl.locale.requested": "en-US",
}

# These are WebDriver's code points for keys that type no character.
_KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Alt": "\ue00a",
    "Escape": "\ue00c",
    "Space": " ",
    "End": "\ue010",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
    "Delete": "\ue017",
    "Meta": "\ue03d",
    "Accel": "\ue03d" if sys.platform == "darwin" else "\ue009",
}


class ScriptError(Exception):
    pass


class ZoteroClient:
    def __init__(self, program, folder, env: dict | None = None, prefs: dict | None = None):
        folder = Path(folder).resolve()
        self.profile = folder / "profile"
        self.data = folder / "data"
        self.log = folder / "zotero.log"
        self._program = program
        self._env = {**os.environ, "MOZ_REMOTE_ALLOW_SYSTEM_ACCESS": "1", **(env or {})}
        self._process = self._marionette = None
        self.data.mkdir(parents=True, exist_ok=True)
        _add_ready_signal(self.profile)
        with ExitStack() as cleanup:
            # Some requests have no pref to turn them off. A proxy that never listens stops all but those to loopback.
            dead_proxy = cleanup.enter_context(_reserved_port())
            with _reserved_port() as self.port, _reserved_port() as self._marionette_port:
                self._write_prefs(dead_proxy, prefs or {})
            if sys.platform == "linux" and not self._env.get("DISPLAY"):
                self._env |= {"DISPLAY": cleanup.enter_context(_virtual_display()), "GDK_BACKEND": "x11"}
            cleanup.callback(self._stop)
            self._start()
            self._cleanup = cleanup.pop_all()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._cleanup.close()

    def restart(self):
        self._stop()
        self._start()

    def run(self, script: str, *args):
        # Marionette's own serialisation ignores toJSON, and its errors lose the stack of a rejected promise.
        wrapped = f"""return (async (...args) => {{ {script}
            }})(...JSON.parse(arguments[0]))
                .then(value => JSON.stringify({{ value }}))
                .catch(error => JSON.stringify({{ error: `${{error}}\\n${{error?.stack ?? ""}}` }}));"""
        outcome = json.loads(self._marionette.call("WebDriver:ExecuteScript", script=wrapped, args=[json.dumps(args)]))
        if "error" in outcome:
            raise ScriptError(f"{outcome['error']}\nin: {script}")
        return outcome.get("value")

    def wait(self, script: str, *args, timeout: float = 30):
        """Runs the script until its result is truthy in Python, which `[]` is not, and returns that. It may throw."""
        deadline = time.monotonic() + timeout
        while True:
            try:
                if last := self.run(script, *args):
                    return last
            except ScriptError as error:
                last = error
            if time.monotonic() > deadline:
                raise TimeoutError(f"Waited {timeout} s for: {script}\nLast result: {last}\nErrors: {self.errors()}")
            time.sleep(0.1)

    def install(self, xpi) -> str:
        """Installs a plugin for good and returns its id. Its startup may still be running."""
        return self.run(
            """const { AddonManager } = ChromeUtils.importESModule("resource://gre/modules/AddonManager.sys.mjs");
            const install = await AddonManager.getInstallForFile(Zotero.File.pathToFile(args[0]));
            if (install.error) throw new Error(AddonManager.errorToString(install.error));
            if (install.addon.appDisabled) throw new Error("Zotero would keep this plugin disabled");
            return (await install.install()).id;""",
            str(Path(xpi).resolve()),
        )

    def type(self, text: str):
        keys = text.replace("\n", _KEYS["Enter"])
        self._perform("key", [{"type": motion, "value": key} for key in keys for motion in ("keyDown", "keyUp")])

    def press(self, *chord: str):
        """Holds the keys down together, as in `press("Accel", "Shift", "k")`."""
        keys = [key if len(key) == 1 else _KEYS[key] for key in chord]
        downs = [{"type": "keyDown", "value": key} for key in keys]
        self._perform("key", downs + [{"type": "keyUp", "value": key} for key in reversed(keys)])

    def click(self, script: str, *args, count: int = 1, button: int = 0):
        """Clicks the middle of the element that the script returns, once it is still. It may be inside any frame."""
        box = None
        while box != (box := self.bounds(script, *args)):  # What scrolls into view may load, and move it.
            time.sleep(0.2)
        left, top, right, bottom = box
        click = [{"type": "pointerDown", "button": button}, {"type": "pointerUp", "button": button}]
        self._perform("pointer", [_move((left + right) / 2, (top + bottom) / 2), *click * count])

    @contextmanager
    def pressing(self, script: str):
        """Holds the mouse's button down on the script's element."""
        left, top, right, bottom = self.bounds(script)
        press = [_move((left + right) / 2, (top + bottom) / 2), {"type": "pointerDown", "button": 0}]
        self._marionette.call(
            "WebDriver:PerformActions", actions=[{"type": "pointer", "id": "pointer", "actions": press}]
        )
        try:
            yield
        finally:
            self._perform("pointer", [{"type": "pointerUp", "button": 0}])

    def drag(self, start: tuple[float, float], end: tuple[float, float]):
        down, up = {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}
        self._perform("pointer", [_move(*start), down, _move(*end) | {"duration": 200}, up])

    def bounds(self, script: str, *args) -> list[float]:
        """Scrolls the script's element into view, and returns its left, top, right and bottom in the window."""
        return self.wait(
            f"""const element = await (async () => {{ {script}
            }})();
            element.scrollIntoView({{ block: "nearest", behavior: "instant" }});
            const box = element.getBoundingClientRect(), frame = element.ownerDocument.defaultView;
            const x = frame.mozInnerScreenX - window.mozInnerScreenX;
            const y = frame.mozInnerScreenY - window.mozInnerScreenY;
            return box.width && box.height && [x + box.left, y + box.top, x + box.right, y + box.bottom];""",
            *args,
        )

    @contextmanager
    def window(self, window_type: str):
        """Sends scripts, input and screenshots to another window, such as `zotero:pref`."""
        self._switch_to(window_type)
        try:
            yield
        finally:
            self._switch_to(_MAIN_WINDOW)

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(self._marionette.call("WebDriver:TakeScreenshot", full=False)))

    def errors(self) -> list[str]:
        """Returns what Zotero logged, uncaught exceptions and `console.error` calls, since the last start."""
        messages = self.run(
            """const uncaught = Services.console.getMessageArray()
                .filter(entry => entry instanceof Ci.nsIScriptError && entry.flags === Ci.nsIScriptError.errorFlag)
                .map(entry => entry.message);
            const printed = Cc["@mozilla.org/consoleAPI-storage;1"].getService(Ci.nsIConsoleAPIStorage).getEvents()
                .filter(event => event.level === "error")
                .map(event => `${Array.from(event.arguments, String).join(" ")} (${event.filename})`);
            return [...new Set([...Zotero.getErrors(true), ...uncaught, ...printed])];"""
        )
        return [message for message in messages if not _HARMLESS.search(message)]

    def _write_prefs(self, proxy_port, extra):
        prefs = _QUIET_PREFS | {
            "extensions.zotero.dataDir": str(self.data),
            "extensions.zotero.useDataDir": True,
            "extensions.zotero.httpServer.port": self.port,
            "marionette.port": self._marionette_port,
            "network.proxy.type": 1,
            "network.proxy.socks": "127.0.0.1",
            "network.proxy.socks_port": proxy_port,
            "network.proxy.socks5_remote_dns": True,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
        }
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in (prefs | extra).items()]
        # These do not go in user.js, which would undo at each restart what a test has changed.
        (self.profile / "prefs.js").write_text("".join(lines), encoding="utf-8")

    def _start(self, tries=3):
        command = [self._program, "--profile", self.profile, "--no-remote", "--marionette"]
        with self.log.open("ab") as log:
            self._process = psutil.Popen(command, env=self._env, stdout=log, stderr=log)
        self._marionette = self._connect()
        self._marionette.call(
            "WebDriver:NewSession", unhandledPromptBehavior="ignore", timeouts={"script": _PATIENCE * 1000}
        )
        self._marionette.call("Marionette:SetContext", value="chrome")
        self._switch_to(_MAIN_WINDOW)
        self.wait("return Boolean(ZoteroPane.itemsView)", timeout=_PATIENCE)
        self.run("await ZoteroPane.itemsView.waitForLoad(); await Zotero.Schema.schemaUpdatePromise;")
        self._marionette.call("WebDriver:SetWindowRect", x=0, y=0, width=_WIDTH, height=_HEIGHT)
        if tries > 1 and any(_LOST_RACE in error for error in self.errors()):
            self._stop()
            self._start(tries - 1)

    def _connect(self):
        deadline = time.monotonic() + _PATIENCE
        while self._process.poll() is None and time.monotonic() < deadline:
            with suppress(ConnectionError):
                return Marionette(self._marionette_port, timeout=_PATIENCE + 10)
            time.sleep(0.1)
        raise RuntimeError(f"Zotero did not start:\n{self.log.read_text(encoding='utf-8', errors='replace')[-2000:]}")

    def _stop(self):
        # The launcher is a shell script on Linux, so Zotero itself is one of its children.
        family = []
        if self._process and self._process.poll() is None:
            family = [self._process, *self._process.children(recursive=True)]
        if self._marionette:
            with suppress(OSError, MarionetteError, psutil.TimeoutExpired):
                self._marionette.call("Marionette:Quit", flags=["eForceQuit"])
                self._process.wait(30)
            self._marionette.close()
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        if self._process:
            self._process.wait()
        self._process = self._marionette = None

    def _switch_to(self, window_type):
        deadline = time.monotonic() + 30
        while time.monotonic() < deadline:
            for handle in self._marionette.call("WebDriver:GetWindowHandles"):
                with suppress(MarionetteError):  # A window may close meanwhile.
                    self._marionette.call("WebDriver:SwitchToWindow", handle=handle, focus=False)
                    if self._marionette.call("Marionette:GetWindowType") == window_type:
                        self._marionette.call("WebDriver:SwitchToWindow", handle=handle, focus=True)
                        return
            time.sleep(0.1)
        raise TimeoutError(f"No window of type {window_type} opened")

    def _perform(self, device, actions):
        self._marionette.call("WebDriver:PerformActions", actions=[{"type": device, "id": device, "actions": actions}])
        # Otherwise two clicks in quick succession would count as a double click.
        self._marionette.call("WebDriver:ReleaseActions")


def _add_ready_signal(profile):
    """Marionette takes no commands until Firefox or Thunderbird says it has started, so a plugin says so for Zotero."""
    plugin = {"id": "ready@tests.invalid", "update_url": "https://tests.invalid/", "strict_max_version": "*"}
    manifest = {"manifest_version": 2, "name": "Ready signal", "version": "1", "applications": {"zotero": plugin}}
    bootstrap = """function install() {}
        function shutdown() {}
        function onMainWindowLoad() {}
        function onMainWindowUnload() {}
        function startup() {
            Zotero.uiReadyPromise.then(() => Services.obs.notifyObservers(null, "mail-idle-startup-tasks-finished"));
        }"""
    (profile / "extensions").mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(profile / "extensions" / f"{plugin['id']}.xpi", "w") as xpi:
        xpi.writestr("manifest.json", json.dumps(manifest))
        xpi.writestr("bootstrap.js", bootstrap)


def _move(x, y):
    return {"type": "pointerMove", "x": round(x), "y": round(y)}


@contextmanager
def _reserved_port():
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@contextmanager
def _virtual_display():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{_WIDTH}x{_HEIGHT}x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            if not (number := server.stdout.readline().strip()):
                raise RuntimeError("Xvfb did not start")
            yield f":{number.decode()}"
        finally:
            server.terminate()
