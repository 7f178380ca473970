"""Finds the words that deny an effect: "no difference", "did not help", "unchanged", "similar in both groups"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from citecue.claims.direction import DIRECTION, any_of

# These are the chances that a sentence with such a cue reports a null finding.
SURE = 0.95
LIKELY = 0.75
DOUBTFUL = 0.4  # It is a null finding only about what it names, as "no side effects" is.

EFFECT_NOUN = any_of(r"""
    effects? differences? changes? associations? correlations? relationships? links? impacts? influences? benefits?
    improvements? gains? increases? decreases? reductions? declines? advantages? alterations? significance efficacy
    superiority degradation enhancement elevation help""")
EFFECT_VERB = any_of(r"""
    affect(?:s|ed|ing)? alter(?:s|ed|ing)? chang(?:e|es|ed|ing) differ(?:s|ed|ent|ing)? influenc(?:e|es|ed|ing)
    impact(?:s|ed)? associated correlat(?:e|es|ed) significant(?:ly)? matters? mattered""")
_OTHER_NOUN = any_of(
    "loss drop rise boost interactions? trends? relation variations? inhibition activity role toxicity"
)
_OTHER_VERB = any_of(r"""
    work(?:s|ed)? var(?:y|ied) modif(?:y|ied) predict(?:ed|ive|ors?)? related linked contribut(?:e|ed) mediated?
    moderated? reproduced? inhibited induced? protect(?:ed|ive)? efficacious successful
    pay\soff add\s(?:much|any\w*)""")
_NO_DIRECTION = any_of(
    r"exceed\w* lack\sof (?:more|less|fewer)\sthan (?:greater|higher|lower|larger|longer)\sthan\s\W?\d"
)
_SHOWS = any_of(r"""
    shown? showed find found observed? detect(?:ed)? reveal(?:ed)? yield(?:ed)? lead led result(?:ed)? produced? see
    seen generated? provided? have had makes? made give gave bring confer offer demonstrated? caused? exert exhibit
    reach(?:ed)? achieved? obtain(?:ed)? get translate confirm(?:ed)? support(?:ed)? indicate suggest identify notice
    note attain display experience""")
_FILLER = any_of(r"""
    \w+ly be been being to seem\w* appear\w* found shown prove[dn]? much very further any a an the so quite
    able at all in fact itself themselves""")
# What a study does or a method needs is no finding.
_DOING = any_of(r"""
    us(?:e|ed) utili[sz]e employ apply report include require need rely depend consider have receive take perform run
    control adjust correct account measure assess test evaluate examine investigate study explore analy[sz]e compare
    collect record provide give mention discuss describe specify state disclose share release publish present cite
    address attempt try aim intend want wish know expect assume allow permit contain meet fulfil+ satisfy complete
    participate attend undergo consent agree smoke drink randomi[sz]e blind (?:pre-?)?register exist belong do make
    follow handle distinguish train tune implement annotate involve focus cover count exclude check carry conduct""")
_ENDS_NOUN_PHRASE = any_of(r"""
    of in on for with to about from by at than that which who is are was were be been has have had can could will
    stud(?:y|ies) research work data one matter longer doubt information attention known and the whether
    exists? important""")
DEGREE = any_of(r"\w+ly any an? significant statistical clear real major large substantial meaningful apparent much")
_OTHER_SENSE = re.compile(r"(?:side|adverse|toxic|harmful|untoward|ill|random|fixed|mixed|climate)[- ]$")
_OF_RESEARCH = re.compile(r"effect sizes?|significance test|evidence (?:on|about|regarding|exists)\b")
_NEGATED = re.compile(r"(?:\bnot|n['’]t|\bnon|\bfar from)[ -](?:\w+ly |be )?$")
_WORD = re.compile(r"[ ,]?([^\W_][\w'’/-]*+)")
_MOST_WORDS = 7
_DENIAL = re.compile(
    r"(?<![\w-])(?:(?P<noun>no|(?<!\ba )little|without|(?:lack|absence) of|(?:hardly|barely|almost) any"
    r"|minimal|(?:only|just) (?:an? )?(?:very )?(?:marginal|slight|small|minor|modest|limited|weak|tiny))"
    r"|(?P<either>neither|nor|none of|none(?= \w+ly ))"
    r"|not(?! only| just| merely| simply| least| necessarily| yet| always| completely| entirely| fully|"
    r" (?:as|so) \w+ as| been replicated)|cannot(?= (?:be )?replic)|never|hardly|barely"
    r"|fail(?:s|ed|ing)? to|failures? to(?= replic| find| detect)|un(?:able|likely) to)(?= )|n['’]t(?= )"
)
_ALIKE = r"(?:similar|comparable|equivalent|identical|equal|the same|alike)"
_ARMS = r"(?:groups?|arms?|conditions?|treatments?|cohorts?|regimens?|placebo|controls?|baselines?)"
_SCORES = r"(?:results?|performances?|accurac(?:y|ies)|scores?|effects?|efficacy|outcomes?|rates?|improvements?)"
_PHRASES = {
    SURE: re.compile(
        r"\b(?:un(?:changed|affected|altered|influenced|correlated)|(?:in|non[- ]?)significant(?:ly)?|ineffective"
        r"|unhelpful|useless|negligibl[ey]|null (?:results?|findings?|effects?|associations?)|fail\w+ replications?"
        r"|replication failures?|(?:not|fail\w* to) reject(?:ed)? the null(?: hypothesis)?"
        r"|(?:add|gain|help|contribut|chang|matter|differ|improv)\w* (?:very |relatively )?(?:little|nothing)"
        r"(?: or nothing)?|not contribute much|but not significant(?:ly)?|short of (?:statistical )?significance)\b"
        rf"|\b{_ALIKE} (?:(?:between|across|among)(?: \S+){{0,4}}? {_ARMS}"
        rf"|(?:in|for|with) (?:both|all|the two|the three)(?: \S+){{0,2}}? {_ARMS})\b"
        r"|(?:差异|差别)均?[无不未没]有?(?:统计学|显著性?|明显)(?:意义)?|不显著|不相关"
        r"|无[关效](?![\u4e00-\u9fff])|阴性结果|未能(?:重复|复现)"
        r"|(?:无|没有?|未见|未发现|未观察到|不存在|[不未]能?)(?:统计学|显著性?|明显|任何)?的?"
        r"(?:差异|差别|影响|效果|作用|变化|改变|改善|提高|提升|降低|增加|减少|相关性?|关联|帮助)"
    ),
    LIKELY: re.compile(
        rf"\b(?:(?:was|were|remain\w*|stay\w*) (?:\w+ly |also |very |about |much |found to be )?{_ALIKE}"
        r"(?! (?:to|as|with|ones?)\b)"
        rf"|(?:is|are|was|were) (?:\w+ly )?{_ALIKE} (?:between|across|among|in both|for both)"
        rf"|(?:was|were) (?:\w+ly )?(?:comparable|equivalent) (?:to|with)(?! \W?\d)"
        rf"|{_ALIKE} (?:to|with|as) (?:\S+ ){{0,4}}?{_ARMS}"
        r"|(?:remain|stay)\w* (?:\w+ly )?(?:stable|constant|flat)"
        r"|(?:was|were|is|are) (?:\w+ly )?(?:unrelated|insensitive)"
        r"|indistinguishable|non[- ]?inferior|on (?:a )?par|equally (?:well|effective|efficacious|good|accurate)"
        r"|as (?:effective|efficacious|accurate|good) as"
        r"|perform(?:s|ed|ing)? (?:\w+ )?(?:similarly|comparably|as well as|the same)"
        r"|(?:improv|increas|decreas|reduc|help|chang|differ)\w* only (?:marginally|slightly|minimally)"
        r"|only (?:marginally|slightly|minimally) (?:better|improv\w+|help\w*|affect\w*|outperform\w*)"
        r"|(?:gain|improvement|difference|effect|benefit)s? (?:is|are|was|were) (?:only |very )?(?:marginal|minimal))\b"
        r"|(?<=[,;] )n\.?s\.?(?=\))"
    ),
    DOUBTFUL: re.compile(
        rf"\b(?:(?:similar|comparable|equivalent) (?:\w+ )?{_SCORES}|(?:was|were) similar to|marginally better)\b"
    ),
}


@dataclass(frozen=True)
class Cue:
    start: int
    end: int  # A word that says what the finding is about, as "restore" does in "did not restore", lies after this.
    chance: float


def lowered(text: str) -> str:
    """Returns the text in lower case and at the same length, with the gas "NO" made into another word."""
    if "NO" in text and not text.isupper():
        text = re.sub(r"\bNO\b(?! [A-Z]{4})", "N0", text)
    return text.replace("İ", "I").replace("‐", "-").replace("‑", "-").lower()


def null_cues(text: str) -> list[Cue]:
    """Returns the cues in order. The text is as `lowered` gives it, with single spaces."""
    found = [Cue(*one.span(), chance) for chance, phrases in _PHRASES.items() for one in phrases.finditer(text)]
    found = [cue for cue in found if not _NEGATED.search(text, max(0, cue.start - 20), cue.start)]
    for denial in _DENIAL.finditer(text):
        if cue := _denied_noun(denial) if denial["noun"] else _denied_verb(denial):
            found.append(cue)
    return sorted(found, key=lambda cue: cue.start)


def _denied_noun(denial: re.Match[str]) -> Cue | None:
    """Reads "no clear effect", "no better" and "no evidence of harm"."""
    text, start = denial.string, denial.start()
    chance = SURE if denial["noun"] in ("no", "little") else LIKELY
    is_tested = False
    for place, word in enumerate(_words_after(denial)):
        if _OTHER_SENSE.search(text, denial.end(), word.start(1)):
            return Cue(start, denial.end(), DOUBTFUL)
        if _OF_RESEARCH.match(text, word.start(1)):
            return None
        if word[1] in ("evidence", "support") and denial["noun"] != "without":
            return Cue(start, word.end(), DOUBTFUL if denial["noun"] == "lack of" else LIKELY)
        if EFFECT_NOUN.fullmatch(word[1]) or word[1] == "different":
            return Cue(start, word.end(), chance)
        if denial["noun"] == "without" and word[1].endswith("ing") and EFFECT_VERB.fullmatch(word[1]):
            return Cue(start, word.end(), chance)
        if _ENDS_NOUN_PHRASE.fullmatch(word[1]) or (denial["noun"] == "without" and not DEGREE.fullmatch(word[1])):
            break
        if place == 0 and denial["noun"] == "no" and _is_direction(word):
            return Cue(start, word.end(), LIKELY)
        if _OTHER_NOUN.fullmatch(word[1]) and not is_tested:
            return Cue(start, denial.end(), DOUBTFUL)
        is_tested = is_tested or word[1].startswith(("significant", "statistical"))
    return Cue(start, denial.end(), chance) if is_tested and denial["noun"] == "no" else None


def _denied_verb(denial: re.Match[str]) -> Cue | None:
    """Reads "not much better", "failed to show any benefit" and "neither drug changed it"."""
    text, start = denial.string, denial.start()
    is_past = text.endswith(("did ", "did"), 0, start) or denial[0] == "failed to"
    is_open = bool(denial["either"])  # Any words may come before the one that is denied.
    verb = ""
    for word in _words_after(denial):
        if _OF_RESEARCH.match(text, word.start(1)):
            return None
        if _OTHER_SENSE.search(text, denial.end(), word.start(1)):
            return Cue(start, denial.end(), DOUBTFUL)
        if word[1].startswith("replicat"):
            return Cue(start, word.start(), SURE)
        if EFFECT_VERB.fullmatch(word[1]) or _is_direction(word) or (is_open and EFFECT_NOUN.fullmatch(word[1])):
            return Cue(start, word.end(), LIKELY if denial["either"] else SURE)
        if not is_open and _OTHER_VERB.match(text, word.start(1)):
            return Cue(start, word.end(), LIKELY if is_past or text.endswith(("was ", "were "), 0, start) else DOUBTFUL)
        if word[1] == "evidence" and verb:
            return Cue(start, word.end(), LIKELY)
        if not verb and _SHOWS.fullmatch(word[1]):
            verb, is_open = word[1], True
        elif not is_open and not _FILLER.fullmatch(word[1]):
            verb = word[1]
            break
        elif is_open and word[1] in ("that", "which", "who", "because", "for", "of"):
            break
    return Cue(start, denial.end(), DOUBTFUL) if is_past and verb and not _DOING.fullmatch(verb) else None


def _is_direction(word: re.Match[str]) -> bool:
    return bool(DIRECTION.fullmatch(word[1])) and not _NO_DIRECTION.match(word.string, word.start(1))


def _words_after(denial: re.Match[str]) -> Iterator[re.Match[str]]:
    end = denial.end()
    for _ in range(_MOST_WORDS):
        if not (word := _WORD.match(denial.string, end)):
            return
        yield word
        end = word.end()
