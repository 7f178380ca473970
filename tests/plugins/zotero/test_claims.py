"""Tests verdicts, the second look, and the works that the library lacks. No request leaves this machine."""

import json
from urllib.parse import quote

import pytest

from tests.plugins.zotero.writing import LOSSES, MODIFIER, RESIDUAL, offered, saved, start_writing
from tests.support.citing_library import REVIEW
from tests.support.made_up_works import DOI, MARKUP, citing_sentence, missing_work
from tests.support.programs import eventually

# The plugin's requests go through `stage.answer`. Zotero's own translator runs, and `stage.records` stands for doi.org.
_SET_STAGE = """
const scope = Cu.getGlobalForObject(Zotero.Reader._registeredListeners.find(one => one.pluginID === args[0]).handler);
const [{ fetch }, { request }] = [scope, Zotero.HTTP];
const stage = window.stage = { answer: () => null, records: {}, sent: [], held: [] };
stage.strike = () => { scope.fetch = fetch; Zotero.HTTP.request = request; };
scope.fetch = async (url, options) => {
    const real = async changes => (await fetch(url, { ...options, body: JSON.stringify(changes) })).json();
    const reply = await stage.answer(url.split("/").at(-1), JSON.parse(options.body ?? "{}"), real);
    return reply ? { ok: !reply.error, text: async () => JSON.stringify(reply) } : fetch(url, options);
};
Zotero.HTTP.request = async (method, url, options) => {
    stage.sent.push([url, options.body ?? null]);
    await stage.network;
    const response = stage.records[url];
    if (!response) throw new Error("The network is down");
    return { status: 200, response, responseText: response, responseURL: url, getAllResponseHeaders: () => "" };
};"""
_TWO_LOOKS = """
stage.answer = async (route, request, real) => {
    if (route !== "suggest") return null;
    const reply = { ...await real({ ...request, second_look: false }), provisional: !request.second_look, missing: [] };
    for (const work of reply.suggestions) work.verdict = "on-topic";
    if (!request.second_look) return reply;
    await new Promise(resume => stage.held.push(resume));
    const [first, second, ...rest] = reply.suggestions;
    const best = { ...second, verdict: "supports", evidence: [args[0]] };
    return { ...reply, suggestions: [best, { ...first, verdict: "contradicts" }, ...rest] };
};"""
_THREE_STRONG = """
stage.answer = async (route, request, real) => {
    if (route !== "suggest") return null;
    const reply = await real({ ...request, second_look: false });
    reply.suggestions.forEach((work, at) => {
        Object.assign(work, { confidence: at < 3 ? 0.3 : 0.004, verdict: "on-topic", evidence: [args[0], args[0]] });
    });
    return { ...reply, provisional: false, nothing_fits: false, missing: [args[1]] };
};"""
_VERDICTS = "return [...document.querySelectorAll('.citecue-note .citecue-verdict')].map(line => line.textContent)"
_CLIPBOARD = """
const data = Cc["@mozilla.org/widget/transferable;1"].createInstance(Ci.nsITransferable), text = {};
data.init(null);
data.addDataFlavor("text/plain");
Services.clipboard.getData(data, Services.clipboard.kGlobalClipboard);
data.getTransferData("text/plain", text);
return text.value.QueryInterface(Ci.nsISupportsString).data;"""


@pytest.fixture
def desk(desk):
    """Gives the desk with its stage set, and afterwards takes away the works that a test added."""
    desk.run(_SET_STAGE, desk.plugin)
    known = desk.run("return Zotero.Items.getAll(1, true, true, true)")
    yield desk
    desk.run(
        """const added = (await Zotero.Items.getAll(1, true, true)).filter(({ id }) => !args[0].includes(id));
        await Zotero.Items.erase(added.filter(item => item.isRegularItem()).map(({ id }) => id));""",
        known,
    )
    desk.run("stage.strike(); stage.held.forEach(resume => resume())")


def release(desk):
    desk.wait("return stage.held.length")
    desk.run("stage.held.shift()()")


def publish(desk, doi, title):
    """Has doi.org know a work, and returns its address there."""
    address = f"https://doi.org/{quote(doi, safe='')}"
    record = {"type": "article-journal", "title": title, "DOI": doi}
    desk.run("stage.records[args[0]] = args[1]", address, json.dumps(record))
    return address


def count_titled(desk, title):
    script = "return (await Zotero.Items.getAll(1)).filter(item => item.getField('title') === args[0]).length"
    return desk.run(script, title)


