/* Ties each source to its relation or CTE, expands stars, and ties each column to its field. */
#include <stdlib.h>

#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/inspect.h"
#include "lib/sql/stages.h"

struct binder {
    struct arena *arena;
    struct db *db;
    const struct sql_resolver *resolver;
};

static void bind_query(const struct binder *binder, struct query *query);

static void bind_expr(const struct binder *binder, struct expr *expr)
{
    if (!expr)
        return;
    if (expr->kind == EXPR_COLUMN)
        resolve_column(expr);
    if (expr->kind == EXPR_CALL && expr->path.count)
        resolve_receiver(expr);
    if (expr->subquery) {
        expr->subquery->in_expression = true;
        bind_query(binder, expr->subquery);
    }
    expr->query->aggregates |= expr_is_aggregate(expr);
    exprs children = expr_children(binder->arena, expr);
    vec_each (child, &children)
        bind_expr(binder, child);
}

static struct cte *visible_cte(const struct query *query, const char *name)
{
    const struct cte *within = NULL;
    for (; query; within = query->cte, query = query->parent) {
        vec_each (cte, &query->ctes) {
            if (cte == within && !query->has_recursive_ctes)
                break;
            /* Even under RECURSIVE, only a UNION can read itself. */
            if (text_equal_nocase(cte->name, name) && (cte != within || cte->query->set_operator))
                return cte;
        }
    }
    return NULL;
}

static const char *aliased(const strings *aliases, size_t index, const char *name)
{
    return index < aliases->count ? aliases->items[index] : name;
}

static void add_query_fields(struct source *source)
{
    static const strings none;
    /* A recursive CTE reads itself while only its first branch is bound. */
    struct query *query = source->query;
    while (!query->outputs.count && query->branches.count)
        query = query->branches.items[0];
    const strings *declared = source->cte ? &source->cte->column_aliases : &none;
    vec_each (output, &query->outputs)
        source_add_field(source,
                         aliased(&source->column_aliases, output_index,
                                 aliased(declared, output_index, output->name)),
                         output);
    source->is_open = query->is_open;
    for (size_t i = query->outputs.count; i < source->column_aliases.count; i++)
        source_add_field(source, source->column_aliases.items[i], NULL);
    for (size_t i = source->fields.count; i < declared->count; i++)
        source_add_field(source, declared->items[i], NULL);
}

static void add_column_fields(struct source *source, columns list)
{
    vec_each (column, &list)
        source_add_field(source, aliased(&source->column_aliases, column_index, column.name), NULL)
            ->type = column.type;
    for (size_t i = list.count; i < source->column_aliases.count; i++)
        source_add_field(source, source->column_aliases.items[i], NULL);
    source->is_open = !list.count;
}

static void bind_other_source(const struct binder *binder, struct source *source)
{
    columns described = {0};
    struct error ignored; /* one that reads its neighbours cannot run alone, and stays open */
    vec_each (arg, &source->args)
        bind_expr(binder, arg);
    if (binder->resolver && binder->resolver->can_describe) {
        const char *probe = span_known(source->span) ? cut_source(binder->arena, source, "*", "")
                                                     : cut_query(binder->arena, source->owner);
        if (db_describe(&described, &ignored, binder->arena, binder->db, probe) < 0)
            described.count = 0;
    }
    add_column_fields(source, described);
}

static void bind_named_source(const struct binder *binder, struct source *source)
{
    if (source->path.count == 1 &&
        (source->cte = visible_cte(source->owner, source->path.items[0]))) {
        source->kind = SOURCE_QUERY;
        source->query = source->cte->query;
        add_query_fields(source);
        return;
    }
    if (binder->resolver)
        source->relation = binder->resolver->find(binder->resolver->context, &source->path);
    add_column_fields(source, source->relation ? source->relation->columns : (columns){0});
}

static void merge_join_fields(struct arena *arena, struct source *join)
{
    if (join->is_natural)
        vec_each (field, &join->left->fields)
            if (!join->right->is_open && source_field(join->right, field->name))
                vec_push(arena, &join->using_columns, field->name);
    vec_each (name, &join->using_columns) {
        struct field *sides[] = {source_field(join->left, name), source_field(join->right, name)};
        for (size_t i = 0; i < COUNT_OF(sides); i++)
            if (sides[i])
                sides[i]->in_using = true;
    }
    vec_each (left, &join->left->fields) {
        struct field *merged = left, *right = NULL;
        if (strings_has_nocase(&join->using_columns, left->name))
            right = source_field(join->right, left->name);
        if (right && join->join_type == JOIN_RIGHT) {
            merged = right;
        } else if (right && join->join_type == JOIN_FULL) {
            merged = NEW(arena, struct field);
            *merged = *right;
            merged->twin = left;
        }
        vec_push(arena, &join->fields, merged);
    }
    join->is_open = join->left->is_open;
    if (join->join_type == JOIN_SEMI || join->join_type == JOIN_ANTI)
        return;
    vec_each (field, &join->right->fields)
        if (!strings_has_nocase(&join->using_columns, field->name))
            vec_push(arena, &join->fields, field);
    join->is_open |= join->right->is_open;
}

