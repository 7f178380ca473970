"""Finds who cites what, embeds the citing sentences, and trains the citation graph's model."""

import numpy as np

from citecue_core.errors import Problem, ProblemKind
from citecue_core.library.citations import citing_texts, resolve
from citecue_core.library.graph import Graph, citation_graph
from citecue_core.library.works import Works
from citecue_core.models.encoder import EncoderInput
from citecue_core.models.graph import GraphData
from citecue_core.progress import Job, Progress, Stage
from citecue_core.store.excerpts import excerpt_hash
from citecue_indexer.stages.encoding import embed_as_queries
from citecue_indexer.stages.run import Run

_FEWEST_EDGES = 30
_RETRAIN_SHARE = 0.1  # The model is trained again once this share of its edges has been gained or lost.


def resolve_citations(run: Run) -> None:
    """Merges the items into works, and finds the works that each file and manuscript cites."""
    run.works = Works(run.items, run.decisions)
    run.citers = resolve(run.index.citing_documents(), run.works)
    run.summary.citations = len({(c.work, row) for c in run.citers if c.work is not None for row in c.cited})


def embed_citing_sentences(run: Run) -> None:
    """Embeds each citing sentence as a query, since a query is what it will be compared with."""
    embed_as_queries(run, {excerpt_hash("citing", text): EncoderInput((text,)) for text in citing_texts(run.citers)})


def train_graph_model(run: Run) -> None:
    """Trains the model if the graph has changed enough. In between, the server runs the old one on the new graph."""
    graph = citation_graph(run.works, run.citers)
    if len(graph.edges) < _FEWEST_EDGES:
        run.index.set_graph_model(None)
        return
    model = run.index.graph_model()
    if model and len(np.setxor1d(model.trained_on, graph.fingerprints())) < _RETRAIN_SHARE * len(model.trained_on):
        return
    if reason := run.models.why_no_training():
        run.summary.problems.append(Problem(ProblemKind.NOT_TRAINED, Job.GRAPH_TRAINING, reason))
        return
    run.report(Progress(Stage.GRAPH))
    run.index.set_graph_model(run.models.train_graph_model(_training_data(run, graph)))


def _training_data(run: Run, graph: Graph) -> GraphData:
    texts = run.index.embeddings.work_vectors([work.best.text_hash for work in run.works]).texts
    vectors = run.index.excerpts.citing_vectors(citing_texts(run.citers))
    pairs = [
        (vectors[sentence.text], row)
        for citer in run.citers
        for sentence, rows in citer.citations
        for row in rows
        if sentence.text in vectors
    ]
    contexts = np.array([vector for vector, _ in pairs], np.float32).reshape(-1, texts.shape[1])
    return GraphData(graph, texts, contexts, np.array([row for _, row in pairs], np.int64))
