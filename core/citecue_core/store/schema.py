"""Defines the tables of the databases, from the first version of each that was released.

To change one, add a migration under the next number, and record a new stored home for the tests. A released
migration is never edited. Rows are inserted by position, so the order of the columns matters.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from citecue_core.errors import DamagedCacheError, DamagedIndexError, HomeError


@dataclass(frozen=True)
class Schema:
    migrations: Mapping[int, str]  # These statements lead to each version. The first ones make a new database.
    if_damaged: str  # This advice ends the message about a damaged file.
    if_too_old: str = ""  # This advice ends the message about a file that is older than the first migration.
    damage_error: type[HomeError] = HomeError

    @property
    def oldest(self) -> int:
        return min(self.migrations)

    @property
    def version(self) -> int:
        return max(self.migrations)


_INDEX_4 = """
    CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE items (
        id TEXT PRIMARY KEY, card TEXT NOT NULL, title_terms BLOB NOT NULL, terms BLOB NOT NULL, csl BLOB NOT NULL
    );

    CREATE TABLE embeddings (text_hash TEXT PRIMARY KEY, vector BLOB NOT NULL, sentences TEXT NOT NULL);
    CREATE TABLE details (
        text_hash TEXT PRIMARY KEY, title_vector BLOB NOT NULL, matcher_vector BLOB NOT NULL,
        sentence_vectors BLOB NOT NULL, phrases BLOB NOT NULL
    );
    CREATE TABLE tags (text_hash TEXT PRIMARY KEY, tags TEXT NOT NULL);

    CREATE TABLE manuscripts (path TEXT PRIMARY KEY, stamp TEXT NOT NULL, citing TEXT NOT NULL);
    CREATE TABLE documents (
        id INTEGER PRIMARY KEY, item TEXT NOT NULL, name TEXT NOT NULL, stamp TEXT NOT NULL, kind TEXT NOT NULL,
        attachment TEXT NOT NULL, abstract TEXT NOT NULL, problem TEXT NOT NULL, linked_to TEXT NOT NULL DEFAULT '',
        targets TEXT NOT NULL DEFAULT '[]', refs TEXT NOT NULL, citing TEXT NOT NULL, UNIQUE (item, name)
    );
    CREATE TABLE passages (
        id INTEGER PRIMARY KEY AUTOINCREMENT, document INTEGER NOT NULL, page INTEGER, sentences TEXT NOT NULL,
        terms BLOB NOT NULL, hash TEXT, places TEXT, moves TEXT
    );
    CREATE INDEX passages_of_document ON passages (document);
    CREATE INDEX untagged_passages ON passages (id) WHERE places IS NOT NULL AND moves IS NULL;
    CREATE TABLE excerpts (hash TEXT PRIMARY KEY, vector BLOB NOT NULL);
    CREATE TABLE zones (hash TEXT, scheme TEXT, tags TEXT NOT NULL, PRIMARY KEY (scheme, hash));

    CREATE TABLE models (name TEXT PRIMARY KEY, arrays BLOB NOT NULL);
    CREATE TABLE filing (library TEXT PRIMARY KEY, basis TEXT NOT NULL, arrays BLOB NOT NULL);
    CREATE TABLE proposals (item TEXT PRIMARY KEY, text_hash TEXT NOT NULL, proposals TEXT NOT NULL)
"""
# Files and manuscripts are read again, for their exact wording. A file keeps a stamp, since only notes have none.
_INDEX_5 = """
    UPDATE documents SET stamp = 'unquoted ' || stamp WHERE stamp != '';
    UPDATE manuscripts SET stamp = '';
    ALTER TABLE documents ADD COLUMN written_abstract TEXT NOT NULL DEFAULT '{}';
    ALTER TABLE passages ADD COLUMN wording TEXT;
    CREATE TABLE guesses (item TEXT PRIMARY KEY, guess TEXT NOT NULL);
    CREATE TABLE reference_lists (
        id INTEGER PRIMARY KEY AUTOINCREMENT, document INTEGER NOT NULL UNIQUE, version INTEGER NOT NULL,
        entries TEXT NOT NULL, terms BLOB NOT NULL
    );
    CREATE TABLE cited_works (arrays BLOB NOT NULL, held TEXT NOT NULL);
    CREATE TABLE cited_terms (term INTEGER PRIMARY KEY, works BLOB NOT NULL, counts BLOB NOT NULL)
