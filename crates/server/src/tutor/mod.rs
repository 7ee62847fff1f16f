//! The tutor.
//!
//! ```text
//! question -> situation -> guide's answer --+-- no model, or a hint ----------+-> conversation
//!                                           '-- allowance -> prompt -> model -'
//!                                                 (any failure keeps the guide's answer)
//! ```

mod answer;
pub(crate) mod api;
mod exchange;
mod guide;
mod intent;
mod model;
pub(crate) mod page;
mod prompt;
mod situation;

pub use model::{Endpoint, ModelSettings};
