#include "agents/facts/seed_rows.h"

#include "lib/base/csv.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/warehouse/values.h"

/* The whole file goes into one statement. */
#define SEED_LIMIT ((size_t)2 << 20)

/* dbt reads an empty cell and the word null as NULL. */
static const char *loaded_value(const struct csv_row *row, size_t column)
{
    const char *cell = column < row->cells.count ? row->cells.items[column] : NULL;
    return !cell || !*cell || text_equal_nocase(cell, "null") ? NULL : cell;
}

int seed_file_query(const char **sql, struct error *err, struct subject *seed)
{
    struct arena *arena = seed->arena;
    const char *path = path_join(arena, seed->workspace->dir, seed->node->file);
    const char *text = seed->node->is_root ? file_read(NULL, err, arena, path, SEED_LIMIT) : NULL;
    const char *delimiter = json_text_or(dbt_node_config(arena, seed->node), "delimiter", ",");
    csv_rows file;
    *sql = NULL;
    if (!seed->node->is_root)
        return error_set(err, "it belongs to a package");
    if (!text || csv_parse(&file, err, arena, text, *delimiter, 0) < 0)
        return -1;
    const columns *table = &seed->relation->columns;
    if (!file.count || !table->count || file.items[0].cells.count != table->count)
        return 0;
    struct rows rows = {.count = file.count - 1};
    vec_each (heading, &file.items[0].cells) {
        int index = heading ? columns_find(table, text_trim(arena, heading)) : -1;
        if (index < 0)
            return 0;
        vec_push(arena, &rows.columns, table->items[index]);
    }
    strings values = {0};
    for (size_t row = 1; row < file.count; row++)
        for (size_t column = 0; column < table->count; column++)
            vec_push(arena, &values, loaded_value(&file.items[row], column));
    rows.values = values.items;
    *sql = sql_of_rows(seed->speller, &rows);
    return 0;
}
