import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from citecue.server.homes import SAMPLE_LIBRARY
from tests.support.programs import serving_the_sample

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH, and CHROMIUM is not set")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """Fails the test on a script error, or on a request that leaves this machine."""
    context = browser.new_context()
    page, faults = context.new_page(), []
    context.on("weberror", lambda error: faults.append(error.error))
    page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def visit(page, serve, warm_home):
    def start(library=SAMPLE_LIBRARY, settled=True):
        server = serve(warm_home, "--library", library)
        if settled:
            server.settled()
        page.goto(server.post("invitations")["url"])
        expect(page.get_by_role("textbox", name="Draft")).to_be_focused()
        return server

    return start


@pytest.fixture(scope="module")
def sample_server(sample_home, tmp_path_factory):
    """Gives one server for a module's tests, on a copy of the sample's index."""
    with serving_the_sample(sample_home, tmp_path_factory.mktemp("served") / "home") as server:
        yield server


@pytest.fixture
def pad(page, sample_server):
    """Gives the pad's text area, on that server, which has no draft yet."""
    for draft in sample_server.get("drafts")["drafts"]:
        sample_server.post("delete-draft", id=draft["id"], revision=draft["revision"])
    page.goto(sample_server.post("invitations")["url"])
    expect(page.locator("#status")).to_have_text("42 sample items")
    expect(page.locator("#draft")).to_be_editable()
    return page.locator("#draft")


@pytest.fixture
def land(page, sample_server):
    """Gives a function that opens an address on that server, in a narrow window."""

    def at(address):
        page.set_viewport_size({"width": 700, "height": 600})
        page.goto(sample_server.post("invitations", address=address)["url"])
        expect(page.locator("#status")).to_have_text("42 sample items")

    return at
