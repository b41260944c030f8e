#include "lib/sql/trail.h"

#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/inspect.h"

enum { TRAIL_LIMIT = 32 };

static const char *number_name(struct arena *arena, const struct source *table)
{
    return arena_printf(arena, "_row_%zu", table->span.start);
}

static const char *qualified(struct arena *arena, const struct source *table, const char *name)
{
    return table->name
               ? arena_printf(arena, "%s.%s",
                              sql_plain_name(arena, table->owner->sql->syntax, table->name), name)
               : name;
}

const char *trail_number_peers(struct arena *arena, patches *list, const struct source *table,
                               const strings *keys, const patches *changes)
{
    const char *name = number_name(arena, table);
    strings window = {0};
    if (keys->count)
        vec_push(arena, &window,
                 arena_printf(arena, "partition by %s", strings_join(arena, keys, ", ")));
    if (table->owner->sql->syntax->numbering_needs_order)
        vec_push(arena, &window, "order by null");
    patch_replace(arena, list, table->span,
                  arena_printf(arena, "(select *, row_number() over (%s) as %s from %s) as %s",
                               strings_join(arena, &window, " "), name,
                               patches_apply(arena, table->owner->sql->text, table->span, changes),
                               table->name
                                   ? sql_plain_name(arena, table->owner->sql->syntax, table->name)
                                   : arena_printf(arena, "_table_%zu", table->span.start)));
    return qualified(arena, table, name);
}

const char *trail_number_rows(struct arena *arena, patches *list, const struct source *table,
                              const patches *changes)
{
    return trail_number_peers(arena, list, table, &(strings){0}, changes);
}

bool source_is_lateral(struct arena *arena, const struct source *source)
{
    if (source->kind == SOURCE_JOIN)
        return source_is_lateral(arena, source->left) || source_is_lateral(arena, source->right);
    vec_each (arg, &source->args)
        if (expr_fields(arena, arg).count)
            return true;
    return !span_known(source->span) || (source->query && source->query->is_correlated);
}

static void add_value_fields(struct arena *arena, fields *list, const struct expr *expr)
{
    if (expr->field)
        vec_push(arena, list, expr->field);
    else if (expr->output && expr->output->expr)
        add_value_fields(arena, list, expr->output->expr);
    vec_each (arg, &expr->args) {
        bool is_condition =
            expr->kind == EXPR_CASE && arg_index % 2 == 0 && arg_index + 1 < expr->args.count;
        if (!is_condition)
            add_value_fields(arena, list, arg);
    }
}

static void add_output_fields(struct arena *arena, fields *list, const struct output *output)
{
    if (output->field)
        vec_push(arena, list, output->field);
    else if (output->expr)
        add_value_fields(arena, list, output->expr);
}

static struct source *only_table(const fields *list)
{
    vec_each (field, list)
        if (field->twin || field->source != list->items[0]->source)
            return NULL;
    return list->count ? list->items[0]->source : NULL;
}

/* Leaves in `level` the fields of the last table that the value is made from. */
static void extend_trail(sources *trail, fields *level, struct arena *arena)
{
    for (struct source *table; (table = only_table(level)) && !source_is_lateral(arena, table);) {
        vec_push(arena, trail, table);
        const struct query *query = table->query;
        if (!query || !query_keeps_rows(query) || !span_known(query->clauses[CLAUSE_SELECT]))
            return;
        fields below = {0};
        vec_each (field, level) {
            if (!field->output || field->output->reads_many_rows)
                return;
            add_output_fields(arena, &below, field->output);
        }
        *level = below;
    }
    level->count = 0;
}

sources trail_of_value(struct arena *arena, struct expr *value)
{
    sources trail = {0};
    fields level = {0};
    add_value_fields(arena, &level, value);
    extend_trail(&trail, &level, arena);
    return trail;
}

static bool is_union_of_selects(const struct query *query)
{
    if (!query || !text_equal(query->set_operator, "union") || !query->set_all ||
        query->set_by_name || query->is_open ||
        (query->cte && query->cte->owner->has_recursive_ctes))
        return false;
    vec_each (branch, &query->branches)
        if (!span_known(branch->clauses[CLAUSE_SELECT]))
            return false;
    return true;
}

static void add_trails(trails *found, struct arena *arena, const sources *above, fields level)
{
    sources trail = {0};
    vec_push_all(arena, &trail, above);
    extend_trail(&trail, &level, arena);
    if (trail.count == above->count || found->count == TRAIL_LIMIT)
        return;
    vec_push(arena, found, trail);
    const struct query *query = trail.items[trail.count - 1]->query;
    if (!is_union_of_selects(query))
        return;
    vec_each (branch, &query->branches) {
        fields below = {0};
        bool keeps_rows = query_keeps_rows(branch);
        vec_each (field, &level) {
            const struct output *output =
                field->output && branch_index < field->output->branches.count
                    ? field->output->branches.items[branch_index]
                    : NULL;
            keeps_rows = keeps_rows && output && !output->reads_many_rows;
            if (keeps_rows)
                add_output_fields(arena, &below, output);
        }
        if (keeps_rows)
            add_trails(found, arena, &trail, below);
    }
}

trails trails_of_value(struct arena *arena, struct expr *value)
{
    trails found = {0};
    fields level = {0};
    add_value_fields(arena, &level, value);
    add_trails(&found, arena, &(sources){0}, level);
    return found;
}

/* The number comes last in every branch, and is NULL in those that do not read the table. */
static void carry_through_union(struct arena *arena, patches *list, const struct query *query,
                                const struct source *table, const char *name)
{
    vec_each (branch, &query->branches) {
        if (branch != table->owner) {
            edit_add_item(arena, list, branch, NULL,
                          arena_printf(arena, "cast(null as bigint) as %s", name), NULL);
        } else if (edit_star_covers(branch, table)) {
            strings names = {0};
            vec_each (output, &branch->outputs)
                vec_push(arena, &names,
                         sql_plain_name(arena, table->owner->sql->syntax, output->name));
            patch_before(arena, list, branch->span,
                         arena_printf(arena, "select %s, %s from (",
                                      strings_join(arena, &names, ", "), name));
            patch_after(arena, list, branch->span, ") as _branch");
        } else {
            edit_add_item(arena, list, branch, NULL, qualified(arena, table, name), NULL);
        }
    }
}

const char *trail_carry_number(struct arena *arena, patches *list, const sources *trail)
{
    const struct source *last = trail->items[trail->count - 1];
    const char *name = number_name(arena, last);
    trail_number_rows(arena, list, last, NULL);
    for (size_t i = trail->count - 1; i > 0; i--) {
        const struct source *table = trail->items[i];
        if (trail->items[i - 1]->query->set_operator)
            carry_through_union(arena, list, trail->items[i - 1]->query, table, name);
        else if (!edit_star_covers(table->owner, table))
            edit_add_item(arena, list, table->owner, NULL, qualified(arena, table, name), NULL);
    }
    return qualified(arena, trail->items[0], name);
}
