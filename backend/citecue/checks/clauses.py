"""Works out what the words around a citation claim for its work, and what in them is the writer's own."""

import re
from functools import lru_cache

from citecue_core.text.authors import Cue, named_authors
from citecue_core.text.words import terms

_FEWEST_TERMS = 3  # Fewer words name a thing, and claim nothing about it.
LONGEST_CLAIM_CHARACTERS = 600
_CACHED_CLAIMS = 16_384  # Each round of a check asks for them all again.
_AUTHORS = "the authors"
_TURN = re.compile(
    r"[;；]|,? \b(?:but|whereas|while|although|though|yet)\b(?! also| not)"
    r"|, (?:and|so|which)(?= we| our)|,(?= (?:we|our) )"
)
_WRITERS_OWN = re.compile(
    r"\b(?:[Ww]e|[Oo]urs?|us|[Mm]y|I(?= [a-z]+ed\b| use| have)|[Hh]ere)\b"
    r"|(?i:\b(?:this|the present|the current) (?:paper|study|work|article|thesis|chapter|section)\b)"
    r"|(?:^|\b[Ii]n )(?:Table|Fig(?:ure|\.)?|Section|Chapter|Appendix) |本文|我们"
    r"|\b(?:[Ww]ir|[Uu]nser\w*|[Nn]ous|[Nn]otre|[Nn]osotros|[Nn]uestr[oa]s?)\b"
)
# The work that follows is one that the writer differs from, or only points to.
_SET_APART = re.compile(
    r"(?i)\b(?:unlike|contrary to|in contrast (?:to|with)|as opposed to|differ\w* from|at odds with"
    r"|despite|cf\.?|contra|disagree\w* with|inconsistent with|contradict\w*|challeng(?:es?|ing)|refut\w+"
    r"|but see)(?: [^\s,;]+){0,8}\Z"
    r"|\b(?:compared (?:with|to)|than(?: in| th(?:at|ose) of)?|above|below|(?:outperform|surpass)\w*|beats?"
    r"|improv\w+ (?:up)?on)\Z"
)
# The writer names these only to ask about them, or to reject them.
_NOT_ASSERTED = re.compile(
    r"(?i)\b(?:(?<!of )whether|hypothesi[sz]ed|(?:hypothesis|idea|notion|assumption|belief|myth|view|possibility) that"
    r"|(?:long|once|previously|originally|initially) (?:been )?(?:thought|assumed|believed)"
    r"|fail\w* to (?:replicate|reproduce|confirm)|(?:tested|asked|examined|investigated) if)\b|^\W*(?:if|suppose)\b"
)
# What follows the citation is what someone else did with the work.
_BUILT_ON = re.compile(r"(?i)\W*(?:using|(?:building|drawing|based) on|extending|adapting|starting from)\b")
_LATER_WORK = re.compile(r", (?:and|so|which) (?=[^,]{0,80}\b(?:since|later|subsequent\w*|others|now|today)\b)")
# What comes before these is the writer's choice or result, which only takes after the work.
_MODELLED_ON = re.compile(
    r"(?i)\b(?:(?:according to|following|as in|as (?:described|done|proposed) (?:in|by))"
    r"|(?:similar(?:ly)? to|same as|inspired by|adapted from|consistent with|in line with)(?: [^\s,;]+){0,5})\Z"
)
_OPENING = re.compile(r"(?i)(?:[\W_]|\b(?:and|or|but|however|moreover|thus|because|although|whereas|while|since)\b)*")
_REPORTED = re.compile(
    r"(?i)^.{0,80}?\b(?:show(?:s|ed|n)?|f(?:ou|i)nds?|report(?:s|ed)?|argue[sd]?|demonstrate[sd]?|observe[sd]?"
    r"|conclude[sd]?|note[sd]?|suggest(?:s|ed)?|claim(?:s|ed)?) that |^(?:according to|as) [^,]{0,60}, "
)
# With these four, a sentence about the writer's own work goes on to tell what the cited one says.
_WHO = re.compile(r",? (?:who|which(?= (?:also )?(?:found|showed|reported))) ")
_COMPARED = re.compile(
    r"(?i)\W*(?:in (?:line|agreement|keeping|accordance|contrast) (?:with|to)|consistent with|(?:un)?like"
    r"|as (?:in|with)|(?:contrary|similar(?:ly)?) to) "
    r"[^,]{0,80}?(?P<findings>results?|findings?|observations?|data|study|work|ours)?,(?: |$)"
)
_EARLIER_WORK = re.compile(
    r"\b(?:previous|earlier|prior|other|recent|published) (?:\w+ )?"
    r"(?:(?:reports?|findings?|observations?|evidence)|(?:stud(?:y|ies)|works?|research|reports?|results|findings)"
    r"(?:,? which| that)?(?: ha[sv]e?)? (?:show|f(?:ou|i)nd|report|demonstrat|suggest|indicat)\w*) that "
)
_DESCRIBED = re.compile(
    r"\b(?P<name>[A-Z][\w-]+(?: [\w-]+){0,2}), which(?= (?:contains|holds|consists|comprises|includes) )"
)
_NAMES_WORK = re.compile(rf"(?i)\b(?:{_AUTHORS}|with|to|of|by|from|in|(?:un)?like|following)[ .(]*\Z")


