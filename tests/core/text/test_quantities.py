import random

import pytest

from citecue_core.text.quantities import quantities
from citecue_core.text.quantity_agreement import agrees, differs


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("It reached 67.6% on 10,000 instances.", ["67.6%", "10,000"]),
        ("About 3.5 ± 0.2 mg/kg was given for 2–4 weeks.", ["About 3.5 ± 0.2 mg/kg", "2–4 weeks"]),
        ("It rose from 20 to 35% in twenty-five rats.", ["20", "35%", "twenty-five"]),
        ("Over two thirds of them had a two-fold risk at -80˚C.", ["Over two thirds", "two-fold", "-80˚C"]),
        ("We saw 2000 patients in 2004 (n=7, p < .05).", ["2000", "7", "< .05"]),
        ("IL-6, CD4, 5-HT and the ACE 2004 corpus are in Tables 2 and 3 [12, 14].", []),
        ("In the 1990s, one study of type 2 diabetes used WordNet 2.0 and a third trial (Lee, 2019a).", []),
        ("准确率达到95%。", ["95%"]),
    ],
)
def test_the_quantities_of_a_sentence(sentence, expected):
    assert [one.text for one in quantities(sentence)] == expected


def test_the_numbers_of_a_list_share_its_unit():
    assert [one.unit.base for one in quantities("We gave 7 rats 100, 200 or 400 mg.")] == ["", "g", "g", "g"]
    assert [one.unit.base for one in quantities("Of those 20, 5% died.")] == ["", "%"]


def pair(claimed, stated):
    (mine,), (theirs,) = quantities(claimed), quantities(stated)
    return mine, theirs


@pytest.mark.parametrize(
    ("claimed", "stated"),
    [
        ("68%", "67.6%"),
        ("67%", "67.6 percent"),
        ("70%", "67.6%"),
        ("67,6 %", "0.676"),
        ("0.5 g", "500 mg"),
        ("two days", "48 h"),
        ("1.2 million", "1,213,000"),
        ("1.250", "1 250"),
        ("about 50", "46"),
        ("over 40%", "45%"),
        ("up to 12", "3–12"),
        ("half of", "48%"),
        ("5 mg/ml", "5 g L−1"),
        ("3e-4", "3 × 10⁻⁴"),
        ("2 to 3 million", "2,000,000–3,000,000"),
    ],
)
def test_rounding_and_units_are_allowed_for(claimed, stated):
    assert agrees(*pair(claimed, stated))
    assert not differs(*pair(claimed, stated))


@pytest.mark.parametrize(
    ("claimed", "stated"),
    [
        ("76.6%", "67.6%"),
        ("67.5", "67.6"),
        ("5 g", "5 mg"),
        ("seven", "8"),
        ("100", "140"),
        ("over 70%", "67.6%"),
        ("about 90%", "80%"),
        ("10–30%", "10–20%"),
        ("1,000", "10,000"),
    ],
)
def test_other_numbers_differ(claimed, stated):
    assert differs(*pair(claimed, stated))
    assert not agrees(*pair(claimed, stated))


@pytest.mark.parametrize(("claimed", "stated"), [("over 40", "400"), ("5 kg", "5 days")])
def test_some_numbers_neither_agree_nor_differ(claimed, stated):
    assert not agrees(*pair(claimed, stated))
    assert not differs(*pair(claimed, stated))


def test_any_text_is_read_and_each_quantity_agrees_with_itself():
    chance = random.Random(1)
    parts = [*"0159.,-–±%/ e×", "000", " to ", "mg", " million", "two", "half", "over ", "between ", " and ", "10⁻"]
    for _ in range(3000):
        text = "".join(chance.choices(parts, k=12))
        for one in quantities(text):
            assert text[one.start : one.end] == one.text
            assert agrees(one, one), text


@pytest.mark.parametrize("power", ["10^5", "10^-5", "10⁵"])
def test_a_bare_power_of_ten_is_not_taken_for_its_parts(power):
    assert quantities(f"They plated {power} cells.") == []
