// Reads a list of snakes and ladders as people type or export it, and refuses what is unclear.
#ifndef BOARD_READER_H
#define BOARD_READER_H

#include "reader.h"

// A board whose jumps all lie on the first 9 x 9 squares may well not be the usual 10 x 10.
enum { USUAL_GOAL = 100, NEXT_SMALLER_GOAL = 81 };

typedef enum { UNLABELLED, LADDER, SNAKE } Label;

typedef struct {
    // From the flags.
    uint32_t goal, usual_kind;
    bool goal_is_given, start_is_given;
    // From the lines that have no number.
    Label label;
    bool target_first, says_none;
    // The first line that was not understood. It is a title if a header row comes after it.
    size_t unknown_line;
    // Each jump, and the line that it is on.
    gridplay_jump *jumps;
    size_t *lines, count;
} JumpList;

static Label to_label(const char *word) {
    if (IS_ONE_OF(word, "ladder", "ladders", "L")) return LADDER;
    return IS_ONE_OF(word, "snake", "snakes", "chute", "chutes", "S") ? SNAKE : UNLABELLED;
}

// '#1,4,14' is a numbered row, and '#N/A' or '#NV' a cell that was lost: neither is a comment.
// Returns whether the comment starts with a digit, as if the '#' meant "number".
static bool cut_remark(Reader *reader) {
    char *mark = strchr(reader->rest, '#');
    if (!mark) return false;
    const char *text = mark + strspn(mark, "#");
    if (!isspace((unsigned char)*text) && strpbrk(text, "0123456789#/!?"))
        fail(reader->line,
             "'%.40s' may be data or a spreadsheet's error; start a comment with '# '", mark);
    *mark = 0;
    return isdigit((unsigned char)text[strspn(text, " ")]);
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
static bool read_heading(Reader *reader, JumpList *list, bool hides_number) {
    size_t words = 0, source = 0, target = 0, square = 0, unknown = 0;
    const char *last = "";
    for (const char *word; (word = next_word(reader)); last = word) {
        words++;
        if (!source && IS_ONE_OF(word, "from", "source", "src", "start"))
            source = words;
        else if (!target && IS_ONE_OF(word, "to", "target", "dst", "dest", "destination", "end"))
            target = words;
        else if (IS_ONE_OF(word, "square", "position"))
            square = words;
        else if (!IS_ONE_OF(word, "kind", "type", "action", "optional") && !to_label(word))
            unknown++;
    }
    if (words == 1 && IS_ONE_OF(last, "none")) return list->says_none = true;
    list->label = words == 1 ? to_label(last) : UNLABELLED;
    if (list->label != UNLABELLED && hides_number)
        fail(reader->line, "'#' starts a comment, which would hide this jump; remove its number");
    if (!source) source = square;
    if (!source || !target || unknown) return list->label != UNLABELLED;
    list->target_first = target < source;
    list->unknown_line = 0;
    return true;
}

static void refuse_if_unclear(size_t line, gridplay_jump jump, Label label, const JumpList *list) {
    if (jump.source == jump.target) {
        if (!list->goal_is_given)
            fail(line, "%u goes nowhere, and may tell the size; give --goal", jump.source);
    } else if (label == (jump.source < jump.target ? SNAKE : LADDER)) {
        fail(line, "the %s %u to %u goes %s; swap its squares or change its name",
             label == SNAKE ? "snake" : "ladder", jump.source, jump.target,
             label == SNAKE ? "up" : "down");
    } else if (jump.source == 0 && !list->start_is_given) {
        fail(line,
             "only landing on a square takes its jump; give --start %u to take this one at the "
             "start, or --start 0 not to",
             jump.target);
    }
}

static uint32_t to_square(const char *word, size_t line) {
    size_t digits = strspn(word, "0123456789");
    if (word[0] != '0' && digits <= 3 && strcmp(word + digits, ".000") == 0)
        fail(line, "'%s' may mean %.*s or %.*s000; write it without the point", word, (int)digits,
             word, (int)digits, word);
    return (uint32_t)to_number(word, line, "a square", 0, UINT32_MAX);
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
            squares[count++] = to_square(word, reader->line);
    }
    if (count < 2) fail(reader->line, "a jump needs two squares, its source and its target");
    gridplay_jump jump = {squares[list->target_first], squares[!list->target_first], kind};
    if (jump.source > list->goal || jump.target > list->goal)
        fail(reader->line, "the jump %u to %u is past the goal at %u; see --goal", jump.source,
             jump.target, list->goal);
    refuse_if_unclear(reader->line, jump, label, list);
    return jump;
}

static void refuse_unclear_goal(const JumpList *list) {
    if (list->goal_is_given || list->count == 0) return;
    for (size_t i = 0; i < list->count; i++)
        if (list->jumps[i].source > NEXT_SMALLER_GOAL || list->jumps[i].target > NEXT_SMALLER_GOAL)
            return;
    fail(0, "no jump is past square %d, so the goal may not be %d; give --goal", NEXT_SMALLER_GOAL,
         USUAL_GOAL);
}

// Where the squares 1, 2, 3 and so on each have a row, some people write 0 for no jump.
static void refuse_unclear_zero(const JumpList *list) {
    size_t rows = 0, last = 0, zero_line = 0;
    for (size_t i = 0; i < list->count; i++) {
        gridplay_jump jump = list->jumps[i];
        if (jump.source == 0) continue;
        if (jump.source == jump.target) return;
        rows++;
        if (jump.source > last) last = jump.source;
        if (jump.target == 0 && !zero_line) zero_line = list->lines[i];
    }
    if (zero_line && rows == last && rows > 2)
        fail(zero_line,
             "every square has a row, so 0 may mean no jump; remove such rows, or add the row "
             "'%u %u' if 0 is a square",
             list->goal, list->goal);
}

static void add_jump(Reader *reader, JumpList *list) {
    list->jumps = grow(list->jumps, list->count, sizeof *list->jumps);
    list->lines = grow(list->lines, list->count, sizeof *list->lines);
    list->jumps[list->count] = read_jump(reader, list);
    list->lines[list->count++] = reader->line;
}

// A square that leads to itself has no jump.
static void drop_idle_jumps(JumpList *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (list->jumps[i].source == list->jumps[i].target) continue;
        list->jumps[kept] = list->jumps[i];
        list->lines[kept++] = list->lines[i];
    }
    list->count = kept;
}

static void read_jumps(const char *path, JumpList *list) {
    Reader reader = open_reader(path, SEPARATORS "[]{}:=>", false);
    while (next_line(&reader)) {
        bool hides_number = cut_remark(&reader);
        blank_dashes(reader.rest);
        if (!peek(&reader)) continue;
        if (!is_heading(&reader)) {
            if (list->unknown_line) break;
            add_jump(&reader, list);
        } else if (!read_heading(&reader, list, hides_number)) {
            if (list->count > 0) fail(reader.line, "expected a jump; start a comment with '# '");
            if (!list->unknown_line) list->unknown_line = reader.line;
        }
    }
    if (list->unknown_line)
        fail(list->unknown_line,
             "this header is not understood; keep just two columns and name them 'from' and 'to', "
             "or put '# ' before a title");
    if (list->count == 0 && !list->says_none) expect_line(&reader, "a jump, or 'none'");
    close_reader(&reader);
    refuse_unclear_goal(list);
    refuse_unclear_zero(list);
    drop_idle_jumps(list);
}

#endif
