//! `login`, `pull`, `submit`, `status` and `cancel`. No worker runs here, so runs stay queued.

use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use super::{Machine, Running, Server, finish, wait_for};

const CREDENTIALS: &str = "config/cuda-academy/credentials.json";
const FOLDER: &str = "data-transfer/upload-array";
const ANSWER: &str = "data-transfer/upload-array/answer.cu";

/// Interrupts it once it waits, and gives the run's id.
fn submit(machine: &Machine) -> String {
    let mut process = Running::start(&mut machine.command(FOLDER, "submit"));
    let id = wait_for(&mut process.0.stderr, "Submitted answer.cu");
    wait_for(&mut process.0.stderr, "no worker is online");
    (process.interrupt()).expect(130, &[&format!("academy status --run {id}")]);
    id
}

#[test]
fn a_password_gets_a_private_token_that_logout_revokes() {
    let (server, machine) = (Server::start("--no-worker"), Machine::new());
    machine.run("", "status").expect(2, &["academy login URL"]);
    let password = server.admin("password learner@example.org");
    let login = format!("login {}/courses --email Learner@example.org", server.url);
    let wrong = finish(
        &mut machine.command("", &format!("{login} --json")),
        "wrong\n",
    );
    assert_eq!(
        wrong.expect(2, &[]).json()["error"]["code"],
        "wrong-credentials"
    );
    finish(&mut machine.command("", &login), &password).expect(0, &["as learner@example.org"]);

    let (file, text) = (machine.path(CREDENTIALS), machine.read(CREDENTIALS));
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(!text.contains(&password));
    let stored: Value = serde_json::from_str(&text).unwrap();
    let token = stored["servers"][&server.url]["token"].as_str().unwrap();

    let script = Machine::new();
    let mut status = script.command("", "status data-transfer");
    status.env("ACADEMY_TOKEN", token);
    finish(&mut status, "").expect(2, &["ACADEMY_SERVER_URL"]);
    status.env("ACADEMY_SERVER_URL", &server.url);
    finish(&mut status, "").expect(0, &["0% done", "upload-array"]);
    finish(status.env("LC_ALL", "ja_JP.UTF-8"), "").expect(0, &["0% 完了", "未着手"]);

    // A token that was pasted in may be in use elsewhere.
    script.login(&server.url, token);
    script.run("", "logout").expect(0, &["still works"]);
    machine.run("", "logout").expect(0, &["is revoked"]);
    assert!(!machine.read(CREDENTIALS).contains(token));
    finish(status.env("LC_ALL", "C"), "").expect(2, &["does not accept this token"]);
}

#[test]
fn work_follows_a_learner_between_machines_and_none_is_lost() {
    let server = Server::start("--no-worker");
    let [desk, laptop] = [(); 2].map(|()| server.user("learner", "learner"));
    desk.run("", "pull").expect(2, &["data-transfer"]);
    desk.run("", "pull data-transfer/upload")
        .expect(2, &["these are:", "upload-array"]);
    desk.run("", "pull data-transfer")
        .expect(0, &["upload-array: new, with the starter", "nvcc -O2"]);
    let starter = desk.read(ANSWER);
    assert!(
        desk.read(&format!("{FOLDER}/task.md"))
            .contains("| `h_celsius` |")
    );
    desk.write(
        ANSWER,
        &format!("\u{feff}{}", starter.replace('\n', "\r\n")),
    );
    desk.run(FOLDER, "pull").expect(0, &["up to date"]);

    desk.write(ANSWER, "// at the desk\n");
    desk.run("data-transfer", "pull data-transfer")
        .expect(0, &["answer.cu: kept, with your edits"]);
    let run = submit(&desk);
    laptop
        .run("", &format!("pull {FOLDER}"))
        .expect(0, &["new, with your draft"]);
    assert_eq!(laptop.read(ANSWER), "// at the desk\n");
    laptop.write(ANSWER, "// on the laptop\n");
    submit(&laptop);
    desk.run(FOLDER, "pull").expect(0, &["answer.cu: updated"]);
    assert_eq!(desk.read(ANSWER), "// on the laptop\n");

    laptop.write(ANSWER, "// on the laptop again\n");
    submit(&laptop);
    desk.write(ANSWER, "// at the desk again\n");
    submit(&desk);
    desk.run(FOLDER, "pull")
        .expect(0, &["now in answer.server.cu"]);
    let beside = |name: &str| desk.read(&format!("{FOLDER}/answer.{name}.cu"));
    assert_eq!(desk.read(ANSWER), "// at the desk again\n");
    assert_eq!(beside("server"), "// on the laptop again\n");

    desk.run(FOLDER, "pull --starter")
        .expect(0, &["now in answer.mine.cu"]);
    desk.run(FOLDER, "pull").expect(0, &["kept"]);
    assert_eq!(
        [desk.read(ANSWER), beside("mine")],
        [&starter, "// at the desk again\n"]
    );
    desk.run(FOLDER, "pull --force")
        .expect(0, &["now in answer.mine-2.cu"]);
    assert_eq!(desk.read(ANSWER), "// on the laptop again\n");

    let status = format!("status --run {run}");
    server
        .user("other", "learner")
        .run("", &status)
        .expect(2, &["you have no run"]);
    desk.run("", &format!("cancel {run}"))
        .expect(0, &["cost no attempt"]);
    desk.run("", &status).expect(2, &["was cancelled"]);
}
