"""Finds where a reference's title ends, and its journal, book or publisher begins."""

import re

from citecue_indexer.pdf.characters import HAN, UPPER, YEAR

_OPENING = " .,:;，。：、"
_QUOTED = re.compile(
    r"(?:[“\"„«]|``|‘‘) ?(.{4,500}?)(?:[,.] ?(?:[”\"“»]|''|’’)|(?<=[?!])[”\"“»]"
    r"| ?(?:[”\"“»]|''|’’)(?= ?[,.(;]| [Ii]n\b| [A-Z]|$))"
    r"|[‘'](.{4,500}?)(?:[,.][’']|[’'](?=[,.]| [(\[]| in\b))|《(.{2,200}?)》"
)
# Whatever the style, a title is over at one of these.
_SURE_END = re.compile(
    r" ?\[ ?(?:[A-Z]{1,2}(?: ?/ ?OL)?|Internet|[Dd]issertation|[^\]]{0,20}[Tt]hesis[^\]]{0,60}|[Ii]n \w+) ?\]"
    r"|//|。"
    r"|[.,]? ?(?:https?:|www\.|\b(?i:doi):|\barXiv\b)|[.,] ?[Ii]n ?:|[.,?] ?In (?=Proc|[A-Z]{3})"
    r"|, in (?=[A-Z])| In Proc"
    rf"| ?\((?:[^()]{{0,80}}[ ,])?{YEAR}[a-z]?\)(?! ?[a-z:])"
    r"| \((?:\d+\w\w ed|[Vv]ol\.|pp\.|[Ee]ds?\.)"
    rf"|, (?:vol(?:ume)?\b|pp?\.|pages\b|\d+\w\w ed)|[,.]? {YEAR} ?; ?\d"
    rf"|[,;] {YEAR}[a-z]?(?=[.,]|$)(?!.{{0,200}}{YEAR})|, \d+ ?[(:]\d|(?<=[{HAN}])\.(?!\d)"
)
_STOP = re.compile(rf"[?!]\.?(?= )|\.(?= |$|(?<=[a-z]{{3}}\.)[{UPPER}])")
_ABBREVIATION = re.compile(r"(?:\b(?:vs|St|Dr|Mr|Mrs|Mt|cv|var|subsp|e\.g|i\.e|[Nn]o|ca)|\b[A-Z]\.[A-Z])$")
_VENUE = re.compile(
    r"(?i)^(?:in|dans|en|ed(?:ited|s?\.)|trans(?:lated|\.)|to appear|submitted|available|retrieved|accessed)\b"
    r"|\b(?:journal|proceedings|proc|conference|workshop|symposium|transactions|annals|advances in|bulletin|thesis"
    r"|dissertation|tech(?:nical|\.) rep\w*|university|press|publish\w+|preprint|manuscript|edition|edn|presented)\b"
)
_PLAIN_WORD = re.compile(r"\b[a-z]{4,}")
_PART = re.compile(r"(?:(?i:part) \w{1,4}|[IVX]{1,4})(?:$|[:,]| [–—-])")
_VENUE_AFTER_COMMA = re.compile(
    rf", (?=(?:[{UPPER}][\w’'-]*+\.?+ ?+|(?:of|and|the|for|in|on|&) ){{1,12}}+"
    r"(?:\([A-Z][a-z]+\) )?(?:[,:(] ?)?(?:\d|vol\b|pp\b|$)"
    rf"|(?:[{UPPER}][\w&-]*+ ?+){{1,4}}, (?:[{UPPER}][\w.]*+,?+ ?+){{1,4}}{YEAR}"
    rf"|[A-Z]{{3}}[\w-]*[’'-]\d|(?:Proc|Journal|Ph\.? ?D|Tech(?:nical|\.)|[A-Z]\. [A-Z]))"
)
_LONGEST_TITLE = 400


def split_off_title(rest: str) -> tuple[str, str]:
    """Splits what follows a reference's authors into the title and all that comes after it."""
    follows_comma, rest = rest.lstrip(" .").startswith(","), rest.lstrip(_OPENING)
    if quoted := _QUOTED.match(rest):
        return next(filter(None, quoted.groups())).strip(_OPENING), rest[quoted.end() :]
    sure = _SURE_END.search(rest, 2)
    end = _end_of_sentences(rest, sure.start() if sure else len(rest))
    # Where commas part the fields, the first stop is in the journal's name, or ends the entry.
    has_commas = follows_comma or not re.search(r"[^\W\d]{3}", rest[end:]) or rest[end : end + 1] in (" ", ",")
    comma = _VENUE_AFTER_COMMA.search(rest, 8, end + 80)
    if comma and comma.start() < end and (has_commas or end - comma.end() < 12):
        end = comma.start()
    title = rest[:end].strip(_OPENING + '“”"')
    return (title, rest[end:]) if len(title) <= _LONGEST_TITLE else ("", rest)


def _end_of_sentences(rest: str, limit: int) -> int:
    """Returns the first stop after which the title does not go on, as it does in "Apis mellifera L. A review"."""
    stops = list(_STOP.finditer(rest, 2, limit))
    for stop, next_end in zip(stops, [*(stop.start() for stop in stops[1:]), limit], strict=False):
        if stop[0] == "." and _ABBREVIATION.search(rest[max(0, stop.start() - 6) : stop.start()]):
            continue
        if not _goes_on(rest[: stop.start()], rest[stop.end() : next_end].strip(), rest[next_end:]):
            return stop.start() + (stop[0] != ".")
    return limit + (rest[limit : limit + 1] == "?")


def _goes_on(before: str, sentence: str, after: str) -> bool:
    """Tells whether the sentence is more of the title. If so, a journal or a publisher must still follow it."""
    if re.search(r"\b[A-Z]$", before[-2:]) and re.match(r"[a-z]{2}", sentence):
        return True  # It is a name such as "E. coli".
    if _VENUE.search(sentence) and not re.match("in [a-z]", sentence):
        return False
    if not re.search(r"[^\W\d]{2}", after[:14]) or re.match(r", (?:vol|pp?\b|pages)", after):
        return False
    if _PART.match(sentence) or re.match(r"[a-z]{2,}\b(?<!npj)|[a-z]$|[(:]", sentence):
        return True
    has_numbers = re.search(r"\d+ ?[(:,–]\s?\d", sentence)
    is_after_part = re.search(r"(?:[.:] [IVX]{1,4}|(?i:part) \w{1,4})$", before[-12:]) and len(sentence) > 12
    return not has_numbers and (
        len(_PLAIN_WORD.findall(sentence)) > 1 or bool(is_after_part or re.match("An? [a-z]", sentence))
    )
