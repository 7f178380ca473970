"""Measures how well the words of each work's title and abstract match the text around the cursor."""

import re

from citecue.catalogue.catalogue import Catalogue
from citecue.catalogue.keywords import SMOOTHING, KeywordIndex
from citecue.ranking.scaling import Signals, relative
from citecue.ranking.signals.group import Signal, SignalGroup, SignalInputs
from citecue_core.text.words import terms

_NAMING_TITLE = re.compile(r"(.{1,60}?)(?:[:—–]| - )")
_LONGEST_NAME = 2  # It is counted in terms.


def _for_library(inputs: SignalInputs) -> Signals:
    catalogue, context = inputs.catalogue, inputs.query.context
    sentence, paragraph, last_words = context.sentence_terms, context.paragraph_terms, context.last_words
    previous, last_word = terms(context.previous), last_words[-1:]
    texts, titles = catalogue.keywords, catalogue.title_keywords
    return {
        "keywords_clause": relative(texts.scores(context.clause_terms)),
        "keywords_sentence": relative(texts.scores(sentence)),
        "keywords_previous": relative(texts.scores(previous)),
        "keywords_paragraph": relative(texts.scores(paragraph)),
        "keywords_last_words": relative(texts.scores(last_words)),
        "title_keywords_sentence": relative(titles.scores(sentence)),
        "title_keywords_paragraph": relative(titles.scores(paragraph)),
        "title_keywords_last_words": relative(titles.scores(last_words)),
        "keywords_following": relative(texts.scores(terms(context.following))),
        "title_within_sentence": titles.share_within(sentence),
        "title_within_paragraph": titles.share_within(paragraph),
        "keywords_last_word": relative(texts.scores(last_word)),
        "title_keywords_clause": relative(titles.scores(context.clause_terms)),
        "title_keywords_previous": relative(titles.scores(previous)),
        "title_keywords_last_word": relative(titles.scores(last_word)),
        "title_names_last_word": relative(catalogue.derived(_titles_by_name).scores(last_word)),
        "sentence_within_work": texts.matched_idf(sentence) / (sum(texts.idf(sentence).values()) + SMOOTHING),
    }


def _titles_by_name(catalogue: Catalogue) -> KeywordIndex:
    """Indexes the name with which a title opens, as "Avida: a software platform" does."""
    openings = (_NAMING_TITLE.match(work.best.title) for work in catalogue.works)
    names = (terms(opening[1]) if opening else [] for opening in openings)
    return KeywordIndex.of(name if len(name) <= _LONGEST_NAME else [] for name in names)


GROUP = SignalGroup(
    signals=(
        Signal("keywords_clause", supplies=50, fused=True),
        Signal("keywords_sentence", supplies=50, fused=True),
        Signal("keywords_previous"),
        Signal("keywords_paragraph", supplies=50),
        Signal("keywords_last_words"),
        Signal("title_keywords_sentence", supplies=20),
        Signal("title_keywords_paragraph"),
        Signal("title_keywords_last_words"),
        Signal("keywords_following"),
        Signal("title_within_sentence"),
        Signal("title_within_paragraph"),
        Signal("keywords_last_word"),
        Signal("title_keywords_clause"),
        Signal("title_keywords_previous"),
        Signal("title_keywords_last_word"),
        Signal("title_names_last_word", supplies=5),
        Signal("sentence_within_work"),
    ),
    for_library=_for_library,
)
