import threading
from contextlib import contextmanager
from dataclasses import asdict
from types import SimpleNamespace

from werkzeug.serving import make_server

from citecue.api import replies
from citecue.api.discovery import HOST, Address, address_file
from citecue.api.limits import MOST_LINES
from citecue.server.app import create_app
from citecue.server.web.access import Invitations
from citecue_core.home import write_json
from tests.support.doubting import AS_SHOWN, LINK, doubt_every_citation
from tests.support.editor import Editor
from tests.support.fakes import Indexer
from tests.support.programs import eventually
from tests.support.zotero_fixture import ZoteroFolder

HEADER = "---\r\nbibliography: refs.bib\r\n---\r\n\r\n😀 中文。\r\n\r\n"
WARNING, INFORMATION, HINT = 2, 3, 4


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


def test_an_org_file_is_checked_mended_and_hovered_in(editor, tmp_path):
    paper, text = tmp_path / "paper.org", "#+bibliography: refs.bib\n\nWe trained with Adam [cite:@kingma2015adm]."
    editor.write(paper, text)
    editor.accept(paper, fixes(editor, paper, eventually(lambda: found(editor, paper, "unknown-key"), 30))[0])
    assert editor.text(paper) == text.replace("adm", "adam")
    assert "{kingma2015adam," in (tmp_path / "refs.bib").read_text()
    assert editor.hover(paper, text.replace("adm", "ad‸am")).startswith("**Adam")


def test_a_claim_with_no_source_is_a_hint_whose_fix_cites_it(editor, tmp_path):
    paper = tmp_path / "paper.md"
    claim = "Previous studies have shown that flying insect biomass has declined by three quarters in protected areas"
    editor.write(paper, f"{HEADER}{claim}.")
    diagnostic = eventually(lambda: found(editor, paper, "needs-citation"))
    assert diagnostic["severity"] == HINT
    editor.accept(paper, fixes(editor, paper, diagnostic)[0])
    assert editor.text(paper).endswith(f"{claim} [@hallmann2017more].")


def test_a_weak_match_is_a_hint_whose_fix_changes_the_key(editor, tmp_path):
    paper = tmp_path / "paper.md"
    claim = "Flexibility in data collection and analysis inflates the rate of false-positive findings"
    editor.write(paper, f"{HEADER}😀 {claim} [@hallmann2017more].")
    diagnostic = eventually(lambda: found(editor, paper, "weak-match"), 30)
    assert (diagnostic["severity"], editor.within(paper.as_uri(), diagnostic["range"])) == (HINT, "hallmann2017more")
    editor.accept(paper, fixes(editor, paper, diagnostic)[0])
    assert editor.text(paper).endswith(f"{claim} [@simmons2011false].")
    assert "{simmons2011false," in (tmp_path / "refs.bib").read_text()
    eventually(lambda: editor.diagnostics(paper) == [])


@contextmanager
def routes_of(indexer):
    """Returns the real routes, over an index that the fake encoder made in a moment."""
    unset = dict.fromkeys(("progress", "error", "library", "encoder"))
    counts = dict.fromkeys(("items", "works", "embedded", "edition"), 2)
    devices = replies.Devices(encoding=None, graph_training=None, filing_training=None, search="cpu")
    status = replies.Status(
        state="ready", paused=False, problems={}, devices=devices, notices=[], coresc_labels=[], **unset, **counts
    )
    with make_server(HOST, 0, None, threaded=True) as server:
        address = Address(server.port, "token", 0)
        service = SimpleNamespace(engine=indexer.engine(), status=lambda: status)
        server.app = create_app(service, address, Invitations(address), indexer.home)
        write_json(address_file(indexer.home.folder), asdict(address))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield indexer.home.folder
        server.shutdown()


def test_a_retracted_work_is_a_warning_and_is_marked_among_the_completions(tmp_path):
    zotero, paper = ZoteroFolder(tmp_path / "zotero"), tmp_path / "paper.md"
    zotero.execute("CREATE TABLE IF NOT EXISTS retractedItems (itemID INTEGER PRIMARY KEY, data TEXT, flag INT)")
    bad = zotero.add_item("Vaccines cause harm in young children", extra="Citation Key: bad")
    zotero.execute("INSERT INTO retractedItems VALUES (?, '{}', 0)", bad.row)
    zotero.add_item("Vaccines cause no harm", extra="Citation Key: good")
    (tmp_path / "refs.bib").write_text("@article{mine, title={Vaccines cause harm in young children}}")
    indexer = Indexer(tmp_path, zotero.path)
    indexer.sync()
    with routes_of(indexer) as home:
        editor = Editor(home, "utf-32")
        editor.write(paper, f"{HEADER}😀 Vaccines cause harm [@mine].")
        diagnostic = eventually(lambda: found(editor, paper, "retracted"), 30)
        assert (diagnostic["severity"], editor.within(paper.as_uri(), diagnostic["range"])) == (WARNING, "mine")
        assert [fix["title"] for fix in fixes(editor, paper, diagnostic)] == [
            "Change to good: Vaccines cause no harm",
            "Dismiss this retracted finding for mine",
        ]
        (offered,) = editor.completions(paper, f"{HEADER}Vaccines cause harm [@young‸].")
        assert "Retracted" in offered["detail"]
        assert editor.quit() == 0


