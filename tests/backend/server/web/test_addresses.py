"""Each search and paper has an address, and Back, Forward and reload return to where the user was."""

import re

from click.testing import CliRunner
from playwright.sync_api import expect

from citecue.cli.commands.open import command as open_page


def expect_scroll(page, top):
    expect(page.locator("main")).to_have_js_property("scrollTop", top)


def test_back_forward_and_reload_keep_the_search_and_its_position(page, land):
    land("#/search?move=method&move=result")
    titles, dialog = page.locator("#results .title"), page.get_by_role("dialog")
    page.get_by_role("button", name="Show more").press("Enter")
    expect(titles.nth(25)).to_be_focused()
    page.keyboard.press("ArrowDown")
    title, top = titles.nth(26).inner_text(), page.locator("main").evaluate("main => main.scrollTop")
    assert top > 1000
    page.keyboard.press("Enter")
    expect(dialog.get_by_role("heading", level=2)).to_have_text(title)
    assert "#/paper/" in page.url
    page.go_back()
    expect(titles.nth(26)).to_be_focused()
    page.go_forward()
    page.reload()
    expect(dialog.get_by_role("heading", level=2)).to_have_text(title)
    dialog.get_by_text("Similar papers").press("Enter")
    dialog.locator(".similar .title").last.press("Enter")
    expect(dialog.get_by_role("heading", level=2)).not_to_have_text(title)
    dialog.locator(".similar .title").last.focus()
    expect(dialog.get_by_role("button", name="Close")).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(page).to_have_url(re.compile(r"#/search\?move=method&move=result&shown=75$"))
    expect_scroll(page, top)

    page.get_by_role("checkbox", name="Result").dispatch_event("click")
    expect_scroll(page, 0)
    page.get_by_role("link", name="Write").click()
    page.reload()
    page.go_back()
    page.go_back()
    expect(page.get_by_role("checkbox", name="Result")).to_be_checked()
    expect_scroll(page, top)


def test_a_search_is_one_entry_of_the_history_however_it_is_typed(page, land):
    land("#/search")
    query, entries = page.get_by_role("searchbox"), page.evaluate("history.length")
    for word in ("deep", " residual", " R&D #1 50%"):
        page.keyboard.type(word)
        expect(page).to_have_title(f"{query.input_value()} – Search – CiteCue")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("wages\n")
    assert page.evaluate("history.length") == entries + 2
    page.go_back()
    expect(query).to_have_value("deep residual R&D #1 50%")


def test_a_paper_or_an_odd_address_can_come_first(page, sample_server, monkeypatch):
    monkeypatch.setattr("webbrowser.open", page.goto)
    CliRunner().invoke(open_page, ["paper/he2016deep", "--home", str(sample_server.home)], catch_exceptions=False)
    expect(page.get_by_role("dialog")).to_contain_text("Deep Residual Learning")
    page.get_by_role("button", name="Close").click()
    expect(page.get_by_role("searchbox")).to_be_visible()
    page.locator("#results .title").first.evaluate("title => { title.click(); title.click() }")
    page.get_by_role("button", name="Close").click()
    expect(page).to_have_url(re.compile("#/search$"))
    for address, shown in {
        "#duplicates": "Merged into one work",
        "#/paper/100%": "This paper cannot be shown",
        "#/search?collection=gone&shown=x&move=magic": "Search the whole library",
        "#/nowhere": "Save to a file",
    }.items():
        page.evaluate("address => { location.hash = address }", address)
        expect(page.get_by_text(shown)).to_be_visible()


def test_a_reload_keeps_the_pads_cursor(page, pad):
    pad.fill("A line of the draft.\n" * 80)
    expect(page.locator("#saved")).to_have_text("Saved")
    pad.evaluate("pad => { pad.setSelectionRange(632, 636); pad.scrollTop = 700 }")
    page.evaluate("new Promise(requestAnimationFrame)")
    page.reload()
    expect(pad).to_be_focused()
    assert pad.evaluate("pad => [pad.selectionStart, pad.selectionEnd, pad.scrollTop]") == [632, 636, 700]


def test_every_view_fits_700_pixels_and_takes_the_focus(page, land):
    land("#/unfiled")
    for link in page.locator("nav span a:visible").all():
        link.press("Enter")
        expect(link).to_have_attribute("aria-current", "page")
        expect(page.locator("main > section:visible:focus-within")).to_have_count(1)
        assert page.evaluate("[document.body, main].every((box) => box.scrollWidth <= box.clientWidth)")
