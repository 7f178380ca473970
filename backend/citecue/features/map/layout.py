"""Places papers in a square, so that neighbours are near and clusters apart. A graph always gets the same places."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.spatial import KDTree

from citecue_core.arrays import Ints

_ROUNDS = 200
_REPELLED_BY = 12  # In each round, a paper is pushed from this many others, which keeps the cost linear.
_BETWEEN_CLUSTERS = 0.12  # An edge that leaves its cluster pulls this much as hard.
_REPULSION = 3.0
_GRAVITY = 0.004  # It keeps a cluster with no ties from drifting off, which would shrink all the rest.
_SPACING_ROUNDS = 40
_WIDEST_GAP = 0.045

_Points = NDArray[np.complex128]  # A point is x + yi.


def lay_out(graph: sparse.csr_array, clusters: Ints) -> NDArray[np.float64]:
    """Returns each paper's x and y, from 0 to 1."""
    if len(clusters) == 1:
        return np.full((1, 2), 0.5)
    random = np.random.default_rng(0)
    points = _around_a_circle(graph, clusters) + random.normal(size=(len(clusters), 2)) @ [0.5, 0.5j]
    points = _settled(graph, clusters, points, random)
    points -= points.mean()
    points *= np.exp(-0.5j * np.angle(np.sum(points**2)))  # Screens are wide, so the longest axis lies flat.
    points = _in_square(_spaced(_in_square(points)))
    return np.column_stack([points.real, points.imag])


def _around_a_circle(graph: sparse.csr_array, clusters: Ints) -> _Points:
    """Starts each cluster beside the one that it is most tied to."""
    members = np.eye(clusters.max() + 1)[clusters]
    ties = members.T @ (graph @ members) / members.sum(axis=0)
    order = [0]
    while rest := [cluster for cluster in range(len(ties)) if cluster not in order]:
        order.append(rest[np.argmax(ties[order[-1], rest])])
    points: _Points = 5 * np.exp(2j * np.pi * np.argsort(order)[clusters] / len(order))
    return points


def _settled(graph: sparse.csr_array, clusters: Ints, points: _Points, random: np.random.Generator) -> _Points:
    """Lets edges pull and other papers push, with the forces of UMAP and ever smaller steps."""
    edges, size = graph.tocoo(), len(points)
    weights = edges.data * np.where(clusters[edges.row] == clusters[edges.col], 1, _BETWEEN_CLUSTERS)
    weights /= graph.sum(axis=1)[edges.row]
    for step in np.linspace(1, 0.02, _ROUNDS):
        along = points[edges.col] - points[edges.row]
        pull = _summed(edges.row, weights * along / (1 + _squared(along)), size)
        away = points[:, None] - points[random.integers(size, size=(size, _REPELLED_BY))]
        squared = _squared(away)
        push = np.mean(away / ((0.05 + squared) * (1 + squared)), axis=1)
        points = points + step * (pull + _REPULSION * push - _GRAVITY * points)
    return points


def _spaced(points: _Points) -> _Points:
    """Pushes apart the points that would hide each other."""
    gap = min(_WIDEST_GAP, 0.42 / len(points) ** 0.5)
    for _ in range(_SPACING_ROUNDS):
        one, other = KDTree(np.column_stack([points.real, points.imag])).query_pairs(gap, output_type="ndarray").T
        apart = points[one] - points[other]
        push = 0.4 * (gap - np.abs(apart)) * np.exp(1j * np.angle(apart))
        points = points + _summed(one, push, len(points)) - _summed(other, push, len(points))
    return points


def _in_square(points: _Points) -> _Points:
    low, high = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
    return (points - (low + high) / 2) / max((high - low).real, (high - low).imag) + (0.5 + 0.5j)


def _squared(points: _Points) -> NDArray[np.float64]:
    return points.real**2 + points.imag**2


def _summed(owners: Ints, forces: _Points, size: int) -> _Points:
    sums: _Points = np.bincount(owners, forces.real, size) + 1j * np.bincount(owners, forces.imag, size)
    return sums
