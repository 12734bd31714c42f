// The library uses the level that the CPU and the environment call for. With --list, this prints
// the levels that the CPU has.
#include <gridplay.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

#if defined(__x86_64__)
#include <cpuid.h>
#endif

static const char *levels[3] = {"baseline"};
static size_t level_count = 1;

static void ask_the_cpu(void) {
#if defined(__x86_64__)
    // A level needs its instructions, and a system that saves its registers.
    enum { SAVES_AVX = 0x06, SAVES_AVX512 = 0xe0 };
    const unsigned avx512 = bit_AVX512F | bit_AVX512BW | bit_AVX512DQ;
    unsigned a = 0, features = 0, early = 0, d = 0, saved;
    __get_cpuid(1, &a, &features, &early, &d);
    if (!(early & bit_OSXSAVE) || !(early & bit_FMA)) return;
    __asm__("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!__get_cpuid_count(7, 0, &a, &features, &early, &d)) return;
    if (!(features & bit_AVX2) || (saved & SAVES_AVX) != SAVES_AVX) return;
    levels[level_count++] = "avx2";
    if ((features & avx512) == avx512 && (saved & SAVES_AVX512) == SAVES_AVX512)
        levels[level_count++] = "avx512";
#elif defined(__aarch64__)
    levels[level_count++] = "neon";
#endif
}

static void the_level_is_the_named_one_or_else_the_widest(void) {
    const char *named = getenv("GRIDPLAY_VECTOR_LEVEL"), *want = levels[level_count - 1];
    for (size_t i = 0; named && i < level_count; i++)
        if (strcmp(named, levels[i]) == 0) want = levels[i];
    CHECK(strcmp(gridplay_vector_level(), want) == 0);
}

int main(int argc, char **argv) {
    ask_the_cpu();
    if (argc > 1 && strcmp(argv[1], "--list") == 0) {
        for (size_t i = 0; i < level_count; i++) printf("%s ", levels[i]);
        return 0;
    }
    RUN(the_level_is_the_named_one_or_else_the_widest);
    return report();
}
