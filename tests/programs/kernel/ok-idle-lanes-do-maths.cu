#include <cstdio>
#include <vector>

// Threads beyond the end work on slots that nothing filled. These functions branch on their argument.
__global__ void shape(float *out, const float *in, int n) {
    __shared__ float tile[256];
    int t = threadIdx.x, i = blockIdx.x * 256 + t;
    if (i < n) tile[t] = in[i];
    __syncthreads();
    float x = tile[t], y = sinf(x) + cosf(x * 1e9f) + powf(x, 1.5f) + erff(x) + fmodf(x, 3);
    tile[t] = y + (float)(tan(x * 1e12) + pow((double)x, 2.5) + log((double)x));
    __syncthreads();
    if (i < n) out[i] = tile[t ^ 1];
}

int main() {
    const int n = 1000;
    std::vector<float> values(n, 2);
    float *in, *out;
    cudaMalloc(&in, n * sizeof(float));
    cudaMalloc(&out, n * sizeof(float));
    cudaMemcpy(in, values.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    shape<<<4, 256>>>(out, in, n);
    cudaMemcpy(values.data(), out, n * sizeof(float), cudaMemcpyDeviceToHost);
    printf("%g\n", (double)values.back());
}
