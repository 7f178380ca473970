import json
import os
import shutil
from pathlib import Path

import pytest

from citecue.engine import load_engine
from citecue_core.home import Home
from tests.support.programs import citecue
from tests.system.stored_homes.stored import archive_name, replies

ARCHIVES = {path.name: path for path in sorted(Path(__file__).parent.glob("*.zip"))}
NOTHING_YET = {"drafts": [], "reviews": [], "old_keys": {}, "merged": []}  # The oldest home has none of these.


def but_for_tags(kept):
    """A newer tagger may change any move that the user did not choose, but must leave none without one."""
    for item in kept["items"].values():
        item["sentences"] = [
            one if one["corrected"] else one | {"move": bool(one["move"])} for one in item["sentences"]
        ]
    return kept


def test_todays_formats_have_a_stored_home():
    assert archive_name() in ARCHIVES, "run python -m tests.system.stored_homes.record"


@pytest.mark.parametrize("name", ARCHIVES)
def test_a_stored_home_opens_whole_and_syncs_with_nothing_embedded_again(name, tmp_path, sample_home):
    shutil.unpack_archive(ARCHIVES[name], tmp_path)
    home = Home(tmp_path / "home")
    shutil.copytree(sample_home / "encoders", home.encoders, copy_function=os.link)
    recorded = json.loads((tmp_path / "replies.json").read_bytes())
    assert recorded["items"]["he2016deep"]["sentences"][0]["corrected"]
    assert home.settings().encoder == "english"
    assert replies(load_engine(home)) == NOTHING_YET | recorded

    sources = "--library", tmp_path / "library.bib", "--manuscripts", tmp_path / "manuscripts"
    summary = json.loads(citecue("index", "--home", home.folder, *sources, "--json").stdout)
    assert (summary["added"], summary["removed"], summary["embedded"]) == (0, 0, 0)
    assert but_for_tags(replies(load_engine(home))) == but_for_tags(NOTHING_YET | recorded)
