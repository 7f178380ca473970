import pytest

from tests.support.editor import Editor

CLAIM = "Dropping units at random during training keeps a neural network from overfitting"
DROPOUT = "srivastava2014dropout"
OWN_ENTRY = "@article{drop, title={Dropout: a simple way to prevent neural networks from overfitting}, year=2014, author={N. Srivastava}}\n"  # noqa: E501


@pytest.mark.parametrize(
    ("name", "begun", "finished"),
    [
        ("a.tex", r"\cite{‸", r"\cite{KEY"),
        ("a.tex", r"\citep[see][p.~3]{‸}.", r"\citep[see][p.~3]{KEY}."),
        ("a.tex", "\\textcite{he2016deep,\n  ‸}", "\\textcite{he2016deep,\n  KEY}"),
        ("a.tex", r"\autocites[3]{he2016deep}[4]{sri‸wrong}", r"\autocites[3]{he2016deep}[4]{KEY}"),
        ("a.tex", r"\cite{‸, as \emph{we} saw", r"\cite{KEY, as \emph{we} saw"),
        ("a.md", "[@‸", "[@KEY"),
        ("a.md", "@‸however, it", "@KEY however, it"),
        ("a.qmd", "[see @he2016deep; -@‸]", "[see @he2016deep; -@KEY]"),
        ("a.Rmd", "as @‸ found.", "as @KEY found."),
        ("a.md", "@‸表明", "@KEY 表明"),
        ("a.md", "[@sri‸wrong, p. 3]", "[@KEY, p. 3]"),
        ("a.md", "@‸-based", "@KEY -based"),
        ("a.org", "[cite:@‸", "[cite:@KEY"),
        ("a.org", "[cite/t:see @he2016deep; @sri‸wrong p. 3]", "[cite/t:see @he2016deep; @KEY p. 3]"),
        ("a.typ", "@‸.", "@KEY."),
        ("a.typ", "@‸.Next", "@KEY .Next"),
        ("a.typ", "#cite(<‸", "#cite(<KEY"),
        ("a.typ", "#cite(<‸>", "#cite(<KEY>"),
        ("a.typ", '#cite(<‸>, form: "prose")', '#cite(<KEY>, form: "prose")'),
    ],
)
def test_the_right_work_is_the_first_completion(editor, tmp_path, name, begun, finished):
    first = editor.completions(tmp_path / name, f"{CLAIM} {begun}")[0]
    editor.accept(tmp_path / name, first)
    assert editor.text(tmp_path / name) == f"{CLAIM} {finished.replace('KEY', DROPOUT)}"


@pytest.mark.parametrize(("language", "begun"), [("quarto", "[@‸]"), ("org", "[cite:@‸]")])
def test_the_editors_language_tells_the_format_where_the_suffix_does_not(editor, tmp_path, language, begun):
    editor.write(tmp_path / "notes.txt", "", language)
    assert editor.keys(tmp_path / "notes.txt", f"{CLAIM} {begun}")[0] == DROPOUT
    assert editor.keys(tmp_path / "other.txt", f"{CLAIM} {begun}") == []


def test_a_completion_shows_its_title_confidence_and_evidence(editor, tmp_path):
    first = editor.completions(tmp_path / "a.md", f"{CLAIM} [@‸]")[0]
    confidence, _, title = first["detail"].partition("% ")
    assert int(confidence) > 50
    assert title.startswith("Dropout: A Simple Way")
    assert "Srivastava et al. 2014" in first["documentation"]["value"]
    assert "**Method:** Each training step switches off" in first["documentation"]["value"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tex", r"\textbf{‸}"),
        ("a.tex", r"% \cite{‸}"),
        ("a.tex", r"\cite{he2016deep} and \ref{‸}"),
        ("a.tex", r"\cite{he2016deep}, ‸"),
        ("a.md", "write to me@‸"),
        ("a.md", "`@‸`"),
        ("a.md", "```\n@‸\n```"),
        ("a.md", "<!-- [@‸] -->"),
        ("a.md", "as @he2016deep.‸"),
        ("a.qmd", "see @fig-‸"),
        ("a.typ", "// @‸"),
        ("a.typ", "write to me@‸"),
        ("a.typ", '#import "@‸preview/x:1.0.0"'),
        ("a.typ", "= Heading <‸"),
        ("a.org", "ask @‸"),
        ("a.org", "#+begin_src python\n[cite:@‸]\n#+end_src"),
        ("a.bib", "@‸"),
    ],
)
def test_nothing_is_offered_where_no_citation_goes(editor, tmp_path, name, text):
    assert editor.completions(tmp_path / name, f"{CLAIM}\n\n{text}") == []


@pytest.mark.parametrize(
    ("typed", "key"),
    [("Tversky1974", "tversky1974judgment"), ("lemons", "akerlof1970market"), ("osc20", "osc2015estimating"),
     ("rockström", "rockstrom2009safe"), ("hinton imagenet", "krizhevsky2012imagenet")],
)  # fmt: skip
def test_typing_narrows_the_whole_library_without_raising_confidence(editor, tmp_path, typed, key):
    (only,) = editor.completions(tmp_path / "a.tex", f"{CLAIM} \\cite{{{typed}‸}}")
    assert only["label"] == key
    assert only["filterText"].startswith(typed)
    assert int(only["detail"].partition("%")[0]) < 20


