// Reads text a line and a word at a time, skipping blank lines and counting them all.
#ifndef READER_H
#define READER_H

#include "program.h"

#include <errno.h>

#define SPACES " \t\f\v"
// What a spreadsheet puts between and around its cells.
#define SPREADSHEET SPACES ",;\""

typedef struct {
    FILE *file;
    const char *separators;
    // The character that starts a comment, or 0.
    char comment;
    // The current line, counted from 1, and what is left of it.
    size_t line;
    char *text, *rest;
    size_t capacity;
} Reader;

// Reads standard input if the path is NULL or "-".
static inline Reader open_reader(const char *path, const char *separators, char comment) {
    FILE *file = path && strcmp(path, "-") != 0 ? fopen(path, "rb") : stdin;
    if (!file) fail(0, "cannot open %s: %s", path, strerror(errno));
    return (Reader){.file = file, .separators = separators, .comment = comment};
}

static inline void close_reader(Reader *reader) {
    if (reader->file != stdin) fclose(reader->file);
    free(reader->text);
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
            reader->text[length++] = ends || byte == reader->comment ? 0 : (char)byte;
            if (ends) break;
        }
        if (byte == '\r' && (byte = getc(reader->file)) != '\n') ungetc(byte, reader->file);
        reader->rest = reader->text + (strncmp(reader->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
        if (reader->rest[strspn(reader->rest, reader->separators)]) return true;
    }
    if (ferror(reader->file)) fail(0, "cannot read the input: %s", strerror(errno));
    return false;
}

static inline void expect_line(Reader *reader, const char *what) {
    if (next_line(reader)) return;
    fail(reader->line + 1, "the input %s; expected %s", reader->line ? "ends" : "is empty", what);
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
