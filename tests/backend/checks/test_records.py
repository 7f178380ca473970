"""Tests the checks that compare a sentence with the cited work's record, and so need no model."""

import pytest

from citecue_core.text.edits import Edit, edited
from tests.support.fakes import engine_of, paper
from tests.support.routes import check


def by(id, title, year, *surnames, **more):
    return paper(id, title, year=year, **more) | {"author": [{"family": name, "given": "Ann"} for name in surnames]}


NAPS = "Daytime naps improve recall in adults"


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    return engine_of(
        tmp_path_factory.mktemp("library"),
        by("naps", NAPS, 2015, "Okafor", "Müller", "Reyes", DOI="10.1000/naps"),
        by("napsAgain", NAPS, 2015, "Okafor", "Müller", "Reyes", DOI="10.1000/naps"),
        by("night", "Night sleep and motor skills", 2019, "Okafor"),
        by("coral", "Marine heat waves bleach coral reefs", 2019, "Lindqvist", "van der Berg"),
        by("reefs", "Mapping reefs with Landsat", 2001, "王"),
    )


def findings(engine, text, format="markdown"):
    return check(engine, {"text": text, "format": format})["findings"]


def mended(text, finding):
    edit = finding["suggestions"][0]["edit"]
    return edited(text, [Edit(edit["start"], edit["end"], edit["text"])])


def test_a_wrong_author_is_named_and_their_work_is_offered(engine):
    text = r"Lindqvist and van der Berg \cite{naps} saw reefs bleach."
    (finding,) = findings(engine, text, "latex")
    assert finding["message"] == "The sentence names Lindqvist and Berg, but the cited work is by Okafor et al., 2015."
    assert (finding["quote"]["kind"], finding["quote"]["text"]) == ("title", NAPS)
    assert mended(text, finding) == text.replace("naps", "coral")


def test_a_wrong_year_offers_that_years_work(engine):
    (finding,) = findings(engine, "Okafor (2019) studied skills [@naps].")
    assert finding["message"] == "The sentence says 2019, but the cited work is from 2015."
    assert [work["citekey"] for work in finding["suggestions"]] == ["night"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Tanaka et al. found that naps help recall [@naps].", "wrong-author"),
        ("As shown by Lindqvist and colleagues, naps help recall [@naps].", "wrong-author"),
        ("Lindqvist and van der Berg showed that naps help recall [@naps].", "wrong-author"),
        ("Brazil and Peru showed the most naps [@naps].", None),
        ("Landsat showed that reefs bleach [@coral].", None),
        ("According to Lindqvist, naps help recall [@naps].", "wrong-author"),
        ("Tanaka [@naps] argues that naps help.", "wrong-author"),
        ("Tanaka u. a. [@naps] zeigen, dass der Schlaf hilft.", "wrong-author"),
        ("李明等人[@reefs]绘制了珊瑚礁。", "wrong-author"),
        ("In 2009, Okafor et al. [@naps] tested naps.", "wrong-year"),
        ("A 2021 study found that naps help [@naps].", "wrong-year"),
        ("Okafor et al. (2015) [@naps] and Lindqvist [@coral] disagree.", None),
        ("Lindqvist et al. [@naps; @coral] tested it.", None),
        ("Mueller [@naps] argues so, as does the group of Reyes et al. [@naps].", None),
        ("In 2014, Okafor et al. [@naps] tested naps.", None),
        ("Tanaka et al. mapped the coast with Landsat [@reefs].", None),
        ("Tanaka et al. found it, and others confirmed that [@naps].", None),
        ("Tanaka (1990), as cited in [@naps], found it.", None),
        ("Lindqvist et al. [@coral] saw it. Lindqvist et al. scored it with the usual test [@naps].", None),
        ("Landsat [@coral] showed it, and BERT [@naps] introduced masks.", None),
        ("Psychologists have argued that naps help [@naps].", None),
        ("Zum Beispiel [@naps] behauptet, dass der Schlaf hilft.", None),
        ("Wang et al. [@reefs] mapped reefs, which bleached in 2016.", None),
    ],
)
def test_only_a_name_or_year_that_is_meant_for_the_citation_counts(engine, text, kind):
    assert [finding["kind"] for finding in findings(engine, text)] == [kind] * bool(kind)


@pytest.mark.parametrize(
    ("format", "cite"), [("markdown", "[@{}]"), ("latex", "\\cite{{{}}}"), ("typst", "@{}"), ("org", "[cite:@{}]")]
)
def test_the_rarer_of_a_works_two_keys_is_replaced(engine, format, cite):
    text = " ".join(f"Naps help {cite.format(key)} a lot." for key in ("napsAgain", "naps", "naps"))
    (finding,) = findings(engine, text, format)
    assert (finding["kind"], finding["key"], finding["quote"]["text"]) == ("two-keys", "napsAgain", NAPS)
    assert mended(text, finding) == text.replace("napsAgain", "naps")


def test_two_entries_of_a_work_that_the_library_lacks_are_found_but_an_alias_is_not(engine, tmp_path):
    entry = "@article{%s, title={Street trees cool cities in summer}, author={Abe, K.}, year=2020%s}\n"
    (tmp_path / "a.bib").write_text(entry % ("one", ", ids={alias}") + entry % ("two", ""), "utf-8")
    text = r"\usepackage{biblatex}\addbibresource{a.bib} So \cite{one}. So \cite{alias}. So \cite{one,two}."
    (tmp_path / "a.tex").write_text(text, "utf-8")
    (finding,) = check(engine, {"document": str(tmp_path / "a.tex")})["findings"]
    assert (finding["key"], finding["suggestions"]) == ("two", [])
    assert finding["message"].endswith("Take it out here.")


def test_a_citation_gets_only_its_most_specific_finding(engine):
    found = findings(engine, "Naps help [@naps]. Tanaka et al. [@napsAgain] agree.")
    assert [finding["kind"] for finding in found] == ["wrong-author"]


@pytest.mark.parametrize(("names", "kinds"), [("Lindqvist and Ito", ["wrong-author"]), ("Kenya and Uganda", [])])
def test_two_names_with_no_verb_are_authors_if_the_first_is_known_as_one(engine, names, kinds):
    assert [one["kind"] for one in findings(engine, f"The sleep diaries of {names} [@naps] are short.")] == kinds
