/* The shape of a seed. A column's value is its content, so a new header alone is a rename. */
#include <string.h>

#include "agents/reviewer/seed.h"
#include "agents/reviewer/term.h"
#include "lib/base/digest.h"
#include "lib/base/file.h"
#include "lib/base/text.h"

enum { ROWS_SAMPLED = 200 };
#define SEED_LIMIT ((size_t)256 << 20)

const char *seed_cell(const struct csv_row *row, size_t column)
{
    return column < row->cells.count && row->cells.items[column] ? row->cells.items[column] : "";
}

int seed_read(csv_rows *rows, struct error *err, struct arena *arena, const struct review *review,
              const struct pair *pair, enum side side, size_t limit)
{
    const struct dbt_node *node = pair->node[side];
    const struct changed_file *changed = map_get(&review->files_by_name, node->file);
    if (!node->is_root)
        return error_set(err, "it belongs to a package");
    bool is_as_on_disk =
        pair_is_whole(pair) && text_equal(node->checksum, pair->node[HEAD]->checksum);
    if (side == BASE && (changed ? !changed->old_text : !is_as_on_disk))
        return error_set(err, "its file at the base is too large or not at hand");
    const char *text =
        side == BASE && changed
            ? changed->old_text
            : file_read(NULL, err, arena, path_join(arena, review->project_dir, node->file),
                        SEED_LIMIT);
    const char *delimiter = node_setting(arena, node, "delimiter");
    if (!text || csv_parse(rows, err, arena, text, *(*delimiter ? delimiter : ","), limit) < 0)
        return -1;
    return rows->count ? 0 : error_set(err, "its file is empty");
}

/* Only whole numbers are told apart: they are what a cast most often widens. */
static const char *content_type(const csv_rows *rows, size_t column)
{
    for (size_t i = 1; i < rows->count; i++) {
        const char *cell = seed_cell(&rows->items[i], column);
        if (cell[strspn(cell, "-0123456789")] || (*cell && strchr(cell + 1, '-')))
            return NULL;
    }
    return rows->count > 1 ? "integer" : NULL;
}

static struct term content_term(struct arena *arena, const csv_rows *rows, size_t column,
                                const char *declared_type)
{
    struct term term = {.type = content_type(rows, column)};
    for (size_t i = 1; i < rows->count; i++) {
        const char *cell = seed_cell(&rows->items[i], column);
        term.value += digest_64(cell, strlen(cell));
    }
    if (declared_type)
        term.type = arena_strdup(arena, declared_type);
    return term;
}

struct shape *shape_read_seed(struct review *review, struct pair *pair, enum side side)
{
    struct arena *arena = review->arena, *scratch = arena_new();
    struct shape *shape = NEW(arena, struct shape);
    const cJSON *types = json_get(dbt_node_config(scratch, pair->node[side]), "column_types");
    csv_rows rows;
    struct error err;
    if (seed_read(&rows, &err, scratch, review, pair, side, ROWS_SAMPLED) < 0) {
        *shape = (struct shape){.unreadable = arena_strdup(arena, err.message), .is_open = true};
    } else {
        for (size_t i = 0; i < rows.items[0].cells.count; i++) {
            const char *name = text_trim(arena, seed_cell(&rows.items[0], i));
            struct term term = content_term(arena, &rows, i, json_text(types, name));
            vec_push(arena, &shape->columns,
                     (struct shape_column){.name = name, .text = name, .term = term});
        }
    }
    arena_free(scratch);
    return shape;
}
