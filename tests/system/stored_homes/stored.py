"""Gathers what a user would miss if a stored home did not open whole."""

from citecue_core.store import drafts
from citecue_core.store.schema import DRAFTS, INDEX, REVIEWS, USER
from tests.support.routes import ask, show_item


def archive_name():
    return f"index-{INDEX.version}-user-{USER.version}-drafts-{DRAFTS.version}-reviews-{REVIEWS.version}.zip"


def replies(engine):
    items = {item.citekey: show_item(engine, id) for id, item in engine.catalogue.items.items()}
    quoted = ask("search", engine, {"query": "lumpfish abandon their nests", "limit": 1})["results"][0]
    with drafts.open_drafts(engine.home) as store:
        texts = [store.read(summary.id)[1] for summary in store.summaries()]
    merged = ask("duplicates", engine, {})["merged"]
    return {
        "drafts": texts,
        "reviews": [_review(engine, one["id"]) for one in ask("reviews", engine, {})["reviews"]],
        "old_keys": {key: item["old_citekeys"] for key, item in items.items() if item["old_citekeys"]},
        "merged": [sorted(item["citekey"] for item in work["items"]) for work in merged],
        "items": {key: _kept(item) for key, item in items.items()},
        "embedded": engine.catalogue.abstracts.embedded,
        "has_graph_model": engine.catalogue.citation_index().model is not None,
        "passage": [quoted["citekey"], quoted["sentences"][0]["text"]],
        "suggestion": ask("suggest", engine, {"before": "Shortcuts ease training"})["suggestions"][0]["citekey"],
        "filing": {r["citekey"]: r["proposals"][0]["path"] for r in ask("file", engine, {})["results"]},
    }


def _review(engine, id):
    table = ask("review", engine, {"review": id, "seconds": 30})
    own_words = {row["citekey"]: [cell["text"] for cell in row["cells"] if cell["chosen"]] for row in table["rows"]}
    excluded = [paper["citekey"] for paper in table["excluded"]]
    return [table["name"], [column["question"] for column in table["columns"]], own_words, excluded]


def _kept(item):
    return {
        **{name: item[name] for name in ("id", "title", "authors", "year", "csl", "collections")},
        "sentences": [{name: own[name] for name in ("text", "move", "corrected")} for own in item["sentences"]],
        **{name: [other["citekey"] for other in item[name]] for name in ("cites", "cited_by")},
    }
