//! What staff have written to a learner about their work.

use time::OffsetDateTime;

use super::ItemKey;
use crate::{ClassId, CommentId, Result, RunId, Store, UserId};

/// On one learner's work on one item.
pub const MAX_COMMENTS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    pub id: CommentId,
    pub item: ItemKey,
    pub run: Option<RunId>,
    pub line: Option<u32>,
    pub body: String,
    /// `None` once the account is deleted.
    pub author: Option<(UserId, String)>,
    pub made_at: OffsetDateTime,
    pub is_read: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct NewComment<'a> {
    pub author: UserId,
    pub run: Option<RunId>,
    /// Of the run's source, from 1.
    pub line: Option<u32>,
    pub body: &'a str,
}

/// A class in which a learner has comments to read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    pub class: ClassId,
    pub name: String,
    pub count: i64,
}

impl Store {
    /// Oldest first.
    pub async fn comments(&self, class: ClassId, learner: UserId) -> Result<Vec<Comment>> {
        let rows = sqlx::query!(
            r#"SELECT comments.id, item, run_id, line, body, author, name AS "name?", made_at,
                      read_at IS NOT NULL AS "is_read!"
               FROM comments LEFT JOIN users ON users.id = author
               WHERE class_id = $1 AND user_id = $2 ORDER BY comments.id"#,
            class.0,
            learner.0,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        let comments = rows.map(|row| Comment {
            id: row.id.into(),
            item: ItemKey(row.item),
            run: row.run_id.map(RunId),
            line: row.line.map(i32::cast_unsigned),
            body: row.body,
            author: row.author.map(UserId).zip(row.name),
            made_at: row.made_at,
            is_read: row.is_read,
        });
        Ok(comments.collect())
    }

    /// False if there are [`MAX_COMMENTS`] already.
    pub async fn add_comment(
        &self,
        (class, learner, item): (ClassId, UserId, &ItemKey),
        comment: NewComment<'_>,
    ) -> Result<bool> {
        let added = sqlx::query!(
            "INSERT INTO comments (class_id, user_id, item, run_id, line, body, author)
             SELECT $1, $2, $3, $4, $5, $6, $7 WHERE (
                 SELECT count(*) FROM comments WHERE class_id = $1 AND user_id = $2 AND item = $3
             ) < $8",
            class.0,
            learner.0,
            item.0,
            comment.run.map(|run| run.0),
            comment.line.map(u32::cast_signed),
            comment.body,
            comment.author.0,
            MAX_COMMENTS as i64,
        );
        Ok(added.execute(&self.pool).await?.rows_affected() > 0)
    }

    pub async fn delete_comment(&self, comment: CommentId) -> Result<()> {
        let deleted = sqlx::query!("DELETE FROM comments WHERE id = $1", comment.0);
        deleted.execute(&self.pool).await?;
        Ok(())
    }

    /// By id, so that one written while the page was being made stays new.
    pub async fn mark_comments_read(&self, comments: &[CommentId]) -> Result<()> {
        let ids: Vec<i64> = comments.iter().map(|comment| comment.0).collect();
        let marked = sqlx::query!(
            "UPDATE comments SET read_at = now() WHERE id = ANY ($1) AND read_at IS NULL",
            &ids,
        );
        marked.execute(&self.pool).await?;
        Ok(())
    }

    pub async fn unread_comments(&self, learner: UserId) -> Result<Vec<Unread>> {
        let unread = sqlx::query_as!(
            Unread,
            r#"SELECT class_id AS class, name, count(*) AS "count!"
               FROM comments JOIN members USING (class_id, user_id)
               JOIN classes ON classes.id = class_id
               WHERE user_id = $1 AND read_at IS NULL AND role = 'learner'
               GROUP BY class_id, name ORDER BY class_id"#,
            learner.0,
        );
        Ok(unread.fetch_all(&self.pool).await?)
    }
}
