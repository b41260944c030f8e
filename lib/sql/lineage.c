#include "lib/sql/lineage.h"

#include <string.h>

#include "lib/base/text.h"

bool expr_is(const struct expr *expr, const char *name)
{
    return expr &&
           (expr->kind == EXPR_OPERATOR || expr->kind == EXPR_CALL ||
            expr->kind == EXPR_SUBQUERY) &&
           text_equal(expr->name, name);
}

bool expr_is_aggregate(const struct expr *expr)
{
    static const char *const names[] = {"count",
                                        "sum",
                                        "min",
                                        "max",
                                        "avg",
                                        "mean",
                                        "any_value",
                                        "arbitrary",
                                        "first",
                                        "last",
                                        "arg_max",
                                        "arg_min",
                                        "argmax",
                                        "argmin",
                                        "arg_max_null",
                                        "arg_min_null",
                                        "max_by",
                                        "min_by",
                                        "array_agg",
                                        "list",
                                        "string_agg",
                                        "listagg",
                                        "group_concat",
                                        "bool_and",
                                        "bool_or",
                                        "every",
                                        "bit_and",
                                        "bit_or",
                                        "bit_xor",
                                        "bitstring_agg",
                                        "count_if",
                                        "countif",
                                        "product",
                                        "fsum",
                                        "favg",
                                        "sumkahan",
                                        "kahan_sum",
                                        "geomean",
                                        "geometric_mean",
                                        "wavg",
                                        "weighted_avg",
                                        "median",
                                        "mode",
                                        "mad",
                                        "quantile",
                                        "quantile_cont",
                                        "quantile_disc",
                                        "percentile_cont",
                                        "percentile_disc",
                                        "approx_quantile",
                                        "reservoir_quantile",
                                        "approx_count_distinct",
                                        "approx_top_k",
                                        "histogram",
                                        "stddev",
                                        "stddev_pop",
                                        "stddev_samp",
                                        "variance",
                                        "var_pop",
                                        "var_samp",
                                        "corr",
                                        "covar_pop",
                                        "covar_samp",
                                        "entropy",
                                        "kurtosis",
                                        "kurtosis_pop",
                                        "skewness",
                                        "sem",
                                        "json_agg",
                                        "jsonb_agg",
                                        "json_object_agg",
                                        "jsonb_object_agg",
                                        "json_group_array",
                                        "json_group_object",
                                        NULL};
    return expr->kind == EXPR_CALL &&
           (text_among(expr->name, names) || text_starts_with(expr->name, "regr_"));
}

bool expr_reads_many_rows(const struct expr *expr)
{
    if (!expr)
        return false;
    if (expr->output)
        return expr->output->reads_many_rows;
    vec_each (arg, &expr->args)
        if (expr_reads_many_rows(arg))
            return true;
    return expr_is_aggregate(expr) || expr->kind == EXPR_WINDOW;
}

bool expr_is_volatile(const struct expr *expr)
{
    bool is_keyword = expr->kind == EXPR_COLUMN && !expr->field && !expr->output;
    return (is_keyword || expr->kind == EXPR_CALL) &&
           TEXT_IS_ANY(expr->name, "random", "uuid", "uuidv4", "uuidv7", "gen_random_uuid",
                       "uuid_generate_v4", "nextval", "now", "today", "current_date",
                       "current_time", "current_timestamp", "localtime", "localtimestamp",
                       "get_current_time", "get_current_timestamp", "current_localtimestamp",
                       "transaction_timestamp", "clock_timestamp", "statement_timestamp");
}

static void add_all(struct arena *arena, exprs *list, const exprs *more)
{
    vec_each (expr, more)
        vec_push(arena, list, expr);
}

exprs expr_children(struct arena *arena, const struct expr *expr)
{
    if (!expr->partitions.count && !expr->orders.count && !expr->filter && !expr->star)
        return expr->args;
    exprs children = {0};
    add_all(arena, &children, &expr->args);
    add_all(arena, &children, &expr->partitions);
    add_all(arena, &children, &expr->orders);
    if (expr->filter)
        vec_push(arena, &children, expr->filter);
    if (expr->star)
        add_all(arena, &children, &expr->star->replaced);
    return children;
}

