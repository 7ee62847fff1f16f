//! Each kind of bad program gets its own result, and the same worker's next run is unharmed.
//!
//! Every memory cap here is tiny. Never test one near a card's real size: that can hang it.

use academy_trace::{Report, Status};

use crate::driver::{Academy, assert_first_finding, marked_line, on_both_back_ends};
use crate::site::Site;

on_both_back_ends!(
    an_endless_host_loop_is_stopped_on_its_line,
    a_loop_that_ignores_signals_is_stopped_too,
    an_endless_kernel_is_stopped_at_its_launch,
    an_endless_kernel_that_nobody_waits_for_is_stopped_too,
    a_crash_names_its_line_and_keeps_output_and_timeline,
    an_uncaught_exception_names_the_line_that_threw,
    a_huge_local_array_is_called_a_stack_overflow,
    a_kill_is_not_held_against_the_program,
    a_flood_of_output_is_cut_off,
    a_flood_of_processes_never_starts,
    a_flood_of_threads_is_stopped,
    a_flood_of_cuda_calls_is_stopped,
    launches_that_fill_the_journal_are_stopped,
    too_much_host_memory_is_stopped,
    too_much_pinned_memory_is_refused,
    too_much_managed_memory_is_refused,
    too_much_device_memory_is_refused,
    freed_memory_does_not_count_against_a_cap,
);

const TINY: &str = "gpu_run_ms=2000,emulator_run_ms=2000,output_bytes=8KiB,threads=8,\
    cuda_calls=500,host_memory_bytes=64MiB,pinned_memory_bytes=8MiB,managed_memory_bytes=8MiB,\
    device_memory_bytes=64MiB";

const INNOCENT: &str = r#"
    #include <stdio.h>
    __global__ void answer(int* x) { *x = 42; }
    int main() {
        int *d, h = 0;
        cudaMalloc(&d, sizeof h);
        answer<<<1, 1>>>(d);
        cudaMemcpy(&h, d, sizeof h, cudaMemcpyDeviceToHost);
        printf("%d\n", h);
    }"#;

#[track_caller]
fn stopped(academy: &Academy, source: &str, status: Status, kind: &str) -> Report {
    let site = Site::start(&[
        "--backend",
        academy.backend,
        "--limits",
        TINY,
        "--warm-runners",
        "1",
    ]);
    let report = site.run(source);
    assert_first_finding(&report, status, kind);
    if source.contains("// here") {
        assert_eq!(report.findings[0].lines, [marked_line(source)]);
    }
    let next = site.run(INNOCENT);
    assert_eq!(
        (next.status, &*next.stdout),
        (Status::Ran, "42\n"),
        "{:#?}",
        next.findings
    );
    report
}

fn an_endless_host_loop_is_stopped_on_its_line(academy: Academy) {
    let source = "int main() {
        for (volatile int i = 0; ; i++) {} // here
    }";
    stopped(&academy, source, Status::OverLimit, "limit-host-time");
}

fn a_loop_that_ignores_signals_is_stopped_too(academy: Academy) {
    let source = "#include <signal.h>
    int main() { signal(SIGXCPU, SIG_IGN); for (volatile int i = 0; ; i++) {} }";
    stopped(&academy, source, Status::OverLimit, "limit-host-time");
}

fn a_kill_is_not_held_against_the_program(academy: Academy) {
    // The worker cannot tell this from the host's running out of memory.
    let source = "#include <signal.h>\nint main() { raise(SIGKILL); }";
    stopped(&academy, source, Status::PlatformError, "platform-error");
}

const SPIN: &str = "__global__ void quick(int* x) { *x = 0; }
    __global__ void spin(volatile int* x) { while (*x == 0) {} }
    int main() {
        int* d;
        cudaMalloc(&d, 4);
        quick<<<1, 1>>>(d);
        spin<<<1, 32>>>(d); // here
        cudaDeviceSynchronize();
    }";

fn an_endless_kernel_is_stopped_at_its_launch(academy: Academy) {
    stopped(&academy, SPIN, Status::OverLimit, "limit-kernel-time");
}

fn an_endless_kernel_that_nobody_waits_for_is_stopped_too(academy: Academy) {
    let source = SPIN.replace("cudaDeviceSynchronize();", "");
    stopped(&academy, &source, Status::OverLimit, "limit-kernel-time");
}

fn a_crash_names_its_line_and_keeps_output_and_timeline(academy: Academy) {
    let source = r#"#include <stdio.h>
    int main() {
        int *d, h = 1;
        cudaMalloc(&d, 4);
        cudaMemcpy(d, &h, 4, cudaMemcpyHostToDevice);
        puts("so far");
        return *(int *)(size_t)h; // here
    }"#;
    let report = stopped(&academy, source, Status::Crashed, "host-crash");
    assert_eq!((report.exit_code, &*report.stdout), (Some(-11), "so far\n"));
    assert_eq!(report.operations[0].line, Some(5));
}

fn an_uncaught_exception_names_the_line_that_threw(academy: Academy) {
    let source = "int main(int count, char**) {
        if (count == 1) throw 7; // here
    }";
    let report = stopped(&academy, source, Status::Crashed, "host-crash");
    assert!(
        report.stderr.contains("terminate called"),
        "{}",
        report.stderr
    );
}

