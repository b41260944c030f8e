/* A column that is dropped or renamed. By itself that is low; whoever reads it makes it high. */
#include "agents/reviewer/rules.h"

/* A `*` that loses what its parent lost is reached by the parent's verdict. */
static bool is_inherited(const struct pair *pair, const struct shape *base, const char *name)
{
    const struct term *term = &shape_column(base, name)->term;
    if (pair_was_edited(pair) || !term->is_copy || term->reads.count != 1)
        return false;
    struct column_read read = term->reads.items[0];
    const struct shape *now = read.from ? read.from->shape[HEAD] : NULL;
    return now && !now->is_open && !shape_column(now, read.column);
}

/* The columns that a `*` over an unknown table is known to have given. */
static strings names_in_use(struct review *review, struct pair *pair, const struct shape *base)
{
    strings names = {0};
    vec_each (column, &pair->node[BASE]->columns)
        strings_add_once(review->arena, &names, column.name);
    vec_each (parent, &base->passes)
        vec_each (column, &parent->node[BASE]->columns)
            strings_add_once(review->arena, &names, column.name);
    pairs passers = {0};
    vec_push(review->arena, &passers, pair);
    vec_each (passer, &passers) {
        vec_each (child, &passer->node[BASE]->children) {
            struct pair *reader = pair_of(review, BASE, child);
            if (!pair_has_query(reader))
                continue;
            const struct shape *shape = shape_of(review, reader, BASE);
            vec_each (read, &shape->named)
                if (read.from == passer)
                    strings_add_once(review->arena, &names, read.column);
            if (vec_has(&shape->passes, passer) && !vec_has(&passers, reader))
                vec_push(review->arena, &passers, reader);
        }
    }
    return names;
}

static strings dropped_columns(struct review *review, struct pair *pair,
                               const struct shape *const shapes[2])
{
    strings names = {0}, listed = columns_only_in(review, shapes, BASE);
    vec_each (name, &listed)
        if (!is_inherited(pair, shapes[BASE], name))
            vec_push(review->arena, &names, name);
    if (!shapes[BASE]->is_open)
        return names;
    strings unlisted =
        shapes[HEAD]->is_open ? shapes[HEAD]->excluded : names_in_use(review, pair, shapes[BASE]);
    vec_each (name, &unlisted)
        if (shape_may_have(shapes[BASE], name) && !shape_column(shapes[BASE], name) &&
            !shape_column(shapes[HEAD], name))
            vec_push(review->arena, &names, name);
    return names;
}

static void report(struct review *review, struct pair *pair, enum rule_id rule, strings names,
                   const char *message)
{
    verdict_give(review, pair,
                 (struct verdict){rule, SEVERITY_LOW, message,
                                  .hint = "Keep the old column until nothing reads it.",
                                  .columns = names, .damage.lost = names});
}

/* `select *` became `select a.*`. Of the other table's columns, only those in its YML are known. */
static void report_narrowed_star(struct review *review, struct pair *pair,
                                 const struct shape *const shapes[2])
{
    vec_each (parent, &shapes[BASE]->passes) {
        if (!shapes[HEAD]->passes.count || vec_has(&shapes[HEAD]->passes, parent) ||
            !vec_has(&shapes[HEAD]->inputs, parent))
            continue;
        strings names = {0};
        vec_each (column, &parent->node[BASE]->columns) {
            bool remains = shape_column(shapes[HEAD], column.name);
            vec_each (other, &shapes[HEAD]->passes)
                remains |= dbt_node_column(other->node[HEAD], column.name) != NULL;
            if (!remains && shape_may_have(shapes[BASE], column.name))
                vec_push(review->arena, &names, column.name);
        }
        report(review, pair, RULE_COLUMN_REMOVED, names,
               arena_printf(review->arena, "its `*` no longer gives the columns of %s",
                            parent->node[BASE]->name));
    }
}

void rule_column_removed(struct review *review, struct pair *pair)
{
    struct arena *arena = review->arena;
    const struct shape *shapes[2];
    if (!shapes_to_compare(shapes, review, pair))
        return;
    strings dropped = dropped_columns(review, pair, shapes);
    if (dropped.count)
        report(review, pair, RULE_COLUMN_REMOVED, dropped,
               arena_printf(arena, "it loses %s", columns_in_brief(arena, &dropped)));
    else if (shapes[BASE]->is_open && !shapes[HEAD]->is_open)
        report(review, pair, RULE_COLUMN_REMOVED, dropped,
               "it lists its columns in place of a `*`, and loses any that the list leaves out");
    report_narrowed_star(review, pair, shapes);
    vec_each (column, &shapes[HEAD]->columns) {
        if (!column.former_name || is_inherited(pair, shapes[BASE], column.former_name))
            continue;
        strings old = {0};
        vec_push(arena, &old, column.former_name);
        report(review, pair, RULE_COLUMN_RENAMED, old,
               arena_printf(arena, "column %s is now %s", column.former_name, column.name));
    }
}
