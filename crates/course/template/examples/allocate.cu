#include <cstdio>

static float host[1 << 18];

int main() {
    float* device;
    cudaMalloc(&device, sizeof host);
    cudaError_t error = cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
    printf("%zu bytes: %s\n", sizeof host, cudaGetErrorString(error));
    cudaFree(device);
    return error != cudaSuccess;
}
