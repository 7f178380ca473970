from types import SimpleNamespace

from citecue.api import routes
from citecue.api.client import Client
from citecue.lsp.connection import Connection


def test_a_slow_round_of_a_check_is_waited_for_longer_than_a_completion(tmp_path, monkeypatch):
    monkeypatch.setattr(Client, "find", lambda *_: SimpleNamespace(call=lambda route, request, seconds: seconds))
    connection = Connection(tmp_path)
    assert connection.ask(routes.CHECK, None) >= 5 * connection.ask(routes.COMPLETE, None)
