"""Runs the real LibreOffice Writer with the extension installed, on a throwaway profile and a display of its own."""

import json
import os
import secrets
import subprocess
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from citecue.server.plugins import save_libreoffice_extension
from tests.support.programs import eventually

PROGRAMS = ("soffice", "unopkg", "Xvfb", "xdotool")
LOOKING = "Reading the papers"
_PYTHON = "/usr/bin/python3"  # The system's Python can import uno.
_READING_SECONDS = 0.6  # The dialog takes nothing from a newer list.


class RemoteError(Exception):
    pass


class Writer:
    def __init__(self, folder: Path, extensions=()):
        self.folder = folder
        self._read_by = 0.0
        self.log = folder / "soffice.log"
        # CI runs as root, for whom unopkg installs only shared extensions. They too get a throwaway folder.
        profile = [
            f"-env:UserInstallation={(folder / 'profile').as_uri()}",
            f"-env:UNO_SHARED_PACKAGES_CACHE={(folder / 'shared').as_uri()}",
        ]
        pipe = f"citecue-{secrets.token_hex(8)}"
        with ExitStack() as cleanup:
            screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1200x800x24", "-nolisten", "tcp", "-noreset"]
            display = self._start(cleanup, screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
            # As on a desktop, nothing on the PATH leads to CiteCue.
            self._env = {"PATH": os.defpath, "HOME": str(folder), "LANG": "C.UTF-8"}
            self._env["SAL_USE_VCLPLUGIN"] = os.environ.get("SAL_USE_VCLPLUGIN", "gen")
            self._env["DISPLAY"] = f":{display.stdout.readline().decode().strip()}"
            install = ["unopkg", "add", "--shared", *profile, save_libreoffice_extension(folder), *extensions]
            subprocess.run(install, env=self._env, check=True, timeout=120)
            command = ["soffice", *profile, "--norestore", "--nologo", "--nodefault", f"--accept=pipe,name={pipe};urp;"]
            log = cleanup.enter_context(self.log.open("wb"))
            self._office = self._start(cleanup, command, env=self._env, stdout=log, stderr=log)
            remote = [_PYTHON, Path(__file__).with_name("remote.py"), pipe]
            self._remote = self._start(cleanup, remote, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            self.ask("configure", "/org.openoffice.Office.Common/Misc", {"ShowTipOfTheDay": False})
            self._cleanup = cleanup.pop_all()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def ask(self, function, *arguments):
        self._remote.stdin.write(json.dumps([function, arguments]).encode() + b"\n")
        self._remote.stdin.flush()
        reply = json.loads(self._remote.stdout.readline())
        if "error" in reply:
            raise RemoteError(reply["error"])
        return reply["value"]

    def quit(self):
        with suppress(RemoteError):  # It may be gone before it can answer.
            self.ask("quit")
        self._office.wait(30)

    def use_home(self, home):
        self.ask("configure", "/org.citecue.Writer/Settings", {"Home": str(home)})

    def open(self, path, after=None, read_only=False):
        """Opens a document, with the cursor after that text."""
        self.ask("open", path.as_uri(), read_only)
        if after:
            self.ask("select", after, True)

    def reopen_as(self, suffix, after=None):
        path = self.folder / f"{secrets.token_hex(4)}{suffix}"
        self.ask("save", path.as_uri(), {".odt": "writer8", ".docx": "MS Word 2007 XML"}[suffix])
        self.open(path, after)
        return path

    def contents(self):
        return self.ask("contents")

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self._env, check=True, timeout=60)

    def press(self, *keys):
        self._finish_reading()
        self.xdotool("key", *keys)

    def click(self, name):
        self._finish_reading()
        self.xdotool("mousemove", *eventually(lambda: self.ask("centre_of", name), 30), "click", 1)

    def focus(self, title):
        """Gives a window the focus, since there is no window manager to do it."""
        self.xdotool("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync")

    def dialog(self):
        with suppress(RemoteError):  # It changed as it was read.
            return self.ask("dialog")
        return []

    def see(self, words, seconds=60):
        """Returns the dialog's lines, once one of them has these words and they have stopped changing."""
        lines = None

        def look():
            nonlocal lines
            lines = self.dialog()
            # Unless the test waits for that very state, a list is not final while its second look is under way.
            is_final = words == LOOKING or not any(LOOKING in line for line in lines or [])
            return is_final and any(words in line for line in lines or []) and lines == self.dialog()

        try:
            eventually(look, seconds)
        except AssertionError:
            raise AssertionError(f"“{words}” is not in {lines}\n{self.log.read_text(encoding='utf-8')}") from None
        self._read_by = time.monotonic() + _READING_SECONDS
        self.focus("^CiteCue$")
        return lines

    def suggest(self, expecting="%"):
        self.focus("LibreOffice Writer")
        self.press("alt+shift+c")
        return self.see(expecting)

    def accept(self):
        """Presses Enter, and returns the document once it has changed."""
        earlier = self.contents()["undo"]
        self.press("Return")
        eventually(lambda: self.dialog() is None and self.contents()["undo"] != earlier, 30)
        self.focus("LibreOffice Writer")
        return self.contents()

    def cancel(self):
        if self.dialog() is not None:
            self.focus("^CiteCue$")
            self._read_by = 0.0
            self.press("Escape")
            eventually(lambda: self.dialog() is None, 30)

    def _finish_reading(self):
        time.sleep(max(0, self._read_by - time.monotonic()))

    @staticmethod
    def _start(cleanup, command, **options):
        def stop():
            # soffice is a launcher, and the program itself is one of its children.
            with suppress(psutil.NoSuchProcess):
                for member in [*process.children(recursive=True), process]:
                    with suppress(psutil.NoSuchProcess):
                        member.terminate() if command[0] == "Xvfb" else member.kill()

        process = cleanup.enter_context(psutil.Popen(command, **options))
        cleanup.callback(stop)
        return process
