// Reads a list of snakes and ladders as people type or export it, and warns of likely slips.
#ifndef BOARD_READER_H
#define BOARD_READER_H

#include "reader.h"

typedef enum { UNLABELLED, LADDER, SNAKE } Label;

typedef struct {
    // From the flags.
    uint32_t goal, start, usual_kind;
    // From the lines that have no number.
    Label label;
    bool target_first, says_none;
    // Each jump, and the line that it is on.
    gridplay_jump *jumps;
    size_t *lines, count;
} JumpList;

static Label to_label(const char *word) {
    if (IS_ONE_OF(word, "ladder", "ladders", "L")) return LADDER;
    return IS_ONE_OF(word, "snake", "snakes", "chute", "chutes", "S") ? SNAKE : UNLABELLED;
}

// Blanks the dashes of 4-14, 4 - 14 and 4 -> 14, and leaves the signs of 4 -14 and 1e-3.
static void blank_dashes(char *text) {
    for (char *dash = text; (dash = strchr(dash, '-')); dash++) {
        unsigned char before = dash > text ? (unsigned char)dash[-1] : 0;
        bool is_sign = isdigit((unsigned char)dash[1]) && !isdigit(before);
        if (!is_sign) *dash = ' ';
    }
}

// Returns whether the line is understood: 'none', a label for the rows below, or a header row.
static bool read_heading(Reader *reader, JumpList *list) {
    size_t words = 0, source = 0, target = 0;
    const char *last = "";
    for (const char *word; (word = next_word(reader)); last = word) {
        words++;
        if (IS_ONE_OF(word, "from", "source", "src", "start")) source = words;
        if (IS_ONE_OF(word, "to", "target", "dst", "dest", "destination", "end")) target = words;
    }
    if (words == 1 && IS_ONE_OF(last, "none")) return list->says_none = true;
    list->label = words == 1 ? to_label(last) : UNLABELLED;
    if (list->label != UNLABELLED && reader->hides_number)
        fail(reader->line, "'#' starts a comment, which would hide this jump; remove its number");
    if (source && target) list->target_first = target < source;
    return (source && target) || list->label != UNLABELLED;
}

static void warn_of_slips(size_t line, gridplay_jump jump, Label label, uint32_t start) {
    if (jump.source == jump.target)
        warn(line, "the jump %u to %u goes nowhere; if that is the board's size, see --goal",
             jump.source, jump.target);
    else if (label == (jump.source < jump.target ? SNAKE : LADDER))
        warn(line, "the %s %u to %u goes %s; it is played as written",
             label == SNAKE ? "snake" : "ladder", jump.source, jump.target,
             label == SNAKE ? "up" : "down");
    if (jump.source == start)
        warn(line,
             "the jump from the start, square %u, is taken only by landing there; see --start",
             start);
}

static gridplay_jump read_jump(Reader *reader, const JumpList *list) {
    uint32_t squares[2], kind = list->usual_kind;
    size_t count = 0;
    Label label = list->label;
    for (const char *word; (word = next_word(reader));) {
        if (IS_ONE_OF(word, "optional"))
            kind = GRIDPLAY_JUMP_OPTIONAL;
        else if (IS_ONE_OF(word, "forced"))
            kind = GRIDPLAY_JUMP_FORCED;
        else if (to_label(word) != UNLABELLED)
            label = to_label(word);
        else if (count == 2)
            fail(reader->line, "unexpected '%.40s' after the jump's two squares", word);
        else if (!IS_ONE_OF(word, count == 0 ? "from" : "to"))
            squares[count++] = (uint32_t)to_number(word, reader->line, "a square", 0, UINT32_MAX);
    }
    if (count < 2) fail(reader->line, "a jump needs two squares, its source and its target");
    gridplay_jump jump = {squares[list->target_first], squares[!list->target_first], kind};
    if (jump.source > list->goal || jump.target > list->goal)
        fail(reader->line, "the jump %u to %u is past the goal at %u; see --goal", jump.source,
             jump.target, list->goal);
    warn_of_slips(reader->line, jump, label, list->start);
    return jump;
}

static void read_jumps(const char *path, JumpList *list) {
    Reader reader = open_reader(path, SEPARATORS "[]{}:=>", true);
    while (next_line(&reader)) {
        blank_dashes(reader.rest);
        if (!peek(&reader)) continue;
        if (!is_heading(&reader)) {
            list->jumps = grow(list->jumps, list->count, sizeof *list->jumps);
            list->lines = grow(list->lines, list->count, sizeof *list->lines);
            list->jumps[list->count] = read_jump(&reader, list);
            list->lines[list->count++] = reader.line;
        } else if (!read_heading(&reader, list)) {
            if (list->count > 0) fail(reader.line, "expected a jump; start a comment with '#'");
            warn(reader.line,
                 "skipped as a heading; unless a header row names 'from' and 'to', "
                 "the source comes first");
        }
    }
    if (list->count == 0 && !list->says_none) expect_line(&reader, "a jump, or 'none'");
    close_reader(&reader);
}

#endif
