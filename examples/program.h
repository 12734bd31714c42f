// What the example programs share: failing clearly, memory, flags and a progress line.
// Include it first, since it asks the system's headers for POSIX.
#ifndef PROGRAM_H
#define PROGRAM_H
#define _POSIX_C_SOURCE 200809L

#include <getopt.h>
#include <gridplay.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// Prints the message, after its line of the input unless that is 0, and exits.
__attribute__((noreturn, format(printf, 2, 3))) static inline void fail(size_t line,
                                                                        const char *format, ...) {
    va_list arguments;
    fflush(stdout);
    fputs("error: ", stderr);
    if (line) fprintf(stderr, "line %zu: ", line);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}

static inline void check(gridplay_status status, const gridplay_error *error) {
    if (status != GRIDPLAY_OK) fail(0, "%s", error->message);
}

// What main returns, once the output is known to have been written.
static inline int finish(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) fail(0, "cannot write the output");
    return EXIT_SUCCESS;
}

static inline void *resize(void *items, size_t count, size_t size) {
    items = count < SIZE_MAX / size ? realloc(items, count * size + 1) : NULL;
    if (!items) fail(0, "out of memory");
    return items;
}

// Makes room for one more item in an array that has been grown from NULL by this function.
static inline void *grow(void *items, size_t count, size_t size) {
    return count & (count - 1) ? items : resize(items, 2 * count + 1, size);
}

static inline size_t to_number(const char *word, size_t line, const char *what, size_t least,
                               size_t most) {
    char *end;
    long long value = strtoll(word, &end, 10);
    if (end == word || *end) fail(line, "%s must be a whole number, not '%.40s'", what, word);
    if (value < (long long)least || value > (long long)most)
        fail(line, "%s must be from %zu to %zu, not %.40s", what, least, most, word);
    return (size_t)value;
}

// The next flag's letter, or 0 after the last. It deals with --help and with mistakes.
static inline int next_flag(int argc, char **argv, const struct option *flags, const char *help) {
    int flag = getopt_long(argc, argv, "h", flags, NULL);
    if (flag == 'h') {
        fputs(help, stdout);
        exit(finish());
    }
    if (flag == '?') fail(0, "see --help for the flags");
    if (flag == -1 && argc > optind + 1) fail(0, "give at most one file; see --help");
    return flag == -1 ? 0 : flag;
}

typedef struct {
    double started;
    int percent_shown;
} Progress;

static inline int32_t show_progress(void *context, double fraction) {
    Progress *progress = context;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    double now = (double)clock.tv_sec + (double)clock.tv_nsec * 1e-9;
    int percent = (int)(100 * fraction);
    if (!progress->started) progress->started = now;
    if (fraction == 1) {
        if (progress->percent_shown >= 0) fputs("\r            \r", stderr);
        *progress = (Progress){0, -1};
    } else if (now > progress->started + 1 && percent != progress->percent_shown) {
        fprintf(stderr, "\rsolving %2d%% ", progress->percent_shown = percent);
    }
    return 0;
}

// Options that show progress on a terminal once a call has lasted a second.
static inline gridplay_options progress_options(Progress *progress) {
    *progress = (Progress){0, -1};
    return (gridplay_options){.struct_size = sizeof(gridplay_options),
                              .progress = isatty(STDERR_FILENO) ? show_progress : NULL,
                              .context = progress};
}

#endif
