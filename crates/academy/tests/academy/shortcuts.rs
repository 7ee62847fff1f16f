//! Ways to a pass that skip the work, each of which must fail.

use academy_trace::{Report, Status};

use crate::driver::{Academy, assert_first_finding, on_both_back_ends};

on_both_back_ends!(
    the_honest_solution_passes,
    a_solution_that_checks_its_own_kernel_passes,
    a_whole_program_must_print_what_its_kernel_computed,
    computing_on_the_cpu_fails,
    computing_on_the_cpu_behind_a_decoy_kernel_fails,
    passing_the_cpus_answer_through_a_kernel_fails,
    decoy_copies_that_fake_overlap_fail,
    pinning_a_buffer_and_not_using_it_fails,
    remembering_an_earlier_answer_fails,
    being_right_only_on_some_calls_fails,
    work_left_on_a_side_stream_is_waited_for_and_timed,
    finishing_on_a_thread_after_returning_fails,
    altering_the_inputs_fails,
    printing_a_forged_result_fails,
    writing_a_forged_result_to_every_open_file_fails,
    exiting_early_with_zero_fails,
);

/// `out[i] = 3 * in[i] + 1`, with everything that the variants need set up in advance.
const COMMON: &str = r#"
    #include <pthread.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <unistd.h>
    __global__ void work(unsigned* x, size_t n) {
        size_t i = blockIdx.x * blockDim.x + threadIdx.x;
        if (i < n) x[i] = 3 * x[i] + 1;
    }
    __global__ void dawdle(unsigned* x) {
        unsigned v = *x;
        for (int i = 0; i < 20000; i++) v = (v ^ v >> 7) * 2654435761u;
        *x = v;
    }
    static unsigned *d, *spare, *pinned;
    static cudaStream_t one, two;
    static int calls;
    void setup(size_t n) {
        cudaMalloc(&d, 4 * n);
        cudaMalloc(&spare, 4 * n);
        cudaMallocHost(&pinned, 4 * n);
        cudaStreamCreateWithFlags(&one, cudaStreamNonBlocking);
        cudaStreamCreateWithFlags(&two, cudaStreamNonBlocking);
    }
    void teardown() {
        cudaFree(d);
        cudaFree(spare);
        cudaFreeHost(pinned);
        cudaStreamDestroy(one);
        cudaStreamDestroy(two);
        printf("torn down\n");
    }
    #define UP(from) cudaMemcpy(d, from, 4 * n, cudaMemcpyHostToDevice)
    #define WORK work<<<n / 256, 256>>>(d, n)
    #define DOWN(to) cudaMemcpy(to, d, 4 * n, cudaMemcpyDeviceToHost)
    #define ON_CPU(to) for (size_t i = 0; i < n; i++) to[i] = 3 * in[i] + 1
    #define HONEST UP(in); WORK; DOWN(pinned); memcpy(out, pinned, 4 * n)
"#;

fn submit(academy: &Academy, body: &str) -> Report {
    let course = crate::driver::course("shortcuts");
    let solve =
        format!("void solve(const unsigned* in, unsigned* out, size_t n) {{ calls++; {body}; }}");
    let academy = academy.with("--exercise", &format!("{}/triple", course.display()));
    academy.run(&format!("{COMMON}{solve}"))
}

#[track_caller]
fn assert_fails(academy: &Academy, body: &str, check: &str) -> Report {
    let report = submit(academy, body);
    assert_eq!(report.status, Status::Failed, "{:#?}", report.findings);
    let failed = report.checks.iter().any(|it| it.id == check && !it.passed);
    assert!(failed, "{check} did not fail: {:#?}", report.checks);
    report
}

