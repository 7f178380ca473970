import pytest

from citecue_indexer.citekeys import assign_citekeys
from citecue_indexer.library.identity import same_work
from citecue_indexer.records import Item
from fakes import paper

LONG = "Urban trees lower summer temperatures"


def item(key, title, citekey="", **more):
    return Item("user", key, paper(key, title, **more), citekey)


def keys(items, made_up=None):
    return [keyed.citekey for keyed in assign_citekeys(items, made_up or {}).items]


def test_made_up_keys_are_readable_and_avoid_the_users():
    items = [
        item("A", "On naps", author="Müller"),
        item("B", "Other", "Muller2020Naps"),
        item("C", "文本分类研究", author="王"),
    ]
    assert keys(items) == ["muller2020naps-2", "Muller2020Naps", "王2020文本分类"]


def test_the_users_own_key_replaces_a_made_up_one():
    assert keys([item("A", "Naps", "mine")], {"user-A": "doe2020naps"}) == ["mine"]


def test_a_key_that_was_handed_out_is_not_taken_by_another_work():
    keyed = assign_citekeys([item("B", "Other", "doe2020naps"), item("A", "Naps")], {"user-A": "doe2020naps"})
    assert [keyed.citekey for keyed in keyed.items] == ["doe2020other", "doe2020naps"]
    assert [problem.kind for problem in keyed.problems] == ["citekey in use"]


def test_only_copies_of_one_work_share_a_key():
    assert keys([item("A", LONG, "k"), item("B", LONG, "k"), item("C", "Naps", "k")]) == ["k", "k", "doe2020naps"]


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ({"title": LONG}, {"title": LONG.upper() + "."}, True),
        ({"title": LONG, "DOI": "10.5555/A"}, {"title": f"{LONG}: a review", "DOI": "https://doi.org/10.5555/a"}, True),
        ({"title": LONG}, {"title": LONG, "year": 2010}, False),
        ({"title": LONG, "type": "report"}, {"title": LONG, "type": "report", "year": 2021}, False),
        ({"title": LONG, "DOI": "10.5555/a"}, {"title": LONG, "DOI": "10.5555/b"}, False),
        ({"title": LONG, "DOI": "10.5555/a"}, {"title": LONG, "DOI": "10.48550/arXiv.1"}, True),
        ({"title": "Patterns in C++"}, {"title": "Patterns in C#"}, False),
        ({"title": LONG}, {"title": LONG, "author": "Roe"}, False),
        ({"title": "Coding interviews", "DOI": "10.5555/b"}, {"title": "Sampling", "DOI": "10.5555/b"}, False),
        ({"title": "Editorial", "DOI": "10.5555/a"}, {"title": "Editorial", "DOI": "10.5555/b"}, False),
        ({"title": "", "abstract": "One."}, {"title": "", "abstract": "Two."}, False),
    ],
)
def test_same_work(one, other, expected):
    assert same_work(item("A", **one), item("B", **other)) is expected
