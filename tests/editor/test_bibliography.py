import json
from pathlib import Path

import pytest

from citecue.bibliography import Bibliography, BibliographyError, NowhereToAddError, citation_text
from citecue_indexer.text.files import read_text
from citecue_indexer.text.project import find_project

AWKWARD = {
    csl["id"]: {"citekey": csl["id"], "csl": csl}
    for csl in json.loads((Path(__file__).parent / "awkward_items.json").read_bytes())
}
THESIS = AWKWARD["thesis"]
BIBTEX = r"\documentclass{article}\usepackage{url}\begin{document}\bibliography{refs}\end{document}"
BIBLATEX = r"\documentclass{article}\addbibresource{refs.bib}\begin{document}\end{document}"
OLD = "% Größe\n@book{old,\n  title = {Über Bücher und ihre Größe},\n  author = {Müller, Jürgen}\n}\n"


def project(folder, **files):
    """The first file is the document. In a name, "_" stands for the dot."""
    paths = [folder / ".".join(name.rsplit("_", 1)) for name in files]
    for path, content in zip(paths, files.values(), strict=True):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Bibliography(find_project(paths[0]))


def markdown(bibliography, body=""):
    return f"---\nbibliography: {bibliography}\n---\n{body}"


def with_everything(bibliography):
    return read_text([bibliography.add(item) for item in AWKWARD.values()][-1])


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        (
            BIBTEX,
            ["@mastersthesis{thesis", r'school = {Universit{\"a}t Wien}', "@techreport{report", "@misc{page",
             "journal = {Money \\& Signs}", "month = mar,", "pages = {10--19}", "edition = {2nd}",
             r"{O'Neil, {\'E}mile and van den Berg, {\L}ucja and King, Jr., Martin}", "doi = {10.1000/a_b(c)"],
        ),
        (
            BIBLATEX,
            ["@thesis{thesis", "institution = {Universität Wien}", "@online{page", "@dataset{data",
             "@collection{edited", "date = {2020-03-07}", "{Taylor {and} Francis}", "eprint = {2101.00001}"],
        ),
        (BIBTEX.replace(r"\usepackage{url}", ""), [r"doi = {10.1000/a\_b(c)", r"a\_b\%20c"]),
    ],
)  # fmt: skip
def test_entries_are_written_for_the_projects_tex(tmp_path, document, expected):
    text = with_everything(project(tmp_path, a_tex=document))
    always = [
        r"50\% of \$5: \#tags, a\_b",
        r"\textbackslash{}input",
        r"\emph{{Escherichia} coli}",
        r"\ensuremath{\beta}",
    ]
    for part in [*expected, *always, "author = {{Food and Agriculture Organization, Rome}}", "On {Bayesian} things"]:
        assert part in text
    assert text.count("{") == text.count("}")
    assert "Private" not in text
    assert "my own note" not in text


@pytest.mark.parametrize("name", ["refs.bib", "refs.json", "refs.yaml"])
def test_pandoc_prints_awkward_entries_as_they_are(tmp_path, pandoc, name):
    with_everything(project(tmp_path, a_md=markdown(name, citation_text(list(AWKWARD), "markdown"))))
    text = pandoc(tmp_path / "a.md").lower()
    for part in (
        "r&d at 50% of $5: #tags, a_b, x^2, ~y, \\input",
        "*starred* chapter [draft]",
        "tgf-β",
        "co₂",
        "nguyễn",
    ):
        assert part in text


@pytest.mark.parametrize("name", ["refs.bib", "refs.yml"])
def test_typst_gets_no_tex_commands_and_finds_its_entries_again(tmp_path, name):
    text = with_everything(project(tmp_path, a_typ=f'#bibliography("{name}")'))
    assert "TGF" in text
    assert "emph" not in text
    assert "not an address" not in text
    again = Bibliography(find_project(tmp_path / "a.typ"))
    assert [again.key_for(item | {"citekey": "other"}) for item in AWKWARD.values()] == list(AWKWARD)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_keeps_its_bytes_its_encoding_and_its_line_ends(tmp_path, encoding, line_end):
    before = ("\ufeff" * (encoding == "utf-16-be") + OLD.replace("\n", line_end)).encode(encoding)
    bibliography = project(tmp_path, a_tex=BIBLATEX, refs_bib=before)
    after = bibliography.add(AWKWARD["signs"]).read_bytes()
    assert after.startswith(before)
    assert not set(after.decode(encoding).replace(line_end, "")) & {"\r", "\n"}
    assert bibliography.records["signs"].authors[1] == "van den Berg, Łucja"