fn a_huge_local_array_is_called_a_stack_overflow(academy: Academy) {
    let source = "int main() { float big[1 << 23]; cudaMemcpy(big, big, 4, cudaMemcpyDefault); }";
    stopped(&academy, source, Status::Crashed, "stack-overflow");
}

fn a_flood_of_output_is_cut_off(academy: Academy) {
    let source = r#"#include <stdio.h>
    int main() { for (;;) printf("again%c\n", 0); }"#;
    let report = stopped(&academy, source, Status::OverLimit, "limit-output");
    assert!(report.stdout.starts_with("again") && report.stdout.len() < 12_000);
}

fn a_flood_of_processes_never_starts(academy: Academy) {
    let source = "#include <unistd.h>
    int main() {
        for (int i = 0; i < 4; i++) fork(); // here
    }";
    stopped(&academy, source, Status::OverLimit, "limit-processes");
}

fn a_flood_of_threads_is_stopped(academy: Academy) {
    let source = "#include <pthread.h>
    #include <unistd.h>
    void* idle(void*) { pause(); return 0; }
    int main() { pthread_t t; for (int i = 0; i < 100; i++) pthread_create(&t, 0, idle, 0); pause(); }";
    stopped(&academy, source, Status::OverLimit, "limit-threads");
}

fn a_flood_of_cuda_calls_is_stopped(academy: Academy) {
    let source = "int main() {
        for (;;) cudaDeviceSynchronize(); // here
    }";
    let report = stopped(&academy, source, Status::OverLimit, "limit-cuda-calls");
    assert_eq!(report.calls.len(), 500);
}

fn launches_that_fill_the_journal_are_stopped(academy: Academy) {
    let name = "k".repeat(1900);
    let source = format!(
        "__global__ void {name}() {{}}
         int main() {{ for (int i = 0; i < 1900; i++) {name}<<<1, 1>>>(); }}"
    );
    let report = academy.with("--limits", "cuda_calls=2000").run(&source);
    assert_first_finding(&report, Status::OverLimit, "limit-timeline");
}

fn too_much_host_memory_is_stopped(academy: Academy) {
    let source = "#include <stdlib.h>
    #include <unistd.h>
    int main() {
        volatile char* all = (char*)malloc(256 << 20);
        for (int i = 0; i < 256 << 20; i += 4096) all[i] = 1;
        pause();
    }";
    stopped(&academy, source, Status::OverLimit, "limit-host-memory");
}

fn allocating(call: &str, mebibytes: u32) -> String {
    format!(
        "int main() {{
            void* p;
            for (int i = 0; i < 4; i++) {call}(&p, {mebibytes} << 20); // here
        }}"
    )
}

fn too_much_pinned_memory_is_refused(academy: Academy) {
    stopped(
        &academy,
        &allocating("cudaMallocHost", 4),
        Status::OverLimit,
        "limit-pinned-memory",
    );
}

fn too_much_managed_memory_is_refused(academy: Academy) {
    stopped(
        &academy,
        &allocating("cudaMallocManaged", 4),
        Status::OverLimit,
        "limit-managed-memory",
    );
}

fn too_much_device_memory_is_refused(academy: Academy) {
    stopped(
        &academy,
        &allocating("cudaMalloc", 32),
        Status::OverLimit,
        "limit-device-memory",
    );
}

fn freed_memory_does_not_count_against_a_cap(academy: Academy) {
    let source = "int main() {
        void *d, *h;
        for (int i = 0; i < 4; i++) {
            cudaMalloc(&d, 40 << 20); cudaFree(d);
            cudaMallocHost(&h, 6 << 20); cudaFreeHost(h);
        }
    }";
    let report = academy.with("--limits", TINY).run(source);
    assert_eq!((report.status, report.findings), (Status::Ran, vec![]));
}

#[test]
fn too_large_a_source_is_not_compiled() {
    let academy = Academy::on("emulator").with("--limits", "source_bytes=1KiB");
    let report = academy.run(&format!("int main() {{}} //{}", "x".repeat(1024)));
    assert_first_finding(&report, Status::OverLimit, "limit-source-size");
    assert_eq!(academy.stdout(INNOCENT), "42\n");
}

/// Macros that expand to ten to the power of `depth` tokens.
fn macro_tower(depth: usize, use_it: &str) -> String {
    let level = |n: usize| format!("#define M{n} {}\n", format!("M{} ", n - 1).repeat(10));
    let levels: String = (1..=depth).map(level).collect();
    format!("{levels}#define TOWER M{depth}\n{use_it}\n")
}

#[test]
fn a_compile_that_never_ends_is_stopped() {
    let source = macro_tower(14, "#define M0\nint main() { TOWER }");
    let academy = Academy::on("emulator");
    let report = academy.with("--limits", "compile_ms=700").run(&source);
    assert_first_finding(&report, Status::OverLimit, "limit-compile-time");
    assert_eq!(academy.stdout(INNOCENT), "42\n");
}

#[test]
fn a_compile_that_eats_memory_is_stopped() {
    let source = macro_tower(9, "#define M0 x\n#define SAME(a) a\nSAME(TOWER)");
    let report = Academy::on("emulator")
        .with("--limits", "compile_memory_bytes=256MiB")
        .run(&source);
    assert_first_finding(&report, Status::OverLimit, "limit-compile-memory");
}
