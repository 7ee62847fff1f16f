//! What each learner has got wrong, noted as it happens: reports are too large to read again.

use std::collections::{BTreeMap, HashMap};

use academy_trace::{Message, Report, Severity, Status};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sqlx::PgConnection;
use uuid::Uuid;

use super::ItemKey;
use crate::{ClassId, Result, RunId, Store, UserId};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mistake {
    /// None: the item was got right.
    Right,
    /// By kind.
    Finding(String),
    /// A check that failed, by id.
    Check(String),
    /// A wrong choice that was chosen, by id.
    Chose(String),
    /// A right choice that was left out, by id.
    Missed(String),
    /// The first item that was out of order, by id.
    Misplaced(String),
    /// A wrong number that the author foresaw, by id.
    Foreseen(String),
    /// Any other wrong number, as a multiple of the right one. Each learner has their own values,
    /// so the numbers themselves have nothing in common.
    Multiple(String),
    /// A prediction that was far off: `high` or `low`.
    Predicted(String),
}

impl Mistake {
    /// Its sort and its id.
    pub fn parts(&self) -> (&'static str, &str) {
        match self {
            Self::Right => ("right", ""),
            Self::Finding(id) => ("finding", id),
            Self::Check(id) => ("check", id),
            Self::Chose(id) => ("chose", id),
            Self::Missed(id) => ("missed", id),
            Self::Misplaced(id) => ("misplaced", id),
            Self::Foreseen(id) => ("foreseen", id),
            Self::Multiple(id) => ("multiple", id),
            Self::Predicted(id) => ("predicted", id),
        }
    }

    fn name(&self) -> String {
        match self.parts() {
            (sort, "") => sort.to_owned(),
            (sort, id) => format!("{sort}:{id}"),
        }
    }

    fn named(name: &str) -> Option<Self> {
        let (sort, id) = name.split_once(':').unwrap_or((name, ""));
        let make = match sort {
            "right" => |_| Self::Right,
            "finding" => Self::Finding,
            "check" => Self::Check,
            "chose" => Self::Chose,
            "missed" => Self::Missed,
            "misplaced" => Self::Misplaced,
            "foreseen" => Self::Foreseen,
            "multiple" => Self::Multiple,
            "predicted" => Self::Predicted,
            _ => return None,
        };
        Some(make(id.to_owned()))
    }
}

/// What is kept of a finding or a failed check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunExample {
    pub text: Message,
    /// Of a check.
    pub title: Option<Message>,
    /// Of a finding.
    pub severity: Option<Severity>,
}

/// The learners of a class who have made one mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub item: ItemKey,
    pub mistake: Mistake,
    pub learners: Vec<UserId>,
}

/// The last time that one learner made one mistake.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// A [`RunExample`], or what was given to [`Store::note_answer`].
    pub details: Value,
    pub run: Option<RunId>,
    /// The line's number and the start of its text.
    pub line: Option<(u32, String)>,
}

