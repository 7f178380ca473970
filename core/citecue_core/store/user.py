"""Opens `user.sqlite`, which holds what cannot be rebuilt from the library: citekeys, corrections and decisions."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict

from citecue_core.home import Home
from citecue_core.library.citekeys.ledger import KeyHolder, Ledger, RememberedRecord
from citecue_core.library.exclusions import Exclusion
from citecue_core.library.guesses import RecordCorrection
from citecue_core.moves.corrections import Correction
from citecue_core.moves.labels import Move
from citecue_core.store.database import connect
from citecue_core.store.pdf_keys import PdfKeys
from citecue_core.store.schema import USER

_REPLACED_OR_DECIDED_RECORDS = """
    SELECT * FROM records WHERE (NOT is_present AND successor != '') OR id IN (
        SELECT one FROM decisions UNION SELECT other FROM decisions
    )
"""
_OLD_KEYS = """
    SELECT holders.* FROM holders LEFT JOIN records ON records.id = item
    WHERE records.citekey IS NOT holders.citekey OR (NOT is_present AND successor != '') ORDER BY holders.rowid
"""
_REMOVE_CORRECTION = "DELETE FROM move_corrections WHERE (item, sentence, move) = (?, ?, ?)"


class UserData:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self.pdf_keys = PdfKeys(db)

    def key_history(self) -> Ledger:
        """Returns the part of the ledger that answers need: old keys, records that are gone, and decisions."""
        with self._db:
            self._db.execute("BEGIN")
            return self._ledger(_REPLACED_OR_DECIDED_RECORDS, _OLD_KEYS)

    @contextmanager
    def changing_ledger(self) -> Iterator[Ledger]:
        """Gives the whole ledger, and stores what is changed in it. The indexer and the server take turns at this."""
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            ledger = self._ledger("SELECT * FROM records", "SELECT * FROM holders ORDER BY rowid")
            records, holders, decisions = dict(ledger.records), dict(ledger.holders), dict(ledger.decisions)
            yield ledger
            self._db.executemany(
                "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                ((id, *record) for id, record in ledger.records.items() if records.get(id) != record),
            )
            self._db.executemany(
                "INSERT INTO holders VALUES (?1, ?2, ?3) ON CONFLICT (citekey) DO UPDATE SET item = ?2, source = ?3",
                ((key, *holder) for key, holder in ledger.holders.items() if holders.get(key) != holder),
            )
            if ledger.decisions != decisions:
                self._db.execute("DELETE FROM decisions")
                rows = ((*ids, is_same) for ids, is_same in ledger.decisions.items())
                self._db.executemany("INSERT INTO decisions VALUES (?, ?, ?)", rows)

    def decisions(self) -> dict[tuple[str, str], bool]:
        """Returns, for each pair of records that the user split or joined, whether they are the same work."""
        rows = self._db.execute("SELECT one, other, is_same FROM decisions ORDER BY rowid")
        return {(one, other): bool(is_same) for one, other, is_same in rows}

    def left_out(self) -> dict[str, Exclusion]:
        """Returns what each name in the setting meant when it was last found."""
        try:
            return {name: Exclusion(**json.loads(meant)) for name, meant in self._db.execute("SELECT * FROM left_out")}
        except (ValueError, TypeError) as error:
            raise sqlite3.DataError(error) from error

    def set_left_out(self, by_name: Mapping[str, Exclusion]) -> None:
        if by_name != self.left_out():
            with self._db:
                self._db.execute("DELETE FROM left_out")
                rows = ((name, json.dumps(asdict(meant))) for name, meant in by_name.items())
                self._db.executemany("INSERT INTO left_out VALUES (?, ?)", rows)

    def corrections(self) -> list[Correction]:
        """Returns the corrected moves, oldest first. A sentence goes by its text, which outlasts edits around it."""
        rows = self._db.execute("SELECT item, sentence, move FROM move_corrections ORDER BY rowid")
        try:
            return [Correction(item, sentence, Move(move)) for item, sentence, move in rows]
        except ValueError as error:
            raise sqlite3.DataError(error) from error

    def correct(self, new: Iterable[Correction], instead_of: Iterable[Correction] = ()) -> None:
        """Stores corrections of moves and removes others, in one transaction."""
        with self._db:
            self._db.executemany(_REMOVE_CORRECTION, instead_of)
            self._db.executemany("INSERT OR REPLACE INTO move_corrections VALUES (?, ?, ?)", new)

    def assign_correction(self, correction: Correction, ids: Iterable[str]) -> None:
        """Gives a correction that names no paper to these items. What the user has chosen for one since then stays."""
        query = """
            INSERT OR IGNORE INTO move_corrections
            SELECT ?, sentence, move FROM move_corrections WHERE (item, sentence, move) = (?, ?, ?)
        """
        with self._db:
            self._db.executemany(query, ((id, *correction) for id in ids))
            self._db.execute(_REMOVE_CORRECTION, correction)

    def record_corrections(self) -> dict[str, RecordCorrection]:
        """Returns what the user has said of guessed records, by the item's id."""
        rows = self._db.execute("SELECT * FROM record_corrections")
        try:
            return {id: RecordCorrection(json.loads(csl), bool(is_confirmed)) for id, csl, is_confirmed in rows}
        except ValueError as error:
            raise sqlite3.DataError(error) from error

    def correct_record(self, id: str, correction: RecordCorrection) -> None:
        with self._db:
            row = id, json.dumps(correction.values), correction.is_confirmed
            self._db.execute("INSERT OR REPLACE INTO record_corrections VALUES (?, ?, ?)", row)

    def dismissed(self) -> set[str]:
        """Returns the ids of the findings that the user has dismissed. Each is a hash, so no draft's text is kept."""
        return {id for (id,) in self._db.execute("SELECT finding FROM dismissals")}

    def set_dismissed(self, ids: Iterable[str], is_dismissed: bool) -> None:
        add, remove = "INSERT OR IGNORE INTO dismissals VALUES (?)", "DELETE FROM dismissals WHERE finding = ?"
        with self._db:
            self._db.executemany(add if is_dismissed else remove, ((id,) for id in ids))

    def _ledger(self, records: str, holders: str) -> Ledger:
        return Ledger(
            {id: RememberedRecord(*rest) for id, *rest in self._db.execute(records)},
            {citekey: KeyHolder(*rest) for citekey, *rest in self._db.execute(holders)},
            self.decisions(),
        )


@contextmanager
def open_user_data(home: Home) -> Iterator[UserData]:
    with connect(home.user_database, USER) as db:
        yield UserData(db)