def list_missing(desk, reply):
    desk.run("stage.answer = route => route === 'missing' && args[0]", reply)
    open_list(desk)


def open_list(desk):
    desk.use_tools_menu("missing")


def add(desk, title, count=1):
    """Clicks a work's button once the list has been still for long enough."""
    desk.see(".citecue-papers > li", title)
    desk.run("await Zotero.Promise.delay(600)")
    script = """return [...document.querySelectorAll(".citecue-add")]
        .find(button => button.checkVisibility() && button.closest("li").textContent.includes(args[0]));"""
    desk.click(script, title, count=count)


def test_a_second_look_gives_verdicts_and_never_changes_a_key_as_it_is_pressed(desk):
    desk.run(_TWO_LOOKS, citing_sentence("It is so.", 4))
    note = start_writing(desk)
    desk.type(LOSSES)
    desk.wait("return stage.held.length")
    desk.type(f".\n{RESIDUAL}")
    second = offered(desk, "Deep Residual")[1]
    release(desk)  # This one is about the first sentence.
    desk.wait("return stage.held.length")
    desk.see(".citecue-reading")
    assert desk.see(".citecue-note li .citecue-verdict").startswith("On the topic")
    desk.run(
        """const panel = document.querySelector(".citecue-note");
        const key = { code: "Digit1", altKey: !Zotero.isMac, ctrlKey: Zotero.isMac };
        stage.draws = 0;
        new window.MutationObserver(() => {
            if (!stage.draws++) panel.previousElementSibling.dispatchEvent(new window.KeyboardEvent("keydown", key));
        }).observe(panel.querySelector(".citecue-answers"), { childList: true });"""
    )
    release(desk)
    desk.see(".citecue-refusal", "has just changed")
    assert offered(desk)[0] == second
    best, worst, *_ = desk.run(_VERDICTS)
    assert best == "Supports your claim · as cited by Elm 2020, page 4"
    assert worst.startswith("Contradicts your claim")
    desk.see_no(".citecue-reading")

    desk.add({"title": "A new item makes every view ask again"})
    desk.wait("return stage.held.length", timeout=120)
    assert (offered(desk)[0], desk.run("return stage.draws")) == (second, 1)
    desk.press(MODIFIER, "1")
    eventually(lambda: saved(desk, note)[1] == [[desk.uri(second)]], 30)


def test_three_suggestions_fit_a_weak_one_is_a_line_and_a_title_opens_its_card(desk):
    def heights():
        return desk.run("return [...document.querySelectorAll('.citecue-suggestion')].map(card => card.offsetHeight)")

    desk.run(_THREE_STRONG, citing_sentence("It is so, and so on. " * 15, 4), missing_work())
    note = start_writing(desk)
    desk.type(LOSSES)
    offered(desk, "Prospect Theory")
    short = heights()
    assert sum(short[:3]) <= desk.run("return document.querySelector('.citecue-note .citecue-answers').clientHeight")
    assert max(short[3:]) < 32
    desk.click_on(".citecue-weak .citecue-title")
    assert heights()[3] > short[0]
    assert desk.run("return ZoteroPane.getSelectedItems(true)") == [note]


def test_a_click_is_not_lost_to_an_answer_that_comes_while_the_button_is_down(desk):
    desk.run(_TWO_LOOKS, citing_sentence("It is so.", 4))
    note = start_writing(desk)
    desk.type(RESIDUAL)
    offered(desk, "Deep Residual")
    desk.wait("return stage.held.length")
    with desk.pressing("return document.querySelector('.citecue-cite')"):
        desk.run("stage.held.splice(0).forEach(resume => resume()); await Zotero.Promise.delay(4000)")
    eventually(lambda: saved(desk, note)[1] == [[desk.uri("Deep Residual")]], 30)


