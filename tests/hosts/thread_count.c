// How many threads a call starts. The linker's --wrap sends the static library's requests here.
#define _GNU_SOURCE
#include <gridplay.h>
#include <pthread.h>
#include <sched.h>

#include "check.h"

enum { MANY_BOARDS = 40000 };

static int started;

int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument) {
    started++;
    return __real_pthread_create(thread, attributes, start, argument);
}

static int helpers_for(size_t boards) {
    static int32_t heights[MANY_BOARDS * 100];
    static double turns[MANY_BOARDS];
    const gridplay_options options = {.struct_size = sizeof options, .threads = 64};
    started = 0;
    CHECK(gridplay_ladders_solve_batch(heights, 10, 10, boards, &options, turns, NULL) ==
          GRIDPLAY_OK);
    return started;
}

static void little_work_gets_no_thread(void) { CHECK(helpers_for(4000) == 0); }

static void there_is_a_thread_for_each_allowed_processor(void) {
    cpu_set_t all, some;
    CHECK(sched_getaffinity(0, sizeof all, &all) == 0);
    CPU_ZERO(&some);
    for (int cpu = 0; cpu < CPU_SETSIZE && CPU_COUNT(&some) < 3; cpu++) {
        if (!CPU_ISSET(cpu, &all)) continue;
        CPU_SET(cpu, &some);
        CHECK(sched_setaffinity(0, sizeof some, &some) == 0);
        CHECK(helpers_for(MANY_BOARDS) == CPU_COUNT(&some) - 1);
    }
    CHECK(sched_setaffinity(0, sizeof all, &all) == 0);
}

int main(void) {
    RUN(little_work_gets_no_thread);
    RUN(there_is_a_thread_for_each_allowed_processor);
    return report();
}
