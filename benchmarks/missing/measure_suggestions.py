"""Takes each much-cited paper out of `pdf-library`, and asks at the sentences that cite it.

python -m benchmarks.missing.measure_suggestions [--half dev|test] [--home FOLDER]

The citing paper is taken out too. The same sentences are asked again with only the citing paper out, when a missing
work is noise unless the sentence cites that one as well.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from benchmarks.claims.sets import absent_claims, paraphrases
from benchmarks.common.data import parser_for, report
from benchmarks.missing.library import PdfLibrary, add_home_option
from benchmarks.missing.questions import Citing
from citecue.api import replies, requests
from citecue.engine import Engine
from citecue.features.suggest.suggest import suggest
from citecue_core.library.citations import OUTSIDE
from citecue_core.library.cited_works import ParsedReference
from citecue_indexer.cited.likeness import Description

_MUCH_CITED = 3  # This many of the library's papers cite it.


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--half", choices=("dev", "test"), default="dev", help="of the papers that are taken out")
    add_home_option(parser)
    options = parser.parse_args()
    library = PdfLibrary(options.home)
    citations = library.citations()
    removed = much_cited(citations, options.half)
    _measure_removed(library, citations, removed)
    _measure_held(library, citations, removed)
    if options.half == "dev":
        held = [_ask(library.whole, f"{case.before} {case.claim[:-1]}".lstrip(), ".") for case in paraphrases("dev")]
        far = [_ask(library.whole, case.claim[:-1], ".") for case in absent_claims("dev") if case.kind == "far"]
        for name, found in (("paraphrases of the library's papers", held), ("claims from other fields", far)):
            report(asked=name, sentences=len(found), any_shown=_share([bool(one.missing) for one in found]))


def much_cited(citations: Sequence[Citing], half: str) -> list[str]:
    """Returns every other one of the much-cited papers, in the order of how many papers cite them."""
    edges = {(one.paper, key) for one in citations for key in one.cited - {one.paper} if not key.startswith(OUTSIDE)}
    counts = Counter(key for _, key in edges)
    ranked = sorted((key for key in counts if counts[key] >= _MUCH_CITED), key=lambda key: (-counts[key], key))
    return ranked[half == "test" :: 2]


def by_paper(citations: Sequence[Citing], keys: Sequence[str]) -> dict[str, list[Citing]]:
    """Returns each paper's citations of any of these works."""
    found = defaultdict(list)
    for one in citations:
        if not (one.cited - {one.paper}).isdisjoint(keys):
            found[one.paper].append(one)
    return found


def is_paper(title: str, other: str) -> bool:
    return Description(ParsedReference(title)).shared_words(Description(ParsedReference(other))) >= 0.75


def _measure_removed(library: PdfLibrary, citations: Sequence[Citing], removed: Sequence[str]) -> None:
    items = {item.citekey: item for item in library.whole.catalogue.items.values()}
    hits = defaultdict(list)
    for key in removed:
        title, author = items[key].title, items[key].surnames[0]
        for paper, own in by_paper(citations, [key]).items():
            with library.without({key, paper}) as engine:
                for one in own:
                    forms = {
                        "alone": one.alone(),
                        "in a draft": one.in_draft(key, author, keeps_name=False),
                        "in a draft, with the name": one.in_draft(key, author, keeps_name=True),
                    }
                    for form, text in forms.items():
                        hits[form].append([is_paper(work.title, title) for work in _ask(engine, *text).missing])
    for form, found in hits.items():
        report(
            asked=f"the paper is taken out; {form}",
            papers=len(removed),
            sentences=len(found),
            any_shown=_share([bool(own) for own in found]),
            first=_share([any(own[:1]) for own in found]),
            in_first_three=_share([any(own) for own in found]),
        )


def _measure_held(library: PdfLibrary, citations: Sequence[Citing], removed: Sequence[str]) -> None:
    shown = []
    for paper, own in by_paper(citations, removed).items():
        if own := [one for one in own if not _cites_outside(one)]:
            with library.without({paper}) as engine:
                shown += [bool(_ask(engine, *one.alone()).missing) for one in own]
    report(asked="the library has all that the sentence cites", sentences=len(shown), any_shown=_share(shown))


def _cites_outside(citing: Citing) -> bool:
    return any(key.startswith(OUTSIDE) for _, keys in citing.sentence.marks for key in keys)


def _ask(engine: Engine, before: str, after: str) -> replies.Suggestions:
    return suggest(engine, requests.SuggestRequest(before=before, after=after, format="markdown"))


def _share(flags: Sequence[bool]) -> float:
    return round(float(np.mean(flags)), 3)


if __name__ == "__main__":
    main()
