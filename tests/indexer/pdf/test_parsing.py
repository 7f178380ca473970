import random
import time

import pytest

from citecue_indexer.pdf.references.parsing import parse_reference
from tests.indexer.pdf.test_reference_properties import works
from tests.support.reference_styles import STYLES, entry

OPENING = "Alder AB, Birch C. Waggle dances of urban bees. J Apiol. 2001;12(3):45-67."


@pytest.mark.parametrize("style", STYLES)
def test_an_entry_gives_its_title_authors_and_year_in_every_style(style):
    chance = random.Random(style)
    for first, second, title, year in (work for _ in range(8) for work in works(chance)):
        parsed = parse_reference(text := entry(style, 1, first, second, title, year))
        assert (parsed.title, parsed.surnames, parsed.year) == (title, [first, second], year), text
        assert parsed.doi == (f"10.1234/ap.{year}.7" if style == "APA" else "")
        assert (parsed.volume, parsed.page) in (("12", "45"), ("", ""))


@pytest.mark.parametrize(
    ("text", "title", "author", "year"),
    [
        (
            "Alder A. Apis mellifera L. A review of its dances. J Apiol. 2001;12:45.",
            "Apis mellifera L. A review of its dances",
            "Alder, A.",
            2001,
        ),
        (
            "Alder, A. (2001). Bee dances. II. Flights in wind. Apiology, 12, 45.",
            "Bee dances. II. Flights in wind",
            "Alder, A.",
            2001,
        ),
        (
            "Alder, A. (2001). Who dances? Scouts and their sisters. Apiology, 12, 45.",
            "Who dances? Scouts and their sisters",
            "Alder, A.",
            2001,
        ),
        ("Alder A. Hive statistics, 2019. J Apiol. 2020;12:45.", "Hive statistics, 2019", "Alder, A.", 2020),
        (
            "Alder A. Growth of E. coli in honey. Apiol Acta 1840: 45-67, 2014.",
            "Growth of E. coli in honey",
            "Alder, A.",
            2014,
        ),
        (
            "Alder AB, Birch C. Dances and flights of bees. J Apiol 2001;12:45.",
            "Dances and flights of bees",
            "Alder, A. B.",
            2001,
        ),
        (
            "Alder A. Bees: A cure for all seasons. J Apiol 2002; 8: 1.",
            "Bees: A cure for all seasons",
            "Alder, A.",
            2002,
        ),
        ("Ann Alder. Bee Learning Theory. Hive Press, 1998.", "Bee Learning Theory", "Alder, Ann", 1998),
        ("Ann Alder, The Urban Hive (Chicago: Hive Press, 1998), 45.", "The Urban Hive", "Alder, Ann", 1998),
        (
            "Ann Alder, “Dances, Flights and Stings,” Apiology 12, no. 3 (1998): 45.",
            "Dances, Flights and Stings",
            "Alder, Ann",
            1998,
        ),
        (
            "A. Alder, C. Birch, Dances, flights and stings, J. Apiol. 12 (1998) 45.",
            "Dances, flights and stings",
            "Alder, A.",
            1998,
        ),
        ("World Bee Organization. (2019). Report on hives. Geneva.", "Report on hives", "World Bee Organization", 2019),
        ("王小明, 李华. 城市蜜蜂的舞蹈研究[J]. 养蜂学报, 2003, 24(2): 32-35.", "城市蜜蜂的舞蹈研究", "王小明", 2003),
        (
            "AlderA，BirchC D.Dancesofurbanbees[C]//Proc of Bees.Paris：Hive，2012：12-15",
            "Dancesofurbanbees",
            "Alder, A.",
            2012,
        ),
        ("A. Alder and C. Birch, Phys. Rev. Lett. 77, 3865 (1996).", "", "Alder, A.", 1996),
        ("Alder, A.; Birch, C. J. Am. Chem. Soc. 1996, 77, 3865–3870.", "", "Alder, A.", 1996),
        ("Alder, A., & Birch, C. 1996, ApJ, 77, 3865", "", "Alder, A.", 1996),
    ],
)
def test_awkward_entries(text, title, author, year):
    parsed = parse_reference(text)
    assert (parsed.title, parsed.authors[0], parsed.year) == (title, author, year)
    assert title or (parsed.volume, parsed.page) == ("77", "3865")


