"""Typst markup. Code is dropped, apart from the content blocks inside it, such as captions."""

import re

from citecue_indexer.text.markup.marks import ANY, BREAK, CROSS_REFERENCE, CURSOR, citation, drop, dropped, footnote

_OPAQUE = re.compile(
    r"(\\.)|https?://[^\s\"\])>\ufdd0]+|/\*.*?\*/|//[^\n]*(?:\n(?![ \t]*\n))?|```.*?```|`([^`]*)`|\$(?:\\.|[^$\\])*\$",
    re.DOTALL,
)
_CODE_START = re.compile(
    r"(?<!\\)#(?:(?P<statement>(?:set|show|let|import|include)\b)|(?P<name>[\w-]+(?:\.[\w-]+)*)|(?=[({]))"
)
_CODE_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|[(){}\[\n]')
_CONTENT_TOKEN = re.compile(r"\\.|[\[\]]")
_CITED_LABEL = re.compile(r'<([^<>\s]+)>|label\("([^"]+)"\)')
_LABEL_CHARACTER = rf"[\w{CURSOR}-]"
_REFERENCE = re.compile(rf"(?<!\\)@({_LABEL_CHARACTER}(?:[:.]*{_LABEL_CHARACTER})*)(?:\[[^\[\]]*\])?")
_FOOTNOTE = re.compile(r"#footnote\[((?:[^\[\]]|\[[^\[\]]*\])*)\]")
_INLINE_CALLS = ("text", "emph", "strong", "link", "underline", "highlight", "smallcaps", "box")
_HEADING = re.compile(r"^[ \t]*=+[ \t]+(.*)", re.MULTILINE)
_LIST_ENTRY = re.compile(r"^[ \t]*(?:[-+/]|\d+\.)[ \t]+", re.MULTILINE)
_DECORATION = re.compile(rf"\\([^\w\s{ANY}])|<[\w:.-]+>|[*\[\]\\]|(?<!\w)_|_(?!\w)")


def drop_blocks(text: str) -> str:
    return _without_code(_OPAQUE.sub(_opaque, text))


def prose(paragraph: str) -> str:
    text = _REFERENCE.sub(lambda m: drop(m) if CROSS_REFERENCE.match(m[0]) else citation([m[1]], m[0]), paragraph)
    text = _FOOTNOTE.sub(footnote, text).replace("#footnote", " ")
    text = _HEADING.sub(rf"{BREAK}\1{BREAK}", _LIST_ENTRY.sub(BREAK, text))
    return _DECORATION.sub(lambda match: match[1] or "", text).replace("~", " ")


def _opaque(match: re.Match[str]) -> str:
    return match[1] or re.sub(r"[@#\\\[\]]", " ", match[2] or "") or drop(match)


def _without_code(text: str) -> str:
    parts = []
    position = 0
    while start := _CODE_START.search(text, position):
        end, blocks = _code_end(text, start.end(), to_line_end=bool(start["statement"]))
        code = text[start.start() : end]
        parts.append(text[position : start.start()])
        if start["name"] == "cite":
            parts.append(citation((angled or quoted for angled, quoted in _CITED_LABEL.findall(code)), code))
        elif code == "#footnote":
            parts.append(code)  # for `prose`, which knows the citations in it
        else:
            # A template's arguments hold the abstract, but a definition is not prose until it is used.
            edge = "" if start["name"] in _INLINE_CALLS else BREAK
            kept = "" if start["statement"] == "let" else "".join(edge + _without_code(b) + edge for b in blocks)
            parts.append(kept + ("" if CURSOR in kept else dropped(code)))
        position = end
    return "".join([*parts, text[position:]])


def _code_end(text: str, position: int, to_line_end: bool) -> tuple[int, list[str]]:
    """Where the code that starts here ends, and the content blocks among its arguments."""
    if not to_line_end and not text.startswith(("(", "{"), position):
        return position, []
    start, depth, blocks = position, 0, []
    while token := _CODE_TOKEN.search(text, position):
        position = token.end()
        if token[0] == "[":
            position = _content_end(text, position)
            blocks.append(text[token.end() : position - 1])
        depth += (token[0] in "({") - (token[0] in ")}")
        if depth <= 0 and (token[0] == "\n" or not to_line_end):
            return position, blocks
    if depth <= 0:
        return len(text), blocks
    # Still being typed: give up only its line, not the rest of the draft.
    return start + len(text[start:].partition("\n")[0]), []


def _content_end(text: str, position: int) -> int:
    depth = 1
    for token in _CONTENT_TOKEN.finditer(text, position):
        depth += (token[0] == "[") - (token[0] == "]")
        if depth == 0:
            return token.end()
    return len(text)
