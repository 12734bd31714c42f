// Reads a maze, bare or as a case of the judge's text. Places are (row,column), counted from 1.
#ifndef MAZE_READER_H
#define MAZE_READER_H

#include "reader.h"

// What a character of the text stands for. `cell` is one of . # ? E, or 0 if it stands for nothing.
typedef struct {
    char cell;
    uint16_t cost;
    uint32_t gate;
} Tile;

// A character's place in a legend, which is an array of TILES tiles. An exit may be 'e' or 'E'.
static unsigned char symbol(char character) {
    return character == 'e' ? 'E' : (unsigned char)character;
}

enum { TILES = 256 };

typedef struct {
    const Tile *legend;
    size_t rows, cols;
    // The cells as they were typed, and as the library takes them.
    char *text, *grid;
    uint16_t *costs;
    uint32_t *gates;
    gridplay_maze_rules rules;
    gridplay_options options;
    size_t *starts, start_count;
    int32_t *moves;
    gridplay_maze_verdict verdict;
} Maze;

static void free_maze(Maze *maze) {
    free(maze->text);
    free(maze->grid);
    free(maze->costs);
    free(maze->gates);
    free(maze->starts);
    free(maze->moves);
}

static void refuse_cell(char character, size_t line, size_t col) {
    if (!isprint((unsigned char)character))
        fail(line, "column %zu: byte 0x%02X is none of . # ? E", col + 1, (unsigned char)character);
    bool looks_like_a_query = col == 0 && isdigit((unsigned char)character);
    fail(line, "column %zu: '%c' is none of . # ? E; %s", col + 1, character,
         looks_like_a_query ? "is a row missing?" : "see --cost and --gates");
}

// Adds the line's cells to the maze, and returns how many words they were in.
static size_t read_row(Reader *reader, Maze *maze) {
    size_t first = maze->rows++ * maze->cols, count = 0, words = 0;
    for (const char *word; (word = next_word(reader)); words++)
        for (; *word; word++, count++) {
            if (!maze->legend[symbol(*word)].cell) refuse_cell(*word, reader->line, count);
            if (first + count == GRIDPLAY_MAX_CELLS)
                fail(reader->line, "the maze is past the limit of %d cells", GRIDPLAY_MAX_CELLS);
            maze->text = grow(maze->text, first + count, 1);
            maze->text[first + count] = (char)symbol(*word);
        }
    if (!maze->cols) maze->cols = count;
    if (count != maze->cols)
        fail(reader->line, "expected %zu cells but found %zu", maze->cols, count);
    return words;
}

// Turns the text into the library's arrays, leaving out those that no cell needs.
static void translate(Maze *maze, size_t first_line) {
    size_t cells = maze->rows * maze->cols;
    bool has_costs = false, has_gates = false;
    maze->grid = resize(NULL, cells, 1);
    for (size_t i = 0; i < cells; i++) {
        const Tile *tile = &maze->legend[symbol(maze->text[i])];
        maze->grid[i] = tile->cell;
        has_costs |= tile->cost != 0;
        has_gates |= tile->gate != 0;
    }
    if (!memchr(maze->grid, 'E', cells))
        fail(first_line, "the maze that starts here has no exit 'E'");
    if (has_costs) maze->rules.costs = maze->costs = resize(NULL, cells, sizeof *maze->costs);
    if (has_gates) maze->rules.gates = maze->gates = resize(NULL, cells, sizeof *maze->gates);
    for (size_t i = 0; i < cells; i++) {
        const Tile *tile = &maze->legend[symbol(maze->text[i])];
        if (has_costs) maze->costs[i] = tile->cost ? tile->cost : 1;
        if (has_gates) maze->gates[i] = tile->gate;
    }
}

// Reads a row and a column, and adds that cell to the starts. `name` is what the user calls it.
static void read_start(Reader *reader, const char *name, Maze *maze) {
    char what[40];
    snprintf(what, sizeof what, "the %s's row", name);
    size_t row = next_number(reader, what, 1, maze->rows);
    snprintf(what, sizeof what, "the %s's column", name);
    size_t col = next_number(reader, what, 1, maze->cols);
    end_line(reader, what);
    size_t cell = (row - 1) * maze->cols + col - 1;
    if (maze->grid[cell] == '#') fail(reader->line, "the %s %zu %zu is on a wall", name, row, col);
    maze->starts = grow(maze->starts, maze->start_count, sizeof *maze->starts);
    maze->starts[maze->start_count++] = cell;
}

static void read_case(Reader *reader, Maze *maze) {
    expect_line(reader, "a case's rows, columns and queries");
    size_t heading = reader->line;
    size_t rows = next_number(reader, "the number of rows", 1, GRIDPLAY_MAX_CELLS);
    maze->cols = next_number(reader, "the number of columns", 1, GRIDPLAY_MAX_CELLS);
    size_t queries = next_number(reader, "the number of queries", 0, INT32_MAX);
    end_line(reader, "the number of queries");
    if (maze->cols > GRIDPLAY_MAX_CELLS / rows)
        fail(heading, "the maze is past the limit of %d cells", GRIDPLAY_MAX_CELLS);
    while (maze->rows < rows) {
        expect_line(reader, "another row of the maze");
        read_row(reader, maze);
    }
    translate(maze, heading);
    while (maze->start_count < queries) {
        expect_line(reader, "a query's row and column");
        read_start(reader, "query", maze);
    }
}

// How many of a spreadsheet's cells end in the gap that `gap` begins with. Tabs end cells only where
// no comma or semicolon does.
static size_t cells_ended(const char *gap) {
    size_t commas = 0, tabs = 0;
    for (const char *end = gap + strspn(gap, SEPARATORS); gap < end; gap++) {
        commas += *gap == ',' || *gap == ';';
        tabs += *gap == '\t';
    }
    return commas ? commas : tabs;
}

// `margin` is the number of empty columns on the left of the level.
static bool has_blank_cell(const char *row, size_t margin) {
    if (cells_ended(row) != margin) return true;
    for (const char *word = row + strspn(row, SEPARATORS); *word;) {
        const char *gap = word + strcspn(word, SEPARATORS);
        word = gap + strspn(gap, SEPARATORS);
        if (*word && cells_ended(gap) > 1) return true;
    }
    return false;
}

// Reads from the current line to the end.
static void read_level(Reader *reader, Maze *maze) {
    size_t first_line = reader->line, margin = cells_ended(reader->rest);
    do {
        if (has_blank_cell(reader->rest, margin))
            fail(reader->line, "a cell is blank here or above; write floor as '.'");
        size_t words = read_row(reader, maze);
        // With no size given, such a gap might be floor, or might end the row.
        if (words != 1 && words != maze->cols)
            fail(
                reader->line,
                "only some cells have a gap between them; write floor as '.', and a row to a line");
    } while (next_line(reader));
    translate(maze, first_line);
}

#endif