static void bind_source(const struct binder *binder, struct source *source)
{
    if (source->kind == SOURCE_JOIN) {
        bind_source(binder, source->left);
        bind_source(binder, source->right);
        bind_expr(binder, source->condition);
        merge_join_fields(binder->arena, source);
    } else if (source->kind == SOURCE_OTHER) {
        if (source->left)
            bind_source(binder, source->left);
        bind_other_source(binder, source);
    } else if (source->query) {
        bind_query(binder, source->query);
        add_query_fields(source);
    } else {
        bind_named_source(binder, source);
    }
}

static struct output *add_output(struct query *query, const char *name, struct expr *item)
{
    struct output *output = NEW(query->sql->arena, struct output);
    *output = (struct output){.name = name, .query = query, .item = item};
    vec_push(query->sql->arena, &query->outputs, output);
    return output;
}

static void expand_star(struct arena *arena, struct expr *item)
{
    struct query *query = item->query;
    const struct star *star = item->star;
    struct source *source =
        item->path.count ? query_table(query, item->path.items[0]) : query->from;
    query->is_open |= !source || source->is_open || star->by_pattern;
    if (!source || star->by_pattern)
        return;
    vec_each (field, &source->fields) {
        const char *qualifier = field->source->name;
        if (strings_has_nocase(&star->excluded, field->name) ||
            (star->excluded.count && qualifier &&
             strings_has_nocase(&star->excluded,
                                arena_printf(arena, "%s.%s", qualifier, field->name))))
            continue;
        struct output *output = add_output(query, field->name, item);
        output->field = field;
        vec_each (from, &star->renamed_from)
            if (text_equal_nocase(from, field->name))
                output->name = star->renamed_to.items[from_index];
        vec_each (replacement, &star->replaced) {
            if (text_equal_nocase(replacement->alias, field->name)) {
                output->expr = replacement;
                output->reads_many_rows = expr_reads_many_rows(replacement);
                output->field = NULL;
            }
        }
    }
}

static void bind_item(const struct binder *binder, struct expr *item)
{
    struct query *query = item->query;
    bind_expr(binder, item);
    if (item->star) {
        expand_star(binder->arena, item);
        return;
    }
    const char *name = item->alias ? item->alias
                       : item->kind == EXPR_COLUMN
                           ? item->name
                           : sql_text(binder->arena, query->sql, item->span);
    struct output *output = add_output(query, name, item);
    output->expr = item;
    output->reads_many_rows = expr_reads_many_rows(item);
    /* `address.city` reads the field `address`, but does not pass it on. */
    if (item->field && text_equal_nocase(item->field->name, item->name))
        output->field = item->field;
}

static void bind_keys(const struct binder *binder, struct query *query, const exprs *keys)
{
    vec_each (key, keys) {
        bind_expr(binder, key);
        long ordinal =
            key->kind == EXPR_CONSTANT && !key->is_string ? strtol(key->name, NULL, 10) : 0;
        if (ordinal > 0 && (size_t)ordinal <= query->outputs.count)
            key->output = query->outputs.items[ordinal - 1];
    }
}

static void bind_branches(const struct binder *binder, struct query *query)
{
    vec_each (branch, &query->branches)
        bind_query(binder, branch);
    vec_each (branch, &query->branches) {
        vec_each (part, &branch->outputs) {
            struct output *output = NULL;
            if (branch_index && query->set_by_name)
                output = query_output(query, part->name);
            else if (branch_index && part_index < query->outputs.count)
                output = query->outputs.items[part_index];
            if (!output && (!branch_index || query->set_by_name))
                output = add_output(query, part->name, NULL);
            if (output)
                vec_push(binder->arena, &output->branches, part);
        }
    }
    vec_each (branch, &query->branches)
        query->is_open |= branch->is_open && (!branch_index || query->set_by_name);
}

static void bind_query(const struct binder *binder, struct query *query)
{
    const struct query *parent = query->parent;
    query->in_expression |= parent && parent->in_expression;
    query->in_ephemeral = (query->cte && query->cte->ephemeral) || (parent && parent->in_ephemeral);
    vec_each (cte, &query->ctes)
        bind_query(binder, cte->query);
    bind_branches(binder, query);
    if (query->from)
        bind_source(binder, query->from);
    vec_each (item, &query->items)
        bind_item(binder, item);
    bind_expr(binder, query->where);
    bind_keys(binder, query, &query->groups);
    bind_expr(binder, query->having);
    bind_expr(binder, query->qualify);
    bind_keys(binder, query, &query->distinct_on);
    bind_keys(binder, query, &query->orders);
    query->aggregates |= query->groups.count || query->group_by_all;
    vec_push(binder->arena, &query->sql->queries, query);
}

static void mark_live(struct query *query)
{
    if (query->is_live)
        return;
    query->is_live = true;
    vec_each (table, &query->tables)
        if (table->cte)
            table->cte->uses++;
    queries inputs = query_inputs(query->sql->arena, query);
    vec_each (input, &inputs)
        mark_live(input);
}

void bind_statement(struct sql *sql, struct db *db, const struct sql_resolver *resolver)
{
    bind_query(&(struct binder){sql->arena, db, resolver}, sql->root);
    mark_live(sql->root);
}
