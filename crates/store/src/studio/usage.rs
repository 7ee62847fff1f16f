//! Which parts of a course somebody's work hangs on.

use crate::{Result, Store};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// As classes assign it.
    Lesson(String),
    Step {
        lesson: String,
        id: String,
    },
    Question {
        lesson: String,
        id: String,
    },
    Exercise(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Usage {
    pub part: Part,
    /// Classes for a lesson, and otherwise learners.
    pub count: i64,
}

impl Store {
    /// Leaves out the work of the course's own authors.
    pub async fn course_usage(&self, course: &str) -> Result<Vec<Usage>> {
        let rows = sqlx::query!(
            r#"SELECT 0 AS "kind!", lesson AS "lesson!", '' AS "id!", count(*) AS "count!"
               FROM assignments JOIN classes ON id = class_id
               WHERE course = $1 AND ended_at IS NULL GROUP BY lesson
               UNION ALL
               SELECT kind, lesson, id, count(*) FROM (
                   SELECT 1 AS kind, '' AS lesson, exercise AS id, user_id
                   FROM standings WHERE course = $1
                   UNION SELECT 1, '', exercise, user_id FROM drafts WHERE course = $1
                   UNION SELECT 2, lesson, question, user_id FROM quiz_answers WHERE course = $1
                   UNION SELECT 3, lesson, step, user_id FROM steps_read WHERE course = $1
               ) AS work
               WHERE user_id NOT IN (SELECT user_id FROM course_authors WHERE course = $1)
               GROUP BY kind, lesson, id
               ORDER BY 1, 2, 3"#,
            course,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let usage = rows.map(|row| {
            let (lesson, id, count) = (row.lesson, row.id, row.count);
            let part = match row.kind {
                0 => Part::Lesson(lesson),
                1 => Part::Exercise(id),
                2 => Part::Question { lesson, id },
                _ => Part::Step { lesson, id },
            };
            Usage { part, count }
        });
        Ok(usage.collect())
    }
}
