/* The expressions of DuckDB's tree. */
#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/sql/convert.h"

static struct expr *convert_expr(struct place place, const cJSON *node);

struct span convert_location(const struct sql *sql, const cJSON *node)
{
    int64_t at = json_int(node, "query_location", -1);
    bool inside = at >= 0 && tokens_at(sql->tokens, (size_t)at) < (int)sql->tokens->list.count;
    return inside ? (struct span){(size_t)at, (size_t)at + 1} : (struct span){0};
}

static void add_expr(exprs *list, struct place place, const cJSON *node)
{
    if (node)
        vec_push(place.query->sql->arena, list, convert_expr(place, node));
}

static const char *direction_of(const cJSON *key)
{
    const char *nulls = json_text_or(key, "null_order", "");
    bool descends = json_is(key, "type", "DESCENDING");
    if (text_ends_with(nulls, "FIRST"))
        return descends ? "desc nulls first" : "nulls first";
    if (text_ends_with(nulls, "LAST"))
        return descends ? "desc nulls last" : "nulls last";
    return descends ? "desc" : NULL;
}

/* 2.x wraps arguments, and both versions wrap order keys, in {"expression": …}. */
void convert_exprs(exprs *list, struct place place, const cJSON *nodes)
{
    json_each (node, nodes) {
        struct expr *expr =
            convert_expr(place, json_get(node, "class") ? node : json_get(node, "expression"));
        expr->direction = direction_of(node);
        vec_push(place.query->sql->arena, list, expr);
    }
}

struct expr *convert_optional_expr(struct place place, const cJSON *node)
{
    return node ? convert_expr(place, node) : NULL;
}

static const char *operator_name(struct arena *arena, const char *type)
{
    static const char *const names[][2] = {
        {"CONJUNCTION_AND", "and"},
        {"CONJUNCTION_OR", "or"},
        {"OPERATOR_NOT", "not"},
        {"COMPARE_EQUAL", "="},
        {"COMPARE_NOTEQUAL", "<>"},
        {"COMPARE_LESSTHAN", "<"},
        {"COMPARE_GREATERTHAN", ">"},
        {"COMPARE_LESSTHANOREQUALTO", "<="},
        {"COMPARE_GREATERTHANOREQUALTO", ">="},
        {"COMPARE_IN", "in"},
        {"COMPARE_NOT_IN", "not"},
        {"COMPARE_BETWEEN", "between"},
        {"COMPARE_DISTINCT_FROM", "is distinct from"},
        {"COMPARE_NOT_DISTINCT_FROM", "is not distinct from"},
        {"OPERATOR_IS_NULL", "is null"},
        {"OPERATOR_IS_NOT_NULL", "is not null"},
        {"OPERATOR_COALESCE", "coalesce"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal(type, names[i][0]))
            return names[i][1];
    return text_lower(arena, type);
}

static struct expr *new_expr(struct place place, enum expr_kind kind)
{
    struct arena *arena = place.query->sql->arena;
    struct expr *expr = NEW(arena, struct expr);
    *expr = (struct expr){.kind = kind,
                          .name = "",
                          .parent = place.parent,
                          .query = place.query,
                          .clause = place.clause};
    vec_push(arena, &place.query->exprs, expr);
    return expr;
}

/* Parentheses leave `a AND (b AND c)` nested in some versions and flat in others. */
static void add_operands(struct place place, const char *type, const cJSON *nodes)
{
    json_each (node, nodes) {
        if (text_starts_with(type, "CONJUNCTION") && json_is(node, "type", type))
            add_operands(place, type, json_get(node, "children"));
        else
            add_expr(&place.parent->args, place, node);
    }
}

static void convert_operator(struct expr *expr, struct place place, const cJSON *node)
{
    static const char *const operands[] = {"input", "left", "right", "lower", "upper"};
    struct arena *arena = place.query->sql->arena;
    const char *type = json_text_or(node, "type", "");
    expr->name = operator_name(arena, type);
    expr->kind = text_equal(expr->name, "coalesce") ? EXPR_CALL : EXPR_OPERATOR;
    if (text_equal(type, "COMPARE_NOT_IN")) {
        place.parent = new_expr(place, EXPR_OPERATOR);
        place.parent->name = "in";
        vec_push(arena, &expr->args, place.parent);
    }
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        add_expr(&place.parent->args, place, json_get(node, operands[i]));
    add_operands(place, type, json_get(node, "children"));
    span_widen(&expr->landmarks, place.parent->landmarks);
}

static const char *constant_text(struct arena *arena, const cJSON *node)
{
    const cJSON *literal = json_get(node, "literal"), *value = json_get(node, "value");
    if (literal)
        return json_is(literal, "kind", "NULL_LITERAL")
                   ? NULL
                   : arena_strdup(arena, json_text_or(literal, "text", ""));
    if (json_true(value, "is_null"))
        return NULL;
    const char *text = json_text(value, "value");
    return text ? arena_strdup(arena, text) : json_print(arena, json_get(value, "value"));
}

/* The constants, columns and functions within it: enough to tell two distances apart. */
static void describe_distance(struct buf *out, const cJSON *node)
{
    if (json_is(node, "class", "CONSTANT")) {
        const char *text = constant_text(out->arena, node);
        buf_printf(out, " %s", text ? text : "null");
        return;
    }
    strings names = json_strings(out->arena, json_get(node, "column_names"));
    const char *name = json_text_or(node, "function_name", strings_join(out->arena, &names, "."));
    if (*name)
        buf_printf(out, " %s", text_lower(out->arena, name));
    json_each (member, node)
        describe_distance(out, member);
}

static const char *window_frame(struct arena *arena, const cJSON *node)
{
    struct buf out = buf_new(arena);
    buf_add(&out, json_text_or(node, "start", ""));
    describe_distance(&out, json_get(node, "start_expr"));
    buf_printf(&out, " %s", json_text_or(node, "end", ""));
    describe_distance(&out, json_get(node, "end_expr"));
    buf_printf(&out, " %s %d", json_text_or(node, "exclude_clause", ""),
               json_true(node, "ignore_nulls"));
    return out.text;
}

static strings call_qualifier(struct arena *arena, const cJSON *node)
{
    strings path = {0};
    const char *parts[] = {json_copy_text(arena, node, "catalog"),
                           json_copy_text(arena, node, "schema")};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i])
            vec_push(arena, &path, parts[i]);
    return path;
}

