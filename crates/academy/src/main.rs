//! The `academy` command.

mod commands;
mod log;
mod options;
mod remote;
mod terminal;

use std::process::ExitCode;

use clap::Parser;
use commands::learner::{login, pull, status, submit};
use commands::{admin, course, demo, doctor, lab, profile, run, serve, setup, what_if, worker};

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    log: log::LogOptions,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Serve the site, with a worker on this machine
    Serve(Box<serve::Args>),
    /// Join a server and run its jobs
    Worker(worker::Args),
    /// Compile, run and report on one CUDA file, with no server
    Run(run::Args),
    /// Replay a run's report through the model, with something changed
    WhatIf(what_if::Args),
    /// Run one lab, with no server
    Lab(lab::Args),
    /// Measure this machine's GPU, and print a profile for the emulator to model
    Profile(profile::Args),
    /// Sign in to a server, to pull, submit or publish
    Login(login::Args),
    /// Forget this machine's token for a server
    Logout(remote::Options),
    /// Fetch exercises, each with its task and a harness for your own GPU
    Pull(pull::Args),
    /// Have a server run and grade your answer
    Submit(submit::Args),
    /// Show your progress and due dates, or the result of a run
    Status(status::Args),
    /// Withdraw a run that is waiting on a server
    Cancel(status::CancelArgs),
    /// Write a course: make, preview, check and publish it
    Course(course::Args),
    /// Fetch the CUDA compiler if there is none
    Setup(setup::Args),
    /// Test this host, and name the fix for each fault
    Doctor(doctor::Args),
    /// Manage accounts and tokens
    Admin(admin::Args),
    /// Add a class of synthetic learners with really graded work, to try a class's pages on
    Demo(demo::Args),
    /// Write the whole site to one file, while it runs
    Backup(commands::backup::Args),
    /// Fill an empty database from a backup
    Restore(commands::backup::Args),
}

/// Exit code 1 is kept for faults of the learner's program or the author's course.
const OUR_FAULT: u8 = 2;

fn main() -> ExitCode {
    let Cli { command, log } = Cli::parse();
    log.start(matches!(command, Command::Serve(_) | Command::Worker(_)));
    let done = |()| ExitCode::SUCCESS;
    let result = match command {
        Command::Serve(args) => serve::run(*args).map(done),
        Command::Worker(args) => worker::run(args).map(done),
        Command::Run(args) => run::run(&args),
        Command::WhatIf(args) => what_if::run(&args).map(done),
        Command::Lab(args) => lab::run(&args).map(done),
        Command::Profile(args) => profile::run(&args).map(done),
        Command::Login(args) => args.options.conclude(login::login(&args)).map(done),
        Command::Logout(options) => options.conclude(login::logout(&options)).map(done),
        Command::Pull(args) => args.options.conclude(pull::run(&args)).map(done),
        Command::Submit(args) => args.options.conclude(submit::run(&args)),
        Command::Status(args) => args.options.conclude(status::run(&args)),
        Command::Cancel(args) => args.options.conclude(status::cancel(&args)).map(done),
        Command::Course(args) => course::run(&args),
        Command::Setup(args) => setup::run(&args).map(done),
        Command::Doctor(args) => doctor::run(&args),
        Command::Demo(args) => demo::run(args).map(done),
        Command::Admin(args) => admin::run(args).map(done),
        Command::Backup(args) => commands::backup::save(args).map(done),
        Command::Restore(args) => commands::backup::restore(args).map(done),
    };
    result.unwrap_or_else(|error| {
        // The reader has all that it wants, as `head` does.
        let kind = error.downcast_ref().map(std::io::Error::kind);
        if kind == Some(std::io::ErrorKind::BrokenPipe) {
            return ExitCode::from(OUR_FAULT);
        }
        terminal::note(&format!("error: {error:#}"));
        ExitCode::from(OUR_FAULT)
    })
}
