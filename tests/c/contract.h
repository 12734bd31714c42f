// Checks of a single call: its answer, or a status and a message that name what is wrong.
#ifndef CONTRACT_H
#define CONTRACT_H

#include <gridplay.h>
#include <string.h>

#include "check.h"

static gridplay_error error;

static inline void ended(gridplay_status got, gridplay_status want, const char *array, size_t index,
                         const char *words, const char *file, int line) {
    int holds = got == want && strcmp(gridplay_error_array(&error), array) == 0 &&
                error.index == index && strstr(error.message, words) &&
                (want == GRIDPLAY_OK) == !error.message[0];
    check(holds, file, line, words);
    if (!holds)
        printf("  got status %d, %s[%zu]: %s\n", (int)got, gridplay_error_array(&error),
               error.index, error.message);
}

#define ENDS(call, status, array, index, words) \
    ended(call, GRIDPLAY_##status, array, index, words, __FILE__, __LINE__)
#define OK(call) ENDS(call, OK, "", SIZE_MAX, "")
#define INVALID(call, words) ENDS(call, INVALID_ARGUMENT, "", SIZE_MAX, words)
#define INVALID_AT(call, array, index, words) ENDS(call, INVALID_ARGUMENT, array, index, words)
#define TOO_LARGE(call) ENDS(call, LIMIT_EXCEEDED, "", SIZE_MAX, "limit")
#define MISSING(call, name) ENDS(call, NULL_POINTER, "", SIZE_MAX, name " is NULL")

#define RULES(...) (&(gridplay_maze_rules){.struct_size = sizeof(gridplay_maze_rules), __VA_ARGS__})

#endif
