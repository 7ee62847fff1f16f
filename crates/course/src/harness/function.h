#include <cuda_runtime.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <random>
#include <type_traits>
#include <vector>

namespace harness {

enum Role { input, output };
enum Memory { pageable, pinned, device };
struct Tolerance { double absolute, relative; };

// Exit code 1 is the answer's fault, and 2 the machine's.
inline void require(cudaError_t error, const char* what, int code) {
    if (error == cudaSuccess) return;
    printf("%s: %s: %s\n", code == 1 ? "FAIL" : "cannot run", what, cudaGetErrorString(error));
    exit(code);
}

struct AnyArray {
    virtual void stage() = 0;
    virtual bool check(Tolerance) = 0;
};

template <class T>
struct Array : AnyArray {
    const char* name;
    Role role;
    Memory memory;
    std::vector<T> right;  // An input as it must stay, or an output as it must become.
    std::vector<T> seen;
    T* given = nullptr;    // What solve gets.

    Array(const char* name, size_t length, Role role, Memory memory)
        : name(name), role(role), memory(memory), right(length), seen(length) {
        if (memory == device) require(cudaMalloc((void**)&given, bytes()), "cudaMalloc", 2);
        if (memory == pinned) require(cudaMallocHost((void**)&given, bytes()), "cudaMallocHost", 2);
        if (memory == pageable) given = new T[length];
    }

    ~Array() {
        if (memory == device) cudaFree(given);
        if (memory == pinned) cudaFreeHost(given);
        if (memory == pageable) delete[] given;
    }

    size_t bytes() const { return right.size() * sizeof(T); }

    // A NaN or an unlikely integer, which shows an element that was never written.
    static T poison() {
        T value;
        memset(&value, std::is_floating_point<T>::value ? 0xff : 0xa5, sizeof value);
        return value;
    }

    static bool same(T a, T b) { return memcmp(&a, &b, sizeof a) == 0; }

    void copy(T* to, const T* from, cudaMemcpyKind kind) {
        if (memory == device) require(cudaMemcpy(to, from, bytes(), kind), name, 1);
        else memcpy(to, from, bytes());
    }

    void stage() override {
        if (role == output) std::fill(seen.begin(), seen.end(), poison());
        copy(given, role == output ? seen.data() : right.data(), cudaMemcpyHostToDevice);
    }

    bool accepts(T want, T got, Tolerance within) const {
        if (same(want, got)) return true;
        if (role == input || !std::is_floating_point<T>::value || same(got, poison())) return false;
        double a = want, b = got;
        return a == b || (std::isnan(a) && std::isnan(b)) ||
               std::fabs(a - b) <= within.absolute + within.relative * std::fabs(a);
    }

    bool check(Tolerance within) override {
        copy(seen.data(), given, cudaMemcpyDeviceToHost);
        if (memcmp(seen.data(), right.data(), bytes()) == 0) return true;
        size_t wrong = 0, first = 0;
        for (size_t i = 0; i < right.size(); i++) {
            if (!accepts(right[i], seen[i], within) && wrong++ == 0) first = i;
        }
        if (wrong == 0) return true;
        int digits = std::is_same<T, float>::value ? 9 : 20;
        printf("FAIL: %s[%zu] ", name, first);
        if (role == input) printf("is an input, and was changed");
        else if (same(seen[first], poison())) printf("was never written");
        else printf("is %.*Lg, not %.*Lg", digits, (long double)seen[first], digits, (long double)right[first]);
        printf(" (%zu of %zu elements are wrong)\n", wrong, right.size());
        return false;
    }
};

struct Exercise {
    Tolerance tolerance;
    std::vector<AnyArray*> arrays;
    // Makes fresh inputs and their outputs. Without it, arrays hold 0 and nothing is checked.
    std::function<void(uint64_t)> prepare;
    std::function<void()> setup, solve, teardown;

    int run(unsigned long long seed) {
        const int warm_up = 2, timed = 11;
        cudaDeviceProp gpu;
        require(cudaGetDeviceProperties(&gpu, 0), "no usable GPU", 2);
        setup();
        academy::Random seeds(seed);
        std::vector<double> times;
        for (int call = 0; call < warm_up + timed; call++) {
            if (prepare) prepare(seeds.next());
            for (AnyArray* array : arrays) array->stage();
            require(cudaDeviceSynchronize(), "before solve", 1);

            auto start = std::chrono::steady_clock::now();
            solve();
            cudaError_t error = cudaDeviceSynchronize();
            std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;

            require(error, "during solve", 1);
            error = cudaGetLastError();
            bool right = true;
            for (AnyArray* array : arrays) right &= !prepare || array->check(tolerance);
            if (error != cudaSuccess && (!right || call == 0)) {
                printf("A CUDA call in solve failed: %s\n", cudaGetErrorString(error));
            }
            if (!right) {
                printf("That was call %d. `./harness %llu` repeats these inputs.\n", call + 1, seed);
                return 1;
            }
            if (call >= warm_up) times.push_back(time.count());
        }
        teardown();
        std::sort(times.begin(), times.end());
        if (prepare) printf("PASS: the output is right on all %d calls.\n", warm_up + timed);
        else printf("NOT CHECKED: the oracle stays on the server, so the input arrays held 0.\n");
        printf("%.1f us on %s (median of %d, from %.1f to %.1f)\n", times[timed / 2], gpu.name, timed,
               times.front(), times.back());
        return 0;
    }
};

}  // namespace harness
