//! Everything that is stored about one person, read a page at a time.
//!
//! A test finds each table that names a user or a run, and fails unless it is in [`EXPORTED`]
//! or [`NOT_EXPORTED`].

use sqlx::AssertSqlSafe;

use crate::{Result, Store, UserId};

/// One list in the export.
#[derive(Clone, Copy, Debug)]
pub struct Section {
    pub name: &'static str,
    pub table: &'static str,
    /// The rows of user `$1`, in an order that puts new ones last.
    query: &'static str,
    /// Few, where one row can hold a source or a report.
    pub rows_at_once: u32,
}

const fn light(name: &'static str, table: &'static str, query: &'static str) -> Section {
    Section {
        name,
        table,
        query,
        rows_at_once: 500,
    }
}

const fn heavy(name: &'static str, table: &'static str, query: &'static str) -> Section {
    Section {
        rows_at_once: 8,
        ..light(name, table, query)
    }
}

pub const EXPORTED: &[Section] = &[
    light(
        "account",
        "users",
        "SELECT email, name, role, created_at FROM users WHERE id = $1",
    ),
    light(
        "sessions",
        "sessions",
        "SELECT expires_at FROM sessions WHERE user_id = $1 ORDER BY expires_at",
    ),
    light(
        "api_tokens",
        "api_tokens",
        "SELECT name, created_at, last_used_at FROM api_tokens WHERE user_id = $1 ORDER BY id",
    ),
    light(
        "course_releases",
        "course_releases",
        "SELECT course, number, note, released_at FROM course_releases WHERE author = $1
         ORDER BY released_at",
    ),
    light(
        "steps_read",
        "steps_read",
        "SELECT course, lesson, step, read_at FROM steps_read WHERE user_id = $1
         ORDER BY read_at, course, lesson, step",
    ),
    light(
        "places",
        "places",
        "SELECT course, place, visited_at FROM places WHERE user_id = $1 ORDER BY course",
    ),
    light(
        "quiz_answers",
        "quiz_answers",
        "SELECT course, lesson, question, answer, correct, answered_at FROM quiz_answers
         WHERE user_id = $1 ORDER BY id",
    ),
    light(
        "exercises",
        "standings",
        "SELECT course, exercise, hints_opened, given_up_at, solved_at FROM standings
         WHERE user_id = $1 ORDER BY course, exercise",
    ),
    heavy(
        "drafts",
        "drafts",
        "SELECT course, exercise, source, displaced, updated_at FROM drafts WHERE user_id = $1
         ORDER BY course, exercise",
    ),
    heavy(
        "drafts_set_aside",
        "shelf",
        "SELECT course, exercise, source, created_at FROM shelf WHERE user_id = $1 ORDER BY id",
    ),
    // The other kinds are a compiler's check, or someone else's code.
    heavy(
        "runs",
        "runs",
        "SELECT id, kind, course, exercise, course_version, created_at, finished_at, cancelled,
                source, outcome
         FROM runs WHERE user_id = $1 AND kind IN ('run', 'submit', 'lab') ORDER BY created_at, id",
    ),
    light(
        "shared_runs",
        "shares",
        "SELECT run_id AS run, created_at FROM shares WHERE user_id = $1
         ORDER BY created_at, run_id",
    ),
    light(
        "tutor_conversations",
        "tutor_exchanges",
        "SELECT course, lesson, exercise, question, answer, asked_at FROM tutor_exchanges
         WHERE user_id = $1 ORDER BY id",
    ),
    light(
        "tutor_allowance_used",
        "tutor_calls",
        "SELECT day FROM tutor_calls WHERE user_id = $1 ORDER BY id",
    ),
    light(
        "courses_authored",
        "course_authors",
        "SELECT course FROM course_authors WHERE user_id = $1 ORDER BY course",
    ),
    light(
        "classes",
        "members",
        "SELECT class_id AS class, name, course, role, roster_name, roster_email, student_id,
                joined_at
         FROM members JOIN classes ON id = class_id WHERE user_id = $1 ORDER BY class_id",
    ),
    light(
        "classes_left",
        "departures",
        "SELECT class_id AS class, joined_at FROM departures WHERE user_id = $1 ORDER BY class_id",
    ),
    light(
        "extensions",
        "extensions",
        "SELECT class_id AS class, lesson, due_at FROM extensions WHERE user_id = $1
         ORDER BY class_id, lesson",
    ),
    light(
        "overrides",
        "overrides",
        "SELECT class_id AS class, item, (hundredths / 100.0)::float AS points, reason, made_at
         FROM overrides WHERE user_id = $1 ORDER BY made_at, class_id, item",
    ),
    light(
        "comments",
        "comments",
        "SELECT class_id AS class, item, run_id AS run, line, body, made_at, read_at
         FROM comments WHERE user_id = $1 ORDER BY id",
    ),
    light(
        "regraded",
        "regraded",
        "SELECT class_id AS class, item, run_id AS run, passed, started_at
         FROM regraded JOIN regrades ON id = regrade_id WHERE user_id = $1 AND state = 'applied'
         ORDER BY id, run_id, answer_id",
    ),
    // What they did in a class may be someone else's grade, so its details stay out.
    light(
        "audit",
        "audit",
        "SELECT at, action, class_id AS class, course,
                actor IS NOT DISTINCT FROM $1 AS by_you, subject IS NOT DISTINCT FROM $1 AS about_you,
                CASE WHEN subject = $1 OR subject IS NULL AND class_id IS NULL
                     THEN details END AS details
         FROM audit WHERE actor = $1 OR subject = $1 ORDER BY id",
    ),
];

