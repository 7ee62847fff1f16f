//! Whatever an author writes, and wherever, a page gets only the tags that this crate makes.

use academy_course::{Block, Edition, Html, Review, Seed};
use proptest::prelude::*;
use proptest::sample::select;

use crate::{DIAGRAM, LESSON, QUIZ, Tiny};

const TAGS: &str = "a blockquote br code del details div em figcaption figure h1 h2 h3 h4 h5 h6 hr \
    kbd li ol p pre span strong sub summary sup table tbody td th thead tr ul svg g title desc rect \
    path text marker";
const ATTRIBUTES: &str = "class href rel role scope start tabindex id aria-hidden viewBox x y rx d \
    width height text-anchor marker-end refX refY markerWidth markerHeight orient fill";

/// A file, and the text in it that is replaced.
const PLACES: &[(&str, &str)] = &[
    (LESSON, "It joins"),
    (LESSON, "Copying"),
    (LESSON, "- Copies count bytes."),
    (LESSON, "(#memories)"),
    (QUIZ, "Put the calls in order."),
    (QUIZ, "{{rate}}"),
    (DIAGRAM, "Host memory"),
    (DIAGRAM, "Data leaves the host"),
    (DIAGRAM, "rx=\"6\""),
    (DIAGRAM, "<path "),
    ("examples/allocate.cu", "1024"),
    ("exercises/double/solution.cu", "256"),
];

const PIECES: &[&str] = &[
    "<script>a</script>",
    "<img src=x onerror=a>",
    "<kbd onclick=a>",
    "<sup>",
    "</sup>",
    "<!--",
    "-->",
    "--!><b>",
    "<![CDATA[<b>]]>",
    "&lt;b&gt;",
    "[a](javascript:a)",
    "[a](JaVaScRiPt:a)",
    "[a](java&#9;script:a)",
    "[a](data:text/html,a)",
    "[a](//example.org)",
    "[a](<https://a\" onclick=\"b>)",
    "[a](lesson:\"><b>)",
    "[a](lesson:../../sign-out)",
    "<javascript:a>",
    "![a](https://example.org/a.png)",
    "\n\n```\"><b>\n<b>\n```\n\n",
    "\n\n> [!NOTE] <b>`<b>`\n> a\n\n",
    "\n\n:::details <b>\na\n:::\n\n",
    "\n\n|<b>|\n|-|\n|a|\n\n",
    " onload='a' ",
    " style='a' ",
    " id='\"onload=\"a' ",
    " href='javascript:a' ",
    "<foreignObject/>",
    "<use href='a'/>",
    "<a>b</a>",
    "<style/>",
    "\"",
];

fn all_html(edition: &Edition) -> Vec<Html> {
    let mut all: Vec<_> = edition.examples.iter().map(|it| it.html.clone()).collect();
    all.extend(edition.exercises.iter().map(|it| it.solution_html.clone()));
    for lesson in &edition.lessons {
        all.push(lesson.summary.clone());
        all.extend(lesson.recap.clone());
        all.extend(lesson.quiz.iter().map(|it| it.view(Seed(1)).prompt));
        for block in lesson.steps.iter().flat_map(|step| &step.blocks) {
            if let Block::Html(html) = block {
                all.push(html.clone());
            }
        }
    }
    all
}

fn assert_safe(html: &str) {
    let among = |list: &str, name: &str| list.split_whitespace().any(|known| known == name);
    for piece in html.split('<').skip(1) {
        let tag = piece.split_once('>').unwrap().0.trim_matches('/');
        let (name, mut rest) = tag.split_once(' ').unwrap_or((tag, ""));
        assert!(among(TAGS, name), "<{tag}>");
        while !rest.is_empty() {
            let (name, after) = rest.split_once("=\"").unwrap();
            let (value, after) = after.split_once('"').unwrap();
            assert!(among(ATTRIBUTES, name.trim()), "<{tag}>");
            let starts = ["https://", "/courses/tiny/", "/labs/"];
            let is_known = starts.iter().any(|start| value.starts_with(start));
            assert!(
                name.trim() != "href" || is_known && !value.contains("/../"),
                "<{tag}>"
            );
            rest = after;
        }
    }
}

/// A draft is what a preview shows, faults and all.
fn assert_draft_is_safe((path, from): (&str, &str), text: &str) {
    let review = Review::of(&Tiny::new().edit(path, from, text).files());
    for html in all_html(review.draft().unwrap().main()) {
        assert_safe(html.as_str());
    }
}

#[test]
fn no_known_trick_gets_through_anywhere() {
    for (place, piece) in PLACES
        .iter()
        .flat_map(|place| PIECES.iter().map(move |it| (place, it)))
    {
        assert_draft_is_safe(*place, piece);
    }
}

#[test]
fn an_author_cannot_reach_beyond_their_part_of_a_page() {
    for (path, from, to, problem) in [
        (
            DIAGRAM,
            "<svg ",
            "<svg transform=\"scale(9)\" ",
            "not allowed",
        ),
        (LESSON, "{#bus}", "{#workbench-text}", "is reserved"),
        (
            "course.toml",
            "A tiny",
            "\\u001b[2J\\u0000",
            "control character",
        ),
    ] {
        let faults = Tiny::new().edit(path, from, to).faults();
        assert!(faults[0].problem.contains(problem), "{faults:?}");
    }
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn no_mixture_of_tricks_gets_through(
        place in select(PLACES),
        pieces in prop::collection::vec(select(PIECES), 2..5),
    ) {
        assert_draft_is_safe(place, &pieces.concat());
    }
}
