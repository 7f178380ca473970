"""LaTeX, with the citation commands of natbib, biblatex and apacite."""

import re
from functools import lru_cache

from pylatexenc.latex2text import LatexNodes2Text

from citecue_indexer.text.markup.marks import ANY, BREAK, CURSOR, citation, drop, dropped, footnote

_EQUATIONS = "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math"
_NOT_PROSE = "verbatim|Verbatim|lstlisting|minted|comment|tikzpicture|algorithmic|thebibliography|filecontents"
# As in TeX, a comment takes its line end with it, unless a blank line follows.
_COMMENT = re.compile(r"\\(?:[\\%]|url\{[^}]*\}|href\{[^}]*\})|(%.*(?:\n(?![ \t]*\n))?)")
# An equation cannot hold a blank line, so one that is not closed yet takes no prose with it.
_ENVIRONMENT = re.compile(
    rf"\\(?:begin\{{((?:{_NOT_PROSE})\*?)\}}.*?\\end\{{\1\}}|iffalse\b.*?\\fi\b"
    rf"|begin\{{((?:{_EQUATIONS})\*?)\}}(?:(?!\n[ \t]*\n).)*?\\end\{{\2\}})",
    re.DOTALL,
)

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_OPTIONS = r"(?:\s*\[[^\]]*\])*"
_MATHS = re.compile(
    r"(\\[\\$])|\$\$.+?\$\$|\$(?:\\.|[^$\\])+\$|\\\[.+?\\\]|\\\(.+?\\\)|\\verb\*?([^\w\s]).*?\2", re.DOTALL
)
_KEYS = rf"\{{[^{{}}]*\}}|\{{[^{{}}{CURSOR}]*{CURSOR}"
_CITE = re.compile(
    rf"\\(?:[A-Za-z]*[Cc]ites(?:\([^)]*\))*(?:{_OPTIONS}(?:{_KEYS}))+"
    rf"|(?!nocite|citetext|citestyle|setcitestyle)[A-Za-z]*[Cc]ite[A-Za-z]*\*?(?:<[^>]*>)?{_OPTIONS}\s*(?:{_KEYS}))"
)
_HEADING = re.compile(rf"\\(?:part|chapter|(?:sub)*section|(?:sub)?paragraph|title|caption)\*?{_OPTIONS}\s*({_GROUP})")
_SILENT = re.compile(
    rf"\\(?:(?:(?:re)?newcommand|providecommand|setlength|setcounter|DeclareMathOperator)\*?(?:{_GROUP}|\\\w+){_OPTIONS}"
    r"|[A-Za-z]*ref|label|url|input|include|includegraphics|bibliography(?:style)?|addbibresource|nocite|usepackage"
    rf"|documentclass|[vh]space|(?:text)?color|todo|index|setcitestyle|citestyle)\*?{_OPTIONS}{_GROUP}"
)
_FOOTNOTE = re.compile(rf"\\footnote{_OPTIONS}({_GROUP})")
_BOUNDARY = re.compile(r"\\(?:begin\{[^}]*\}(?:\[[^\]]*\]|\{[^{} ]*\})*|end\{[^}]*\}|item\b)")
_LETTER = re.compile(r"""\\(?:['"`^~=.]|[cvuHkr](?![A-Za-z]) ?)(?:\{\\?\w\}|\\?\w)|\\(?:ss|ae|oe|aa|AA|[oOlL])\b ?""")
_CELL_END = re.compile(r"(?<!\\)&")
_COMMAND = re.compile(rf"\\([%&$#_])|(\\\\(?:\[[^\]]*\])?|\\[ ,;:]|~)|\\[A-Za-z@]+\*?|\\[^{ANY}]?|[{{}}]")


def drop_blocks(text: str) -> str:
    text = _COMMENT.sub(lambda match: dropped(match[1]) if match[1] else match[0], text)
    preamble, begins, body = text.partition(r"\begin{document}")
    if begins:
        body, _, rest = body.partition(r"\end{document}")
        text = dropped(preamble) + body + dropped(rest)
    return drop_environments(text)


def drop_environments(text: str) -> str:
    return _ENVIRONMENT.sub(drop, text)


def prose(paragraph: str) -> str:
    text = commands_as_prose(_MATHS.sub(lambda match: match[1] or drop(match), _CELL_END.sub(" ", paragraph)))
    return text.replace("``", "“").replace("''", "”").replace("---", "—").replace("--", "–")


def commands_as_prose(text: str) -> str:
    text = _FOOTNOTE.sub(footnote, _SILENT.sub(drop, _CITE.sub(_citation, text)))
    text = _HEADING.sub(rf"{BREAK}\1{BREAK}", text)
    text = _BOUNDARY.sub(lambda match: BREAK + drop(match), text)
    text = _LETTER.sub(lambda match: _letter(match[0]), text)
    return _COMMAND.sub(lambda match: match[1] or (" " if match[2] else "") + drop(match), text)


def _citation(match: re.Match[str]) -> str:
    groups = re.findall(r"\{([^{}]*)", re.sub(r"\[[^\]]*\]", "", match[0]))
    return citation((key.strip() for group in groups for key in group.split(",")), match[0])


@lru_cache(maxsize=1024)
def _letter(command: str) -> str:
    return str(LatexNodes2Text().latex_to_text(command))
