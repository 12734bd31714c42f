// How long a keeper who switches lifts can delay a shortest-path runner.
#include "maze_play.h"
#include "reader.h"

static const char help[] =
    "Usage: maze [--allow-cut-off] [--play] [FILE]\n"
    "Prints the most moves that a keeper who switches lifts can force on a shortest-path\n"
    "runner, or -1 if the runner need never get out (Codeforces Gym 102821K).\n"
    "\n"
    "FILE, or standard input, starts with the number of cases. Each case has a line\n"
    "'ROWS COLUMNS QUERIES', then the rows ('.' floor, '#' wall, '?' lift, 'E' exit), and\n"
    "then a line 'ROW COLUMN' for each query, counted from 1.\n"
    "\n"
    "  --allow-cut-off  let the keeper leave the runner without a route\n"
    "  --play           show the keeper's play for each query\n"
    "  --help           this text\n";

static const struct option flags[] = {{"allow-cut-off", no_argument, NULL, 'c'},
                                      {"play", no_argument, NULL, 'p'},
                                      {"help", no_argument, NULL, 'h'},
                                      {0}};

static void read_row(Reader *reader, char *row, size_t cols) {
    size_t count = 0;
    for (const char *word; (word = next_word(reader));)
        for (; *word; word++, count++) {
            if (*word < ' ' || *word > '~')
                fail(reader->line, "column %zu: byte 0x%02X is none of . # ? E", count + 1,
                     (unsigned char)*word);
            if (!strchr(".#?E", *word))
                fail(reader->line, "column %zu: '%c' is none of . # ? E%s", count + 1, *word,
                     count == 0 && strchr("123456789", *word) ? "; is a row missing?" : "");
            if (count < cols) row[count] = *word;
        }
    if (count != cols) fail(reader->line, "expected %zu cells but found %zu", cols, count);
}

// Reads the heading and the rows, and returns the number of queries.
static size_t read_maze(Reader *reader, Maze *maze) {
    expect_line(reader, "a case's rows, columns and queries");
    size_t heading = reader->line;
    maze->rows = next_number(reader, "the number of rows", 1, GRIDPLAY_MAX_CELLS);
    maze->cols = next_number(reader, "the number of columns", 1, GRIDPLAY_MAX_CELLS);
    size_t queries = next_number(reader, "the number of queries", 0, INT32_MAX);
    end_line(reader, "the number of queries");
    if (maze->cols > GRIDPLAY_MAX_CELLS / maze->rows)
        fail(heading, "the maze is past the limit of %d cells", GRIDPLAY_MAX_CELLS);
    maze->grid = resize(NULL, maze->rows * maze->cols, 1);
    for (size_t row = 0; row < maze->rows; row++) {
        expect_line(reader, "another row of the maze");
        read_row(reader, maze->grid + row * maze->cols, maze->cols);
    }
    if (!memchr(maze->grid, 'E', maze->rows * maze->cols))
        fail(heading, "the maze that starts here has no exit 'E'");
    return queries;
}

static size_t read_query(Reader *reader, const Maze *maze) {
    expect_line(reader, "a query's row and column");
    size_t row = next_number(reader, "the query's row", 1, maze->rows);
    size_t col = next_number(reader, "the query's column", 1, maze->cols);
    end_line(reader, "the query's column");
    size_t cell = (row - 1) * maze->cols + col - 1;
    if (maze->grid[cell] == '#') fail(reader->line, "the query %zu %zu is on a wall", row, col);
    return cell;
}

static void answer_case(Reader *reader, size_t number, gridplay_maze_rules rules, bool play) {
    Maze maze = {.rules = rules};
    size_t count = read_maze(reader, &maze), *queries = NULL;
    for (size_t i = 0; i < count; i++) {
        queries = grow(queries, i, sizeof *queries);
        queries[i] = read_query(reader, &maze);
    }

    Progress progress;
    gridplay_options options = progress_options(&progress);
    gridplay_error error;
    maze.moves = resize(NULL, maze.rows * maze.cols, sizeof *maze.moves);
    check(
        gridplay_maze_solve(maze.grid, maze.rows, maze.cols, &rules, &options, maze.moves, &error),
        &error);

    printf("Case %zu:\n", number);
    for (size_t i = 0; i < count; i++) {
        int32_t moves = maze.moves[queries[i]];
        printf("%d\n", moves == GRIDPLAY_FOREVER || moves == GRIDPLAY_NO_ROUTE ? -1 : (int)moves);
        if (play) show_play(&maze, queries[i]);
    }
    free(maze.grid);
    free(maze.moves);
    free(queries);
}

int main(int argc, char **argv) {
    gridplay_maze_rules rules = {.struct_size = sizeof rules};
    bool play = false;
    for (int flag; (flag = next_flag(argc, argv, flags, help));) {
        if (flag == 'c') rules.cut_off = GRIDPLAY_CUT_OFF_ALLOWED;
        if (flag == 'p') play = true;
    }

    Reader reader = open_reader(argv[optind], SEPARATORS, false);
    expect_line(&reader, "the number of cases");
    size_t cases = next_number(&reader, "the number of cases", 0, INT32_MAX);
    end_line(&reader, "the number of cases, which has a line to itself");
    for (size_t number = 1; number <= cases; number++) answer_case(&reader, number, rules, play);
    if (next_line(&reader)) fail(reader.line, "more text follows the last case, number %zu", cases);
    close_reader(&reader);
    return finish();
}
