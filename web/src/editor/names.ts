// The CUDA names that the editor knows. A test has the compiler check them against its headers.

export interface Parameter {
  type: string;
  name: string;
  /** Its default. */
  otherwise?: string;
}

export interface Callable {
  name: string;
  returns: string;
  parameters: Parameter[];
}

/** Each returns `cudaError_t` unless it says otherwise. Each has a message `cuda-NAME`. */
const RUNTIME = [
  "cudaMalloc(void** devPtr, size_t size)",
  "cudaMallocPitch(void** devPtr, size_t* pitch, size_t width, size_t height)",
  "cudaMallocManaged(void** devPtr, size_t size, unsigned int flags = cudaMemAttachGlobal)",
  "cudaMallocAsync(void** devPtr, size_t size, cudaStream_t hStream)",
  "cudaFree(void* devPtr)",
  "cudaFreeAsync(void* devPtr, cudaStream_t hStream)",
  "cudaMallocHost(void** ptr, size_t size)",
  "cudaHostAlloc(void** pHost, size_t size, unsigned int flags)",
  "cudaFreeHost(void* ptr)",
  "cudaHostRegister(void* ptr, size_t size, unsigned int flags)",
  "cudaHostUnregister(void* ptr)",
  "cudaHostGetDevicePointer(void** pDevice, void* pHost, unsigned int flags)",
  "cudaMemGetInfo(size_t* free, size_t* total)",
  "cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* ptr)",
  "cudaMemPrefetchAsync(const void* devPtr, size_t count, cudaMemLocation location, unsigned int flags, cudaStream_t stream = 0)",
  "cudaMemcpy(void* dst, const void* src, size_t count, cudaMemcpyKind kind)",
  "cudaMemcpyAsync(void* dst, const void* src, size_t count, cudaMemcpyKind kind, cudaStream_t stream = 0)",
  "cudaMemcpy2D(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height, cudaMemcpyKind kind)",
  "cudaMemcpy2DAsync(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height, cudaMemcpyKind kind, cudaStream_t stream = 0)",
  "cudaMemcpyToSymbol(const void* symbol, const void* src, size_t count, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice)",
  "cudaMemcpyFromSymbol(void* dst, const void* symbol, size_t count, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost)",
  "cudaMemset(void* devPtr, int value, size_t count)",
  "cudaMemsetAsync(void* devPtr, int value, size_t count, cudaStream_t stream = 0)",
  "cudaMemset2D(void* devPtr, size_t pitch, int value, size_t width, size_t height)",
  "cudaStreamCreate(cudaStream_t* pStream)",
  "cudaStreamCreateWithFlags(cudaStream_t* pStream, unsigned int flags)",
  "cudaStreamSynchronize(cudaStream_t stream)",
  "cudaStreamQuery(cudaStream_t stream)",
  "cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned int flags = 0)",
  "cudaStreamDestroy(cudaStream_t stream)",
  "cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void* userData)",
  "cudaEventCreate(cudaEvent_t* event)",
  "cudaEventCreateWithFlags(cudaEvent_t* event, unsigned int flags)",
  "cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0)",
  "cudaEventSynchronize(cudaEvent_t event)",
  "cudaEventQuery(cudaEvent_t event)",
  "cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end)",
  "cudaEventDestroy(cudaEvent_t event)",
  "cudaDeviceSynchronize()",
  "cudaDeviceReset()",
  "cudaGetDevice(int* device)",
  "cudaSetDevice(int device)",
  "cudaGetDeviceCount(int* count)",
  "cudaGetDeviceProperties(cudaDeviceProp* prop, int device)",
  "cudaDeviceGetAttribute(int* value, cudaDeviceAttr attr, int device)",
  "cudaFuncSetAttribute(const void* func, cudaFuncAttribute attr, int value)",
  "cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* numBlocks, const void* func, int blockSize, size_t dynamicSMemSize)",
  "cudaGetLastError()",
  "cudaPeekAtLastError()",
  "const char* cudaGetErrorName(cudaError_t error)",
  "const char* cudaGetErrorString(cudaError_t error)",
];

