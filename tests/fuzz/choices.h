// Numbers drawn from the fuzzer's bytes, buffers, and what is asked of every call's status.
#ifndef CHOICES_H
#define CHOICES_H

#include <assert.h>
#include <gridplay.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const uint8_t *bytes, *end;
static gridplay_error error;
static gridplay_options options;
static int polls_left;

static unsigned below(unsigned bound) { return bytes < end ? *bytes++ % bound : 0; }

// Usually below the bound, and otherwise just past it or huge.
static uint32_t mostly_below(unsigned bound) {
    unsigned byte = below(256);
    return byte == 255 ? UINT32_MAX : byte == 254 ? bound : byte % bound;
}

// Each buffer is a block of its own, so that the sanitizer guards its ends.
static void *blocks[64];
static size_t block_count;
#define NEW(type, name, count) type *name = blocks[block_count++] = malloc((count) * sizeof(type))

static int32_t cancel_long_work(void *context, double fraction) {
    assert(context == &options && 0 <= fraction && fraction <= 1);
    return --polls_left < 0;
}

static int ok(gridplay_status status) {
    assert(status != GRIDPLAY_INTERNAL && (status == GRIDPLAY_OK) == !error.message[0]);
    assert(memchr(error.message, 0, sizeof error.message));
    assert(!*gridplay_error_array(&error) == (error.index == SIZE_MAX));
    polls_left = 4;
    return status == GRIDPLAY_OK;
}

#endif
