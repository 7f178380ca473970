"""Tests that `check` passes only what it has read, and fails no sound document."""

import json
from pathlib import Path

import pytest

from citecue.checks.review import Review
from tests.support.fakes import paper
from tests.support.routes import check as check_route

NAPS = paper("naps", "Naps and motor learning in young adults", author="Okafor", year=2015)
TREES = paper("trees", "Street trees cool cities in summer", author="Abe")
REFERENCES = """@article{naps, title={Naps and motor learning in young adults}, author={Okafor}, year=2015}
@book{ours, title={Lichens of the north}, author={Berg, Ida}, year=1999}
"""


@pytest.fixture
def check(run_on, monkeypatch):
    run = run_on(NAPS, TREES)
    # The fake encoder has no models, so these stand in for ones that object to nothing.
    monkeypatch.setattr(Review, "models", True)
    monkeypatch.setattr(Review, "encoded", None)
    monkeypatch.setattr("citecue.checks.coverage._why_no_reversals", lambda _: "")

    def check(body, status=0, references=REFERENCES):
        Path("refs.bib").write_text(references, "utf-8")
        Path("a.tex").write_text(f"\\begin{{document}}\n{body}\n\\bibliography{{refs}}\\end{{document}}", "utf-8")
        return run("check", "a.tex", status=status).output

    check.run = run
    return check


def test_a_document_that_was_read_and_judged_passes(check):
    assert check("Naps help \\cite{naps}.") == (
        "Note: For lack of a full text, it judged 1 citation only by a title.\n"
        "1 citation in 1 file, 1 judged: nothing to report.\n"
    )


@pytest.mark.parametrize(
    ("body", "counts", "gap", "named"),
    [
        (
            "So \\cite{ours}.",
            "1 citation in 1 file, 0 judged",
            "1 citation of works that your library lacks",
            ": ours.",
        ),
        ("Naps help.", "0 citations in 1 file, 0 judged", "no citation was found", ""),
        ("So \\cite{naps}. Or so (Lee, 2019).", "1 citation in 1 file, 1 judged", "1 place that could not", "Lee 2019"),
    ],
)
def test_a_sound_document_that_was_not_judged_whole_neither_fails_nor_passes(check, body, counts, gap, named):
    said = check(body)
    assert f"{counts}: no finding in what could be checked.\nNot fully checked: {gap}" in said
    assert named in said


@pytest.mark.parametrize(
    ("body", "finding"),
    [
        ("So \\cite{naps}.\n% \\input{gone}\n\\input{gone}", "a.tex:4:8: missing-file: "),
        ("So \\cite{naps,TODO}.", "a.tex:2:15: needs-citation: "),
        ("So \\cite{trees}.", "a.tex:2:10: missing-entry: trees is in your library, but not in the bibliography."),
        ("So \\cite{trees}.\\bibliography{gone}", "a.tex:2:31: missing-file: The bibliography "),
    ],
)
def test_a_document_that_will_not_compile_fails(check, body, finding):
    said = check(body, status=1)
    assert finding in said
    assert "nothing to report" not in said


@pytest.mark.parametrize("mark", ["[?]", "\\cite{?}", "\\cite{}", "(REF)", "\\todo{cite}"])
def test_a_mark_is_reported_and_is_advice(check, mark):
    assert check(f"So \\cite{{naps}}. Naps help {mark}.").endswith("1 judged: 1 needs-citation.\n")


@pytest.mark.parametrize("markup", ["\\input{\\undefined/one}", "\\ourcite{nowhere}"])
def test_markup_that_was_not_understood_is_named_by_check_and_by_fill(check, markup):
    said = check(f"So \\cite{{naps}}.\n{markup}")
    assert "a.tex:3:1: unread: " in said
    assert said.endswith("Not fully checked: 1 place that could not be read.\n")
    assert "Note: a.tex:3:1: " in check.run("fill", "a.tex", "--auto").stderr


def test_a_key_that_may_be_in_a_bibliography_that_was_not_read_does_not_fail(check):
    said = check("So \\cite{elsewhere}.\\bibliography{\\undefined}")
    assert "It may be in a bibliography that was not read." in said
    assert "2 unread." in said


def test_a_check_of_the_keys_alone_is_no_clean_pass(run_on):
    run = run_on(NAPS)
    Path("a.md").write_text("Naps help [@naps].", "utf-8")
    assert run("check", "a.md").stdout.endswith("Not fully checked: only the keys were checked.\n")


@pytest.mark.parametrize(
    ("references", "named"),
    [
        (REFERENCES.replace("{Lichens", "{{Lichens"), "refs.bib:2 (ours: "),
        (REFERENCES.replace("Okafor", "Okafor and M\ufffdller"), "naps (some of its letters are lost)"),
    ],
)
def test_a_damaged_entry_is_named_and_keeps_the_document_from_passing(check, references, named):
    said = check("Naps help \\cite{naps}.", references=references)
    assert named in said
    assert "Not fully checked: 1 place that could not be read." in said


def test_a_guessed_encoding_and_a_stray_byte_are_named(check):
    check("Naps help \\cite{naps}.")
    Path("refs.bib").write_text(REFERENCES + "@book{b, title={Über die Größe der Bären für Anfänger}}", "cp1252")
    Path("a.tex").write_bytes("% Müller, Größe, Bären\n%".encode() + b"\x92\n" + Path("a.tex").read_bytes())
    said = check.run("check", "a.tex").output
    assert "refs.bib was read as Windows-125" in said
    assert "a.tex has 1 character that could not be read, first in line 2." in said


