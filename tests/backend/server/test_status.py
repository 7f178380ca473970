from citecue.catalogue.catalogue import Catalogue
from citecue.server.scheduler import SyncState
from citecue.server.status import SyncOutcome, status_reply
from tests.support.fakes import Indexer


def test_a_guessed_encoding_is_named(tmp_path):
    library = tmp_path / "refs.ris"
    library.write_bytes("TY  - BOOK\nTI  - Les prés salés et les marées d'été\nER  - \n".encode("cp1252"))
    indexer = Indexer(tmp_path, library)
    indexer.sync()
    catalogue = Catalogue.load(indexer.home)
    problems = SyncOutcome().problems(catalogue)
    (notice,) = status_reply(SyncState(False, None), catalogue, None, [], problems, str(library), {}).notices
    assert "refs.ris" in notice
    assert "read as Windows-1252" in notice
