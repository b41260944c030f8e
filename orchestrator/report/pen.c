#include "orchestrator/report/pen.h"

#include <string.h>

#include "lib/base/escape.h"
#include "lib/base/text.h"
#include "orchestrator/report/words.h"

#define TABLE_WIDTH 100
#define LONGEST_CELL 32

static const char *const ink_codes[] = {
    [INK_BOLD] = "1",    [INK_FAINT] = "2", [INK_RED] = "31",     [INK_GREEN] = "32",
    [INK_YELLOW] = "33", [INK_BLUE] = "36", [INK_MAGENTA] = "35",
};

struct pen pen_indented(struct pen pen, int more)
{
    pen.indent += more;
    return pen;
}

static bool at_line_start(struct pen pen)
{
    return !pen.out->length || pen.out->text[pen.out->length - 1] == '\n';
}

static void put_escaped(struct pen pen, enum ink ink, const char *escaped)
{
    if (*escaped && at_line_start(pen))
        buf_printf(pen.out, "%*s", pen.indent, "");
    if (*escaped && pen.colour && ink != INK_PLAIN)
        buf_printf(pen.out, "\x1b[%sm%s\x1b[0m", ink_codes[ink], escaped);
    else
        buf_add(pen.out, escaped);
}

void pen_put(struct pen pen, enum ink ink, const char *format, ...)
{
    struct arena *arena = pen.out->arena;
    va_list arguments;
    va_start(arguments, format);
    put_escaped(pen, ink, escape_terminal(arena, arena_vprintf(arena, format, arguments)));
    va_end(arguments);
}

void pen_end(struct pen pen)
{
    size_t length = pen.out->length;
    while (length && pen.out->text[length - 1] == ' ')
        length--;
    buf_truncate(pen.out, length);
    buf_add_char(pen.out, '\n');
}

void pen_line(struct pen pen, enum ink ink, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    pen_put(pen, ink, "%s", arena_vprintf(pen.out->arena, format, arguments));
    va_end(arguments);
    pen_end(pen);
}

void pen_gap(struct pen pen)
{
    if (pen.out->length > 1 && pen.out->text[pen.out->length - 2] != '\n')
        pen_end(pen);
}

static enum ink diff_ink(enum diff_part part)
{
    static const enum ink inks[] = {[DIFF_CONTEXT] = INK_PLAIN,
                                    [DIFF_FILE] = INK_BOLD,
                                    [DIFF_HUNK] = INK_BLUE,
                                    [DIFF_REMOVED] = INK_RED,
                                    [DIFF_ADDED] = INK_GREEN};
    return inks[part];
}

void pen_block(struct pen pen, enum ink ink, const char *text)
{
    strings lines = words_lines(pen.out->arena, text);
    vec_each (line, &lines) {
        put_escaped(pen, ink, line);
        pen_end(pen);
    }
    if (!at_line_start(pen))
        pen_end(pen);
}

void pen_diff(struct pen pen, const char *diff)
{
    strings lines = words_lines(pen.out->arena, diff);
    vec_each (line, &lines) {
        put_escaped(pen, diff_ink(words_diff_part(line)), line);
        pen_end(pen);
    }
}

struct table {
    struct pen pen;
    size_t *widths;
    size_t count, shown; /* columns */
};

static const char *cell_text(struct pen pen, const cJSON *cell)
{
    struct arena *arena = pen.out->arena;
    const char *text = words_cell(arena, cell);
    return escape_terminal(arena, pen.wide ? text : text_shorten(arena, text, LONGEST_CELL));
}

static void widen(struct table *table, const cJSON *rows)
{
    json_each (row, rows) {
        const cJSON *cell = json_first(row);
        for (size_t i = 0; cell && i < table->count; i++, cell = cell->next) {
            size_t width = escape_width(cell_text(table->pen, cell));
            table->widths[i] = width > table->widths[i] ? width : table->widths[i];
        }
    }
}

static struct table measure_table(struct pen pen, const cJSON *header, const cJSON *rows)
{
    struct table table = {.pen = pen, .count = json_count(json_first(header)), .shown = 1};
    table.widths = NEW_ARRAY(pen.out->arena, size_t, table.count);
    widen(&table, header);
    widen(&table, rows);
    for (size_t width = table.widths[0]; table.shown < table.count; table.shown++) {
        width += 2 + table.widths[table.shown];
        if (width > TABLE_WIDTH && !pen.wide)
            break;
    }
    return table;
}

/* Two narrow lines for names like "orders.id": each table once, above its columns. */
static cJSON *split_header(struct arena *arena, const cJSON *names)
{
    cJSON *header = json_array(arena);
    cJSON *upper = json_put_array(header, NULL), *lower = json_put_array(header, NULL);
    const char *previous = NULL;
    json_each (name, names) {
        const char *text = words_cell(arena, name), *dot = strchr(text, '.');
        if (!dot)
            return NULL;
        const char *table = arena_strndup(arena, text, (size_t)(dot + 1 - text));
        json_put_text(upper, NULL, text_equal(table, previous) ? "" : table);
        json_put_text(lower, NULL, dot + 1);
        previous = table;
    }
    return header;
}

static void put_row(const struct table *table, enum ink ink, const cJSON *row)
{
    const cJSON *cell = json_first(row);
    for (size_t i = 0; cell && i < table->shown; i++, cell = cell->next) {
        const char *text = cell_text(table->pen, cell);
        put_escaped(table->pen, cJSON_IsNull(cell) && ink == INK_PLAIN ? INK_FAINT : ink, text);
        pen_put(table->pen, INK_PLAIN, "%*s", (int)(table->widths[i] - escape_width(text)) + 2, "");
    }
}

static struct table put_header(struct pen pen, const cJSON *names, const cJSON *rows)
{
    struct arena *arena = pen.out->arena;
    cJSON *header = json_array(arena), *split = split_header(arena, names);
    json_put_copy(header, NULL, names);
    struct table table = measure_table(pen, header, rows);
    if (table.shown < table.count && split)
        table = measure_table(pen, header = split, rows);
    json_each (line, header) {
        put_row(&table, INK_BOLD, line);
        if (table.shown < table.count && !line->next)
            pen_put(pen, INK_FAINT, "(%zu more with -v)", table.count - table.shown);
        pen_end(pen);
    }
    return table;
}

void pen_table(struct pen pen, const cJSON *sample)
{
    const cJSON *names = json_get(sample, "columns"), *rows = json_get(sample, "rows");
    if (!json_first(names) || !json_first(rows))
        return;
    struct table table = put_header(pen, names, rows);
    const cJSON *mark = json_first(json_get(sample, "marks"));
    json_each (row, rows) {
        const char *note = cJSON_GetStringValue(mark);
        enum ink ink = words_marks_dropped(note) ? INK_RED : INK_YELLOW;
        put_row(&table, note ? ink : INK_PLAIN, row);
        if (note)
            pen_put(pen, ink, "← %s", note);
        pen_end(pen);
        mark = mark ? mark->next : NULL;
    }
}