def test_a_missing_work_is_added_once_by_its_doi_and_the_note_stays_open(desk):
    work = missing_work()
    address = publish(desk, DOI, "Larvae adrift")
    desk.run(
        """stage.network = new Promise(resume => stage.held.push(resume));
        stage.answer = route => route === "suggest" && args[0];""",
        {"suggestions": [], "nothing_fits": True, "notices": [], "missing": [work], "provisional": False},
    )
    note = start_writing(desk)
    desk.type("Larvae drift far")
    assert "as cited by Elm 2020, page 4" in desk.see(".citecue-lacking", "Not in your library; cited for this by")
    desk.see(".citecue-lacking:not(.citecue-stale)")
    desk.press(MODIFIER, "1")
    desk.see(".citecue-refusal", "no such number")
    desk.click_on(".citecue-lacking .citecue-button", "Copy Reference")
    assert desk.wait(_CLIPBOARD) == work["reference"]
    assert desk.run("return stage.sent") == []

    add(desk, work["title"], count=2)
    desk.see(".citecue-outcome", "Looking the DOI up")
    add(desk, work["title"])
    release(desk)
    desk.see(".citecue-outcome", "Added to My Library: Larvae adrift")
    add(desk, work["title"])
    desk.see(".citecue-outcome", "Already in My Library: Larvae adrift")
    assert (count_titled(desk, "Larvae adrift"), desk.run("return stage.sent")) == (1, [[address, None]])
    assert desk.run("return ZoteroPane.getSelectedItems(true)") == [note]
    assert saved(desk, note) == ("Larvae drift far", [])


@pytest.mark.parametrize("in_tab", [False, True], ids=["pane", "tab"])
def test_many_missing_works_stay_within_the_window(desk, in_tab):
    desk.run(
        "stage.answer = async (route, request, real) => route === 'suggest' && { ...await real(request), ...args[0] }",
        {"missing": [missing_work(f"Drift {number}") for number in range(9)]},
    )
    start_writing(desk, in_tab)
    desk.type("Losses")
    desk.see(".citecue-lacking")
    if not desk.texts(".citecue-lacking[open]"):
        desk.click_on(".citecue-lacking > summary")
    height, bottom, edge = desk.run(
        """const box = [...document.querySelectorAll(".citecue-lacking")].findLast(one => one.checkVisibility());
        const { height } = box.getBoundingClientRect(), { bottom } = box.nextSibling.getBoundingClientRect();
        return [height, bottom, Math.min(window.innerHeight, box.parentNode.getBoundingClientRect().bottom)];"""
    )
    assert height > 100
    assert bottom == pytest.approx(edge, abs=1)


def test_the_list_shows_who_cites_each_work_and_what_became_of_adding_it(desk):
    citer = desk.ask("item", reference=desk.backend_id(REVIEW))["citekey"]
    names = ["unknown", "in-extra", "trashed"]
    works = [missing_work(name, f"10.5555/{name}", [citer]) for name in names] + [missing_work(MARKUP, "no DOI")]
    publish(desk, "10.5555/trashed", "Back from the trash")
    in_extra, trashed, _ = desk.add(
        {"title": "Kept"}, {"title": "Gone", "DOI": "10.5555/trashed"}, {"title": "Alike", "DOI": "10.5555/unknown2"}
    )
    desk.run(
        """const item = Zotero.Items.get(args[0]);
        item.setField("extra", "DOI: 10.5555/IN-EXTRA");
        await item.saveTx();
        await Zotero.Items.trashTx(args[1]);""",
        in_extra,
        trashed,
    )
    list_missing(desk, {"works": works, "total": 30, "notices": []})
    desk.see(".citecue-missing", "Your papers cite 30 works")
    assert desk.texts(".citecue-missing .citecue-title") == [*names, MARKUP]
    assert len(desk.texts(".citecue-add")) == 3
    outcomes = ["Zotero found nothing for 10.5555/unknown", "Already in My Library: Kept", "Added to My Library: Back"]
    for name, outcome in zip(names, outcomes, strict=True):
        add(desk, name)
        desk.see(".citecue-outcome", outcome)
    assert [url for url, _ in desk.run("return stage.sent")] == [
        f"https://doi.org/10.5555%2F{name}" for name in ("unknown", "trashed")
    ]
    desk.click_on(".citecue-citers button", citer)
    eventually(lambda: desk.selected() == [REVIEW])


def test_the_list_says_when_it_is_loading_empty_or_broken(desk):
    desk.run("stage.answer = route => route === 'missing' && new Promise(resume => stage.held.push(resume))")
    open_list(desk)
    desk.see(".citecue-missing", "Looking through")
    list_missing(desk, {"works": [], "total": 0, "notices": []})
    desk.see(".citecue-missing", "No work is known to be missing")
    list_missing(desk, {"error": {"code": "internal", "message": "The index is damaged."}})
    desk.see(".citecue-missing", "The index is damaged.")
    desk.click_on("#citecue-button")
    desk.see(".citecue-filter")
    desk.see_no(".citecue-missing")
