"""A real `academy serve` on a scratch database, and learners who use its API."""

import http.client
import json
import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

Report = dict[str, Any]


class Browser:
    """One connection, with the cookies that it has been given."""

    def __init__(self, address: str, token: str | None = None) -> None:
        self.connection = http.client.HTTPConnection(address, timeout=900)
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def open(
        self, path: str, body: str | None = None, media_type: str = "application/json"
    ) -> http.client.HTTPResponse:
        method = "GET" if body is None else "POST"
        headers = self.headers | {"Content-Type": media_type}
        self.connection.request(method, path, body and body.encode(), headers)
        response = self.connection.getresponse()
        if response.status >= 400:
            raise RuntimeError(f"{path}: {response.status} {response.read()[:500]!r}")
        if cookie := response.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.partition(";")[0]
        return response

    def post(self, path: str, body: object) -> Any:
        return json.loads(self.open(path, json.dumps(body)).read() or "null")

    def form(self, path: str, **fields: str) -> None:
        self.open(path, urlencode(fields), "application/x-www-form-urlencoded").read()

    def events(self, run: str) -> Iterator[dict[str, Any]]:
        """Up to the verdict."""
        try:
            for line in self.open(f"/api/v1/runs/{run}/events"):
                if line.startswith(b"data:"):
                    event = json.loads(line[5:])
                    yield event
                    if event["state"] == "done":
                        return
            raise RuntimeError("the event stream ended before the verdict")
        finally:
            self.connection.close()


@dataclass
class Learner:
    address: str
    token: str

    def finish(
        self,
        route: str,
        source: str,
        exercise: str | None = None,
        statuses: tuple[str, ...] = ("ran", "passed"),
    ) -> tuple[float, Report]:
        """Seconds from the POST to the verdict, and the report."""
        browser = Browser(self.address, self.token)
        body = {"source": source} | ({"exercise": exercise} if exercise else {})
        began = time.perf_counter()
        *_, run = browser.events(browser.post(f"/api/v1/{route}", body)["id"])
        if run["report"]["status"] not in statuses:
            raise RuntimeError(f"a job went wrong: {run['report']}")
        return time.perf_counter() - began, run["report"]


@dataclass
class Site:
    academy: str
    address: str
    pid: int
    data: Path

    def admin(self, *arguments: str) -> str:
        command = [self.academy, "admin", *arguments]
        return subprocess.check_output(
            command, env=environment(self.data), text=True
        ).strip()

    def sql(self, statements: str) -> str:
        folder = self.data / "postgres"
        password = {"PGPASSWORD": (folder / "password").read_text()}
        options = ["-qXAt", "-v", "ON_ERROR_STOP=1", "-U", "academy"]
        return subprocess.check_output(
            ["psql", *options, "-h", str(folder), "postgres"],
            input=statements,
            env=os.environ | password,
            text=True,
        ).strip()

    def learners(self, count: int) -> list[Learner]:
        """Made in one statement, with tokens that mean nothing outside this scratch database."""
        tokens = self.sql(f"""
            WITH made AS (
                INSERT INTO users (email, seed)
                SELECT gen_random_uuid() || '@example.org', number
                FROM generate_series(1, {count}) AS number RETURNING id
            )
            INSERT INTO api_tokens (hash, user_id, name)
            SELECT sha256(('token-' || id)::bytea), id, 'benchmark' FROM made
            RETURNING 'token-' || user_id""")
        return [Learner(self.address, token) for token in tokens.split()]


def environment(data: Path) -> dict[str, str]:
    inherited = os.environ | {"ACADEMY_DATA_DIR": str(data)}
    inherited.pop("DATABASE_URL", None)
    return inherited


@contextmanager
def site(academy: str, *flags: str) -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        command = [academy, "serve", "--listen", "127.0.0.1:0", *flags]
        with subprocess.Popen(
            command, env=environment(data), stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout is not None
                address = server.stdout.readline().strip().rpartition("//")[2]
                yield Site(academy, address, server.pid, data)
            finally:
                server.terminate()


@contextmanager
def serve(academy: str, backend: str, learners: int) -> Iterator[list[Learner]]:
    with site(academy, "--backend", backend) as running:
        yield running.learners(learners)
