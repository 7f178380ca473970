"""Gives the manuscript formats of `table.py` by name, by suffix, or by an editor's language id."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name

from citecue_core.manuscripts.formats.base import Format
from citecue_core.manuscripts.formats.table import DEFAULT, PAD, TABLE

__all__ = [
    "DEFAULT_FORMAT",
    "FORMATS",
    "PAD_FORMAT",
    "Format",
    "format_for_language",
    "format_for_suffix",
    "readable_formats",
]


class _Formats(Mapping[str, Format]):
    """Imports each format when it is first asked for, as compiling the patterns of all would slow every command."""

    def __init__(self) -> None:
        self._loaded: dict[str, Format] = {}

    def __getitem__(self, name: str) -> Format:
        if name not in self._loaded:
            self._loaded.setdefault(name, resolve_name(f"{__name__}.{TABLE[name].definition}")())
        return self._loaded[name]

    def __iter__(self) -> Iterator[str]:
        return iter(TABLE)

    def __len__(self) -> int:
        return len(TABLE)


FORMATS: Mapping[str, Format] = _Formats()
DEFAULT_FORMAT = FORMATS[DEFAULT]
PAD_FORMAT = FORMATS[PAD]
_NAME_BY_SUFFIX = {suffix: name for name, row in TABLE.items() for suffix in row.suffixes}


def format_for_suffix(suffix: str) -> Format | None:
    """Returns the format of the files that end in this suffix, such as ".tex", in any letter case."""
    return FORMATS.get(_NAME_BY_SUFFIX.get(suffix.lower(), ""))


def format_for_language(language_id: str) -> Format | None:
    """Returns the format that an editor means by this language id."""
    return next((format for format in FORMATS.values() if language_id in format.language_ids), None)


def readable_formats() -> str:
    """Returns the sentence, without its full stop, that tells what can be read."""
    return f"CiteCue reads these formats: {', '.join(format.title for format in FORMATS.values())}, .docx and .odt"
