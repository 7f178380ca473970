import pytest

from citecue.checks.papers.figures import figures_in
from citecue.checks.papers.opposites import opposite_words


def pair(claim, sentence):
    return figures_in(claim)[0], figures_in(sentence)[0]


@pytest.mark.parametrize(
    ("claim", "sentence", "is_rival"),
    [
        ("It has 38 million words.", "It has 83 million words.", True),
        ("It has 2 million words.", "It has 2 billion words.", True),
        ("It has 38 million words.", "We made 1,000 word clusters.", False),
        ("Errors fell by up to 19%.", "Errors fell by up to 9%.", True),
        ("Errors fell by up to 31%.", "Errors fell by 13%.", True),
        ("Errors fell by up to 31%.", "Errors fell by 25%.", False),
        ("Errors fell by less than 31%.", "Errors fell by 13%.", False),
        ("Three in ten slept.", "About 70% slept.", True),
        ("Seven out of ten slept.", "Of these, 68% slept.", False),
    ],
)
def test_a_rival_is_another_figure_for_the_same_kind_of_thing(claim, sentence, is_rival):
    claimed, stated = pair(claim, sentence)
    assert claimed.is_rival(stated) == is_rival


@pytest.mark.parametrize("text", ["One in ten thousand died.", "It hits 1 in 5 million.", "I ate two in three days."])
def test_not_all_odds_are_a_share(text):
    assert all(one.quantity.unit.base != "%" for one in figures_in(text))


def test_a_count_does_not_back_a_length():
    claimed, stated = pair("The leaf grains were about 210 nm wide.", "We ground 200 leaf samples.")
    assert not claimed.is_echoed_by(stated)


def test_a_rough_figure_does_not_give_an_exact_one_near_it():
    claimed, stated = pair("The dose was 45 mg.", "The dose was ~48.5 mg.")
    assert not claimed.is_given_by(stated)


@pytest.mark.parametrize(
    ("claim", "sentence", "words"),
    [
        ("Oaks have the largest seeds.", "The seeds of oaks were the smallest.", ("largest", "smallest")),
        ("Oaks are susceptible to rust.", "Oaks were resistant to rust.", ("susceptible", "resistant")),
        ("Oaks have the largest seeds.", "Oaks had the largest seeds and elms the smallest.", None),
        ("Oaks are not susceptible to rust.", "Oaks were resistant to rust.", None),
        ("Most oaks have rust.", "At least 90 oaks had rust.", None),
    ],
)
def test_opposite_words(claim, sentence, words):
    assert opposite_words(claim, sentence) == words
