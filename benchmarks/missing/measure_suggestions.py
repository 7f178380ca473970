"""Takes each much-cited paper out of `pdf-library`, and asks at the sentences that cite it.

python -m benchmarks.missing.measure_suggestions [--half dev|test] [--second-look] [--home FOLDER]

The citing paper is taken out too. The same sentences are asked again with only the citing paper out, when a missing
work is noise unless the sentence cites that one as well. With `dev` it also asks at the citations of the much-cited
works that the library never had, and at sentences that need no missing work.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from benchmarks.claims.sets import absent_claims, paraphrases
from benchmarks.common import writing
from benchmarks.common.data import parser_for, report
from benchmarks.missing.library import PdfLibrary, add_home_option
from benchmarks.missing.questions import Citing
from benchmarks.support.model import cached_logits
from citecue.api import replies, requests
from citecue.claims.verdict import Judge
from citecue.engine import Engine
from citecue.features.suggest.suggest import suggest
from citecue_core.library.citations import OUTSIDE
from citecue_core.library.cited_works import ParsedReference
from citecue_indexer.cited.likeness import Description

_MUCH_CITED = 3  # This many of the library's papers cite it.
_OTHER_FIELDS, _PER_FIELD = ("philosophy-papers", "animal-behaviour-papers", "birdsong-thesis"), 50


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--half", choices=("dev", "test"), default="dev", help="of the papers that are taken out")
    parser.add_argument("--second-look", action="store_true", help="asks only at sentences alone and at paraphrases")
    add_home_option(parser)
    options = parser.parse_args()
    library = PdfLibrary(options.home, Judge(lambda: cached_logits) if options.second_look else None)
    citations = library.citations()
    removed = much_cited(citations, options.half)
    _measure_removed(library, citations, removed)
    if not options.second_look:
        _measure_held(library, citations, removed)
    if options.half == "test":
        return
    held = [(f"{case.before} {case.claim[:-1]}".lstrip(), ".") for case in paraphrases("dev")]
    _measure_quiet(library, "paraphrases of the library's papers", held)
    if not options.second_look:
        far = [(case.claim[:-1], ".") for case in absent_claims("dev") if case.kind == "far"]
        _measure_quiet(library, "claims from other fields", [*far, *_from_other_fields()])
        _measure_lacked(library, citations)


def much_cited(citations: Sequence[Citing], half: str) -> list[str]:
    """Returns every other one of the much-cited papers, in the order of how many papers cite them."""
    return [key for key in _by_citers(citations) if not key.startswith(OUTSIDE)][half == "test" :: 2]


def by_paper(citations: Sequence[Citing], keys: Sequence[str]) -> dict[str, list[Citing]]:
    """Returns each paper's citations of any of these works."""
    found = defaultdict(list)
    for one in citations:
        if not (one.cited - {one.paper}).isdisjoint(keys):
            found[one.paper].append(one)
    return found


def is_paper(title: str, other: str) -> bool:
    return Description(ParsedReference(title)).shared_words(Description(ParsedReference(other))) >= 0.75


def _by_citers(citations: Sequence[Citing]) -> list[str]:
    """Returns the much-cited works, whether or not the library has them, the most cited first."""
    counts = Counter(key for _, key in {(one.paper, key) for one in citations for key in one.cited - {one.paper}})
    return sorted((key for key in counts if counts[key] >= _MUCH_CITED), key=lambda key: (-counts[key], key))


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
                    for form, text in islice(forms.items(), 1 if engine.judge else None):
                        hits[form].append([is_paper(work.title, title) for work in _ask(engine, *text).missing])
    for form, found in hits.items():
        _report_hits(f"the paper is taken out; {form}", len(removed), found)


def _measure_lacked(library: PdfLibrary, citations: Sequence[Citing]) -> None:
    """Asks at the citations of much-cited works that the library never had, but in no sentence of the `test` half."""
    titles, held_out = library.lacked_titles(), set(much_cited(citations, "test"))
    lacked = [key for key in _by_citers(citations) if key in titles]
    usable = [one for one in citations if all(keys.isdisjoint(held_out) for _, keys in one.sentence.marks)]
    hits = []
    for paper, own in by_paper(usable, lacked).items():
        with library.without({paper}) as engine:
            for one in own:
                shown = _ask(engine, *one.alone()).missing
                hits += [[is_paper(work.title, titles[key]) for work in shown] for key in lacked if key in one.cited]
    _report_hits("the library never had the work; alone", len(lacked), hits)


def _report_hits(asked: str, papers: int, hits: Sequence[Sequence[bool]]) -> None:
    report(
        asked=asked,
        papers=papers,
        sentences=len(hits),
        any_shown=_share([bool(own) for own in hits]),
        first=_share([any(own[:1]) for own in hits]),
        in_first_three=_share([any(own) for own in hits]),
    )


def _measure_held(library: PdfLibrary, citations: Sequence[Citing], removed: Sequence[str]) -> None:
    shown = []
    for paper, own in by_paper(citations, removed).items():
        if own := [one for one in own if not _cites_outside(one)]:
            with library.without({paper}) as engine:
                shown += [bool(_ask(engine, *one.alone()).missing) for one in own]
    report(asked="the library has all that the sentence cites", sentences=len(shown), any_shown=_share(shown))


def _measure_quiet(library: PdfLibrary, asked: str, texts: Sequence[tuple[str, str]]) -> None:
    shown = [bool(_ask(library.whole, *text).missing) for text in texts]
    report(asked=asked, sentences=len(shown), any_shown=_share(shown))


def _from_other_fields() -> Iterator[tuple[str, str]]:
    """Yields the paragraph on each side of some citations in other writers' earlier papers."""
    for one in map(writing.load, _OTHER_FIELDS):
        questions = list(replace(one, drafts=list(one.earlier_papers.values())).questions("drafting"))
        for question in random.Random(0).sample(questions, _PER_FIELD):
            yield question.before.rpartition("\n\n")[2], question.after


def _cites_outside(citing: Citing) -> bool:
    return any(key.startswith(OUTSIDE) for _, keys in citing.sentence.marks for key in keys)


def _ask(engine: Engine, before: str, after: str) -> replies.Suggestions:
    request = requests.SuggestRequest(before=before, after=after, format="markdown", second_look=bool(engine.judge))
    return suggest(engine, request)


def _share(flags: Sequence[bool]) -> float:
    return round(float(np.mean(flags)), 3)


if __name__ == "__main__":
    main()
