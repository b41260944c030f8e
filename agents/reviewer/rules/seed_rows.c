/* A seed's rows, compared on the columns that both files have. Their order means nothing. */
#include <string.h>

#include "agents/reviewer/rules.h"
#include "agents/reviewer/seed.h"
#include "lib/base/buf.h"

typedef VEC(size_t) positions;

static const char *row_key(struct arena *arena, const struct csv_row *row, const positions *at)
{
    struct buf key = buf_new(arena);
    vec_each (position, at)
        buf_printf(&key, "%zu:%s", strlen(seed_cell(row, position)), seed_cell(row, position));
    return key.text;
}

/* How many rows of the base have no equal in the working tree, at these columns. */
static size_t count_lost(struct arena *arena, const csv_rows rows[2], const positions at[2])
{
    struct map counts = {0};
    size_t lost = 0;
    for (size_t i = 1; i < rows[HEAD].count; i++) {
        const char *key = row_key(arena, &rows[HEAD].items[i], &at[HEAD]);
        ++*MAP_ENTRY(arena, &counts, key, size_t);
    }
    for (size_t i = 1; i < rows[BASE].count; i++) {
        size_t *count = map_get(&counts, row_key(arena, &rows[BASE].items[i], &at[BASE]));
        if (count && *count)
            --*count;
        else
            lost++;
    }
    return lost;
}

/* The columns whose cells were edited, if the rows stayed in place and kept their keys. */
static strings edited_columns(struct review *review, const struct pair *pair,
                              const struct shape *head, const csv_rows rows[2],
                              const positions at[2])
{
    strings names = {0};
    if (rows[BASE].count != rows[HEAD].count)
        return names;
    vec_each (position, &at[HEAD]) {
        size_t row = 1;
        while (row < rows[HEAD].count &&
               text_equal(seed_cell(&rows[HEAD].items[row], position),
                          seed_cell(&rows[BASE].items[row], at[BASE].items[position_index])))
            row++;
        if (row < rows[HEAD].count)
            vec_push(review->arena, &names, head->columns.items[position].name);
    }
    vec_each (key, &pair->node[HEAD]->keys)
        vec_each (column, &key.columns)
            if (strings_has_nocase(&names, column))
                return (strings){0};
    return names;
}

static void compare(struct review *review, struct arena *scratch, struct pair *pair,
                    const struct shape *const shapes[2], const csv_rows rows[2])
{
    positions at[2] = {0};
    vec_each (old, &shapes[BASE]->columns) {
        const struct shape_column *now = shape_successor(shapes[HEAD], old.name);
        if (now) {
            vec_push(scratch, &at[BASE], old_index);
            vec_push(scratch, &at[HEAD], (size_t)(now - shapes[HEAD]->columns.items));
        }
    }
    size_t lost = count_lost(scratch, rows, at),
           gained = rows[HEAD].count + lost - rows[BASE].count;
    const char *message =
        arena_printf(review->arena, "%zu of its rows went and %zu came", lost, gained);
    strings edited = edited_columns(review, pair, shapes[HEAD], rows, at);
    if (lost && edited.count)
        verdict_give(review, pair,
                     (struct verdict){RULE_SEED_ROWS_CHANGED, SEVERITY_MEDIUM,
                                      arena_printf(review->arena, "%zu of its rows changed in %s",
                                                   lost, columns_in_brief(review->arena, &edited)),
                                      .columns = edited, .damage.values = edited});
    else if (lost)
        verdict_give(review, pair,
                     (struct verdict){RULE_SEED_ROWS_CHANGED, SEVERITY_MEDIUM, message,
                                      .damage.rows = true});
    else if (gained)
        verdict_give(
            review, pair,
            (struct verdict){RULE_SEED_ROWS_ADDED, SEVERITY_LOW, message, .damage.rows = true});
}

void rule_seed_rows(struct review *review, struct pair *pair)
{
    const struct shape *shapes[2];
    if (pair_node(pair)->kind != DBT_SEED || !shapes_to_compare(shapes, review, pair))
        return;
    struct arena *scratch = arena_new();
    struct error err;
    csv_rows rows[2];
    if (seed_read(&rows[BASE], &err, scratch, review, pair, BASE, 0) < 0 ||
        seed_read(&rows[HEAD], &err, scratch, review, pair, HEAD, 0) < 0)
        verdict_give(review, pair,
                     (struct verdict){RULE_UNREADABLE_CHANGE, SEVERITY_MEDIUM,
                                      arena_strdup(review->arena, err.message),
                                      .damage.rows = true});
    else
        compare(review, scratch, pair, shapes, rows);
    arena_free(scratch);
}
