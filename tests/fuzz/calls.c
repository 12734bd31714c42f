// Turns the fuzzer's bytes into calls, good and bad, and checks that the answers fit each other.
#include "boards.h"
#include "verdicts.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bytes = data, end = data + size, polls_left = 4;
    options = (gridplay_options){sizeof options, below(3), 0, cancel_long_work, &options};
    if (below(8) == 7) options.memory_limit = 100 * below(256);
    (void (*[])(void)){ladders, maze, maze, dice, table}[below(5)]();
    while (block_count) free(blocks[--block_count]);
    return 0;
}
