//! The process's one writer of events, which also ends the process.

use std::cell::Cell;
use std::fs::File;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::{io::Write, ptr};

use academy_trace::{CallId, Ending, Event, Limit, Limits, Line, Micros, Recorder};

use crate::backend::Backend;
use crate::journal::Writer;
use crate::lines::LineMap;

/// Signal handlers and CUDA's callbacks have no other way to it.
static RECORDER: OnceLock<JournalRecorder> = OnceLock::new();

/// Those that have called the runtime.
static THREADS: AtomicU32 = AtomicU32::new(0);

thread_local! {
    static UNRECORDED: Cell<bool> = const { Cell::new(false) };
    static THREAD: u32 = THREADS.fetch_add(1, Ordering::Relaxed);
}

/// Uploads sampled in a run. Reading the source costs two system calls.
const MAX_SAMPLES: u32 = 64;

pub struct JournalRecorder {
    pub limits: Limits,
    pub backend: OnceLock<&'static dyn Backend>,
    pub lines: OnceLock<LineMap>,
    journal: Writer,
    control: File,
    sample_pipe: (std::io::PipeReader, std::io::PipeWriter),
    samples_left: AtomicU32,
    last_call: AtomicU32,
    stopping: AtomicBool,
}

pub fn install(limits: Limits, journal: Writer, control: File) -> std::io::Result<()> {
    let sample_pipe = std::io::pipe()?;
    rustix::fs::fcntl_setfl(&sample_pipe.0, rustix::fs::OFlags::NONBLOCK)?;
    RECORDER.get_or_init(|| JournalRecorder {
        limits,
        backend: OnceLock::new(),
        lines: OnceLock::new(),
        journal,
        control,
        sample_pipe,
        samples_left: AtomicU32::new(0),
        last_call: AtomicU32::new(0),
        stopping: AtomicBool::new(false),
    });
    Ok(())
}

pub fn recorder() -> &'static JournalRecorder {
    RECORDER.get().expect("a session installs it first")
}

/// Keeps this thread's runtime calls out of the trace.
pub fn unrecorded<T>(work: impl FnOnce() -> T) -> T {
    let before = UNRECORDED.replace(true);
    let result = work();
    UNRECORDED.set(before);
    result
}

pub fn is_unrecorded() -> bool {
    UNRECORDED.get()
}

impl JournalRecorder {
    pub fn last_call(&self) -> CallId {
        CallId(self.last_call.load(Ordering::Relaxed))
    }

    pub fn next_call(&self) -> CallId {
        CallId(self.last_call.fetch_add(1, Ordering::Relaxed) + 1)
    }

    pub fn sample_uploads(&self, wanted: bool) {
        let count = if wanted { MAX_SAMPLES } else { 0 };
        self.samples_left.store(count, Ordering::Relaxed);
    }

    pub fn over_limit(&self, limit: Limit) -> ! {
        let line = self.line();
        self.stop(Ending::OverLimit { limit, line })
    }

    /// Ends the process without touching the program's heap or streams, which may be broken.
    pub fn halt(&self, ending: Ending) -> ! {
        let has_crashed = matches!(ending, Ending::Crashed { .. });
        self.journal.append(&Event::Ended(ending));
        if !self.stopping.swap(true, Ordering::SeqCst)
            && let Some(backend) = self.backend.get()
        {
            crate::signals::die_within_a_second();
            if has_crashed {
                // A small upload has returned before it reaches the GPU, and has no times yet.
                std::thread::sleep(std::time::Duration::from_millis(50));
            }
            backend.flush();
            // A GPU's operations may all arrive only now.
            if self.journal.has_refused() {
                let (limit, line) = (Limit::Timeline, None);
                (self.journal).append(&Event::Ended(Ending::OverLimit { limit, line }));
            }
        }
        // A worker that has gone needs no telling.
        let _ = (&self.control).write_all(b"\"Ended\"\n");
        // SAFETY: ends the process; CUDA's own teardown would only delay the verdict.
        unsafe { libc::_exit(0) }
    }
}

impl Recorder for JournalRecorder {
    fn begin_call(&self, name: &'static str, at: Micros) -> Option<(CallId, Option<Line>)> {
        if is_unrecorded() {
            return None;
        }
        let id = self.next_call();
        if id.0 > self.limits.cuda_calls {
            self.over_limit(Limit::CudaCalls);
        }
        let line = self.lines.get().and_then(|lines| lines.calling_line(name));
        let name = name.into();
        let thread = THREAD.with(|number| *number);
        self.record(&Event::CallBegan {
            id,
            name,
            at,
            line,
            thread,
        });
        Some((id, line))
    }

    fn sample_upload(&self, call: CallId, source: *const u8, length: usize) {
        let mut bytes = [0; 32];
        let take_one = |left: u32| left.checked_sub(1);
        let order = Ordering::Relaxed;
        if length < bytes.len()
            || self
                .samples_left
                .fetch_update(order, order, take_one)
                .is_err()
        {
            return;
        }
        let middle = source.wrapping_add((length - bytes.len()) / 2 / 8 * 8);
        let (reader, writer) = &self.sample_pipe;
        // SAFETY: the kernel checks the pointer, and fails the call where a read would fault.
        unsafe { libc::write(std::os::fd::AsRawFd::as_raw_fd(writer), middle.cast(), 32) };
        if rustix::io::read(reader, &mut bytes) == Ok(32) {
            self.record(&Event::UploadSample { call, bytes });
        }
    }

    fn line(&self) -> Option<Line> {
        self.lines.get()?.current_line()
    }

    fn caller(&self) -> Option<Line> {
        self.lines.get()?.outer_line()
    }

    fn variable_at(&self, address: u64) -> Option<Range<u64>> {
        self.lines.get()?.variable_at(address)
    }

    fn record(&self, event: &Event) {
        let shortened = shorten(event);
        let written = self.journal.append(shortened.as_ref().unwrap_or(event));
        if !written && !self.stopping.load(Ordering::Relaxed) {
            self.over_limit(Limit::Timeline);
        }
    }

    fn stop(&self, mut ending: Ending) -> ! {
        if let Ending::Unsupported { feature, .. } = &mut ending {
            feature.truncate(feature.floor_char_boundary(MAX_TEXT));
        }
        // SAFETY: a null stream means every stream.
        unsafe { libc::fflush(ptr::null_mut()) };
        self.halt(ending)
    }
}

/// Template kernels have names of any length.
const MAX_TEXT: usize = 2048;

fn shorten(event: &Event) -> Option<Event> {
    let cut = |text: &str| text[..text.floor_char_boundary(MAX_TEXT)].to_owned();
    match event {
        Event::Operation(operation) if operation.launch.as_ref()?.name.len() > MAX_TEXT => {
            let mut operation = operation.clone();
            let launch = operation.launch.as_mut()?;
            launch.name = cut(&launch.name);
            Some(Event::Operation(operation))
        }
        Event::Fault(cause) => Some(Event::Fault(cut(cause))),
        _ => None,
    }
}
