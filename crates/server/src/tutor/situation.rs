//! All that the tutor may know about one question. What is not gathered here cannot reach an
//! answer or a prompt.

use academy_course::{Exercise, Hint, Lesson, Library};
use academy_i18n::Locale;
use academy_store::{ExerciseKey, RunId, Standing, Topic, TutoredRun, UserId};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::answer::Answer;
use crate::reports::Reader;
use crate::{AppState, CourseView, Error, Result, Visitor};

pub(super) const MAX_QUESTION_CHARS: usize = 2000;

#[derive(Clone, Debug, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Place {
    pub course: String,
    pub lesson: Option<String>,
    /// Its id, or `COURSE/ID`.
    pub exercise: Option<String>,
}

impl Place {
    /// Refuses a place that the reader may not be in.
    pub(super) fn topic(&self, course: &CourseView) -> Result<Topic> {
        if let Some(lesson) = self.lesson.as_deref().filter(|it| !it.is_empty()) {
            course.lesson("", lesson)?;
        }
        let topic = self.named();
        if !topic.exercise.is_empty() {
            course.exercise("", &topic.exercise)?;
        }
        Ok(topic)
    }

    /// Whether or not it is still there, and open to the reader.
    pub(super) fn named(&self) -> Topic {
        let lesson = self.lesson.as_deref().unwrap_or_default();
        let exercise = self.exercise.as_deref().unwrap_or_default();
        let exercise = exercise.trim_start_matches(&format!("{}/", self.course));
        // Postgres refuses a NUL, which no id has.
        let id = |text: &str| text.replace('\0', "?");
        Topic {
            course: id(&self.course),
            lesson: id(if exercise.is_empty() { lesson } else { "" }),
            exercise: id(exercise),
        }
    }
}

#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TutorQuestion)]
pub(crate) struct Question {
    /// At most 2,000 characters.
    pub question: String,
    pub course: String,
    pub lesson: Option<String>,
    /// Its id, or `COURSE/ID`. Without it, that of `run`.
    pub exercise: Option<String>,
    /// The step of the lesson that you are reading.
    pub step: Option<String>,
    /// A finished run of your own. Without it, your last run of the exercise, lesson or course.
    #[schema(value_type = Option<String>, format = "uuid")]
    pub run: Option<RunId>,
    /// Asks about this one of the run's findings, counted from 0.
    pub finding: Option<usize>,
    /// Your code as it is now. Without it, the run's, or your draft where no run is named.
    pub source: Option<String>,
}

pub(super) struct Situation {
    pub question: String,
    pub locale: Locale,
    pub user: UserId,
    pub topic: Topic,
    pub course: CourseView,
    /// Those in which the tutor is on, this one included.
    courses: Vec<CourseView>,
    pub step: Option<String>,
    pub standing: Standing,
    /// Their sentences are in the learner's language.
    pub run: Option<TutoredRun>,
    pub run_before: Option<TutoredRun>,
    pub code: Option<String>,
    /// Oldest first.
    pub history: Vec<(String, Answer)>,
}

/// The course, if its tutor is on for the visitor.
pub(super) async fn course(state: &AppState, visitor: &Visitor, id: &str) -> Result<CourseView> {
    let course = state.course_for(visitor, id).await?;
    course.tutor_on().then_some(course).ok_or(Error::TutorOff)
}

pub(super) async fn history(
    state: &AppState,
    user: Option<UserId>,
    topic: &Topic,
) -> Result<Vec<(String, Answer)>> {
    let Some(user) = user else {
        return Ok(Vec::new());
    };
    let exchanges = state.store.conversation(user, topic).await?.into_iter();
    exchanges
        .map(|it| {
            Ok((
                it.question,
                serde_json::from_value(it.answer).map_err(Error::internal)?,
            ))
        })
        .collect()
}

fn cleaned(question: &str) -> Result<String> {
    let is_kept = |it: &char| !it.is_control() || matches!(it, '\n' | '\t');
    let question: String = question.chars().filter(is_kept).collect();
    match question.trim().chars().count() {
        1..=MAX_QUESTION_CHARS => Ok(question.trim().to_owned()),
        _ => Err(Error::outside(
            "question",
            "tutor-bad-question",
            MAX_QUESTION_CHARS,
        )),
    }
}

/// A question with kana in it is answered in Japanese, whatever the page or the program is set to.
fn locale_of(question: &str, visitor: &Visitor) -> Locale {
    let has_kana = question.contains(|it| matches!(it, 'ぁ'..='ヺ'));
    let own = Locale::from_tag("ja").filter(|_| has_kana);
    own.unwrap_or(visitor.locale)
}