"""
INDEX = Schema(
    {4: _INDEX_4, 5: _INDEX_5},
    if_damaged="`citecue index` or a running server builds another. Your corrections and citekeys are kept.",
    if_too_old="Move it away, and `citecue index` builds another. Your corrections and citekeys are kept.",
    damage_error=DamagedIndexError,
)

_USER_2 = """
    CREATE TABLE citekeys (item_id TEXT PRIMARY KEY, citekey TEXT NOT NULL UNIQUE);
    CREATE TABLE corrections (sentence TEXT PRIMARY KEY, move TEXT NOT NULL)
"""
# Version 2 held made-up keys only. The next sync takes the other keys and the records from the index.
# Its corrections named no item, and the next sync finds those too.
_USER_3 = """
    CREATE TABLE holders (citekey TEXT PRIMARY KEY, item TEXT NOT NULL, source TEXT NOT NULL);
    INSERT INTO holders SELECT citekey, item_id, '' FROM citekeys;
    DROP TABLE citekeys;
    CREATE TABLE move_corrections (item TEXT, sentence TEXT, move TEXT NOT NULL, PRIMARY KEY (item, sentence));
    INSERT INTO move_corrections SELECT '', sentence, move FROM corrections;
    DROP TABLE corrections;
    CREATE TABLE records (
        id TEXT PRIMARY KEY, library TEXT NOT NULL, key TEXT NOT NULL, read_as TEXT NOT NULL, citekey TEXT NOT NULL,
        description TEXT NOT NULL, is_present INTEGER NOT NULL, successor TEXT NOT NULL
    );
    CREATE TABLE decisions (one TEXT, other TEXT, is_same INTEGER NOT NULL, PRIMARY KEY (one, other));
    CREATE TABLE left_out (name TEXT PRIMARY KEY, meant TEXT NOT NULL);
    CREATE TABLE pdf_files (stamp TEXT PRIMARY KEY, digest TEXT NOT NULL, key TEXT NOT NULL, fault TEXT NOT NULL);
    CREATE TABLE pdf_versions (fingerprint TEXT PRIMARY KEY, key TEXT NOT NULL);
    CREATE TABLE record_corrections (item TEXT PRIMARY KEY, csl TEXT NOT NULL, is_confirmed INTEGER NOT NULL);
    CREATE TABLE dismissals (finding TEXT PRIMARY KEY)
"""
USER = Schema(
    {2: _USER_2, 3: _USER_3},
    if_damaged="It holds your corrections and citekeys. Restore it from a backup, or move it away to start afresh.",
    if_too_old="It holds the citekeys that CiteCue made up. Move it away to start afresh.",
)

# The text comes last, so that listing the drafts does not read it.
_DRAFTS_1 = """
    CREATE TABLE drafts (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, format TEXT NOT NULL, title TEXT NOT NULL,
        characters INTEGER NOT NULL, revision TEXT NOT NULL, saved REAL NOT NULL,
        editor TEXT NOT NULL, number INTEGER NOT NULL, text TEXT NOT NULL
    )
"""
DRAFTS = Schema(
    {1: _DRAFTS_1},
    if_damaged="It holds the web page's drafts. Restore it from a backup, or move it away to start afresh.",
)

_REVIEWS_1 = """
    CREATE TABLE reviews (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, search TEXT NOT NULL, columns TEXT NOT NULL, changed REAL NOT NULL
    );
    CREATE TABLE papers (
        number INTEGER PRIMARY KEY, review TEXT NOT NULL, item TEXT NOT NULL, is_included INTEGER NOT NULL,
        UNIQUE (review, item)
    );
    CREATE TABLE cells (
        number INTEGER PRIMARY KEY, review TEXT NOT NULL, item TEXT NOT NULL, column_id TEXT NOT NULL,
        kind TEXT NOT NULL, parts TEXT NOT NULL, source TEXT NOT NULL, UNIQUE (review, item, column_id)
    );
    CREATE TABLE found (
        review TEXT, item TEXT, column_id TEXT, basis TEXT NOT NULL, quote TEXT NOT NULL,
        PRIMARY KEY (review, item, column_id)
    )
"""
REVIEWS = Schema(
    {1: _REVIEWS_1},
    if_damaged="It holds your review tables. Restore it from a backup, or move it away to start afresh.",
)

_COMPUTED_1 = "CREATE TABLE outputs (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, value BLOB NOT NULL)"
COMPUTED = Schema({1: _COMPUTED_1}, if_damaged="It is made anew.", damage_error=DamagedCacheError)
