"""Times the gradebook and the mistakes view over HTTP, for a class and one ten times its size.

    python3 benchmarks/gradebook.py target/release/academy

The class is synthetic. Its rows are written straight into a scratch database, and no code runs.
Exits with 1 if a page takes over 200 ms, or over ten times as long for the larger class.
"""

import argparse
import gzip
import json
import re
import statistics
import sys
import time
from pathlib import Path

from client import Browser, Site, site

COURSE = "data-transfer"
FOLDER = Path(__file__).parent.parent / "lessons" / COURSE
LEARNERS = 300
SUBMISSIONS_EACH = 100
BUDGET_MS = 200
REPEATS = 9
# These answer through the site. Everyone else gets copies of their answers.
PIONEERS = 4
PAGES = {
    "gradebook": "/classes/1/grades",
    "mistakes": "/classes/1/mistakes",
    "one lesson's gradebook": "/classes/1/grades?lesson=host-to-device&sort=Total",
    "CSV with every item": "/classes/1/grades.csv?items=true",
}
BUDGETED = ("gradebook", "mistakes")


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def sign_up(running: Site, name: str) -> Browser:
    browser = Browser(running.address)
    email, password = f"{name}@example.org", "only for this scratch database"
    browser.form("/sign-up", name=name, email=email, password=password)
    return browser


def answer_everything(browser: Browser, pioneer: int) -> None:
    """Twice, and mostly wrongly. A prediction would need a worker."""
    for lesson in sorted(path.name for path in (FOLDER / "lessons").iterdir()):
        page = browser.open(f"/courses/{COURSE}/{lesson}").read().decode()
        forms = re.findall(
            r'action="([^"#?]*/quiz/[^"#?]*)(.*?)</form>', page, re.DOTALL
        )
        for action, form in forms:
            choices = re.findall(r'name="choice" value="(\w+)"', form)
            places = re.findall(r'name="(place-\w+)"', form)
            for attempt in (pioneer, pioneer + 1):
                if choices:
                    browser.form(action, choice=choices[attempt % len(choices)])
                elif places:
                    order = {name: str(at + 1) for at, name in enumerate(places)}
                    browser.form(action, **order)
                elif "<pre" not in form:
                    browser.form(action, answer=str(4**attempt))


def begin(running: Site) -> Browser:
    """Makes the class and the material of its work. Gives its instructor."""
    for pioneer in range(PIONEERS):
        answer_everything(sign_up(running, f"pioneer{pioneer}"), pioneer)
    instructor = sign_up(running, "instructor")
    exercises = []
    for number, folder in enumerate(sorted((FOLDER / "exercises").iterdir())):
        report = json.loads((folder / "recorded.json").read_text())
        small = report | {"operations": [], "calls": [], "profiles": []}
        check = report["checks"][0]
        example = {
            "text": check["text"],
            "title": check["title_text"],
            "severity": "error",
        }
        texts = [folder.name, (folder / "solution.cu").read_text()]
        texts += map(json.dumps, ({"report": report}, {"report": small}, example))
        exercises.append(f"({number}, {', '.join(map(literal, texts))})")
    lessons = [path.name for path in (FOLDER / "lessons").iterdir()]
    running.sql(f"""
        CREATE TABLE material (
            number integer, exercise text, source text, report json, trimmed json, example json);
        INSERT INTO material VALUES {", ".join(exercises)};
        INSERT INTO classes (name, course, time_zone, late_penalty, synthetic)
        VALUES ('Synthetic benchmark class', '{COURSE}', 'Asia/Tokyo', 10, true);
        INSERT INTO members (class_id, user_id, role)
        SELECT 1, id, 'instructor' FROM users WHERE name = 'instructor';
        INSERT INTO assignments (class_id, lesson, due_at, assigned_at)
        SELECT 1, unnest(ARRAY{lessons}), now() - interval '10 days', now() - interval '1 year'""")
    return instructor


