//! Finding passages. `--nocapture` prints the figures of docs/tutor.md.

use std::sync::LazyLock;

use academy_course::{Course, Coverage, Library, Ranking, builtin};
use serde::Deserialize;

static COURSES: LazyLock<Vec<Course>> = LazyLock::new(|| {
    builtin()
        .iter()
        .map(|it| Course::load(it).unwrap())
        .collect()
});

fn library(language: &str) -> Library<'static> {
    let mut library = Library::new(language);
    COURSES.iter().for_each(|it| library.add(it, |_| true));
    library
}

/// Model-written and model-labelled. One with no lesson is off the courses' subject.
#[derive(Deserialize)]
struct Question {
    language: String,
    course: Option<String>,
    lesson: Option<String>,
    question: String,
}

/// A question that is turned away has no sources, and so is a miss.
#[derive(Debug, Default)]
struct Figures {
    on_topic: usize,
    /// The right lesson is the first source; it is among the first two.
    in_its_course: [usize; 2],
    in_no_course: [usize; 2],
    /// Answered with a doubt; turned away.
    on_topic_doubted: [usize; 2],
    off_topic: usize,
    off_topic_doubted: [usize; 2],
}

fn measure(name: &str, json: &str) -> Figures {
    let mut figures = Figures::default();
    for asked in serde_json::from_str::<Vec<Question>>(json).unwrap() {
        let mut library = library(&asked.language);
        let anywhere = library.find(&asked.question);
        let doubted = match asked.lesson {
            Some(_) => &mut figures.on_topic_doubted,
            None => &mut figures.off_topic_doubted,
        };
        doubted[0] += usize::from(anywhere.coverage == Coverage::Doubtful);
        doubted[1] += usize::from(anywhere.coverage == Coverage::Uncovered);
        let Some((course, lesson)) = asked.course.zip(asked.lesson) else {
            figures.off_topic += 1;
            continue;
        };
        figures.on_topic += 1;
        let count = |ranking: &Ranking<'_>, hits: &mut [usize; 2]| {
            let mut sources = ranking.sources().into_iter();
            let place = sources.position(|it| it.course == course && it.page == lesson);
            hits[0] += usize::from(place == Some(0));
            hits[1] += usize::from(matches!(place, Some(0 | 1)));
        };
        count(&anywhere, &mut figures.in_no_course);
        library.prefer(&course, None);
        count(&library.find(&asked.question), &mut figures.in_its_course);
    }
    println!("{name}: {figures:?}");
    figures
}

#[track_caller]
fn assert_good(figures: &Figures) {
    let Figures {
        on_topic,
        off_topic,
        ..
    } = *figures;
    assert!(on_topic >= 40 && off_topic > 0);
    assert!(figures.in_its_course[1] * 10 >= on_topic * 9, "{figures:?}");
    assert!(figures.on_topic_doubted[1] * 20 <= on_topic, "{figures:?}");
    let [doubted, turned_away] = figures.off_topic_doubted;
    assert!(turned_away * 2 > off_topic, "{figures:?}");
    assert!((doubted + turned_away) * 4 >= off_topic * 3, "{figures:?}");
}

#[test]
fn the_questions_that_it_was_tuned_on_find_their_lessons() {
    assert_good(&measure("tuning", include_str!("../questions/tuning.json")));
    assert_good(&measure(
        "blind 1",
        include_str!("../questions/blind-1.json"),
    ));
}

#[test]
fn questions_that_were_written_blind_find_their_lessons() {
    assert_good(&measure(
        "blind 2",
        include_str!("../questions/blind-2.json"),
    ));
}

#[test]
fn a_misspelling_a_loanword_and_another_language_find_the_same_lesson() {
    for question in ["occupancy", "ocupancy", "オキュパンシー", "占有率"] {
        let found = library("ja").find(question);
        let first = found.sources()[0];
        assert_eq!(
            (first.page, first.language),
            ("occupancy", "ja"),
            "{question}"
        );
    }
}

#[test]
fn a_closed_lesson_is_neither_found_nor_counted_as_covering_a_question() {
    let mut library = Library::new("en");
    (COURSES.iter()).for_each(|it| library.add(it, |lesson| lesson != "roofline"));
    assert_eq!(library.find("Tanenbaum").coverage, Coverage::Uncovered);
    assert_eq!(
        self::library("en").find("Tanenbaum").coverage,
        Coverage::Covered
    );
    let found = library.find("arithmetic intensity and the ridge");
    assert!(
        found
            .lessons
            .iter()
            .chain(&found.passages)
            .all(|it| it.page != "roofline")
    );
    assert_eq!(
        library.step("/courses/feeding-the-gpu/roofline#roofs"),
        None
    );
    assert!(
        library
            .step("/courses/feeding-the-gpu/streams#chunks")
            .is_some()
    );
}

#[test]
fn an_excerpt_is_whole_elements_that_make_sense_away_from_their_page() {
    let step = library("en").step("/courses/data-transfer/host-to-device#errors");
    let excerpt = step.unwrap().excerpt("");
    assert!(excerpt.text().starts_with("A CUDA call that fails"));
    assert!(excerpt.as_str().contains("<pre") && !excerpt.text().contains("Predict"));
    for (course, edition) in COURSES
        .iter()
        .flat_map(|it| it.editions().map(move |e| (it, e)))
    {
        let library = library(&edition.language);
        for (lesson, step) in edition
            .lessons
            .iter()
            .flat_map(|it| it.steps.iter().map(move |s| (it, s)))
        {
            let url = format!("/courses/{}/{}#{}", course.id, lesson.id, step.id);
            let html = library.step(&url).unwrap().excerpt(&step.title).to_string();
            let tags = html.matches('<').count() - html.matches("<br>").count();
            assert_eq!(tags, 2 * html.matches("</").count(), "{url}");
            assert!(!html.is_empty() && !html.contains("<svg"), "{url}");
        }
    }
}

#[test]
fn any_text_can_be_asked() {
    let long = ["ア".repeat(5000), "a".repeat(5000), "語 x_y ".repeat(2000)];
    for question in ["", "ー", "_", "'", "\u{0}", "ｰｰｰｰｰｰ", "İİİİİİ", "🙂"]
        .into_iter()
        .chain(long.iter().map(|it| &**it))
    {
        assert!(library("en").find(question).sources().len() <= 3);
        assert!(Library::new("en").find(question).sources().is_empty());
    }
}
