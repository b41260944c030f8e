#include "lib/warehouse/values.h"

#include "lib/base/buf.h"

/* Past the last row, all are NULL. */
static const char *texts_of_row(const struct speller *speller, const struct rows *rows, size_t row,
                                const strings *names)
{
    strings cells = {0};
    vec_each (name, names) {
        const char *text = row < rows->count ? rows_text(rows, row, name_index) : NULL;
        const char *cell = text ? spell_text(speller, text) : "null";
        vec_push(speller->arena, &cells,
                 speller->dialect->lacks_values && !row
                     ? SPELL(speller, NAMED, SPELL(speller, TEXT, cell), name)
                     : cell);
    }
    return spell_list(speller, &cells);
}

const char *sql_of_rows(const struct speller *speller, const struct rows *rows)
{
    strings names = {0}, items = {0};
    vec_each (column, &rows->columns) {
        const char *name = spell_quoted(speller, column.name);
        vec_push(speller->arena, &names, name);
        vec_push(speller->arena, &items,
                 SPELL(speller, NAMED, SPELL(speller, CAST, name, column.type), name));
    }
    bool is_union = speller->dialect->lacks_values;
    struct buf given = buf_new(speller->arena);
    /* Neither kind of list can be empty. */
    for (size_t row = 0; row < rows->count || !row; row++) {
        buf_separate(&given, is_union ? " union all " : ", ");
        buf_printf(&given, is_union ? "select %s" : "(%s)",
                   texts_of_row(speller, rows, row, &names));
    }
    const char *from = is_union
                           ? SPELL(speller, SUBQUERY, given.text, "_given")
                           : SPELL(speller, GIVEN_ROWS, given.text, spell_list(speller, &names));
    return arena_printf(speller->arena, "select %s from %s%s", spell_list(speller, &items), from,
                        rows->count ? "" : " where false");
}
