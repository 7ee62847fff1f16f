// Fills the inputs, afresh for each call. It takes a seed, then every argument but the outputs.
void generate(uint64_t seed, float* in, size_t n) {
    academy::Random random(seed);
    for (size_t i = 0; i < n; i++) in[i] = random.uniform(-1, 1);
}

// Works out the right outputs on the CPU. It has the signature of solve.
void expect(const float* in, float* out, size_t n) {
    for (size_t i = 0; i < n; i++) out[i] = 2 * in[i];
}
