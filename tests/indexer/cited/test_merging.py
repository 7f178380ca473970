import random

import pytest

from citecue_core.library.cited_works import ParsedReference
from citecue_indexer.cited import merging
from citecue_indexer.cited.holdings import Holdings
from citecue_indexer.cited.likeness import Description
from citecue_indexer.cited.merging import merge
from citecue_indexer.pdf.references.parsing import parse_reference
from tests.support.reference_styles import STYLES, entry, item

TITLE = "Waggle dances of honey bees in urban gardens"
WORDS = (
    "waggle dances honey urban hives queens foraging ranges winter pollen mites scouts nectar swarms drones brood "
    "gardens forests orchards meadows"
).split()


def reference(title=TITLE, year=2001, author="Alder, A.", **fields):
    return ParsedReference(title, (author,), year, **fields)


def groups(references):
    return {frozenset(one.parsed for one in work.spellings) for work in merge(references)}


def misspelt(chance, title):
    words = title.split()
    at = chance.choice([at for at, word in enumerate(words) if len(word) > 5])
    word = words[at]
    words[at] = chance.choice([word, word.upper(), f"{word[:3]} {word[3:]}", word[:3] + word[4:], f"the {word}"])
    return " ".join(words)


@pytest.mark.parametrize("seed", range(5))
def test_the_spellings_of_a_work_are_merged_in_any_order_and_no_others(seed):
    chance, expected = random.Random(seed), set()
    for page in range(100, 130):
        title = f"On {' '.join(chance.sample(WORDS, 7))} colonies"
        name, year = chance.choice(["Alder", "van Elm"]), chance.choice([2001, 2002])
        titles = [title, title, misspelt(chance, title)]
        texts = [
            entry(style, 1, name, "Birch", own, year)
            for style, own in zip(chance.sample(list(STYLES), 3), titles, strict=True)
        ]
        expected.add(
            frozenset(parse_reference(text.replace("45", str(page)).replace("/ap", f"/{page}")) for text in texts)
        )
    references = sorted(one for group in expected for one in group)
    for _ in range(3):
        chance.shuffle(references)
        assert groups(references) == expected


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (reference(), reference(year=2002)),
        (reference(), reference(year=1999, is_preprint=True)),
        (reference(doi="10.1234/ap7"), reference(doi="10.48550/arxiv.1234.5678")),
        (reference(), reference(f"{TITLE}: a survey")),
        (reference(), reference(author="Aldder, A.")),
        (reference(author="Zhou, Guodong"), reference(author="Guodong, Zhou")),
        (reference(volume="12", page="45"), reference("", volume="12", page="45")),
        (reference(volume="12", page="45"), reference(TITLE, 2010, "Elder, A.", volume="12", page="45")),
        (reference(doi="10.1234/ap7"), ParsedReference(doi="10.1234/ap7")),
    ],
)
def test_one_work(one, other):
    assert len(groups([one, other])) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (reference(), reference("Waggle dances of honey bees in urban forests")),
        (reference(f"{TITLE}: part I"), reference(f"{TITLE}: part II")),
        (reference(), reference(f"{TITLE}. II")),
        (reference(f"{TITLE}, part A"), reference(f"{TITLE}, part B")),
        (reference(), reference(f"Erratum: {TITLE}")),
        (reference(), reference(f"{TITLE}: a reply")),
        (reference(), reference(author="Birch, B.")),
        (reference(), reference(year=2011)),
        (reference(doi="10.1234/ap7"), reference(doi="10.1234/ap71")),
        (reference(volume="12", page="45"), reference(year=2002, volume="13", page="98")),
        (reference(author="Bee Council"), reference(author="Bee Council", year=2002)),
        (reference("", volume="12", page="45"), reference("", volume="12", page="98")),
    ],
)
def test_two_works(one, other):
    assert len(groups([one, other])) == 2


def test_a_reference_without_its_subtitle_does_not_tie_two_works_together():
    assert len(groups([reference(), reference(f"{TITLE}: scouts"), reference(f"{TITLE}: their followers")])) == 2


def test_a_doi_that_two_works_have_is_neithers():
    chapters = [reference(doi="10.1234/book7"), reference("Mites of the north", author="Elm, E.", doi="10.1234/book7")]
    assert [work.doi for work in merge(chapters)] == ["", ""]


def test_the_spelling_that_most_agree_on_describes_the_work():
    (work,) = merge([reference(TITLE.replace("gardens", "gardenns"), doi="10.1234/ap7"), reference(), reference()])
    assert (work.spellings[0].parsed, work.doi) == (reference(), "10.1234/ap7")


def test_comparisons_grow_as_the_references_do(monkeypatch):
    compared = []
    monkeypatch.setattr(merging, "_is_same", lambda *pair: compared.append(pair))
    merge([reference(f"{TITLE} {number} {TITLE}") for number in range(1000)])
    assert len(compared) <= 40 * 1000


@pytest.mark.parametrize(
    ("cited", "is_held"),
    [
        (reference(year=1995), True),
        (reference(TITLE.replace("dances", "danses")), True),
        (reference("Waggle dances of honey bees in city gardens", 2000, is_preprint=True), True),
        (reference(f"{TITLE}: a survey"), True),
        (reference(author="Birch, B."), True),
        (reference("", volume="12", page="45"), True),
        (reference("Dances", 1990, "Elm, E.", doi="10.1234/ap7"), True),
        (reference(f"{TITLE}: part II"), False),
        (reference(f"Erratum: {TITLE}"), False),
        (reference("Mites of honey bees in the north"), False),
        (reference("", volume="3", page="9"), False),
    ],
)
def test_the_library_has_a_work_in_any_version(cited, is_held):
    record = item(TITLE, volume="12", page="45-67", DOI="10.1234/AP7")
    assert Holdings([record]).find(Description(cited)) == (record.id if is_held else None)
