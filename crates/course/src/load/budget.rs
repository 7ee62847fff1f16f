//! A bound on the time and memory that loading takes, whatever the files hold.
//!
//! Small files can ask for much: one diagram shown ten thousand times, in sixteen languages. So
//! all work is counted, as the bytes that it reads or makes, or at a price in bytes.

use std::cell::Cell;

use academy_trace::Bytes;

pub(super) const LIMIT: Bytes = Bytes::mib(128);

/// The price of a node of Markdown or SVG, or a cell of a table.
pub(crate) const NODE: usize = 64;
/// The price of keeping a link or a fault, and of looking for what it names.
pub(crate) const LOOK_UP: usize = 2048;

pub(super) struct Budget(Cell<Option<usize>>);

impl Budget {
    pub fn new() -> Self {
        Self(Cell::new(Some(LIMIT.usize())))
    }

    /// False if that was too much.
    pub fn spend(&self, amount: usize) -> bool {
        let left = self.0.get().and_then(|left| left.checked_sub(amount));
        self.0.set(left);
        left.is_some()
    }

    pub fn exhaust(&self) {
        self.0.set(None);
    }

    pub fn is_spent(&self) -> bool {
        self.0.get().is_none()
    }
}
