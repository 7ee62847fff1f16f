//! `docs/authoring.md`, followed word for word.

use std::fs;

use super::{Machine, Server};

const GUIDE: &str = include_str!("../../../../../docs/authoring.md");

/// The block that follows `words` in the guide.
fn block_after(words: &str) -> &'static str {
    let (_, rest) = GUIDE.split_once(words).expect(words);
    let fenced = rest.split("```").nth(1).unwrap();
    fenced.split_once('\n').unwrap().1
}

/// Runs a command that the guide gives.
#[track_caller]
fn follow(author: &Machine, command: &str, code: i32, parts: &[&str]) {
    assert!(GUIDE.contains(&format!("academy {command}")), "{command}");
    author.run("gpu-basics", command).expect(code, parts);
}

#[test]
fn the_guide_leads_from_nothing_to_a_graded_exercise() {
    let server = Server::start("");
    let author = server.user("author", "instructor");
    author.run("", "course new gpu-basics").expect(0, &[]);
    let listed = block_after("which a lesson lists in `course.toml`").trim();
    author.edit("gpu-basics/course.toml", "exercises = [\"double\"]", listed);
    let relu = |file: &str| format!("gpu-basics/exercises/relu/{file}");
    fs::create_dir_all(author.path(&relu("wrong"))).unwrap();
    for file in ["oracle.cpp", "solution.cu", "starter.cu", "exercise.md"] {
        let text = block_after(&format!("`exercises/relu/{file}`"));
        author.write(&relu(file), text);
    }
    let manifest = ["`exercises/relu/exercise.toml` says", "how it must fail"];
    author.write(
        &relu("exercise.toml"),
        &manifest.map(block_after).join("\n"),
    );
    let mistake = (author.read(&relu("solution.cu"))).replace("(n + 255) / 256", "n / 256");
    author.write(&relu("wrong/rounds-down.cu"), &mistake);

    author.edit(&relu("exercise.toml"), "= 1000 }", "= 1024 }");
    let fault = Vec::from_iter(block_after("would have got through").lines());
    follow(&author, "course check --strict", 1, &fault);
    author.edit(&relu("exercise.toml"), "= 1024 }", "= 1000 }");
    let sound = "programs run: 7, faults: 0, warnings: 0";
    assert!(GUIDE.contains(sound));
    follow(&author, "course check --strict", 0, &[sound]);

    follow(&author, "course publish", 0, &["/courses/gpu-basics"]);
    follow(
        &author,
        "pull gpu-basics/relu --into ../as-a-learner",
        0,
        &[],
    );
    follow(
        &author,
        "submit ../as-a-learner/gpu-basics/relu",
        1,
        &["FAIL"],
    );
    let solution = "submit exercises/relu/solution.cu --exercise gpu-basics/relu";
    follow(&author, solution, 0, &["passed"]);
    follow(&author, "status gpu-basics", 0, &["solved"]);
}
