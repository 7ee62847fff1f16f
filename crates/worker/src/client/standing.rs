//! Whether a device belongs to the server's fleet: it joins, leaves when it goes bad, and joins
//! again once it is well.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use academy_trace::protocol::{self, Hello, Leave, Welcome, WorkerId};
use serde::de::IgnoredAny;

use super::connection::{Connection, Failure};
use crate::doctor::self_test;
use crate::{Engine, lock};

/// Between the self-tests of a faulty device. It doubles, up to the second.
const FIRST_PAUSE: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

pub(super) struct Standing {
    pub hello: Hello,
    server: Arc<Connection>,
    id: Mutex<Option<WorkerId>>,
    is_faulty: AtomicBool,
    /// Each is held so that one slot does it for all. Joining may take for ever.
    joining: Mutex<()>,
    testing: Mutex<()>,
    /// Whether the log already says that the server is away.
    pub is_cut_off: AtomicBool,
}

impl Standing {
    pub fn new(server: Arc<Connection>, hello: Hello) -> Self {
        Self {
            hello,
            server,
            id: Mutex::default(),
            is_faulty: AtomicBool::new(false),
            joining: Mutex::default(),
            testing: Mutex::default(),
            is_cut_off: AtomicBool::new(false),
        }
    }

    pub fn is_good(&self) -> bool {
        lock(&self.id).is_some() && !self.is_cut_off.load(Ordering::Relaxed)
    }

    /// Joins first if need be, which a faulty device does only after passing its test.
    pub fn id(&self, engine: &Engine) -> Result<WorkerId, Failure> {
        let _turn = lock(&self.joining);
        if let Some(id) = lock(&self.id).clone() {
            return Ok(id);
        }
        let mut pause = FIRST_PAUSE;
        while self.is_faulty.load(Ordering::Relaxed) {
            thread::sleep(pause);
            pause = LONGEST_PAUSE.min(pause * 2);
            (self.is_faulty).store(self_test(engine).is_err(), Ordering::Relaxed);
        }
        let welcome: Option<Welcome> = self.server.post(protocol::HELLO_PATH, &self.hello)?;
        let welcome = welcome.ok_or_else(|| Failure::Unreachable("it gave no id".into()))?;
        let (device, backend) = (&self.hello.profile.name, self.hello.backend.as_str());
        tracing::info!("worker ready: {device} ({backend})");
        Ok(lock(&self.id).insert(welcome.worker).clone())
    }

    /// For an id that the server no longer knows.
    pub fn forget(&self, unknown: &WorkerId) {
        lock(&self.id).take_if(|id| id == unknown);
    }

    /// Tests the device that got a job as `worker`. If it fails, it leaves, and its jobs go to
    /// other workers.
    pub fn is_to_blame(&self, engine: &Engine, worker: &WorkerId) -> bool {
        let _turn = lock(&self.testing);
        let is_member = || lock(&self.id).as_ref() == Some(worker);
        if is_member()
            && let Err(fault) = self_test(engine)
        {
            self.take_out(worker, fault);
        }
        !is_member()
    }

    pub fn take_out(&self, worker: &WorkerId, fault: String) {
        let mut id = lock(&self.id);
        let Some(worker) = id.take_if(|id| id == worker) else {
            return;
        };
        self.is_faulty.store(true, Ordering::Relaxed);
        drop(id);
        tracing::error!("{} is taken out of service: {fault}", self.hello.name);
        self.leave(worker, Some(fault));
    }

    pub fn retire(&self) {
        let worker = lock(&self.id).take();
        if let Some(worker) = worker {
            self.leave(worker, None);
        }
    }

    fn leave(&self, worker: WorkerId, fault: Option<String>) {
        let leave = Leave { worker, fault };
        if let Err(failure) = self.server.post::<IgnoredAny>(protocol::LEAVE_PATH, &leave) {
            tracing::warn!("its jobs will wait out their leases: {failure}");
        }
    }
}
