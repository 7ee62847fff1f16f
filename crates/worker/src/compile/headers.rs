//! Precompiled headers for g++, which otherwise spends most of its time on the same megabyte.
//!
//! cudafe++ writes out every included header, then the learner's code. The first part is the same
//! for all programs with the same includes, and is known by its hash, so it can never be stale.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, OnceLock};

use academy_runner::control::SOURCE_NAME;

use super::cache::Cache;
use super::plan::{MODULE_ID, Stage};
use super::workspace::{Verdict, Workspace};
use super::{Compiler, OWN_TIME};
use crate::{WorkerError, lock};

const HOST_CODE: &str = "main.cudafe1.cpp";
const HEADERS: &str = "headers.h";
const PRECOMPILED: &str = "headers.h.gch";
const OWN_CODE: &str = "own-code.cpp";
const MAX_REMEMBERED: usize = 4096;

pub struct Headers {
    cache: Cache,
    /// Precompiling costs two compiles, so it waits until the same headers come a second time.
    seen: Mutex<HashSet<String>>,
    building: Mutex<()>,
    /// The text of `cuda_runtime.h` and all that it includes, with which every program begins.
    common: OnceLock<String>,
}

impl Headers {
    pub fn new(cache: Cache) -> Self {
        Self {
            cache,
            seen: Mutex::default(),
            building: Mutex::default(),
            common: OnceLock::new(),
        }
    }
}

impl Compiler {
    /// The stage that compiles cudafe++'s output, from precompiled headers if there are any yet.
    pub(super) fn object_stage(
        self: &Arc<Self>,
        workspace: &Workspace<'_>,
    ) -> Result<Stage, WorkerError> {
        let code = std::fs::read_to_string(workspace.path().join(HOST_CODE));
        let Some((headers, own_code)) = code.as_deref().ok().and_then(split) else {
            return Ok(self.plan.object.clone());
        };
        let everyones = self
            .headers
            .common
            .get()
            .filter(|it| headers.starts_with(*it));
        let everyones = everyones.map(|common| &headers[..common.len()]);
        for known in [Some(headers), everyones].into_iter().flatten() {
            let key = self.key(known);
            if self
                .headers
                .cache
                .link(&key, &workspace.path().join(PRECOMPILED))
                .is_ok()
            {
                // g++ reads the text if it cannot use the precompiled form.
                workspace.write(HEADERS, known)?;
                workspace.write(OWN_CODE, &[&headers[known.len()..], own_code].concat())?;
                return Ok(self.object_stage_with(&[(HOST_CODE, &["-include", HEADERS, OWN_CODE])]));
            } else if known.len() == headers.len() {
                self.note(key, headers);
            }
        }
        Ok(self.plan.object.clone())
    }

    /// Precompiles what every program includes, for those whose own headers are not yet known.
    pub fn precompile_common_headers(&self) -> Result<(), WorkerError> {
        let workspace = self.workspace(OWN_TIME)?;
        workspace.write(SOURCE_NAME, "int main() {}\n")?;
        workspace.write(MODULE_ID.0, MODULE_ID.1)?;
        workspace.run(&self.plan.host)?;
        let code = std::fs::read_to_string(workspace.path().join(HOST_CODE))?;
        let Some((headers, _)) = split(&code) else {
            return Ok(());
        };
        let key = self.key(self.headers.common.get_or_init(|| headers.to_owned()));
        match self
            .headers
            .cache
            .link(&key, &workspace.path().join(PRECOMPILED))
        {
            Ok(()) => Ok(()),
            Err(_) => {
                let _one_at_a_time = lock(&self.headers.building);
                self.precompile(&key, headers)
            }
        }
    }

    fn key(&self, headers: &str) -> String {
        Cache::key(&[&self.identity, headers])
    }

    fn note(self: &Arc<Self>, key: String, headers: &str) {
        let mut seen = lock(&self.headers.seen);
        if seen.len() >= MAX_REMEMBERED {
            seen.clear();
        }
        // Seen for the second time, exactly: an attempt that fails is not repeated.
        if !seen.insert(key.clone()) && seen.insert(format!("{key} tried")) {
            let (compiler, headers) = (Arc::clone(self), headers.to_owned());
            std::thread::spawn(move || {
                let Ok(_one_at_a_time) = compiler.headers.building.try_lock() else {
                    lock(&compiler.headers.seen).remove(&format!("{key} tried"));
                    return;
                };
                if let Err(error) = compiler.precompile(&key, &headers) {
                    tracing::warn!("cannot precompile headers: {error}");
                }
            });
        }
    }

    fn precompile(&self, key: &str, headers: &str) -> Result<(), WorkerError> {
        let workspace = self.workspace(OWN_TIME)?;
        workspace.write(HEADERS, headers)?;
        let stage = self.object_stage_with(&[
            (HOST_CODE, &[HEADERS]),
            ("c++", &["c++-header"]),
            ("main.o", &[PRECOMPILED]),
        ]);
        // Large libraries pass the limit on file size, and go on being compiled from their text.
        if workspace.run(&[stage])?.verdict == Verdict::Succeeded {
            let precompiled = std::fs::read(workspace.path().join(PRECOMPILED))?;
            self.headers.cache.write(key, &precompiled)?;
        }
        Ok(())
    }

    fn object_stage_with(&self, changes: &[(&str, &[&str])]) -> Stage {
        let words = self.plan.object.iter().flat_map(|word| {
            let change = changes.iter().find(|(from, _)| from == word);
            change.map_or_else(|| vec![word.as_str()], |(_, to)| to.to_vec())
        });
        words.map(str::to_owned).collect()
    }
}

/// Cuts where the code first comes back to the learner's file, which is outside any braces.
fn split(code: &str) -> Option<(&str, &str)> {
    let own_marker = format!(" \"{SOURCE_NAME}\"\n");
    let is_own = |line: &str| line.starts_with("# ") && line.ends_with(&own_marker);
    let mut lines = code.split_inclusive('\n');
    let first = lines.next().filter(|line| is_own(line))?.len();
    let length = first
        + lines
            .take_while(|line| !is_own(line))
            .map(str::len)
            .sum::<usize>();
    (length < code.len()).then(|| code.split_at(length))
}
