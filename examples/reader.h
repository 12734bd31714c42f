// Reads text a line and a word at a time, skipping blank lines and counting them all.
#ifndef READER_H
#define READER_H

#include "program.h"

#include <errno.h>

// What people and spreadsheets put between and around words.
#define SEPARATORS " \t\f\v,;\"()"

typedef struct {
    FILE *file;
    const char *separators;
    // Whether '#' starts a comment.
    bool has_comments;
    // The current line, counted from 1, and what is left of it.
    size_t line;
    char *text, *rest;
    size_t capacity;
} Reader;

// Reads standard input if the path is NULL or "-".
static inline Reader open_reader(const char *path, const char *separators, bool has_comments) {
    FILE *file = path && strcmp(path, "-") != 0 ? fopen(path, "rb") : stdin;
    if (!file) fail(0, "cannot open %s: %s", path, strerror(errno));
    return (Reader){.file = file, .separators = separators, .has_comments = has_comments};
}

static inline void close_reader(Reader *reader) {
    if (reader->file != stdin) fclose(reader->file);
    free(reader->text);
}

// The first character of the line's next word, or 0.
static inline char peek(const Reader *reader) {
    return reader->rest[strspn(reader->rest, reader->separators)];
}

// A cell such as #N/A, #REF! or #### is no comment: it stands where a value was lost.
static inline void cut_comment(Reader *reader) {
    char *mark = strchr(reader->rest, '#');
    if (!mark) return;
    size_t length = 1 + strspn(mark + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    bool ends_as_error = length > 1 && (mark[length] == '!' || mark[length] == '?');
    if (length == 1) length = strspn(mark, "#");
    bool is_cell = length > 2 && (mark[length] == ',' || mark[length] == ';') &&
                   isdigit((unsigned char)mark[length + 1]);
    if (ends_as_error || is_cell || strncmp(mark, "#N/", 3) == 0)
        fail(reader->line, "'%.*s' is a spreadsheet's error, where a number should be",
             (int)length + ends_as_error, mark);
    *mark = 0;
}

// Moves to the next line that has a word, and returns whether there was one.
static inline bool next_line(Reader *reader) {
    for (int byte; (byte = getc(reader->file)) != EOF;) {
        reader->line++;
        for (size_t length = 0;; byte = getc(reader->file)) {
            if (length == reader->capacity)
                reader->text = resize(reader->text, reader->capacity = 2 * length + 80, 1);
            if (byte == 0) fail(reader->line, "a zero byte; save the file as UTF-8, not UTF-16");
            bool ends = byte == '\n' || byte == '\r' || byte == EOF;
            reader->text[length++] = ends ? 0 : (char)byte;
            if (ends) break;
        }
        if (byte == '\r' && (byte = getc(reader->file)) != '\n') ungetc(byte, reader->file);
        reader->rest = reader->text + (strncmp(reader->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
        if (reader->has_comments) cut_comment(reader);
        if (peek(reader)) return true;
    }
    if (ferror(reader->file)) fail(0, "cannot read the input: %s", strerror(errno));
    return false;
}

static inline void expect_line(Reader *reader, const char *what) {
    if (next_line(reader)) return;
    fail(reader->line + 1, "the input %s; expected %s", reader->line ? "ends" : "is empty", what);
}

// Whether the line is a title or a header row: no word of it starts as a number does.
static inline bool is_heading(const Reader *reader) {
    for (Reader ahead = *reader; peek(&ahead);) {
        ahead.rest += strspn(ahead.rest, ahead.separators);
        if (isdigit((unsigned char)ahead.rest[strspn(ahead.rest, "+-.")])) return false;
        ahead.rest += strcspn(ahead.rest, ahead.separators);
    }
    return true;
}

// The line's next word, or NULL.
static inline char *next_word(Reader *reader) {
    char *word = reader->rest + strspn(reader->rest, reader->separators);
    reader->rest = word + strcspn(word, reader->separators);
    if (*reader->rest) *reader->rest++ = 0;
    return *word ? word : NULL;
}

static inline size_t next_number(Reader *reader, const char *what, size_t least, size_t most) {
    const char *word = next_word(reader);
    if (!word) fail(reader->line, "%s is missing", what);
    return to_number(word, reader->line, what, least, most);
}

static inline void end_line(Reader *reader, const char *after) {
    const char *word = next_word(reader);
    if (word) fail(reader->line, "unexpected '%.40s' after %s", word, after);
}

#endif
