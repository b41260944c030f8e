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

static const char *cell_text(struct arena *arena, const cJSON *cell)
{
    return escape_terminal(arena, text_shorten(arena, words_cell(arena, cell), LONGEST_CELL));
}

static void widen(size_t *widths, size_t count, struct arena *arena, const cJSON *row)
{
    const cJSON *cell = json_first(row);
    for (size_t i = 0; cell && i < count; i++, cell = cell->next) {
        size_t width = escape_width(cell_text(arena, cell));
        widths[i] = width > widths[i] ? width : widths[i];
    }
}

static void put_row(struct pen pen, enum ink ink, const cJSON *row, const size_t *widths,
                    size_t count)
{
    const cJSON *cell = json_first(row);
    for (size_t i = 0; cell && i < count; i++, cell = cell->next) {
        const char *text = cell_text(pen.out->arena, cell);
        put_escaped(pen, cJSON_IsNull(cell) && ink == INK_PLAIN ? INK_FAINT : ink, text);
        pen_put(pen, INK_PLAIN, "%*s", (int)(widths[i] - escape_width(text)) + 2, "");
    }
}

void pen_table(struct pen pen, const cJSON *sample)
{
    const cJSON *names = json_get(sample, "columns");
    const cJSON *rows = json_get(sample, "rows");
    size_t count = json_count(names);
    if (!count || !json_first(rows))
        return;
    size_t *widths = NEW_ARRAY(pen.out->arena, size_t, count);
    widen(widths, count, pen.out->arena, names);
    json_each (row, rows)
        widen(widths, count, pen.out->arena, row);
    size_t shown = 1;
    for (size_t width = widths[0]; shown < count && width + 2 + widths[shown] <= TABLE_WIDTH;)
        width += 2 + widths[shown++];

    put_row(pen, INK_BOLD, names, widths, shown);
    if (shown < count)
        pen_put(pen, INK_FAINT, "(%s)",
                words_count(pen.out->arena, (int64_t)(count - shown), "more column"));
    pen_end(pen);
    const cJSON *mark = json_first(json_get(sample, "marks"));
    json_each (row, rows) {
        const char *note = cJSON_GetStringValue(mark);
        enum ink ink = text_equal(note, "dropped") ? INK_RED : INK_YELLOW;
        put_row(pen, note ? ink : INK_PLAIN, row, widths, shown);
        if (note)
            pen_put(pen, ink, "← %s", note);
        pen_end(pen);
        mark = mark ? mark->next : NULL;
    }
}
