//! The ways into a class: its link, and personal invitations.

use uuid::Uuid;

use super::members::lock_class;
use super::{Class, ClassRole, MAX_PEOPLE};
use crate::{ClassId, Email, Error, Result, Store, User, UserId};

/// One row of a roster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitee {
    pub email: Email,
    pub name: String,
    pub student_id: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub token: Uuid,
    pub email: String,
    pub name: String,
    pub student_id: String,
    pub role: ClassRole,
    pub declined: bool,
}

/// Where a token leads.
#[derive(Clone, Debug)]
pub struct Entrance {
    pub token: Uuid,
    pub class: Class,
    pub role: ClassRole,
    /// `None` for the class's own link.
    pub email: Option<String>,
}

impl Store {
    pub async fn class_link(&self, class: ClassId) -> Result<Option<Uuid>> {
        let link = sqlx::query_scalar!("SELECT link FROM classes WHERE id = $1", class.0);
        Ok(link.fetch_optional(&self.pool).await?.flatten())
    }

    /// Ends the present link, and makes a new one if `open`.
    pub async fn set_class_link(&self, class: ClassId, open: bool) -> Result<()> {
        sqlx::query!(
            "UPDATE classes SET link = CASE WHEN $2 THEN gen_random_uuid() END WHERE id = $1",
            class.0,
            open,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Those not taken up yet: staff first, then by student ID and address.
    pub async fn invitations(&self, class: ClassId) -> Result<Vec<Invitation>> {
        let rows = sqlx::query_as!(
            Invitation,
            r#"SELECT token, email, name, student_id, role AS "role: _", declined FROM invitations
               WHERE class_id = $1 ORDER BY role DESC, student_id, email"#,
            class.0,
        );
        Ok(rows.fetch_all(&self.pool).await?)
    }

    /// No two of `people` have one address. Whoever is a member or invited already only gets the
    /// name and the student ID, so links that were sent stay good. A link to another role does not.
    pub async fn invite(
        &self,
        class: &Class,
        actor: UserId,
        people: &[Invitee],
        role: ClassRole,
    ) -> Result<()> {
        let column = |of: fn(&Invitee) -> &str| -> Vec<String> {
            people.iter().map(|it| of(it).to_owned()).collect()
        };
        let mut transaction = self.pool.begin().await?;
        lock_class(&mut transaction, class.id).await?;
        let invited = sqlx::query!(
            "WITH roster AS (
                 SELECT * FROM unnest($2::text[], $3::text[], $4::text[])
                     AS roster (email, name, student_id)
             ), joined AS (
                 UPDATE members
                 SET roster_name = coalesce(nullif(roster.name, ''), roster_name),
                     student_id = coalesce(nullif(roster.student_id, ''), members.student_id)
                 FROM (
                     SELECT user_id AS member, unnest(ARRAY[email, roster_email]) AS email
                     FROM members JOIN users ON id = user_id WHERE class_id = $1
                 ) AS known JOIN roster USING (email) WHERE class_id = $1 AND user_id = member
                 RETURNING roster.email
             )
             INSERT INTO invitations AS old (class_id, email, name, student_id, role)
             SELECT $1, email, name, student_id, $5 FROM roster
             WHERE email NOT IN (SELECT email FROM joined)
             ON CONFLICT (class_id, email) DO UPDATE
             SET name = coalesce(nullif(excluded.name, ''), old.name),
                 student_id = coalesce(nullif(excluded.student_id, ''), old.student_id),
                 token = CASE WHEN old.role = $5 THEN old.token ELSE excluded.token END,
                 role = $5",
            class.id.0,
            &column(|it| it.email.as_str()),
            &column(|it| &it.name),
            &column(|it| &it.student_id),
            role as _,
        );
        let count = invited.execute(&mut *transaction).await?.rows_affected();
        check_size(&mut transaction, class.id).await?;
        let deed = class.deed(actor, "class-invited").with("count", count);
        (deed.with("role", role.as_str()).record(&mut transaction)).await?;
        Ok(transaction.commit().await?)
    }

    /// One invitation, or all.
    pub async fn withdraw_invitations(&self, class: ClassId, token: Option<Uuid>) -> Result<()> {
        sqlx::query!(
            "DELETE FROM invitations WHERE class_id = $1 AND token = coalesce($2, token)",
            class.0,
            token,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    /// Anyone can sign up with any address, so a place on the staff is never offered by address.
    pub async fn offers(&self, user: &User) -> Result<Vec<(Uuid, String)>> {
        let rows = sqlx::query!(
            "SELECT token, classes.name FROM invitations JOIN classes ON id = class_id
             WHERE email = $1 AND role = 'learner' AND NOT declined AND ended_at IS NULL
               AND NOT EXISTS (SELECT FROM members WHERE class_id = id AND user_id = $2)
             ORDER BY id DESC LIMIT 20",
            user.email,
            user.id.0,
        );
        let rows = rows.fetch_all(&self.pool).await?.into_iter();
        Ok(rows.map(|row| (row.token, row.name)).collect())
    }

    pub async fn decline_invitation(&self, token: Uuid, user: &User) -> Result<()> {
        sqlx::query!(
            "UPDATE invitations SET declined = true WHERE token = $1 AND email = $2",
            token,
            user.email,
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    pub async fn entrance(&self, token: Uuid) -> Result<Option<Entrance>> {
        let row = sqlx::query!(
            r#"SELECT to_json(classes) AS "class!", role AS "role!: ClassRole", email
               FROM classes JOIN (
                   SELECT class_id, role, email FROM invitations WHERE token = $1
                   UNION ALL SELECT id, 'learner', NULL FROM classes WHERE link = $1
               ) AS way ON class_id = id AND (ended_at IS NULL OR role <> 'learner')"#,
            token,
        );
        let Some(row) = row.fetch_optional(&self.pool).await? else {
            return Ok(None);
        };
        Ok(Some(Entrance {
            token,
            class: serde_json::from_value(row.class)?,
            role: row.role,
            email: row.email,
        }))
    }

    /// Uses up a personal invitation, unless the user has its role or a higher one already.
    /// Whoever comes by the class's link takes up the learner's invitation to their address.
    pub async fn join(&self, entrance: &Entrance, user: &User) -> Result<()> {
        let (class, role) = (&entrance.class, entrance.role);
        let mut transaction = self.pool.begin().await?;
        lock_class(&mut transaction, class.id).await?;
        let known = sqlx::query!(
            r#"SELECT link IS NOT DISTINCT FROM $3 AS "by_link!",
                      (SELECT role FROM members WHERE class_id = id AND user_id = $2)
                          AS "role: ClassRole",
                      (SELECT joined_at FROM departures WHERE class_id = id AND user_id = $2)
                          AS first_joined_at
               FROM classes WHERE id = $1"#,
            class.id.0,
            user.id.0,
            entrance.token,
        );
        let known = known.fetch_optional(&mut *transaction).await?;
        let known = known.ok_or(Error::InvitationGone)?;
        if known.role >= Some(role) {
            return Ok(());
        }
        if class.ended_at.is_some() && known.role == Some(ClassRole::Learner) {
            return Err(Error::ClassEnded);
        }
        let taken = sqlx::query!(
            "DELETE FROM invitations
             WHERE class_id = $1 AND (token = $2 OR $3 AND email = $4 AND role = 'learner')
             RETURNING name, student_id, email",
            class.id.0,
            entrance.token,
            known.by_link,
            user.email,
        );
        let (name, student_id, email) = match taken.fetch_optional(&mut *transaction).await? {
            Some(row) => (row.name, row.student_id, Some(row.email)),
            None if !known.by_link => return Err(Error::InvitationGone),
            None if known.first_joined_at.is_some() => return Err(Error::Departed),
            None => Default::default(),
        };
        sqlx::query!(
            "WITH back AS (DELETE FROM departures WHERE class_id = $1 AND user_id = $2)
             INSERT INTO members
                 (class_id, user_id, role, roster_name, student_id, joined_at, roster_email)
             VALUES ($1, $2, $3, $4, $5, coalesce($6, now()), $7)
             ON CONFLICT (class_id, user_id) DO UPDATE SET role = $3",
            class.id.0,
            user.id.0,
            role as _,
            name,
            student_id,
            known.first_joined_at,
            email,
        )
        .execute(&mut *transaction)
        .await?;
        check_size(&mut transaction, class.id).await?;
        let deed = class.deed(user.id, "class-joined").about(user.id);
        (deed.with("role", role.as_str()).record(&mut transaction)).await?;
        Ok(transaction.commit().await?)
    }
}

async fn check_size(connection: &mut sqlx::PgConnection, class: ClassId) -> Result<()> {
    let people = sqlx::query_scalar!(
        r#"SELECT (SELECT count(*) FROM members WHERE class_id = $1)
                + (SELECT count(*) FROM invitations WHERE class_id = $1) AS "people!""#,
        class.0,
    );
    let fits = people.fetch_one(connection).await? <= i64::from(MAX_PEOPLE);
    fits.then_some(()).ok_or(Error::ClassFull)
}