def test_a_finding_quotes_the_paper_opens_it_and_is_dismissed_for_every_editor(tmp_path, monkeypatch):
    zotero, paper = ZoteroFolder(tmp_path / "zotero"), tmp_path / "paper.md"
    zotero.add_item("Naps help motor learning", extra="Citation Key: naps")
    indexer = Indexer(tmp_path, zotero.path)
    indexer.sync()
    doubt_every_citation(monkeypatch)
    text = "Naps help by 12% [@naps].\n\nThey help by 30% [@naps]."
    with routes_of(indexer) as home:
        editor, other = Editor(home), Editor(home, opens_links=False)
        editor.write(paper, text)
        first, second = eventually(lambda: editor.diagnostics(paper), 30)
        assert first["message"] == f"Look again.\nThe paper says (page 4): “{AS_SHOWN}”"
        assert first["severity"] == INFORMATION
        *_, opening, dismissing = fixes(editor, paper, first)
        assert opening["title"] == "Open the paper at page 4"
        editor.accept(paper, opening)
        assert editor.heard("window/showDocument") == [{"uri": LINK, "external": True}]

        editor.run("citecue.dismiss", "naps")
        assert "was not dismissed" in editor.heard("window/showMessage")[-1]["message"]
        editor.accept(paper, dismissing)
        assert editor.diagnostics(paper) == [second]

        other.write(paper, text)
        assert eventually(lambda: other.diagnostics(paper), 30) == [second | {"codeDescription": {"href": LINK}}]
        assert (editor.quit(), other.quit()) == (0, 0)


def test_an_old_key_is_changed_to_the_present_one(tmp_path):
    zotero, paper = ZoteroFolder(tmp_path / "zotero"), tmp_path / "paper.md"
    item = zotero.add_item("Naps help motor learning", extra="Citation Key: before")
    indexer = Indexer(tmp_path, zotero.path)
    indexer.sync()
    zotero.edit(item, extra="Citation Key: after")
    indexer.sync()
    with routes_of(indexer) as home:
        editor = Editor(home)
        editor.write(paper, f"{HEADER}Naps help [@before].")
        diagnostic = eventually(lambda: found(editor, paper, "old-key"), 30)
        assert (diagnostic["severity"], found(editor, paper, "missing-entry")) == (WARNING, None)
        (fix,) = fixes(editor, paper, diagnostic)
        editor.accept(paper, fix)
        assert editor.text(paper).endswith("[@after].")
        assert "{after," in (tmp_path / "refs.bib").read_text()
        assert editor.quit() == 0


def test_an_entry_in_the_header_is_not_missing(editor, tmp_path):
    paper = tmp_path / "paper.md"
    header = "---\nbibliography: refs.bib\nreferences:\n- id: kingma2015adam\n---\n"
    editor.write(paper, f"{header}We trained with Adam [@kingma2015adam].")
    eventually(lambda: editor.diagnostics(paper) is not None)
    assert not found(editor, paper, "missing-entry")


def test_a_text_past_the_limit_is_marked_as_not_checked(editor, tmp_path):
    editor.write(tmp_path / "a.tex", "\n" * (MOST_LINES + 1))
    assert "the limit is" in eventually(lambda: found(editor, tmp_path / "a.tex", "not-checked"), 30)["message"]


def test_a_readme_is_not_checked(editor, tmp_path):
    editor.write(tmp_path / "README.md", "Thanks to @someone. Studies have shown that smoking causes lung cancer.")
    eventually(lambda: editor.diagnostics(tmp_path / "README.md") is not None)
    assert editor.diagnostics(tmp_path / "README.md") == []


def test_a_typed_placeholder_is_marked_and_filled_whole(editor, tmp_path):
    paper, claim = tmp_path / "paper.tex", "Residual connections make very deep networks trainable"
    editor.write(paper, f"{claim}.\\todo{{cite}}\n\\bibliography{{refs}}\n")
    (diagnostic,) = eventually(lambda: editor.diagnostics(paper))
    assert editor.within(paper.as_uri(), diagnostic["range"]) == "\\todo{cite}"
    place = {"textDocument": {"uri": paper.as_uri()}, "range": diagnostic["range"]}
    context = {"diagnostics": [diagnostic]}
    editor.accept(paper, eventually(lambda: editor.request("textDocument/codeAction", **place, context=context))[0])
    assert editor.text(paper).startswith(f"{claim} \\cite{{he2016deep}}.\n")
