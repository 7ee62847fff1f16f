//! Real servers, workers and Postgres, and what goes wrong with them.

mod fleet;

use std::collections::BTreeSet;
use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, sleep};
use std::time::Duration;

use rustix::process::{Signal, kill_process};
use serde_json::Value;

use crate::driver::executable;
use fleet::{Fleet, eventually};

const ANY_PORT: &str = "127.0.0.1:0";

/// It prints its number, and something that tells one attempt from another.
fn program(number: usize, millis: u32) -> String {
    format!(
        "#include <cstdio>\n#include <ctime>\n#include <unistd.h>
         int main() {{
             usleep({millis} * 1000);
             timespec now;
             clock_gettime(CLOCK_REALTIME, &now);
             printf(\"{number} %ld.%ld\", now.tv_sec, now.tv_nsec);
         }}"
    )
}

#[test]
fn every_submission_has_one_result_through_kills_a_freeze_and_a_restart_of_postgres() {
    const SUBMISSIONS: usize = 200;
    /// So that some are being sent during each fault.
    const AT_ONCE: usize = 30;
    let fleet = Fleet::new();
    let ((first, one), (second, two)) = (fleet.server(ANY_PORT), fleet.server(ANY_PORT));
    let servers = [one.as_str(), two.as_str()];
    let learners = [0, 1, 2, 3].map(|number| fleet.learner(number));
    let (killed, frozen) = (fleet.worker("killed", &one), fleet.worker("frozen", &two));
    let done = AtomicUsize::new(0);
    let reach = |count| {
        let reached = || (done.load(Ordering::Relaxed) >= count).then_some(());
        eventually("more runs end", reached)
    };

    let submit = |number: usize| {
        reach(number.saturating_sub(AT_ONCE));
        let (learner, source) = (&learners[number % 4], program(number % 4, 100));
        let mut turn = servers.iter().cycle().skip(number);
        let mut queue = || learner.queue(turn.next().unwrap(), &number.to_string(), &source);
        let id = eventually("it is accepted", &mut queue);
        assert_eq!(eventually("it is repeated", &mut queue), id);
        let follow = || learner.follow(turn.next().unwrap(), &id, "done");
        let report = eventually("it ends", follow)["report"].take();
        done.fetch_add(1, Ordering::Relaxed);
        (id, report)
    };
    let (results, _running) = thread::scope(|scope| {
        let submissions = (0..SUBMISSIONS).map(|number| scope.spawn(move || submit(number)));
        let submissions = Vec::from_iter(submissions);

        reach(10);
        eventually("a worker is frozen with a job", || {
            frozen.signal(Signal::STOP);
            sleep(Duration::from_secs(1));
            let holds = fleet.standing("frozen").is_some_and(|(_, jobs)| jobs > 0);
            holds.then_some(()).or_else(|| {
                frozen.signal(Signal::CONT);
                None
            })
        });
        let is_freed = || (fleet.standing("frozen")?.1 == 0).then_some(());
        eventually("its leases end", is_freed);
        frozen.signal(Signal::CONT);
        let refused = || fleet.has_logged("frozen", "HTTP 409").then_some(());
        eventually("its late result is refused", refused);

        reach(70);
        drop(killed);
        let worker = fleet.worker("killed", &one);
        reach(95);
        drop(first);
        let first = fleet.server(&one);
        reach(120);
        let postgres = fleet.postgres().unwrap();
        kill_process(postgres, Signal::KILL).unwrap();
        eventually("Postgres is back", || {
            fleet.postgres().filter(|&it| it != postgres)
        });
        reach(150);
        // With its last user gone, Postgres stops too.
        drop((first, second));
        let servers = servers.map(|address| fleet.server(address));

        let results = submissions.into_iter().map(|it| it.join().unwrap());
        (Vec::from_iter(results), (worker, servers))
    });

    let mut given_up = 0;
    for (number, (id, report)) in results.iter().enumerate() {
        for server in servers {
            let run = learners[number % 4].get(server, &format!("/runs/{id}"));
            assert_eq!(run.unwrap()["report"], *report);
        }
        let printed = report["stdout"].as_str().unwrap();
        if report["status"] == "platform-error" {
            given_up += 1;
        } else {
            assert!(printed.starts_with(&format!("{} ", number % 4)), "{report}");
        }
    }
    // One job can be unlucky enough to be in hand at three of the faults.
    assert!(given_up <= 2, "{given_up} jobs were given up");
    let stored = learners.iter().flat_map(|learner| {
        let list = learner.get(&one, "/runs?limit=100").unwrap();
        let runs = list["runs"].as_array().unwrap().iter();
        Vec::from_iter(runs.map(|run| run["id"].as_str().unwrap().to_owned()))
    });
    let accepted = BTreeSet::from_iter(results.into_iter().map(|(id, _)| id));
    assert_eq!(accepted.len(), SUBMISSIONS);
    assert_eq!(BTreeSet::from_iter(stored), accepted);
}

#[test]
fn a_job_that_keeps_killing_workers_is_stopped_as_our_fault() {
    let fleet = Fleet::new();
    let (_server, address) = fleet.server(ANY_PORT);
    let learner = fleet.learner(0);
    let id = learner.queue(&address, "key", &program(0, 9000)).unwrap();
    for next in ["queued", "queued", "done"] {
        let worker = fleet.worker("victim", &address);
        learner.follow(&address, &id, "running").unwrap();
        drop(worker);
        learner.follow(&address, &id, next).unwrap();
    }
    let report = learner.follow(&address, &id, "done").unwrap()["report"].take();
    assert_eq!(report["status"], "platform-error");
    let message = report["findings"][0]["message"].as_str().unwrap();
    assert!(message.contains("3 workers in a row"), "{message}");
}

#[test]
fn a_worker_whose_sandbox_breaks_takes_itself_out_and_comes_back_when_it_is_mended() {
    let fleet = Fleet::new();
    let (_server, address) = fleet.server(ANY_PORT);
    let learner = fleet.learner(0);
    let folder = tempfile::tempdir_in(executable().parent().unwrap()).unwrap();
    let install = |name| {
        fs::hard_link(executable().with_file_name(name), folder.path().join(name)).unwrap();
    };
    let _ = ["academy", "academy-runner", "academy-emulator"].map(install);
    let _worker = fleet.worker_of(&folder.path().join("academy"), "flaky", &address);
    let health = || fleet.file("flaky", "health").exists().then_some(());
    eventually("it says that it is fit", health);

    fs::remove_file(folder.path().join("academy-emulator")).unwrap();
    let id = learner.queue(&address, "key", &program(0, 100)).unwrap();
    let is_out = || {
        fleet
            .standing("flaky")
            .filter(|it| *it == ("faulty".into(), 0))
    };
    eventually("it takes itself out", is_out);
    let run = learner.get(&address, &format!("/runs/{id}")).unwrap();
    assert_eq!(
        (&run["state"], &run["workers_online"]),
        (&"queued".into(), &0.into())
    );

    install("academy-emulator");
    let run = learner.follow(&address, &id, "done").unwrap();
    assert_eq!(run["report"]["status"], "ran");
}

#[test]
fn a_worker_that_is_told_to_stop_finishes_its_job_and_leaves() {
    let fleet = Fleet::new();
    let (_server, address) = fleet.server(ANY_PORT);
    let learner = fleet.learner(0);
    let mut worker = fleet.worker("leaving", &address);
    let id = learner.queue(&address, "key", &program(0, 3000)).unwrap();
    learner.follow(&address, &id, "running").unwrap();
    worker.signal(Signal::TERM);
    assert!(worker.0.wait().unwrap().success());
    let run = learner.get(&address, &format!("/runs/{id}")).unwrap();
    assert_eq!(run["report"]["status"], "ran");
    assert_eq!(fleet.standing("leaving"), None);
}

#[test]
fn cancelling_ends_a_program_and_frees_its_slot() {
    let fleet = Fleet::new();
    let (_server, address) = fleet.server(ANY_PORT);
    let (_worker, learner) = (fleet.worker("worker", &address), fleet.learner(0));
    let endless = "#include <unistd.h>\nint main() { for (;;) sleep(1); }";
    // One more than it has slots.
    for key in ["a", "b", "c"] {
        let id = learner.queue(&address, key, endless).unwrap();
        learner.follow(&address, &id, "running").unwrap();
        learner
            .post(&address, &format!("/runs/{id}/cancel"), key, Value::Null)
            .unwrap();
    }
    assert!(!fleet.has_logged("worker", "a job failed"));
}

#[test]
fn a_site_restored_from_a_backup_has_its_accounts_and_reports() {
    let (old, new) = (Fleet::new(), Fleet::new());
    let (_server, address) = old.server(ANY_PORT);
    let _worker = old.worker("worker", &address);
    let learner = old.learner(0);
    let id = learner.queue(&address, "key", &program(0, 100)).unwrap();
    let report: Value = learner.follow(&address, &id, "done").unwrap()["report"].take();
    let file = old.file("site", "backup");
    let file = file.to_str().unwrap();
    old.output(&["backup", file]);

    let refused = old.command(&["restore", file]).output().unwrap();
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("overwrites nothing"));
    let mut piped = new.command(&["restore", "-"]);
    assert!(
        piped
            .stdin(fs::File::open(file).unwrap())
            .status()
            .unwrap()
            .success()
    );
    let (_restored, address) = new.server(ANY_PORT);
    let run = eventually("it answers", || {
        learner.get(&address, &format!("/runs/{id}"))
    });
    assert_eq!(run["report"], report);
}

#[test]
fn whatever_starts_during_a_restore_waits_for_it() {
    use std::io::Write;

    let fleet = Fleet::new();
    let backup = fs::read("../../tests/released/0.1.0/site.backup").unwrap();
    let mut restore = fleet.command(&["restore", "-"]);
    let mut restore = restore.stdin(std::process::Stdio::piped()).spawn().unwrap();
    let mut pipe = restore.stdin.take().unwrap();
    // More than a pipe holds, so the restore is among its tables when this returns.
    let (most, rest) = backup.split_at(backup.len() - 1000);
    pipe.write_all(most).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| fleet.learner(0));
        // Past the one second after which Postgres looks for a deadlock.
        std::thread::sleep(std::time::Duration::from_secs(3));
        pipe.write_all(rest).unwrap();
        drop(pipe);
        assert!(restore.wait().unwrap().success());
    });
}