def test_bibtex_finds_a_key_in_another_letter_case_unless_it_is_cited_in_two(check):
    assert "1 judged: nothing to report" in check("Naps help \\cite{Naps}.")
    assert "unknown-key" in check("Naps help \\cite{Naps}. They do \\cite{naps}.", status=1)
    assert "unknown-key" in check("\\usepackage{biblatex} Naps help \\cite{Naps}.", status=1)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")


def test_a_cited_key_that_is_defined_as_two_works_is_unread(check):
    twice = REFERENCES + "@book{naps, title={Mosses of the south}, author={Diaz, Ana}, year=1980}\n"
    said = check("Naps help \\cite{naps}.", references=twice)
    assert f"unread: The bibliography defines naps twice: as “{NAPS['title']}” and as “Mosses of the south”." in said
    assert "Not fully checked" in said
    assert "twice" not in check("So \\cite{ours}.", references=twice)
    assert "nothing to report" in check("Naps help \\cite{naps}.", references=REFERENCES * 2)


def test_a_folder_with_another_document_that_cites_is_not_fully_checked(check):
    check("Naps help \\cite{naps}.")
    write({"paper/main.tex": Path("a.tex").read_text("utf-8"), "paper/refs.bib": REFERENCES})
    request = {"document": str(Path("paper").resolve())}
    assert "nothing to report" in check.run("check", "paper").stdout
    assert check_route(check.run.indexer.engine(), request)["fully_checked"]
    write({"paper/supplement.tex": "\\documentclass{article}\\begin{document}So \\cite{nobody}.\\end{document}"})
    assert check.run("check", "paper").stdout.endswith("checked.\nNot fully checked: 1 other document left out.\n")
    assert not json.loads(check.run("check", "paper", "--json").stdout)["fully_checked"]
    reply = check_route(check.run.indexer.engine(), request)
    assert not reply["fully_checked"]
    assert "supplement.tex" in reply["notices"][0]


@pytest.mark.parametrize(
    ("code", "reference", "kind"),
    [
        ('#for x in xs [#figure[] #label("plot-" + x)]', "plot-bees", "unread"),
        ('#for x in xs [#figure[] #label("plot-" + x)]', "nobody", "unknown-key"),
        ('#let f(x) = [= A #label(lower(x + y) + ":" + str(1),)]', "bees:1", "unread"),
        ('#let claim(name) = [= A #label(name)]\n#claim("bees")', "bees", "unread"),
        ('#let claim(name) = [= A #label(name)]\n#claim("bees")', "nobody", "unknown-key"),
        ('#let see(x) = ref(label("plot-" + x))', "plot-bees", "unknown-key"),
        ('#let by(x) = cite(form: "prose", label("lee" + x))', "lee2019", "unknown-key"),
    ],
)
def test_a_reference_to_a_label_that_typst_may_compute_is_unread(check, code, reference, kind):
    write({"lib.typ": code, "a.typ": f'#import "lib.typ": *\nSee @{reference}.'})
    reply = json.loads(check.run("check", "a.typ", "--json", status=int(kind != "unread")).stdout)
    assert [(one["kind"], one["key"]) for one in reply["findings"]] == [(kind, reference)]


@pytest.mark.parametrize("call", ["bibliographyx", "load-bibliography"])
def test_the_keys_of_alexandria_are_read_without_their_prefix(check, call):
    start = '#show: alexandria(read: p => read(p), prefix: "x:")\n#include "b.typ"\n#bibliography("own.bib")\n'
    write(
        {"a.typ": f'{start}#{call}("refs.bib")', "b.typ": "Naps help @x:naps.", "own.bib": "", "refs.bib": REFERENCES}
    )
    assert check.run("check", "a.typ").stdout == "1 citation in 2 files, 1 judged: nothing to report.\n"
    write({"b.typ": "So @x:nobody and @y:naps."})
    assert "2 unknown-key" in check.run("check", "a.typ", status=1).stdout


def test_a_bibliography_at_the_top_of_an_overleaf_project_is_read_but_not_written_unasked(check):
    main = "\\documentclass{article}\\begin{document}\\input{part}\\bibliography{refs}\\end{document}"
    write({"top/src/main.tex": main, "top/src/part.tex": "Naps help \\cite{naps}.", "top/refs.bib": REFERENCES})
    assert "nothing to report" in check.run("check", "top").stdout
    write({"top/src/part.tex": "Naps help \\cite{naps}.\n\nStreet trees cool cities in summer [?]."})
    assert "outside the project" in check.run("fill", "top/src/main.tex", typed="1\n").output
    assert Path("top/refs.bib").read_text("utf-8") == REFERENCES
    assert not Path("top/src/refs.bib").exists()
    check.run("fill", "top", typed="1\n")
    assert "{trees," in Path("top/refs.bib").read_text("utf-8")


def test_a_bibliography_above_with_none_of_the_cited_keys_is_another_paper_s(check):
    body = "So \\cite{trees}.\n\nNaps help motor learning [?].\n\\bibliography{refs}"
    write({"new/main.tex": f"\\begin{{document}}{body}\\end{{document}}", "refs.bib": REFERENCES})
    assert "missing-file" in check.run("check", "new", status=1).stdout
    check.run("fill", "new", typed="1\n")
    assert Path("refs.bib").read_text("utf-8") == REFERENCES
    assert "{naps," in Path("new/refs.bib").read_text("utf-8")