exprs expr_nodes(struct arena *arena, struct expr *expr)
{
    exprs nodes = {0};
    if (!expr)
        return nodes;
    unsigned visit = ++expr->query->sql->visits;
    vec_push(arena, &nodes, expr);
    vec_each (node, &nodes) {
        exprs children = expr_children(arena, node);
        add_all(arena, &nodes, &children);
        if (node->output && node->output->expr && node->output->visit != visit) {
            node->output->visit = visit;
            vec_push(arena, &nodes, node->output->expr);
        }
    }
    return nodes;
}

exprs expr_conjuncts(struct arena *arena, struct expr *expr)
{
    exprs alone = {0};
    if (expr_is(expr, "and"))
        return expr->args;
    if (expr)
        vec_push(arena, &alone, expr);
    return alone;
}

fields expr_fields(struct arena *arena, struct expr *expr)
{
    fields named = {0};
    exprs nodes = expr_nodes(arena, expr);
    vec_each (node, &nodes) {
        if (node->field)
            vec_push(arena, &named, node->field);
        else if (node->output && !node->output->expr && node->output->field)
            vec_push(arena, &named, node->output->field);
    }
    return named;
}

queries query_inputs(struct arena *arena, const struct query *query)
{
    queries inputs = {0};
    vec_each (branch, &query->branches)
        vec_push(arena, &inputs, branch);
    vec_each (table, &query->tables)
        if (table->query)
            vec_push(arena, &inputs, table->query);
    vec_each (expr, &query->exprs)
        if (expr->subquery)
            vec_push(arena, &inputs, expr->subquery);
    return inputs;
}

bool query_keeps_rows(const struct query *query)
{
    return query->from && !query->aggregates && !query->distinct;
}

bool query_filters(const struct query *query)
{
    return query->where || query->having || query->qualify || query->limited;
}

bool source_within(const struct source *part, const struct source *whole)
{
    while (part && part != whole)
        part = part->parent;
    return part != NULL;
}

struct source *source_padded_by(const struct source *source)
{
    for (struct source *join; (join = source->parent); source = join) {
        enum join_type pads = source == join->left ? JOIN_RIGHT : JOIN_LEFT;
        if (join->kind == SOURCE_JOIN && (join->join_type == pads || join->join_type == JOIN_FULL))
            return join;
    }
    return NULL;
}

struct source *source_leading(struct source *source)
{
    while (source->left)
        source = source->kind == SOURCE_JOIN && source->join_type == JOIN_RIGHT ? source->right
                                                                                : source->left;
    return source;
}

sources query_driving_sources(struct arena *arena, struct query *query, bool stop_at_ephemeral)
{
    sources driving = {0};
    queries pending = {0};
    unsigned visit = ++query->sql->visits;
    vec_push(arena, &pending, query);
    while (pending.count) {
        struct query *next = pending.items[--pending.count];
        bool is_union = text_equal(next->set_operator, "union");
        for (size_t i = is_union ? next->branches.count : next->branches.count > 0; i > 0; i--)
            vec_push(arena, &pending, next->branches.items[i - 1]);
        struct source *leading = next->from ? source_leading(next->from) : NULL;
        struct cte *cte = leading ? leading->cte : NULL;
        if (!leading || (cte && cte->visit == visit))
            continue;
        if (cte)
            cte->visit = visit;
        if (leading->kind == SOURCE_RELATION || (cte && cte->ephemeral && stop_at_ephemeral))
            vec_push(arena, &driving, leading);
        else if (leading->query)
            vec_push(arena, &pending, leading->query);
    }
    return driving;
}

bool source_is_filtered(const struct source *source)
{
    for (; source->query && source->query->from; source = source_leading(source->query->from))
        if (query_filters(source->query))
            return true;
    return false;
}

const char *source_label(const struct source *source)
{
    if (source->kind == SOURCE_JOIN)
        return source_label(source_leading((struct source *)source));
    if (source->cte && source->cte->ephemeral)
        return source->cte->ephemeral;
    if (source->path.count)
        return source->path.items[source->path.count - 1];
    return source->name ? source->name : "a subquery";
}

struct field *field_origin(struct field *field)
{
    while (!field->twin && field->output && field->output->field)
        field = field->output->field;
    return field;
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
