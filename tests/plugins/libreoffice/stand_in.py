"""Stands in for the backend. It records what it is sent, and answers what and when a test likes."""

import json
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from citecue.api.discovery import Address


def suggestion(name, title="A title", confidence=0.5, quote="A quote."):
    evidence = [{"text": quote, "kind": "body", "source": "page 4", "move": None}]
    item = {"id": name, "authors": [name], "year": 2020, "title": title, "csl": {}}
    return item | {"confidence": confidence, "evidence": evidence}


class StandIn(ThreadingHTTPServer):
    def __init__(self, home):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests = {}  # Each route has its last body here.
        self.times = {}  # Each route has the time of its last request here.
        self.is_silent = False
        self.has_looked = Event()  # The reply to a second look waits for this.
        self.replies = {
            "status": {"state": "ready", "edition": "1", "progress": None, "library": "/zotero"},
            "suggest": {"suggestions": [suggestion("Lee")], "nothing_fits": False, "notices": [], "missing": []},
            "cite": {"error": {"code": "not_found", "message": "The library has no such item."}},
        }
        written = {"port": self.server_port, "token": "secret", "pid": 1, "api_version": 1}
        (home / "server.json").write_text(json.dumps(written), encoding="utf-8")
        self.address = Address.read(home)
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    is_proved = False  # Each connection needs its own proof.

    def do_GET(self):
        route, _, challenge = self.path.removeprefix("/v1/").partition("?challenge=")
        self.server.requests[route] = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "null")
        self.server.times[route] = time.monotonic()
        assert challenge or self.is_proved
        self.is_proved = bool(challenge)
        if route == "suggest" and self.server.is_silent:
            self.rfile.read()  # This waits until the other side gives up.
            return
        if route == "suggest" and self.server.requests[route].get("second_look"):
            route = "second look"
            self.server.has_looked.wait(60)
        reply = {"proof": self.server.address.proof(challenge)} if challenge else self.server.replies[route]
        if route == "cite" and not self.server.requests[route]["items"]:
            reply = {"joins": None}
        self.send_response(404 if reply.get("error") else 200)
        body = json.dumps(reply).encode()
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass
