"""Measures how near each candidate's embeddings are to those of the text at the cursor."""

import numpy as np

from citecue.catalogue.details import WorkDetails
from citecue.catalogue.embeddings import WorkEmbeddings
from citecue.ranking.scaling import Signals, standardised
from citecue.ranking.signals.group import Shortlist, Signal, SignalGroup, SignalInputs
from citecue_core.arrays import Floats

_BEST_MATCHES = 5
_FEWEST_OF_A_KIND = 30


def _for_candidates(inputs: SignalInputs, shortlist: Shortlist) -> Signals:
    embeddings, query, count = shortlist.embeddings, shortlist.query, len(shortlist.rows)
    focus, details = query.focus, embeddings.details(shortlist.rows)
    titles, papers = np.array([own.title for own in details]), np.array([own.paper for own in details])

    # The library's sample is scored after the candidates, which are then standardised against it.
    rows = np.concatenate([shortlist.rows, embeddings.sample])
    vectors, whitened = embeddings.vectors(rows), np.vstack([shortlist.whitened, embeddings.sample_whitened])
    clause, sentence, previous = query.views @ vectors.T
    views = embeddings.whitened(query.views)
    whitened_clause, whitened_sentence, whitened_previous = views @ whitened.T
    whitened_titles = np.vstack([embeddings.whitened(titles), embeddings.sample_titles_whitened])
    title_clause, _, title_previous = views @ whitened_titles.T
    log_odds = [embeddings.matcher_log_odds(query.matcher, some) for some in (papers, embeddings.sample_papers)]
    raw = {
        "meaning_clause": clause,
        "meaning_sentence": sentence,
        "meaning_previous": previous,
        "meaning_title": np.concatenate([titles @ focus, embeddings.sample_titles @ focus]),
        "distinctive_clause": whitened_clause,
        "distinctive_sentence": whitened_sentence,
        "distinctive_previous": whitened_previous,
        "distinctive_title": title_clause,
        "distinctive_title_previous": title_previous,
        "matcher": np.concatenate(log_odds),
        "centrality": embeddings.centrality[rows],
        "hubness": embeddings.hubness[rows],
    }
    signals = {name: standardised(values[:count], values[count:]) for name, values in raw.items()}

    overall = signals["distinctive_clause"] + signals["distinctive_sentence"] + signals["meaning_sentence"]
    by_title = signals["distinctive_clause"] + signals["distinctive_sentence"] + signals["meaning_title"]
    return signals | {
        "distinctive_among_its_kind": _among_its_kind(whitened_clause, inputs.catalogue.abstracts.present[rows], count),
        "meaning_rank": np.log1p(np.argsort(np.argsort(-by_title, kind="stable")), dtype=np.float32),
        "meaning_behind_best": (by_title - by_title.max()) / 3,
        "best_sentence": _best_sentence(embeddings, focus, details, vectors[:count]),
        "like_best_matches": _like_best_matches(whitened[:count], overall),
    }


def _among_its_kind(cosines: Floats, has_abstract: Floats, count: int) -> Floats:
    """Standardises the first `count` cosines against the rest, of which only works with as much text count.

    Titles alone and abstracts spread differently, and having an abstract must be no reason to cite a work.
    """
    own, sample = cosines[:count], cosines[count:]
    alike = (sample[has_abstract[count:] == kind] for kind in (0, 1))
    titles, abstracts = (standardised(own, some if len(some) >= _FEWEST_OF_A_KIND else sample) for some in alike)
    return np.where(has_abstract[:count], abstracts, titles)


def _best_sentence(embeddings: WorkEmbeddings, focus: Floats, details: list[WorkDetails], vectors: Floats) -> Floats:
    """Returns how well each abstract's best sentence matches. A work with no abstract counts as one sentence."""
    best = embeddings.centred(vectors) @ embeddings.centred(focus)
    query = embeddings.for_sentences(focus)
    for position, own in enumerate(details):
        if len(own.sentences):
            best[position] = max((own.sentences @ query).tolist())
    return standardised(best, best)


def _like_best_matches(whitened: Floats, scores: Floats) -> Floats:
    """Returns each candidate's likeness to the best few, which know words for the topic that the writer did not use."""
    best = np.argsort(-scores, kind="stable")[:_BEST_MATCHES]
    similarities = whitened @ whitened[best].T
    similarities[best, np.arange(len(best))] = 0
    return np.asarray(similarities.mean(axis=1), np.float32)


GROUP = SignalGroup(
    signals=(
        Signal("meaning_clause", fused=True),
        Signal("meaning_sentence", fused=True),
        Signal("meaning_previous"),
        Signal("meaning_title"),
        Signal("distinctive_clause"),
        Signal("distinctive_sentence"),
        Signal("distinctive_previous"),
        Signal("distinctive_title"),
        Signal("distinctive_title_previous"),
        Signal("distinctive_among_its_kind"),
        Signal("meaning_rank"),
        Signal("meaning_behind_best"),
        Signal("matcher"),
        Signal("centrality"),
        Signal("hubness"),
        Signal("best_sentence"),
        Signal("like_best_matches"),
    ),
    for_candidates=_for_candidates,
)
