from programs import eventually

HEADER = "---\r\nbibliography: refs.bib\r\n---\r\n\r\n😀 中文。\r\n\r\n"
WARNING, HINT = 2, 4


def found(editor, path, kind):
    return next((diagnostic for diagnostic in editor.diagnostics(path) or () if diagnostic["code"] == kind), None)


def fixes(editor, path, diagnostic):
    place = {"textDocument": {"uri": path.as_uri()}, "range": diagnostic["range"]}
    return editor.request("textDocument/codeAction", **place, context={"diagnostics": [diagnostic]})


def test_a_mistyped_key_is_marked_and_mended(editor, tmp_path):
    paper = tmp_path / "paper.md"
    editor.write(paper, f"{HEADER}😀 We trained with Adam [@kingma2015adm].")
    diagnostic = eventually(lambda: found(editor, paper, "unknown-key"))
    assert (diagnostic["severity"], editor.within(paper.as_uri(), diagnostic["range"])) == (WARNING, "kingma2015adm")
    editor.accept(paper, fixes(editor, paper, diagnostic)[0])
    assert editor.text(paper).endswith("😀 We trained with Adam [@kingma2015adam].")
    assert "@inproceedings{kingma2015adam," in (tmp_path / "refs.bib").read_text()
    eventually(lambda: editor.diagnostics(paper) == [])


def test_a_key_that_only_the_library_has_can_be_added(editor, tmp_path):
    paper = tmp_path / "paper.md"
    (tmp_path / "refs.bib").write_text("")
    editor.write(paper, f"{HEADER}We trained with Adam [@kingma2015adam].")
    fix = fixes(editor, paper, eventually(lambda: found(editor, paper, "missing-entry")))[0]
    assert fix["title"] == "Add kingma2015adam to the bibliography"
    editor.accept(paper, fix)
    eventually(lambda: editor.diagnostics(paper) == [])


def test_a_claim_with_no_source_is_a_hint_whose_fix_cites_it(editor, tmp_path):
    paper = tmp_path / "paper.md"
    claim = "Previous studies have shown that flying insect biomass has declined by three quarters in protected areas"
    editor.write(paper, f"{HEADER}{claim}.")
    diagnostic = eventually(lambda: found(editor, paper, "needs-citation"))
    assert diagnostic["severity"] == HINT
    editor.accept(paper, fixes(editor, paper, diagnostic)[0])
    assert editor.text(paper).endswith(f"{claim} [@hallmann2017more].")


def test_a_readme_is_not_checked(editor, tmp_path):
    editor.write(tmp_path / "README.md", "Thanks to @someone. Studies have shown that smoking causes lung cancer.")
    eventually(lambda: editor.diagnostics(tmp_path / "README.md") is not None)
    assert editor.diagnostics(tmp_path / "README.md") == []
