"""Runs a server in a process of its own, and measures its time and memory from outside."""

import json
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import psutil

from benchmarks.common.writing import Question

CITECUE = (sys.executable, "-m", "citecue")
SERVE = (*CITECUE, "serve")
_MB = 2**20
_QUESTIONS_A_TURN = 25
_SPINNING_SECONDS = 0.3  # Idle threads may hold a core for this long.


class Server:
    def __init__(self, process: psutil.Popen, home: Path) -> None:
        self._process, self._started = process, time.perf_counter()
        self.indexer_peak_mb = 0
        threading.Thread(target=self._track_indexer_memory, daemon=True).start()
        self._wait_for((home / "server.json").exists, 0.01)
        self._address = json.loads((home / "server.json").read_bytes())

    @property
    def resident_mb(self) -> int:
        return int(self._process.memory_info().rss // _MB)

    def call(self, route: str, body: object = None) -> Any:
        with closing(HTTPConnection("127.0.0.1", self._address["port"])) as connection:
            headers = {"Authorization": f"Bearer {self._address['token']}", "Content-Type": "application/json"}
            data = None if body is None else json.dumps(body)
            connection.request("POST" if data else "GET", f"/v1/{route}", data, headers)
            response = connection.getresponse()
            if response.status >= 400:
                raise SystemExit(f"{route}: {response.read().decode()}")
            return json.load(response)

    def suggest(self, question: Question) -> list[Any]:
        request = {"before": question.before, "after": question.after, "format": "markdown", "limit": 10}
        return list(self.call("suggest", request)["suggestions"])

    def is_ready(self) -> bool:
        status = self.call("status")
        if status["state"] == "error":
            raise SystemExit(status["error"])
        return bool(status["state"] == "ready")

    def seconds_to_answer(self, question: Question) -> float:
        """Waits for the first suggestion, and returns the seconds since the process started."""
        return self._wait_for(lambda: bool(self.suggest(question)), 0.05)

    def seconds_to_ready(self) -> float:
        """Waits until indexing has ended, and returns the seconds since the process started."""
        return self._wait_for(self.is_ready, 0.1)

    def seconds_to_sync(self) -> float:
        started = time.perf_counter()
        self.call("sync", {})
        self.seconds_to_ready()
        return round(time.perf_counter() - started, 2)

    def _wait_for(self, condition: Callable[[], bool], pause: float) -> float:
        while not condition():
            if self._process.poll() is not None:
                raise SystemExit(f"The server stopped with exit status {self._process.returncode}.")
            time.sleep(pause)
        return round(time.perf_counter() - self._started, 2)

    def _track_indexer_memory(self) -> None:
        while self._process.returncode is None:
            with suppress(psutil.Error):
                resident = sum(child.memory_info().rss for child in self._process.children(recursive=True))
                self.indexer_peak_mb = max(self.indexer_peak_mb, resident // _MB)
            time.sleep(0.2)


@contextmanager
def serving(command: Sequence[str], library: Path, home: Path) -> Iterator[Server]:
    home.mkdir(parents=True, exist_ok=True)
    (home / "server.json").unlink(missing_ok=True)
    flags = "--library", str(library), "--home", str(home), "--port", "0"
    process = psutil.Popen([*command, *flags], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        yield Server(process, home)
    finally:
        process.terminate()
        process.wait()


def latency(ask: Callable[[Any], object], questions: Iterable[Any]) -> dict[str, float]:
    return _percentiles(list(_milliseconds(ask, questions)))


def latency_in_turns(
    servers: dict[str, Server], questions: Sequence[Any], ask: Callable[[Server, Any], object] = Server.suggest
) -> dict[str, dict[str, float]]:
    """Returns each server's latency. They answer in turns, so that all feel a shared host's changes of speed alike."""
    milliseconds: dict[str, list[float]] = {name: [] for name in servers}
    for start in range(0, len(questions), _QUESTIONS_A_TURN):
        for name, served in servers.items():
            milliseconds[name] += _milliseconds(partial(ask, served), questions[start : start + _QUESTIONS_A_TURN])
            time.sleep(_SPINNING_SECONDS)
    return {name: _percentiles(own) for name, own in milliseconds.items()}


def _milliseconds(ask: Callable[[Any], object], questions: Iterable[Any]) -> Iterator[float]:
    for question in questions:
        started = time.perf_counter()
        ask(question)
        yield 1000 * (time.perf_counter() - started)


def _percentiles(milliseconds: list[float]) -> dict[str, float]:
    cuts = statistics.quantiles(milliseconds, n=20)
    return {"p50_ms": round(cuts[9], 1), "p95_ms": round(cuts[18], 1)}


def edit_titles(library: Path, count: int) -> None:
    """Changes that many titles to ones that no index holds."""
    records = json.loads(library.read_bytes())
    for record in records[:count]:
        record["title"] += f" {time.time_ns() % 1000}"
    draft = library.with_suffix(".tmp")
    draft.write_text(json.dumps(records), encoding="utf-8")
    draft.replace(library)
