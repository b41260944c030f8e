/* What operators stand between: names, brackets, CASE and collections, with their suffixes. */
#include "lib/base/text.h"
#include "lib/sql/parser.h"

struct expr *parse_subquery(struct parser *p, const char *name)
{
    int first = p->at;
    struct expr *expr = new_expr(p, EXPR_SUBQUERY, name);
    expr->subquery = parse_query_group(p);
    return finish_expr(p, expr, first);
}

/* `CASE x WHEN 1` becomes `CASE WHEN x = 1`, each with its own node for x. */
static struct expr *parse_when(struct parser *p, struct range operand)
{
    if (operand.first == operand.end)
        return parse_expr(p);
    struct expr *equal = new_expr(p, EXPR_OPERATOR, "=");
    int resume = parser_revisit(p, operand.first, operand.end);
    vec_push(p->arena, &equal->args, parse_expr(p));
    p->at = resume;
    vec_push(p->arena, &equal->args, parse_expr(p));
    return equal;
}

static struct expr *parse_case(struct parser *p)
{
    int first = p->at++;
    struct expr *expr = new_expr(p, EXPR_CASE, "");
    if (!sees(p, "when"))
        parse_expr(p);
    struct range operand = {first + 1, p->at};
    parser_need(p, "when");
    do {
        vec_push(p->arena, &expr->args, parse_when(p, operand));
        parser_need(p, "then");
        vec_push(p->arena, &expr->args, parse_expr(p));
    } while (take(p, "when"));
    vec_push(p->arena, &expr->args, take(p, "else") ? parse_expr(p) : new_expr(p, EXPR_NULL, ""));
    parser_need(p, "end");
    return finish_expr(p, expr, first);
}

static struct expr *parse_bracketed(struct parser *p)
{
    int first = p->at++;
    struct expr *inner = parse_argument(p, false);
    if (!sees(p, ",") && take(p, ")")) {
        inner->alias = NULL;
        return inner;
    }
    struct expr *row = new_over(p, EXPR_CALL, "row", first, inner, NULL);
    while (take_comma(p))
        vec_push(p->arena, &row->args, parse_argument(p, false));
    parser_need(p, ")");
    return finish_expr(p, row, first);
}

/* `[x + 1 for x in list if x > 0]`, from the FOR. */
static struct expr *parse_comprehension(struct parser *p, struct expr *value, int first)
{
    int names = p->at;
    struct expr *parameters = new_call(p, "row");
    do
        vec_push(p->arena, &parameters->args, parse_primary(p));
    while (take(p, ","));
    struct expr *lambda = new_expr(p, EXPR_OTHER, "lambda");
    vec_push(p->arena, &lambda->args, finish_expr(p, parameters, names));
    parser_need(p, "in");
    struct expr *list = parse_expr(p);
    if (take(p, "if"))
        vec_push(p->arena, &lambda->args, parse_expr(p));
    vec_push(p->arena, &lambda->args, value);
    parser_need(p, "]");
    return new_over(p, EXPR_CALL, "list_apply", first, list, lambda);
}

static struct expr *parse_list(struct parser *p, enum expr_kind kind, const char *name, int first)
{
    struct expr *list = new_expr(p, kind, name);
    parser_need(p, "[");
    parse_exprs(p, &list->args);
    if (list->args.count == 1 && take(p, "for"))
        return parse_comprehension(p, list->args.items[0], first);
    parser_need(p, "]");
    return finish_expr(p, list, first);
}

/* {'a': 1}, whose keys are names; or MAP {k: v}, whose keys are values. */
static struct expr *parse_braces(struct parser *p, bool is_map, int first)
{
    struct expr *expr = new_call(p, is_map ? "map" : "struct_pack");
    parser_need(p, "{");
    while (kind_at(p, 0) != TOKEN_CLOSE) {
        const char *name = NULL;
        if (is_map) {
            vec_push(p->arena, &expr->args, parse_expr(p));
        } else if (sees_at(p, 1, ":")) {
            name = token_name(p->arena, p->sql->tokens, p->at++);
        }
        if (is_map || name)
            parser_need(p, ":");
        struct expr *value = parse_expr(p);
        value->alias = name;
        vec_push(p->arena, &expr->args, value);
        if (!take(p, ","))
            break;
    }
    parser_need(p, "}");
    return finish_expr(p, expr, first);
}

/* ?, $1, :name, @name, @@name and #1. */
static struct expr *parse_parameter(struct parser *p)
{
    int first = p->at;
    bool is_named = !sees(p, "?");
    p->at += 1 + sees_pair(p, "@", "@");
    if (is_named && kind_at(p, 0) == TOKEN_NUMBER)
        p->at++;
    else if (is_named)
        parse_name(p);
    struct expr *expr = new_expr(p, EXPR_OTHER, "parameter");
    expr->detail = parser_canonical(p, first);
    return finish_expr(p, expr, first);
}

static struct expr *parse_column_or_call(struct parser *p)
{
    int first = p->at;
    bool is_reserved_function =
        sees_at(p, 1, "(") && sees_any(p, 0, "any some") && !p->syntax->free_operators;
    if ((!sees_name(p, 0) && !is_reserved_function) || (sees_at(p, 1, "by") && sees_clause(p, 0))) {
        parser_fail(p, "syntax error");
        return new_expr(p, EXPR_NULL, "");
    }
    strings path = parse_path(p);
    if (take_pair(p, ".", "*"))
        return parse_star(p, path, first);
    if (sees(p, "(") && !(sees_at(p, 1, "+") && sees_at(p, 2, ")")))
        return parse_call(p, path, NULL, first);
    struct expr *column = new_expr(p, EXPR_COLUMN, path.items[path.count - 1]);
    column->path = path;
    finish_expr(p, column, first);
    if (!sees(p, "("))
        return column;
    struct expr *outer_join_mark = parse_opaque(p, p->at + 3);
    vec_push(p->arena, &outer_join_mark->args, column);
    return finish_expr(p, outer_join_mark, first);
}

