// pthread_cancel takes effect after a call, and never during one.
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>

#include "calls.h"
#include "check.h"

static Answer answer;
static gridplay_status status;

static int32_t offer_to_be_cancelled(void *context, double fraction) {
    (void)context, (void)fraction;
    pthread_testcancel();
    return 0;
}

static void *call_while_cancelled(void *options) {
    pthread_cancel(pthread_self());
    status = call(BATCH, options, &answer, NULL);
    pthread_testcancel();
    return NULL;
}

static void finishes_and_is_then_cancelled(gridplay_options options) {
    pthread_t thread;
    void *ending = NULL;
    status = GRIDPLAY_INTERNAL;
    CHECK(pthread_create(&thread, NULL, call_while_cancelled, &options) == 0);
    CHECK(pthread_join(thread, &ending) == 0 && ending == PTHREAD_CANCELED);
    CHECK(status == GRIDPLAY_OK && is_expected(BATCH, &answer));
}

static void not_in_the_callback(void) {
    CHECK(prepare_calls());
    finishes_and_is_then_cancelled(
        (gridplay_options){sizeof(gridplay_options), 1, 0, offer_to_be_cancelled, NULL});
}

// A join notices a cancel only if it has to wait.
static void not_while_joining_a_helper(void) {
    for (int round = 0; round < 20; round++)
        finishes_and_is_then_cancelled(
            (gridplay_options){sizeof(gridplay_options), 2, 0, NULL, NULL});
}

static void a_thread_that_held_it_off_still_does(void) {
    const gridplay_options options = {sizeof options, 2, 0, offer_to_be_cancelled, NULL};
    int state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &state);
    CHECK(call(BATCH, &options, &answer, NULL) == GRIDPLAY_OK);
    pthread_setcancelstate(state, &state);
    CHECK(state == PTHREAD_CANCEL_DISABLE);
}

int main(void) {
    RUN(not_in_the_callback);
    RUN(not_while_joining_a_helper);
    RUN(a_thread_that_held_it_off_still_does);
    return report();
}
