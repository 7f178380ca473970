import pytest
from msgspec.structs import asdict, replace

from citecue.api import replies
from citecue.display import as_shown, byline, doi_link, origin_label, worth_quoting
from citecue.features.present import present_item, title_quote
from citecue_core.library.items import FILE_LIBRARY, Item
from citecue_core.moves.labels import Move
from tests.support.fakes import paper

TREES = Item(FILE_LIBRARY, "trees", paper("trees", "Trees"), "trees")


def test_a_bibliographys_own_entry_is_named_as_the_librarys_work_is():
    assert byline(TREES) == byline(present_item(TREES)) == "Doe 2020"


@pytest.mark.parametrize(
    ("kind", "source", "move", "label"),
    [
        ("abstract", "abstract", Move.RESULT, "Result"),
        ("abstract", "abstract", None, "Untagged"),
        ("body", "page 4", Move.METHOD, "Method, page 4"),
        ("citation", "as cited by McKay 2020", None, "As cited by McKay 2020"),
    ],
)
def test_a_quote_says_where_it_is_from(kind, source, move, label):
    assert origin_label(replace(title_quote(TREES), kind=kind, source=source, move=move)) == label


@pytest.mark.parametrize(("verdict", "is_quoted"), [("contradicts", True), ("on-topic", False), (None, False)])
def test_a_title_is_quoted_only_if_a_verdict_rests_on_it(verdict, is_quoted):
    fields = {"confidence": None, "evidence": [title_quote(TREES)], "verdict": verdict}
    assert bool(worth_quoting(replies.Candidate(**asdict(present_item(TREES)), **fields))) == is_quoted


def test_a_link_is_made_only_of_a_doi_and_names_nothing_else():
    assert doi_link("10.1000/../a?b#c") == "https://doi.org/10.1000/..%2Fa%3Fb%23c"
    assert not any(map(doi_link, [None, "", "javascript:10.1000/a", "10.1000/a b", "10.1000/a\n", "10.1000/\ud800"]))


def test_no_confidence_is_shown_where_nothing_fits():
    works = [replies.Candidate(**asdict(present_item(TREES)), confidence=0.4, evidence=[])]
    assert [as_shown(works, nothing_fits)[0].confidence for nothing_fits in (False, True)] == [0.4, None]
