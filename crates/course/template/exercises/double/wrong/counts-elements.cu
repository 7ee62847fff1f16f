__global__ void twice(float* data, size_t n) {
    size_t i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) data[i] *= 2;
}

void solve(const float* in, float* out, size_t n) {
    float* data;
    cudaMalloc(&data, n * sizeof(float));
    cudaMemcpy(data, in, n, cudaMemcpyHostToDevice);
    twice<<<(n + 255) / 256, 256>>>(data, n);
    cudaMemcpy(out, data, n * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(data);
}
