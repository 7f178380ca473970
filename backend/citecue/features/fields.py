"""Reading a request's fields, with an error that names the one that is wrong."""

import json
from collections.abc import Collection
from dataclasses import fields
from enum import StrEnum
from typing import Any, TypeVar

from citecue.errors import FilterError, RequestError
from citecue.filters import Filter

Json = dict[str, Any]
_Label = TypeVar("_Label", bound=StrEnum)


class Fields:
    """A field that is null counts as left out."""

    def __init__(
        self, value: object, known: Collection[str], name: str = "the request", error: type[RequestError] = RequestError
    ) -> None:
        if not isinstance(value, dict):
            raise error(f"Send {name} as a JSON object with the fields {', '.join(known)}.")
        if unknown := sorted(value.keys() - known):
            raise error(f"There is no field “{unknown[0]}” in {name}. Its fields are {', '.join(known)}.")
        self._values = {key: given for key, given in value.items() if given is not None}
        self._error = error

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def text(self, name: str) -> str:
        return _whole_characters(self._typed(name, str, "a string", ""))

    def choice(self, name: str, options: Collection[str], default: str) -> str:
        if (value := self.text(name) or default) not in options:
            raise self._wrong(name, f"one of {', '.join(options)}")
        return value

    def number(self, name: str, default: int, lowest: int, highest: int) -> int:
        wanted = f"a whole number from {lowest} to {highest}"
        value: int = self._typed(name, int, wanted, default)
        if not lowest <= value <= highest:
            raise self._wrong(name, wanted)
        return value

    def texts(self, name: str) -> tuple[str, ...]:
        values = self._typed(name, list, "a list of strings", [])
        if not all(isinstance(value, str) for value in values):
            raise self._wrong(name, "a list of strings")
        return tuple(map(_whole_characters, values))

    def labels(self, name: str, scheme: type[_Label]) -> tuple[_Label, ...]:
        """In the scheme's order, which is a paper's."""
        if not set(given := self.texts(name)) <= set(scheme):
            raise self._wrong(name, f"a list of {', '.join(scheme)}")
        return tuple(label for label in scheme if label in given)

    def objects(self, name: str, known: Collection[str]) -> list["Fields"]:
        return [Fields(value, known, f"each entry of “{name}”") for value in self._typed(name, list, "a list", [])]

    def filter(self) -> Filter:
        given = Fields(self._values.get("filter", {}), [f.name for f in fields(Filter)], "the filter", FilterError)
        return Filter(
            collections=given.texts("collections"),
            exclude_collections=given.texts("exclude_collections"),
            tags=given.texts("tags"),
            libraries=given.texts("libraries"),
            items=frozenset(given.texts("items")),
            year_from=given.number("year_from", 0, 0, 9999) if "year_from" in given else None,
            year_to=given.number("year_to", 0, 0, 9999) if "year_to" in given else None,
        )

    def _typed(self, name: str, kind: type, wanted: str, default: Any) -> Any:
        value = self._values.get(name, default)
        if type(value) is not kind:
            raise self._wrong(name, wanted)
        return value

    def _wrong(self, name: str, wanted: str) -> RequestError:
        return self._error(f"“{name}” must be {wanted}, not {json.dumps(self._values.get(name))[:60]}.")


def _whole_characters(text: str) -> str:
    """An editor that counts in UTF-16 can cut an emoji in half."""
    return text.encode(errors="replace").decode()
