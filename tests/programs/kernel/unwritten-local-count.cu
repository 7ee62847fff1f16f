#include <cstdio>

__global__ void tally(int *out) {
    __shared__ unsigned slots[64];
    int t = threadIdx.x;
    if (t < 32) slots[t] = t;
    __syncthreads();
    unsigned value = slots[63 - t];
    int counts[40] = {};
    if (value > 7) counts[out[t] % 40]++;
    out[t] = counts[t % 40];
}

int main() {
    int *out, result[64];
    cudaMalloc(&out, sizeof result);
    cudaMemset(out, 0, sizeof result);
    tally<<<1, 64>>>(out);
    cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
    printf("%d\n", result[0]);
}
