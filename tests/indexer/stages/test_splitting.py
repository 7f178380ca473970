import sqlite3
from contextlib import closing

from citecue_core.moves.abstracts import AbstractSentence
from citecue_core.moves.corrections import ANY_ITEM, Correction
from citecue_core.moves.labels import Move
from citecue_core.store.index import open_index
from citecue_core.store.user import open_user_data
from citecue_indexer.stages import abstracts
from tests.support.fakes import Indexer, paper, write_library

FRENCH, ENGLISH = "Objectif : Dormir. Résultats : Nous dormons.", "Naps help. We nap."


def test_only_what_is_now_split_otherwise_is_embedded_again_and_keeps_its_corrections(tmp_path, monkeypatch):
    records = paper("fr", "Siestes") | {"abstract": FRENCH}, paper("en", "Naps") | {"abstract": ENGLISH}
    indexer = Indexer(tmp_path, write_library(tmp_path / "library.json", *records))
    with monkeypatch.context() as earlier:
        earlier.setattr(
            abstracts,
            "abstract_sentences",
            lambda text: [*map(AbstractSentence, text.replace(". ", ".\n").split("\n"))],
        )
        indexer.sync()
    with closing(sqlite3.connect(indexer.home.index_database)) as db, db:
        db.execute("DELETE FROM meta WHERE name = 'splitting'")
    with open_user_data(indexer.home) as user:
        user.correct([Correction(ANY_ITEM, "Résultats : Nous dormons.", Move.CONCLUSION)])

    assert (indexer.sync().embedded, indexer.encoder.titles) == (1, ["Siestes"])
    with open_index(indexer.home) as index, open_user_data(indexer.home) as user:
        sentences, moves, _ = index.embeddings.abstracts()[indexer.by_title()["Siestes"].text_hash].read()
        assert ([one.text for one in sentences], len(moves)) == (["Dormir.", "Nous dormons."], 2)
        assert (indexer.by_title()["Siestes"].id, "Nous dormons.", Move.CONCLUSION) in user.corrections()
    assert indexer.sync().embedded == 0
