"""Joins each paper to those most like it, and finds the clusters of that graph."""

import numpy as np
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from citecue_core.arrays import Floats, Ints

MOST_CLUSTERS = 12  # The page has this many colours.
_FEWEST_IN_CLUSTER = 3
_MOST_NEIGHBOURS = 12
_CITATION_WEIGHT = 0.3
_WALK_STEPS = 3
_REFINEMENTS = 3


def neighbour_graph(similarity: Floats, cites: sparse.csr_array) -> sparse.csr_array:
    """Returns symmetric weights. A nearer neighbour weighs more, and so does a citation of a paper that has few."""
    size = len(similarity)
    count = min(size - 1, _MOST_NEIGHBOURS, max(2, round(size**0.5 * 0.7)))
    distances = -similarity
    np.fill_diagonal(distances, np.inf)
    nearest = np.argsort(distances, axis=1, kind="stable")[:, :count]
    weights = np.tile(1 / np.sqrt(np.arange(1, count + 1, dtype=np.float32)), size)
    alike = sparse.csr_array((weights, (np.repeat(np.arange(size), count), nearest.ravel())), shape=(size, size))
    linked = cites + cites.T
    damping = sparse.diags_array(np.maximum(linked.sum(axis=1), 1) ** -0.25)
    return (alike + alike.T + 2 * _CITATION_WEIGHT * damping @ linked @ damping).astype(np.float32).tocsr()


def find_clusters(graph: sparse.csr_array) -> Ints:
    """Returns each paper's cluster, with 0 for the largest.

    Papers from which short random walks end in the same places are merged, and the tree is cut where the modularity
    is highest.
    """
    size = graph.shape[0]
    most = min(MOST_CLUSTERS, size // _FEWEST_IN_CLUSTER)
    if most < 2:
        return np.zeros(size, np.int64)
    tree = hierarchy.ward(squareform(_walk_distances(graph), checks=False))
    cuts = (hierarchy.fcluster(tree, count, "maxclust") - 1 for count in range(1, most + 1))
    best = _refined(graph, max(cuts, key=lambda clusters: _modularity(graph, clusters)))
    ranks: Ints = np.argsort(np.argsort(-np.bincount(best), kind="stable"))[best]
    return ranks


def _walk_distances(graph: sparse.csr_array) -> Floats:
    step = sparse.diags_array(1 / graph.sum(axis=1)) @ graph
    ends = np.eye(graph.shape[0], dtype=np.float32)
    for _ in range(_WALK_STEPS):
        ends = 0.25 * ends + 0.75 * (step @ ends)
    roots = np.sqrt(ends)
    distances: Floats = np.sqrt(np.maximum(1 - roots @ roots.T, 0))
    return distances


def _modularity(graph: sparse.csr_array, clusters: Ints) -> float:
    members = np.eye(clusters.max() + 1)[clusters]
    shares = members.T @ (graph @ members) / graph.sum()
    return float(np.trace(shares) - np.sum(shares.sum(axis=0) ** 2))


def _refined(graph: sparse.csr_array, clusters: Ints) -> Ints:
    """Moves each paper to the cluster that it is most tied to, since the tree cannot undo an early merge."""
    clusters, degrees = clusters.copy(), graph.sum(axis=1)
    volumes, whole = np.bincount(clusters, degrees), degrees.sum()
    for paper in list(range(len(clusters))) * _REFINEMENTS:
        edges = slice(graph.indptr[paper], graph.indptr[paper + 1])
        volumes[clusters[paper]] -= degrees[paper]
        ties = np.bincount(clusters[graph.indices[edges]], graph.data[edges], len(volumes))
        clusters[paper] = np.argmax(ties - degrees[paper] * volumes / whole)
        volumes[clusters[paper]] += degrees[paper]
    return clusters
