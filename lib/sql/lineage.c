#include "lib/sql/lineage.h"

#include "lib/base/text.h"

struct field *field_origin(struct field *field)
{
    while (!field->twin && field->output && field->output->field)
        field = field->output->field;
    return field;
}

struct expr *expr_definition(struct expr *expr)
{
    struct output *output = expr->output;
    struct field *field = output ? output->field : expr->field;
    if (field)
        output = field_origin(field)->twin ? NULL : field_origin(field)->output;
    return output && output->expr ? expr_definition(output->expr) : expr;
}

const char *field_column_name(const struct field *field)
{
    const struct source *source = field->source;
    for (size_t i = 0; source->relation && i < source->column_aliases.count; i++)
        if (i < source->relation->columns.count && source->fields.items[i]->name == field->name)
            return source->relation->columns.items[i].name;
    return field->name;
}

struct walk {
    struct arena *arena;
    struct lineage found;
    unsigned visit;
};

static void walk_output(struct walk *walk, struct output *output);
static void walk_expr(struct walk *walk, struct expr *expr);
static void walk_rows(struct walk *walk, struct query *query);

static void walk_exprs(struct walk *walk, const exprs *list)
{
    vec_each (expr, list)
        walk_expr(walk, expr);
}

static void walk_field(struct walk *walk, struct field *field)
{
    if (!field || field->visit == walk->visit)
        return;
    field->visit = walk->visit;
    vec_push(walk->arena, &walk->found.fields, field);
    walk_field(walk, field->twin);
    if (field->output)
        walk_output(walk, field->output);
    struct source *source = field->source;
    if (source->kind != SOURCE_OTHER)
        return;
    walk_exprs(walk, &source->args);
    if (source->left)
        vec_each (input, &source->left->fields)
            walk_field(walk, input);
}

static void walk_expr(struct walk *walk, struct expr *expr)
{
    if (!expr)
        return;
    vec_push(walk->arena, &walk->found.exprs, expr);
    walk_field(walk, expr->field);
    if (expr->output)
        walk_output(walk, expr->output);
    if (expr->subquery) {
        walk_rows(walk, expr->subquery);
        if (!text_equal(expr->name, "exists"))
            vec_each (output, &expr->subquery->outputs)
                walk_output(walk, output);
    }
    /* A star within an expression, or a table's name as a value, takes in whole rows. */
    bool is_unbound = expr->kind == EXPR_COLUMN && !expr->field && !expr->output;
    if ((expr->star && expr->parent && !expr_is(expr->parent, "count")) || is_unbound)
        vec_each (table, &expr->query->tables)
            if (!is_unbound || text_equal_nocase(table->name, expr->name))
                vec_each (field, &table->fields)
                    walk_field(walk, field);
    exprs children = expr_children(walk->arena, expr);
    walk_exprs(walk, &children);
}

static void walk_output(struct walk *walk, struct output *output)
{
    if (output->visit == walk->visit)
        return;
    output->visit = walk->visit;
    walk_expr(walk, output->expr);
    walk_field(walk, output->field);
    vec_each (branch, &output->branches)
        walk_output(walk, branch);
}

static void walk_rows(struct walk *walk, struct query *query)
{
    vec_each (join, &query->joins)
        walk_expr(walk, join->condition);
    vec_each (table, &query->tables) {
        walk_exprs(walk, &table->args);
        vec_each (field, &table->fields)
            if (field->in_using)
                walk_field(walk, field);
    }
    walk_expr(walk, query->where);
    walk_expr(walk, query->having);
    walk_expr(walk, query->qualify);
    walk_exprs(walk, &query->groups);
    walk_exprs(walk, &query->extras);
    walk_exprs(walk, &query->distinct_on);
    if (query->limited || query->distinct_on.count)
        walk_exprs(walk, &query->orders);
    bool compares_rows =
        (query->distinct && !query->distinct_on.count) ||
        (query->set_operator && !(query->set_all && text_equal(query->set_operator, "union")));
    vec_each (output, &query->outputs)
        if (compares_rows || (query->group_by_all && !output->reads_many_rows))
            walk_output(walk, output);
}

struct lineage lineage_of_output(struct arena *arena, struct output *output)
{
    struct walk walk = {.arena = arena, .visit = ++output->query->sql->visits};
    walk_output(&walk, output);
    return walk.found;
}

struct lineage lineage_of_expr(struct arena *arena, struct expr *expr)
{
    struct walk walk = {.arena = arena, .visit = ++expr->query->sql->visits};
    walk_expr(&walk, expr);
    return walk.found;
}

struct lineage lineage_of_rows(struct arena *arena, struct sql *sql)
{
    struct walk walk = {.arena = arena, .visit = ++sql->visits};
    vec_each (query, &sql->queries)
        if (query->is_live)
            walk_rows(&walk, query);
    return walk.found;
}
