"""Stores a small home in today's formats, with what it answers: `python -m tests.system.stored_homes.record`.

Run it when a format's version goes up, and commit the new archive. An older one is never made again.
"""

import json
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from citecue.engine import load_engine
from citecue.server.homes import SAMPLE_LIBRARY
from citecue_core.home import Home
from citecue_core.store.drafts import DraftEdit, open_drafts
from tests.support.citing_library import CLAIM
from tests.support.programs import citecue
from tests.support.routes import ask
from tests.system.stored_homes.stored import archive_name, replies

RECORDS = json.loads(SAMPLE_LIBRARY.read_bytes())[:16]
PAPER = f"""1 Introduction

Very deep networks became trainable with shortcuts between their layers [1].
They are commonly optimised with adaptive estimates of the gradient's moments [2].

2 Results

{CLAIM}

References

[1] He, K. and others (2016). Deep Residual Learning for Image Recognition. CVPR, 770-778.
[2] Kingma, D. P. and Ba, J. (2015). Adam: A Method for Stochastic Optimization. ICLR.
[3] Dogwood, D. (1999). Larval drift along open coasts of the north. Ocean Notes, 2, 5-17.
"""


def write_sources(folder):
    records, entries = RECORDS, []
    for number, record in enumerate(records):
        fields = {
            "title": record["title"],
            "author": " and ".join(name.get("family") or f"{{{name['literal']}}}" for name in record["author"]),
            "year": record["issued"]["date-parts"][0][0],
            "abstract": record["abstract"].replace("%", r"\%"),
            "groups": record["keyword"] if number % 8 else "",
            "file": "paper.txt" if number == 1 else "",
        }
        # The key is taken, so that the item gets a made-up one.
        key = records[-2]["id"] if record is records[-1] else record["id"]
        entries.append(f"@article{{{key},\n" + "".join(f"  {n} = {{{v}}},\n" for n, v in fields.items() if v) + "}\n")
    (folder / "library.bib").write_text("".join(entries), encoding="utf-8")
    (folder / "paper.txt").write_text(PAPER, encoding="utf-8")
    (folder / "manuscripts").mkdir()
    for name, opening in (("first", "We build on"), ("second", "Our work follows")):
        text = "\n\n".join(f"{opening} {record['title'].lower()} [@{record['id']}]." for record in records[:-1])
        (folder / "manuscripts" / f"{name}.md").write_text(text, encoding="utf-8")


def record(folder):
    write_sources(folder)
    home = Home(folder / "home")
    sources = "--library", folder / "library.bib", "--manuscripts", folder / "manuscripts"
    citecue("index", "--home", home.folder, *sources, "--encoder", "english", "--judge", "off")
    library = folder / "library.bib"
    library.write_text(library.read_text("utf-8").replace("{vaswani2017attention,", "{transformer,"), "utf-8")
    citecue("index", "--home", home.folder)
    citecue("duplicates", "--home", home.folder, "--join", *(record["id"] for record in RECORDS[11:13]))
    with open_drafts(home) as drafts:
        drafts.save(DraftEdit("first", "Shortcuts ease training [@he2016deep].", "markdown"))
    engine = load_engine(home)
    sentence = replies(engine)["items"]["he2016deep"]["sentences"][0]["text"]
    ask("corrections", engine, {"item": "he2016deep", "sentence": sentence, "move": "conclusion"})
    keys = ["he2016deep", "transformer"]
    table = {"review": ask("createReview", engine, {"name": "Nets", "items": keys, "questions": ["data set"]})["id"]}
    ask("changeCell", engine, table | {"item": keys[0], "column": "data set", "to": "words", "text": "Photographs"})
    ask("changeReview", engine, table | {"exclude": keys[1:]})
    (folder / "replies.json").write_text(json.dumps(replies(engine)), encoding="utf-8")

    shutil.rmtree(home.encoders)
    with zipfile.ZipFile(Path(__file__).with_name(archive_name()), "x", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(folder.rglob("*.*")):
            if path.suffix != ".lock":
                archive.write(path, path.relative_to(folder))


with tempfile.TemporaryDirectory() as scratch:
    record(Path(scratch))
