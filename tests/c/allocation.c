// Fails each allocation of each call in turn. The linker's --wrap sends the static library's
// requests here.
#define _POSIX_C_SOURCE 200809L
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>

#include "calls.h"
#include "check.h"

static atomic_long until_failure = -1, blocks;
static int threads_fail;

static int fails(void) { return until_failure-- == 0; }

static void *counted(void *block) {
    if (block) blocks++;
    return block;
}

void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size) { return fails() ? NULL : counted(__real_malloc(size)); }

void *__real_calloc(size_t count, size_t size);
void *__wrap_calloc(size_t count, size_t size) {
    return fails() ? NULL : counted(__real_calloc(count, size));
}

void *__real_realloc(void *block, size_t size);
void *__wrap_realloc(void *block, size_t size) {
    return !block ? __wrap_malloc(size) : fails() ? NULL : __real_realloc(block, size);
}

int __real_posix_memalign(void **block, size_t alignment, size_t size);
int __wrap_posix_memalign(void **block, size_t alignment, size_t size) {
    int status = fails() ? ENOMEM : __real_posix_memalign(block, alignment, size);
    if (status == 0) blocks++;
    return status;
}

void __real_free(void *block);
void __wrap_free(void *block) {
    if (block) blocks--;
    __real_free(block);
}

int __real_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                          void *(*start)(void *), void *argument) {
    return threads_fail ? EAGAIN : __real_pthread_create(thread, attributes, start, argument);
}

static Answer answer;

static void every_call_succeeds_and_keeps_nothing(void) { CHECK(prepare_calls() && blocks == 0); }

static void each_failed_allocation_gives_a_status_and_no_leak(void) {
    for (Call which = 0; which < CALLS; which++)
        for (size_t threads = 1; threads <= (which == BATCH || which == STEPS ? 2 : 1); threads++)
            for (long allowed = 0;; allowed++) {
                gridplay_options options = {.struct_size = sizeof options, .threads = threads};
                gridplay_error error;
                until_failure = allowed;
                gridplay_status status = call(which, &options, &answer, &error);
                int refused = atomic_exchange(&until_failure, -1) < 0;
                CHECK(blocks == 0);
                if (!refused) {
                    CHECK(allowed > 0 && status == GRIDPLAY_OK && is_expected(which, &answer));
                    break;
                }
                CHECK(status == GRIDPLAY_OUT_OF_MEMORY && strstr(error.message, "bytes"));
            }
}

static void the_caller_does_the_work_of_threads_that_cannot_start(void) {
    gridplay_options options = {.struct_size = sizeof options, .threads = 4};
    threads_fail = 1;
    for (Call which = 0; which < CALLS; which++)
        CHECK(call(which, &options, &answer, NULL) == GRIDPLAY_OK && is_expected(which, &answer));
}

int main(void) {
    RUN(every_call_succeeds_and_keeps_nothing);
    RUN(each_failed_allocation_gives_a_status_and_no_leak);
    RUN(the_caller_does_the_work_of_threads_that_cannot_start);
    return report();
}
