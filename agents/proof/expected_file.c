#include "agents/proof/expected_file.h"

#include <string.h>

#include "agents/proof/cell.h"
#include "lib/base/csv.h"
#include "lib/base/escape.h"
#include "lib/base/map.h"
#include "lib/base/text.h"

#define KEY_MARK "(key)"
/* A title and notes may stand above the header. */
enum { HEADER_SEARCH_ROWS = 20 };

struct sheet {
    struct arena *arena;
    const columns *of_model;
    struct map by_heading;
    char separator;
    size_t header_at;
    bool padded;     /* the header has spaces around its names, so the cells have too */
    VEC(int) places; /* for each cell of a row, its column in the result, or one of the next two */
    VEC(int) lines;  /* of each row of the result */
};
enum { PLACE_BLANK = -1, PLACE_UNKNOWN = -2 };

/* "Order ID" heads order_id. */
static const char *fold_heading(struct arena *arena, const char *heading)
{
    strings words = text_split(arena, text_lower(arena, heading), " _-\t\r\n");
    return strings_join(arena, &words, "_");
}

static const char *heading_name(bool *is_key, struct arena *arena, const char *cell)
{
    char *name = text_trim(arena, cell ? cell : "");
    *is_key = text_ends_with(text_lower(arena, name), KEY_MARK);
    name[strlen(name) - (*is_key ? strlen(KEY_MARK) : 0)] = '\0';
    return text_trim(arena, name);
}

static const struct column *headed_column(const struct sheet *sheet, const char *name)
{
    const struct column *exact = map_get(&sheet->by_heading, name);
    int at = exact || strlen(name) < 64 ? -1 : columns_find(sheet->of_model, name); /* cut short */
    if (exact || at >= 0)
        return exact ? exact : &sheet->of_model->items[at];
    return map_get(&sheet->by_heading, fold_heading(sheet->arena, name));
}

/* The header is the row, under any separator, that names the most columns of the model. */
static int find_header(struct error *err, struct sheet *sheet, const char *text)
{
    size_t most = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        csv_rows rows;
        csv_parse(&rows, err, sheet->arena, text, *separator, HEADER_SEARCH_ROWS);
        vec_each (row, &rows) {
            size_t named = 0;
            bool is_key;
            vec_each (cell, &row.cells)
                named += headed_column(sheet, heading_name(&is_key, sheet->arena, cell)) != NULL;
            if (named > most) {
                most = named;
                sheet->separator = *separator;
                sheet->header_at = row_index;
            }
        }
    }
    if (most)
        return 0;
    error_format(err, "no row names a column of the model");
    return error_hint(err, "Start the file with a header, such as: %s",
                      sheet->of_model->count ? sheet->of_model->items[0].name : "id");
}

static int read_header(struct expected *expected, struct error *err, struct sheet *sheet,
                       const struct csv_row *header)
{
    struct arena *arena = sheet->arena;
    struct map seen = {0};
    vec_each (cell, &header->cells) {
        bool is_key;
        const char *name = heading_name(&is_key, arena, cell);
        const struct column *column = headed_column(sheet, name);
        sheet->padded |= *name && strlen(text_trim(arena, cell)) != strlen(cell);
        if (!column) {
            vec_push(arena, &sheet->places, *name ? PLACE_UNKNOWN : PLACE_BLANK);
            if (*name && *name != '#')
                vec_push(arena, &expected->unknown, name);
            continue;
        }
        if (!map_add_once(arena, &seen, column->name)) {
            error_format(err, "line %d names column \"%s\" twice", header->line, column->name);
            return error_hint(err, "Remove one of them.");
        }
        vec_push(arena, &sheet->places, (int)expected->rows.columns.count);
        vec_push(arena, &expected->rows.columns, *column);
        if (is_key)
            vec_push(arena, &expected->keys, column->name);
    }
    return 0;
}

static bool is_blank(const char *cell)
{
    return !cell || !cell[strspn(cell, " \t")];
}

static bool is_ellipsis(const char *text)
{
    return TEXT_IS_ANY(text, "...", "\u2026");
}

