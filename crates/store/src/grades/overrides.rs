//! Scores that staff have set by hand.

use time::OffsetDateTime;

use super::{ItemKey, Points};
use crate::{ClassId, Deed, Result, Store, UserId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Override {
    pub item: ItemKey,
    pub points: Points,
    pub reason: String,
    /// `None` once the account is deleted.
    pub author: Option<String>,
    pub made_at: OffsetDateTime,
}

impl Store {
    pub async fn overrides(&self, class: ClassId, learner: UserId) -> Result<Vec<Override>> {
        let rows = sqlx::query!(
            r#"SELECT item, hundredths, reason, name AS "author?", made_at
               FROM overrides LEFT JOIN users ON id = author
               WHERE class_id = $1 AND user_id = $2"#,
            class.0,
            learner.0,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let overrides = rows.map(|row| Override {
            item: ItemKey(row.item),
            points: Points(row.hundredths as u32),
            reason: row.reason,
            author: row.author,
            made_at: row.made_at,
        });
        Ok(overrides.collect())
    }

    /// `before` is the score that it replaces, for the audit log.
    pub async fn set_override(
        &self,
        actor: UserId,
        (class, learner, item): (ClassId, UserId, &ItemKey),
        (before, points): (Points, Points),
        reason: &str,
    ) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        let changed = sqlx::query!(
            "INSERT INTO overrides AS old VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (class_id, user_id, item) DO UPDATE
             SET hundredths = $4, reason = $5, author = $6, made_at = now()
             WHERE (old.hundredths, old.reason) <> ($4, $5)",
            class.0,
            learner.0,
            item.0,
            points.0.cast_signed(),
            reason,
            actor.0,
        );
        if changed.execute(&mut *transaction).await?.rows_affected() > 0 {
            let deed = Deed::new(actor, "score-overridden").in_class(class);
            let deed = deed
                .about(learner)
                .with("item", item)
                .with("reason", reason);
            let deed = deed.with("from", before).with("to", points);
            deed.record(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// `earned` is the score that comes back, for the audit log. With no override, does nothing.
    pub async fn remove_override(
        &self,
        actor: UserId,
        (class, learner, item): (ClassId, UserId, &ItemKey),
        earned: Points,
    ) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        let removed = sqlx::query_scalar!(
            "DELETE FROM overrides WHERE class_id = $1 AND user_id = $2 AND item = $3
             RETURNING hundredths",
            class.0,
            learner.0,
            item.0,
        );
        if let Some(before) = removed.fetch_optional(&mut *transaction).await? {
            let deed = Deed::new(actor, "override-undone").in_class(class);
            let deed = deed.about(learner).with("item", item);
            let deed = deed.with("from", Points(before as u32)).with("to", earned);
            deed.record(&mut transaction).await?;
        }
        Ok(transaction.commit().await?)
    }
}
