//! What every handler shares.

use std::ops::Deref;
use std::sync::Arc;

use academy_store::{Secret, Store, UserId};

use crate::accounts::Hasher;
use crate::catalogue::Catalogue;
use crate::metrics::Traffic;
use crate::turns::Places;
use crate::wakers::Wakers;
use crate::{Config, Error, Published, Result};

/// Each what-if holds a core, and a whole report in memory.
const REPLAYS_AT_ONCE: usize = 2;

#[derive(Clone)]
pub struct AppState(Arc<Shared>);

pub struct Shared {
    pub store: Store,
    pub config: Config,
    pub(crate) catalogue: Catalogue,
    pub(crate) wakers: Wakers,
    pub(crate) hasher: Hasher,
    pub(crate) traffic: Traffic,
    pub(crate) replays: Places<UserId>,
    pub(crate) readings: crate::studio::Readings,
    pub(crate) installation_secret: Secret,
}

impl AppState {
    pub(crate) async fn new(store: Store, mut config: Config) -> Result<Self> {
        let built_in = std::mem::take(&mut config.built_in_courses);
        Ok(Self(Arc::new(Shared {
            catalogue: Catalogue::open(&store, built_in).await?,
            installation_secret: store.installation_secret().await?,
            wakers: Wakers::default(),
            hasher: Hasher::default(),
            readings: Default::default(),
            traffic: Traffic::default(),
            replays: Places::new(REPLAYS_AT_ONCE),
            store,
            config,
        })))
    }

    /// The current version of each course, by id.
    pub fn courses(&self) -> Vec<Arc<Published>> {
        self.catalogue.current()
    }

    pub fn course(&self, id: &str) -> Result<Arc<Published>> {
        let mut courses = self.courses().into_iter();
        courses
            .find(|course| course.id == id)
            .ok_or(Error::NotFound)
    }
}

impl Deref for AppState {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}
