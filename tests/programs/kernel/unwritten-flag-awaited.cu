#include <cstdio>

__global__ void relay(int *out) {
    __shared__ volatile int ready;
    if (threadIdx.x == 32) ready = 1;
    if (threadIdx.x == 0) {
        while (!ready) {}
        *out = 1;
    }
}

int main() {
    int *out, result;
    cudaMalloc(&out, sizeof result);
    relay<<<1, 64>>>(out);
    cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
    printf("%d\n", result);
}
