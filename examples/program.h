// What the example programs share: failing clearly, memory, flags and a progress line.
// Include it first, since it asks the system's headers for POSIX.
#ifndef PROGRAM_H
#define PROGRAM_H
#define _POSIX_C_SOURCE 200809L

#include <ctype.h>
#include <getopt.h>
#include <gridplay.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

// MinGW has two kinds of printf, and names the one in use.
#ifdef __MINGW_PRINTF_FORMAT
#define LIKE_PRINTF __attribute__((format(__MINGW_PRINTF_FORMAT, 2, 3)))
#else
#define LIKE_PRINTF __attribute__((format(printf, 2, 3)))
#endif

// Prints the message, after its line of the input unless that is 0, and exits.
LIKE_PRINTF __attribute__((noreturn)) static inline void fail(size_t line, const char *format,
                                                              ...) {
    char message[1000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    // The message may quote the input, which must not steer the terminal.
    for (char *byte = message; *byte; byte++)
        if (iscntrl((unsigned char)*byte)) *byte = '?';
    fflush(stdout);
    fputs("error: ", stderr);
    if (line) fprintf(stderr, "line %zu: ", line);
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

static inline void check(gridplay_status status, const gridplay_error *error) {
    if (status == GRIDPLAY_OK) return;
    fail(0, "%s%s", error->index == SIZE_MAX ? "" : "counting from 0, ", error->message);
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

// What follows a noun that is counted.
static inline const char *plural(size_t count) { return count == 1 ? "" : "s"; }

// Takes 4.0 and 4e+00 for 4, as spreadsheets and NumPy write it.
static inline size_t to_number(const char *word, size_t line, const char *what, size_t least,
                               size_t most) {
    char *end;
    double value = strtod(word, &end);
    bool is_decimal = end != word && !*end && !word[strspn(word, " +-.0123456789eE")];
    if (!is_decimal || value != floor(value))
        fail(line, "%s must be a whole number, not '%.40s'", what, word);
    if (value < (double)least || value > (double)most)
        fail(line, "%s must be from %zu to %zu, not %.40s", what, least, most, word);
    return (size_t)value;
}

// The number that follows the current flag.
static inline uint32_t flag_number(const char *name, size_t least, size_t most) {
    return (uint32_t)to_number(optarg, 0, name, least, most);
}

// The word's place, in any letter case, in a list that ends in NULL. It is -1 if it has none.
static inline int find_name(const char *word, const char *const *names) {
    for (int place = 0; names[place]; place++)
        if (strcasecmp(word, names[place]) == 0) return place;
    return -1;
}

#define IS_ONE_OF(word, ...) (find_name(word, (const char *const[]){__VA_ARGS__, NULL}) >= 0)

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
    time_t started;
    int percent_shown;
} Progress;

static inline int32_t show_progress(void *context, double fraction) {
    Progress *progress = context;
    time_t now = time(NULL);
    int percent = (int)(100 * fraction);
    if (!progress->started) progress->started = now;
    if (fraction == 1) {
        if (progress->percent_shown >= 0) fputs("\r            \r", stderr);
        *progress = (Progress){0, -1};
    } else if (difftime(now, progress->started) > 1 && percent != progress->percent_shown) {
        fprintf(stderr, "\rsolving %2d%% ", progress->percent_shown = percent);
    }
    return 0;
}

// Options that show progress on a terminal once a call has lasted a second or two.
static inline gridplay_options progress_options(Progress *progress) {
    *progress = (Progress){0, -1};
    return (gridplay_options){.struct_size = sizeof(gridplay_options),
                              .progress = isatty(STDERR_FILENO) ? show_progress : NULL,
                              .context = progress};
}

#endif
