#include "lib/base/csv.h"

#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"

struct reader {
    struct arena *arena;
    const char *at;
    int line;
    char stops[4];
};

/* False when the text ends before the closing quote. */
static bool read_quoted(struct buf *cell, struct reader *reader)
{
    for (reader->at++; *reader->at; reader->at++) {
        if (*reader->at == '"' && *++reader->at != '"')
            return true;
        reader->line += *reader->at == '\n';
        if (!text_starts_with(reader->at, "\r\n"))
            buf_add_char(cell, *reader->at);
    }
    return false;
}

static int read_cell(const char **cell, struct error *err, struct reader *reader)
{
    const char *quoted = NULL;
    if (*reader->at == '"') {
        struct buf inside = buf_new(reader->arena);
        int line = reader->line;
        if (!read_quoted(&inside, reader))
            return error_set(err, "the quote on line %d is never closed", line);
        quoted = inside.text;
    }
    size_t length = strcspn(reader->at, reader->stops);
    const char *bare = length ? arena_strndup(reader->arena, reader->at, length) : NULL;
    reader->at += length;
    *cell = quoted && bare ? arena_printf(reader->arena, "%s%s", quoted, bare)
            : quoted       ? quoted
                           : bare;
    return 0;
}

int csv_parse(csv_rows *rows, struct error *err, struct arena *arena, const char *text,
              char separator, size_t limit)
{
    struct reader reader = {arena, text_without_bom(text), 1, {'\r', '\n', separator}};
    *rows = (csv_rows){0};
    while (*reader.at && (!limit || rows->count < limit)) {
        struct csv_row row = {.line = reader.line};
        for (;; reader.at++) {
            const char *cell = NULL;
            if (read_cell(&cell, err, &reader) < 0)
                return -1;
            vec_push(arena, &row.cells, cell);
            if (*reader.at != separator)
                break;
        }
        if (row.cells.count > 1 || row.cells.items[0])
            vec_push(arena, rows, row);
        reader.at += text_starts_with(reader.at, "\r\n") ? 2 : *reader.at != '\0';
        reader.line++;
    }
    return 0;
}
