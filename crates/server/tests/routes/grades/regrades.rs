use academy_trace::Report;
use academy_trace::protocol::{Lease, Outcome, Task};

use super::feedback::assert_log;
use super::*;

impl Room<'_> {
    /// Gives the regrade's address.
    fn regrade(&self, item: &str) -> String {
        next_page(
            &self
                .instructor
                .post_form(&self.path("/regrades"), &[("item", item)]),
        )
    }

    /// Grades that many jobs, each by what its source asks for, and gives the preview.
    fn rerun(&self, regrade: &str, jobs: usize) -> String {
        for _ in 0..jobs {
            let lease = self.worker.claim();
            let status = serde_json::from_value(json!(source(&lease).split(' ').next())).unwrap();
            let outcome = Outcome::Report(Box::new(Report::new(status, None)));
            assert_eq!(self.worker.finish(&lease, outcome).status, 204);
        }
        until(|| !self.page(regrade).contains("data-running"));
        self.page(regrade)
    }

    fn apply(&self, regrade: &str, may_lower: &str) {
        next_page(
            &self
                .instructor
                .post_form(&format!("{regrade}/apply"), &[("may_lower", may_lower)]),
        );
    }

    fn points<const N: usize>(&self, learners: &[Person; N], item: &str) -> [Value; N] {
        learners
            .each_ref()
            .map(|it| self.score(it, item)["points"].clone())
    }

    fn assert_jobs_kept(&self, count: usize) {
        self.sql(&format!(
            "DO $$ BEGIN ASSERT (SELECT count(*) FROM runs WHERE kind = 'regrade') = {count}; END $$"
        ));
    }
}

fn source(lease: &Lease) -> &str {
    let Task::Run(submission) = &lease.task else {
        panic!("only runs were queued");
    };
    assert!(submission.exercise.is_some());
    &submission.source
}

#[test]
fn a_regrade_changes_nothing_until_it_is_applied_and_then_only_this_classes_scores() {
    let app = TestApp::start();
    let (room, other) = (
        Room::new(&app, Policy::default()),
        Room::new(&app, Policy::default()),
    );
    let all = [(); 4].map(|()| room.learner());
    other.enrol(&all[0], ClassRole::Learner);
    let wronged = room.submit(&all[0], "passed", Status::Failed);
    room.submit(&all[0], "passed", Status::Failed);
    room.submit(&all[1], "failed", Status::Passed);
    room.submit(&all[2], "platform-error", Status::Passed);
    room.submit(&all[3], "passed", Status::PlatformError);

    let regrade = room.regrade("double");
    assert_eq!(room.regrade("double"), regrade);
    room.apply(&regrade, "true");
    let preview = room.rerun(&regrade, 4);
    shows(
        &preview,
        &[
            "would rise: 2. That would fall: 1",
            "keep their verdicts: 1",
        ],
    );
    assert_eq!(room.points(&all, "double"), [0, 10, 10, 0]);
    let own = room.path(&format!("/scores/double?attempt={wronged}&regraded=true"));
    assert!(
        !all[0]
            .client
            .get(&own)
            .body
            .contains("report of the regrade")
    );

    room.apply(&regrade, "false");
    room.apply(&regrade, "true");
    assert_eq!(room.points(&all, "double"), [10, 10, 10, 10]);
    assert_eq!(other.score(&all[0], "double")["points"], 0);
    let original = all[0].client.get(&format!("/api/v1/runs/{wronged}")).json();
    assert_eq!(original["report"]["status"], "failed");
    shows(
        &all[0].client.get(&own).body,
        &["report of the regrade", "Passes after a regrade"],
    );
    room.assert_jobs_kept(2);
    let entries = [
        "regrade-started",
        "score-regraded 0 10",
        "score-regraded 0 10",
        "regrade-applied",
    ];
    assert_log(&room, "regrade", &entries);

    let again = room.regrade("double");
    shows(
        &room.rerun(&again, 4),
        &["would rise: 0. That would fall: 1"],
    );
    room.apply(&again, "true");
    assert_eq!(room.points(&all, "double"), [10, 0, 10, 10]);
    room.assert_jobs_kept(3);
}

#[test]
fn a_large_regrade_waits_behind_learners_and_is_fed_to_the_queue_from_the_database() {
    let app = TestApp::start();
    let room = Room::new(&app, Policy::default());
    let all = [room.learner()];
    room.sql(&format!(
        "INSERT INTO runs (id, user_id, kind, course, exercise, source, status, finished_at)
         SELECT gen_random_uuid(), {}, 'submit', 'tiny', 'double', 'passed ' || n, 'failed', now()
         FROM generate_series(1, 40) AS n",
        all[0].id
    ));
    let regrade = room.regrade("double");
    room.assert_jobs_kept(32);
    shows(&room.page(&regrade), &["0 of 40"]);
    all[0].queue("first in line", false);
    assert_eq!(source(&room.worker.judge(Status::Failed)), "first in line");
    shows(&room.rerun(&regrade, 40), &["graded again: 40."]);
}

#[test]
fn cancelling_a_regrade_empties_the_queue_of_it() {
    let app = TestApp::start();
    let room = Room::new(&app, Policy::default());
    let all = [room.learner(), room.learner()];
    for learner in &all {
        room.submit(learner, "passed", Status::Failed);
    }
    let regrade = room.regrade("double");
    let lease = room.worker.claim();
    next_page(&room.instructor.post(&format!("{regrade}/discard")));
    room.assert_jobs_kept(0);
    let outcome = Outcome::Report(Box::new(Report::new(Status::Passed, None)));
    assert_eq!(room.worker.finish(&lease, outcome).status, 409);
    room.apply(&regrade, "true");
    shows(&room.page(&regrade), &["Discarded"]);
    assert_eq!(room.points(&all, "double"), [0, 0]);
}

#[test]
fn answers_are_marked_against_a_new_key_and_a_later_regrade_can_take_that_back() {
    let app = TestApp::start();
    let room = Room::new(&app, Policy::default());
    let all = [room.learner(), room.learner()];
    all[0].choose("size", &["Elements"]);
    all[1].choose("size", &["Bytes"]);
    let stale = room.regrade("copy.size");
    room.change_key();
    shows(
        &room.page(&stale),
        &["No score would change", "Another version"],
    );
    next_page(&room.instructor.post(&format!("{stale}/discard")));
    assert_eq!(room.points(&all, "copy.size"), [0, 1]);

    room.apply(&room.regrade("copy.size"), "true");
    assert_eq!(room.points(&all, "copy.size"), [1, 0]);
    assert_eq!(
        room.score(&all[0], "copy.size")["marks"],
        json!(["regraded"])
    );

    room.sql("UPDATE courses SET version = built_in_version; NOTIFY academy, 'published'");
    until(|| {
        !room
            .instructor
            .get("/api/v1/courses")
            .body
            .contains("Mended")
    });
    room.apply(&room.regrade("copy.size"), "true");
    assert_eq!(room.points(&all, "copy.size"), [0, 1]);
    assert_eq!(room.score(&all[0], "copy.size")["marks"], json!([]));

    let prediction = room
        .instructor
        .post_form(&room.path("/regrades"), &[("item", "copy.rate")]);
    assert_eq!(prediction.status, 400);
}