static void convert_call(struct expr *expr, struct place place, const cJSON *node)
{
    const char *name = text_lower(place.query->sql->arena, json_text_or(node, "function_name", ""));
    expr->kind = json_is(node, "class", "WINDOW") ? EXPR_WINDOW
                 : json_true(node, "is_operator") ? EXPR_OPERATOR
                                                  : EXPR_CALL;
    expr->name = text_equal(name, "count_star") ? "count" : name;
    expr->distinct = json_true(node, "distinct");
    expr->path = call_qualifier(place.query->sql->arena, node);
    if (expr->kind == EXPR_WINDOW)
        expr->detail = window_frame(place.query->sql->arena, node);
    convert_exprs(&expr->args, place, json_get(node, "children"));
    convert_exprs(&expr->args, place, json_get(node, "arguments"));
    add_expr(&expr->args, place, json_get(node, "offset_expr"));
    add_expr(&expr->args, place, json_get(node, "default_expr"));
    convert_exprs(&expr->partitions, place, json_get(node, "partitions"));
    convert_exprs(&expr->orders, place, json_get(node, "orders"));
    convert_exprs(&expr->orders, place, json_get(node, "arg_orders"));
    convert_exprs(&expr->orders, place, json_get(json_get(node, "order_bys"), "orders"));
    const cJSON *filter = json_get(node, "filter");
    expr->filter = convert_optional_expr(place, filter ? filter : json_get(node, "filter_expr"));
}

static void convert_constant(struct expr *expr, struct arena *arena, const cJSON *node)
{
    const char *text = constant_text(arena, node);
    expr->kind = text ? EXPR_CONSTANT : EXPR_NULL;
    expr->name = text ? text : "";
    expr->is_string = json_is(json_get(node, "literal"), "kind", "STRING") ||
                      json_is(json_get(json_get(node, "value"), "type"), "id", "VARCHAR");
}

static const char *cast_type(struct arena *arena, const cJSON *node)
{
    const cJSON *type = json_get(node, "cast_type"), *info = json_get(type, "type_info");
    const cJSON *written = type ? json_get(info, "expr") : json_get(node, "type_expr");
    const char *name = json_text_or(info, "user_type_name", json_text_or(type, "id", ""));
    strings sizes = {0};
    json_each (size, json_get(written, "children"))
        if (json_is(size, "class", "CONSTANT") && constant_text(arena, size))
            vec_push(arena, &sizes, constant_text(arena, size));
    if (json_get(info, "width")) {
        vec_push(arena, &sizes, json_print(arena, json_get(info, "width")));
        vec_push(arena, &sizes, json_print(arena, json_get(info, "scale")));
    }
    name = text_lower(arena, json_text_or(written, "type_name", name));
    return sizes.count ? arena_printf(arena, "%s(%s)", name, strings_join(arena, &sizes, ","))
                       : name;
}

