//! Folds a runner's events, which may be anything at all, into a well-formed trace.

use std::collections::{BTreeMap, HashMap};

use academy_runner::journal::Contents;
use academy_trace::{Backend, Call, CallId, Device, Ending, Event, Limit, Micros, Trace};

use super::inspected::Folder;
use super::naming::name_calls;
use crate::WorkerError;

const MAX_NAME: usize = 300;

pub struct Record {
    pub journal: Contents,
    /// Why the worker stopped the run, if it did.
    pub stopped_for: Option<Ending>,
    /// How the process ended, if its journal does not say.
    pub status: Option<Ending>,
    pub stdout: String,
    pub stderr: String,
}

impl Record {
    /// The sampled bytes of each upload. They are taken only while launches are off.
    pub fn upload_samples(&self) -> impl Iterator<Item = &[u8; 32]> {
        let samples = self.journal.events.iter().filter_map(|event| match event {
            Event::UploadSample { bytes, .. } => Some(bytes),
            _ => None,
        });
        samples.take(64)
    }

    /// A run that is still going is given as having exited with 0.
    pub fn ending(&self) -> Ending {
        let mut endings = self.journal.events.iter().filter_map(|event| match event {
            Event::Ended(ending) => Some(ending),
            _ => None,
        });
        let own = endings.next().map(|first| match first {
            // Its last operations, which are written after it has exited, did not fit.
            Ending::Exited { .. } => endings.find(|it| is_cut_short(it)).unwrap_or(first),
            _ => first,
        });
        match (&self.stopped_for, own) {
            // The runner knows better what it was waiting for, and on which line.
            (Some(stopped), Some(own)) if is_timeout(stopped) && is_timeout(own) => own.clone(),
            (Some(stopped), _) => stopped.clone(),
            (None, Some(Ending::Unsupported { feature, line })) => Ending::Unsupported {
                feature: readable(feature),
                line: *line,
            },
            (None, own) => {
                (own.or(self.status.as_ref()).cloned()).unwrap_or(Ending::Exited { code: 0 })
            }
        }
    }

    pub fn into_trace(self, device: Device) -> Result<Trace, WorkerError> {
        let (ending, mut damaged) = (self.ending(), self.journal.damaged);
        let mut calls = BTreeMap::<CallId, Call>::new();
        let (mut operations, mut named) = (Vec::new(), Vec::new());
        let mut inspected = Folder::default();
        for event in self.journal.events {
            match event {
                Event::CallBegan {
                    id,
                    name,
                    at,
                    line,
                    thread,
                } if is_moment(at) && is_word(&name) => {
                    let call = Call {
                        returned: false,
                        ..Call {
                            thread,
                            ..Call::new(id, name, at, at, line)
                        }
                    };
                    damaged |= calls.insert(id, call).is_some();
                }
                Event::CallEnded { id, at, error }
                    if is_moment(at) && error.as_deref().is_none_or(is_word) =>
                {
                    match calls.get_mut(&id) {
                        Some(call) => {
                            (call.end_us, call.error) = (at.max(call.start_us), error);
                            call.returned = true;
                        }
                        None => damaged = true,
                    }
                }
                Event::CallNamed(id, arguments) => named.push((id, arguments)),
                Event::Operation(it)
                    if is_moment(it.start_us) && is_moment(it.end_us - it.start_us) =>
                {
                    operations.push(it);
                }
                Event::Kernel(it) => inspected.kernel(*it),
                Event::Line(it) => inspected.line(*it),
                Event::Access(it) => inspected.access(*it),
                Event::ForgetKernels => inspected.forget_kernels(),
                Event::Hazard(it) => inspected.hazard(*it),
                Event::Mistake(it) => inspected.mistake(it),
                Event::UploadSample { .. } | Event::Ended(_) => {}
                Event::Fault(cause) => return Err(WorkerError::Runner(readable(&cause))),
                _ => damaged = true,
            }
        }

        operations.sort_by_key(|operation| operation.call);
        name_calls(&mut calls, &mut operations, named);
        let mut names = HashMap::new();
        for operation in &mut operations {
            operation.line = calls.get(&operation.call).and_then(|call| call.line);
            if let Some(launch) = &mut operation.launch {
                let name = names.entry(std::mem::take(&mut launch.name));
                launch.name = name.or_insert_with_key(|name| demangle(name)).clone();
            }
        }
        operations.sort_by(|a, b| a.start_us.0.total_cmp(&b.start_us.0));

        let ending = match self.stopped_for {
            None if damaged => Ending::Tampered,
            _ => ending,
        };
        Ok(Trace {
            inspected: (device.backend == Backend::Emulator).then(|| inspected.finish()),
            device,
            calls: calls.into_values().collect(),
            operations,
            ending,
            stdout: self.stdout,
            stderr: self.stderr,
        })
    }
}

/// A kernel's name without its parameters, such as `scale<float>`.
pub fn demangle(name: &str) -> String {
    let options = cpp_demangle::DemangleOptions::new()
        .no_params()
        .no_return_type();
    let symbol = cpp_demangle::Symbol::new(name).ok();
    // A short mangled name can stand for a vast one, so the output is bounded as it is written.
    let mut text = Bounded(String::new());
    match symbol.map(|symbol| symbol.structured_demangle(&mut text, &options)) {
        Some(_) if !text.0.is_empty() => readable(&text.0),
        _ => readable(name),
    }
}

struct Bounded(String);

impl std::fmt::Write for Bounded {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0 += text;
        (self.0.len() <= MAX_NAME)
            .then_some(())
            .ok_or(std::fmt::Error)
    }
}

fn readable(text: &str) -> String {
    let characters = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    characters.take(MAX_NAME).collect()
}

pub fn is_moment(time: Micros) -> bool {
    (0.0..1e15).contains(&time.0)
}

fn is_word(text: &str) -> bool {
    text.len() <= 100 && !text.contains(char::is_control)
}

fn is_cut_short(ending: &Ending) -> bool {
    matches!(
        ending,
        Ending::OverLimit {
            limit: Limit::Timeline,
            ..
        }
    )
}

fn is_timeout(ending: &Ending) -> bool {
    matches!(
        ending,
        Ending::OverLimit {
            limit: Limit::HostTime | Limit::KernelTime,
            ..
        }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_timeline_cut_short_after_the_exit_is_the_ending_but_hides_no_other_limit() {
        let over = |limit| Ending::OverLimit { limit, line: None };
        let (exited, cut) = (Ending::Exited { code: 3 }, over(Limit::Timeline));
        for (first, second, expected) in [
            (&exited, &cut, &cut),
            (&exited, &over(Limit::HostTime), &exited),
            (&over(Limit::Output), &cut, &over(Limit::Output)),
        ] {
            let events = [first, second].map(|it| Event::Ended(it.clone())).into();
            let record = Record {
                journal: Contents {
                    events,
                    damaged: false,
                },
                stopped_for: None,
                status: None,
                stdout: String::new(),
                stderr: String::new(),
            };
            assert_eq!(&record.ending(), expected);
        }
    }
}
