// The C and C++ tests' runner.
#ifndef CHECK_H
#define CHECK_H

#include <math.h>
#include <stdio.h>

static int faults, passed, failed;

static inline void check(int holds, const char *file, int line, const char *text) {
    if (!holds) faults++, printf("%s:%d: %s\n", file, line, text);
}

#define CHECK(...) check(!!(__VA_ARGS__), __FILE__, __LINE__, #__VA_ARGS__)
#define CHECK_CLOSE(got, want) CHECK(fabs((got) - (want)) <= 1e-11 * fabs(want))
#define COUNT(array) (sizeof(array) / sizeof *(array))

static inline void run(void (*test)(void), const char *name) {
    int before = faults;
    test();
    faults == before ? passed++ : failed++;
    printf("test %s ... %s\n", name, faults == before ? "ok" : "FAILED");
    fflush(stdout);
}

#define RUN(test) run(test, #test)

static inline int report(void) {
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0;
}

#endif
