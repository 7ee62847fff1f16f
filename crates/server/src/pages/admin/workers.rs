//! The workers with their devices and links, the queue, and the tokens that workers join with.

use academy_store::{Backlog, Device, DeviceState, Error as StoreError, Secret, WorkerToken};
use academy_trace::protocol::WorkerId;
use academy_trace::{Backend, CopyCost, Message, Status};
use askama::Template;
use axum::extract::State;
use axum::response::{Redirect, Response};
use axum::routing::{get, post};
use axum::{Form, Router};
use serde::Deserialize;
use time::OffsetDateTime;

use super::Admin;
use crate::pages::Page;
use crate::pages::error::Refusal;
use crate::pages::page::render_as;
use crate::{AppState, Error, Result};

const ADDRESS: &str = "/admin/workers";

pub fn routes() -> Router<AppState> {
    Router::new()
        .route(ADDRESS, get(show))
        .route("/admin/workers/drain", post(drain))
        .route("/admin/workers/tokens", post(create_token))
        .route("/admin/workers/tokens/revoke", post(revoke_token))
}

#[derive(Template)]
#[template(path = "admin/workers.html")]
struct Workers {
    page: Page,
    devices: Vec<Device>,
    backlog: Vec<Backlog>,
    verdicts: Vec<(String, i64)>,
    tokens: Vec<WorkerToken>,
    server_url: String,
    new_token: Option<Secret>,
    refusal: Option<Refusal>,
}

impl Workers {
    fn warning(&self) -> Option<String> {
        let mut ready = (self.devices.iter()).filter(|it| it.state == DeviceState::Ready);
        let for_gpu: i64 = self.backlog.iter().map(|kind| kind.for_gpu).sum();
        if ready.clone().next().is_none() {
            return Some(self.page.t("ops-no-workers"));
        }
        let stuck = for_gpu > 0 && !ready.any(|it| it.hello.backend == Backend::Gpu);
        stuck.then(|| self.page.t1("ops-no-gpu", "count", for_gpu))
    }

    fn tone(&self, device: &Device) -> &'static str {
        match device.state {
            DeviceState::Ready => "ok",
            DeviceState::Draining | DeviceState::Drained => "info",
            DeviceState::Silent => "warning",
            DeviceState::Faulty => "error",
        }
    }

    fn model(&self, device: &Device) -> String {
        let profile = &device.hello.profile;
        let (major, minor) = profile.compute_capability;
        let message = Message::new(format!("ops-{}", device.hello.backend.as_str()))
            .with("name", &profile.name)
            .with("capability", format!("{major}.{minor}"))
            .with("memory", profile.memory_bytes);
        self.page.locale.message(&message)
    }

    fn link(&self, device: &Device) -> [String; 3] {
        let link = &device.hello.profile.link;
        let rate = |gbps: f64| format!("{gbps:.1}");
        let both_ways = |id: &str, up: CopyCost, down: CopyCost| {
            let message = Message::new(id).with("up", rate(up.gbps));
            (self.page.locale).message(&message.with("down", rate(down.gbps)))
        };
        [
            both_ways("ops-pinned", link.pinned_up, link.pinned_down),
            both_ways("ops-pageable", link.pageable_up, link.pageable_down),
            self.page.t1("ops-duplex", "rate", rate(link.duplex_gbps)),
        ]
    }

    fn span(&self, seconds: &f64) -> String {
        match *seconds as u32 {
            seconds @ ..120 => self.page.t1("ops-seconds", "seconds", seconds),
            seconds => self.page.duration(&(seconds / 60)),
        }
    }

    fn ago(&self, moment: &OffsetDateTime) -> String {
        let seconds = (OffsetDateTime::now_utc() - *moment).as_seconds_f64();
        self.page.t1("ops-ago", "time", self.span(&seconds))
    }

    fn last_hour(&self) -> String {
        let total: i64 = self.verdicts.iter().map(|(_, count)| count).sum();
        let mut verdicts = self.verdicts.iter();
        let ours = verdicts.find(|(status, _)| status == Status::PlatformError.as_str());
        let ours = ours.map_or(0, |(_, count)| *count);
        self.page.share("ops-last-hour", ours, total)
    }
}

async fn page(state: &AppState, who: &Admin, made: Option<Result<Secret>>) -> Result<Response> {
    let (new_token, refusal) = match made.transpose() {
        Ok(token) => (token, None),
        Err(error) => (None, Some(Refusal::new(&error, &who.visitor))),
    };
    let template = Workers {
        page: Page::at(&who.visitor, ADDRESS),
        devices: state.store.devices().await?,
        backlog: state.store.backlog().await?,
        verdicts: state.store.recent_verdicts().await?,
        tokens: state.store.worker_tokens().await?,
        server_url: state.config.public_url.to_string(),
        new_token,
        refusal,
    };
    render_as(Refusal::status_of(template.refusal.as_ref()), &template)
}

async fn show(State(state): State<AppState>, who: Admin) -> Result<Response> {
    page(&state, &who, None).await
}

#[derive(Deserialize)]
struct Drain {
    worker: WorkerId,
    draining: bool,
}

async fn drain(
    State(state): State<AppState>,
    who: Admin,
    Form(Drain { worker, draining }): Form<Drain>,
) -> Result<Redirect> {
    // The page then shows a worker that has gone meanwhile for what it is.
    let by = Some(who.user.id);
    state.store.drain(by, &worker, draining).await?;
    Ok(Redirect::to(ADDRESS))
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

async fn create_token(
    State(state): State<AppState>,
    who: Admin,
    Form(Named { name }): Form<Named>,
) -> Result<Response> {
    let (by, name, limit) = (Some(who.user.id), name.trim(), WorkerToken::MAX_NAME_CHARS);
    let made = match WorkerToken::is_name(name) {
        false => Err(Error::outside("name", "ops-token-bad-name", limit)),
        true => match state.store.create_worker_token(by, name).await {
            Err(StoreError::NameTaken) => Err(Error::invalid("name", "ops-token-taken")),
            made => Ok(made?),
        },
    };
    page(&state, &who, Some(made)).await
}

async fn revoke_token(
    State(state): State<AppState>,
    who: Admin,
    Form(Named { name }): Form<Named>,
) -> Result<Redirect> {
    if WorkerToken::is_name(&name) {
        let by = Some(who.user.id);
        state.store.revoke_worker_token(by, &name).await?;
    }
    Ok(Redirect::to("/admin/workers#tokens"))
}