def test_chinese_goes_into_a_file_that_can_hold_it_and_harms_none_that_cannot(tmp_path):
    item = {"citekey": "张2020", "csl": {"title": "机器翻译", "author": [{"family": "张", "given": "三"}]}}
    chinese = "@book{old, title={神经网络与深度学习的基本原理和应用}, author={李四 and 王五}}".encode("gb18030")
    assert "author = {{张三}}" in project(tmp_path, a_tex=BIBTEX, refs_bib=chinese).add(item).read_text("gb18030")
    with pytest.raises(BibliographyError, match="Save it as UTF-8"):
        project(tmp_path, a_tex=BIBTEX, refs_bib=OLD.encode("cp1252")).add(item)
    assert (tmp_path / "refs.bib").read_bytes() == OLD.encode("cp1252")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("refs.json", "[]"),
        ("refs.json", '[\r\n\t{"id": "old", "type": "book", "title": "Old ]"}\r\n]\r\n'),
        ("refs.yaml", "---\nreferences:\n- id: old\n  title: Old\n  issued:\n    - year: 2001\n...\n"),
        ("refs.yaml", "references:\n  - id: old\n    title: Old  # why\nnocite: '@*'"),
        ("refs.yaml", "references:\r\n  - id: old\r\n    title: Old"),
        ("refs.yaml", "references: []\n"),
        ("refs.yaml", "references:\n"),
    ],
)
def test_csl_files_are_added_to_however_they_are_laid_out(tmp_path, name, text):
    bibliography = project(tmp_path, a_md=markdown(name), **{name.replace(".", "_"): text})
    before = dict(bibliography.records)
    bibliography.add(THESIS)
    after = Bibliography(find_project(tmp_path / "a.md")).records
    assert after.pop("thesis").year == 2001
    assert after == before


def test_a_layout_that_cannot_be_added_to_is_left_as_it_was(tmp_path):
    bibliography = project(tmp_path, a_md=markdown("refs.yaml"), refs_yaml="references: [{id: old, title: Old}]")
    with pytest.raises(BibliographyError, match="left it as it was"):
        bibliography.add(THESIS)


@pytest.mark.parametrize(
    ("entry", "key", "is_added"),
    [
        ('@misc{mine, title={On {B}ayesian Things}, author={J. M{\\"u}ller}, year=2001}', "mine", False),
        ("@misc{thesis, title={On Bayesian things: a study}}", "thesis", False),
        ("@misc{thesis,\n  title={", "thesis", False),
        ("@misc{thesis, title={Quite another matter}}", "thesis-2", True),
        ("@misc{Thesis, title={Quite another matter}}", "thesis-2", True),
        ("@misc{later, title={On Bayesian things}, author={A. Other}, year=2011}", "thesis", True),
    ],
)
def test_a_work_keeps_the_key_it_has_and_takes_no_others(tmp_path, entry, key, is_added):
    bibliography = project(tmp_path, a_tex=BIBTEX, refs_bib=entry)
    assert bibliography.key_for(THESIS) == key
    assert bool(bibliography.add(THESIS)) == is_added
    assert (bibliography.key_for(THESIS), bibliography.add(THESIS)) == (key, None)


def test_a_key_that_would_break_the_document_is_mended(tmp_path):
    assert project(tmp_path, a_tex=BIBTEX).key_for(THESIS | {"citekey": "a b,{c}%/d"}) == "a-b-c-/d"
    assert project(tmp_path, a_typ="").key_for(THESIS | {"citekey": "conf/x"}) == "conf-x"


def test_of_several_files_the_last_that_exists_takes_the_entry(tmp_path):
    document = BIBTEX.replace("{refs}", "{strings,refs,not-there}")
    assert project(tmp_path, a_tex=document, strings_bib="", refs_bib=OLD).add(THESIS).name == "refs.bib"


