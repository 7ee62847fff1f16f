//! The worker's end of one runner: starts it, talks to it, and holds it to the limits.

pub mod assemble;
mod inspected;
pub mod launch;
mod naming;
mod output;
pub mod pool;
mod watch;

use std::fs::File;
use std::io::Write;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command as Process};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use academy_runner::control::{self, Command, Reply, Setup};
use academy_runner::journal;
use academy_trace::{Backend, Bytes, Ending, Limit, Limits};
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::{MemfdFlags, SealFlags};
use rustix::process::{Pid, PidfdFlags, Signal};

use crate::WorkerError;
use assemble::Record;
use launch::Launch;
use output::Capture;
use watch::Watch;

/// For a context on a busy host, and for the runner's own allocations.
const OWN_TIME: Duration = Duration::from_secs(60);
/// For a runner to say where its program was when the time ran out.
const GRACE: Duration = Duration::from_millis(1500);
const WATCH_EVERY: Duration = Duration::from_millis(5);
const WATCH_DEVICE_EVERY: Duration = Duration::from_millis(100);
const NICENESS: i32 = 10;
const MAX_REPLY: usize = 4096;

pub struct Runner {
    child: Child,
    process: OwnedFd,
    control: UnixStream,
    replies: Capture,
    stdout: Capture,
    stderr: Capture,
    journal: File,
    program: File,
    pub buffers: File,
    limits: Limits,
    backend: Backend,
    watch: Option<Watch>,
    /// Spent only while the worker waits for the runner.
    pub time_left: Duration,
    pub time_spent: Duration,
    /// Set when the worker, not the program, ended the run.
    stopped_for: Option<Ending>,
    /// By a [`Stopper`].
    is_called_off: Arc<AtomicBool>,
    over: bool,
}

impl Runner {
    /// The runner dies with the calling thread, so that thread must outlive it.
    pub fn start(launch: &Launch) -> Result<Self, WorkerError> {
        let [journal, program, buffers] = ["journal", "program", "buffers"].map(shared_memory);
        let (journal, program, buffers) = (journal?, program?, buffers?);
        fix_size(&journal, journal::capacity(&launch.limits))?;
        let (control, theirs) = UnixStream::pair()?;
        let (stdout, stderr) = (std::io::pipe()?, std::io::pipe()?);
        let child = Process::new(&launch.executable)
            .env_clear()
            .envs(launch.environment.clone())
            .process_group(0)
            .stdin(OwnedFd::from(theirs))
            .stdout(stdout.1)
            .stderr(stderr.1)
            .spawn()
            .map_err(WorkerError::at(&launch.executable))?;
        let path = |file: &File| format!("/proc/{}/fd/{}", std::process::id(), file.as_raw_fd());
        let setup = Setup {
            target: launch.target.clone(),
            policy: launch.policy.clone(),
            limits: launch.limits,
            journal: path(&journal).into(),
            program: path(&program).into(),
            buffers: path(&buffers).into(),
        };
        let mut runner = Self {
            process: rustix::process::pidfd_open(Pid::from_child(&child), PidfdFlags::empty())?,
            child,
            replies: Capture::new(control.try_clone()?)?,
            control,
            stdout: Capture::new(stdout.0)?,
            stderr: Capture::new(stderr.0)?,
            journal,
            program,
            buffers,
            limits: launch.limits,
            backend: launch.backend,
            watch: None,
            time_left: OWN_TIME,
            time_spent: Duration::ZERO,
            stopped_for: None,
            is_called_off: Arc::default(),
            over: false,
        };
        if launch.in_background {
            rustix::process::setpriority_process(Some(Pid::from_child(&runner.child)), NICENESS)?;
        }
        runner.send(&setup);
        runner.expect(&Reply::Ready)?;
        runner.watch = Some(Watch::new(runner.child.id(), launch.backend));
        Ok(runner)
    }

    /// Any failure up to here is ours. What follows is the program's doing.
    pub fn load(
        &mut self,
        image: &[u8],
        buffers: Bytes,
        load: &Command,
    ) -> Result<(), WorkerError> {
        self.program.write_all(image)?;
        rustix::fs::fcntl_add_seals(&self.program, SealFlags::WRITE)?;
        fix_size(&self.program, image.len() as u64)?;
        fix_size(&self.buffers, buffers.0.max(1))?;
        if let Some(watch) = &mut self.watch {
            watch.arguments = buffers;
        }
        self.time_left = OWN_TIME;
        self.send(load);
        self.expect(&Reply::Prepared)?;
        self.time_left = Duration::from_millis(self.limits.run_ms(self.backend));
        self.time_spent = Duration::ZERO;
        Ok(())
    }

