"""Measures how many planted errors `check` catches in the model-labelled cases, and how many sound ones it flags.

    python -m benchmarks.claims.measure_check HOME --half dev [--show]

HOME is a home in which `pdf-library` is indexed. The cases are checked as one draft, with a paragraph for each.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.claims.citation_cases import citation_cases
from benchmarks.common.data import parser_for, report
from citecue.api import replies, requests
from citecue.engine import Engine, load_engine
from citecue.features.check.check import check
from citecue_core.home import Home


def findings_by_paragraph(engine: Engine, paragraphs: Sequence[str]) -> list[list[replies.Finding]]:
    """Checks these lines of Markdown as one draft, and returns the findings at each one's keys."""
    request = requests.CheckRequest(text="\n\n".join(paragraphs), format="markdown", limit=3)
    while not (reply := check(engine, request)).complete:
        pass
    found: list[list[replies.Finding]] = [[] for _ in paragraphs]
    for finding in reply.findings:
        if finding.key and finding.line:
            found[finding.line // 2].append(finding)
    return found


def show(label: str, text: str, findings: Sequence[replies.Finding]) -> None:
    print(f"{label}: {text}")
    for finding in findings:
        print(f"    {finding.kind}: {finding.message}" + (f"\n    “{finding.quote.text}”" if finding.quote else ""))


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--half", choices=("dev", "test"), required=True)
    parser.add_argument("--show", action="store_true", help="prints the cases that come out wrong")
    arguments = parser.parse_args()

    cases, counts = citation_cases(arguments.half), Counter[tuple[str, str]]()
    found = findings_by_paragraph(load_engine(Home(arguments.home)), [case.text for case in cases])
    for case, findings in zip(cases, found, strict=True):
        own = [finding for finding in findings if finding.key == case.key]
        is_named = any(finding.kind == case.error for finding in own)
        for group in (case.error, "all errors") if case.error else ("sound",):
            counts.update({(group, "cases"): 1, (group, "flagged"): bool(own), (group, "as_that_kind"): is_named})
        if arguments.show and not (is_named or (not case.error and not own)):
            show(f"{case.id}, {case.error or 'sound'}", case.text, own)
    for group in sorted({group for group, _ in counts}):
        figures = {name: counts[group, name] for name in ("cases", "flagged", "as_that_kind")}
        report(kind=group, **figures, share_flagged=round(figures["flagged"] / figures["cases"], 3))


if __name__ == "__main__":
    main()
