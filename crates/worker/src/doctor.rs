//! Tests this host as a worker, by doing what a worker does.

use academy_trace::protocol::Submission;
use academy_trace::{Backend, Status};

use crate::toolchain::{HostCompiler, Toolkit};
use crate::{BackendChoice, Engine, Settings, gpu};

const PROGRAM: &str = include_str!("../../../kernels/self-test.cu");
const EXPECTED: &str = "42, confined\n";

pub struct Diagnosis {
    pub subject: &'static str,
    pub health: Health,
    /// What was found or, for a fault, what to do about it.
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    Good,
    /// Missing, but the product works without it.
    Absent,
    Faulty,
}

impl Diagnosis {
    pub fn of(subject: &'static str, result: Result<String, impl ToString>) -> Self {
        let (health, detail) = match result {
            Ok(detail) => (Health::Good, detail),
            Err(error) => (Health::Faulty, error.to_string()),
        };
        Self {
            subject,
            health,
            detail,
        }
    }
}

/// Each is reported as soon as it is known.
pub fn examine(settings: &Settings, report: &mut dyn FnMut(Diagnosis)) {
    let gxx = HostCompiler::find().map(|host| host.gxx.display().to_string());
    let nvcc = Toolkit::find(settings).map(|toolkit| toolkit.nvcc().display().to_string());
    let can_compile = gxx.is_ok() && nvcc.is_ok();
    report(Diagnosis::of("C++ compiler", gxx));
    report(Diagnosis::of("CUDA compiler", nvcc));
    if can_compile {
        report(Diagnosis::of(
            "Emulator",
            trial(settings, Backend::Emulator),
        ));
    }
    match gpu::find() {
        Ok(_) if can_compile => report(Diagnosis::of("GPU", trial(settings, Backend::Gpu))),
        Ok(gpus) => report(Diagnosis::of(
            "GPU",
            Ok::<_, String>(format!("{} found", gpus.len())),
        )),
        Err(why) => report(Diagnosis {
            subject: "GPU",
            health: Health::Absent,
            detail: format!("{why}; programs will run on the emulator, with modelled times"),
        }),
    }
}

/// Compiles and runs a program whose result is known.
pub(crate) fn self_test(engine: &Engine) -> Result<(), String> {
    // A compile from the cache would say nothing about the compiler.
    let submission = Submission {
        source: format!("{PROGRAM}// {:?}\n", std::time::SystemTime::now()),
        exercise: None,
    };
    let report = engine.run(&submission, &|| ());
    if report.status != Status::Ran || report.stdout != EXPECTED || report.operations.len() != 3 {
        let findings: Vec<_> = report
            .findings
            .iter()
            .map(|it| it.message.as_str())
            .collect();
        let (status, stdout) = (report.status.as_str(), report.stdout.trim());
        return Err(format!(
            "a test program gave {status} ({stdout}) {}",
            findings.join(" ")
        ));
    }
    Ok(())
}

fn trial(settings: &Settings, backend: Backend) -> Result<String, String> {
    let engine =
        Engine::start(settings, BackendChoice::Only(backend)).map_err(|it| it.to_string())?;
    self_test(&engine)?;
    let (name, link) = (&engine.profile.name, &engine.profile.link);
    let (up, down) = (link.pinned_up.gbps, link.pinned_down.gbps);
    Ok(match backend {
        Backend::Gpu => {
            format!("{name}, pinned {up:.1} GB/s up and {down:.1} down; sandbox and tracing work")
        }
        Backend::Emulator => format!("models an {name}; the sandbox works"),
    })
}
