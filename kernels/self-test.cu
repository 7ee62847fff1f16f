// What `academy doctor` runs, and a worker that doubts itself:
// an upload, a kernel, a download, and a look at the sandbox's walls.
#include <cstdio>

__global__ void twice(int* x) { *x *= 2; }

int main() {
    int value = 21, *device;
    cudaMalloc(&device, sizeof value);
    cudaMemcpy(device, &value, sizeof value, cudaMemcpyHostToDevice);
    twice<<<1, 1>>>(device);
    cudaMemcpy(&value, device, sizeof value, cudaMemcpyDeviceToHost);
    std::printf("%d, %s\n", value, std::fopen("/", "r") ? "NOT confined" : "confined");
}
