"""An abstract as sentences, with what its own wording says about their moves."""

import re
from dataclasses import dataclass

from citecue_indexer.moves import Move
from citecue_indexer.text.headings import sections
from citecue_indexer.text.sentences import split_sentences

_LABEL = re.compile(
    r"^(?:(?:Abstract|Summary)(?:\s*[:.—–-]\s*|\s*(?=[A-Z]))|(?:ABSTRACT|SUMMARY)\W*|[\[【]?摘\s?要[\]】:：\s]+)"
)
_NOTICE_START = re.compile(
    r"(?:Copyright )?©|Copyright (?:\([cC]\) )?\d{4}|\([cC]\) \d{4}|\(?(?:PsycINFO|PsycInfo) Database"
)
_NOTICE = re.compile(
    r"all rights reserved|protected by copyright|creative commons|^published by |^doi:|^https?://\S+$"
    r"|^(?:clinical )?trial registration|^clinicaltrials\.gov|^jel (?:class|code)|^key ?words\b|版权所有",
    re.IGNORECASE,
)
_LIST_NUMBER = re.compile(r"\(?\d{1,2}[.)]")
_OTHER = frozenset({Move.OTHER})


@dataclass(frozen=True)
class AbstractSentence:
    text: str
    heading: str = ""  # the authors' own, taken out of the text
    allowed: frozenset[Move] = frozenset()  # empty when only the tagger can tell


def abstract_sentences(abstract: str) -> list[AbstractSentence]:
    body = _LABEL.sub("", " ".join(abstract.split()))
    notice = ""
    # A copyright line runs to the end, through any "Inc." and "B.V.". Some databases put it first instead.
    if not _NOTICE_START.match(body) and (start := _NOTICE_START.search(body, max(0, len(body) - 400))):
        body, notice = body[: start.start()], body[start.start() :]
    found = [
        AbstractSentence(text, section.heading, _OTHER if _is_notice(text) else section.moves)
        for section in sections(body)
        for text in split_sentences(section.text)
        if not _LIST_NUMBER.fullmatch(text)
    ]
    return [*found, AbstractSentence(notice, allowed=_OTHER)] if notice else found


def _is_notice(sentence: str) -> bool:
    return len(sentence) < 200 and bool(_NOTICE_START.match(sentence) or _NOTICE.search(sentence))
