// The fewest expected turns on a board of optional ladders.
#include "reader.h"

static const char help[] =
    "Usage: ladders [--size ROWSxCOLS] [FILE]\n"
    "Prints the fewest expected turns on a board of optional ladders (Codeforces 1245E).\n"
    "\n"
    "FILE, or standard input, has a line of ladder heights for each row, top row first,\n"
    "with 0 for no ladder. Spaces, commas or semicolons separate them. A header row\n"
    "may come first, and '#' starts a comment.\n"
    "\n"
    "  --size ROWSxCOLS  the size of the board (default 10x10)\n"
    "  --help            this text\n";

static const struct option flags[] = {
    {"size", required_argument, NULL, 's'}, {"help", no_argument, NULL, 'h'}, {0}};

static void read_row(Reader *reader, size_t row, size_t cols, int32_t *heights) {
    size_t count = 0;
    for (const char *word; (word = next_word(reader)); count++) {
        size_t height = to_number(word, reader->line, "a height", 0, INT32_MAX);
        if (count < cols) heights[row * cols + count] = (int32_t)height;
    }
    if (count != cols)
        fail(reader->line,
             "expected %zu heights but found %zu; write 0 for no ladder, or see --size", cols,
             count);
}

int main(int argc, char **argv) {
    size_t rows = 10, cols = 10;
    while (next_flag(argc, argv, flags, help)) {
        char *cross = strpbrk(optarg, "xX");
        if (!cross) fail(0, "--size must look like 10x10, not '%s'", optarg);
        *cross = 0;
        rows = to_number(optarg, 0, "--size: the number of rows", 1, GRIDPLAY_MAX_CELLS);
        cols = to_number(cross + 1, 0, "--size: the number of columns", 1, GRIDPLAY_MAX_CELLS);
        if (cols > GRIDPLAY_MAX_CELLS / rows)
            fail(0, "--size is past the limit of %d cells", GRIDPLAY_MAX_CELLS);
    }

    Reader reader = open_reader(argv[optind], SEPARATORS "[]", true);
    int32_t *heights = resize(NULL, rows * cols, sizeof *heights);
    size_t *lines = resize(NULL, rows, sizeof *lines);
    // Skipping these can lose no row, since the rows are counted.
    do expect_line(&reader, "a row of heights");
    while (is_heading(&reader));
    for (size_t row = 0; row < rows; row++) {
        if (row > 0 && !next_line(&reader))
            fail(reader.line + 1, "the input ends after %zu of %zu rows; see --size", row, rows);
        lines[row] = reader.line;
        read_row(&reader, row, cols, heights);
    }
    if (next_line(&reader))
        fail(reader.line, "there are more than %zu rows: '%.20s' begins another; see --size", rows,
             next_word(&reader));
    close_reader(&reader);

    double turns;
    gridplay_error error;
    gridplay_status status = gridplay_ladders_solve(heights, rows, cols, &turns, &error);
    if (status != GRIDPLAY_OK && error.index != SIZE_MAX)
        fail(lines[error.index / cols], "counting from 0, %s", error.message);
    check(status, &error);
    printf("%.10f\n", turns);
    free(heights);
    free(lines);
    return finish();
}
