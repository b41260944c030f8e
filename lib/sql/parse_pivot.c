/* PIVOT and UNPIVOT. The source's args are the columns that it consumes, and its aggregates. */
#include "lib/sql/parser.h"

static void add_names(struct parser *p, struct source *pivot)
{
    if (!sees(p, "(")) {
        vec_push(p->arena, &pivot->added_columns, parse_name(p));
        return;
    }
    strings names = parse_names(p);
    vec_each (name, &names)
        vec_push(p->arena, &pivot->added_columns, name);
}

/* A bare word among a PIVOT's values is a value, and no column. */
static void add_value(struct parser *p, struct source *pivot)
{
    struct expr *value = parse_item(p);
    if (value->alias || value->kind == EXPR_CONSTANT || value->kind == EXPR_COLUMN)
        vec_push(p->arena, &pivot->added_columns, value->alias ? value->alias : value->name);
    if (value->kind == EXPR_COLUMN) {
        value->kind = EXPR_CONSTANT;
        value->is_string = true;
    }
    vec_push(p->arena, &pivot->args, value);
}

static void add_unpivoted(struct parser *p, struct source *pivot)
{
    vec_push(p->arena, &pivot->args, parse_expr(p));
    bool has_as = take(p, "as");
    if (kind_at(p, 0) == TOKEN_NUMBER || kind_at(p, 0) == TOKEN_STRING || (has_as && sees(p, "(")))
        keep_extra(p, parse_primary(p));
    else if (has_as || (sees_name(p, 0) && !sees_clause(p, 0)))
        parse_name(p);
}

static void parse_in(struct parser *p, struct source *pivot, bool is_unpivot)
{
    if (sees_query_group(p, 0)) {
        vec_push(p->arena, &pivot->args, parse_subquery(p, "scalar"));
    } else if (!take(p, "(")) {
        parse_name(p); /* an enum */
    } else {
        if (take(p, "any")) {
            if (take_pair(p, "order", "by"))
                parse_order_keys(p, &pivot->args);
        } else {
            do
                (is_unpivot ? add_unpivoted : add_value)(p, pivot);
            while (take_comma(p));
        }
        parser_need(p, ")");
    }
}

static void parse_aggregates(struct parser *p, struct source *pivot)
{
    do
        vec_push(p->arena, &pivot->args, parse_item(p));
    while (take_comma(p) && !sees(p, "for"));
}

static void take_groups(struct parser *p, struct source *pivot)
{
    if (!take_pair(p, "group", "by"))
        return;
    do {
        struct expr *key = parse_expr(p);
        vec_push(p->arena, &pivot->args, key);
        vec_push(p->arena, &pivot->added_columns, key->name);
    } while (take_comma(p));
}

struct source *parse_pivot(struct parser *p, struct source *input)
{
    struct source *pivot = new_other_source(p, input);
    bool is_unpivot = sees(p, "unpivot");
    p->at++;
    if (take_any(p, "include exclude"))
        parser_need(p, "nulls");
    parser_need(p, "(");
    (is_unpivot ? add_names : parse_aggregates)(p, pivot);
    parser_need(p, "for");
    do {
        if (is_unpivot)
            add_names(p, pivot);
        else
            vec_push(p->arena, &pivot->args, parse_operand(p, BINDS_OPERATOR));
        parser_need(p, "in");
        parse_in(p, pivot, is_unpivot);
    } while (!sees_clause(p, 0) && !sees(p, "default"));
    if (take_pair(p, "default", "on") && take(p, "null"))
        vec_push(p->arena, &pivot->args, parse_primary(p));
    take_groups(p, pivot);
    parser_need(p, ")");
    return pivot;
}

/* DuckDB's `PIVOT t ON a USING sum(b)` and `UNPIVOT t ON a, b INTO NAME n VALUE v`. */
struct source *parse_pivot_statement(struct parser *p)
{
    bool is_unpivot = sees_any(p, 0, "unpivot pivot_longer");
    p->at++;
    struct source *pivot = new_other_source(p, parse_from(p));
    if (take(p, "on")) {
        do {
            if (is_unpivot) {
                add_unpivoted(p, pivot);
                continue;
            }
            vec_push(p->arena, &pivot->args, parse_operand(p, BINDS_OPERATOR));
            if (take(p, "in"))
                parse_in(p, pivot, false);
        } while (take_comma(p));
    }
    if (take_pair(p, "into", "name")) {
        add_names(p, pivot);
        if (!take(p, "values"))
            parser_need(p, "value");
        do
            add_names(p, pivot);
        while (take_comma(p));
    }
    if (take(p, "using"))
        parse_aggregates(p, pivot);
    take_groups(p, pivot);
    return pivot;
}
