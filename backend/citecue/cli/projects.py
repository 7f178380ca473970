"""Lets a command take a project's folder or .zip in place of its main file."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from citecue.api.errors import RequestError
from citecue.cli.terminal import err, showing_as, shown_path
from citecue.features.check.wording import left_out_notices
from citecue_core.manuscripts.archive import is_archive, unpack
from citecue_core.manuscripts.formats.base import FOLDERS_TO_TOP
from citecue_core.manuscripts.main_file import find_main_file
from citecue_core.scratch import scratch_folder


@dataclass(frozen=True)
class Opened:
    file: Path
    folder: Path | None = None  # The user named this folder, or an archive that is unpacked in it.
    left_out: list[str] = field(default_factory=list)  # It names the folder's other documents.

    @property
    def notices(self) -> list[str]:
        return left_out_notices(self.file.name, self.left_out)


@contextmanager
def opened(path: Path) -> Iterator[Opened]:
    """Gives the file that the path stands for. Meanwhile an archive's files are shown under the archive's own path."""
    if not (is_archive(path) or path.is_dir()):
        yield Opened(path)
        return
    with ExitStack() as stack:
        unpacked = None
        try:
            if is_archive(path):
                # It lies so deep that the search for a main file never reaches other programs' temporary files.
                unpacked = stack.enter_context(scratch_folder("unpacked")).joinpath(*"+" * FOLDERS_TO_TOP).resolve()
                for steps, folder in enumerate([unpacked, *unpacked.parents[:FOLDERS_TO_TOP]]):  # As in \input{../x}.
                    stack.enter_context(showing_as(folder, path.resolve().joinpath(*[".."] * steps)))
                unpack(path, unpacked)
            main = find_main_file(unpacked or path)
        except (OSError, ValueError) as error:
            raise RequestError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}.") from error
        err.print(f"The main file is {shown_path(main.path)}.", soft_wrap=True, style="dim")
        yield Opened(main.path, unpacked or path.resolve(), list(map(shown_path, main.others)))
