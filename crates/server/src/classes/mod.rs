//! Running a class, and being in one.

mod seat;

pub use seat::{Instructor, Member, Staff};
