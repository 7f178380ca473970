"""Gives the other ways in which papers spell a word."""

import re

from citecue_core.text.words import terms

# Each pair is British and American. A spelling that no paper has does no harm, so the rules can be loose.
_ENDINGS = (
    (r"(?<=\w{3})is(?=e[sdr]?$|ers$|ing$|ations?$|ab)", "iz"),
    (r"(?<=\w{3})iz(?=e[sdr]?$|ers$|ing$|ations?$|ab)", "is"),
    (r"(?<=\w{2})lys(?=e[sdr]?$|ing$)", "lyz"),
    (r"(?<=\w{2})lyz", "lys"),
    (r"(?<=\w{3})our", "or"),
    (r"(?<=\w{3})or(?=s?$|al$|ed$|ing$|hood)", "our"),
    (r"(?<=\w[bt])re(?=s?$)", "er"),
    (r"(?<=\w[bt])er(?=s?$)", "re"),
    (r"(?<=\w)[ao]e(?=\w{3})|^[ao]e(?=\w{4})", "e"),
    (r"(?<=^h)e(?=m)|(?<=^p)e(?=diatr)|(?<=\w{2})e(?=mi[ac]|sthe)", "ae"),
    (r"^e(?=stro|dema|sophag)|(?<=^f)e(?=t(?:al|us))", "oe"),
    (r"sulph", "sulf"),
    (r"sulf", "sulph"),
)
_RULES = [(re.compile(pattern), other) for pattern, other in _ENDINGS]
_LONGEST_ACRONYM = 6
_DIRECTIONS = (
    "fewer less lower lowers lowered reduces reduced decreases decreased fell falls declined declines dropped",
    "higher greater raises raised increases increased rose rises elevated",
    "better improves improved outperforms outperformed helps helped boosts boosted enhances enhanced superior",
    "worse worsens worsened hurt hurts harms harmed impairs impaired degrades degraded",
)
_SAME_DIRECTION = {word: words for words in _DIRECTIONS for word in words.split()}


def other_terms(word: str) -> set[str]:
    """Returns the terms of a folded word's other spellings, of an acronym's plural, and of "fell" for "fewer"."""
    spellings = {rule.sub(other, word) for rule, other in _RULES} | {_SAME_DIRECTION.get(word, "")}
    if len(word) <= _LONGEST_ACRONYM:
        spellings.add(f"{word}s")
    return {term for spelling in spellings for term in terms(spelling)} - set(terms(word))
