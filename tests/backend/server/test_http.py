import json
import sys

import pytest

from citecue.api.client import Client
from tests.support.api_description import check_exchange
from tests.support.programs import Server, citecue


class DescribedServer(Server):
    def request(self, method, path, body=None, headers=None):
        status, reply = super().request(method, path, body, headers)
        check_exchange(method, path, body, status, reply)
        return status, reply


@pytest.fixture(scope="module")
def server(sample_home):
    server = DescribedServer(sample_home.parent, "--library", "sample").wait_until_listening()
    try:
        server.settled()
        yield server
    finally:
        server.stop()


def test_the_server_says_where_it_is(server):
    assert set(server.address) == {"port", "token", "pid", "api_version"}
    assert sys.platform == "win32" or (server.home / "server.json").stat().st_mode & 0o777 == 0o600
    command = json.loads((server.home / "launch.json").read_bytes())["command"]
    assert command == [sys.executable, "-P", "-m", "citecue", "serve", "--home", str(server.home)]


def test_status_and_sync(server):
    status = server.get("status")
    assert (status["state"], status["items"], status["progress"]) == ("ready", 42, None)
    assert server.request("POST", "/v1/sync", {})[0] == 202
    assert server.get("status")["state"] == "indexing"
    assert server.settled()["state"] == "ready"


def test_a_sync_waits_for_the_end_of_a_pause(server):
    assert server.post("pause", paused=True)["paused"] is True
    status = server.post("sync")
    assert (status["state"], status["progress"]["stage"]) == ("indexing", "Paused")
    assert server.best("Dropout prevents overfitting")["citekey"] == "srivastava2014dropout"
    assert server.post("pause", paused=False)["paused"] is False
    assert server.settled()["state"] == "ready"


def test_findings_that_need_the_real_encoder_are_as_described(server):
    text = (
        "Previous studies have shown that dropout prevents overfitting in deep neural networks. See [?] and [@he2016]."
    )
    findings = server.post("check", text=text, format="markdown", thorough=True)["findings"]
    assert [finding["kind"] for finding in findings] == ["needs-citation", "needs-citation", "unknown-key"]
    assert all(finding["suggestions"] for finding in findings)


def test_items_page_and_open(server):
    everything, page = server.get("items"), server.get("items?limit=2&offset=40")
    assert (page["total"], page["items"]) == (42, everything["items"][40:])
    item = server.get(f"items/{page['items'][0]['id']}")
    assert " ".join(sentence["text"] for sentence in item["sentences"]) == item["csl"]["abstract"]


@pytest.mark.parametrize(
    ("method", "path", "body", "headers", "status", "code"),
    [
        ("GET", "/v1/status", None, {"Authorization": ""}, 401, "unauthorized"),
        ("GET", "/v1/items", None, {"Authorization": "Bearer wröng"}, 401, "unauthorized"),
        ("GET", "//v1/status", None, {"Authorization": ""}, 401, "unauthorized"),
        ("OPTIONS", "/v1/suggest", None, {"Authorization": ""}, 401, "unauthorized"),
        ("GET", "/v1/status", None, {"Host": "localhost.example.org"}, 403, "forbidden"),
        ("GET", "/hello", None, {"Host": "example.org"}, 403, "forbidden"),
        ("POST", "/v1/suggest", b'{"before": ', None, 400, "bad_request"),
        ("POST", "/v1/suggest", b"\xff", None, 400, "bad_request"),
        ("POST", "/v1/suggest", {"before": "x", "filter": {"collections": ["None"]}}, None, 400, "bad_filter"),
        ("POST", "/v1/pause", {}, None, 400, "bad_request"),
        ("GET", "/v1/items?limit=-1", None, None, 400, "bad_request"),
        ("GET", "/v1/items/unknown", None, None, 404, "not_found"),
        ("GET", "/v1/suggest", None, None, 405, "method_not_allowed"),
    ],
)
def test_errors_are_json(server, method, path, body, headers, status, code):
    got, reply = server.request(method, path, body, headers)
    assert (got, reply["error"]["code"]) == (status, code)
    assert reply["error"]["message"]


def test_the_command_prints_what_the_route_returns_with_or_without_the_server(server, sample_home):
    text = "Dropout prevents overfitting"
    expected = server.post("suggest", before=text, limit=5)
    for home in (server.home, sample_home):
        assert json.loads(citecue("suggest", text, "--json", "--home", home).stdout) == expected


def test_a_second_server_on_the_home_is_refused_and_harms_nothing(server):
    assert (
        f"port {server.address['port']}"
        in citecue("serve", "--library", "sample", "--home", server.home, status=1).stderr
    )
    assert Client.find(server.home).address.token == server.address["token"]


def test_a_port_that_is_taken(server, tmp_path):
    done = citecue("serve", "--library", "sample", "--home", tmp_path, "--port", server.address["port"], status=1)
    assert "--port 0" in done.stderr


def test_a_client_does_not_trust_another_server_on_the_port(server, tmp_path):
    (tmp_path / "server.json").write_text(
        json.dumps(server.address | {"token": "of the dead server"}), encoding="utf-8"
    )
    assert Client.find(tmp_path) is None


def test_search_moves_and_items_agree(server):
    found = server.post("search", query="turning neurons off", moves=["method", "objective"], limit=3)["results"]
    assert (len(found), found[0]["citekey"]) == (3, "srivastava2014dropout")
    item = server.get(f"items/{found[0]['id']}")
    assert found[0]["sentences"][0] in item["sentences"]
    tagged = server.post("moves", text=item["csl"]["abstract"])["sentences"]
    assert [sentence["text"] for sentence in tagged] == [sentence["text"] for sentence in item["sentences"]]
    assert json.loads(citecue("show", "srivastava2014dropout", "--json", "--home", server.home).stdout) == item


def test_an_invitation_gives_the_token_once(server):
    def accept(code):
        return server.request("POST", "/session", None, {"Authorization": "", "CiteCue-Invitation": code})

    link = server.post("invitations")["url"]
    assert server.address["token"] not in link + server.output
    assert accept("guess")[0] == accept("")[0] == 401
    assert accept(link.rpartition("=")[2]) == (200, {"token": server.address["token"]})
    assert accept(link.rpartition("=")[2])[0] == 401


def test_an_invitation_leads_only_to_an_address_within_the_page(server):
    link = server.post("invitations", address="#/search?q=süße naps")["url"]
    assert "naps" not in link
    headers = {"Authorization": "", "CiteCue-Invitation": link.rpartition("=")[2]}
    assert server.request("POST", "/session", None, headers)[1]["address"] == "#/search?q=süße naps"
    for address in ("", "/v1/items", "//elsewhere.invalid/#/", "javascript:0//#/", "#invitation=x", "#/a\n", " #/a"):
        status, reply = server.request("POST", "/v1/invitations", {"address": address})
        assert (status, "“address” must be" in reply["error"]["message"]) == (400, True)
