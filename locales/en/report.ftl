# Findings and checks in a run's report.

sentence-gap = {" "}

## Findings

finding-platform-error = Something went wrong on our side, not in your code. Please run it again. For the operator: { $cause }
finding-compiler-says = { $text }
finding-compile-failed = The program did not compile. The compiler's output says why.
finding-no-main = There is no main function. A whole program starts at int main().
finding-wrong-signature = This exercise calls { $signature }. Define it with exactly these parameter types, and not as static.
finding-call-failed = { $call } failed with { $error }, so it did not do its work.
finding-launch-failed = This kernel was never started: its launch failed with { $error }. Check the grid and block sizes; a block has at most 1024 threads.
finding-kernel-fault = A kernel stopped with { $error }. Launches return at once, so the error showed only later, in { $call }, and every call after it fails too. Check that each pointer the kernel follows is a device pointer, and that each index is in range.
finding-stack-overflow = The host ran out of stack, which holds only 8 MiB. Put large arrays on the heap (malloc, new or std::vector), and check that any recursion ends.
finding-crash-memory = The host touched memory that it does not own (signal { $signal }). A pointer from cudaMalloc cannot be read or written by host code: copy the data with cudaMemcpy. Otherwise look for an index out of range or a freed pointer.
finding-crash-abort = The program aborted: a failed assert, an uncaught exception, or a damaged heap. Standard error may say which.
finding-crash-arithmetic = The host divided an integer by zero.
finding-crash-other = The program was stopped by signal { $signal }. A function that should return a value but does not can cause this.
finding-unsupported = The emulator cannot run this yet: { $feature }. That is a gap of ours, not a mistake of yours; a GPU worker can run it.
finding-tampered = The program wrote over the records of its own run, so nothing can be reported. Look for a write through a stray pointer.
finding-limit-source-size = The source is larger than { $limit }, the most that can be compiled here.
finding-limit-compile-time = Compiling took more than { $limit } s and was stopped. Look for templates or macros that expand without end, or a huge unrolled loop.
finding-limit-compile-memory = The compiler needed more memory ({ $limit }) or larger files than it may have. Look for a huge initialised array, or templates or macros that expand without end.
finding-limit-host-time = The program was still running on the host after { $limit } s and was stopped. Look for a loop that never ends.
finding-limit-kernel-time = { $backend ->
    [emulator] A kernel was still running after { $limit } s and was stopped. Look for a loop that never ends. The emulator is far slower than a GPU, so a smaller problem may help too.
   *[gpu] A kernel was still running after { $limit } s and was stopped. Look for a loop that never ends.
}
finding-limit-output = The program printed more than { $limit } and was stopped. Print a few elements or a checksum, not a whole array.
finding-limit-processes = The program tried to start another process (fork, system or exec), which is not allowed here. Threads are.
finding-limit-threads = The program started more than { $limit } host threads and was stopped.
finding-limit-cuda-calls = The program made more than { $limit } CUDA calls and was stopped. Copy and launch in larger pieces.
finding-limit-timeline = The program made more copies and launches than can be recorded. Copy and launch in larger pieces.
finding-limit-contexts = The program tried to create a second CUDA context. Use the one that the runtime provides.
finding-limit-host-memory = The program used more than { $limit } of host memory and was stopped.
finding-limit-pinned-memory = The program asked for more than { $limit } of pinned memory and was stopped. Pin less, or free buffers that are done with.
finding-limit-managed-memory = The program asked for more than { $limit } of managed memory and was stopped. Use cudaMalloc for large arrays.
finding-limit-device-memory = The program asked for more than { $limit } of device memory and was stopped. Check the size, and that each cudaMalloc in a loop has its cudaFree.

## What each check looks at

check-output = Output
check-on-device = Computed on the GPU
check-bytes = { $direction ->
    [host-to-device] Bytes uploaded
    [device-to-host] Bytes downloaded
    [device-to-device] Bytes copied within the device
   *[host-to-host] Bytes copied within the host
}
check-copies = { $direction ->
    [host-to-device] Uploads
    [device-to-host] Downloads
    [device-to-device] Copies within the device
   *[host-to-host] Copies within the host
}
check-kernels = Kernel launches
check-pinned = Pinned memory
check-overlap = Overlap
check-time = Time
check-bandwidth = Bandwidth
check-completed = Ran to the end
check-inputs = Inputs unchanged
check-finished = Work done inside solve
check-records = Plausible timings
check-requires-gpu = Real GPU

## What each check found

output-right = { $calls ->
    [one] The output is right.
   *[other] The output is right on all { $calls } calls, each with fresh inputs.
}
output-first-wrong = { $element } is { $actual }, but should be { $expected }.
output-first-untouched = { $element } was never written; it should be { $expected }.
output-wrong-line = Line { $line } of the output is “{ $actual }”, but should be “{ $expected }”.
output-device-error = There is no output to check, because the device failed with { $error }.
output-later-call = This was call { $call }; earlier calls were right. Each call has new inputs, so nothing can be kept from the one before.
output-pattern-single = It is the only wrong element of { $length }.
output-pattern-untouched = None of the { $length } elements was written.
output-pattern-all = The elements are wrong from first to last.
output-pattern-elements-for-bytes = Only the first 1/{ $size } of the array is right, and an element has { $size } bytes: is a size given in elements where bytes are wanted?
output-pattern-tail = The first { $first } elements are right, and the rest, up to index { $last }, are wrong.
output-pattern-stretch = Elements { $first } to { $last } are wrong, and the others are right.
output-pattern-stride = One element in every { $stride } is wrong, { $count } in all.
output-pattern-scattered = { $count } of { $length } elements are wrong, scattered between index { $first } and { $last }.
on-device-right = The answer comes from your kernels.
on-device-needs-no-kernel = With kernel launches turned off the answer is still right, so it does not come from the GPU.
on-device-uploaded = The finished answer is uploaded to the device, so it was computed on the host.
bytes-value = { $direction ->
    [host-to-device] { $value } went from host to device.
    [device-to-host] { $value } went from device to host.
    [device-to-device] { $value } were copied within the device.
   *[host-to-host] { $value } were copied within the host.
}
copies-value = { $direction ->
    [host-to-device] Copies from host to device: { $value }.
    [device-to-host] Copies from device to host: { $value }.
    [device-to-device] Copies within the device: { $value }.
   *[host-to-host] Copies within the host: { $value }.
}
kernels-value = Kernels launched: { $value }.
target-exactly = The target is exactly { $min }.
target-at-least = The target is at least { $min }.
target-at-most = The target is at most { $max }.
target-between = The target is { $min } to { $max }.
pinned-value = { $value }% of the bytes that crossed the bus were in pinned memory. The target is at least { $min }%.
overlap-value = Copies and kernels ran together for { $value }% of the time that they could have. The target is at least { $min }%.
time-value = { $time } is { $value } times the reference solution's { $reference }. The target is at most { $max } times.
bandwidth-value = { $rate } GB/s is { $value }% of this link's { $link } GB/s. The target is at least { $min }%.
completed-early = The program exited with code { $code } before solve had returned from every call.
completed-code = The program exited with code { $code }, not 0.
inputs-altered = The input { $name } was changed. Inputs must be left as they are.
finished-late = A thread was still at work outside solve. Finish everything before returning.
records-impossible = The recorded times are faster than the bus allows, so they cannot be counted.
requires-gpu-missing = This exercise can only be passed on a real GPU, and this run was on the emulator.
