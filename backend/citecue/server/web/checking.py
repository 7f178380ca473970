"""Checks the manuscript that the web page sends or names, as `citecue check` would."""

import os
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from citecue.api import replies, requests, routes
from citecue.api.errors import RequestError
from citecue.engine import Engine
from citecue.features.check.report import report
from citecue.features.routes import feature_of
from citecue.server.web.folders import absolute_path
from citecue.server.web.wording import without_options
from citecue_core.errors import CiteCueError, ReportedError
from citecue_core.home import Home
from citecue_core.manuscripts.archive import is_archive, path_within, unpack, write_part
from citecue_core.manuscripts.formats import format_for_suffix, readable_formats
from citecue_core.manuscripts.formats.base import FOLDERS_TO_TOP
from citecue_core.manuscripts.main_file import MainFile, find_main_file
from citecue_core.manuscripts.office import is_office


class PageChecker:
    """Lays uploaded files out on disk for one round of a check at a time, so that they can find each other.

    They always lie in the same place, since the work that one round leaves for the next is kept under their paths.
    """

    def __init__(self, home: Home) -> None:
        self._top = home.uploads.resolve()
        # It lies so deep that the search for a main file never reaches the home's other files.
        self._folder = self._top.joinpath(*"+" * FOLDERS_TO_TOP)
        self._lock = threading.Lock()
        shutil.rmtree(self._top, ignore_errors=True)  # A kill may have left some.

    def check(self, engine: Engine, request: requests.CheckFilesRequest) -> replies.CheckReport:
        asked = requests.CheckRequest(
            text=request.text or "",
            format=request.format,
            thorough=request.thorough,
            seconds=request.seconds,
            missing_entries=True,
            show_dismissed=True,
        )
        if request.text is not None:
            return report(feature_of(routes.CHECK)(engine, asked), [], without_options)
        with self._opened(request) as (main, shown):
            found = feature_of(routes.CHECK)(engine, replace(asked, text=None, format=None, document=str(main.path)))
            reply = report(found, [shown(str(path)) for path in (main.path, *main.others)], shown)
            if not (is_office(main.path) and found.complete):
                return reply
            from citecue.features.check.comments import with_comments  # It loads lxml.

            standing = [finding for finding in found.findings if not finding.dismissed]
            copy = with_comments(main.path, standing, with_ids=False) if request.comments else None
            return replace(reply, takes_comments=True, commented=copy)

    @contextmanager
    def _opened(self, request: requests.CheckFilesRequest) -> Iterator[tuple[MainFile, Callable[[str], str]]]:
        """Gives the main file, and a function that words a text with the names by which the user knows the files."""
        path = absolute_path(request.path or "") if request.files is None else None
        if path and not is_archive(path):
            folder = path if path.is_dir() else path.parent
            main = _main_file(folder, [] if path == folder else [path], request.main, str(path))
            yield main, lambda text: without_options(text).replace(f"{folder}{os.sep}", "")
            return
        with self._lock:
            try:
                yield self._lay_out(path, request), self._shown
            except CiteCueError as error:
                raise ReportedError(self._shown(str(error)), error.code) from error
            finally:
                shutil.rmtree(self._top, ignore_errors=True)

    def _lay_out(self, archive: Path | None, request: requests.CheckFilesRequest) -> MainFile:
        files = request.files or ()
        name = archive.name if archive else files[0].name if len(files) == 1 else "What you chose"
        self._top.mkdir(mode=0o700, exist_ok=True)
        self._folder.mkdir(parents=True, exist_ok=True)
        try:
            if len(files) == 1 and is_archive(Path(name)):
                (archive := self._top / "project.zip").write_bytes(files[0].content)
            if archive:
                unpack(archive, self._folder)
                return _main_file(self._folder, [], request.main, name)
            for file in files:
                write_part(self._folder, path_within(file.name), file.content)
        except (OSError, ValueError) as error:
            raise _unreadable(name, error) from error
        return _main_file(self._folder, [self._folder / path_within(file.name) for file in files], request.main, name)

    def _shown(self, text: str) -> str:
        for steps, folder in enumerate([self._folder, *self._folder.parents[:FOLDERS_TO_TOP]]):  # As in \input{../x}.
            text = text.replace(f"{folder}{os.sep}", f"..{os.sep}" * steps)
        return without_options(text)


def _main_file(folder: Path, given: list[Path], chosen: str | None, name: str) -> MainFile:
    """Returns the document to check. With no files `given`, it is looked for in the whole folder."""
    documents = [path for path in given if format_for_suffix(path.suffix) or is_office(path)]
    if given and not documents:
        what = (
            f"{name} is in a format that CiteCue does not read" if len(given) == 1 else "None of these is a manuscript"
        )
        raise RequestError(f"{what}. {readable_formats()}.")
    try:
        if chosen:
            return MainFile(folder / path_within(chosen), [])
        if len(documents) == 1:
            return MainFile(documents[0], [])
        return find_main_file(folder)
    except (OSError, ValueError) as error:
        if documents and not chosen:  # Word's files and plain texts include nothing, so none is the likeliest.
            return MainFile(documents[0], documents[1:])
        raise _unreadable(name, error) from error


def _unreadable(name: str, error: OSError | ValueError) -> RequestError:
    return RequestError(f"{name} cannot be read: {getattr(error, 'strerror', None) or error}.")
