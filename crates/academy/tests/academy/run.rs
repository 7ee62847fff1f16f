//! `academy run`, `doctor` and `worker`, as a user meets them.

use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use academy_trace::{Bytes, Direction, HostMemory, Report, Severity, Status, TimingSource};
use serde_json::json;

use crate::driver::{Academy, assert_first_finding, executable, marked_line, on_both_back_ends};
use crate::site::{Process, Site};

on_both_back_ends!(
    each_operation_has_its_line_size_memory_and_stream,
    launches_of_every_kind_of_kernel_land_on_their_own_lines,
    a_kernels_fault_is_put_on_its_launch_and_reported_once,
    unsynchronised_iostream_output_and_the_exit_code_survive,
);

const ROUND_TRIP: &str = r#"#include <stdio.h>
__global__ void twice(int* x) { x[threadIdx.x] *= 2; }
static int pageable[1 << 18] = {21};
int main() {
    int *d, *pinned;
    cudaStream_t stream;
    cudaMalloc(&d, sizeof pageable);
    cudaMallocHost(&pinned, 4096);
    cudaStreamCreate(&stream);
    cudaMemcpy(d, pageable, sizeof pageable, cudaMemcpyHostToDevice);
    twice<<<1, 32, 0, stream>>>(d);
    cudaMemcpyAsync(pinned, d, 4096, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    printf("%d\n", *pinned);
}"#;

fn each_operation_has_its_line_size_memory_and_stream(academy: Academy) {
    let report = academy.run(ROUND_TRIP);
    assert_eq!(
        (report.status, report.exit_code, &*report.stdout),
        (Status::Ran, Some(0), "42\n")
    );
    let operations = report.operations.iter();
    let seen: Vec<_> = operations
        .map(|it| (it.line, it.direction, it.bytes, it.host_memory, it.stream))
        .collect();
    let expected = [
        (
            Some(10),
            Some(Direction::HostToDevice),
            Bytes::mib(1),
            Some(HostMemory::Pageable),
            0,
        ),
        (Some(11), None, Bytes(0), None, 1),
        (
            Some(12),
            Some(Direction::DeviceToHost),
            Bytes(4096),
            Some(HostMemory::Pinned),
            1,
        ),
    ];
    assert_eq!(seen, expected);
    let calls: Vec<_> = report.calls.iter().map(|it| it.line.unwrap()).collect();
    assert_eq!(calls, [7, 8, 9, 10, 11, 12, 13]);
    assert_eq!(
        (&*report.kernels[0].name, report.kernels[0].registers > 0),
        ("twice", true)
    );
    let timing = report.timing.unwrap();
    assert_eq!(timing.total_us, report.operations[2].end_us);
    assert_eq!(
        timing.source == TimingSource::Measured,
        academy.backend == "gpu"
    );
}

fn launches_of_every_kind_of_kernel_land_on_their_own_lines(academy: Academy) {
    let source = "template <class T> __global__ void generic(T* x) { *x = 1; }
        namespace { __global__ void hidden(int* x) { *x = 2; } }
        static __global__ void local(int* x) { *x = 3; }
        __attribute__((noinline)) void helper(int* d) { local<<<1, 1>>>(d); }
        int main() {
            int* d; cudaMalloc(&d, 4);
            for (int i = 0; i < 2; i++) {
                generic<<<1, 1>>>(d);
                generic<<<1, 1>>>(d);
                hidden<<<1, 1>>>(d);
                helper(d);
            }
        }";
    let operations = academy.run(source).operations;
    let lines: Vec<_> = operations.iter().map(|it| it.line.unwrap()).collect();
    assert_eq!(lines, [8, 9, 10, 4, 8, 9, 10, 4]);
    assert_eq!(operations[0].launch.as_ref().unwrap().name, "generic<int>");
}

fn a_kernels_fault_is_put_on_its_launch_and_reported_once(academy: Academy) {
    let source = "__global__ void store(int* x) { *x = 1; }
        int main() {
            store<<<1, 1>>>(nullptr); // here
            cudaDeviceSynchronize();
            cudaDeviceSynchronize();
        }";
    let report = academy.run(source);
    assert_first_finding(&report, Status::Ran, "host-pointer-on-device");
    assert_eq!(
        (report.findings.len(), report.findings[0].lines[0]),
        (1, marked_line(source))
    );
}

fn unsynchronised_iostream_output_and_the_exit_code_survive(academy: Academy) {
    let source = r#"#include <iostream>
        int error = 3;
        int main() { std::ios::sync_with_stdio(false); std::cout << "no newline"; return error; }"#;
    let report = academy.run(source);
    assert_eq!((report.exit_code, &*report.stdout), (Some(3), "no newline"));
}

#[test]
fn a_compile_error_is_on_its_line_and_exits_with_one() {
    let source = "int main() {\n    int unused;\n    return missing; // here\n}";
    let output = Academy::on("emulator").output(source, &[]);
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        text.starts_with("mine.cu:3: error: identifier \"missing\" is undefined"),
        "{text}"
    );
    let report = Academy::on("emulator").run(source);
    assert_eq!(report.findings[0].severity, Severity::Error);
    assert_eq!(report.timing, None);
}