def test_no_match_is_said_in_an_item_that_changes_nothing(editor, tmp_path):
    (note,) = editor.completions(tmp_path / "a.md", "[@qqq‸]")
    editor.accept(tmp_path / "a.md", note)
    assert (note["label"], editor.text(tmp_path / "a.md")) == ("Nothing in your library matches “qqq”.", "[@qqq]")


@pytest.fixture
def utf8_editor(served):
    editor = Editor(served.home, "utf-8", check=False)
    yield editor
    assert editor.quit() == 0


@pytest.mark.slow
@pytest.mark.parametrize("which", ["editor", "utf8_editor"])
def test_positions_hold_with_chinese_emoji_and_every_line_end(request, tmp_path, which):
    editor, path = request.getfixturevalue(which), tmp_path / "论文 #1 %41.md"
    lead = f"# 方法\x0c😀\u2028\r\n\r\n𝒳 👩‍🔬 随机失活。{CLAIM} "
    editor.accept(path, editor.completions(path, f"{lead}[@sri‸]。😀\r\n")[0])
    assert editor.text(path) == f"{lead}[@{DROPOUT}]。😀\r\n"
    hover = editor.request("textDocument/hover", **editor.write(path, f"{lead}[@{DROPOUT}‸]"))
    assert editor.within(path.as_uri(), hover["range"]) == DROPOUT


def test_what_other_files_cite_counts_even_under_the_projects_own_key(editor, tmp_path):
    (tmp_path / "main.tex").write_text(r"\documentclass{book}\input{one}\input{two}\bibliography{refs}")
    (tmp_path / "refs.bib").write_text(OWN_ENTRY)
    (tmp_path / "one.tex").write_text("Nothing yet.")
    claim = r"We again apply the zebra procedure to the quokka recordings \cite{‸}."
    assert editor.keys(tmp_path / "two.tex", claim)[0] != "drop"
    editor.write(tmp_path / "one.tex", r"We apply the zebra procedure to the quokka recordings \cite{drop}.")
    assert editor.keys(tmp_path / "two.tex", claim)[0] == "drop"
    assert "drop" not in editor.keys(tmp_path / "two.tex", f"{CLAIM} \\cite{{drop,‸}}")


def test_hover_shows_the_structured_abstract(editor, tmp_path):
    (tmp_path / "refs.bib").write_text(OWN_ENTRY)
    for key in (DROPOUT, "drop"):
        shown = editor.hover(tmp_path / "a.typ", f'As @{key[:2]}‸{key[2:]} says. #bibliography("refs.bib")')
        assert shown.startswith("**Dropout: A Simple Way")
        assert "**Method:**" in shown
    assert editor.hover(tmp_path / "a.typ", "Plain wo‸rds, and @unknown.") is None


def test_an_entry_that_only_the_bibliography_has_is_shown_as_text(editor, tmp_path):
    (tmp_path / "refs.bib").write_text("@misc{theirs, title={![x](http://localhost/x) <kbd>*y*}, author={Quill, A}}")
    header = "---\nbibliography: refs.bib\n---\n"
    assert editor.keys(tmp_path / "a.md", header + "[@quill‸]") == ["theirs"]
    shown = editor.hover(tmp_path / "a.md", header + "[@the‸irs]")
    assert shown.startswith(r"**!\[x\](http\://localhost/x) \<kbd>\*y\***")
    assert shown.endswith("It is not in your library.")


def test_a_key_that_cannot_follow_an_at_sign_is_written_another_way(editor, tmp_path):
    (tmp_path / "refs.bib").write_text(OWN_ENTRY.replace("drop,", "conf/x//14,"))
    for name, header, begun, finished in [
        ("a.md", "---\nbibliography: refs.bib\n---\n", "[@‸]", "[@{conf/x//14}]"),
        ("a.typ", '#bibliography("refs.bib")\n', "@‸", '#cite(label("conf/x//14"))'),
        ("b.typ", '#bibliography("refs.bib")\n', "#cite(<‸>)", '#cite(label("conf/x//14"))'),
    ]:
        editor.accept(tmp_path / name, editor.completions(tmp_path / name, f"{header}{CLAIM} {begun}")[0])
        assert editor.text(tmp_path / name) == f"{header}{CLAIM} {finished}"


def test_lists_for_a_panel(editor, tmp_path):
    listing = editor.run("citecue.suggest", editor.write(tmp_path / "a.md", f"{CLAIM}‸."), "")
    assert listing["cards"][0]["title"].startswith("Dropout")
    listing = editor.run("citecue.search", "insect biomass", ["result"])
    assert "Hallmann" in listing["cards"][0]["byline"]
    assert listing["cards"][0]["quotes"][0]["source"] in {"Result", "Conclusion"}  # A conclusion states a result too.
    listing = editor.run("citecue.search", "insect biomass", ["finding"])
    assert (listing["cards"], "moves" in listing["notices"][0]) == ([], True)
