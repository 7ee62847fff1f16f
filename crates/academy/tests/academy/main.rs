//! Tests that drive the real binaries.

mod bad_programs;
mod confinement;
mod course;
mod driver;
mod emulator;

mod faults;
mod findings;
mod labs;
mod released;
mod run;
mod serve;
mod shortcuts;
mod site;
mod terminal;
mod timing;
