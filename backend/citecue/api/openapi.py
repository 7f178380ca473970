"""Generates the OpenAPI description from the routes and records: `python -m citecue.api.openapi docs/openapi.yaml`."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec
import yaml

from citecue.api import replies
from citecue.api.discovery import API_VERSION, DEFAULT_PORT, HOST
from citecue.api.records import Record, Reply, Request
from citecue.api.routes import ROUTES, Route
from citecue_core.manuscripts.formats import FORMATS
from citecue_core.moves.labels import CoreSc, Move
from citecue_core.progress import Stage

Schema = dict[str, Any]

_HEADER = "# Generated from backend/citecue/api by `python -m citecue.api.openapi docs/openapi.yaml`. Do not edit.\n"
_INTRODUCTION = (
    "The local server's API. [reference.md](reference.md) says how to connect, lists the limits, and explains search. "
    "In a request, an unknown field is an error, and a null one counts as left out. "
    "Later releases may add fields to replies, and codes to errors, so ignore those that you do not know. "
    "What is marked `x-internal` is the web page's own. It is no part of the API, and may change."
)
_ERROR_CODES = {
    "400": ["bad_request", "bad_filter"],
    "401": ["unauthorized"],
    "403: the wrong Host": ["forbidden"],
    "404": ["not_found"],
    "405": ["method_not_allowed"],
    "413": ["request_entity_too_large"],
    "500": ["internal"],
    "503": ["model_unavailable", "home_unusable", "index_damaged"],
    "In the status": ["library_unreadable", "indexer_failed"],
    "From a command with --json": ["server_unavailable"],
}
# These paths serve files and not JSON, so they are not among the routes.
_PAGE_FILES = {
    "/": ("page", "The web page", ["text/html"]),
    "/static/{name}": ("pageFile", "A file of the page", ["text/javascript", "text/css", "image/svg+xml"]),
    "/pdf/{code}/{name}": ("pdf", "A PDF of the library, for the page", ["application/pdf"]),
    "/citecue-zotero.xpi": ("zoteroPlugin", "The Zotero plugin", ["application/octet-stream"]),
}
_OTHERWISE = {"default": {"$ref": "#/components/responses/Error"}}
_REFERENCE = "#/components/schemas/{name}"


def description() -> Schema:
    """Returns the whole OpenAPI document."""
    schemas = _schemas()
    paths: dict[str, Schema] = {}
    for route in ROUTES.values():
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    paths |= {path: {"get": _file_operation(path, *facts)} for path, facts in _PAGE_FILES.items()}
    port = {"default": str(DEFAULT_PORT), "description": "From server.json"}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "CiteCue",
            "version": str(API_VERSION),
            "license": {"name": "Apache-2.0", "identifier": "Apache-2.0"},
            "description": _INTRODUCTION,
        },
        "servers": [{"url": f"http://{HOST}:{{port}}", "variables": {"port": port}}],
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer", "description": "From server.json"}},
            "responses": {"Error": {"description": "A refusal or a fault", **_json_content(replies.Failure)}},
            "schemas": dict(sorted(schemas.items())),
        },
    }


def description_as_yaml() -> str:
    class Dumper(yaml.SafeDumper):
        def ignore_aliases(self, data: object) -> bool:
            return True

    options: Schema = {"sort_keys": False, "allow_unicode": True, "default_flow_style": None, "width": 116}
    return _HEADER + str(yaml.dump(description(), Dumper=Dumper, **options))


def _operation(route: Route[Any, Any], schemas: dict[str, Schema]) -> Schema:
    operation: Schema = {"operationId": route.name, "summary": route.summary}
    if route.internal:
        operation["x-internal"] = True
    if not route.needs_token:
        operation["security"] = []
    if route.has_body:
        operation["requestBody"] = _json_content(route.request)
    elif route.request.__struct_fields__:
        fields = schemas.pop(route.request.__name__)["properties"]
        operation["parameters"] = [_parameter(route, name, schema) for name, schema in fields.items()]
    success = {"description": "Accepted" if route.status == 202 else "OK", **_json_content(route.reply)}
    return operation | {"responses": {str(route.status): success, **_OTHERWISE}}


def _parameter(route: Route[Any, Any], name: str, schema: Schema) -> Schema:
    place = "path" if name in route.path_fields else "header" if route.in_headers else "query"
    notes: Schema = {keyword: schema.pop(keyword) for keyword in ("description", "x-internal") if keyword in schema}
    return {"name": name, "in": place, "required": place != "query", **notes, "schema": schema}


def _file_operation(path: str, name: str, summary: str, media_types: list[str]) -> Schema:
    operation: Schema = {"operationId": name, "x-internal": True, "security": []}
    if names := re.findall(r"{(\w+)}", path):
        operation["parameters"] = [
            {"name": one, "in": "path", "required": True, "schema": {"type": "string"}} for one in names
        ]
    success = {"description": summary, "content": {media_type: {} for media_type in media_types}}
    return operation | {"responses": {"200": success, **_OTHERWISE}}


def _json_content(record: type) -> Schema:
    return {"content": {"application/json": {"schema": _reference(record)}}}


def _reference(record: type) -> Schema:
    return {"$ref": _REFERENCE.format(name=record.__name__)}


def _any_variant(union: Any) -> Schema:
    return {"anyOf": list(map(_reference, union.variants))}


def _schemas() -> dict[str, Schema]:
    """Returns the schema of each record, of each enum and of each type that has a title, by name."""
    records = [*_subclasses(Request), *_subclasses(Reply)]
    _, plain = msgspec.json.schema_components(records, schema_hook=_any_variant, ref_template=_REFERENCE)
    for record in records:
        plain[record.__name__] = _record_schema(record, plain[record.__name__])
    schemas: dict[str, Schema] = {}
    for name, schema in plain.items():
        _tidied(schema | {"title": name}, schemas)
    for enum in (Move, CoreSc, Stage):  # msgspec would sort the values, and add docstrings that are not for clients.
        schemas[enum.__name__] = {"enum": [member.value for member in enum]}
    schemas["ErrorCode"]["oneOf"] = [{"enum": codes, "description": when} for when, codes in _ERROR_CODES.items()]
    schemas["Format"]["enum"] = list(FORMATS)
    schemas["Format"]["x-formats"] = [
        {
            "name": name,
            "title": one.title,
            "suffixes": list(one.suffixes),
            "language_ids": list(one.language_ids),
            "is_typed": one.is_typed,
        }
        for name, one in FORMATS.items()
    ]
    return schemas


def _subclasses(base: type[Record]) -> Iterator[type[Record]]:
    for record in base.__subclasses__():
        if record.__module__.startswith("citecue.api."):
            yield record
            yield from _subclasses(record)


def _record_schema(record: type[Record], flat: Schema) -> Schema:
    """Returns msgspec's schema with the fields' descriptions, and with a reference in place of what is inherited."""
    schema: Schema = {"description": _one_line(record.__doc__)} if record.__doc__ else {}
    if "variants" in vars(record):
        return schema | _any_variant(record)
    base, *_ = (ancestor for ancestor in record.__mro__[1:] if not _is_closed(ancestor))
    own_classes = record.__mro__[: record.__mro__.index(base)]
    schema |= {"type": "object"} if base in (Request, Reply) else {"allOf": [_reference(base)]}
    if issubclass(record, Request):
        if any("needs_any" in vars(one) for one in own_classes):
            schema["anyOf"] = [{"required": [name]} for name in record.needs_any]
        if _is_closed(record):
            schema["additionalProperties" if base is Request else "unevaluatedProperties"] = False
    is_parameters = any(route.request is record and not route.has_body for route in ROUTES.values())
    takes_null = issubclass(record, Request) and not is_parameters
    properties, own = {}, {name: one for one in reversed(own_classes) for name in inspect.get_annotations(one)}
    for field in msgspec.structs.fields(record):
        if field.name in own:
            inner = flat["properties"][field.encode_name]
            inner = _never_null(inner) if field.default is None and not takes_null else inner
            text = _field_descriptions(own[field.name]).get(field.name)
            properties[field.encode_name] = inner | ({"description": text} if text else {})
            if text and "title" in inner:  # The description belongs to the field, and not to its shared type.
                properties[field.encode_name] = {"anyOf": [inner], "description": text}
    required = [name for name in flat["required"] if name in properties]
    return schema | ({"required": required} if required else {}) | ({"properties": properties} if properties else {})


def _is_closed(record: type) -> bool:
    """Tells whether a record's schema refuses other fields. One that is only a part of others must stay open."""
    is_whole = not record.__subclasses__() or any(route.request is record for route in ROUTES.values())
    return issubclass(record, Request) and is_whole


