"""Measures what each signal is worth, with the English encoder. The combiner is trained anew for each row.

python -m benchmarks.suggestions.ablation
"""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from benchmarks.common import writing
from benchmarks.common.encoder import CachedEncoder
from benchmarks.common.metrics import ranking_figures
from benchmarks.suggestions.closed_softmax import closed_softmax
from benchmarks.suggestions.examples import Example, Examples, examples_of, held_out_examples
from benchmarks.suggestions.extra_signals import ADAPTED, MOVE_MATCH, TriedSignals
from benchmarks.suggestions.network import ranking_weights
from citecue.ranking.combiner import Combiner
from citecue.ranking.signals import MONOTONE, authors, citing, graph, keywords, links, meaning, passages, topic
from citecue_core.models.hub import ENGLISH

_COLUMNS = ("recall5", "recall10", "recall30", "mrr", "map")
_MEANING = [name for name in meaning.GROUP.names if name != "matcher"]
_TITLES = ["title_within_sentence", "title_within_paragraph"]
_KEYWORDS = [name for name in keywords.GROUP.names if name not in _TITLES]
_POPULARITY = "cited_by_many"


def variants(every: Sequence[str]) -> dict[str, list[str]]:
    """Returns the signals that each row of the table is trained on."""
    shipped = [name for name in every if name not in (ADAPTED, MOVE_MATCH)]
    text = [name for name in shipped if name in (*_MEANING, *keywords.GROUP.names)]

    def without(names: Sequence[str]) -> list[str]:
        return [name for name in shipped if name not in names]

    return {
        "All signals": shipped,
        "Without meaning": without(_MEANING),
        "Without keywords": without(_KEYWORDS),
        "Without the title's words within the text": without(_TITLES),
        "Without passing over": without(["passed_over"]),
        "Without authors": without(authors.GROUP.names),
        "Without the topic": without(topic.GROUP.names),
        "Without the matcher": without(["matcher"]),
        "Without the draft's citations": [*text, "matcher", *citing.GROUP.names, _POPULARITY, "graph_context"],
        "Without citing sentences": without(citing.GROUP.names),
        "Without co-citation and links": without([name for name in links.GROUP.names if name != _POPULARITY]),
        "Without popularity": without([_POPULARITY]),
        "Without the VGAE": without(graph.GROUP.names),
        "Without all four": without([name for name in MONOTONE if name not in passages.GROUP.names]),
        "Text alone": text,
        "Text and the VGAE": [*text, *graph.GROUP.names],
        "With a query-side adapter": [*shipped, ADAPTED],
        "With the move match": [*shipped, MOVE_MATCH],
    }


def figures(combiner: Combiner, examples: Iterable[Example]) -> dict[str, float]:
    return ranking_figures((e.right[e.order(combiner)], e.answers) for e in examples if e.mode == "drafting")


def print_row(name: str, *results: dict[str, float]) -> None:
    cells = (" / ".join(f"{result[column]:.3f}"[1:] for column in _COLUMNS) for result in results)
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def left_out_in_turn(sets: dict[str, Examples], train: Callable[..., Combiner], on_all: Combiner) -> dict[str, float]:
    """Returns the mean figures of the English manuscripts, each scored by a combiner that never saw it."""
    results = [
        figures(train(left_out=name) if name in writing.OPEN_MANUSCRIPTS else on_all, sets[name].own)
        for name in writing.ENGLISH_MANUSCRIPTS
    ]
    return {column: fmean(result[column] for result in results) for column in _COLUMNS}


def main() -> None:
    encoder = CachedEncoder(ENGLISH)
    tried = TriedSignals(encoder)
    sets = {
        name: examples_of(name, encoder, tried)
        for name in (*writing.ENGLISH_MANUSCRIPTS, *writing.OPEN_LIBRARIES, *writing.CORPORA)
    }
    tests = {name: held_out_examples(name, encoder, tried) for name in writing.CORPORA}
    rows = variants(list(sets["acl"].own[0].candidates.signals))

    def measure(row: str, signals: list[str], is_linear: bool = False) -> Combiner:
        def train(left_out: str = "") -> Combiner:
            open_sets = {
                n: sets[n]
                for n in (*writing.OPEN_MANUSCRIPTS, *writing.OPEN_LIBRARIES, *writing.CORPORA)
                if n != left_out
            }
            return Combiner(encoder.info.identity, signals, [], ranking_weights(open_sets, signals, is_linear))

        on_all = train()
        on_tests = [figures(on_all, examples) for examples, _ in tests.values()]
        # The manuscripts have no earlier papers, so a row that differs only in those is left empty for them.
        differs = is_linear or not set(signals) ^ set(rows["All signals"]) <= set(MONOTONE)
        is_run = row == "All signals" or (differs and row != "Text and the VGAE")
        print_row(row, *on_tests, *([left_out_in_turn(sets, train, on_all)] if is_run else []))
        return on_all

    print(f"| {' / '.join(_COLUMNS)} | acl, test | elife, test | Four manuscripts |")
    whole, *_ = [measure(row, signals) for row, signals in rows.items()]
    measure("All signals, linear combiner", rows["All signals"], is_linear=True)
    for row, never in (("Answers that earlier papers cite", False), ("Answers that they never cite", True)):
        groups = [[example for example in examples if example.never_cited == never] for examples, _ in tests.values()]
        print_row(f"{row} {list(map(len, groups))}", *(figures(whole, group) for group in groups))
    for row, with_graph in (("Closed softmax", False), ("Closed softmax with the VGAE", True)):
        questions = {name: list(writing.load(name, split="test").questions("drafting")) for name in tests}
        print_row(row, *(closed_softmax(tests[name][1], encoder, questions[name], with_graph) for name in tests))


if __name__ == "__main__":
    main()
