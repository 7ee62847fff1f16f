//! Small files that ask for much. Tests run on 2 MiB of stack, as a server's threads do.

use crate::{DIAGRAM, EXERCISE, LESSON, QUIZ, Tiny};

fn numbered(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

#[track_caller]
fn assert_refused(tiny: Tiny, problem: &str) {
    let faults = tiny.faults();
    let found = faults.iter().any(|fault| fault.problem.contains(problem));
    assert!(found, "{problem}: {:#?}", &faults[..faults.len().min(5)]);
    assert!(faults.len() <= 1001);
    assert!(faults.iter().all(|fault| fault.to_string().len() < 4000));
}

#[test]
fn what_is_repeated_is_paid_for_each_time() {
    const SPENT: &str = "passes 128 MiB";
    let shown = |image: &str| Tiny::new().edit(LESSON, "It joins", &image.repeat(5000));
    let comment = format!("<!-- {} --><rect ", "x".repeat(200_000));
    assert_refused(
        shown("![A](diagram:memories)\n\n").edit(DIAGRAM, "<rect ", &comment),
        SPENT,
    );
    let code = "1,".repeat(20_000);
    assert_refused(
        shown("![](example:allocate)\n\n").with("examples/allocate.cu", &code),
        SPENT,
    );

    let question = format!(
        "kind = 'number'\nprompt = '{}'\nexplanation = 'e'\nanswer = 'a'\n\
         values = {{ a = {{ min = 1, max = 10000 }} }}\nmistakes = [{}]",
        "{{a}}".repeat(64),
        numbered(12, |n| format!(
            "{{ id = 'm{n}', answer = 0, why = '{}' }},",
            "{{a}}".repeat(64)
        ))
    );
    let quiz = numbered(20, |n| format!("[[questions]]\nid = 'q{n}'\n{question}\n"));
    assert_refused(Tiny::new().with(QUIZ, &quiz), SPENT);
}

#[test]
fn each_limit_is_named() {
    let table = format!(
        "{}\n{}\n{}",
        "|a".repeat(900),
        "|-".repeat(900),
        "x\n".repeat(500)
    );
    let attributes = format!("<rect {}", numbered(9000, |n| format!("a{n}='' ")));
    let namespaces = format!("{}<rect ", "<g xmlns:a='a'/>".repeat(99));
    let keys = format!("[sizes]\n{}", numbered(9000, |n| format!("a{n} = 1\n")));
    for (path, from, to, problem) in [
        (
            LESSON,
            "It joins",
            format!("{table}\n").repeat(20),
            "20000 table cells",
        ),
        (
            LESSON,
            "It joins",
            numbered(600, |n| format!("## A {{#a{n}}}\nb\n")),
            "500 sections",
        ),
        (
            LESSON,
            "It joins",
            "[a](b)\n\n".repeat(20_000),
            "too many faults",
        ),
        (
            LESSON,
            "It joins",
            format!("[a]({})", "b".repeat(200_000)),
            "bbb…",
        ),
        (LESSON, "Copying", "long ".repeat(50), "longer than 200"),
        (DIAGRAM, "<rect ", attributes, "32 attributes"),
        (DIAGRAM, "<rect ", namespaces, "32 namespaces"),
        (EXERCISE, "[sizes]", keys, "500 keys"),
        (
            EXERCISE,
            "[[wrong]]",
            "[[wrong]]\n".repeat(9000),
            "500 wrong",
        ),
        (EXERCISE, "4 * n", "(".repeat(9000), "`max`"),
        (
            "course.toml",
            "A tiny",
            "long ".repeat(50),
            "longer than 200",
        ),
        (
            "course.toml",
            "[\"primer\"]",
            "[".repeat(100_000),
            "not valid TOML",
        ),
        (
            "course.toml",
            "pages",
            "a.".repeat(100_000) + "a",
            "not valid TOML",
        ),
    ] {
        assert_refused(Tiny::new().edit(path, from, &to), problem);
    }
    let recording = "exercises/double/recorded.json";
    assert_refused(
        Tiny::new().with(recording, &"[".repeat(100_000)),
        "not a report",
    );
}

#[test]
fn deep_markdown_is_refused_and_does_not_overflow_the_stack() {
    let depth = 10_000;
    for text in [
        format!("{}a{}", "*a **a ".repeat(depth), " a** a*".repeat(depth)),
        format!("{}a{}", "![".repeat(depth), "](b)".repeat(depth)),
        format!("{}a", "> - ".repeat(depth)),
    ] {
        assert!(
            !Tiny::new()
                .edit(LESSON, "It joins", &text)
                .faults()
                .is_empty()
        );
    }
}