impl Situation {
    pub async fn gather(state: &AppState, visitor: &Visitor, asked: Question) -> Result<Self> {
        let mut place = Place {
            course: asked.course,
            lesson: asked.lesson,
            exercise: asked.exercise,
        };
        let course = course(state, visitor, &place.course).await?;
        let question = cleaned(&asked.question)?;
        let mut topic = place.topic(&course)?;
        if let Some(source) = &asked.source {
            let (size, limit) = (
                academy_trace::Bytes(source.len() as u64),
                state.config.limits.source_bytes,
            );
            if size > limit {
                return Err(Error::SourceTooLarge { size, limit });
            }
        }
        let user = visitor.writer(state).await?;
        let mut run = match asked.run {
            Some(id) => Some(
                state
                    .store
                    .tutored_run(user, id)
                    .await?
                    .ok_or(Error::NotFound)?,
            ),
            None => last_run(state, user, &course, &topic).await?,
        };
        let key = run.as_ref().and_then(|run| run.exercise.clone());
        if let Some(key) = key.as_ref().filter(|_| asked.run.is_some()) {
            if key.course != course.id || !["", &key.exercise].contains(&topic.exercise.as_str()) {
                return Err(Error::invalid("run", "tutor-other-run"));
            }
            place.exercise = Some(key.exercise.clone());
            topic = place.topic(&course)?;
        }
        let findings = run.as_ref().map_or(0, |run| run.report.findings.len());
        if asked.finding.is_some_and(|index| index >= findings) {
            return Err(Error::invalid("finding", "tutor-no-such-finding"));
        }
        let mut run_before = match key.zip(run.as_ref()) {
            Some((key, run)) => {
                (state
                    .store
                    .last_tutored_run(user, &key.course, &[key.exercise], Some(run.id)))
                .await?
            }
            None => None,
        };
        let mut reader = Reader::new(state, visitor).await?;
        reader.locale = locale_of(&question, visitor);
        for run in run.iter_mut().chain(&mut run_before) {
            reader.present(Some(&course.id), &mut run.report);
        }
        let (mut standing, mut code) = (Standing::default(), asked.source);
        if !topic.exercise.is_empty() {
            let key = ExerciseKey::new(&course.id, &topic.exercise);
            standing = state.store.standing(user, &key).await?;
            if code.is_none() && asked.run.is_none() {
                code = state.store.draft(user, Some(&key)).await?.source;
            }
        }
        let mut courses = state.courses_for(visitor).await?;
        // A private course is sent to a model only by those who ask about it.
        let is_open = |it: &CourseView| it.access != academy_store::CourseAccess::Private;
        courses.retain(|it| it.tutor_on() && (it.id == course.id || is_open(it)));
        Ok(Self {
            history: history(state, Some(user), &topic).await?,
            code: code.or_else(|| Some(run.as_ref()?.source.clone())),
            locale: reader.locale,
            step: asked.step,
            question,
            user,
            topic,
            course,
            courses,
            standing,
            run,
            run_before,
        })
    }

    pub fn library(&self) -> Library<'_> {
        let mut library = Library::new(self.locale.tag());
        for course in &self.courses {
            library.add(course, |lesson| course.may_read(lesson));
        }
        library.prefer(&self.course.id, self.lesson().map(|it| it.id.as_str()));
        library
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        (self.course.edition(self.locale.tag())).exercise(&self.topic.exercise)
    }

    /// The one that is being read, or the exercise's.
    pub fn lesson(&self) -> Option<&Lesson> {
        let id = self.exercise().map_or(&self.topic.lesson, |it| &it.lesson);
        self.course.edition(self.locale.tag()).lesson(id)
    }

    pub fn opened_hints(&self) -> &[Hint] {
        let all = self.exercise().map_or(&[][..], |it| &it.hints);
        &all[..all.len().min(self.standing.hints_opened as usize)]
    }

    pub fn code_has_changed(&self) -> bool {
        let both = self.run.as_ref().zip(self.code.as_ref());
        both.is_some_and(|(run, code)| !is_same_code(&run.source, code))
    }

    /// As it is when a learner has loaded a worked solution into the editor.
    pub fn is_a_solution(&self, code: &str) -> bool {
        let mut exercises = self.course.main().exercises.iter();
        exercises.any(|it| is_same_code(&it.solution, code))
    }
}

fn is_same_code(one: &str, other: &str) -> bool {
    one.split_whitespace().eq(other.split_whitespace())
}

async fn last_run(
    state: &AppState,
    user: UserId,
    course: &CourseView,
    topic: &Topic,
) -> Result<Option<TutoredRun>> {
    let within = |wanted: &str, id: &str| wanted.is_empty() || wanted == id;
    let exercises: Vec<_> = (course.main().exercises.iter())
        .filter(|it| within(&topic.lesson, &it.lesson) && within(&topic.exercise, &it.id))
        .filter(|it| course.may_practise(&it.lesson))
        .map(|it| it.id.clone())
        .collect();
    Ok((state
        .store
        .last_tutored_run(user, &course.id, &exercises, None))
    .await?)
}
