import os
import re
import shutil

import pytest

from tests.support.zotero_desk import Desk

# Zotero prints these for any plugin's column, for any plugin with strings, and as notes and readers close.
# A build may also lack the reader's document worker, which the plugin never calls. It also logs each lookup that fails.
_NOT_OURS = re.compile(
    r"property is deprecated|uncaught exception: undefined|removeController|/reader[./]|[Dd]ocument.worker"
    r"|No items returned from any translator"
)


def watch_first_run(desk):
    """Returns each state of the filter's status, bar and summary, until the library is indexed."""
    desk.run(
        """const panel = document.querySelector(".citecue-filter"), seen = window.firstRun = [];
        const part = selector => panel.querySelector(selector);
        new window.MutationObserver(() => {
            const words = [".citecue-status", ".citecue-answers > p"].map(one => part(one)?.textContent ?? "");
            seen.push([...words, part("progress")?.value ?? null]);
        }).observe(panel, { childList: true, subtree: true });"""
    )
    desk.wait_until_indexed()
    return desk.run("return window.firstRun")


@pytest.fixture(scope="session")
def shared_desk(zotero_program, request, tmp_path_factory):
    """Gives one Zotero for all tests. Only the plugin starts its backend."""
    encoders = request.getfixturevalue("sample_home") / "encoders"
    with Desk(zotero_program, tmp_path_factory.mktemp("desk")) as desk:
        shutil.copytree(encoders, desk.home / "encoders", copy_function=os.link, dirs_exist_ok=True)
        desk.add_sample_library()
        desk.install_plugin()
        desk.see(".citecue-filter")
        desk.type("neural network")
        desk.first_run = watch_first_run(desk)
        yield desk


@pytest.fixture
def desk(shared_desk, request):
    """Gives Zotero at the top of its library, with nothing open. It leaves a screenshot of each test in its folder."""
    desk = shared_desk
    desk.wait_until_indexed()
    desk.run("Zotero_Tabs.closeAll(); document.querySelector('.citecue-under-list .citecue-icon')?.click()")
    desk.set("folded", "")
    desk.show_collection()
    desk.run("ZoteroPane.itemsView.selection.clearSelection()")
    earlier = set(desk.errors())
    yield desk
    desk.screenshot(desk.folder / f"{re.sub(r'[^a-z]+', '_', request.node.name)}.png")
    assert [error for error in desk.errors() if error not in earlier and not _NOT_OURS.search(error)] == []
