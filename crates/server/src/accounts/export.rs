//! All of an account's data as one JSON document, written as it is read.

use academy_store::{EXPORTED, Store, UserId};
use axum::body::Body;
use futures_util::stream;

use super::throttle;
use crate::{AppState, Result};

const FORMAT: u32 = 1;

struct Writer {
    store: Store,
    user: UserId,
    section: usize,
    page: u32,
}

impl Writer {
    /// The next page of rows, with the brackets that fall around it.
    async fn next(&mut self) -> academy_store::Result<Option<String>> {
        let Some(section) = EXPORTED.get(self.section) else {
            return Ok(None);
        };
        let rows = self.store.export(self.user, section, self.page).await?;
        let mut text = match (self.section, self.page) {
            (0, 0) => format!("{{\"format\":{FORMAT},\n\"{}\":[", section.name),
            (_, 0) => format!(",\n\"{}\":[", section.name),
            _ if rows.is_empty() => String::new(),
            _ => ",\n".to_owned(),
        };
        text += &rows.join(",\n");
        self.page += 1;
        if rows.len() < section.rows_at_once as usize {
            (self.section, self.page) = (self.section + 1, 0);
            let is_last = self.section == EXPORTED.len();
            text += if is_last { "]}\n" } else { "]" };
        }
        Ok(Some(text))
    }
}

/// A failure half-way breaks the download off, so a part never passes for the whole.
pub(crate) async fn export(state: &AppState, user: UserId) -> Result<Body> {
    throttle::export(state, user).await?;
    let writer = Writer {
        store: state.store.clone(),
        user,
        section: 0,
        page: 0,
    };
    let pages = stream::try_unfold(writer, |mut writer| async move {
        let text = writer.next().await;
        let text = text.inspect_err(|error| tracing::error!(%error, "an export broke off"));
        text.map(|text| text.map(|text| (text, writer)))
    });
    Ok(Body::from_stream(pages))
}