/// Each table, and why.
pub const NOT_EXPORTED: &[(&str, &str)] = &[
    (
        "invitations",
        "a class's, to an address that anyone could have signed up under",
    ),
    (
        "course_edits",
        "a course's draft, which its authors download",
    ),
    (
        "publications",
        "checks of a course; what they published is exported",
    ),
    ("mistakes", "a digest of the runs and quiz answers"),
    ("queue", "a waiting job is among the runs"),
    ("reset_links", "a secret's hash; the audit log has the rest"),
    ("site_invitations", "made for others; in the audit log"),
];

impl Store {
    /// Each row as a JSON object. No connection is held between pages, however slow the reader.
    pub async fn export(&self, user: UserId, section: &Section, page: u32) -> Result<Vec<String>> {
        let Section {
            query,
            rows_at_once,
            ..
        } = section;
        let sql = format!(
            "SELECT row_to_json(own)::text FROM ({query} OFFSET $2 LIMIT {rows_at_once}) AS own"
        );
        let rows = sqlx::query_scalar(AssertSqlSafe(sql))
            .bind(user.0)
            .bind(i64::from(page) * i64::from(*rows_at_once));
        Ok(rows.fetch_all(&self.pool).await?)
    }

    /// Each table that names a user or a run, and whether deleting a user can get past it.
    #[cfg(feature = "testing")]
    pub async fn personal_tables(&self) -> Result<Vec<(String, bool)>> {
        let tables = sqlx::query_as(
            "SELECT name, bool_and(yields) FROM (
                 SELECT conrelid::regclass::text AS name, confdeltype IN ('c', 'n') AS yields
                 FROM pg_constraint WHERE confrelid IN ('users'::regclass, 'runs'::regclass)
                 UNION ALL
                 SELECT relname::text, EXISTS (
                     SELECT FROM pg_constraint WHERE conrelid = attrelid
                       AND (confdeltype = 'c' OR confdeltype = 'n' AND attnum = ANY (conkey))
                 ) OR relname = 'users'
                 FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid
                 WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace
                   AND attname IN ('user_id', 'email')
             ) AS found GROUP BY name ORDER BY name",
        );
        Ok(tables.fetch_all(&self.pool).await?)
    }
}