    /// A runner that no longer listens has ended, which the next wait shows.
    pub fn send(&self, message: &impl serde::Serialize) {
        let _ = control::send(Patient(&self.control), message);
    }

    /// `None` once the program has ended. For `spin`, the worker stays on its CPU, so that it
    /// sees the reply within microseconds.
    pub fn reply(&mut self, spin: Duration) -> Option<Reply> {
        let began = Instant::now();
        let reply = self.next_reply(began + spin, began + self.time_left);
        self.time_left = self.time_left.saturating_sub(began.elapsed());
        self.time_spent += began.elapsed();
        if reply.is_none() {
            self.end();
        }
        reply
    }

    /// Lets the program run out.
    pub fn await_end(&mut self) -> Result<(), WorkerError> {
        let reply = self.reply(Duration::ZERO);
        self.unexpected(reply)
    }

    /// For a reply other than the one asked for. `None` is the program's end, and no fault.
    pub fn unexpected(&mut self, reply: Option<Reply>) -> Result<(), WorkerError> {
        match reply {
            Some(Reply::Failed(cause)) => return Err(WorkerError::Runner(cause)),
            Some(_) => self.distrust(),
            None => {}
        }
        Ok(())
    }

    /// For a reply that no honest runner gives.
    pub fn distrust(&mut self) {
        self.stopped_for.get_or_insert(Ending::Tampered);
        self.end();
    }

    /// The lengths of its standard output and error so far.
    pub fn printed(&mut self) -> (usize, usize) {
        self.drain_output();
        (self.stdout.bytes.len(), self.stderr.bytes.len())
    }

    pub fn forget_output_after(&mut self, (stdout, stderr): (usize, usize)) {
        self.drain_output();
        self.stdout.bytes.truncate(stdout);
        self.stderr.bytes.truncate(stderr);
    }

    pub fn stopper(&self) -> Result<Stopper, WorkerError> {
        Ok(Stopper(
            self.process.try_clone()?,
            self.is_called_off.clone(),
        ))
    }

    pub fn is_alive(&self) -> bool {
        let mut process = [PollFd::new(&self.process, PollFlags::IN)];
        rustix::event::poll(&mut process, Some(&Timespec::default())) == Ok(0)
    }

    /// Everything so far. It can be asked for between calls, as well as at the end.
    pub fn record(&mut self) -> Result<Record, WorkerError> {
        self.drain_output();
        let journal = journal::read(&self.journal)?;
        let says_how = journal
            .events
            .iter()
            .any(|it| matches!(it, academy_trace::Event::Ended(_)));
        // Waiting for a GPU process to go takes long, and is seldom needed.
        let status =
            (self.over && !says_how && self.stopped_for.is_none()).then(|| self.child.wait());
        let status = status.transpose()?;
        // The host's memory ran out, say, or its services are being stopped.
        if let Some(libc::SIGKILL | libc::SIGTERM) = status.and_then(|it| it.signal())
            && !self.is_called_off.load(Ordering::Relaxed)
        {
            return Err(WorkerError::Runner("it was killed from outside".into()));
        }
        let status = status.map(|status| match (status.code(), status.signal()) {
            (Some(code), _) => Ending::Exited { code },
            (_, Some(libc::SIGSYS)) => stopped_by(Limit::Processes),
            (_, signal) => Ending::Crashed {
                signal: signal.unwrap_or_default(),
                line: None,
                stack_overflow: false,
            },
        });
        Ok(Record {
            journal,
            stopped_for: self.stopped_for.clone(),
            status,
            stdout: self.stdout.text(),
            stderr: self.stderr.text(),
        })
    }

    fn expect(&mut self, wanted: &Reply) -> Result<(), WorkerError> {
        match self.reply(Duration::ZERO) {
            Some(reply) if reply == *wanted => Ok(()),
            Some(Reply::Failed(cause)) => Err(WorkerError::Runner(cause)),
            _ => {
                let record = self.record()?;
                let how = record.ending();
                let cause = format!("it ended before it was ready ({how:?}) {}", record.stderr);
                Err(WorkerError::Runner(cause))
            }
        }
    }