/** `T` stands for each of the types that the function is overloaded for. */
const DEVICE = [
  "void __syncthreads()",
  "void __syncwarp(unsigned mask = 0xFFFFFFFF)",
  "void __threadfence()",
  "T __shfl_sync(unsigned mask, T var, int srcLane, int width = warpSize)",
  "T __shfl_down_sync(unsigned mask, T var, unsigned int delta, int width = warpSize)",
  "T __shfl_up_sync(unsigned mask, T var, unsigned int delta, int width = warpSize)",
  "T __shfl_xor_sync(unsigned mask, T var, int laneMask, int width = warpSize)",
  "unsigned __ballot_sync(unsigned mask, int pred)",
  "T atomicAdd(T* address, T val)",
  "T atomicMin(T* address, T val)",
  "T atomicMax(T* address, T val)",
  "T atomicExch(T* address, T val)",
  "T atomicCAS(T* address, T compare, T val)",
];

function declared(declaration: string): Callable {
  const [, returns = "cudaError_t", name = "", list = ""] = /^(?:([^(]+) )?(\w+)\((.*)\)$/.exec(declaration) ?? [];
  const parameters = [...list.matchAll(/([^,= ][^,=]*) (\w+)(?: = (\w+))?(?:, |$)/g)].map(([, type = "", name = "", otherwise]) => ({ type, name, otherwise }));
  return { name, returns, parameters };
}

export const RUNTIME_CALLS = RUNTIME.map(declared);
export const DEVICE_CALLS = DEVICE.map(declared);
/** What stands between `<<<` and `>>>`. */
export const LAUNCH = declared("void launch(dim3 grid, dim3 block, size_t sharedBytes = 0, cudaStream_t stream = 0)");
export const CALLS = new Map([...RUNTIME_CALLS, ...DEVICE_CALLS].map((call) => [call.name, call]));

export const QUALIFIERS = ["__global__", "__device__", "__host__", "__shared__", "__constant__", "__managed__", "__restrict__", "__launch_bounds__"];
/** Each has a message `cuda-NAME`. */
export const BUILT_INS = ["threadIdx", "blockIdx", "blockDim", "gridDim", "warpSize"];
export const TYPES = ["cudaError_t", "cudaEvent_t", "cudaStream_t", "cudaDeviceProp", "cudaMemcpyKind", "cudaMemLocation", "cudaPointerAttributes", "dim3"];

/** The values that a parameter takes, by its type, or else by its function for `flags`. */
export const CHOICES: Record<string, string[]> = {
  cudaMemcpyKind: ["cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost", "cudaMemcpyDeviceToDevice", "cudaMemcpyHostToHost", "cudaMemcpyDefault"],
  cudaError_t: ["cudaSuccess", "cudaErrorNotReady", "cudaErrorInvalidValue", "cudaErrorMemoryAllocation", "cudaErrorInvalidConfiguration", "cudaErrorIllegalAddress"],
  cudaDeviceAttr: [
    "cudaDevAttrMultiProcessorCount",
    "cudaDevAttrMaxThreadsPerBlock",
    "cudaDevAttrMaxThreadsPerMultiProcessor",
    "cudaDevAttrMaxSharedMemoryPerBlock",
    "cudaDevAttrAsyncEngineCount",
    "cudaDevAttrWarpSize",
  ],
  cudaFuncAttribute: ["cudaFuncAttributeMaxDynamicSharedMemorySize", "cudaFuncAttributePreferredSharedMemoryCarveout"],
  cudaMemLocation: ["cudaMemLocationTypeDevice", "cudaMemLocationTypeHost"],
  cudaMallocManaged: ["cudaMemAttachGlobal", "cudaMemAttachHost"],
  cudaHostAlloc: ["cudaHostAllocDefault", "cudaHostAllocPortable", "cudaHostAllocMapped", "cudaHostAllocWriteCombined"],
  cudaHostRegister: ["cudaHostRegisterDefault", "cudaHostRegisterPortable", "cudaHostRegisterMapped", "cudaHostRegisterReadOnly"],
  cudaStreamCreateWithFlags: ["cudaStreamDefault", "cudaStreamNonBlocking"],
  cudaEventCreateWithFlags: ["cudaEventDefault", "cudaEventDisableTiming", "cudaEventBlockingSync"],
};

export function choicesFor(call: Callable, { type, name }: Parameter): string[] {
  return CHOICES[name === "flags" ? call.name : type] ?? [];
}

/** The messages that could describe a parameter, the most particular first. */
export function messagesFor(call: Callable, { type, name }: Parameter): string[] {
  return [`cuda-${call.name}-${name}`, ...(type.endsWith("**") ? ["cuda-arg-address-of-pointer"] : []), `cuda-arg-${name}`];
}
