"""Measures `needs-citation` and `weak-match` on manuscripts that their models never saw.

    python -m benchmarks.checks.measure english DIR [--sets NAME ...]

DIR is what benchmarks.checks.train wrote with --left-out. A set that no model trains on gets the shipped models.
"""

import argparse
import json
from collections import Counter
from pathlib import Path

from benchmarks.checks.drafts import LabelledDraft, in_papers, load_draft, sentences_in, stripped
from benchmarks.common import writing
from benchmarks.common.encoder import CachedEncoder
from citecue.checks.citation_signals import cited_works
from citecue.checks.cues import GAP
from citecue.checks.models import WEIGHTS, CheckModels
from citecue.checks.needs_citation import unsourced_claims
from citecue.checks.weak_match import weak_citations
from citecue_core.models.hub import BUILT_IN

_SEEDS = (1, 2, 3, 4)
_FIGURES = {
    "swapped_flagged": ("weak swapped", "swapped"),
    "true_flagged": ("weak true", "true"),
    "true_flagged_in_untouched_draft": ("weak untouched", "untouched"),
    "precision": ("right whole", "flagged whole"),
    "recall": ("right whole", "citing"),
    "precision_without_gaps": ("right gapless", "flagged gapless"),
    "recall_without_gaps": ("right gapless", "citing gapless"),
    "precision_thorough": ("right thorough", "flagged thorough"),
    "recall_thorough": ("right thorough", "citing"),
    "precision_in_papers": ("right papers", "flagged papers"),
    "recall_in_papers": ("right papers", "citing"),
}


def count_weak(draft: LabelledDraft, models: CheckModels) -> Counter[str]:
    counts: Counter[str] = Counter()
    for text, changed in [(draft.text, None), *map(draft.swapped, _SEEDS)]:
        encoded = draft.encoded(text)
        cited = cited_works(encoded, draft.catalogue.works.row)
        weak = set(weak_citations(draft.catalogue, encoded, cited, models.support, draft.catalogue.citation_index()))
        for citation in cited:
            group = "untouched" if changed is None else "swapped" if citation.key.start in changed else "true"
            counts.update({group: 1, f"weak {group}": citation in weak})
    return counts


def count_claims(draft: LabelledDraft, models: CheckModels) -> Counter[str]:
    encoded, sentences = draft.encoded(), sentences_in(draft.text)
    citing = {sentence.placed.start for sentence in sentences if sentence.placed.keys}
    # Taking a citation from within a sentence can leave a gap that gives it away, as in "as shown by, ...".
    with_gap = {sentence.placed.start for sentence in sentences if GAP.search(sentence.text)}
    whole = {sentence.placed.start for sentence in unsourced_claims(stripped(encoded), models)}
    thorough = {sentence.placed.start for sentence in unsourced_claims(stripped(encoded), models, thorough=True)}
    papers = {
        sentence.placed.start for part in in_papers(stripped(encoded)) for sentence in unsourced_claims(part, models)
    }
    counts = Counter({"citing": len(citing), "citing gapless": len(citing - with_gap)})
    for name, flagged in (("whole", whole), ("gapless", whole - with_gap), ("thorough", thorough), ("papers", papers)):
        counts.update({f"flagged {name}": len(flagged), f"right {name}": len(flagged & citing)})
    return counts


def report(name: str, counts: Counter[str]) -> None:
    figures = {figure: round(counts[part] / max(1, counts[whole]), 3) for figure, (part, whole) in _FIGURES.items()}
    sizes = {"keys": counts["untouched"], "citing_sentences": counts["citing"], "flagged": counts["flagged whole"]}
    print(json.dumps({"set": name, **sizes, **figures}), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("encoder", choices=BUILT_IN)
    parser.add_argument("left_out", type=Path, metavar="DIR")
    parser.add_argument("--sets", nargs="+", default=writing.ENGLISH_MANUSCRIPTS)
    arguments = parser.parse_args()

    encoder = CachedEncoder(arguments.encoder)
    total: Counter[str] = Counter()
    for name in arguments.sets:
        is_left_out = name in writing.ENGLISH_MANUSCRIPTS
        folder, stem = (arguments.left_out, name) if is_left_out else (WEIGHTS, arguments.encoder)
        draft, models = load_draft(name, encoder), CheckModels.load(folder / f"{stem}.safetensors")
        counts = count_weak(draft, models) + count_claims(draft, models)
        report(name, counts)
        total += counts
    report("all", total)


if __name__ == "__main__":
    main()
