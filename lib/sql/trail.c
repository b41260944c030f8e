#include "lib/sql/trail.h"

#include "lib/sql/edit.h"
#include "lib/sql/inspect.h"
#include "lib/sql/probe.h"

static const char *number_name(struct arena *arena, const struct source *table)
{
    return arena_printf(arena, "_row_%zu", table->span.start);
}

static const char *qualified(struct arena *arena, const struct source *table, const char *name)
{
    return table->name ? arena_printf(arena, "%s.%s", sql_plain_name(arena, table->name), name)
                       : name;
}

const char *trail_number_rows(struct arena *arena, patches *list, const struct source *table,
                              const patches *changes)
{
    const char *name = number_name(arena, table);
    patch_replace(arena, list, table->span,
                  arena_printf(arena, "(select *, row_number() over () as %s from %s) as %s", name,
                               patches_apply(arena, table->owner->sql->text, table->span, changes),
                               table->name ? sql_plain_name(arena, table->name)
                                           : arena_printf(arena, "_table_%zu", table->span.start)));
    return qualified(arena, table, name);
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
        bool is_condition = (expr->kind == EXPR_CASE || expr_is(expr, "if")) &&
                            arg_index % 2 == 0 && arg_index + 1 < expr->args.count;
        if (!is_condition)
            add_value_fields(arena, list, arg);
    }
}

static struct source *only_table(const fields *list)
{
    vec_each (field, list)
        if (field->twin || field->source != list->items[0]->source)
            return NULL;
    return list->count ? list->items[0]->source : NULL;
}

sources trail_of_value(struct arena *arena, struct expr *value)
{
    sources trail = {0};
    fields level = {0};
    add_value_fields(arena, &level, value);
    for (struct source *table; (table = only_table(&level)) && !source_is_lateral(arena, table);) {
        vec_push(arena, &trail, table);
        const struct query *query = table->query;
        if (!query || !query_keeps_rows(query) || !span_known(query->clauses[CLAUSE_SELECT]))
            break;
        fields below = {0};
        vec_each (field, &level) {
            if (!field->output || field->output->reads_many_rows)
                return trail;
            if (field->output->field)
                vec_push(arena, &below, field->output->field);
            else if (field->output->expr)
                add_value_fields(arena, &below, field->output->expr);
        }
        level = below;
    }
    return trail;
}

const char *trail_carry_number(struct arena *arena, patches *list, const sources *trail)
{
    const struct source *last = trail->items[trail->count - 1];
    const char *name = number_name(arena, last);
    trail_number_rows(arena, list, last, NULL);
    for (size_t i = trail->count - 1; i > 0; i--) {
        const struct source *table = trail->items[i];
        if (!edit_star_covers(table->owner, table))
            edit_add_item(arena, list, table->owner, NULL, qualified(arena, table, name), NULL);
    }
    return qualified(arena, trail->items[0], name);
}

const char *trail_probe(struct arena *arena, struct query *query, const patches *cte_changes,
                        const patches *from_changes, const char *items, const char *condition)
{
    const char *from =
        patches_apply(arena, query->sql->text, query->clauses[CLAUSE_FROM], from_changes);
    const char *where =
        query->where ? arena_printf(arena, "(%s) and ", expr_sql(arena, query->where)) : "";
    return probe_at(arena, query, cte_changes,
                    arena_printf(arena, "select %s %s where %s%s", items, from, where, condition));
}
