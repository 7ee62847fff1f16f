//! The made-up part: a class three weeks into its term, and what each learner handed in.

use academy_course::{Course, Exercise, Lesson};
use academy_store::grades::{ItemKey, NewComment, Points};
use academy_store::{
    ClassId, ClassRole, CourseVersion, ExerciseKey, NewClass, NewJob, Policy, Purpose, RunId,
    Store, UserId,
};
use academy_trace::protocol::{Submission, Task};
use anyhow::Result;
use time::{Duration, OffsetDateTime, Time};

const LEARNERS: usize = 12;
/// Of the course's first lessons, in days from today. Each is released two weeks before.
const DUE: [i64; 4] = [-10, -3, 4, 18];
const LATE_PENALTY: u32 = 10;

// Learners with a story of their own, by their place in the class.
const LATE: usize = 3;
const EXTENDED: usize = 4;
const GAVE_UP: usize = 7;
const STUCK: usize = 9;
const ABSENT: usize = 11;

pub struct Term<'a> {
    pub store: &'a Store,
    pub course: &'a Course,
    version: CourseVersion,
    pub class: ClassId,
    pub instructor: UserId,
    /// Each one's place is also their quiz seed.
    pub learners: Vec<UserId>,
    today: OffsetDateTime,
    pub runs: Vec<RunId>,
    /// The run of each prediction's program, by its item.
    pub predictions: Vec<(ItemKey, RunId)>,
    /// The stuck learner's last try at the first exercise.
    last_try: Option<RunId>,
}

/// One learner at work on one lesson.
pub struct Sitting<'a> {
    pub learner: usize,
    pub week: usize,
    pub lesson: &'a Lesson,
    pub at: OffsetDateTime,
}

impl<'a> Term<'a> {
    pub async fn begin(
        store: &'a Store,
        course: &'a Course,
        version: CourseVersion,
    ) -> Result<Self> {
        let class = NewClass {
            name: "Synthetic demo class",
            course: &course.id,
            time_zone: "UTC",
            policy: Policy {
                late_penalty: LATE_PENALTY,
                ..Policy::default()
            },
            synthetic: true,
            instructor: None,
        };
        let class = store.create_class(&class).await?.id;
        let add = async |name: &str, seed: usize, role, id: &str| {
            let user = store.add_synthetic_user(class, name, seed as u64).await?;
            store.add_member(class, user, role, id).await?;
            anyhow::Ok(user)
        };
        let mut term = Self {
            instructor: add("Synthetic instructor", 0, ClassRole::Instructor, "").await?,
            today: OffsetDateTime::now_utc().replace_time(Time::from_hms(17, 0, 0)?),
            learners: Vec::new(),
            runs: Vec::new(),
            predictions: Vec::new(),
            last_try: None,
            store,
            course,
            version,
            class,
        };
        for place in 0..LEARNERS {
            let (name, id) = (
                format!("Synthetic learner {:02}", place + 1),
                format!("SYN{:03}", place + 1),
            );
            term.learners
                .push(add(&name, place, ClassRole::Learner, &id).await?);
        }
        for (week, lesson) in course.main().lessons.iter().take(DUE.len()).enumerate() {
            let due = term.due(week);
            let release = due - Duration::weeks(2);
            store
                .assign(class, &lesson.id, Some(release), Some(due))
                .await?;
            if week == 1 {
                let (learner, due) = (term.learners[EXTENDED], due + Duration::days(2));
                store
                    .add_past_extension(class, &lesson.id, learner, due)
                    .await?;
            }
        }
        store
            .backdate_class(class, term.due(0) - Duration::weeks(2))
            .await?;
        Ok(term)
    }

    fn due(&self, week: usize) -> OffsetDateTime {
        self.today + Duration::days(DUE[week])
    }

