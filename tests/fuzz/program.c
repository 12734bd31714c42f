// Runs the example that PROGRAM names, in this process, on the fuzzer's text.
#define _POSIX_C_SOURCE 200809L
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A program that fails leaves its memory and its file to the system, whose part is played here.
static void *blocks[64];
static FILE *input;
static jmp_buf exited;

static void **slot_of(void *block) {
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        if (blocks[i] == block) return &blocks[i];
    abort();
}

static void *tracked_realloc(void *block, size_t size) {
    if (size > 1 << 24) return NULL;
    void **slot = slot_of(block);
    return *slot = realloc(block, size);
}

static void tracked_free(void *block) {
    *slot_of(block) = NULL;
    free(block);
}

#define realloc tracked_realloc
#define free tracked_free
#define fopen(path, mode) input
#define fclose(file) (void)0
#define exit(status) longjmp(exited, 1)
#define main program_main
#define QUOTE(text) #text
#define SOURCE(name) QUOTE(name.c)
#include SOURCE(PROGRAM)
#undef free
#undef fclose

// The text's length picks the flags. Boards are short, so that no game is long.
static const char *const ladders[] = {"", "--size 1x1", "--size 2x3", "--size 5x2"};
static const char *const maze[] = {
    "--play", "--play --audit --fix --allow-cut-off --any-ties",
    "--play --fix --join-lifts --diagonals both-clear --gates AB --cost 5=5",
    "--play --audit --fix --start 2,2 --diagonals always --closed-cost 2"};
static const char *const board[] = {"--goal 20", "--goal 9 --chain --optional --weights 0,1,2",
                                    "--goal 12 --overshoot bounce --extra-roll 6 --chain",
                                    "--goal 12 --overshoot win --faces 2 --start 3 --players 5"};

int LLVMFuzzerTestOneInput(const uint8_t *text, size_t size) {
    (void)ladders, (void)maze, (void)board;
    char line[128], *argv[16] = {0};
    int argc = 0;
    sprintf(line, "program %s file", PROGRAM[size % 4]);
    while ((argv[argc] = strtok(argc ? NULL : line, " "))) argc++;
    input = fmemopen((void *)text, size, "r");
    optind = 0;
    if (!setjmp(exited)) program_main(argc, argv);
    fclose(input);
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) tracked_free(blocks[i]);
    return 0;
}
