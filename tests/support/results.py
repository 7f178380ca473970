"""Makes up a search's reply, for the tests of what shows it. They then hold however the papers are ranked."""

from msgspec.structs import asdict, replace

from citecue.api import replies
from citecue.catalogue.lookup import find_item
from citecue.features.present import present_item
from citecue_core.moves.labels import Move

SUMMARY = "Some of the papers match."
ABSTRACT = replies.Sentence(
    text="Adults slept.", move=Move.METHOD, confidence=0.9, coresc=None, heading="", corrected=False
)
TITLE = replies.Quote(
    text="Naps",
    marked=None,
    verbatim=True,
    kind="title",
    source="title",
    move=None,
    page=None,
    link=None,
    corrected=False,
)
NOTE = replace(TITLE, text="Ask Ada.", kind="note", source="your note")
PAGE = replace(
    TITLE, text="Recall rose.", kind="body", source="page 4", move=Move.RESULT, page=4, link="file:///home/ada/a.pdf"
)


def result(citekey, *sentences, close=True):
    return citekey, list(sentences), close


def answer_with(monkeypatch, target, *results):
    """Replaces the search at `target` with one that finds these results. Returns the list of its requests."""
    asked = []

    def search(engine, request):
        asked.append(request)
        papers = [
            replies.SearchResult(**asdict(present_item(find_item(engine.catalogue, key))), sentences=own, close=close)
            for key, own, close in results
        ]
        matches = [paper for paper in papers if paper.close]
        listed = [*matches, *papers[len(matches) :][: request.others]][: request.limit]
        return replies.SearchResults(
            results=listed,
            total=len(listed),
            matches=len(matches),
            without_text=0,
            summary=SUMMARY,
            coresc_labels=[],
            notices=[],
        )

    monkeypatch.setattr(target, search)
    return asked
