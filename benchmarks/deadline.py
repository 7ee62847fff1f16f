#!/usr/bin/env python3
"""A class signs in and submits at once, beside one learner who floods the queue.

See docs/performance.md.
"""

import argparse
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from client import Browser, Site, site

EXERCISE = "data-transfer/upload-array"
SOLUTION = (
    Path(__file__).resolve().parent.parent
    / "lessons/data-transfer/exercises/upload-array/solution.cu"
).read_text()
PASSWORD = "only for this benchmark"
# As many unfinished runs as a learner may have.
FLOOD = 16
# The page shows no estimate below this.
SHOWN_FROM_SECONDS = 5


@dataclass
class Wait:
    ended: float
    # The first estimate that the learner saw, over the time that was then left.
    estimate: float | None


def submit(browser: Browser) -> Wait:
    # Another name for the kernel makes it another program, to any cache.
    source = SOLUTION.replace("to_fahrenheit", f"convert_{uuid.uuid4().hex}")
    body = {"source": source, "exercise": EXERCISE, "submit": True}
    shown: list[tuple[float, int]] = []
    for run in browser.events(browser.post("/api/v1/runs", body)["id"]):
        if run.get("wait_seconds", 0) >= SHOWN_FROM_SECONDS:
            shown.append((time.perf_counter(), run["wait_seconds"]))
    if run["report"]["status"] != "passed":
        raise RuntimeError(f"a solution did not pass: {run['report']}")
    ended = time.perf_counter()
    return Wait(ended, shown[0][1] / (ended - shown[0][0]) if shown else None)


def email(number: int) -> str:
    return f"learner{number}@example.org"


def rush(running: Site, learners: int) -> None:
    def sign_up(number: int) -> None:
        fields = {"name": f"Learner {number}", "password": PASSWORD}
        Browser(running.address).form("/sign-up", email=email(number), **fields)

    def sign_in_and_submit(number: int) -> tuple[float, Wait]:
        browser = Browser(running.address)
        browser.form("/sign-in", email=email(number), password=PASSWORD)
        return time.perf_counter(), submit(browser)

    flooder, over = running.learners(1)[0], threading.Event()

    def flood() -> None:
        while not over.is_set():
            submit(Browser(running.address, flooder.token))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(sign_up, range(learners)))
    print("on", flooder.finish("runs", SOLUTION, EXERCISE)[1]["device"]["name"])
    # Each job's entry and claim are noted, as the order of service is in no answer.
    running.sql("""
        CREATE TABLE events (user_id bigint, kind text, at timestamptz);
        CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO events VALUES (NEW.user_id, TG_OP, clock_timestamp());
            RETURN NULL;
        END $$;
        CREATE TRIGGER note AFTER INSERT OR UPDATE OF token ON queue
        FOR EACH ROW EXECUTE FUNCTION note()""")
    with ThreadPoolExecutor(learners + FLOOD) as pool:
        floods = [pool.submit(flood) for _ in range(FLOOD)]
        time.sleep(3)
        began = time.perf_counter()
        try:
            signed_in, waits = zip(
                *pool.map(sign_in_and_submit, range(learners)), strict=True
            )
        finally:
            over.set()
        for thread in floods:
            thread.result()

    print(f"{learners} signed in within {max(signed_in) - began:.1f} s")
    print(f"all graded within {max(wait.ended for wait in waits) - began:.1f} s")
    turns = running.sql("""
        WITH flood AS (
            SELECT * FROM events WHERE user_id = (SELECT user_id FROM api_tokens) AND kind = 'UPDATE'
        ), waits AS (
            SELECT min(at) AS entered, max(at) AS claimed FROM events
            WHERE user_id NOT IN (SELECT user_id FROM flood) GROUP BY user_id
        )
        SELECT max((SELECT count(*) FROM flood WHERE at BETWEEN entered AND claimed)) FROM waits""")
    print(
        f"the flooder's jobs that started while another learner waited: at most {turns}"
    )
    estimates = [wait.estimate for wait in waits if wait.estimate]
    close = sum(0.7 <= estimate <= 1.3 for estimate in estimates)
    print(
        f"{len(estimates)} were shown an estimate; the first was within 30% for {close}"
    )
    if estimates:
        low, middle, high = min(estimates), median(estimates), max(estimates)
        print(f"estimate over real wait: {low:.2f} to {high:.2f}, median {middle:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--academy", default="target/release/academy")
    parser.add_argument("--backend", default="gpu")
    parser.add_argument("--learners", type=int, default=300)
    args = parser.parse_args()
    with site(args.academy, "--backend", args.backend) as running:
        rush(running, args.learners)


if __name__ == "__main__":
    main()
