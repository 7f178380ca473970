"""The pad says what each quote does for the claim, takes a second look, and shows what the library lacks."""

import pytest
from playwright.sync_api import expect

from tests.support.made_up_works import DOI, MARKUP, citing_sentence, missing_work
from tests.support.office_fixture import docx, paragraph

RESIDUAL = "Residual connections make very deep networks trainable"
DROPOUT = "Randomly dropping units prevents overfitting"


class Looks:
    """Makes each first answer provisional, and holds each second look back until the test lets it through."""

    def __init__(self, page):
        self.page, self.held, self.first = page, [], None
        page.route("**/v1/suggest", self._answer)

    def _answer(self, route):
        if route.request.post_data_json.get("second_look"):
            self.held.append((route, self.first))
            return
        reply = route.fetch().json()
        works = [work | {"verdict": "on-topic"} for work in reply["suggestions"]]
        self.first = reply | {"suggestions": works, "provisional": True, "missing": []}
        route.fulfill(json=self.first)

    def next(self):
        while not self.held:
            self.page.wait_for_event("request")  # The page asks for the status each second.
        return self.held.pop(0)

    def swap(self, held):
        """Answers that the second work supports the claim, and that the first contradicts it."""
        route, reply = held
        first, second, *rest = reply["suggestions"]
        second = second | {"verdict": "supports", "evidence": [citing_sentence("It is so.", 4)]}
        works = [second, first | {"verdict": "contradicts"}, *rest]
        route.fulfill(json=reply | {"suggestions": works, "provisional": False})
        return second["citekey"]


def choose_file(page):
    content = docx(paragraph("Deep residual learning eases the training of very deep networks [?]."))
    page.locator("#file").set_input_files({"name": "paper.docx", "mimeType": "", "buffer": content})


def test_a_second_look_gives_verdicts_and_a_full_stop_does_not_undo_it(page, pad):
    looks = Looks(page)
    pad.fill(RESIDUAL)
    held = looks.next()
    expect(page.locator("#reading")).to_be_visible()
    page.evaluate(
        """() => new MutationObserver(() => {
          const list = document.querySelector("#suggestions");
          (window.drawn ??= []).push(getComputedStyle(list).opacity);
          list.dispatchEvent(new KeyboardEvent("keydown", { code: "Digit1", ctrlKey: true, bubbles: true }));
        }).observe(document.querySelector("#suggestions"), { childList: true })"""
    )
    best = looks.swap(held)
    expect(page.locator("#refusal")).to_contain_text("has just changed")
    verdicts = ["Supports your claim · as cited by Elm 2020, page 4", "Contradicts your claim", "On the topic"]
    expect(page.locator("#suggestions .verdict")).to_contain_text(verdicts)
    expect(page.locator("#reading")).to_be_hidden()

    page.keyboard.type(".")
    looks.next()
    expect(page.locator("#suggestions")).to_have_attribute("aria-busy", "false")
    assert page.evaluate("drawn") == ["1"]
    page.keyboard.press("Control+1")
    expect(pad).to_have_value(f"{RESIDUAL} [@{best}].")


def test_a_late_look_is_dropped_and_one_that_fails_leaves_the_list(page, pad):
    looks = Looks(page)
    pad.fill(RESIDUAL)
    late = looks.next()
    pad.fill(DROPOUT)
    expect(page.locator("#suggestions li").first).to_contain_text("Dropout")
    looks.swap(late)
    route, _ = looks.next()
    route.fulfill(status=500, json={"error": {"code": "internal", "message": "The model is damaged."}})
    expect(page.locator("#pad-notices")).to_contain_text("The model is damaged.")
    expect(page.locator("#suggestions li").first).to_contain_text("Dropout")
    expect(page.locator("[data-verdict=supports]")).to_have_count(0)
    expect(page.locator("#reading")).to_be_hidden()


def test_a_marks_works_keep_their_order_and_one_that_contradicts_is_not_taken(page, pad):
    looks = Looks(page)
    choose_file(page)
    route, first = looks.next()
    titles = page.locator("#candidates .title")
    order = titles.all_inner_texts()
    assert len(route.request.post_data_json["filter"]["items"]) == len(order)
    looks.swap((route, first))
    expect(page.locator("#candidates .verdict").first).to_contain_text("Contradicts your claim")
    expect(titles).to_have_text(order)
    expect(page.locator("#marks .why")).to_have_count(0)  # The mark was confident.
    page.get_by_role("button", name="Take the confident ones").click()
    expect(page.locator("#fill-notices")).to_contain_text("for 0 marks")


@pytest.mark.parametrize("view", ["pad", "mark"])
def test_a_missing_work_is_apart_and_can_be_copied_but_not_cited(page, pad, view):
    works = [missing_work(), missing_work(MARKUP, "javascript:alert(1)")]
    reply = {"suggestions": [], "nothing_fits": True, "notices": [], "missing": works, "provisional": False}
    page.route("**/v1/suggest", lambda route: route.fulfill(json=reply))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    if view == "pad":
        pad.fill(RESIDUAL)
    else:
        choose_file(page)
    box = page.locator(f"#{view}-missing")
    expect(box).to_contain_text("Not in your library; cited for this by")
    expect(box.locator(".top strong")).to_have_text([works[0]["title"], MARKUP])
    expect(box.locator("a[href^=http]")).to_have_attribute("href", "https://doi.org/10.5555/Drift_%3C1%3E")
    expect(box.get_by_role("link", name="Elm 2020, page 4").first).to_have_attribute(
        "href", works[0]["evidence"][0]["link"]
    )
    expect(box.locator(".insert")).to_have_text(["Copy reference", "Copy DOI for Zotero", "Copy reference"])
    for label, copied, said in [("reference", works[0]["reference"], "Copied."), ("DOI", DOI, "by Identifier")]:
        box.get_by_role("button", name=f"Copy {label}").first.click()
        expect(box).to_contain_text(said)
        assert page.evaluate("navigator.clipboard.readText()") == copied
    if view == "pad":
        pad.press("Control+1")
        expect(page.locator("#refusal")).to_contain_text("no such number")


def test_the_missing_view_waits_fails_tries_again_and_shows_more(page, pad):
    held = []
    page.route("**/v1/missing", lambda route: held.append(route))
    with page.expect_request("**/v1/missing"):
        page.get_by_role("link", name="Missing").click()
    expect(page.locator("#missing-summary")).to_contain_text("Looking through")
    held[0].fulfill(status=500, json={"error": {"code": "internal", "message": "The index is damaged."}})
    expect(page.locator("#missing-notices")).to_have_text("The index is damaged.")

    works = [missing_work(f"Drift {number}") for number in range(25)]

    def answer(route):
        route.fulfill(
            json={"works": works[: route.request.post_data_json["limit"]], "total": len(works), "notices": []}
        )

    page.route("**/v1/missing", answer)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#most-cited > li")).to_have_count(20)
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("#most-cited > li")).to_have_count(25)
    expect(page.locator("#more-missing")).to_be_hidden()
    page.locator("#most-cited").get_by_role("button", name="@he2016deep").first.click()
    expect(page.locator("#paper-title")).to_contain_text("Deep Residual Learning")

    works.clear()
    page.reload()
    expect(page.locator("#missing-summary")).to_contain_text("No work is known to be missing")