def _never_null(schema: Schema) -> Schema:
    """Returns the schema of a field that is left out where it would be null."""
    options = [option for option in schema.get("anyOf", ()) if option != {"type": "null"}]
    return schema | {"anyOf": options} if options else schema


def _tidied(schema: Schema, named: dict[str, Schema]) -> Schema:
    """Returns a shorter schema of the same meaning. A type that has a title is moved to `named`."""
    # The server accepts repeated values.
    schema = {keyword: value for keyword, value in schema.items() if keyword != "uniqueItems"}
    default = schema.pop("default", None)
    if "propertyNames" in schema:  # msgspec leaves out their type, which a schema with a title needs.
        schema["propertyNames"] = {"type": "string"} | schema["propertyNames"]
    for keyword in ("items", "additionalProperties", "propertyNames"):
        if isinstance(schema.get(keyword), dict):
            schema[keyword] = _tidied(schema[keyword], named)
    if "properties" in schema:
        schema["properties"] = {name: _tidied(inner, named) for name, inner in schema["properties"].items()}
    if "anyOf" in schema:
        options = [_tidied(option, named) for option in schema.pop("anyOf")]
        if len(options) == 1:
            schema = options[0] | schema
        elif all(option.keys() == {"type"} for option in options):
            schema = {"type": [option["type"] for option in options]} | schema
        else:
            schema = {"anyOf": options} | schema
    if schema.get("type") == "object" and schema.keys() <= {"type", "description"}:
        schema["additionalProperties"] = True
    if title := schema.pop("title", None):
        named[title], schema = schema, {"$ref": _REFERENCE.format(name=title)}
    return schema if default in (None, "", (), [], {}) else schema | {"default": default}


@cache
def _field_descriptions(record: type) -> dict[str, str]:
    """Returns the docstring under each field. Python does not keep these, so they are read from the source."""
    [definition] = ast.parse(inspect.getsource(record)).body
    assert isinstance(definition, ast.ClassDef)
    found = {}
    for statements in pairwise(definition.body):
        match statements:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                found[name] = _one_line(text)
    return found


def _one_line(text: str) -> str:
    return " ".join(text.split())


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(description_as_yaml(), encoding="utf-8", newline="\n")