impl Store {
    pub async fn note_answer(
        &self,
        user: UserId,
        course: &str,
        item: &ItemKey,
        mistakes: &[Mistake],
        details: &Value,
    ) -> Result<()> {
        let names: Vec<String> = mistakes.iter().map(Mistake::name).collect();
        sqlx::query!(
            "INSERT INTO mistakes AS own (user_id, course, item, name, example)
             SELECT $1, $2, $3, name, $5::text::json FROM unnest($4::text[]) AS name ORDER BY name
             ON CONFLICT (user_id, course, item, name) DO UPDATE
             SET example = excluded.example WHERE NOT has_ended_since(own.first_at, $1, $2)",
            user.0,
            course,
            item.0,
            &names,
            details.to_string(),
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// In no order, and for every item of the class's course.
    pub async fn tallies(&self, class: ClassId) -> Result<Vec<Tally>> {
        // Postgres would group by sorting, which grows faster than the class does.
        let rows = sqlx::query!(
            r#"SELECT user_id, (
                   SELECT string_agg(item || ' ' || name, E'\n') FROM mistakes
                   WHERE user_id = members.user_id AND course = classes.course
                     AND in_term(first_at, ended_at)
               ) AS notes
               FROM members JOIN classes ON id = class_id WHERE class_id = $1 AND role = 'learner'"#,
            class.0,
        );
        let rows = rows.fetch_all(&self.pool).await?;
        let mut groups: HashMap<&str, Vec<UserId>> = HashMap::new();
        for row in &rows {
            for note in row.notes.as_deref().unwrap_or_default().lines() {
                groups.entry(note).or_default().push(row.user_id.into());
            }
        }
        let tallies = groups.into_iter().filter_map(|(note, learners)| {
            let (item, name) = note.split_once(' ')?;
            Some(Tally {
                item: ItemKey(item.to_owned()),
                mistake: Mistake::named(name)?,
                learners,
            })
        });
        Ok(tallies.collect())
    }

    /// In the order in which they are asked for.
    pub async fn examples(
        &self,
        course: &str,
        wanted: &[(UserId, &ItemKey, &Mistake)],
    ) -> Result<Vec<Option<Example>>> {
        let users: Vec<i64> = wanted.iter().map(|it| it.0.0).collect();
        let items: Vec<String> = wanted.iter().map(|it| it.1.0.clone()).collect();
        let names: Vec<String> = wanted.iter().map(|it| it.2.name()).collect();
        let rows = sqlx::query!(
            r#"SELECT example AS "example?", run_id, line, (
                   SELECT left(btrim(split_part(source, E'\n', line), E' \t\r'), 160)
                   FROM runs WHERE id = run_id AND line IS NOT NULL
               ) AS code
               FROM unnest($2::bigint[], $3::text[], $4::text[])
                   WITH ORDINALITY AS wanted (user_id, item, name, place)
               LEFT JOIN LATERAL (
                   SELECT example, run_id, line FROM mistakes
                   WHERE (user_id, course, item, name) = (wanted.user_id, $1, wanted.item, wanted.name)
                   LIMIT 1
               ) AS found ON true
               ORDER BY place"#,
            course,
            &users,
            &items,
            &names,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let examples = rows.map(|row| {
            Some(Example {
                details: row.example?,
                run: row.run_id.map(RunId),
                line: row.line.map(i32::cast_unsigned).zip(row.code),
            })
        });
        Ok(examples.collect())
    }
}

/// For a report that will change no more. Only a learner's runs of an exercise leave a note.
pub(crate) async fn note_run(
    connection: &mut PgConnection,
    run: Uuid,
    report: &Report,
) -> Result<()> {
    let found = found_in(report);
    if found.is_empty() {
        return Ok(());
    }
    let names: Vec<String> = found.keys().map(Mistake::name).collect();
    let lines: Vec<Option<i32>> = found.values().map(|(_, line)| *line).collect();
    let examples = found.values().map(|(it, _)| serde_json::to_string(it));
    let examples: Vec<String> = examples.collect::<serde_json::Result<_>>()?;
    // Whoever is removing this user waits for the run that we hold, so we must not wait for them.
    sqlx::query!(
        "WITH run AS (
             SELECT user_id, course, exercise, coalesce(merged_at, runs.created_at) AS made_at
             FROM runs JOIN users ON users.id = user_id
             WHERE runs.id = $1 AND kind IN ('run', 'submit') AND course <> ''
             FOR KEY SHARE OF users SKIP LOCKED
         )
         INSERT INTO mistakes AS own
         SELECT user_id, course, exercise, name, example::json, $1, line, made_at
         FROM run, unnest($2::text[], $3::text[], $4::integer[]) AS found (name, example, line)
         ORDER BY name
         ON CONFLICT (user_id, course, item, name) DO UPDATE
         SET example = excluded.example, run_id = $1, line = excluded.line,
             first_at = least(own.first_at, excluded.first_at)
         WHERE NOT has_ended_since(own.first_at, own.user_id, own.course)",
        run,
        &names,
        &examples,
        &lines as &[Option<i32>],
    )
    .execute(connection)
    .await?;
    Ok(())
}

/// Each mistake with its first example and that one's line.
fn found_in(report: &Report) -> BTreeMap<Mistake, (Option<RunExample>, Option<i32>)> {
    let mut found = BTreeMap::new();
    match report.status {
        Status::PlatformError | Status::Unsupported => return found,
        Status::Passed => drop(found.insert(Mistake::Right, (None, None))),
        _ => {}
    }
    let findings = report.findings.iter();
    for finding in findings.filter(|finding| finding.severity != Severity::Note) {
        let example = RunExample {
            text: finding.text.clone(),
            title: None,
            severity: Some(finding.severity),
        };
        let line = finding.lines.first().map(|line| line.cast_signed());
        let entry = found.entry(Mistake::Finding(finding.kind.clone()));
        entry.or_insert((Some(example), line.filter(|line| *line > 0)));
    }
    for check in report.checks.iter().filter(|check| !check.passed) {
        let example = RunExample {
            text: check.text.clone(),
            title: Some(check.title_text.clone()),
            severity: None,
        };
        found.insert(Mistake::Check(check.id.clone()), (Some(example), None));
    }
    found
}

pub(crate) async fn merge_mistakes(
    connection: &mut PgConnection,
    guest: i64,
    account: i64,
) -> Result<()> {
    sqlx::query!(
        "INSERT INTO mistakes
         SELECT $2, course, item, name, example, run_id, line FROM mistakes WHERE user_id = $1
         ON CONFLICT DO NOTHING",
        guest,
        account,
    )
    .execute(connection)
    .await?;
    Ok(())
}