@lru_cache(_CACHED_CLAIMS)
def claim_at(before: str, after: str, is_last: bool) -> str:
    """Returns what a citation between these words is cited for, or "" if they are the writer's own or are too few."""
    if (who := _WHO.match(after)) and _NAMES_WORK.search(_without_authors(before)):
        said = after[who.end() :]
        return _clause("", said, is_last=is_last or bool(_REPORTED.match(said)))
    return _clause(_without_own_opening(before), after, is_last)


def _without_own_opening(before: str) -> str:
    """Leaves "naps help" of "In line with our data, naps help", and of "We confirm earlier reports that naps help"."""
    if not (own := _WRITERS_OWN.search(before)):
        return before
    if (compared := _COMPARED.match(before)) and own.start() < compared.end():
        rest = before[compared.end() :]
        if compared["findings"] or _without_authors(rest).strip() in ("", _AUTHORS):
            return rest
    if earlier := _EARLIER_WORK.search(before, own.end()):
        return before[earlier.end() :]
    if described := _DESCRIBED.search(before, own.end()):
        return described["name"] + before[described.end() :]
    return before


def _clause(before: str, after: str, is_last: bool) -> str:
    """Returns the clause that ends at the citation or, if the work is its subject, the one that goes on from it."""
    if _SET_APART.search(before[-LONGEST_CLAIM_CHARACTERS:].rstrip()):
        return ""
    if (modelled := _MODELLED_ON.search(before.rstrip())) and len(terms(before[: modelled.start()])) > 1:
        return ""
    *earlier, lead = _TURN.split(before)
    rest = _LATER_WORK.split(_TURN.split(after)[0])[0]
    if earlier and (len(terms(lead)) < _FEWEST_TERMS or not _WRITERS_OWN.search(before)) and ";" not in before:
        lead = before  # Both halves of "A rose but B fell" are the work's.
    is_subject = len(terms(_without_authors(lead))) < _FEWEST_TERMS
    goes_on = is_last and (is_subject or not rest.startswith((",", ":", ")")))
    is_built_on = _BUILT_ON.match(lead) if rest.startswith(",") else lead.endswith(" of") and rest.startswith(" to ")
    claim = lead + rest if goes_on and not is_built_on else lead
    if len(claim) > LONGEST_CLAIM_CHARACTERS or _WRITERS_OWN.search(claim) or _NOT_ASSERTED.search(claim):
        return ""
    opening = _OPENING.match(claim := _without_authors(_REPORTED.sub("", claim.strip())))
    claim = claim[opening.end() if opening else 0 :].rstrip(" .,;:(。，")
    return f"{claim[0].upper()}{claim[1:]}." if len(terms(claim.replace(_AUTHORS, ""))) >= _FEWEST_TERMS else ""


def _without_authors(text: str) -> str:
    """Puts "the authors" for whoever is credited, since a paper's sentences do not name its own authors."""
    for named in reversed([one for one in named_authors(text) if one.cue == Cue.CITATION]):
        text = f"{text[: named.start]}{_AUTHORS}{text[named.end :]}"
    return text
