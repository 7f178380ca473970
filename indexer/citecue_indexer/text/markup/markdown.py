"""Pandoc Markdown, with Quarto and R Markdown."""

import html
import re

from citecue_indexer.text.markup import latex
from citecue_indexer.text.markup.marks import BREAK, CURSOR, citation, drop, dropped

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?!\n).*?\n(?:---|\.\.\.)[ \t]*(?=\n|\Z)", re.DOTALL)
_FENCED_CODE = re.compile(r"\n[ \t]*(```+|~~~+)[^`\n]*\n(?:.*?\n)??[ \t]*\1[`~]*", re.DOTALL)
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)

_LITERAL = re.compile(
    r"\\(?P<escaped>[$@*_`#\[\]<>~^])(?!ref\()|(?P<ticks>`+)(?P<code>.+?)(?P=ticks)"
    r"|\$\$.+?\$\$|\$(?=\S)[^$]+?(?<=\S)\$(?!\d)|\\@ref\([^)]*\)|\{\{<.*?>\}\}"
    r"|(?<=\])\([^()\s]*(?:\([^()\s]*\)[^()\s]*)*(?: \"[^\"]*\")?\)|<?https?://[^\s\ufdd0>\]]+>?",
    re.DOTALL,
)
_KEY_CHARACTER = rf"[\w{CURSOR}]"
# Chinese prose has no spaces, so only a Latin letter before "@" makes it an e-mail address.
_KEY = re.compile(rf"(?<![A-Za-z0-9_.])-?@(?:\{{([^{{}}]+)\}}|({_KEY_CHARACTER}(?:[:.#$%&+?<>~/-]*{_KEY_CHARACTER})*))")
_BRACKETS = re.compile(rf"\[[^\[\]]*\]|\[-?@[^\[\]{CURSOR}]*{CURSOR}")
_NARRATIVE = re.compile(_KEY.pattern + r"(?: \[(?:pp?|chap|sec)\.[^\[\]]*\])?")
_BLOCK_START = re.compile(r"^[ \t]*(?:[-*+]|\d+[.)]|\[\^[^\]]+\]:)[ \t]+", re.MULTILINE)
_HEADING = re.compile(r"^#{1,6}[ \t]+(.*)", re.MULTILINE)
_DECORATION = re.compile(
    r"^[ \t]*(?::::.*|>+|[-=|:+ ]{3,}$|\[[^\]]+\]:.*)|\[\^[^\]]+\]|\{[#.=-][^{}]*\}|\{\w+=[^{}]*\}|</?[A-Za-z][^<>]*>"
    r"|!(?=\[)|[*\[\]~^|]|(?<!\w)_+|_+(?!\w)",
    re.MULTILINE,
)


def drop_blocks(text: str) -> str:
    text = _FRONT_MATTER.sub(drop, text)
    if "```" in text or "~~~" in text:
        text = _FENCED_CODE.sub(lambda block: f"\n\n{drop(block)}\n\n", "\n" + text)
    return _COMMENT.sub(drop, text)


def prose(paragraph: str) -> str:
    text = _LITERAL.sub(_literal, paragraph)
    text = _NARRATIVE.sub(_citation, bracketed_citations(text))
    text = _HEADING.sub(rf"\1{BREAK}", _BLOCK_START.sub(BREAK, text))
    if "\\" in text:
        text = latex.commands_as_prose(latex.drop_environments(text))
    return html.unescape(_DECORATION.sub(drop, text))


def bracketed_citations(text: str) -> str:
    return _BRACKETS.sub(lambda match: _citation(match) if _KEY.search(match[0]) else match[0], text)


def _citation(match: re.Match[str]) -> str:
    return citation((braced or bare for braced, bare in _KEY.findall(match[0])), match[0])


def _literal(match: re.Match[str]) -> str:
    """Inline code is often the name of the software to cite, so its words stay."""
    if match["code"] and not re.match(r"r |\{\w+\} ", match["code"]):
        return re.sub(r"[@\\\[\]<>$]", " ", match["code"])
    return f"&#{ord(match['escaped'])};" if match["escaped"] else dropped(match[0])
