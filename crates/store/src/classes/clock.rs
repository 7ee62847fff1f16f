//! Time zones, whose rules Postgres knows.

use time::{OffsetDateTime, PrimitiveDateTime, UtcOffset};

use crate::{Result, Store};

impl Store {
    /// Places only: Postgres would read a name such as `CET` as an offset with no summer time.
    /// It reads a thousand files for this, so keep the answer.
    pub async fn time_zones(&self) -> Result<Vec<String>> {
        let names = sqlx::query_scalar!(
            r#"SELECT name AS "name!" FROM pg_timezone_names
               WHERE name = 'UTC' OR name ~
                 '^(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)/'
               ORDER BY name <> 'UTC', name"#
        );
        Ok(names.fetch_all(&self.pool).await?)
    }

    /// When the clocks in `zone` show this: never if they skip it, and twice if they go back.
    pub async fn instants(
        &self,
        zone: &str,
        shown: PrimitiveDateTime,
    ) -> Result<Vec<OffsetDateTime>> {
        let offsets = sqlx::query_scalar!(
            r#"SELECT DISTINCT seconds AS "seconds!"
               FROM generate_series(-48, 48, 48) AS hours,
                    timezone('UTC', $2::timestamp) AS naive,
                    utc_offset(naive + make_interval(hours => hours), $1) AS seconds
               WHERE utc_offset(naive - make_interval(secs => seconds), $1) = seconds
               ORDER BY 1 DESC"#,
            zone,
            shown,
        );
        let offsets = offsets.fetch_all(&self.pool).await?.into_iter();
        let offsets = offsets.filter_map(|seconds| UtcOffset::from_whole_seconds(seconds).ok());
        Ok(offsets.map(|offset| shown.assume_offset(offset)).collect())
    }
}

/// `offset` is from the SQL function `utc_offset`.
pub(crate) fn local(at: OffsetDateTime, offset: Option<i32>) -> OffsetDateTime {
    let offset = offset.and_then(|seconds| UtcOffset::from_whole_seconds(seconds).ok());
    (offset.and_then(|offset| at.checked_to_offset(offset))).unwrap_or(at)
}

/// For the audit log, which is read in any language.
pub(super) fn stamp(at: Option<OffsetDateTime>) -> String {
    let Some(at) = at else {
        return "–".to_owned();
    };
    let (hours, minutes, _) = at.offset().as_hms();
    let (date, hour, minute, minutes) = (at.date(), at.hour(), at.minute(), minutes.abs());
    format!("{date} {hour:02}:{minute:02} {hours:+03}:{minutes:02}")
}
