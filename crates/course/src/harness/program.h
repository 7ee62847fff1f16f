#include <cuda_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

// The answer's own main. The linker starts the program at __wrap_main instead.
extern "C" int __real_main(int, char**);

namespace harness {

struct Tolerance { double absolute, relative; };

static std::chrono::steady_clock::time_point start;
static cudaDeviceProp gpu;

// Runs at exit, so that a program that calls exit is timed too.
static void print_time() {
    cudaDeviceSynchronize();
    std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    fprintf(stderr, "%.1f us on %s (all of main, once)\n", time.count(), gpu.name);
}

static bool same_word(const std::string& want, const std::string& got, Tolerance within) {
    char *want_end, *got_end;
    double a = strtod(want.c_str(), &want_end), b = strtod(got.c_str(), &got_end);
    return want == got || (!*want_end && !*got_end &&
                           std::fabs(a - b) <= within.absolute + within.relative * std::fabs(a));
}

static std::vector<std::string> words(const std::string& line) {
    std::istringstream in(line);
    return {std::istream_iterator<std::string>(in), std::istream_iterator<std::string>()};
}

static bool compare(const std::string& expected, const std::string& printed, Tolerance within) {
    std::istringstream wanted(expected), given(printed);
    for (int line = 1; wanted || given; line++) {
        std::string want, got;
        std::getline(wanted, want);
        std::getline(given, got);
        std::vector<std::string> a = words(want), b = words(got);
        bool same = a.size() == b.size();
        for (size_t i = 0; same && i < a.size(); i++) same = same_word(a[i], b[i], within);
        if (!same) {
            printf("FAIL: line %d is \"%s\", not \"%s\"\n", line, got.c_str(), want.c_str());
            return false;
        }
    }
    return true;
}

// Exit code 1 is the answer's fault, and 2 the machine's.
static int run(int count, char** arguments, Tolerance within, const char* expected) {
    const int no_gpu = 113;
    int ends[2];
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0) return perror("cannot run"), 2;
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        // This also starts the driver, which is no part of the program's time.
        cudaError_t error = cudaGetDeviceProperties(&gpu, 0);
        if (error == cudaSuccess) error = cudaFree(nullptr);
        if (error != cudaSuccess) {
            printf("cannot run: no usable GPU: %s\n", cudaGetErrorString(error));
            return no_gpu;
        }
        atexit(print_time);
        start = std::chrono::steady_clock::now();
        return __real_main(count, arguments);
    }
    close(ends[1]);
    std::string printed;
    char buffer[4096];
    for (ssize_t size; (size = read(ends[0], buffer, sizeof buffer)) > 0;) {
        fwrite(buffer, 1, size, stdout);
        printed.append(buffer, size);
    }
    int status;
    waitpid(child, &status, 0);
    if (WIFSIGNALED(status)) return printf("FAIL: %s\n", strsignal(WTERMSIG(status))), 1;
    if (WEXITSTATUS(status) == no_gpu) return 2;
    if (WEXITSTATUS(status) != 0) return printf("FAIL: exit code %d\n", WEXITSTATUS(status)), 1;
    if (!expected) return puts("NOT CHECKED: only the server knows the right output."), 0;
    if (!compare(expected, printed, within)) return 1;
    puts("PASS: the output is right.");
    return 0;
}

}  // namespace harness
