#!/usr/bin/env python3
"""Stores what later releases must open and answer. See docs/compatibility.md."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
sys.path.append(str(ROOT / "benchmarks"))

from client import Browser, Site, environment, site

# The account exists only in the synthetic site.
ACCOUNT = {"email": "sample@example.org", "password": "only for this sample"}
COURSE = "data-transfer"
EXERCISE = f"/courses/{COURSE}/exercises/upload-array"
OWN_WORDS = {"source", "stdout", "question"}
# A later course may have more to do, and a later site other workers.
MAY_CHANGE = {
    "percent",
    "total",
    "done",
    "due_at",
    "hint_count",
    "solution",
    "workers_online",
}
SAMPLE_ITEMS = 3


def outline(value: Any, key: str = "") -> Any:
    """What must stay: any text will do for a sentence, which is kept as `*`."""
    match value:
        case dict():
            return {k: outline(v, k) for k, v in value.items() if k not in MAY_CHANGE}
        case list() if key in ("operations", "calls", "lines", "learners"):
            return [outline(item) for item in value[:SAMPLE_ITEMS]]
        case list():
            return [outline(item) for item in value]
        case str() if key not in OWN_WORDS and (
            " " in value or key in ("title", "url")
        ):
            return "*"
    return value


def command(running: Site, *arguments: str | Path, token: str = "") -> None:
    server = {"ACADEMY_SERVER_URL": f"http://{running.address}", "ACADEMY_TOKEN": token}
    variables = environment(running.data) | (server if token else {})
    subprocess.run([running.academy, *arguments], env=variables, check=True)


def learn(running: Site, token: str) -> list[str]:
    """Gives the routes that read the work back."""

    def post(path: str, body: object = None) -> Any:
        return Browser(running.address, token).post(f"/api/v1{path}", body)

    def finish(path: str, body: object = None) -> str:
        run: str = post(path, body)["id"]
        *_, _ = Browser(running.address, token).events(run)
        return run

    program = (ROOT / "tests/programs/13-many-tiny-copies.cu").read_text()
    solution = ROOT / f"lessons/{COURSE}/exercises/upload-array/solution.cu"
    exercise = f"{COURSE}/upload-array"
    submission = {"source": solution.read_text(), "exercise": exercise, "submit": True}
    post(f"{EXERCISE}/hints/1")
    runs = [
        finish("/runs", {"source": program}),
        finish("/runs", submission),
        finish("/labs/transfer/runs"),
    ]
    post(f"/runs/{runs[0]}/share")
    post("/shelf", {"source": "// Set aside."})
    question = {"question": "Why is pinned memory faster?", "course": COURSE}
    post("/tutor", question | {"lesson": "host-to-device"})
    return [
        *(f"/runs/{run}?source=true" for run in runs),
        f"/runs?exercise={exercise}",
        f"/tutor/conversation?course={COURSE}&lesson=host-to-device",
        f"/courses/{COURSE}/progress",
        EXERCISE,
        "/shares",
        "/shelf",
        "/me",
    ]


def teach(running: Site, token: str, browser: Browser) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        command(running, "course", "new", Path(scratch, "sample"))
        command(running, "course", "publish", Path(scratch, "sample"), token=token)
    command(running, "demo")
    demo = running.sql("SELECT id FROM classes")
    browser.form(f"/classes/{demo}/end", ended="true")
    return [
        "/courses",
        "/studio/courses/sample/files/course.toml",
        f"/classes/{demo}/grades",
    ]


def graded_items(running: Site, browser: Browser) -> dict[str, Any]:
    """Of each course, as a class that assigns all of it sees them."""
    answers = {}
    for course in json.load(browser.open("/api/v1/courses"))["courses"]:
        lessons = ",".join(lesson["id"] for lesson in course["lessons"])
        made = running.sql(f"""
            WITH class AS (
                INSERT INTO classes (name, course, time_zone, synthetic)
                VALUES ('Synthetic', '{course["id"]}', 'UTC', true) RETURNING id
            )
            INSERT INTO assignments (class_id, lesson)
            SELECT id, unnest('{{{lessons}}}'::text[]) FROM class RETURNING class_id""")
        path = f"/classes/{made.split()[0]}/grades"
        lessons = json.load(browser.open(f"/api/v1{path}"))["lessons"]
        kept = [{"id": it["id"], "items": it["items"]} for it in lessons]
        answers[path] = {"lessons": kept}
    return answers


def main() -> None:
    academy = sys.argv[1] if sys.argv[1:] else "target/release/academy"
    version = subprocess.check_output([academy, "--version"], text=True).split()[-1]
    folder = HERE / version
    if folder.exists():
        sys.exit(f"{folder} exists: raise the version first")
    with site(academy, "--backend", "emulator") as running:
        browser = Browser(running.address)
        browser.form("/sign-up", name="Sample", **ACCOUNT)
        token = running.admin("token", ACCOUNT["email"], "--role", "admin")
        paths = teach(running, token, browser) + learn(running, token)
        answers = {path: json.load(browser.open(f"/api/v1{path}")) for path in paths}
        answers |= graded_items(running, browser)

        hello = json.loads(running.sql("SELECT hello FROM workers LIMIT 1"))
        outcome = "SELECT outcome FROM runs WHERE status = 'passed' LIMIT 1"
        running.sql("UPDATE workers SET draining = true")
        job = {"source": "// Waiting.", "exercise": "sample/double"}
        waiting = Browser(running.address, token).post("/api/v1/runs", job)["id"]
        stored = {
            "account": ACCOUNT,
            "answers": outline(answers),
            "waiting": waiting,
            "hello": hello | {"name": "sample"},
            "task": json.loads(running.sql("SELECT task FROM queue")),
            "outcome": json.loads(running.sql(outcome)),
        }
        # So that the job is due whatever a tester's clock says.
        running.sql("UPDATE queue SET queued_at = '2000-01-01'")
        running.sql("DELETE FROM workers; DELETE FROM sessions; DELETE FROM api_tokens")
        command(running, "backup", running.data / "site.backup")
        folder.mkdir()
        shutil.copyfile(running.data / "site.backup", folder / "site.backup")
        (folder / "expected.json").write_text(json.dumps(stored) + "\n")


if __name__ == "__main__":
    main()
