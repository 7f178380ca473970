"""Hides a fifth of a citation graph's edges, and predicts them by the VGAE, by co-citation and by popularity.

python -m benchmarks.missing.measure_graph [--home FOLDER]

In `pdf-library` the hidden edges lead from the papers to missing works. In `acl` they lead from the earlier papers to
the library's works, whose titles are their only text. An edge counts if another paper still cites its work.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from scipy import sparse
from scipy.stats import rankdata

from benchmarks.common import writing
from benchmarks.common.data import parser_for, report
from benchmarks.common.encoder import CachedEncoder
from benchmarks.missing.library import PdfLibrary, add_home_option
from citecue.catalogue.cited_works import open_cited_works
from citecue_core.arrays import Floats, Ints, Mask, unit
from citecue_core.library.graph import Graph
from citecue_core.models.graph import GraphData, features
from citecue_core.models.hub import ENGLISH
from citecue_indexer.with_torch.vgae import train_autoencoder

_HIDDEN_SHARE = 0.2
_SEEDS = 3


@dataclass(frozen=True)
class CitationSet:
    name: str
    edges: Ints  # Each row has a citing node and a cited one.
    texts: Floats  # The first nodes have these.
    targets: Mask  # Edges to these nodes are predicted.


def main() -> None:
    parser = parser_for(__doc__)
    add_home_option(parser)
    for citations in (*_pdf_library(PdfLibrary(parser.parse_args().home)), _acl()):
        ranks: dict[str, list[float]] = {}
        for seed in range(_SEEDS):
            for method, own in _ranks(citations, seed):
                ranks.setdefault(method, []).extend(own)
        for method, own in ranks.items():
            recall, mrr = np.mean(np.array(own) <= 10), np.mean(1 / np.array(own))
            report(set=citations.name, method=method, edges=len(own), recall10=round(recall, 3), mrr=round(mrr, 3))


def _pdf_library(library: PdfLibrary) -> Iterator[CitationSet]:
    catalogue = library.whole.catalogue
    with open_cited_works(catalogue) as cited:
        assert cited
        assert catalogue.embeddings
        graph, size = cited.graph, len(catalogue.works)
        titles = [next(cited.entries(work)).parsed.title for work in range(len(graph.works))]
    nodes = np.array([graph.held_rows.get(work, size + work) for work in range(len(graph.works))])
    works, papers = graph.citers.nonzero()
    edges = np.unique(np.stack([papers, nodes[works]], axis=1), axis=0)
    targets = np.concatenate([np.zeros(size, bool), ~graph.is_held])
    texts = catalogue.embeddings.vectors(np.arange(size))
    yield CitationSet("pdf-library", edges, texts, targets)
    yield CitationSet(
        "pdf-library, with the missing works' titles", edges, np.vstack([texts, _embedded(titles)]), targets
    )


def _acl() -> CitationSet:
    acl = writing.load("acl")
    rows = {csl["id"]: row for row, csl in enumerate(acl.library)}
    edges = {
        (rows.get(name, len(rows) + number), rows[key])
        for number, (name, text) in enumerate(acl.earlier_papers.items())
        for marker in writing.MARKER.findall(text)
        for key in writing.keys_of(marker) - {name}
    }
    targets = np.arange(len(rows) + len(acl.earlier_papers)) < len(rows)
    return CitationSet("acl", np.array(sorted(edges)), _embedded([csl["title"] for csl in acl.library]), targets)


def _embedded(titles: list[str]) -> Floats:
    return np.array([one.vector for one in CachedEncoder(ENGLISH).queries([title or "?" for title in titles])])


def _ranks(citations: CitationSet, seed: int) -> Iterator[tuple[str, list[float]]]:
    """Yields each method's rank for each hidden edge, among the works that its paper is not known to cite."""
    edges, size = citations.edges, len(citations.targets)
    is_hidden = (np.random.default_rng(seed).random(len(edges)) < _HIDDEN_SHARE) & citations.targets[edges[:, 1]]
    known = edges[~is_hidden]
    cites = sparse.csr_array((np.ones(len(known), np.float32), known.T), (size, size))
    counts, lengths = cites.sum(axis=0), cites.sum(axis=1)
    hidden = edges[is_hidden & (counts[edges[:, 1]] > 0) & (lengths[edges[:, 0]] > 0)]
    own, nodes = cites[hidden[:, 0]], _latent(citations, known, seed)
    by_method = {
        "popularity": np.tile(counts, (len(hidden), 1)),
        "co-citation": ((own / (counts + 1)) @ cites.T @ cites).toarray(),
        "VGAE": nodes[hidden[:, 0]] @ nodes.T,
        "VGAE, from what the paper cites": unit(own @ nodes) @ nodes.T,
    }
    rivals = citations.targets & (counts > 0) & (own.toarray() == 0)
    for method, scores in by_method.items():
        ranks = rankdata(np.where(rivals, -scores, np.inf), axis=1)
        yield method, ranks[np.arange(len(hidden)), hidden[:, 1]].tolist()


def _latent(citations: CitationSet, edges: Ints, seed: int) -> Floats:
    """Trains the product's autoencoder, and returns each node's mean."""
    torch.manual_seed(seed)
    texts, size = citations.texts, len(citations.targets)
    edges = np.unique(np.sort(edges, axis=1), axis=0)
    data = GraphData(Graph([""] * size, edges), texts, texts[:0], edges[:0, 0])
    encoder = train_autoencoder(data, texts.mean(axis=0), torch.device("cpu"))
    inputs = np.zeros((size, texts.shape[1]), np.float32)
    inputs[: len(texts)] = features(texts, texts.mean(axis=0))
    linked, renumbered = np.unique(edges, return_inverse=True)
    one_way = torch.from_numpy(renumbered.reshape(-1, 2).T)
    means = encoder(torch.from_numpy(inputs[linked]), torch.cat([one_way, one_way.flip(0)], dim=1))[0].detach().numpy()
    nodes = np.zeros((size, means.shape[1]), np.float32)
    nodes[linked] = means
    return nodes


if __name__ == "__main__":
    main()
