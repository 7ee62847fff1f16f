use academy_course::{Block, CourseFiles, Step};
use academy_trace::lab::Lab;

use crate::{DIAGRAM, LESSON, QUIZ, Tiny, headlines};

fn html(step: &Step) -> String {
    let html = step.blocks.iter().map(|block| match block {
        Block::Html(html) => html.as_str(),
        _ => "",
    });
    html.collect()
}

fn assert_has(html: &str, parts: &[&str]) {
    for part in parts {
        assert!(html.contains(part), "no {part} in {html}");
    }
}

#[test]
fn a_lesson_has_steps_of_blocks_and_its_closing_parts() {
    let course = Tiny::new().load();
    assert_eq!(course.warnings, []);
    let lesson = course.main().lesson("copy").unwrap();
    let [memories, bus] = &*lesson.steps else {
        panic!("{:?}", lesson.steps)
    };
    assert!(matches!(
        &*memories.blocks,
        [Block::Html(_), Block::Example(example), Block::Html(_)] if example.title == "Allocate"
    ));
    assert_eq!(bus.blocks[1], Block::Lab(Lab::Transfer));
    assert_has(
        &html(memories),
        &[
            r#"<a href="/courses/tiny/pages/primer#kernels">"#,
            r#"<a href="/courses/tiny/glossary#pinned" class="term">"#,
            r#"<p class="callout-title">Tip</p>"#,
            r#"marker-end="url(#diagram-memories_arrow)""#,
        ],
    );
    assert_has(&html(bus), &[r#"href="/courses/tiny/copy#memories""#]);
    assert_eq!(lesson.recap.as_ref().unwrap().text(), "Copies count bytes.");
    assert_eq!(
        lesson.common_questions[0].question.as_str(),
        "Does <code>cudaMemcpy</code> wait?"
    );
    assert_eq!(lesson.common_questions[0].answer.text(), "Mostly.");
}

#[test]
fn tables_folds_and_code_are_rendered_with_text_escaped() {
    let more = "| a | b |\n|---|--:|\n| 2<sup>20</sup> | 1 < 2 |\n\n:::details Why `<b>`?\nSo.\n:::\n\n```cuda\nint x;\n```\n\nIt joins";
    let course = Tiny::new().edit(LESSON, "It joins", more).load();
    assert_has(
        &html(&course.main().lessons[0].steps[1]),
        &[
            "<td>2<sup>20</sup></td>",
            r#"<td class="align-right">1 &lt; 2</td>"#,
            "<summary>Why <code>&lt;b&gt;</code>?</summary><p>So.</p>",
            r#"<span class="tok-type">int</span>"#,
        ],
    );
}

#[test]
fn an_authors_markers_keep_working_beside_other_diagrams() {
    let marked = r##"<defs><marker id="dot"><circle r="2"/></marker></defs><path marker-start="url(#dot)" "##;
    let course = Tiny::new().edit(DIAGRAM, "<path ", marked).load();
    assert_has(
        &html(&course.main().lessons[0].steps[0]),
        &[
            r#"<marker id="diagram-memories-dot">"#,
            r#"marker-start="url(#diagram-memories-dot)""#,
        ],
    );
}

#[test]
fn reading_time_follows_the_text_unless_it_is_stated() {
    let long = Tiny::new().edit(LESSON, "It joins", &"word ".repeat(1000));
    assert_eq!(long.load().main().lessons[0].minutes, 6);
    let stated = long.edit("course.toml", "exercises =", "minutes = 9\nexercises =");
    assert_eq!(stated.load().main().lessons[0].minutes, 9);
}

#[test]
fn japanese_has_its_own_text_labels_and_titles() {
    let course = Tiny::new().load();
    let edition = course.edition("ja");
    assert_eq!(
        (&*edition.title, &*edition.examples[0].title),
        ("小さなコース", "確保")
    );
    assert_has(
        &html(&edition.lessons[0].steps[0]),
        &[
            "</a>はデバイスメモリ",
            "<strong>「速く」</strong>",
            ">ホストメモリ</text>",
            ">cudaMemcpy</text>",
            r#"callout-title">ヒント<"#,
        ],
    );
    assert_eq!(course.edition("tlh").language, "en");
}

#[test]
fn what_is_not_translated_falls_back_and_is_reported() {
    let course = Tiny::new()
        .edit(LESSON, "## Recap", "## New {#new}\n\nFresh.\n\n## Recap")
        .edit("diagrams/memories.ja.toml", "\"Host memory\"", "\"Host\"")
        .without("lessons/copy/quiz.ja.toml")
        .load();
    let lesson = &course.edition("ja").lessons[0];
    let languages: Vec<_> = lesson.steps.iter().map(|step| &*step.language).collect();
    assert_eq!(languages, ["ja", "ja", "en"]);
    assert_eq!(lesson.quiz[0].language, "en");
    assert_eq!(
        headlines(&course.warnings),
        [
            r#"diagrams/memories.ja.toml:1: "Host memory" is not translated"#,
            r#"diagrams/memories.ja.toml:3: the diagram has no text "Host""#,
            "lessons/copy/lesson.ja.md:1: `new` is not translated",
            "lessons/copy/lesson.ja.md:1: the translation is outdated: lessons/copy/lesson.md has changed since",
            "lessons/copy/quiz.ja.toml: the translation is missing",
        ]
    );
}

#[test]
fn stamping_brings_a_translation_up_to_date() {
    let mut tiny = Tiny::new()
        .edit(QUIZ, "Both join", "They join")
        .edit(LESSON, "Mostly", "Often");
    assert_eq!(tiny.load().warnings.len(), 2);
    for (path, text) in tiny.files().stamped_translations() {
        assert_eq!(text.lines().count(), tiny.0[path].lines().count());
        tiny = tiny.with(path, &text);
    }
    assert_eq!(tiny.load().warnings, []);
}

#[test]
fn a_new_language_needs_only_files() {
    let course = Tiny::new()
        .edit("course.toml", r#""ja"]"#, r#""ja", "pt-BR"]"#)
        .with("pages/primer.pt-BR.md", "# Introdução\n")
        .load();
    assert_eq!(course.edition("pt-br").pages[0].title, "Introdução");
    assert_eq!(course.edition("pt-br").pages[0].steps[0].title, "Kernels");
}

#[test]
fn a_course_saved_on_windows_is_the_same_course() {
    let tiny = Tiny::new();
    let saved = tiny
        .clone()
        .with("lessons/Thumbs.db", "\0")
        .0
        .into_iter()
        .map(|(path, text)| {
            (
                path.replace('/', "\\"),
                format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
            )
        });
    assert_eq!(CourseFiles::new(saved).unwrap(), tiny.files());
    assert_ne!(
        tiny.files().hash(),
        tiny.edit(LESSON, "Mostly", "mostly").files().hash()
    );
}

#[test]
fn search_ranks_headings_first_and_marks_matches() {
    let course = Tiny::new().load();
    let hits = course.search("ＰＩＮＮＥＤ memory", "en");
    let urls: Vec<_> = hits.iter().map(|hit| &*hit.url).collect();
    assert_eq!(
        urls,
        [
            "/courses/tiny/glossary#pinned",
            "/courses/tiny/copy#memories"
        ]
    );
    assert_has(
        hits[1].snippet.as_str(),
        &["<mark>Pinned</mark> <mark>memory</mark> makes"],
    );
}

#[test]
fn search_finds_japanese_without_spaces_from_either_language() {
    let course = Tiny::new().load();
    for (query, language) in [("ピン留めメモリの転送", "ja"), ("ﾋﾟﾝ留め　転送", "en")]
    {
        let hits = course.search(query, language);
        assert_eq!(hits.len(), 1, "{query}");
        assert_eq!(
            (&*hits[0].url, &*hits[0].language),
            ("/courses/tiny/copy#memories", "ja")
        );
        assert_has(
            hits[0].snippet.as_str(),
            &["<mark>転送</mark>は<mark>ピン留</mark>"],
        );
    }
}

#[test]
fn search_never_finds_hints_solutions_or_explanations() {
    let course = Tiny::new().load();
    assert_eq!(course.search("twice each", "en").len(), 1);
    for query in ["sizeof", "One upload", "sets the pace", "", "　"] {
        assert_eq!(course.search(query, "en"), [], "{query}");
    }
}
