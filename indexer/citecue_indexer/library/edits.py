"""Telling an entry of a file that was corrected from another work that took its place."""

from citecue_indexer.library.comparing import Comparison, Difference
from citecue_indexer.library.facts import Facts
from citecue_indexer.library.titles import is_typo

# These tell the members of a series apart, so a change to one of them is no correction.
_OF_A_SERIES = {Difference.PART, Difference.EDITION, Difference.TRANSLATOR}
_OFTEN_MISTYPED = {Difference.TYPE, Difference.CONTAINER, Difference.PUBLISHER, Difference.ADDRESS}


def is_correction(old: Facts, new: Facts, *, keeps_key: bool, keeps_abstract: bool) -> bool:
    """The more of the entry that the user left as it was, the more else may have changed."""
    comparison = Comparison(old, new)
    changed = set(comparison.differences())
    if changed & _OF_A_SERIES or (old.is_reissued and Difference.VOLUME in changed):
        return False
    if is_typo(old.surname, new.surname):
        changed.discard(Difference.AUTHOR)
    is_retitled = Difference.TITLE in changed and not new.title.mends(old.title)
    is_sequel = Difference.TITLE in changed and old.title.names_another_work(new.title)
    if comparison.shares_own_doi or comparison.shares_place or (keeps_key and keeps_abstract):
        is_other = is_sequel and not (keeps_key and keeps_abstract and Difference.DOI not in changed)
        return not is_other and len(changed) <= 2 and not (is_retitled and len(changed) > 1)
    if is_retitled or is_sequel or (old.title.letters and old.title.is_generic and changed):
        return False
    if keeps_key:
        return len(changed - _OFTEN_MISTYPED) <= 1 and len(changed) <= 2
    if not (old.title.letters and new.title.letters) or old.title.is_generic:
        return False
    # With nothing else to vouch for it, another year, page or longer title is as likely another work.
    return len(changed) <= 1 and (keeps_abstract or changed <= _OFTEN_MISTYPED)
