"""Tests the dialog's verdicts, its second look, and the works that the library lacks."""

from citecue.api.records import to_json
from tests.plugins.libreoffice.documents import paragraph
from tests.plugins.libreoffice.stand_in import suggestion
from tests.plugins.libreoffice.writer import LOOKING
from tests.support.doubting import AS_SHOWN
from tests.support.judged import DOI_LINK, MISSING
from tests.support.programs import eventually


def open_dialog(writer, stand_in, compose):
    lee, kim = (suggestion(name) | {"verdict": "on-topic"} for name in ("Lee", "Kim"))
    first = stand_in.replies["suggest"] | {"suggestions": [lee, kim], "provisional": True}
    better = [kim | {"verdict": "supports"}, lee | {"verdict": "contradicts"}]
    second = first | {"suggestions": better, "missing": [to_json(MISSING)], "provisional": False}
    stand_in.replies |= {"suggest": first, "second look": second}
    compose(paragraph("Naps raise recall."), "recall")
    return writer.suggest(LOOKING)


def rows(lines):
    return [(line, lines[number + 1]) for number, line in enumerate(lines) if line.endswith("2020") and "  " in line]


def test_a_second_look_replaces_the_list_and_a_missing_work_can_only_be_copied(bare_writer, stand_in, compose):
    lines = open_dialog(bare_writer, stand_in, compose)
    assert rows(lines) == [("1  Lee 2020", "On the topic"), ("2  Kim 2020", "On the topic")]
    stand_in.has_looked.set()
    lines = bare_writer.see(f"Not in your library: Lee 1999: {MISSING.title}")
    assert rows(lines) == [("1  Kim 2020", "Supports your claim"), ("2  Lee 2020", "Contradicts your claim")]

    bare_writer.press("alt+s")
    bare_writer.focus("^Not in Your Library$")
    lines = eventually(lambda: bare_writer.ask("dialog", "Not in Your Library"))
    bare_writer.press("Return")
    eventually(lambda: "Reference Copied" in bare_writer.ask("dialog", "Not in Your Library"))
    bare_writer.press("Escape")
    eventually(lambda: bare_writer.ask("dialog", "Not in Your Library") is None)
    bare_writer.cancel()
    assert DOI_LINK in lines
    assert "cite" not in stand_in.requests
    bare_writer.focus("LibreOffice Writer")
    bare_writer.press("ctrl+v")
    eventually(lambda: AS_SHOWN in bare_writer.contents()["text"])


def test_once_the_user_has_begun_to_choose_only_the_verdicts_change(bare_writer, stand_in, compose):
    open_dialog(bare_writer, stand_in, compose)
    bare_writer.press("space")
    eventually(lambda: "☑ 1  Lee 2020" in bare_writer.dialog())
    stand_in.has_looked.set()
    lines = bare_writer.see("Insert Lee 2020 (contradicts)")
    assert rows(lines) == [("☑ 1  Lee 2020", "Contradicts your claim"), ("2  Kim 2020", "Supports your claim")]
