//! Who published what, and who changed a grade or a role.

use std::collections::BTreeMap;

use sqlx::PgConnection;
use time::{Date, OffsetDateTime};

use crate::accounts::search_term;
use crate::{ClassId, Result, Store, UserId};

/// One entry of the audit log. It is shown as the message `audit-ACTION`, with `details` as
/// that message's arguments.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deed {
    /// `None` for an operator's command.
    pub actor: Option<UserId>,
    pub action: String,
    pub class: Option<ClassId>,
    pub course: Option<String>,
    /// Whose grade or role it was.
    pub subject: Option<UserId>,
    pub details: BTreeMap<String, String>,
}

impl Deed {
    pub fn new(actor: impl Into<Option<UserId>>, action: &str) -> Self {
        Self {
            actor: actor.into(),
            action: action.to_owned(),
            ..Self::default()
        }
    }

    pub fn in_class(mut self, class: ClassId) -> Self {
        self.class = Some(class);
        self
    }

    pub fn in_course(mut self, course: &str) -> Self {
        self.course = Some(course.to_owned());
        self
    }

    pub fn about(mut self, subject: UserId) -> Self {
        self.subject = Some(subject);
        self
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        self.details.insert(name.to_owned(), value.to_string());
        self
    }

    /// Belongs in the transaction of the change itself, so that neither happens alone.
    pub async fn record(&self, connection: &mut PgConnection) -> Result<()> {
        sqlx::query!(
            "INSERT INTO audit (actor, by_operator, action, class_id, course, subject, details)
             VALUES ($1, $1::bigint IS NULL, $2, $3,
                     coalesce($4, (SELECT course FROM classes WHERE id = $3)), $5, $6::text::json)",
            self.actor.map(|id| id.0),
            self.action,
            self.class.map(|id| id.0),
            self.course,
            self.subject.map(|id| id.0),
            serde_json::to_string(&self.details)?,
        )
        .execute(connection)
        .await?;
        Ok(())
    }
}

/// Someone in an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Party {
    pub name: String,
    pub email: String,
}

impl Party {
    fn new(name: Option<String>, email: Option<String>) -> Option<Self> {
        Some(Self {
            name: name?,
            email: email?,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AuditEntry {
    pub id: i64,
    pub at: OffsetDateTime,
    /// `None` for the operator, and for an account that has been deleted.
    pub actor: Option<Party>,
    pub by_operator: bool,
    pub action: String,
    pub class: Option<(ClassId, String)>,
    pub course: Option<String>,
    pub subject: Option<Party>,
    pub details: BTreeMap<String, String>,
}

/// An empty text lets every entry through.
#[derive(Clone, Copy, Debug, Default)]
pub struct AuditFilter<'a> {
    pub class: Option<ClassId>,
    pub action: &'a str,
    /// Part of the name or address of the actor or the subject, or of the class's or course's name.
    pub search: &'a str,
    /// The first and the last day, in UTC.
    pub days: (Option<Date>, Option<Date>),
    /// Only entries older than the one with this id.
    pub before: Option<i64>,
}

impl Store {
    /// Newest first.
    pub async fn audit(&self, filter: AuditFilter<'_>, limit: u32) -> Result<Vec<AuditEntry>> {
        let rows = sqlx::query!(
            r#"SELECT audit.id, at, by_operator, action, audit.course, details::text AS "details!",
                      class_id, classes.name AS "class_name?",
                      doer.name AS "actor_name?", doer.email AS actor_email,
                      whom.name AS "subject_name?", whom.email AS subject_email
               FROM audit LEFT JOIN classes ON classes.id = class_id
                          LEFT JOIN users AS doer ON doer.id = actor
                          LEFT JOIN users AS whom ON whom.id = subject
               WHERE audit.id < $1 AND ($2::bigint IS NULL OR class_id = $2)
                 AND ($3 = '' OR action = $3)
                 AND ($4::date IS NULL OR timezone('UTC', at)::date >= $4)
                 AND ($5::date IS NULL OR timezone('UTC', at)::date <= $5)
                 AND ($6 = '' OR strpos(lower(normalize(concat_ws(' ', doer.name, doer.email,
                      whom.name, whom.email, classes.name, audit.course), NFKC)), lower($6)) > 0)
               ORDER BY audit.id DESC LIMIT $7"#,
            filter.before.unwrap_or(i64::MAX),
            filter.class.map(|class| class.0),
            search_term(filter.action),
            filter.days.0,
            filter.days.1,
            search_term(filter.search),
            i64::from(limit),
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        rows.map(|row| {
            Ok(AuditEntry {
                id: row.id,
                at: row.at,
                actor: Party::new(row.actor_name, row.actor_email),
                by_operator: row.by_operator,
                action: row.action,
                class: row.class_id.map(ClassId).zip(row.class_name),
                course: row.course,
                subject: Party::new(row.subject_name, row.subject_email),
                details: serde_json::from_str(&row.details)?,
            })
        })
        .collect()
    }

    /// The kinds of entry that there are, in a class or anywhere.
    pub async fn audit_actions(&self, class: Option<ClassId>) -> Result<Vec<String>> {
        let actions = sqlx::query_scalar!(
            "SELECT DISTINCT action FROM audit WHERE $1::bigint IS NULL OR class_id = $1 ORDER BY 1",
            class.map(|class| class.0),
        );
        Ok(actions.fetch_all(&self.pool).await?)
    }
}
