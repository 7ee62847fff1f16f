//! One module for each command.

pub mod admin;
pub mod backup;
pub mod course;
mod database;
pub mod demo;
pub mod doctor;
pub mod fleet;
pub mod lab;
pub mod learner;
pub mod profile;
pub mod run;
pub mod serve;
pub mod service;
pub mod setup;
mod tutor;
pub mod what_if;
pub mod worker;
