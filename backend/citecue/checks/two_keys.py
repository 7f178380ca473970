"""Finds a work that is cited under two keys, and so would stand twice in the list of references."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from citecue.api.replies import FindingKind
from citecue.checks.review import Finding, Review
from citecue.drafts.draft import Draft
from citecue.drafts.keys import DraftKeys
from citecue_core.library.identity.grouping import group_records


def works_under_two_keys(review: Review) -> Iterator[Finding]:
    """Yields a finding at each use of the key that the draft uses less."""
    draft, keys = review.draft, review.draft.keys
    # All the files count, even if only one is checked.
    cited = (citation for one in draft.paragraphs for _, sentence in one.citing for citation in sentence.citations)
    counts = Counter(key for citation in cited for key in citation.keys)
    counts.update(key for key in dict.fromkeys(draft.cited_keys) if key not in counts)
    # An old key, or one with no entry, has a finding of its own.
    sound = [key for key in counts if keys.record(key) and not (keys.successor(key) or draft.lacks_entry(key))]
    kept = {key: max(same, key=counts.__getitem__) for same in _by_work(keys, sound) for key in same}
    places = {(id(use.sentence), use.cursor, use.key) for use in review.key_uses if use.sentence}
    for use in review.key_uses:
        record, other = keys.record(use.key), kept.get(use.key, use.key)
        if record and record is not keys.record(other):  # An alias has the very record that it stands for.
            message = (
                f"{_name(draft, use.key)} is the same work as {_name(draft, other)}, which is cited too, "
                "so it would be listed twice."
            )
            is_beside = (id(use.sentence), use.cursor, other) in places
            finding = Finding.at_key(FindingKind.TWO_KEYS, message + " Take it out here." * is_beside, use)
            yield replace(finding, quoted=record, offers=() if is_beside else (other,))


def _name(draft: Draft, key: str) -> str:
    return draft.shown_key(key) if draft.keys.item(key) else draft.work_names([key])[0]


def _by_work(keys: DraftKeys, cited: Collection[str]) -> list[list[str]]:
    """Groups the keys by work. The library decides for its own works, as the user may have split or joined them."""
    by_row, by_entry, entries = defaultdict(list), defaultdict(list), {}
    for key in cited:
        if (row := keys.row(key)) is not None:
            by_row[row].append(key)
        elif (entry := keys.record(key)) and entry.title:
            by_entry[entry.id].append(key)
            entries[entry.id] = entry
    groups = group_records(list(entries.values()), {}).groups
    return [*by_row.values(), *([key for entry in group for key in by_entry[entry.id]] for group in groups)]