static void convert_star(struct expr *expr, struct place place, const cJSON *node)
{
    struct arena *arena = place.query->sql->arena;
    struct star *star = expr->star = NEW(arena, struct star);
    expr->kind = EXPR_STAR;
    if (json_copy_text(arena, node, "relation_name"))
        vec_push(arena, &expr->path, json_copy_text(arena, node, "relation_name"));
    star->by_pattern = json_get(node, "expr") != NULL;
    star->excluded = json_strings(arena, json_get(node, "exclude_list"));
    json_each (name, json_get(node, "qualified_exclude_list"))
        vec_push(arena, &star->excluded,
                 arena_printf(arena, "%s.%s", json_text_or(name, "table", ""),
                              json_text_or(name, "column", "")));
    json_each (pair, json_get(node, "rename_list")) {
        const char *from = json_text_or(json_get(pair, "key"), "column", "");
        vec_push(arena, &star->renamed_from, arena_strdup(arena, from));
        vec_push(arena, &star->renamed_to, arena_strdup(arena, json_text_or(pair, "value", "")));
    }
    json_each (pair, json_get(node, "replace_list")) {
        struct expr *replacement = convert_expr(place, json_get(pair, "value"));
        replacement->alias = arena_strdup(arena, json_text_or(pair, "key", ""));
        vec_push(arena, &star->replaced, replacement);
    }
}

static void convert_subquery(struct expr *expr, struct place place, const cJSON *node)
{
    expr->kind = EXPR_SUBQUERY;
    expr->detail = json_copy_text(place.query->sql->arena, node, "comparison_type");
    expr->name = json_is(node, "subquery_type", "SCALAR")            ? "scalar"
                 : !json_is(node, "subquery_type", "ANY")            ? "exists"
                 : json_is(node, "comparison_type", "COMPARE_EQUAL") ? "in"
                                                                     : "any";
    add_expr(&expr->args, place, json_get(node, "child"));
    expr->subquery =
        convert_query(place.query->sql, place.query, json_get(json_get(node, "subquery"), "node"));
    span_widen(&expr->landmarks, expr->subquery->landmarks);
}

static void convert_by_class(struct expr *expr, struct place place, const cJSON *node)
{
    struct arena *arena = place.query->sql->arena;
    const char *class = json_text_or(node, "class", "");
    if (text_equal(class, "COLUMN_REF")) {
        expr->path = json_strings(arena, json_get(node, "column_names"));
        expr->kind = expr->path.count ? EXPR_COLUMN : EXPR_OTHER;
        expr->name = expr->path.count ? expr->path.items[expr->path.count - 1] : "";
    } else if (text_equal(class, "CONSTANT")) {
        convert_constant(expr, arena, node);
    } else if (TEXT_IS_ANY(class, "FUNCTION", "WINDOW")) {
        convert_call(expr, place, node);
    } else if (TEXT_IS_ANY(class, "CONJUNCTION", "COMPARISON", "OPERATOR", "BETWEEN")) {
        convert_operator(expr, place, node);
    } else if (text_equal(class, "STAR")) {
        convert_star(expr, place, node);
    } else if (text_equal(class, "SUBQUERY")) {
        convert_subquery(expr, place, node);
    } else if (text_equal(class, "CAST")) {
        expr->kind = EXPR_CAST;
        expr->name = cast_type(arena, node);
        expr->is_try = json_true(node, "try_cast");
        vec_push(arena, &expr->args, convert_expr(place, json_get(node, "child")));
    } else if (text_equal(class, "CASE")) {
        expr->kind = EXPR_CASE;
        json_each (check, json_get(node, "case_checks")) {
            add_expr(&expr->args, place, json_get(check, "when_expr"));
            add_expr(&expr->args, place, json_get(check, "then_expr"));
        }
        add_expr(&expr->args, place, json_get(node, "else_expr"));
    } else {
        expr->name = text_lower(arena, class);
        expr->detail = json_copy_text(arena, node, "collation");
        json_each (member, node)
            if (json_get(member, "class"))
                add_expr(&expr->args, place, member);
    }
}

static struct expr *convert_expr(struct place place, const cJSON *node)
{
    struct sql *sql = place.query->sql;
    struct expr *expr = new_expr(place, EXPR_OTHER);
    struct span location = convert_location(sql, node);
    expr->alias = json_copy_text(sql->arena, node, "alias");
    expr->location = location.start;
    convert_by_class(expr, (struct place){place.query, place.clause, expr}, node);
    /* An operator's own position differs between versions, and a generated node's may be 0. */
    if (location.start && expr->kind != EXPR_OPERATOR && expr->kind != EXPR_SUBQUERY)
        span_widen(&expr->landmarks, location);
    bool in_named_window = place.parent && place.parent->kind == EXPR_WINDOW;
    if (place.parent && !in_named_window)
        span_widen(&place.parent->landmarks, expr->landmarks);
    span_widen(&place.query->landmarks, expr->landmarks);
    return expr;
}
