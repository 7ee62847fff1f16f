//! Dates as an instructor types them: on the clock of the class's zone.

use academy_store::Class;
use academy_trace::Message;
use time::macros::format_description;
use time::{Duration, OffsetDateTime, PrimitiveDateTime};
use tokio::sync::OnceCell;

use crate::{AppState, Error, Result};

const YEARS: std::ops::RangeInclusive<i32> = 2000..=2199;

pub async fn zones(state: &AppState) -> Result<&'static [String]> {
    static ZONES: OnceCell<Vec<String>> = OnceCell::const_new();
    Ok(ZONES.get_or_try_init(|| state.store.time_zones()).await?)
}

/// The value of a `datetime-local` field.
pub fn typed(at: Option<OffsetDateTime>) -> String {
    let text = at.map(|at| format!("{}T{:02}:{:02}", at.date(), at.hour(), at.minute()));
    text.unwrap_or_default()
}

/// `None` for an empty field. A time that a change of the clocks skips or repeats is refused.
pub async fn read(
    state: &AppState,
    class: &Class,
    field: &'static str,
    text: &str,
) -> Result<Option<OffsetDateTime>> {
    let text = text.trim().replace('T', " ");
    if text.is_empty() {
        return Ok(None);
    }
    let format = format_description!("[year]-[month]-[day] [hour]:[minute]");
    let shown = PrimitiveDateTime::parse(&text, format).ok();
    let shown = shown.filter(|shown| YEARS.contains(&shown.year()));
    let shown = shown.ok_or_else(|| Error::invalid(field, "classes-date-bad"))?;
    let id = match state.store.instants(&class.time_zone, shown).await?[..] {
        [at] => return Ok(Some(at)),
        [] => "classes-date-skipped",
        _ => "classes-date-repeated",
    };
    let why = Message::new(id)
        .with("time", text)
        .with("zone", &class.time_zone);
    Err(Error::Invalid { field, why })
}

/// What is submitted while the clock shows 23:59 is in time for 23:59.
pub async fn read_due(
    state: &AppState,
    class: &Class,
    text: &str,
) -> Result<Option<OffsetDateTime>> {
    let start = read(state, class, "due", text).await?;
    Ok(start.map(|at| at + Duration::MINUTE - Duration::MICROSECOND))
}
