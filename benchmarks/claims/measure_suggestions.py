"""Measures whether suggestions find the paper that makes a claim, quote its proof, and offer no stand-in for it.

    python -m benchmarks.claims.measure_suggestions HOME --half dev [--quick] [--show]

HOME is a home in which `pdf-library` is indexed. A row is printed for the first answer, and one for the second look.
A quote counts as a proof only if it is one of the sentences that the case lists.
"""

import time
from collections import Counter
from pathlib import Path
from statistics import fmean, median

from benchmarks.claims.sets import absent_claims, paraphrases
from benchmarks.common.data import parser_for, report
from citecue.api import replies
from citecue.api.requests import SuggestRequest
from citecue.engine import Engine, load_engine
from citecue.features.suggest.suggest import suggest
from citecue_core.home import Home


def measure(engine: Engine, half: str, second_look: bool, show: bool) -> dict[str, object]:
    seconds = []

    def ask(text: str) -> replies.Suggestions:
        start = time.process_time()
        reply = suggest(engine, SuggestRequest(before=text, format="markdown", second_look=second_look))
        seconds.append(time.process_time() - start)
        return reply

    rows, verdicts = [], Counter[str]()
    for case in paraphrases(half):
        reply = ask(f"{case.before} {case.claim}".strip())
        first, right = reply.suggestions[0], next((one for one in reply.suggestions if one.citekey == case.paper), None)
        quote = right.evidence[0] if right else None
        is_proved = bool(quote and quote.kind != "citation" and case.is_proved_by(quote.text))
        rows.append({"first": first is right, "quote_proves": is_proved, "wrongly_nothing_fits": reply.nothing_fits})
        verdicts[f"{'right' if first is right else 'wrong'} paper, {first.verdict}"] += 1
        if show and (first is not right or not is_proved or reply.nothing_fits):
            print(f"{case.claim}\n    {rows[-1]} {first.citekey} {reply.notices}\n    {quote and quote.text}")

    refused: dict[str, list[bool]] = {}
    for absent in absent_claims(half):
        reply = ask(absent.claim)
        for kind in ("all", absent.kind):
            refused.setdefault(kind, []).append(reply.nothing_fits)
        verdicts[f"no source, {reply.suggestions[0].verdict}"] += 1
        if show and not reply.nothing_fits:
            print(f"{absent.claim}\n    {reply.suggestions[0].citekey} {reply.suggestions[0].evidence[0].text}")
    return {
        **{name: round(fmean(row[name] for row in rows), 3) for name in rows[0]},
        "no_stand_in": {kind: round(fmean(own), 3) for kind, own in refused.items()},
        "verdicts": dict(sorted(verdicts.items())),
        "median_processor_ms": round(1000 * median(seconds)),
    }


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--half", choices=("train", "dev", "test"), required=True)
    parser.add_argument("--quick", action="store_true", help="leaves out the second look")
    parser.add_argument("--show", action="store_true", help="prints the cases that come out wrong")
    arguments = parser.parse_args()

    engine = load_engine(Home(arguments.home))
    if not (arguments.quick or engine.judge):
        parser.error("This home has no judge. Run `citecue index` in it, or give --quick.")
    for second_look in (False,) if arguments.quick else (False, True):
        report(
            half=arguments.half, second_look=second_look, **measure(engine, arguments.half, second_look, arguments.show)
        )


if __name__ == "__main__":
    main()
