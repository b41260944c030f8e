/* A query's outputs: from its select items, with stars expanded, or from its branches. */
#include "lib/base/text.h"
#include "lib/sql/inspect.h"
#include "lib/sql/stages.h"

static struct output *add_output(struct query *query, const char *name, struct expr *item)
{
    struct output *output = NEW(query->sql->arena, struct output);
    *output = (struct output){.name = name, .query = query, .item = item};
    vec_push(query->sql->arena, &query->outputs, output);
    query->sql->column_count++;
    return output;
}

static struct source *source_of_star(const struct expr *item)
{
    if (item->args.count)
        return NULL;
    return item->path.count ? query_table(item->query, item->path.items[0]) : item->query->from;
}

static void apply_replacement(struct output *output, const struct star *star, const char *name)
{
    vec_each (replacement, &star->replaced) {
        if (text_equal_nocase(replacement->alias, name)) {
            output->expr = replacement;
            output->reads_many_rows = expr_reads_many_rows(replacement);
            output->field = NULL;
        }
    }
}

static void expand_star(struct arena *arena, struct expr *item)
{
    const struct star *star = item->star;
    struct source *source = source_of_star(item);
    item->query->is_open |= !source || source->is_open || star->by_pattern;
    if (!source || star->by_pattern)
        return;
    vec_each (field, &source->fields) {
        const char *qualifier = field->source->name;
        if (strings_has_nocase(&star->excluded, field->name) ||
            (star->excluded.count && qualifier &&
             strings_has_nocase(&star->excluded,
                                arena_printf(arena, "%s.%s", qualifier, field->name))))
            continue;
        struct output *output = add_output(item->query, field->name, item);
        output->field = field;
        vec_each (from, &star->renamed_from)
            if (text_equal_nocase(from, field->name))
                output->name = star->renamed_to.items[from_index];
        apply_replacement(output, star, field->name);
    }
}

static const char *name_of_item(const struct expr *item)
{
    const struct sql *sql = item->query->sql;
    const struct expr *named = item;
    if (item->alias)
        return item->alias;
    while (sql->syntax->casts_keep_names && named->kind == EXPR_CAST)
        named = named->args.items[0];
    if (named->kind == EXPR_COLUMN)
        return named->name;
    if (sql->syntax->calls_give_names && (named->kind == EXPR_CALL || named->kind == EXPR_WINDOW))
        return named->spelling ? named->spelling : named->name;
    if (sql->syntax->members_give_names && named->kind == EXPR_OPERATOR &&
        text_equal(named->name, "struct_extract"))
        return named->args.items[1]->name;
    return sql_text(sql->arena, sql, item->span);
}

void add_item_outputs(struct expr *item)
{
    if (item->star) {
        expand_star(item->query->sql->arena, item);
        return;
    }
    struct output *output = add_output(item->query, name_of_item(item), item);
    output->expr = item;
    output->reads_many_rows = expr_reads_many_rows(item);
    /* `address.city` reads the field `address`, but does not pass it on. */
    if (!item->members)
        output->field = item->field;
    vec_each (alias, &item->more_aliases)
        add_output(item->query, alias, item)->expr = item;
}

/* How many outputs at one end have a sure position: all, or those outside the stars. */
static size_t placed_outputs(const struct query *query, bool from_end)
{
    if (!query->is_open)
        return query->outputs.count;
    size_t count = 0, items = query->items.count;
    while (count < items && !query->items.items[from_end ? items - 1 - count : count]->star)
        count++;
    return count;
}

static size_t placed_in_both(const struct query *one, const struct query *other, bool from_end)
{
    size_t own = placed_outputs(one, from_end), others = placed_outputs(other, from_end);
    return own < others ? own : others;
}

/* Among stars of unknown width positions say nothing, so a name is the best guess. */
static void add_open_parts(struct query *query, struct query *branch)
{
    const struct query *first = query->branches.items[0];
    size_t leading = placed_in_both(first, branch, false),
           trailing = placed_in_both(first, branch, true);
    vec_each (output, &query->outputs) {
        size_t from_end = query->outputs.count - output_index;
        struct output *part = output_index < leading ? branch->outputs.items[output_index]
                              : from_end <= trailing
                                  ? branch->outputs.items[branch->outputs.count - from_end]
                                  : query_output(branch, output->name);
        if (part)
            vec_push(query->sql->arena, &output->branches, part);
    }
}

static void add_parts(struct query *query, struct query *branch)
{
    struct arena *arena = query->sql->arena;
    const struct query *first = query->branches.items[0];
    if (branch != first && !query->set_by_name && (branch->is_open || first->is_open)) {
        add_open_parts(query, branch);
        return;
    }
    vec_each (part, &branch->outputs) {
        struct output *output = NULL;
        if (branch != first && query->set_by_name)
            output = query_known_output(query, part->name);
        else if (branch != first && part_index < query->outputs.count)
            output = query->outputs.items[part_index];
        if (!output && (branch == first || query->set_by_name))
            output = add_output(query, part->name, NULL);
        if (output)
            vec_push(arena, &output->branches, part);
    }
}

void add_branch_outputs(struct query *query)
{
    vec_each (branch, &query->branches) {
        add_parts(query, branch);
        query->is_open |= branch->is_open && (!branch_index || query->set_by_name);
    }
}

static bool imply_from_star(struct output *output, struct expr *item)
{
    const struct star *star = item->star;
    const char *name = output->name;
    vec_each (to, &star->renamed_to)
        if (text_equal_nocase(to, output->name))
            name = star->renamed_from.items[to_index];
    if (strings_has_nocase(&star->excluded, name))
        return false;
    struct source *source = source_of_star(item);
    if (item->args.count)
        output->expr = item->args.items[0];
    else if (!source || !(output->field = source_field(source, name)))
        return false;
    output->item = item;
    apply_replacement(output, star, name);
    return true;
}

void imply_output(struct output *output)
{
    struct query *query = output->query;
    vec_each (item, &query->items)
        if (item->star && imply_from_star(output, item))
            break;
    vec_each (branch, &query->branches) {
        struct output *part = query_output(branch, output->name);
        if (part)
            vec_push(query->sql->arena, &output->branches, part);
    }
}
