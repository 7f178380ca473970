from playwright.sync_api import expect

from citecue_core.home import Home, Settings


def test_a_library_that_has_gone_is_mended_and_its_problems_are_listed(page, serve, warm_home, tmp_path):
    Home(warm_home).remember(Settings(library=str(tmp_path / "gone.bib")))
    entry = "@article{coral, title={Heat tolerance of corals}, author={Doe, A.}, year=2020, file={reef.pdf}}"
    (tmp_path / "moved.bib").write_text(entry, encoding="utf-8")
    page.set_viewport_size({"width": 700, "height": 800})
    page.goto(serve(warm_home).post("invitations")["url"])
    page.get_by_role("link", name="Choose the library in Settings").press("Enter")

    form = page.locator("#setting-library")
    form.get_by_role("textbox").press("Enter")
    expect(form.get_by_role("status")).to_contain_text("Not changed.")
    form.get_by_role("button", name="Browse").press("Enter")
    page.get_by_role("button", name="moved.bib").press("Enter")
    expect(form.get_by_role("textbox")).to_have_value(str(tmp_path / "moved.bib"))
    page.keyboard.press("Enter")
    expect(form.get_by_role("status")).to_contain_text("This library has 1 item.")
    form.get_by_role("button", name="Go ahead").press("Enter")
    expect(form.get_by_role("status")).to_have_text("Saved.")
    assert Home(warm_home).settings().library == str(tmp_path / "moved.bib")

    page.get_by_role("link", name="1 problem").press("Enter")
    expect(page.locator("#problem-groups li")).to_contain_text("reef.pdf")
    page.get_by_role("link", name="Heat tolerance of corals").press("Enter")
    expect(page.locator("#paper-title")).to_have_text("Heat tolerance of corals")