    fn next_reply(&mut self, spin_until: Instant, mut deadline: Instant) -> Option<Reply> {
        let (mut host_due, mut device_due) = (spin_until, Instant::now() + WATCH_DEVICE_EVERY);
        let mut alive = !self.over;
        while !self.over {
            self.replies.drain(MAX_REPLY);
            if let Some(line) = self.replies.take_line() {
                match serde_json::from_slice(&line) {
                    Ok(Reply::Ended) => return None,
                    Ok(_) if self.stopped_for.is_some() => return None,
                    Ok(reply) => return Some(reply),
                    Err(_) => self.distrust(),
                }
            }
            let now = Instant::now();
            if !alive {
                return None;
            } else if now < spin_until {
                continue;
            }
            let mut broken = self.drain_output();
            if let Some(watch) = &self.watch {
                if now >= host_due {
                    host_due = now + WATCH_EVERY;
                    broken = broken.or(watch.host(&self.limits, self.backend));
                }
                if now >= device_due && self.backend == Backend::Gpu {
                    device_due = now + WATCH_DEVICE_EVERY;
                    broken = broken.or(watch.device(&self.limits));
                }
            }
            if let Some(limit) = broken {
                self.stopped_for.get_or_insert(stopped_by(limit));
                return None;
            } else if now >= deadline && self.stopped_for.is_some() {
                return None;
            } else if now >= deadline {
                self.stopped_for = Some(stopped_by(Limit::HostTime));
                self.signal(Signal::XCPU);
                deadline = now + GRACE;
            }
            alive = self.sleep();
        }
        None
    }

    /// Until there is something to read, or it is time to look again. False once it has died.
    fn sleep(&self) -> bool {
        let captures = [&self.replies, &self.stdout, &self.stderr];
        let sources = captures
            .into_iter()
            .filter_map(|capture| capture.source.as_ref());
        let mut watched = vec![PollFd::new(&self.process, PollFlags::IN)];
        watched.extend(sources.map(|source| PollFd::new(source, PollFlags::IN)));
        let _ = rustix::event::poll(&mut watched, Timespec::try_from(WATCH_EVERY).ok().as_ref());
        watched[0].revents().is_empty()
    }

    fn drain_output(&mut self) -> Option<Limit> {
        let most = self.limits.output_bytes.usize();
        self.stdout
            .drain(most.saturating_sub(self.stderr.bytes.len()));
        self.stderr
            .drain(most.saturating_sub(self.stdout.bytes.len()));
        let flooded = self.stdout.bytes.len() + self.stderr.bytes.len() > most;
        if flooded {
            self.stopped_for.get_or_insert(stopped_by(Limit::Output));
        }
        flooded.then_some(Limit::Output)
    }

    fn signal(&self, signal: Signal) {
        // It may have died already.
        let _ = rustix::process::pidfd_send_signal(&self.process, signal);
    }

    fn end(&mut self) {
        self.signal(Signal::KILL);
        self.over = true;
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.end();
        let _ = self.child.wait();
    }
}

/// Ends a running program from another thread.
pub struct Stopper(OwnedFd, Arc<AtomicBool>);

impl Stopper {
    pub fn stop(&self) {
        self.1.store(true, Ordering::Relaxed);
        // It may have ended already.
        let _ = rustix::process::pidfd_send_signal(&self.0, Signal::KILL);
    }
}

/// Writes to a non-blocking socket, giving a slow reader a moment, but never a hostile one more.
struct Patient<'a>(&'a UnixStream);

impl Write for Patient<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let mut socket = [PollFd::new(self.0, PollFlags::OUT)];
        rustix::event::poll(&mut socket, Timespec::try_from(GRACE).ok().as_ref())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

fn stopped_by(limit: Limit) -> Ending {
    Ending::OverLimit { limit, line: None }
}

fn shared_memory(name: &str) -> Result<File, WorkerError> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    Ok(rustix::fs::memfd_create(name, flags)?.into())
}

/// The program can reach these files, and must not grow them or cut them short.
fn fix_size(file: &File, bytes: u64) -> Result<(), WorkerError> {
    file.set_len(bytes)?;
    let seals = SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL;
    Ok(rustix::fs::fcntl_add_seals(file, seals)?)
}
