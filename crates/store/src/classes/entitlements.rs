//! All that decides what one person may do in a course.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use time::OffsetDateTime;
use time::serde::rfc3339;

use super::clock::local;
use super::{Assignment, Class, ClassRole};
use crate::{ClassId, Result, Store, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, sqlx::Type)]
#[serde(rename_all = "lowercase")]
#[sqlx(type_name = "course_access", rename_all = "lowercase")]
pub enum CourseAccess {
    Public,
    /// Anyone reads it; quizzes and exercises are for the enrolled.
    Readable,
    Private,
}

impl CourseAccess {
    pub const ALL: [Self; 3] = [Self::Public, Self::Readable, Self::Private];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Readable => "readable",
            Self::Private => "private",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Entitlement {
    pub course: String,
    pub access: CourseAccess,
    pub is_author: bool,
    /// Oldest class first.
    pub enrolments: Vec<Enrolment>,
    /// By the database's clock, which also stamps submissions.
    pub now: OffsetDateTime,
}

#[derive(Clone, Debug)]
pub struct Enrolment {
    pub class: Class,
    /// `None` in the class that was asked for as `also`, if the person is not in it.
    pub role: Option<ClassRole>,
    pub joined_at: OffsetDateTime,
    pub assignments: Vec<Assignment>,
    /// This person's, by lesson.
    pub extensions: BTreeMap<String, OffsetDateTime>,
}

#[derive(Deserialize)]
struct StoredEnrolment {
    class: Class,
    role: Option<ClassRole>,
    #[serde(with = "rfc3339")]
    joined_at: OffsetDateTime,
    assignments: Option<Vec<StoredAssignment>>,
}

#[derive(Deserialize)]
struct StoredAssignment {
    lesson: String,
    #[serde(with = "rfc3339")]
    assigned_at: OffsetDateTime,
    release: StoredTime,
    due: StoredTime,
    extension: StoredTime,
}

#[derive(Deserialize)]
struct StoredTime(
    #[serde(with = "rfc3339::option")] Option<OffsetDateTime>,
    Option<i32>,
);

impl StoredTime {
    fn local(&self) -> Option<OffsetDateTime> {
        self.0.map(|at| local(at, self.1))
    }
}

impl From<StoredEnrolment> for Enrolment {
    fn from(stored: StoredEnrolment) -> Self {
        let assignments = stored.assignments.unwrap_or_default();
        Self {
            class: stored.class,
            role: stored.role,
            joined_at: stored.joined_at,
            extensions: (assignments.iter())
                .filter_map(|it| Some((it.lesson.clone(), it.extension.local()?)))
                .collect(),
            assignments: (assignments.into_iter())
                .map(|it| Assignment {
                    release_at: it.release.local(),
                    due_at: it.due.local(),
                    assigned_at: it.assigned_at,
                    lesson: it.lesson,
                })
                .collect(),
        }
    }
}

impl Store {
    /// For one course, or for all. One statement, because every page of a course asks for it.
    pub async fn entitlements(
        &self,
        user: Option<UserId>,
        course: Option<&str>,
        also: Option<ClassId>,
    ) -> Result<Vec<Entitlement>> {
        // A parameter in a subquery is hidden from the planner, which otherwise plans this anew
        // for each page, at more than the cost of running it.
        let rows = sqlx::query!(
            r#"WITH own AS MATERIALIZED (
                   SELECT classes.course, classes.id, json_build_object(
                       'class', to_json(classes), 'role', role,
                       'joined_at', coalesce(joined_at, now()),
                       'assignments', (
                           SELECT json_agg(json_build_object(
                               'lesson', a.lesson, 'assigned_at', assigned_at,
                               'release', json_build_array(release_at, utc_offset(release_at, time_zone)),
                               'due', json_build_array(a.due_at, utc_offset(a.due_at, time_zone)),
                               'extension', json_build_array(e.due_at, utc_offset(e.due_at, time_zone))))
                           FROM assignments AS a LEFT JOIN extensions AS e
                           ON (e.class_id, e.lesson, e.user_id) = (a.class_id, a.lesson, members.user_id)
                           WHERE a.class_id = classes.id)) AS enrolment
                   FROM classes LEFT JOIN members ON class_id = classes.id AND user_id = (SELECT $1::bigint)
                   WHERE classes.id = ANY (
                             ARRAY(SELECT class_id FROM members WHERE user_id = (SELECT $1::bigint)
                                   UNION ALL SELECT $3::bigint))
                     AND classes.course = coalesce((SELECT $2::text), classes.course)
               )
               SELECT id, access AS "access: CourseAccess", now() AS "now!",
                      EXISTS (SELECT FROM course_authors WHERE course = id AND user_id = (SELECT $1::bigint))
                          AS "is_author!",
                      (SELECT json_agg(enrolment ORDER BY own.id) FROM own
                       WHERE own.course = courses.id) AS enrolments
               FROM courses WHERE id = coalesce((SELECT $2::text), id)"#,
            user.map(|id| id.0),
            course,
            also.map(|id| id.0),
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        rows.map(|row| {
            let stored = row.enrolments.map(serde_json::from_value).transpose()?;
            let stored: Vec<StoredEnrolment> = stored.unwrap_or_default();
            Ok(Entitlement {
                course: row.id,
                access: row.access,
                is_author: row.is_author,
                enrolments: stored.into_iter().map(Enrolment::from).collect(),
                now: row.now,
            })
        })
        .collect()
    }
}
