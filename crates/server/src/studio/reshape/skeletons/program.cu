#include <cstdio>

const int N = 1 << 18;
static int sent[N], back[N];

int main() {
    for (int i = 0; i < N; i++) sent[i] = i;
    int* device;
    cudaMalloc(&device, sizeof sent);
    cudaMemcpy(device, sent, sizeof sent, cudaMemcpyHostToDevice);
    cudaMemcpy(back, device, sizeof back, cudaMemcpyDeviceToHost);
    cudaFree(device);
    printf("last element: %d\n", back[N - 1]);
}