#[test]
fn a_file_saved_on_windows_runs_the_same() {
    let academy = Academy::on("emulator");
    let report = academy.run(&format!("\u{feff}{}", ROUND_TRIP.replace('\n', "\r\n")));
    assert_eq!(
        (&*report.stdout, report.operations[1].line),
        ("42\n", Some(11))
    );
}

#[test]
fn the_text_form_labels_modelled_times_and_exits_with_zero() {
    let output = Academy::on("emulator").output(ROUND_TRIP, &[]);
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert!(
        text.contains("Timeline (modelled)") && !text.contains("measured"),
        "{text}"
    );
}

#[test]
fn the_text_form_says_where_the_time_went_what_would_gain_and_where_to_read_why() {
    let source = "__global__ void spread(float* out) {
    out[threadIdx.x * 8] = 1;
}
int main() {
    static float host[1 << 16];
    float* device;
    cudaMalloc(&device, sizeof host);
    for (int i = 0; i < 1 << 16; i += 256)
        cudaMemcpy(device + i, host + i, 1024, cudaMemcpyHostToDevice);
    spread<<<1, 256>>>(device);
    return cudaMemcpy(host, device, sizeof host, cudaMemcpyDeviceToHost);
}";
    let text = String::from_utf8(Academy::on("emulator").output(source, &[]).stdout).unwrap();
    for part in [
        "Where the time went (modelled):\n  uploads",
        "% of the link's",
        "unchanged):\n  batched copies",
        "line 2    spread: writes take 32.0 sectors per request, where 4.0 would do",
        "(/courses/data-transfer/pcie-bottleneck#batch)",
    ] {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
}

#[test]
fn a_mistake_in_the_call_is_named_and_exits_with_two() {
    let output = Academy::on("emulator").output("", &["--exercise", "data-transfer/nope"]);
    assert_eq!(output.status.code(), Some(2));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("it has: upload-array")
    );
}

#[test]
fn the_doctor_passes_this_host_and_names_a_missing_toolkit() {
    let doctor = |flags: &[&str]| {
        Command::new(executable())
            .arg("doctor")
            .args(flags)
            .output()
            .unwrap()
    };
    assert!(doctor(&[]).status.success());
    let empty = tempfile::tempdir().unwrap();
    let sick = doctor(&["--cuda-home", empty.path().to_str().unwrap()]);
    assert_eq!(sick.status.code(), Some(1));
    assert!(
        String::from_utf8(sick.stdout)
            .unwrap()
            .contains("is no CUDA 13 toolkit")
    );
}

#[test]
fn a_separate_worker_joins_with_a_token_and_takes_the_waiting_job() {
    let site = Site::start(&["--no-worker"]);
    let id = site.post("/runs", json!({ "source": ROUND_TRIP }));
    let worker = |token: &str| {
        let mut command = Command::new(executable());
        command.args(["worker", "--backend", "emulator", "--url", &site.url]);
        command
            .env("ACADEMY_WORKER_TOKEN", token)
            .stdin(Stdio::null());
        command
    };
    let refused = worker("not-a-token").output().unwrap();
    assert_eq!(refused.status.code(), Some(2));
    assert!(
        String::from_utf8(refused.stderr)
            .unwrap()
            .contains("refused this worker")
    );

    let token = site.admin(&["worker-token", "create", "second-machine"]);
    let _worker = Process(worker(&token).spawn().unwrap());
    assert_eq!(site.report(&id).stdout, "42\n");
}

#[test]
fn precompiled_headers_change_neither_the_answer_nor_the_lines() {
    let cache = tempfile::tempdir().unwrap();
    std::fs::set_permissions(&cache, PermissionsExt::from_mode(0o755)).unwrap();
    let toolkit = academy_worker::default_cache_dir().join("cuda-13.0");
    std::os::unix::fs::symlink(toolkit, cache.path().join("cuda-13.0")).unwrap();
    let site = Site::start(&[
        "--backend",
        "emulator",
        "--cache-dir",
        cache.path().to_str().unwrap(),
    ]);
    let run = |variant: u32| site.run(&format!("{ROUND_TRIP} // {variant}"));
    let plain = run(0);
    // One for CUDA's own headers, and one for this program's.
    let is_ready = || {
        let entries = std::fs::read_dir(cache.path().join("headers")).unwrap();
        entries
            .flatten()
            .filter(|it| it.file_name().len() == 64)
            .count()
            == 2
    };
    // Headers that come while others are being precompiled have to come again.
    let ready = (1..200).any(|variant| run(variant).status == Status::Ran && is_ready());
    assert!(ready);
    let precompiled = run(200);
    let lines = |report: &Report| report.calls.iter().map(|it| it.line).collect::<Vec<_>>();
    assert_eq!(
        (lines(&precompiled), &precompiled.stdout),
        (lines(&plain), &plain.stdout)
    );
}
