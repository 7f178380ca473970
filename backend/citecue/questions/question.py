"""Reads a search as people type it: "Which papers used SVM?", `"random forest" -mice`."""

import re
from dataclasses import dataclass

from citecue.questions.nulls import Finding, asked_finding
from citecue_core.text.words import UNSPACED, fold, terms

_LONGEST_CHARACTERS = 2000  # The rest is ignored.
_MOST_WORDS_WITH_SIGNS = 25  # A longer text was pasted, and its quotation marks and dashes are its author's.
_MARKS = '"“”„«»「」'
_AFTER_NO_VERB = "".join(rf"(?<!\b{verb})" for verb in "do does did is are was were has have had could".split())
_MINUS = rf"(?:(?<!\S)[-−–]|{_AFTER_NO_VERB} (?:AND )?NOT )"  # In "did NOT help", the capitals are for stress.
_SIGNS = re.compile(
    rf"(?P<minus>{_MINUS})?[{_MARKS}](?P<phrase>[^{_MARKS}]+)[{_MARKS}]|{_MINUS}(?P<word>@?[^\W\d_]\S*)"
)

_ASKS = r"(?:(?:find|show|list|give)(?: me)?|(?:are|is) there|do (?:i|we) have|what are|ha(?:s|ve)|d(?:id|oes|o))"
_WHICH = r"(?:(?:which|what|of|my|our|the|these|those|all|any|an?) )"
_PAPERS = (
    r"(?:papers?|stud(?:y|ies)|articles?|works?|ones?|authors?|publications?|references?|sources|research|"
    r"any(?:one|body|thing)|some(?:one|body))(?: (?:in (?:my|the|this) (?:library|collection)|here))?"
)
_LINKS = (
    r"(?:that|which|where|in which|who|on|about|with|(?:written )?by|ha(?:ve|s|d)|also|ever|actually|explicitly|"
    r"is|are|was|were)"
)
_VERBS = (
    r"(?:(?:us|utili[sz]|investigat|examin|measur|propos|describ|explor|analy[sz]|involv|includ|provid|observ|"
    r"demonstrat|conclud|evaluat|stat|giv|nam)(?:e|es|ed|ing)|says?|(?:appl|stud|tr)(?:y|ies|ied|ying)|"
    r"(?:employ|adopt|report|show|perform|conduct|discuss|mention|present|test|find)(?:s|ed|ing)?|found|shown|"
    r"ran|runs?|did|carr(?:y|ied) out|look(?:s|ed|ing)? (?:at|into)|deal(?:s|t|ing)? with|rel(?:y|ies|ied) on|"
    r"based on|ma[kd]es? use of|work(?:s|ed)? (?:on|with))"
)
_FRAME = re.compile(
    rf"^(?:(?:{_ASKS} {_WHICH}*{_PAPERS}|{_WHICH}+{_PAPERS}|{_PAPERS}(?= (?:{_LINKS}|{_VERBS}) )|"
    rf"(?:which|what)(?: of (?:these|them|those))?|(?-i:[Ww]ho)) (?:{_LINKS} )*(?:{_VERBS} )?|"
    r"(?:used|using|found|report(?:s|ed|ing)?|showed) )(?:that |whether )?(?:an? |the |any )?(?=\S)"
    r"|^(?:有?哪些|什么)(?:论文|文献|研究|文章)(?:(?:[使采运]?用|发现|报告|研究)了?)?(?=\S)",
    re.IGNORECASE,
)
_DOES_NOT_USE = re.compile(
    rf"(?:(?:{_ASKS} )?{_WHICH}*{_PAPERS}|which|who) (?:(?:that|which|who) )?"
    r"(?:d(?:o|oes|id)(?: not|n['’]t)|never|not) "
    r"(?:us(?:e|ed|ing)|employ(?:ed)?|appl(?:y|ied)|mention(?:ed)?) (?:an? |the |any )?(?P<things>[^?]+)\??",
    re.IGNORECASE,
)
_LONE_CHARACTER = re.compile(rf"(?<![{UNSPACED}])[{UNSPACED}](?![{UNSPACED}])")
_REPORTS = re.compile(r"\b(?:report|giv|stat|provid|mention|say|nam)", re.IGNORECASE)


@dataclass(frozen=True)
class Question:
    text: str  # It is what is asked for, without "which papers used", the signs and what they leave out.
    phrases: tuple[str, ...] = ()  # A match has each of these word for word.
    excluded: tuple[str, ...] = ()  # A paper that has one of these is left out.
    is_only_phrases: bool = False
    asks_who_reports: bool = False
    finding: Finding | None = None
    subject: str = ""  # It is the text less the words that ask for a kind of finding.


def parse_question(query: str) -> Question:
    text = " ".join(query[:_LONGEST_CHARACTERS].split())
    if (unused := _DOES_NOT_USE.fullmatch(text)) and text.count(" ") < _MOST_WORDS_WITH_SIGNS:
        things = re.split(r",? n?or (?:an? |the )?|, ", unused["things"])
        return Question("", excluded=_with_letters([thing.strip(f" .{_MARKS}") for thing in things]))
    signs = list(_SIGNS.finditer(text)) if text.count(" ") < _MOST_WORDS_WITH_SIGNS else []
    phrases = [sign["phrase"].strip() for sign in signs if sign["phrase"] and not sign["minus"]]
    excluded = [sign["word"] or sign["phrase"] for sign in signs if sign["word"] or sign["minus"]]
    unquoted = text
    if signs:
        unquoted = _SIGNS.sub(lambda sign: "" if sign["word"] or sign["minus"] else "\0", text)
        text = _SIGNS.sub(lambda sign: "" if sign["word"] or sign["minus"] else f"\0{sign['phrase']}", text)
    frame = _FRAME.match(text.strip())
    reports = bool(frame and _REPORTS.search(frame[0]))
    # The sign before a phrase keeps its first words from being taken for the question's frame.
    text, unquoted = (" ".join(_without_frame(one).replace("\0", "").split()) for one in (text, unquoted))
    text = text if _with_letters([text]) else ""
    finding, subject = asked_finding(text) if unquoted else (None, text)
    if text and not (terms(indexed(text)) or finding or phrases or text.startswith("@")):
        phrases, unquoted, subject = [text], "", indexed(subject)  # No index has such words as "R" or "n = 7".
    return Question(text, _with_letters(phrases), _with_letters(excluded), not unquoted, reports, finding, subject)


def indexed(text: str) -> str:
    """Returns the text without its Chinese words of one character, since the indexes hold pairs."""
    return _LONE_CHARACTER.sub(" ", text)


def _without_frame(text: str) -> str:
    return _FRAME.sub("", text.strip()).rstrip("?？ ")


def _with_letters(phrases: list[str]) -> tuple[str, ...]:
    return tuple(phrase for phrase in phrases if any(map(str.isalnum, fold(phrase))))
