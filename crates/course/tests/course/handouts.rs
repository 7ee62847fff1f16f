//! What a learner may take away: the task as Markdown, and the harness.

use academy_course::{Course, builtin};

use crate::{EXERCISE, Tiny};

#[test]
fn a_task_keeps_its_links_and_loses_its_hints_and_comments() {
    let text = "# Double\n\n<!-- secret -->\nSee [the bus][bus]<!-- secret -->.\n\n\
                ![Two memories](diagram:memories)\n\n## Hint {#hint-1}\n\nsecret\n\n\
                ## Solution {#solution}\n\nsecret\n\n[bus]: #bus\n";
    let course = Tiny::new()
        .with("exercises/double/exercise.md", text)
        .load();
    assert_eq!(
        course.main().exercises[0].task_markdown("tiny", "https://example.org"),
        "# Double\n\nSee [the bus](https://example.org/courses/tiny/copy#bus).\n\n\
         [Two memories](https://example.org/courses/tiny/exercises/double)\n"
    );
}

#[test]
fn no_built_in_handout_holds_a_hint_or_a_solution() {
    for course in builtin().iter().map(|files| Course::load(files).unwrap()) {
        for exercise in course.editions().flat_map(|edition| &edition.exercises) {
            let task = exercise.task_markdown(&course.id, "");
            assert!(task.starts_with("# ") && !task.contains("{#"), "{task}");
            assert!(
                !exercise.harness().contains("__global__"),
                "{}",
                exercise.id
            );
        }
    }
}

#[test]
fn an_author_can_keep_the_oracle_on_the_server() {
    let harness = |tiny: Tiny| tiny.load().main().exercises[0].harness();
    assert!(harness(Tiny::new()).contains("2 * in[i]"));
    let kept = Tiny::new().edit(EXERCISE, "[sizes]", "share_oracle = false\n[sizes]");
    assert!(!harness(kept).contains("2 * in[i]"));
}

#[test]
fn a_programs_harness_expects_what_was_recorded() {
    let manifest = "kind = 'program'\nchecks = [{ id = 'output', kind = 'output' }]";
    let program = (Tiny::new().with(EXERCISE, manifest))
        .without("exercises/double/oracle.cpp")
        .without("exercises/double/wrong/twice.cu");
    assert!(!program.load().main().exercises[0].harness_checks_output());
    let course = crate::review::recorded(program, "\"é\"").load();
    assert!(
        course.main().exercises[0]
            .harness()
            .contains(r#""\042\303\251\042""#)
    );
}
