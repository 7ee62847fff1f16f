//! Guests: users with no address, whose work moves to the account that they sign in to.

use sqlx::PgConnection;

use crate::{Result, SESSION_LIFETIME, Secret, Store, UserId};

impl Store {
    /// The guest whose session this is, made if need be. A browser gets its session's secret
    /// before it writes anything, so that two first writes at once make one guest.
    pub async fn ensure_guest(&self, session: &Secret, seed: u64) -> Result<UserId> {
        // The loser of such a race leaves a guest with no session, for the next clean-up.
        let guest = sqlx::query_scalar!(
            "WITH guest AS (INSERT INTO users (seed) VALUES ($1) RETURNING id)
             INSERT INTO sessions AS old SELECT $2, id, now() + make_interval(secs => $3) FROM guest
             ON CONFLICT (hash) DO UPDATE
             SET user_id = CASE WHEN old.expires_at > now()
                                THEN old.user_id ELSE excluded.user_id END,
                 expires_at = excluded.expires_at
             RETURNING user_id",
            seed.cast_signed(),
            session.hash(),
            SESSION_LIFETIME.as_secs_f64(),
        );
        Ok(guest.fetch_one(&self.pool).await?.into())
    }

    /// Moves all of a guest's work to an account, and removes the guest.
    pub async fn merge_guest(&self, guest: UserId, account: UserId) -> Result<()> {
        let mut transaction = self.pool.begin().await?;
        merge(&mut transaction, guest, account).await?;
        Ok(transaction.commit().await?)
    }
}

pub(crate) async fn merge(
    connection: &mut PgConnection,
    UserId(guest): UserId,
    UserId(account): UserId,
) -> Result<()> {
    // This lock keeps out new jobs, but lets a job that is finishing mark its exercise solved:
    // that job holds its row of the queue, which we are about to wait for.
    let found = sqlx::query!(
        "SELECT id FROM users WHERE id = $1 AND email IS NULL FOR NO KEY UPDATE",
        guest
    );
    if found.fetch_optional(&mut *connection).await?.is_none() {
        return Ok(());
    }
    sqlx::query!(
        "UPDATE queue SET user_id = $2 WHERE user_id = $1",
        guest,
        account
    )
    .execute(&mut *connection)
    .await?;
    // From here no other write of the guest's can slip in between the copy and the removal.
    sqlx::query!("SELECT id FROM users WHERE id = $1 FOR UPDATE", guest)
        .fetch_one(&mut *connection)
        .await?;
    crate::classes::set_aside_unlimited(connection, guest.into(), account.into()).await?;
    sqlx::query!(
        "WITH moved_runs AS (
             UPDATE runs SET user_id = $2, idempotency_key = NULL, merged_at = now() WHERE user_id = $1
         ), moved_answers AS (
             UPDATE quiz_answers SET user_id = $2, merged_at = now() WHERE user_id = $1
         ), moved_shelf AS (
             UPDATE shelf SET user_id = $2 WHERE user_id = $1
         ), moved_exchanges AS (
             UPDATE tutor_exchanges SET user_id = $2 WHERE user_id = $1
         ), moved_steps AS (
             INSERT INTO steps_read
             SELECT $2, course, lesson, step, read_at FROM steps_read WHERE user_id = $1
             ON CONFLICT DO NOTHING
         ), moved_places AS (
             INSERT INTO places AS own
             SELECT $2, course, place, visited_at FROM places WHERE user_id = $1
             ON CONFLICT (user_id, course) DO UPDATE
             SET place = excluded.place, visited_at = excluded.visited_at
             WHERE excluded.visited_at > own.visited_at
         ), moved_standings AS (
             INSERT INTO standings AS own
             SELECT $2, course, exercise, hints_opened,
                    CASE WHEN has_ended_since(given_up_at, $2, course) THEN now()
                         ELSE given_up_at END,
                    solved_at
             FROM standings WHERE user_id = $1
             ON CONFLICT (user_id, course, exercise) DO UPDATE
             SET hints_opened = greatest(own.hints_opened, excluded.hints_opened),
                 given_up_at = least(own.given_up_at,
                     CASE WHEN own.solved_at IS NULL THEN excluded.given_up_at END),
                 solved_at = least(own.solved_at, excluded.solved_at)
         )
         INSERT INTO drafts AS own
         SELECT $2, course, exercise, source, revision, updated_at FROM drafts WHERE user_id = $1
         ON CONFLICT (user_id, course, exercise) DO UPDATE
         SET source = CASE WHEN excluded.updated_at > own.updated_at
                           THEN excluded.source ELSE own.source END,
             displaced = CASE WHEN excluded.updated_at > own.updated_at
                              THEN own.source ELSE excluded.source END,
             revision = greatest(own.revision, excluded.revision) + 1,
             updated_at = greatest(own.updated_at, excluded.updated_at)
         WHERE own.source <> excluded.source",
        guest,
        account,
    )
    .execute(&mut *connection)
    .await?;
    crate::grades::merge_mistakes(connection, guest, account).await?;
    sqlx::query!("DELETE FROM users WHERE id = $1", guest)
        .execute(connection)
        .await?;
    Ok(())
}
