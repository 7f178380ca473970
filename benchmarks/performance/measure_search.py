"""Times searches for a method, beside another version of CiteCue in the same run. Run nothing else meanwhile.

python -m benchmarks.performance.measure_search LIBRARY --baseline COMMAND

The indexes stay beside LIBRARY, and a second run skips building them. COMMAND is the other version's `citecue serve`.
"""

import shlex
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.common import writing
from benchmarks.common.data import parser_for, report
from benchmarks.common.server import SERVE, Server, latency_in_turns, serving
from benchmarks.search import sets

_QUERIES = 100


def search(served: Server, query: str) -> object:
    return served.call("search", {"query": query, "moves": ["method"]})


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("library", type=Path)
    parser.add_argument("--baseline", type=shlex.split, metavar="COMMAND", required=True)
    arguments = parser.parse_args()
    library = arguments.library.resolve()
    queries = {
        "half sentences": [one.before[-80:] for one in writing.load("neurips", split="test").questions("drafting")],
        "review questions": [case.query for case in sets.questions("dev") + sets.questions("train")],
    }
    with ExitStack() as stack:
        servers = {}
        for name, command in (("baseline", arguments.baseline), ("citecue", SERVE)):
            servers[name] = served = stack.enter_context(serving(command, library, library.parent / name))
            served.seconds_to_ready()
            started = time.perf_counter()
            search(served, "the first search reads the sentences")
            report(server=name, first_search_s=round(time.perf_counter() - started, 1))
        for kind, own in queries.items():
            for name, figures in latency_in_turns(servers, own[:_QUERIES], search).items():
                report(server=name, queries=kind, **figures, resident_mb=servers[name].resident_mb)


if __name__ == "__main__":
    main()
