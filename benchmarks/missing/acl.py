"""Makes libraries of `acl` whose papers have reference lists, and cite each work as seldom as a real library's do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.common.encoder import CachedEncoder
from benchmarks.common.workspace import temporary_workspace
from benchmarks.common.writing import WritingSet
from citecue.catalogue.catalogue import Catalogue
from citecue_core.library.items import Item, TextKind
from citecue_core.store.excerpts import excerpt_hash
from citecue_core.store.full_texts import FullText, FullTextName
from citecue_core.store.index import Index, open_index
from citecue_indexer.cited.terms import parsed_list
from citecue_indexer.cited.texts import texts_to_embed
from citecue_indexer.sources.manuscripts import ManuscriptReader
from citecue_indexer.stages.cited_works import store_cited_works

_PARTS = 3


def thinned_libraries(acl: WritingSet, encoder: CachedEncoder) -> Iterator[Catalogue]:
    """Yields the library several times. Each time, another third of the works with a text have a reference list."""
    with temporary_workspace(encoder) as workspace:
        workspace.lay_out(acl)
        items = {item.citekey: item for item in workspace.catalogue({}).items.values()}
        papers = sorted(acl.earlier_papers.keys() & items.keys())
        for part in range(_PARTS):
            with open_index(workspace.home) as index:
                index.full_texts.update({}, index.full_texts.stamps())
                for paper in papers[part::_PARTS]:
                    path = workspace.home.index_database.with_name("paper.md")
                    path.write_text(acl.earlier_papers[paper], encoding="utf-8")
                    _add_list(index, path, items[paper], items)
                _find_cited_works(index, list(items.values()), encoder)
            yield Catalogue.load(workspace.home)


def _add_list(index: Index, path: Path, paper: Item, items: dict[str, Item]) -> None:
    sentences = ManuscriptReader(list).read(path)
    keys = sorted({key for one in sentences for key in one.keys if key in items} - {paper.citekey})
    citing = [replace(one, keys=tuple(str(keys.index(key)) for key in one.keys if key in keys)) for one in sentences]
    written = [f"{', '.join(items[key].authors[:1])} ({items[key].year}). {items[key].title}." for key in keys]
    text = FullText("any", TextKind.BODY, references=written, citing=[one for one in citing if one.keys])
    index.full_texts.update({FullTextName(paper.id, paper.citekey): text})
    index.full_texts.link({one.id: [items[key].id for key in keys] for one in index.full_texts.unlinked("any")}, "any")


def _find_cited_works(index: Index, items: Sequence[Item], encoder: CachedEncoder) -> None:
    store = index.references
    store.add_lists({id: parsed_list(*store.to_parse(id)) for id in store.unparsed(0)}, 0)
    store_cited_works(store, "any", items, [])
    stored = store.cited_works()
    assert stored
    texts = [text for own in texts_to_embed(stored[0], store.reference_list) for text in own]
    vectors = (one.vector for one in encoder.queries(texts))
    index.excerpts.add({excerpt_hash("citing", text): vector for text, vector in zip(texts, vectors, strict=True)})