def test_a_journal_is_not_one_more_author():
    assert parse_reference("A. Alder, J. Chem. Phys. 77, 3865 (1996).").authors == ("Alder, A.",)


@pytest.mark.parametrize("text", ["", "Ibid., p. 4.", "Alder, A. (2001). Personal communication.", "www.example.org"])
def test_what_is_no_work(text):
    assert not parse_reference(text).names_a_work


@pytest.mark.parametrize(
    ("ending", "doi"),
    [
        ("doi:10.1234/AP.2001.7.", "10.1234/ap.2001.7"),
        ("[https://doi.org/10.1234/ap-7] [PMID: 1234567]", "10.1234/ap-7"),
        ("(doi: 10.1234/S0140-6736(01)05-7).", "10.1234/s0140-6736(01)05-7"),
        ("doi:10.1234/(SICI)10(19)1:2<4::AID>3.0.CO;2-X", "10.1234/(sici)10(19)1:2<4::aid>3.0.co;2-x"),
        ("https://doi.org/10.1234%2Fap7", "10.1234/ap7"),
        ("https://example.org/doi/10.1234/ap7/full", "10.1234/ap7"),
        ("doi:10.1234/ap7. Epub 2001 May 3.", "10.1234/ap7"),
        ("doi:10.1234/ap7 (2001).", "10.1234/ap7"),
        ("doi:10.1234/ap7. Accessed 3 May 2020.", "10.1234/ap7"),
        ("doi:10.1234/ap.2001. 12", ""),
        ("doi:10.1234/ap-", ""),
        ("doi:10.1234/journal.pone.", ""),
        ("Erratum in: J Apiol. doi:10.1234/ap8", ""),
        ("Cedar C, Elm E. Mites. J Apiol. 2005;1:2. doi:10.1234/ap8", ""),
    ],
)
def test_a_doi_is_whole_and_the_works_own_or_there_is_none(ending, doi):
    assert parse_reference(f"{OPENING} {ending}").doi == doi


def test_a_chapter_does_not_get_the_doi_of_its_book():
    chapter = "Alder A (2001) Dances of bees. In: Birch C (ed) Hives. Hive Press. doi:10.1007/978-3-540-12345-6"
    assert [parse_reference(text).doi[-3:] for text in (chapter, f"{chapter}_7")] == ["", "6_7"]


def test_a_doi_that_is_broken_over_lines_is_read_whole_or_not_at_all():
    chance, whole = random.Random(0), 0
    for _ in range(300):
        year, number = chance.randint(1990, 2024), chance.randint(10000, 99999)
        forms = f"j.apiol.{year}.03.{number}", f"s{number}-019-{number}-4", f"j.1365-2{number}.{year}.0{number}.x"
        doi = f"10.{chance.randint(1000, 9999)}/{chance.choice(forms)}"
        cut = chance.choice([at + 1 for at, character in enumerate(doi) if character in "./-"])
        ending = chance.choice(["", ".", ", PMID: 1234567", " [PubMed]", ". Epub 2001 May 3"])
        found = parse_reference(text := f"{OPENING} https://doi.org/{doi[:cut]} {doi[cut:]}{ending}").doi
        assert found in (doi, ""), text
        whole += found == doi
    assert whole > 280


def test_damaged_entries_are_parsed_without_a_fault_and_quickly():
    chance, started = random.Random(0), time.process_time()
    pieces = [*"Aa.,:;()[]“”?1 王", "2001", "10.1234/", "A. ", "Alder, ", " and ", "In ", ", 12", "Journal "]
    for piece in pieces:
        parse_reference(f"Alder, A. {piece * 1200}")
    for _ in range(400):
        text = list(entry(chance.choice(list(STYLES)), 1, *works(chance)[0]))
        for _ in range(chance.randint(1, 8)):
            text[chance.randrange(len(text))] = chance.choice(["", *pieces])
        parsed = parse_reference("".join(text))
        assert " " not in parsed.doi
        assert parsed.year is None or 1600 <= parsed.year < 2100
    assert time.process_time() - started < 5
