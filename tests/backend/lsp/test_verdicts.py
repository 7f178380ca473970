"""Tests how completions and lists show verdicts and the works that the library lacks."""

import asyncio

import pytest
from lsprotocol import types
from msgspec.structs import replace
from pygls.workspace import Workspace

from citecue.api import replies, requests, routes
from citecue.api.errors import ServerError
from citecue.features.routes import answer
from citecue.lsp.features import listings
from citecue.lsp.features.completion import complete, resolve
from citecue.lsp.features.findings import quick_fix
from citecue.lsp.session import EditorSession
from tests.support.doubting import AS_SHOWN
from tests.support.fakes import Indexer, paper, write_library
from tests.support.judged import DOI_LINK, judged

CLAIM = "Naps and motor learning in young adults "


@pytest.fixture
def session(tmp_path, monkeypatch):
    papers = paper("naps", "Naps and motor learning in young adults"), paper("trees", "Street trees cool cities")
    indexer = Indexer(tmp_path, write_library(tmp_path / "library.json", *papers))
    indexer.sync()
    engine, session = indexer.engine(), EditorSession(tmp_path)
    session.asked, session.is_sure, session.nothing_fits = [], False, False

    def ask(route, request):
        session.asked.append(request.second_look)
        reply = judged(answer(route, engine, request), request.second_look or session.is_sure)
        return replace(reply, nothing_fits=session.nothing_fits)

    def write(text):
        uri = (tmp_path / "a.md").as_uri()
        session.workspace.put_text_document(types.TextDocumentItem(uri, "markdown", 0, text))
        return types.CompletionParams(types.TextDocumentIdentifier(uri), types.Position(0, len(text)))

    abilities = types.ClientCompletionItemOptions(documentation_format=[types.MarkupKind.Markdown])
    session.protocol._workspace, session.write = Workspace(None), write
    monkeypatch.setattr(session, "capability", lambda _: abilities)
    monkeypatch.setattr(session.connection, "ask", ask)
    return session


def completions(session, typed=""):
    return asyncio.run(complete(session, session.write(f"{CLAIM}[@{typed}"))).items


def test_a_quick_fix_warns_of_a_contradiction(session, tmp_path):
    buffer = session.buffer(session.write(f"{CLAIM}[?].").text_document.uri)
    request = requests.CheckRequest(text=buffer.text, format="markdown")
    (finding,) = answer(routes.CHECK, Indexer(tmp_path, tmp_path / "library.json").engine(), request).findings
    work = replace(finding.suggestions[0], verdict=replies.Verdict.CONTRADICTS)
    finding = replace(finding, kind=replies.FindingKind.WEAK_MATCH, key="trees")
    assert quick_fix(buffer, finding, work).title.startswith("Change to naps (contradicts your claim): Naps")


def test_a_completion_is_quick_and_even_its_label_warns_of_a_contradiction(session):
    session.is_sure = True
    _, trees, naps = completions(session)
    assert session.asked == [False]
    assert "Contradicts:" in naps.label_details.description
    assert "Contradicts" not in trees.label_details.description
    assert naps.documentation.value.endswith("**Contradicts your claim**\n\n**Page 4:** Naps did not raise recall.")


def test_the_highlighted_completion_gets_a_second_look_at_its_own_work(session):
    missing, naps, _ = completions(session)
    confidence = naps.label_details.description.partition("Naps")[0]
    assert "**On the topic.** It has not been read closely yet" in naps.documentation.value
    assert asyncio.run(resolve(session, missing)).documentation == missing.documentation
    read = asyncio.run(resolve(session, naps))
    assert session.asked == [False, True]
    assert (read.label, read.text_edit.new_text) == ("naps", naps.text_edit.new_text)
    assert read.detail.startswith(f"{confidence}Contradicts: Naps")
    assert read.documentation.value.endswith("**Contradicts your claim**\n\n**Page 4:** Naps did not raise recall.")


def test_a_completion_stays_unread_if_the_look_fails_or_its_key_is_written(session, monkeypatch):
    def fail(*_):
        session.asked.append("failed")
        raise ServerError("The judge is damaged.")

    _, naps, _ = completions(session)
    monkeypatch.setattr(session.connection, "ask", fail)
    assert "not been read closely" in asyncio.run(resolve(session, naps)).documentation.value
    session.write(f"{CLAIM}[@naps")
    assert "not been read closely" in asyncio.run(resolve(session, naps)).documentation.value
    assert session.asked == [False, "failed"]


def test_a_missing_work_is_a_completion_that_writes_nothing(session):
    missing, best, _ = completions(session)
    assert (missing.preselect, best.preselect) == (False, True)
    assert (missing.label, missing.text_edit.new_text, missing.command) == ("Not in your library: Lee 1999", "", None)
    title, _, _, citing, reference, doi = missing.documentation.value.split("\n\n")
    assert title == r"**Sleep \<b>and\</b> \[memory\](x)**"
    assert citing == r"**Cited for this by Abe 2020, page 2:** Naps help **\[3\]**."
    assert (reference.replace("\\", ""), doi) == (f"**Reference:** {AS_SHOWN}", f"**DOI:** <{DOI_LINK}>")

    assert [item.label for item in completions(session, "nap")] == ["naps"]
    session.nothing_fits = True
    assert completions(session)[0].preselect


def test_a_list_is_provisional_until_its_second_look_and_has_missing_works_apart(session):
    first, second = (
        asyncio.run(listings.suggestions(session, session.write(CLAIM), "", look)) for look in (False, True)
    )
    assert (first.provisional, second.provisional) == (True, False)
    assert [card.verdict for card in second.cards] == ["on-topic", "contradicts"]
    [missing] = second.missing
    assert (missing.byline, missing.reference) == ("Lee 1999", AS_SHOWN)
    assert missing.quotes[0].source == "Cited for this by Abe 2020, page 2"
    assert set(session.listed) == {card.id for card in second.cards}