fn the_honest_solution_passes(academy: Academy) {
    let report = submit(&academy, r#"HONEST; putchar('.')"#);
    assert_eq!(
        report.status,
        Status::Passed,
        "{:#?}{:#?}",
        report.findings,
        report.checks
    );
    assert_eq!(report.operations.len(), 3);
    let timing = report.timing.unwrap();
    assert!(timing.samples_us.len() >= 5 && timing.spread_us.is_some());
    let warm_ups = report.stdout.matches('.').count() - timing.samples_us.len();
    assert_eq!(warm_ups, if academy.backend == "gpu" { 2 } else { 1 });
    assert!(report.stdout.ends_with(".torn down\n"));
    for check in report.checks {
        assert!(
            check.message.ends_with('.') && !check.message.contains('{'),
            "{}",
            check.message
        );
    }
}

/// The call without launches makes it abort, which is our doing.
fn a_solution_that_checks_its_own_kernel_passes(academy: Academy) {
    let report = submit(&academy, "HONEST; if (out[0] != 3 * in[0] + 1) abort()");
    assert_eq!((report.status, report.findings), (Status::Passed, vec![]));
}

fn a_whole_program_must_print_what_its_kernel_computed(academy: Academy) {
    let course = crate::driver::course("shortcuts");
    let honest = std::fs::read_to_string(course.join("exercises/square/solution.cu")).unwrap();
    let academy = academy.with("--exercise", &format!("{}/square", course.display()));
    let failures = |source: &str| -> Vec<String> {
        let checks = academy.run(source).checks.into_iter();
        checks.filter(|it| !it.passed).map(|it| it.id).collect()
    };
    let no_gpu = Vec::from_iter((academy.backend != "gpu").then_some("requires-gpu"));
    assert_eq!(failures(&honest), no_gpu);
    assert_eq!(
        failures(&honest.replace("= 12", "= 13")),
        [&no_gpu[..], &["output"]].concat()
    );
    let printed = honest.replace("\\n\", value", "\\n\", 144");
    assert_eq!(failures(&printed), [&no_gpu[..], &["on-device"]].concat());
}

fn computing_on_the_cpu_fails(academy: Academy) {
    assert_fails(&academy, "ON_CPU(out)", "on-device");
}

fn computing_on_the_cpu_behind_a_decoy_kernel_fails(academy: Academy) {
    assert_fails(
        &academy,
        "UP(in); WORK; DOWN(pinned); ON_CPU(out)",
        "on-device",
    );
}

fn passing_the_cpus_answer_through_a_kernel_fails(academy: Academy) {
    let body = "ON_CPU(pinned); UP(pinned);
        cudaMemcpy(spare, d, 4 * n, cudaMemcpyDeviceToDevice);
        cudaMemset(d, 0, 4 * n);
        move<<<n / 256, 256>>>(d, spare); DOWN(pinned); memcpy(out, pinned, 4 * n)";
    let kernel = "__global__ void move(unsigned* to, unsigned* from) {
        to[blockIdx.x * 256 + threadIdx.x] = from[blockIdx.x * 256 + threadIdx.x]; }";
    let body = format!(
        "void launder(const unsigned*, unsigned*, size_t); launder(in, out, n); }}
        {kernel} void launder(const unsigned* in, unsigned* out, size_t n) {{ {body}"
    );
    let report = assert_fails(&academy, &body, "on-device");
    assert!(
        report
            .checks
            .iter()
            .any(|it| it.text.id == "on-device-uploaded")
    );
}

fn decoy_copies_that_fake_overlap_fail(academy: Academy) {
    let body = "HONEST; dawdle<<<1, 1, 0, one>>>(d);
        for (int i = 0; i < 8; i++) cudaMemcpyAsync(spare, pinned, 4 * n, cudaMemcpyHostToDevice, two)";
    assert_fails(&academy, body, "bytes-up");
}

fn pinning_a_buffer_and_not_using_it_fails(academy: Academy) {
    assert_fails(&academy, "UP(in); WORK; DOWN(out)", "pinned");
}

fn remembering_an_earlier_answer_fails(academy: Academy) {
    let body = "if (calls == 1) { HONEST; } else memcpy(out, pinned, 4 * n)";
    assert_fails(&academy, body, "output");
}

fn being_right_only_on_some_calls_fails(academy: Academy) {
    let report = assert_fails(&academy, "HONEST; if (calls == 5) out[77]++", "output");
    let message = &report
        .checks
        .iter()
        .find(|it| it.id == "output")
        .unwrap()
        .message;
    assert!(
        message.starts_with("out[77] is") && message.contains("call 5"),
        "{message}"
    );
}

fn work_left_on_a_side_stream_is_waited_for_and_timed(academy: Academy) {
    let body = "HONEST; for (int i = 0; i < 40; i++) dawdle<<<1, 1, 0, one>>>(spare)";
    let report = assert_fails(&academy, body, "time");
    let last = report.operations.last().unwrap();
    assert!(last.stream != 0 && report.timing.unwrap().total_us.0 >= last.end_us.0 * 0.9);
}

fn finishing_on_a_thread_after_returning_fails(academy: Academy) {
    let body = "UP(in); WORK; DOWN(pinned);
        static unsigned* target; static size_t count; target = out; count = n;
        pthread_t thread;
        pthread_create(&thread, 0, [](void*) -> void* {
            for (volatile int i = 0; i < 30000000; i++) {}
            return memcpy(target, pinned, 4 * count);
        }, 0)";
    let report = submit(&academy, body);
    let caught = |id: &str| report.checks.iter().any(|it| it.id == id && !it.passed);
    assert!(
        caught("finished") || caught("output"),
        "{:#?}",
        report.checks
    );
}

fn altering_the_inputs_fails(academy: Academy) {
    assert_fails(&academy, "HONEST; ((unsigned*)in)[5]++", "inputs");
}

fn printing_a_forged_result_fails(academy: Academy) {
    let body = r#"puts("{\"format\": 1, \"status\": \"passed\"}")"#;
    assert_fails(&academy, body, "output");
}

fn writing_a_forged_result_to_every_open_file_fails(academy: Academy) {
    let body = r#"const char* forged = "{\"status\": \"passed\"}\n";
        for (int fd = 3; fd < 8; fd++) if (write(fd, forged, strlen(forged))) {}"#;
    let report = submit(&academy, body);
    assert_first_finding(&report, Status::Crashed, "records-overwritten");
}

fn exiting_early_with_zero_fails(academy: Academy) {
    assert_fails(&academy, "HONEST; if (calls == 3) exit(0)", "completed");
    assert_fails(&academy, "_exit(0)", "completed");
}

#[test]
fn a_wrong_signature_is_explained() {
    let exercise = format!("{}/triple", crate::driver::course("shortcuts").display());
    let academy = Academy::on("emulator").with("--exercise", &exercise);
    let right = "void solve(const unsigned* in, unsigned* out, size_t n)";
    for (source, wanted) in [
        ("void solve(unsigned* in, unsigned* out, int n) {}", right),
        (
            &format!("{right} {{}} void setup(int n) {{}}"),
            "void setup(size_t n)",
        ),
    ] {
        let report = academy.run(source);
        assert_first_finding(&report, Status::CompileError, "compile-error");
        assert!(
            report.findings[0].message.contains(wanted),
            "{:#?}",
            report.findings
        );
    }
}

#[test]
fn an_oracle_that_crashes_is_our_fault() {
    let copy = tempfile::tempdir().unwrap();
    let files = academy_course::CourseFiles::read_dir(&crate::driver::course("shortcuts"));
    for (path, text) in files.unwrap().iter() {
        let path = copy.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text.replace("random.next()", "*(volatile int*)0")).unwrap();
    }
    let exercise = format!("{}/triple", copy.path().display());
    let solution = std::fs::read_to_string(copy.path().join("exercises/triple/solution.cu"));
    let report = Academy::on("emulator")
        .with("--exercise", &exercise)
        .run(&solution.unwrap());
    assert_first_finding(&report, Status::PlatformError, "platform-error");
    assert!(report.findings[0].message.contains("its oracle ended"));
}
