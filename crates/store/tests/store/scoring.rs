//! The rules of scoring, on worked cases and on any history of attempts.

use academy_store::grades::{Attempt, AttemptId, Points, Terms, Verdict};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use time::{Duration, OffsetDateTime};

const DUE: OffsetDateTime = time::macros::datetime!(2026-04-10 17:00 +9);

fn at(hours: i64) -> OffsetDateTime {
    DUE + Duration::hours(hours)
}

fn terms() -> Terms {
    Terms {
        points: Points::whole(10),
        is_prediction: false,
        due: Some(DUE),
        late_penalty: 15,
        gave_up: None,
        limit: None,
        since: at(-100),
        overridden: None,
    }
}

fn attempt(at: OffsetDateTime, verdict: Verdict) -> Attempt {
    Attempt {
        id: AttemptId::Answer(at.unix_timestamp()),
        at,
        verdict,
        emulated: false,
        regraded: false,
    }
}

fn points_for(terms: Terms, at: OffsetDateTime) -> String {
    terms
        .score(&[attempt(at, Verdict::Passed)])
        .points
        .to_string()
}

#[test]
fn each_day_or_part_of_one_after_the_due_date_costs_the_penalty() {
    let moment = Duration::microseconds(1);
    let times = [
        DUE,
        DUE + moment,
        at(24),
        at(24) + moment,
        at(6 * 24),
        at(7 * 24),
        at(90_000),
    ];
    let points = times.map(|at| points_for(terms(), at));
    assert_eq!(points, ["10", "8.5", "8.5", "7", "1", "0", "0"]);
    assert_eq!(
        points_for(
            Terms {
                due: None,
                ..terms()
            },
            at(90_000)
        ),
        "10"
    );
}

#[test]
fn giving_up_forfeits_later_passes_unless_it_was_practice() {
    let gave_up = |hours| Terms {
        gave_up: Some(at(hours)),
        ..terms()
    };
    assert_eq!(points_for(gave_up(-5), at(-4)), "0");
    assert_eq!(points_for(gave_up(-5), at(-6)), "10");
    let practised = gave_up(-200).score(&[attempt(at(-4), Verdict::Passed)]);
    assert_eq!(practised.points, Points::whole(10));
    assert!(practised.best.unwrap().after_solution);
}

#[test]
fn a_prediction_earns_its_points_when_it_is_first_made() {
    let terms = Terms {
        is_prediction: true,
        limit: Some(1),
        ..terms()
    };
    let score = terms.score(&[
        attempt(at(30), Verdict::Passed),
        attempt(at(-1), Verdict::Failed),
    ]);
    assert_eq!((score.points, score.attempts), (Points::whole(10), 1));
    assert_eq!((score.attempts_left, score.beyond_limit), (None, false));
}

#[test]
fn only_real_attempts_since_the_assignment_use_up_the_limit() {
    let terms = Terms {
        limit: Some(2),
        ..terms()
    };
    let mut attempts = vec![
        attempt(at(-200), Verdict::Failed),
        attempt(at(-9), Verdict::Void),
        attempt(at(-8), Verdict::Waiting),
    ];
    assert_eq!(terms.score(&attempts).attempts_left, Some(1));
    attempts.push(attempt(at(-2), Verdict::Passed));
    let within = terms.score(&attempts);
    assert_eq!(
        (within.attempts_left, within.beyond_limit),
        (Some(0), false)
    );
    attempts.push(attempt(at(-7), Verdict::Failed));
    let beyond = terms.score(&attempts);
    assert_eq!(
        (beyond.points, beyond.beyond_limit),
        (Points::whole(10), true)
    );
}

#[test]
fn points_are_read_as_people_type_them() {
    let read = |text| Points::parse(text).map(|points| points.to_string());
    for (typed, meant) in [
        (" 7 ", "7"),
        ("7,5", "7.5"),
        ("７．０５", "7.05"),
        (".5", "0.5"),
        ("0", "0"),
    ] {
        assert_eq!(read(typed).as_deref(), Some(meant));
    }
    for typed in [
        "",
        ".",
        "-1",
        "+1",
        "1e2",
        "1,000",
        "1.2.3",
        "NaN",
        "99999999999",
    ] {
        assert_eq!(read(typed), None, "{typed}");
    }
}

fn any_time() -> impl Strategy<Value = OffsetDateTime> {
    (-150..150i64).prop_map(at)
}

fn any_attempt() -> impl Strategy<Value = Attempt> {
    let verdicts = vec![
        Verdict::Passed,
        Verdict::Failed,
        Verdict::Waiting,
        Verdict::Void,
    ];
    (any_time(), prop::sample::select(verdicts)).prop_map(|(at, verdict)| attempt(at, verdict))
}

fn any_history() -> impl Strategy<Value = Vec<Attempt>> {
    prop::collection::vec(any_attempt(), 0..8).prop_map(|mut attempts| {
        for (attempt, id) in attempts.iter_mut().zip(0..) {
            attempt.id = AttemptId::Answer(id);
        }
        attempts
    })
}

prop_compose! {
    fn any_terms()(
        points in 0..=1000u32,
        is_prediction in prop::bool::weighted(0.2),
        due in prop::option::of(any_time()),
        late_penalty in 0..=100u32,
        gave_up in prop::option::weighted(0.3, any_time()),
        limit in prop::option::of(1..4u32),
        since in any_time(),
    ) -> Terms {
        let points = Points::whole(points);
        Terms { points, is_prediction, due, late_penalty, gave_up, limit, since, overridden: None }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_best_single_attempt_is_the_score(terms in any_terms(), attempts in any_history()) {
        let best = attempts.iter().map(|it| terms.score(&[*it]).points).max();
        prop_assert_eq!(terms.score(&attempts).points, best.unwrap_or_default());
        prop_assert!(best <= Some(terms.points));
    }

    #[test]
    fn another_attempt_never_lowers_a_score(terms in any_terms(), attempts in any_history(), another in any_attempt()) {
        let more = [attempts.clone(), vec![another]].concat();
        prop_assert!(terms.score(&more).points >= terms.score(&attempts).points);
    }

    #[test]
    fn the_order_of_grading_is_of_no_account(terms in any_terms(), attempts in any_history()) {
        let reversed: Vec<_> = attempts.iter().rev().copied().collect();
        prop_assert_eq!(terms.score(&reversed), terms.score(&attempts));
    }

    #[test]
    fn a_platform_fault_changes_nothing(terms in any_terms(), attempts in any_history(), at in any_time()) {
        let more = [attempts.clone(), vec![attempt(at, Verdict::Void)]].concat();
        prop_assert_eq!(terms.score(&more), terms.score(&attempts));
    }

    #[test]
    fn an_extension_never_lowers_a_score(terms in any_terms(), attempts in any_history(), hours in 0..99i64) {
        let extended = Terms { due: terms.due.map(|due| due + Duration::hours(hours)), ..terms };
        prop_assert!(extended.score(&attempts).points >= terms.score(&attempts).points);
    }

    #[test]
    fn an_override_wins_and_leaves_what_was_earned(terms in any_terms(), attempts in any_history(), set in 0..99u32) {
        let score = Terms { overridden: Some(Points::whole(set)), ..terms }.score(&attempts);
        prop_assert_eq!(score.points, Points::whole(set).min(terms.points));
        prop_assert_eq!(score.earned(), terms.score(&attempts).points);
    }

    #[test]
    fn points_are_read_back_as_they_are_shown(whole in 0..=1000u32, percent in 0..=100u32) {
        let points = Points::whole(whole).percent(percent);
        prop_assert_eq!(Points::parse(&points.to_string()), Some(points));
    }
}
