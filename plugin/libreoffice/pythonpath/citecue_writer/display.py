"""Words the backend's records for the dialog."""

from __future__ import annotations

import re
import unicodedata
from pathlib import PurePath
from urllib.parse import quote_plus

from citecue_writer.client import Json
from citecue_writer.draft import CITATION, NOTE_END, NOTE_START, Draft

_NOTE = re.compile(f"{NOTE_START}[^{NOTE_START}{NOTE_END}]*{NOTE_END}")
_COLUMNS_BEFORE, _COLUMNS_AFTER = 130, 40
_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_DOI = re.compile(r"(10\.\d{4,9}(?:\.\d+)*)/(\S+)", re.ASCII)
_VERDICTS = {"supports": "Supports your claim", "contradicts": "Contradicts your claim", "on-topic": "On the topic"}


def short_name(item: Json) -> str:
    names = [author.partition(",")[0] for author in item["authors"]]
    who = f"{names[0]} et al." if len(names) > 2 else " & ".join(names)
    name = f"{clipped(who or item['title'] or 'Untitled', 50)} {item['year'] or 'n.d.'}"
    name = f"{name}, {clipped(item['distinction'], 30)}" if item.get("distinction") else name
    return f"{name} (guessed record)" if item.get("guessed") else name


def verdict(item: Json) -> str:
    return _VERDICTS.get(item.get("verdict", ""), "")


def contradicts(item: Json) -> bool:
    return item.get("verdict") == "contradicts"


def worth_quoting(item: Json) -> list[Json]:
    """Returns a work's evidence. Its title is on show already, and is quoted only if a verdict rests on it."""
    judged = item["evidence"][:1] if item.get("verdict") in ("supports", "contradicts") else []
    return [quote for quote in item["evidence"] if quote["kind"] != "title" or quote in judged]


def choice(items: list[Json]) -> str:
    """Returns a name for the works that Enter would insert, with a warning if any contradicts the claim."""
    against = sum(map(contradicts, items))
    if len(items) > 1:
        return f"{len(items)} Works" + f" ({against} {'contradicts' if against == 1 else 'contradict'})" * bool(against)
    name = "".join(map(short_name, items))
    return f"{clipped(name, 18)} (contradicts)" if against else clipped(name, 30)


def missing_name(work: Json) -> str:
    """Returns a name for a work that the library lacks. Its reference stands in if that gave no title."""
    title = one_line(work["title"] or work["reference"])
    return f"{one_line(short_name(work))}: {title}" if work["authors"] else title


def missing_details(work: Json) -> str:
    """Returns the sentences that cite a work which the library lacks, and its reference."""
    citing = (re.sub("^As cited", "Cited for this", quote(one)) for one in work["evidence"])
    return "\n\n".join(map(one_line, [*citing, f"Reference: {work['reference']}"]))


def doi_link(doi: str | None) -> str:
    """Returns the address of a DOI, or "" if it is none. It is from a PDF, so all its signs are escaped."""
    found = _DOI.fullmatch(doi) if doi and doi.isprintable() else None
    return f"https://doi.org/{found[1]}/{quote_plus(found[2])}" if found else ""


def one_line(text: str) -> str:
    return _CONTROLS.sub("", " ".join(text.split()))


def confidence(item: Json) -> str:
    chance = item["confidence"]
    return "" if chance is None else "<1%" if chance < 0.005 else f"{min(chance, 0.99):.0%}"


def quote(evidence: Json, lead: int | None = None) -> str:
    """Returns a quote with its source.

    A label has one font, so arrows point at the citation mark. `lead` limits the columns that come before it.
    """
    source, move = evidence["source"], evidence.get("move")
    if (page := evidence.get("printed_page") or evidence.get("page")) and f"page {page}" not in source:
        source += f", page {page}"
    if move and move != "other":
        source += f", {move}"
    text = evidence["text"]
    if evidence.get("marked"):
        before, mark, after = evidence["marked"]
        if lead is not None:
            before = _ending(before, lead) + " " * before[-1:].isspace()
        text = f"{before}►{mark}◄{after}"
    return f"{source[:1].upper()}{source[1:]}: " + (f"“{text}”" if evidence.get("verbatim", True) else text)


def progress(status: Json | None) -> str:
    if status is None:
        return "Starting CiteCue…"
    if status["state"] != "indexing":
        return ""
    if status.get("paused"):
        return "Indexing is paused. Resume it on the page that “citecue open” opens."
    return str(status["progress"]["summary"]) if status["progress"] else "Indexing…"


def notices(status: Json, answer: Json) -> list[str]:
    """Returns the answer's notices, and a warning if the library is the sample, which nobody should cite unawares."""
    is_sample = PurePath(status["library"] or "").parts[-3:] == ("citecue", "sample", "library.json")
    sample = "This is CiteCue’s sample library. For your own, run “citecue index --library PATH”."
    return [*answer["notices"], *[sample] * is_sample]


def surroundings(draft: Draft) -> str:
    """Returns the text at the cursor, which the dialog may be covering, with a bar for the cursor."""
    texts = iter(citation.text for citation in draft.citations)
    before, after = (
        _NOTE.sub("", re.sub(CITATION, lambda _: next(texts), side)) for side in (draft.before, draft.after)
    )
    lead = before.rpartition("\n\n")[2].replace(NOTE_START, " ")
    rest = re.split(f"\n\n|{NOTE_END}", after, maxsplit=1)[0]
    gaps = " " * lead[-1:].isspace(), " " * rest[:1].isspace()
    return f"{_ending(lead, _COLUMNS_BEFORE)}{'|'.join(gaps)}{clipped(rest, _COLUMNS_AFTER)}".strip()


def clipped(text: str, columns: int) -> str:
    """Returns the text on one line, cut at a space if it is too long. A Chinese character takes two columns."""
    text = " ".join(text.split())
    for index, character in enumerate(text):
        columns -= 2 if unicodedata.east_asian_width(character) in "WF" else 1
        if columns < 0:
            return re.sub(r" \S{0,15}$", "", text[:index]) + "…"
    return text


def _ending(text: str, columns: int) -> str:
    return clipped(text[::-1], columns)[::-1]
