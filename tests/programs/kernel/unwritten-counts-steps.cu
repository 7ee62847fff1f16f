#include <cstdio>

__global__ void digits(int *out) {
    __shared__ unsigned slots[64];
    int t = threadIdx.x;
    if (t < 32) slots[t] = t;
    __syncthreads();
    unsigned value = slots[63 - t];
    int count = 0;
    for (; value > 0; value /= 10) count++;
    out[t] = count;
}

int main() {
    int *out, result[64];
    cudaMalloc(&out, sizeof result);
    cudaMemset(out, 0, sizeof result);
    digits<<<1, 64>>>(out);
    cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
    printf("%d\n", result[0]);
}
