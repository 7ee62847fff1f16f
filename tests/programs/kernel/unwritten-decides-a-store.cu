#include <cstdio>

__global__ void mark(int *out) {
    __shared__ unsigned slots[64];
    int t = threadIdx.x;
    if (t < 32) slots[t] = t;
    __syncthreads();
    unsigned value = slots[63 - t];
    if (value > 7) out[t] = 1;
}

int main() {
    int *out, result[64];
    cudaMalloc(&out, sizeof result);
    cudaMemset(out, 0, sizeof result);
    mark<<<1, 64>>>(out);
    cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
    printf("%d\n", result[0]);
}