    /// Nearly all have done the lessons that are due, and a few have begun the next.
    pub fn sittings(&self) -> Vec<Sitting<'a>> {
        let lessons = self.course.main().lessons.iter().take(3).enumerate();
        let all = lessons.flat_map(|(week, lesson)| {
            (0..LEARNERS).filter_map(move |learner| {
                let hours = match (week, learner) {
                    (1, LATE | EXTENDED) => 30,
                    (1.., ABSENT) | (2, 3..) => return None,
                    (2, _) => -6 * 24,
                    _ => -5 - 7 * learner as i64,
                };
                Some(Sitting {
                    learner,
                    week,
                    lesson,
                    at: self.due(week) + Duration::hours(hours),
                })
            })
        });
        all.collect()
    }

    pub async fn submit_work(&mut self) -> Result<()> {
        for sitting in self.sittings() {
            let exercises = sitting.lesson.exercises.iter();
            let exercises = exercises.filter_map(|id| self.course.main().exercise(id));
            // Each source has to be compiled once, so the lesson that is not due gets only one.
            let begun = if sitting.week == 2 { 1 } else { 2 };
            for (nth, exercise) in exercises.take(begun).enumerate() {
                self.work_on(&sitting, nth, exercise).await?;
            }
            for question in sitting.lesson.quiz.iter().filter(|_| sitting.learner == 0) {
                if let Some(program) = question.program() {
                    let job = NewJob::new(self.instructor, task(program, None));
                    let run = self.enqueue(&job, sitting.at).await?;
                    (self.predictions)
                        .push((ItemKey::question(&sitting.lesson.id, &question.id), run));
                }
            }
        }
        Ok(())
    }

    async fn work_on(
        &mut self,
        sitting: &Sitting<'_>,
        nth: usize,
        exercise: &Exercise,
    ) -> Result<()> {
        let (learner, user) = (sitting.learner, self.learners[sitting.learner]);
        let key = ExerciseKey::new(&self.course.id, &exercise.id);
        let wrong = |which: usize| {
            exercise
                .wrong
                .get(which)
                .map_or(&exercise.starter, |it| &it.source)
        };
        let mut tries = match (learner + nth + 2 * sitting.week) % 6 {
            _ if learner == STUCK => vec![(Purpose::Submit, wrong(1)), (Purpose::Submit, wrong(0))],
            0 | 3 => vec![],
            1 => vec![(Purpose::Try, wrong(0))],
            2 => vec![
                (Purpose::Try, &exercise.starter),
                (Purpose::Submit, wrong(0)),
            ],
            4 => vec![(Purpose::Submit, wrong(0))],
            _ => vec![(Purpose::Submit, wrong(1))],
        };
        if learner != STUCK {
            tries.push((Purpose::Submit, &exercise.solution));
        }
        let mut at = sitting.at + Duration::hours(1 + nth as i64);
        for (purpose, source) in tries {
            at += Duration::seconds(437);
            let job = NewJob {
                exercise: Some((key.clone(), self.version)),
                purpose,
                ..NewJob::new(user, task(source, Some(exercise)))
            };
            let run = self.enqueue(&job, at).await?;
            if (learner, sitting.week, nth) == (STUCK, 0, 0) {
                self.last_try = Some(run);
            }
        }
        if (learner, sitting.week, nth) == (GAVE_UP, 1, 1) {
            self.store
                .add_past_give_up(user, &key, at - Duration::minutes(2))
                .await?;
        }
        Ok(())
    }

    async fn enqueue(&mut self, job: &NewJob, at: OffsetDateTime) -> Result<RunId> {
        let run = self.store.enqueue(job, u32::MAX).await?;
        self.store.backdate_run(run, at).await?;
        self.runs.push(run);
        Ok(run)
    }

    /// A comment and an override, for the learner who is stuck.
    pub async fn give_feedback(&self) -> Result<()> {
        let lessons = &self.course.main().lessons;
        let first = lessons.first().and_then(|lesson| lesson.exercises.first());
        let Some(exercise) = first.and_then(|id| self.course.main().exercise(id)) else {
            return Ok(());
        };
        let target = (
            self.class,
            self.learners[STUCK],
            &ItemKey::exercise(&exercise.id),
        );
        let comment = NewComment {
            author: self.instructor,
            run: self.last_try,
            line: None,
            body: "Synthetic comment: you are close. Start with the first finding of this report.",
        };
        self.store.add_comment(target, comment).await?;
        let points = (Points::ZERO, Points::whole(exercise.points).percent(50));
        let reason = "Synthetic override: half marks for the right approach.";
        Ok((self
            .store
            .set_override(self.instructor, target, points, reason))
        .await?)
    }
}

fn task(source: &str, exercise: Option<&Exercise>) -> Task {
    Task::Run(Submission {
        source: source.to_owned(),
        exercise: exercise.map(|it| Box::new(it.spec.clone())),
    })
}
