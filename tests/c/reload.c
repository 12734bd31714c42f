// Loads and unloads the library that the argument names, as a host of plug-ins does.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <gridplay.h>

#include "check.h"

static const char *path;

static void a_threaded_call_leaves_nothing_that_outlives_dlclose(void) {
    enum { BOARDS = 80000 };
    static int32_t heights[BOARDS * 8];
    static double turns[BOARDS];
    const gridplay_options options = {.struct_size = sizeof options, .threads = 2};
    for (int round = 0; round < 20; round++) {
        void *library = dlopen(path, RTLD_NOW);
        CHECK(library);
        if (!library) return;
        __typeof__(gridplay_ladders_solve_batch) *solve_batch;
        *(void **)&solve_batch = dlsym(library, "gridplay_ladders_solve_batch");
        turns[BOARDS - 1] = 0;
        CHECK(solve_batch(heights, 1, 8, BOARDS, &options, turns, NULL) == GRIDPLAY_OK);
        CHECK_CLOSE(turns[BOARDS - 1], 7.0);
        CHECK(solve_batch(NULL, 1, 8, BOARDS, &options, turns, NULL) == GRIDPLAY_NULL_POINTER);
        CHECK(dlclose(library) == 0);
        CHECK(!dlopen(path, RTLD_NOW | RTLD_NOLOAD));
    }
}

int main(int argc, char **argv) {
    path = argv[argc - 1];
    RUN(a_threaded_call_leaves_nothing_that_outlives_dlclose);
    return report();
}