def test_better_bibtex_and_knitr_are_known_to_maintain_their_files(tmp_path, monkeypatch):
    with pytest.raises(NowhereToAddError, match="written by the document's write_bib"):
        project(tmp_path, a_Rmd=markdown("refs.bib", "knitr::write_bib(c(.packages(), 'x'), 'refs.bib')")).add(THESIS)

    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    profile = tmp_path / ".zotero/zotero/one"
    profile.mkdir(parents=True)
    (profile.parent / "profiles.ini").write_text("[Profile0]\nPath=one\n")
    export = json.dumps(json.dumps({"path": str(tmp_path / "refs.bib")}))
    (profile / "prefs.js").write_text(
        f'user_pref("extensions.zotero.translators.better-bibtex.autoExport.x", {export});'
    )
    with pytest.raises(NowhereToAddError, match="kept up to date by Better BibTeX"):
        project(tmp_path, a_tex=BIBTEX, refs_bib=OLD).add(THESIS)
    assert read_text(tmp_path / "refs.bib") == OLD


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a_tex", "%\\bibliography{x}\r\n\\bibliography{refs}", "%\\bibliography{x}\r\n\\bibliography{refs,citecue}"),
        ("a_tex", "\\addbibresource{refs.bib}\r\n", "\\addbibresource{refs.bib}\r\n\\addbibresource{citecue.bib}\r\n"),
        ("a_tex", "\\begin{document}\n\\end{document}",
         "\\begin{document}\n\\bibliographystyle{plain}\n\\bibliography{citecue}\n\\end{document}"),
        ("a_tex", "\\begin{document}\\begin{thebibliography}\\end{document}", None),
        ("a_md", "---\r\nbibliography: 'refs.bib' # x\r\n---\r\n",
         "---\r\nbibliography: [refs.bib, citecue.bib] # x\r\n---\r\n"),
        ("a_md", markdown("[refs.bib]"), markdown("[refs.bib, citecue.bib]")),
        ("a_md", markdown("\n  - refs.bib"), markdown("\n  - refs.bib\n  - citecue.bib")),
        ("a_md", "---\ntitle: T\n---\n", "---\ntitle: T\nbibliography: citecue.bib\n---\n"),
        ("a_md", "\ufeffText", "\ufeff---\nbibliography: citecue.bib\n---\n\nText"),
        ("a_typ", '#bibliography("refs.bib", style: "apa")',
         '#bibliography(("refs.bib", "citecue.bib"), style: "apa")'),
        ("a_typ", '#bibliography(("refs.bib",))', '#bibliography(("refs.bib", "citecue.bib",))'),
        ("a_typ", "Text", 'Text\n\n#bibliography("citecue.bib")\n'),
    ],
)  # fmt: skip
def test_a_second_file_is_named_in_the_document(tmp_path, name, before, after):
    bibliography = project(tmp_path, **{name: before}, refs_bib="% Do not edit\n")
    with pytest.raises(NowhereToAddError) as refusal:
        bibliography.add(THESIS)
    change = bibliography.declaration(refusal.value.spare)
    assert (change and change.result) == after


def test_a_file_that_is_not_named_yet_gets_no_work_twice(tmp_path):
    bibliography = project(tmp_path, a_md="Text", mine_bib="@misc{thesis, title={On Bayesian things}}")
    with pytest.raises(NowhereToAddError, match="names no bibliography") as refusal:
        bibliography.add(THESIS)
    assert refusal.value.spare.name == "mine.bib"
    assert bibliography.addition(THESIS, refusal.value.spare) is None


def test_a_quarto_project_names_it_in_its_settings(tmp_path):
    bibliography = project(tmp_path, a_qmd="Text", _quarto_yml="project:\n  type: book\n")
    bibliography.declaration(tmp_path / "references.bib").write()
    assert read_text(tmp_path / "_quarto.yml") == "project:\n  type: book\nbibliography: references.bib\n"


def test_real_exports_are_only_appended_to(tmp_path, shared):
    for export in (shared / "data/bibliographies").glob("*.bib"):
        bibliography = project(tmp_path, a_tex=BIBTEX, refs_bib=export.read_bytes())
        if export.name == "mendeley-desktop.bib":
            with pytest.raises(NowhereToAddError):
                bibliography.add(THESIS)
        else:
            assert bibliography.add(THESIS).read_bytes().startswith(export.read_bytes())
            assert bibliography.records["thesis"].authors == ("Müller, Jörg",)