def enrol(running: Site, first: int, last: int, report: str) -> None:
    """Each learner fails every exercise about eight times, and four in five then pass it."""
    running.sql(f"""
        SET session_replication_role = replica;
        SET work_mem = '256MB';
        WITH made AS (
            INSERT INTO users (email, name, seed)
            SELECT n || '@synthetic.example', 'Synthetic learner ' || n, n
            FROM generate_series({first}, {last}) AS n RETURNING id, seed
        ) SELECT * INTO TEMPORARY new FROM made;
        INSERT INTO members (class_id, user_id, role, student_id, joined_at)
        SELECT 1, id, 'learner', lpad(seed::text, 6, '0'), now() - interval '1 year' FROM new;
        INSERT INTO extensions (class_id, lesson, user_id, due_at)
        SELECT 1, lesson, id, now() FROM new, assignments WHERE seed % 20 = 0;
        INSERT INTO overrides (class_id, user_id, item, hundredths, reason)
        SELECT 1, id, 'upload-array', 750, 'Synthetic' FROM new WHERE seed % 10 = 0;

        -- In the order of time, so that one learner's rows lie scattered as real ones do.
        INSERT INTO runs (id, user_id, kind, course, exercise, source, outcome, status, modelled,
                          created_at, finished_at)
        SELECT md5(id || '.' || n)::uuid, id, 'submit', '{COURSE}', exercise, source, {report},
               CASE WHEN n >= {SUBMISSIONS_EACH} * 0.8 AND (seed + number) % 5 > 0
                    THEN 'passed' ELSE 'failed' END, false, at, at
        FROM (SELECT * FROM generate_series(0, {SUBMISSIONS_EACH} - 1) AS n, new ORDER BY n OFFSET 0) AS turns
        JOIN material ON number = n % (SELECT count(*) FROM material),
        LATERAL (SELECT now() - make_interval(hours => 600 - 4 * n - (seed % 50)::integer)) AS times (at);
        INSERT INTO mistakes (user_id, course, item, name, example, run_id, line)
        SELECT id, '{COURSE}', exercise, name, example, md5(id || '.' || number)::uuid, 5
        FROM new, material, unnest(ARRAY[
            'right', 'check:output', 'check:bytes', 'finding:compile-error', 'finding:short-copy',
            'finding:swapped-copy', 'finding:wrong-copy-kind', 'finding:out-of-bounds',
            'finding:leak', 'finding:round-trip']) WITH ORDINALITY AS names (name, rank)
        WHERE CASE WHEN name = 'right' THEN (seed + number) % 5 > 0
                   ELSE abs(hashtext(id || exercise || name) % 10) >= rank - 1 END;

        CREATE TEMPORARY VIEW copies AS SELECT new.id AS learner, users.id AS user_id
            FROM new JOIN users ON users.name = 'pioneer' || new.seed % {PIONEERS};
        INSERT INTO quiz_answers (user_id, course, lesson, question, answer, seed, correct)
        SELECT learner, course, lesson, question, answer, seed, correct
        FROM copies JOIN quiz_answers USING (user_id) ORDER BY id;
        INSERT INTO mistakes (user_id, course, item, name, example)
        SELECT learner, course, item, name, example FROM copies JOIN mistakes USING (user_id);
        VACUUM (ANALYZE, PROCESS_TOAST false);""")


def measure(running: Site, instructor: Browser, learners: int) -> dict[str, float]:
    """Median milliseconds of each page, up to its last byte."""
    counts = running.sql("""
        SELECT (SELECT count(*) FROM runs), (SELECT count(*) FROM quiz_answers),
               (SELECT count(*) FROM mistakes), pg_size_pretty(pg_total_relation_size('runs'))""")
    submissions, answers, mistakes, size = counts.split("|")
    print(
        f"\n{learners} learners, {submissions} submissions ({size}), {answers} quiz answers, {mistakes} noted mistakes"
    )
    proof = {
        "gradebook": f" of {learners}</li>",
        "mistakes": f"of the {learners} who tried",
        "one lesson's gradebook": f" of {learners}</li>",
        "CSV with every item": f"Synthetic learner {learners},",
    }
    instructor.headers["Accept-Encoding"] = "gzip"
    medians = {}
    for name, path in PAGES.items():
        samples = []
        for _ in range(REPEATS if name in BUDGETED else 3):
            began = time.perf_counter()
            body = instructor.open(path).read()
            samples.append((time.perf_counter() - began) * 1000)
        if proof[name] not in gzip.decompress(body).decode():
            raise RuntimeError(f"{path} does not show the whole class")
        medians[name] = statistics.median(samples)
        print(
            f"  {name:24} median {medians[name]:7.1f} ms, slowest {max(samples):7.1f} ms"
        )
    return medians


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("academy", help="the path of the binary")
    with site(parser.parse_args().academy, "--no-worker") as running:
        # Only for loading: reading does not depend on these.
        running.sql("""
            ALTER SYSTEM SET fsync = off; ALTER SYSTEM SET full_page_writes = off;
            SELECT pg_reload_conf()""")
        instructor = begin(running)
        enrol(running, 1, LEARNERS, "report")
        small = measure(running, instructor, LEARNERS)
        # Whole reports would take gigabytes. These have lost their timelines, as old ones do.
        enrol(running, LEARNERS + 1, 10 * LEARNERS, "trimmed")
        large = measure(running, instructor, 10 * LEARNERS)
    print()
    met = []
    for name in BUDGETED:
        growth = large[name] / small[name]
        met.append(small[name] <= BUDGET_MS and growth <= 10)
        verdict = "met" if met[-1] else "MISSED"
        print(
            f"{name}: {small[name]:.0f} ms, and {growth:.1f} times that at ten times the size: {verdict}"
        )
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
