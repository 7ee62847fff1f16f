#!/usr/bin/env python3
"""Measures the server and its Postgres under load, with no GPU. See docs/performance.md."""

import argparse
import json
import re
import resource
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from client import Browser, Site, site

ROOT = Path(__file__).resolve().parent.parent
LESSON = "/courses/data-transfer/host-to-device"
STREAMS = 2000
FINISHED_RUNS = 1_000_000
# A real GPU's report, so that results are of their real size.
REPORT = json.loads(
    (ROOT / "lessons/data-transfer/exercises/upload-array/recorded.json").read_text()
)


def reader(running: Site) -> Browser:
    """Signed in, in a class, and part of the way through the lesson."""
    browser = Browser(running.address)
    fields = {"name": "Reader", "email": "reader@example.org"}
    browser.form("/sign-up", password="only for this benchmark", **fields)
    running.sql("""
        INSERT INTO classes (name, course, time_zone, synthetic)
        VALUES ('Synthetic benchmark class', 'data-transfer', 'Asia/Tokyo', true);
        INSERT INTO members (class_id, user_id, role) SELECT 1, id, 'learner' FROM users;
        INSERT INTO assignments (class_id, lesson, due_at)
        VALUES (1, 'host-to-device', now() + interval '7 days')""")
    for step in re.findall(
        f"{LESSON}/steps/[\\w-]+", browser.open(LESSON).read().decode()
    )[:4]:
        browser.form(step, read="1")
    return browser


def pages(running: Site) -> None:
    browser = reader(running)
    size = len(browser.open(LESSON).read())
    files = [path for path in (ROOT / "static").rglob("*") if path.is_file()]
    twin = min(files, key=lambda path: abs(path.stat().st_size - size))
    print(f"the lesson has {size} bytes, and {twin.name} {twin.stat().st_size}")

    def rate(path: str, encoding: str) -> float:
        headers = browser.headers | {"Accept-Encoding": encoding}
        options = [f"--header={name}: {value}" for name, value in headers.items()]
        url = f"http://{running.address}{path}"
        text = subprocess.check_output(["wrk", "-c32", "-d3", *options, url], text=True)
        if "Non-2xx" in text:
            raise RuntimeError(text)
        return float(text.split("Requests/sec:")[1].split()[0])

    for encoding in ("gzip", "identity"):
        lesson = rate(LESSON, encoding)
        static = rate(f"/{twin.relative_to(ROOT)}", encoding)
        print(
            f"{encoding}: {lesson:.0f} a second against {static:.0f}, {lesson / static:.2f}x"
        )
    floor = rate("/readyz", "identity")
    print(f"one empty query and no page: {floor:.0f} a second, {floor / static:.2f}x")


def streams(running: Site) -> None:
    browser = reader(running)

    def page_milliseconds() -> list[float]:
        times = []
        for _ in range(50):
            time.sleep(0.1)
            began = time.perf_counter()
            browser.open(LESSON).read()
            times.append((time.perf_counter() - began) * 1e3)
        return times

    def peak_megabytes() -> float:
        status = Path(f"/proc/{running.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6

    quiet, held = page_milliseconds(), []
    print(f"with none: {peak_megabytes():.0f} MB; a lesson in {median(quiet):.1f} ms")
    for learner in running.learners(STREAMS):
        follower = Browser(running.address, learner.token)
        run = follower.post("/api/v1/runs", {"source": "int main() {}"})["id"]
        held.append(follower.events(run))
        next(held[-1])
    # Long enough for every stream to have asked for its place again.
    time.sleep(12)
    busy = page_milliseconds()
    print(
        f"with {len(held)} waiting runs followed: {peak_megabytes():.0f} MB at most; "
        f"a lesson in {median(busy):.1f} ms, at worst {max(busy):.0f}"
    )


def fill_queue(running: Site, jobs: int) -> None:
    source = (ROOT / "benchmarks/baseline.cu").read_text()
    task = json.dumps({"kind": "run", "source": source, "exercise": None})
    running.sql(f"""
        WITH learners AS (SELECT array_agg(id) AS ids FROM users), run AS (
            INSERT INTO runs (id, user_id, kind, course, exercise, source)
            SELECT gen_random_uuid(), ids[1 + number % cardinality(ids)], 'run', '', '',
                   $source${source}$source$
            FROM learners, generate_series(1, {jobs}) AS number RETURNING id, user_id
        )
        INSERT INTO queue (run_id, user_id, priority, task)
        SELECT id, user_id, 0, $task${task}$task$ FROM run""")


def work(address: str, token: str, name: str, jobs: int) -> list[float]:
    """Plays a worker that takes no time, and gives the seconds of each claim."""
    server, times = Browser(address, token), []
    hello = {"protocol": 1, "name": name, "backend": "gpu", "slots": 1}
    worker = server.post("/worker/hello", hello | {"profile": REPORT["profile"]})
    for _ in range(jobs):
        began = time.perf_counter()
        attempt = server.post("/worker/claim", worker)["attempt"]
        times.append(time.perf_counter() - began)
        server.post("/worker/progress", {"attempt": attempt, "stage": "running"})
        verdict = {"report": REPORT | {"inspection": "pending"}}
        server.post("/worker/finish", {"attempt": attempt, "outcome": verdict})
        server.post("/worker/amend", {"attempt": attempt, "report": REPORT})
    return times


def history(running: Site) -> None:
    token = running.admin("worker-token", "create", "simulated")
    running.learners(300)

    def claim_milliseconds() -> float:
        fill_queue(running, 300)
        return median(work(running.address, token, "simulated", 300)) * 1e3

    claim_milliseconds()
    before = claim_milliseconds()
    running.sql(f"""
        INSERT INTO runs (id, user_id, kind, course, exercise, source, outcome, status, finished_at)
        SELECT gen_random_uuid(), 1 + number % 300, 'submit', '', '', '', '{{}}', 'ran',
               now() - interval '1 day'
        FROM generate_series(1, {FINISHED_RUNS}) AS number;
        VACUUM ANALYZE runs; CHECKPOINT""")
    after = claim_milliseconds()
    print(
        f"a claim takes {before:.2f} ms, and {after:.2f} beside {FINISHED_RUNS} finished runs: "
        f"{after / before:.2f}x"
    )


def fleet(running: Site) -> None:
    token = running.admin("worker-token", "create", "simulated")
    running.learners(2000)
    jobs = 3200
    for workers in (4, 16, 64):
        fill_queue(running, jobs)
        with ProcessPoolExecutor(workers) as pool:
            began = time.perf_counter()
            shifts = [
                pool.submit(
                    work, running.address, token, f"gpu{number}", jobs // workers
                )
                for number in range(workers)
            ]
            times = [seconds for shift in shifts for seconds in shift.result()]
            rate = jobs / (time.perf_counter() - began)
        print(
            f"{workers} workers: {rate:.0f} jobs a second, each claimed, renewed, finished and "
            f"amended; a claim in {median(times) * 1e3:.1f} ms"
        )


PARTS: dict[str, Callable[[Site], None]] = {
    part.__name__: part for part in (pages, streams, history, fleet)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}"
    )
    parser.add_argument("--academy", default="target/release/academy")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 2 * STREAMS), most))
    for name in args.parts or PARTS:
        print(f"\n{name}", flush=True)
        with site(args.academy, "--no-worker", "--log-level", "warn") as running:
            PARTS[name](running)


if __name__ == "__main__":
    main()
