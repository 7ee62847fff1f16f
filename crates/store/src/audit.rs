//! Who published what, and who changed a grade or a role.

use std::collections::BTreeMap;

use sqlx::PgConnection;

use crate::{ClassId, Result, UserId};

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
             VALUES ($1, $1::bigint IS NULL, $2, $3, $4, $5, $6::text::json)",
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
