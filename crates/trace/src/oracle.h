#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace academy {
// SplitMix64.
class Random {
public:
    explicit Random(uint64_t seed) : state(seed) {}

    uint64_t next() {
        uint64_t z = state += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }

    uint64_t below(uint64_t n) { return (unsigned __int128)next() * n >> 64; }

    float uniform(float lo, float hi) { return lo + (hi - lo) * ((next() >> 40) * 0x1p-24f); }

private:
    uint64_t state;
};
}  // namespace academy

