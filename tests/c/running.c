// Options, and the library's manners in a process: threads, progress, cancelling, limits and fork.
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include "calls.h"
#include "check.h"

static const gridplay_options threaded = {.struct_size = sizeof threaded, .threads = 4};
static Answer answer;

static void every_call_succeeds(void) { CHECK(prepare_calls()); }

typedef struct {
    pthread_t caller;
    int calls, cancel_at;
    double fraction;
} Watch;

static int32_t watch_progress(void *context, double fraction) {
    Watch *watch = context;
    CHECK(pthread_equal(pthread_self(), watch->caller));
    CHECK(watch->calls == 0 ? fraction == 0 : watch->fraction <= fraction && fraction <= 1);
    watch->fraction = fraction;
    return ++watch->calls == watch->cancel_at;
}

static void progress_rises_to_one_and_any_report_can_cancel(void) {
    for (Call which = FIRST_WITH_OPTIONS; which < CALLS; which++)
        for (size_t threads = 1; threads <= 2; threads++)
            for (int cancel_at = 1;; cancel_at += 1 + cancel_at / 4) {
                Watch watch = {pthread_self(), 0, cancel_at, 0};
                gridplay_options options = {sizeof options, threads, 0, watch_progress, &watch};
                gridplay_status status = call(which, &options, &answer, NULL);
                if (watch.calls < cancel_at) {
                    CHECK(status == GRIDPLAY_OK && watch.fraction == 1 &&
                          is_expected(which, &answer));
                    break;
                }
                CHECK(status == GRIDPLAY_CANCELLED && watch.calls == cancel_at);
            }
}

static void a_memory_limit_gives_the_same_answer_or_a_clear_status(void) {
    for (Call which = FIRST_WITH_OPTIONS; which < CALLS; which++) {
        gridplay_status status = GRIDPLAY_OK;
        for (size_t limit = 1; limit <= 1 << 22; limit *= 4) {
            gridplay_options options = {sizeof options, 2, limit, NULL, NULL};
            gridplay_error error;
            status = call(which, &options, &answer, &error);
            CHECK(status == GRIDPLAY_OK
                      ? is_expected(which, &answer)
                      : status == GRIDPLAY_LIMIT_EXCEEDED && strstr(error.message, "memory_limit"));
            CHECK(status != GRIDPLAY_OK || limit > 1 || which == BATCH);
        }
        CHECK(status == GRIDPLAY_OK);
    }
}

// Returns NULL if every answer is right.
static void *call_everything(void *room) {
    for (Call which = 0; which < CALLS; which++)
        if (call(which, &threaded, room, NULL) != GRIDPLAY_OK || !is_expected(which, room))
            return room;
    return NULL;
}

static void many_threads_may_call_at_once(void) {
    static Answer answers[8];
    pthread_t threads[COUNT(answers)];
    for (size_t i = 0; i < COUNT(threads); i++)
        CHECK(pthread_create(&threads[i], NULL, call_everything, &answers[i]) == 0);
    for (size_t i = 0; i < COUNT(threads); i++) {
        void *wrong;
        CHECK(pthread_join(threads[i], &wrong) == 0 && !wrong);
    }
}

static void threads_work_on_both_sides_of_a_fork(void) {
    CHECK(!call_everything(&answer));
    pid_t child = fork();
    int wrong = call_everything(&answer) != NULL, status = -1;
    if (child == 0) _exit(wrong);
    CHECK(!wrong && waitpid(child, &status, 0) == child && status == 0);
}

int main(void) {
    RUN(every_call_succeeds);
    RUN(progress_rises_to_one_and_any_report_can_cancel);
    RUN(a_memory_limit_gives_the_same_answer_or_a_clear_status);
    RUN(many_threads_may_call_at_once);
    RUN(threads_work_on_both_sides_of_a_fork);
    return report();
}