/* Notes aside: "" for a blank row, its one value if it has only one, and else NULL. */
static const char *lone_value(const struct sheet *sheet, const struct csv_row *row)
{
    struct arena *arena = sheet->arena;
    const char *lone = "";
    vec_each (cell, &row->cells) {
        bool is_note =
            cell_index < sheet->places.count && sheet->places.items[cell_index] == PLACE_UNKNOWN;
        if (is_blank(cell) || (is_note && !is_ellipsis(text_trim(arena, cell))))
            continue;
        if (*lone && !text_equal(lone, text_trim(arena, cell)))
            return NULL;
        lone = text_trim(arena, cell);
    }
    return lone;
}

static int read_row(struct expected *expected, struct error *err, struct sheet *sheet,
                    const struct csv_row *row)
{
    const char *lone = lone_value(sheet, row);
    if (lone && (is_ellipsis(lone) || TEXT_IS_ANY(lone, "", "```"))) {
        expected->partial |= is_ellipsis(lone);
        return 0;
    }
    struct rows *rows = &expected->rows;
    vec_each (cell, &row->cells) {
        int place =
            cell_index < sheet->places.count ? sheet->places.items[cell_index] : PLACE_BLANK;
        if (place == PLACE_BLANK && !is_blank(cell)) {
            error_format(err, "line %d has a value in cell %zu, which has no heading", row->line,
                         cell_index + 1);
            return error_hint(err,
                              "Name that column, or put quotes around a value that holds '%c'.",
                              sheet->separator);
        }
        if (place >= 0)
            rows->values[rows->count * rows->columns.count + (size_t)place] =
                cell && sheet->padded ? text_trim(sheet->arena, cell) : cell;
    }
    vec_push(sheet->arena, &sheet->lines, row->line);
    rows->count++;
    return 0;
}

/* How the file writes what can be read in two ways, as its first telling value shows. */
struct style {
    char mark;
    enum date_order order;
};

static void learn_style(struct style *style, const struct rows *rows, size_t column)
{
    enum type_family family = type_family_of(rows->columns.items[column].type);
    for (size_t row = 0; row < rows->count; row++) {
        const char *text = rows_text(rows, row, column);
        if (text && !style->mark && type_family_is_number(family))
            style->mark = number_decimal_mark(text);
        if (text && !style->order && type_family_is_temporal(family))
            style->order = moment_order(text);
    }
}

/* With nothing to go by, 1,234 is grouped in a column of integers, and 1.234 is a decimal unless
 * the file has the semicolons of a spreadsheet that writes decimal commas. */
static char usual_mark(const struct sheet *sheet, enum type_family family, const char *text)
{
    if (!strchr(text, ',') && sheet->separator != ';')
        return '.';
    if (family != TYPE_INTEGER)
        return 0;
    return strchr(text, ',') ? '.' : ',';
}

static enum cell_reading read_number(const char **value, const struct sheet *sheet,
                                     struct style style, enum type_family family)
{
    char mark = (char)(style.mark ? style.mark : usual_mark(sheet, family, *value));
    enum cell_reading reading = number_read(value, sheet->arena, *value, mark);
    /* A spreadsheet saves a long id as 1.23457E+11, and its digits are lost. */
    bool shortened = family == TYPE_INTEGER && strchr(*value, 'e') && strchr(*value, '.');
    return shortened ? READ_INVALID : reading;
}

static enum cell_reading read_value(const char **value, const struct sheet *sheet,
                                    struct style style, enum type_family family)
{
    if (!*value || !(type_family_is_number(family) || type_family_is_temporal(family) ||
                     family == TYPE_BOOLEAN))
        return READ_OK;
    *value = text_trim(sheet->arena, *value);
    if (TEXT_IS_ANY(*value, "", "null", "none", "na", "n/a", "#n/a", "\\N")) {
        *value = NULL;
        return READ_OK;
    }
    if (type_family_is_number(family))
        return read_number(value, sheet, style, family);
    if (type_family_is_temporal(family))
        return moment_read(value, sheet->arena, *value, style.order);
    bool truth = TEXT_IS_ANY(*value, "true", "t", "yes", "y", "1");
    if (!truth && !TEXT_IS_ANY(*value, "false", "f", "no", "n", "0"))
        return READ_INVALID;
    *value = truth ? "true" : "false";
    return READ_OK;
}

