"""Tests that a dismissed finding stays away while its sentence and its work stand, and hides no other."""

import random
import textwrap
from base64 import b64encode

import pytest

from citecue.api.errors import RequestError
from citecue.api.replies import FindingKind
from tests.support.doubting import doubt_every_citation
from tests.support.fakes import Indexer, paper, write_library
from tests.support.office_fixture import code, docx, paragraph, word_field
from tests.support.routes import check, dismiss

NAPS = paper("naps", "Naps and motor learning in young adults", author="Okafor", year=2015)
TREES = paper("trees", "Street trees cool cities in summer", author="Abe")
CLAIM = "A short nap raised the recall of young adults by $12$ points[^1] in one trial [@naps]."
DRAFT = f"Sleep matters. {CLAIM} So it goes.\n\nTrees give shade [@trees].\n\n[^1]: It is a scale of ten words."


def indexed(folder):
    indexer = Indexer(folder, write_library(folder / "library.json", NAPS, TREES))
    indexer.sync()
    return indexer


@pytest.fixture(scope="module")
def shared_engine(tmp_path_factory):
    return indexed(tmp_path_factory.mktemp("dismissals")).engine()


@pytest.fixture
def ids(shared_engine, monkeypatch):
    """Gives a function that returns the ids of a text's findings for one key."""
    doubt_every_citation(monkeypatch)

    def ids(text=None, key="naps", **fields):
        request = {"text": text, "format": "markdown"} if text else {}
        return [one["id"] for one in check(shared_engine, request | fields)["findings"] if one["key"] == key]

    return ids


@pytest.mark.parametrize(
    "edited",
    [
        DRAFT.replace("Sleep matters.", "# Sleep\n\nRest matters a lot [@trees]."),
        "\n\n".join(reversed(DRAFT.split("\n\n"))),
        DRAFT.replace("[^1]", "[^7]"),
        DRAFT.replace("\n", "\r\n").replace("recall ", "recall\r\n"),
        "> " + DRAFT.replace("recall ", "recall\n> "),
    ],
)
def test_an_id_outlasts_edits_that_leave_the_sentence(ids, edited, tmp_path):
    assert ids(edited, document=str(tmp_path / "renamed.md")) == ids(DRAFT) != []


@pytest.mark.parametrize(
    ("format", "text"), [("markdown", CLAIM), ("latex", "A nap \\emph{raised} recall by $12$ points \\cite{naps}.")]
)
def test_an_id_outlasts_any_wrapping(ids, format, text):
    seeded = random.Random(0)
    for _ in range(8):
        indent = " " * seeded.randrange(3)
        wrapped = textwrap.fill(text, seeded.randrange(15, 70), subsequent_indent=indent)
        assert ids(wrapped, format=format) == ids(text, format=format) != []


def test_an_id_outlasts_a_comment_at_the_end_of_a_line(ids):
    text = "A nap raised the recall of adults \\cite{naps}."
    assert ids(text.replace("recall ", "recall % Ask Ida.\n"), format="latex") == ids(text, format="latex") != []


@pytest.mark.parametrize(("old", "new"), [("raised", "lowered"), ("$12$", "$13$"), ("$12$", "$1.2$"), ("A ", "No ")])
def test_an_id_changes_with_the_sentence(ids, old, new):
    assert len({*ids(DRAFT), *ids(DRAFT.replace(old, new))}) == 2


def test_a_citation_in_a_note_goes_by_the_sentence_that_has_the_note(ids):
    text = "Naps raise recall.[^1]\n\n[^1]: See [@naps]."
    assert len({*ids(text), *ids(text.replace("raise", "lower"))}) == 2


def test_an_id_changes_when_the_key_means_another_work(ids, tmp_path):
    (tmp_path / "refs.bib").write_text(f"@article{{naps, title={{{TREES['title']}}}, author={{Abe}}, year=2020}}")
    text = f"---\nbibliography: refs.bib\n---\n\n{DRAFT}"
    assert len({*ids(DRAFT), *ids(text, document=str(tmp_path / "paper.md"))}) == 2


def test_an_id_in_word_outlasts_the_renumbering_of_citations(ids):
    def in_word(shown, claim="Naps raise recall "):
        cited = word_field(f" ADDIN {code(NAPS, text=shown)} ", shown)
        return ids(content=b64encode(docx(paragraph(claim, cited, "."))).decode(), name="paper.docx")

    assert in_word("[1]") == in_word("[2]") != in_word("[1]", "Naps lower recall ")


def test_a_dismissal_hides_one_finding_outlasts_the_index_and_keeps_no_text(tmp_path, monkeypatch):
    doubt_every_citation(monkeypatch, (FindingKind.WRONG_NUMBER, FindingKind.REVERSED))
    indexer = indexed(tmp_path)
    request = {"text": "Xylophones help [@naps; @trees] and so do drums [@naps].", "format": "markdown"}
    first, *others = check(indexer.engine(), request)["findings"]
    dismiss(indexer.engine(), {"findings": [first["id"]]})

    indexer.home.index_database.unlink()
    indexer.sync()
    engine = indexer.engine()
    reply = check(engine, request)
    uncovered, *rest = reply["findings"]
    assert (uncovered["kind"], uncovered["start"]) == ("reversed", first["start"])
    assert (rest, len(others), reply["dismissed"]) == (others, 2, 1)
    listed = check(engine, request | {"show_dismissed": True})["findings"]
    assert listed == [uncovered, first | {"dismissed": True}, *others]
    assert not any(b"ylophones" in file.read_bytes() for file in indexer.home.folder.glob("user.sqlite*"))

    dismiss(engine, {"findings": [first["id"]], "restore": True})
    reply = check(engine, request)
    assert (reply["findings"], reply["dismissed"]) == ([first, *others], 0)


def test_what_must_be_mended_has_no_id(shared_engine):
    findings = check(shared_engine, {"text": "Naps help [@npas]. So do trees [?].", "format": "markdown"})["findings"]
    assert [(one["kind"], one.get("id")) for one in findings] == [("unknown-key", None), ("needs-citation", None)]


@pytest.mark.parametrize("id", ["", "Naps help.", "0123abcd\n", "0123abcde"])
def test_only_an_id_is_stored(shared_engine, id):
    with pytest.raises(RequestError, match="findings"):
        dismiss(shared_engine, {"findings": [id]})