/* BigQuery's ARRAY<INT64>[1] and STRUCT<a INT64>(1). */
static struct expr *parse_typed_collection(struct parser *p)
{
    int first = p->at;
    const char *type = parse_type(p);
    struct expr *value = sees(p, "[")             ? parse_list(p, EXPR_CALL, "list_value", p->at)
                         : sees_query_group(p, 0) ? parse_subquery(p, "scalar")
                                                  : parse_primary(p);
    return new_over(p, EXPR_CAST, type, first, value, NULL);
}

static struct expr *parse_worded(struct parser *p)
{
    int first = p->at;
    if (sees(p, "case") && !sees_at(p, 1, "."))
        return parse_case(p);
    if (sees_any(p, 0, "exists array") && sees_query_group(p, 1)) {
        bool is_array = sees(p, "array");
        p->at++;
        struct expr *expr = parse_subquery(p, is_array ? "scalar" : "exists");
        expr->detail = is_array ? "array" : NULL;
        return finish_expr(p, expr, first);
    }
    if (sees_at(p, 1, "[") && take(p, "array"))
        return parse_list(p, EXPR_OPERATOR, "array_constructor", first);
    if (sees_at(p, 1, "{") && take(p, "map"))
        return parse_braces(p, true, first);
    if (sees_any(p, 0, "array struct") && sees_any(p, 1, "< <>") && p->syntax->dotted_quotes)
        return parse_typed_collection(p);
    if (sees_pair(p, "columns", "(") && p->syntax->from_first)
        return parse_columns_star(p);
    if (sees_at(p, 2, "(") && sees_any(p, 1, "count percentile_disc"))
        take(p, "approximate");
    return parse_column_or_call(p);
}

static struct expr *parse_atom(struct parser *p)
{
    int first = p->at;
    struct expr *literal = parse_literal(p);
    if (literal)
        return literal;
    if (sees(p, "("))
        return sees_query_group(p, 0) ? parse_subquery(p, "scalar") : parse_bracketed(p);
    if (sees(p, "["))
        return parse_list(p, EXPR_CALL, "list_value", first);
    if (sees(p, "{"))
        return parse_braces(p, false, first);
    if (take(p, "*"))
        return sees_pair(p, "columns", "(") ? parse_columns_star(p)
                                            : parse_star(p, (strings){0}, first);
    return sees_any(p, 0, "? $ : @ #") ? parse_parameter(p) : parse_worded(p);
}

static struct expr *parse_subscript(struct parser *p, struct expr *list, int first)
{
    struct expr *expr = new_over(p, EXPR_OPERATOR, "array_extract", first, list, NULL);
    parser_need(p, "[");
    if (sees_pair(p, "*", "]"))
        p->at++;
    for (bool may_follow = true; kind_at(p, 0) != TOKEN_CLOSE;) {
        if (take_any(p, ": ::") || (sees_at(p, 1, ":") && take(p, "-"))) {
            expr->name = "array_slice";
            expr->detail = arena_printf(p->arena, "%zu", expr->args.count);
            may_follow = true;
        } else if (may_follow) {
            vec_push(p->arena, &expr->args, parse_expr(p));
            may_follow = false;
        } else {
            break;
        }
    }
    parser_need(p, "]");
    return finish_expr(p, expr, first);
}

/* After the dot or colon. The members of JSON keep their case in every dialect. */
static struct expr *parse_member(struct parser *p, struct expr *whole, int first)
{
    int name = p->at;
    if (take(p, "*")) {
        struct expr *star = parse_star(p, (strings){0}, first);
        star->star->by_pattern = true;
        vec_push(p->arena, &star->args, whole);
        return star;
    }
    if (sees(p, "["))
        return parse_subscript(p, whole, first);
    if (sees(p, "$")) /* a stage's column, by number */
        return finish_expr(p, parse_parameter(p), first);
    strings path = {0};
    vec_push(p->arena, &path, parse_name(p));
    if (sees(p, "("))
        return parse_call(p, path, whole, first);
    const char *member = p->syntax->colon_paths && !p->has_failed
                             ? token_name(p->arena, p->sql->tokens, name)
                             : path.items[0];
    return new_over(p, EXPR_OPERATOR, "struct_extract", first, whole, new_string(p, member, name));
}

struct expr *parse_primary(struct parser *p)
{
    if (!parser_descend(p))
        return new_expr(p, EXPR_NULL, "");
    int first = p->at;
    struct expr *expr = parse_atom(p);
    for (;;) {
        bool is_try = p->syntax->colon_paths && take_pair(p, "?", "::");
        if (is_try || take(p, "::")) {
            const char *type = parse_type(p);
            expr = new_over(p, EXPR_CAST, type, first, expr, NULL);
            expr->is_try = is_try;
        } else if (sees(p, "[")) {
            expr = parse_subscript(p, expr, first);
        } else if (take(p, ".") || (p->syntax->colon_paths && take(p, ":"))) {
            expr = parse_member(p, expr, first);
        } else {
            break;
        }
    }
    p->depth--;
    return expr;
}
