"""Plays an editor's side of the protocol, talking to a real `citecue lsp`. In a text, ‸ marks the cursor."""

import itertools
import json
import re
import subprocess
import threading
from pathlib import Path

from tests.support.programs import COMMAND, eventually

CURSOR = "‸"
_UNIT = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    def __init__(self, home, encoding="utf-16", opens_links=True, **options):
        self.encoding, self.texts, self.answer = encoding, {}, None
        self._heard, self._replies, self._ids, self._writing = [], {}, itertools.count(), threading.Lock()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen([*COMMAND, "lsp", "--home", str(home)], **pipes)
        threading.Thread(target=self._listen, daemon=True).start()
        capabilities = {
            "general": {"positionEncodings": [encoding]},
            "window": {"workDoneProgress": True, "showDocument": {"support": opens_links}},
            "textDocument": {
                "hover": {"contentFormat": ["markdown"]},
                "completion": {"completionItem": {"documentationFormat": ["markdown"]}},
            },
        }
        self.request("initialize", processId=None, capabilities=capabilities, initializationOptions=options)
        self.notify("initialized")

    def quit(self):
        self.request("shutdown")
        self.notify("exit")
        return self.process.wait(20)

    def notify(self, method, **params):
        self._send({"method": method, "params": params})

    def request(self, method, **params):
        id = next(self._ids)
        self._send({"id": id, "method": method} | ({"params": params} if params else {}))
        eventually(lambda: id in self._replies or self.process.poll() is not None, 30)
        reply = self._replies[id]
        assert "error" not in reply, reply["error"]
        return reply.get("result")

    def heard(self, method):
        return [message["params"] for message in self._heard if message["method"] == method]

    def forget(self):
        for uri in self.texts:
            self.notify("textDocument/didClose", textDocument={"uri": uri})
        self.texts, self._heard, self.answer = {}, [], None

    def write(self, path, marked, language=""):
        """Opens or changes the document, without saving it. Returns the cursor's place."""
        uri, text = Path(path).as_uri(), marked.replace(CURSOR, "")
        if uri in self.texts:
            self._change(uri, text)
        else:
            self.texts[uri] = text
            document = {"uri": uri, "languageId": language, "version": 0, "text": text}
            self.notify("textDocument/didOpen", textDocument=document)
        lines = re.split(r"\r\n?|\n", marked.partition(CURSOR)[0])
        codec, size = _UNIT[self.encoding]
        position = {"line": len(lines) - 1, "character": len(lines[-1].encode(codec)) // size}
        return {"textDocument": {"uri": uri}, "position": position}

    def text(self, path):
        return self.texts[Path(path).as_uri()]

    def save(self, path):
        Path(path).write_bytes(self.text(path).encode())
        self.notify("textDocument/didSave", textDocument={"uri": Path(path).as_uri()})

    def completions(self, path, marked):
        reply = self.request("textDocument/completion", **self.write(path, marked))
        return sorted(reply["items"], key=lambda item: item["sortText"]) if reply else []

    def keys(self, path, marked):
        return [item["label"] for item in self.completions(path, marked)]

    def hover(self, path, marked):
        reply = self.request("textDocument/hover", **self.write(path, marked))
        return reply and reply["contents"]["value"]

    def accept(self, path, item):
        """Applies a completion or a quick fix."""
        if "textEdit" in item:
            self._apply({Path(path).as_uri(): [item["textEdit"]]})
        self._apply(item.get("edit", {}).get("changes", {}))
        if "command" in item:
            self.run(item["command"]["command"], *item["command"]["arguments"])

    def run(self, command, *arguments):
        return self.request("workspace/executeCommand", command=command, arguments=arguments)

    def diagnostics(self, path):
        published = [p for p in self.heard("textDocument/publishDiagnostics") if p["uri"] == Path(path).as_uri()]
        return published[-1]["diagnostics"] if published else None

    def within(self, uri, range):
        return self.texts[uri][self._offset(uri, range["start"]) : self._offset(uri, range["end"])]

    def _offset(self, uri, position):
        text, (codec, size) = self.texts[uri], _UNIT[self.encoding]
        start = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))][position["line"]]
        return start + len(text[start:].encode(codec)[: position["character"] * size].decode(codec))

    def _apply(self, changes):
        for uri, (edit,) in changes.items():
            start, end = (self._offset(uri, edit["range"][edge]) for edge in ("start", "end"))
            self._change(uri, self.texts[uri][:start] + edit["newText"] + self.texts[uri][end:])

    def _change(self, uri, text):
        self.texts[uri] = text
        document = {"uri": uri, "version": next(self._ids)}
        self.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        with self._writing:
            self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            self.process.stdin.flush()

    def _listen(self):
        while header := self.process.stdout.readline():
            while self.process.stdout.readline().strip():
                pass
            message = json.loads(self.process.stdout.read(int(header.partition(b":")[2])))
            if "method" not in message:
                self._replies[message["id"]] = message
                continue
            self._heard.append(message)
            if self.answer is NotImplemented and message["method"] == "window/showMessageRequest":
                self._send({"id": message["id"], "error": {"code": -32601, "message": "Method not found"}})
            elif "id" in message:
                self._send({"id": message["id"], "result": self._result(message["method"], message["params"])})

    def _result(self, method, params):
        if method == "workspace/applyEdit":
            self._apply(params["edit"]["changes"])
            return {"applied": True}
        if method == "window/showDocument":
            return {"success": True}
        return next((action for action in params.get("actions", ()) if action["title"] == self.answer), None)
