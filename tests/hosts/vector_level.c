// The library uses the level that the CPU and the environment call for. With --list, this prints
// the levels that the CPU has.
#include <gridplay.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

static const char *levels[3] = {"baseline"};
static size_t level_count = 1;

static void ask_the_cpu(void) {
#if defined(__x86_64__)
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return;
    levels[level_count++] = "avx2";
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw"))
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
