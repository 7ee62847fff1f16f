//! The figures that inspection gives for each line, and the findings that are only notes.

use academy_trace::{AccessIntent, MemorySpace, Severity};

use super::run;
use crate::driver::marked_line;

#[test]
fn a_line_has_exact_figures_over_all_its_launches() {
    let source = "__global__ void strided(float *out, const float *in, int by) {
            __shared__ float tile[256];
            int t = threadIdx.x;
            tile[4 * t] = t;
            __syncthreads();
            if (t % 4 != 0) out[t] = in[2 * t] * tile[4 * t] + t / by; // here
        }
        int main() {
            float *data;
            cudaMalloc(&data, 1024);
            cudaMemset(data, 0, 1024);
            for (int i = 0; i < 3; i++) strided<<<1, 64>>>(data, data + 128, 3);
            cudaDeviceSynchronize();
        }";
    let report = run(source);
    let kernel = &report.profiles[0];
    assert_eq!(
        (&*kernel.name, kernel.launches, kernel.footprint_bytes.0),
        ("strided", 3, 3 * 2 * 48 * 4)
    );
    let line = kernel
        .lines
        .iter()
        .find(|it| it.line == marked_line(source))
        .unwrap();
    let (warps, lanes) = (6, 6 * 24);
    assert_eq!((line.branches, line.divergent_branches), (warps, warps));
    assert_eq!(
        (line.operations.float, line.operations.divisions),
        (2 * lanes, lanes)
    );
    let figures = line.accesses.iter().map(|it| {
        assert_eq!((it.requests, it.bytes.0), (warps, 4 * lanes));
        (
            it.space,
            it.intent,
            it.transactions / warps,
            it.ideal_transactions / warps,
        )
    });
    let expected = [
        (MemorySpace::Global, AccessIntent::Read, 8, 3),
        (MemorySpace::Global, AccessIntent::Write, 4, 3),
        (MemorySpace::Shared, AccessIntent::Read, 4, 1),
    ];
    assert_eq!(Vec::from_iter(figures), expected);
    let samples = &line.accesses[0].samples;
    assert_eq!(samples[0].offsets[..3], [None, Some(520), Some(528)]);
    assert_eq!((samples[1].warp, samples[1].offsets[1]), (1, Some(776)));
}

#[test]
fn an_asynchronous_copy_fetches_the_sectors_of_a_load() {
    for (stride, sectors) in [(1, 4), (2, 8), (8, 32)] {
        let source = r#"__global__ void stage(float *out, const float *in) {
                __shared__ float tile[32];
                unsigned to = __cvta_generic_to_shared(tile + threadIdx.x);
                const float *from = in + STRIDE * threadIdx.x;
                asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" :: "r"(to), "l"(from)); // here
                asm volatile("cp.async.wait_all;" ::: "memory");
                out[threadIdx.x] = tile[threadIdx.x];
            }
            int main() {
                float *data;
                cudaMalloc(&data, 2048);
                cudaMemset(data, 0, 2048);
                stage<<<1, 32>>>(data, data + 256);
                cudaDeviceSynchronize();
            }"#
        .replace("STRIDE", &stride.to_string());
        let report = run(&source);
        let mut lines = report.profiles[0].lines.iter();
        let line = lines.find(|it| it.line == marked_line(&source)).unwrap();
        let access = &line.accesses[0];
        assert_eq!(
            (
                access.requests,
                access.transactions,
                access.ideal_transactions
            ),
            (1, sectors, 4)
        );
    }
}

#[test]
fn queued_atomics_spills_and_a_small_grid_are_notes() {
    let report = run(
        "__global__ void count(int *total) { atomicAdd(total, threadIdx.x); }
        __global__ void __launch_bounds__(1024, 2) crowded(float *data, int rounds) {
            float held[48];
            for (int k = 0; k < 48; k++) held[k] = data[k * 32 + threadIdx.x];
            for (int round = 0; round < rounds; round++)
                for (int k = 0; k < 48; k++) held[k] = held[k] * held[(k + 7) % 48] + 1;
            for (int k = 0; k < 48; k++) data[k * 32 + threadIdx.x] = held[k];
        }
        int main() {
            float *data, first;
            cudaMalloc(&data, 48 * 128);
            cudaMemset(data, 0, 48 * 128);
            crowded<<<1, 32>>>(data, 2);
            count<<<20, 1024>>>((int *)data);
            cudaEvent_t start, stop;
            cudaEventCreate(&start), cudaEventCreate(&stop), cudaEventRecord(start);
            count<<<1, 32>>>((int *)data);
            cudaEventRecord(stop), cudaEventSynchronize(stop), cudaEventElapsedTime(&first, start, stop);
            cudaMemcpy(&first, data, 4, cudaMemcpyDeviceToHost);
        }",
    );
    for (kind, line) in [
        ("contended-atomics", 1),
        ("register-spills", 2),
        ("small-problem", 14),
    ] {
        let found = report.findings.iter().find(|it| it.kind == kind);
        assert_eq!(
            found.map(|it| (it.severity, it.lines[0])),
            Some((Severity::Note, line)),
            "{kind}"
        );
    }
}

#[test]
fn a_library_kernel_is_marked_and_not_criticised() {
    let report = run("#include <thrust/device_vector.h>
        int main() { thrust::device_vector<int> ones(1000, 1); return ones[5] - 1; }");
    assert!(!report.profiles.is_empty() && report.profiles.iter().all(|it| it.library));
    assert!(
        report
            .findings
            .iter()
            .all(|it| it.severity == Severity::Note)
    );
}
