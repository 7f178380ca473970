"""Checks the ways in which a user can name a paper."""

import pytest

from citecue.api.errors import NotFoundError
from citecue.catalogue.lookup import find_item
from tests.support.fakes import engine_of, paper
from tests.support.routes import show_item


def by(*names):
    return {"author": [dict(zip(("family", "given"), name.split(", "), strict=True)) for name in names]}


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    distant = "Distant supervision for relation extraction: a study"
    authors = by("Mintz, Mike", "Bills, Steven", "Snow, Rion")
    return engine_of(
        tmp_path_factory.mktemp("lookup"),
        paper("p1", distant, "We label text.", year=2009, DOI="10.5555/A(1)b") | authors,
        paper("copy", distant, year=2009, DOI="10.5555/A(1)b") | authors,
        paper("p2", "Relation extraction", year=2009) | by("Snow, Rion", "Mintz, Mike"),
        paper("p3", "Naps", year=2019) | by("van der Müller, Eva", "O’Neil, Pat"),
        paper("p4", "Bees \x1b[2J in towns", year=2015) | by("Lee, Ann", "Kim, Bo"),
        paper("p5", "Cod in the 2009 season", year=2015) | by("Lee, Joe"),
        paper("p6", "午睡与记忆研究", author="王", year=2021),
        *(paper(f"w{number}", f"Wheat {number}", author="Ng", year=2001) for number in range(12)),
    )


@pytest.mark.parametrize(
    ("citekey", "references"),
    [
        ("p1", ["Mintz 2009", "Mintz et al. (2009)", "(mintz et al., 2009a)", "Mintz, Bills, & Snow, 2009"]),
        ("p1", ["Mike Mintz 2009", "M. Mintz and colleagues 2009", "Mintz’s 2009", "Bills 2009", " @p1 "]),
        ("p1", ["10.5555/a(1)B", "https://doi.org/10.5555/A%281%29b", "(doi:10.5555/A(1)b)."]),
        ("p1", ["DISTANT SUPERVISION for relation extraction - a study.", "distant supervision", "Mintz distant"]),
        ("p2", ["Snow and Mintz 2009", "Snow 2009", "Relation extraction"]),
        ("p3", ["Muller 2019", "van der Müller & O'Neil (2019)", "Naps"]),
        ("p4", ["Lee and Kim 2015", "Ann Lee 2015", "Lee 2015 bees"]),
        ("p5", ["cod 2009 season"]),
        ("p6", ["王 2021", "王等（2021）", "午睡与记忆研究", "记忆研究"]),
    ],
)
def test_a_paper_is_found_as_people_name_it(engine, citekey, references):
    assert {one: show_item(engine, one)["citekey"] for one in references} == dict.fromkeys(references, citekey)


def refusal(engine, reference):
    with pytest.raises(NotFoundError) as raised:
        show_item(engine, reference)
    return str(raised.value).splitlines()


def test_several_works_are_listed_and_none_is_chosen(engine):
    assert refusal(engine, "Lee 2015") == [
        "2 works fit “Lee 2015”. Name one by its citekey:",
        "  @p4  Lee & Kim 2015: Bees [2J in towns",
        "  @p5  Lee 2015: Cod in the 2009 season",
    ]
    assert refusal(engine, "Ng 2001")[11:] == ["  and 2 more"]


@pytest.mark.parametrize("reference", ["Mintz 2010", "mintz2009", "@Mintz", "supervision"])
def test_a_wrong_year_or_what_may_be_a_mistyped_key_is_only_offered_the_paper(engine, reference):
    fault, candidate, *_ = refusal(engine, reference)
    assert (fault.endswith("You may mean:"), candidate.split()[0]) == (True, "@p1")


@pytest.mark.parametrize("reference", ["Mintz and Kim 2009", "10.5555/a", "et al.", "( )", " ", "2015 2009 1999"])
def test_nothing_else_finds_a_paper(engine, reference):
    assert len(refusal(engine, reference)) == 1


def test_what_cites_or_changes_a_paper_still_needs_its_key(engine):
    with pytest.raises(NotFoundError):
        find_item(engine.catalogue, "Mintz 2009")