static int refuse_value(struct error *err, struct arena *arena, int line,
                        const struct column *column, const char *text, enum cell_reading reading)
{
    enum type_family family = type_family_of(column->type);
    error_format(err, "line %d has \"%s\" for %s, which %s %s", line, text_shorten(arena, text, 40),
                 column->name, reading == READ_AMBIGUOUS ? "could be more than one" : "is no",
                 text_lower(arena, column->type));
    if (type_family_is_temporal(family))
        return error_hint(err, "Write it like 2024-01-31, or 2024-01-31 14:30:00.");
    if (type_family_is_number(family))
        return error_hint(err, "Write every digit, with no grouping, and save the file with commas "
                               "between cells: 1234.5.");
    return error_hint(err, "Write true or false.");
}

static int read_values(struct rows *rows, struct error *err, const struct sheet *sheet)
{
    size_t width = rows->columns.count;
    struct style of_file = {0};
    for (size_t column = 0; column < width; column++)
        learn_style(&of_file, rows, column);
    for (size_t column = 0; column < width; column++) {
        enum type_family family = type_family_of(rows->columns.items[column].type);
        struct style style = {0};
        learn_style(&style, rows, column);
        style = (struct style){(char)(style.mark ? style.mark : of_file.mark),
                               style.order ? style.order : of_file.order};
        vec_each (line, &sheet->lines) {
            const char **value = &rows->values[line_index * width + column], *written = *value;
            enum cell_reading reading = read_value(value, sheet, style, family);
            if (reading != READ_OK)
                return refuse_value(err, sheet->arena, line, &rows->columns.items[column], written,
                                    reading);
        }
    }
    return 0;
}

static void index_headings(struct sheet *sheet)
{
    const columns *of_model = sheet->of_model;
    for (size_t i = of_model->count; i-- > 0;)
        map_put(sheet->arena, &sheet->by_heading,
                fold_heading(sheet->arena, of_model->items[i].name), &of_model->items[i]);
    for (size_t i = 0; i < of_model->count; i++)
        map_put(sheet->arena, &sheet->by_heading, of_model->items[i].name, &of_model->items[i]);
}

int expected_parse(struct expected *expected, struct error *err, struct arena *arena,
                   const char *text, size_t length, const columns *of_model)
{
    struct sheet sheet = {.arena = arena, .of_model = of_model};
    csv_rows lines;
    *expected = (struct expected){0};
    if (strlen(text) != length || strstr(escape_printed_json(arena, text), "\\ufffd")) {
        error_format(err, "it is not UTF-8 text");
        return error_hint(err, "Save it as \"CSV UTF-8\".");
    }
    index_headings(&sheet);
    if (find_header(err, &sheet, text) < 0)
        return -1;
    if (csv_parse(&lines, err, arena, text, sheet.separator, 0) < 0)
        return error_hint(err, "Close it. A quote inside a value is written twice.");
    if (read_header(expected, err, &sheet, &lines.items[sheet.header_at]) < 0)
        return -1;
    size_t height = lines.count - sheet.header_at - 1, width = expected->rows.columns.count;
    if (height > EXPECTED_LIMIT_ROWS || height * width > EXPECTED_LIMIT_BYTES) {
        error_format(err, "it has %zu rows of %zu cells, and the limit is %d rows or %zu cells",
                     height, width, EXPECTED_LIMIT_ROWS, EXPECTED_LIMIT_BYTES);
        return error_hint(err, "Keep a few rows, and record the rest with `dbt-workflow pin`.");
    }
    expected->rows.values = NEW_ARRAY(arena, const char *, height *width);
    for (size_t i = sheet.header_at + 1; i < lines.count; i++)
        if (read_row(expected, err, &sheet, &lines.items[i]) < 0)
            return -1;
    return read_values(&expected->rows, err, &sheet);
}
