/* DuckDB's serialised tree, 1.x or 2.x, turned into our own nodes. */
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/sql/stages.h"

#define EPHEMERAL_PREFIX "__dbt__cte__"

/* Where the expression being converted stands. */
struct place {
    struct query *query;
    enum clause clause;
    struct expr *parent;
};

static struct query *convert_query(struct sql *sql, struct query *parent, const cJSON *node);
static struct expr *convert_expr(struct place place, const cJSON *node);

static const char *optional_text(struct arena *arena, const cJSON *node, const char *key)
{
    const char *text = json_text(node, key);
    return text && *text ? arena_strdup(arena, text) : NULL;
}

static void widen(struct span *landmarks, struct span other)
{
    if (!span_known(other))
        return;
    if (!span_known(*landmarks) || other.start < landmarks->start)
        landmarks->start = other.start;
    if (other.end > landmarks->end)
        landmarks->end = other.end;
}

static struct span location_of(const struct sql *sql, const cJSON *node)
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
    bool descends = json_is(key, "type", "DESCENDING");
    if (text_ends_with(json_text_or(key, "null_order", ""), "FIRST"))
        return descends ? "desc nulls first" : "nulls first";
    return descends ? "desc" : NULL;
}

/* 2.x wraps arguments, and both versions wrap order keys, in {"expression": …}. */
static void add_exprs(exprs *list, struct place place, const cJSON *nodes)
{
    json_each (node, nodes) {
        struct expr *expr =
            convert_expr(place, json_get(node, "class") ? node : json_get(node, "expression"));
        expr->direction = direction_of(node);
        vec_push(place.query->sql->arena, list, expr);
    }
}

static struct expr *optional_expr(struct place place, const cJSON *node)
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
    widen(&expr->landmarks, place.parent->landmarks);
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

static const char *frame_bound(struct arena *arena, const cJSON *node, const char *end)
{
    const cJSON *distance = json_get(node, arena_printf(arena, "%s_expr", end));
    const char *text =
        json_is(distance, "class", "CONSTANT") ? constant_text(arena, distance) : NULL;
    return arena_printf(arena, "%s %s", json_text_or(node, end, ""), text ? text : "");
}

static const char *window_frame(struct arena *arena, const cJSON *node)
{
    return arena_printf(arena, "%s %s %s %d", frame_bound(arena, node, "start"),
                        frame_bound(arena, node, "end"), json_text_or(node, "exclude_clause", ""),
                        json_true(node, "ignore_nulls"));
}

static void convert_call(struct expr *expr, struct place place, const cJSON *node)
{
    const char *name = text_lower(place.query->sql->arena, json_text_or(node, "function_name", ""));
    expr->kind = json_is(node, "class", "WINDOW") ? EXPR_WINDOW
                 : json_true(node, "is_operator") ? EXPR_OPERATOR
                                                  : EXPR_CALL;
    expr->name = text_equal(name, "count_star") ? "count" : name;
    expr->distinct = json_true(node, "distinct");
    if (expr->kind == EXPR_WINDOW)
        expr->detail = window_frame(place.query->sql->arena, node);
    add_exprs(&expr->args, place, json_get(node, "children"));
    add_exprs(&expr->args, place, json_get(node, "arguments"));
    add_expr(&expr->args, place, json_get(node, "offset_expr"));
    add_expr(&expr->args, place, json_get(node, "default_expr"));
    add_exprs(&expr->partitions, place, json_get(node, "partitions"));
    add_exprs(&expr->orders, place, json_get(node, "orders"));
    add_exprs(&expr->orders, place, json_get(node, "arg_orders"));
    add_exprs(&expr->orders, place, json_get(json_get(node, "order_bys"), "orders"));
    const cJSON *filter = json_get(node, "filter");
    expr->filter = optional_expr(place, filter ? filter : json_get(node, "filter_expr"));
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
    if (optional_text(arena, node, "relation_name"))
        vec_push(arena, &expr->path, optional_text(arena, node, "relation_name"));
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
    expr->detail = optional_text(place.query->sql->arena, node, "comparison_type");
    expr->name = json_is(node, "subquery_type", "SCALAR")            ? "scalar"
                 : !json_is(node, "subquery_type", "ANY")            ? "exists"
                 : json_is(node, "comparison_type", "COMPARE_EQUAL") ? "in"
                                                                     : "any";
    add_expr(&expr->args, place, json_get(node, "child"));
    expr->subquery =
        convert_query(place.query->sql, place.query, json_get(json_get(node, "subquery"), "node"));
    widen(&expr->landmarks, expr->subquery->landmarks);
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
        expr->detail = optional_text(arena, node, "collation");
        json_each (member, node)
            if (json_get(member, "class"))
                add_expr(&expr->args, place, member);
    }
}

static struct expr *convert_expr(struct place place, const cJSON *node)
{
    struct sql *sql = place.query->sql;
    struct expr *expr = new_expr(place, EXPR_OTHER);
    struct span location = location_of(sql, node);
    expr->alias = optional_text(sql->arena, node, "alias");
    expr->location = location.start;
    convert_by_class(expr, (struct place){place.query, place.clause, expr}, node);
    /* An operator's own position differs between versions, and a generated node's may be 0. */
    if (location.start && expr->kind != EXPR_OPERATOR && expr->kind != EXPR_SUBQUERY)
        widen(&expr->landmarks, location);
    bool in_named_window = place.parent && place.parent->kind == EXPR_WINDOW;
    if (place.parent && !in_named_window)
        widen(&place.parent->landmarks, expr->landmarks);
    widen(&place.query->landmarks, expr->landmarks);
    return expr;
}

static struct source *convert_source(struct query *owner, struct source *parent, const cJSON *node);

static enum join_type join_type_of(const cJSON *node)
{
    const char *type = json_text_or(node, "join_type", "");
    return text_equal(type, "LEFT")             ? JOIN_LEFT
           : text_equal(type, "RIGHT")          ? JOIN_RIGHT
           : TEXT_IS_ANY(type, "FULL", "OUTER") ? JOIN_FULL
           : text_equal(type, "SEMI")           ? JOIN_SEMI
           : text_equal(type, "ANTI")           ? JOIN_ANTI
                                                : JOIN_INNER;
}

static void convert_join(struct source *join, const cJSON *node)
{
    struct query *owner = join->owner;
    join->kind = SOURCE_JOIN;
    join->left = convert_source(owner, join, json_get(node, "left"));
    join->right = convert_source(owner, join, json_get(node, "right"));
    join->join_type = join_type_of(node);
    join->is_natural = json_is(node, "ref_type", "NATURAL");
    join->pairs_rows = TEXT_IS_ANY(json_text(node, "ref_type"), "ASOF", "POSITIONAL");
    join->using_columns = json_strings(owner->sql->arena, json_get(node, "using_columns"));
    join->condition =
        optional_expr((struct place){owner, CLAUSE_FROM, NULL}, json_get(node, "condition"));
    widen(&join->landmarks, join->left->landmarks);
    widen(&join->landmarks, join->right->landmarks);
}

static void convert_other_source(struct source *source, const cJSON *node)
{
    struct place place = {source->owner, CLAUSE_FROM, NULL};
    source->kind = SOURCE_OTHER;
    add_expr(&source->args, place, json_get(node, "function"));
    if (source->args.count && !source->name)
        source->name = source->args.items[0]->name;
    json_each (row, json_get(node, "values"))
        add_exprs(&source->args, place, row);
    if (json_get(node, "source")) {
        source->left = convert_source(source->owner, source, json_get(node, "source"));
        widen(&source->landmarks, source->left->landmarks);
    }
    vec_each (arg, &source->args)
        widen(&source->landmarks, arg->landmarks);
}

static struct source *convert_source(struct query *owner, struct source *parent, const cJSON *node)
{
    static const char *const name_parts[] = {"catalog_name", "schema_name", "table_name"};
    struct sql *sql = owner->sql;
    struct source *source = NEW(sql->arena, struct source);
    source->owner = owner;
    source->parent = parent;
    source->name = optional_text(sql->arena, node, "alias");
    source->has_alias = source->name != NULL;
    source->column_aliases = json_strings(sql->arena, json_get(node, "column_name_alias"));
    if (json_is(node, "type", "JOIN")) {
        convert_join(source, node);
    } else if (json_is(node, "type", "SUBQUERY")) {
        source->kind = SOURCE_QUERY;
        source->query = convert_query(sql, owner, json_get(json_get(node, "subquery"), "node"));
        source->landmarks = source->query->landmarks;
    } else if (json_is(node, "type", "BASE_TABLE") &&
               optional_text(sql->arena, node, "table_name")) {
        for (size_t i = 0; i < COUNT_OF(name_parts); i++)
            if (optional_text(sql->arena, node, name_parts[i]))
                vec_push(sql->arena, &source->path, optional_text(sql->arena, node, name_parts[i]));
        if (!source->name)
            source->name = optional_text(sql->arena, node, "table_name");
        source->landmarks = location_of(sql, node);
    } else {
        convert_other_source(source, node);
    }
    vec_push(sql->arena, source->kind == SOURCE_JOIN ? &owner->joins : &owner->tables, source);
    widen(&owner->landmarks, source->landmarks);
    return source;
}

static void convert_ctes(struct query *query, const cJSON *node)
{
    struct arena *arena = query->sql->arena;
    json_each (entry, json_get(json_get(node, "cte_map"), "map")) {
        const cJSON *value = json_get(entry, "value"), *body = json_get(value, "query_node");
        struct cte *cte = NEW(arena, struct cte);
        cte->name = arena_strdup(arena, json_text_or(entry, "key", ""));
        cte->owner = query;
        cte->column_aliases = json_strings(arena, json_get(value, "aliases"));
        if (text_starts_with(cte->name, EPHEMERAL_PREFIX))
            cte->ephemeral = cte->name + strlen(EPHEMERAL_PREFIX);
        cte->query = convert_query(query->sql, query,
                                   body ? body : json_get(json_get(value, "query"), "node"));
        cte->query->cte = cte;
        widen(&query->landmarks, cte->query->landmarks);
        vec_push(arena, &query->ctes, cte);
    }
}

static void convert_select(struct query *query, const cJSON *node)
{
    const cJSON *from = json_get(node, "from_table");
    add_exprs(&query->items, (struct place){query, CLAUSE_SELECT, NULL},
              json_get(node, "select_list"));
    if (from && !TEXT_IS_ANY(json_text(from, "type"), "EMPTY", "EMPTY_FROM"))
        query->from = convert_source(query, NULL, from);
    query->where =
        optional_expr((struct place){query, CLAUSE_WHERE, NULL}, json_get(node, "where_clause"));
    add_exprs(&query->groups, (struct place){query, CLAUSE_GROUP, NULL},
              json_get(node, "group_expressions"));
    query->having =
        optional_expr((struct place){query, CLAUSE_HAVING, NULL}, json_get(node, "having"));
    query->qualify =
        optional_expr((struct place){query, CLAUSE_QUALIFY, NULL}, json_get(node, "qualify"));
    query->group_by_all = json_is(node, "aggregate_handling", "FORCE_AGGREGATES");
    query->has_grouping_sets = json_count(json_get(node, "group_sets")) > 1;
    query->limited = json_get(node, "sample") != NULL;
}

static void add_branch(struct query *query, const cJSON *node)
{
    if (!node)
        return;
    struct query *branch = convert_query(query->sql, query, node);
    widen(&query->landmarks, branch->landmarks);
    vec_push(query->sql->arena, &query->branches, branch);
}

static void convert_set_operation(struct query *query, const cJSON *node)
{
    const char *type = json_text_or(node, "setop_type", "UNION");
    query->set_by_name = text_equal(type, "UNION_BY_NAME");
    query->set_operator = query->set_by_name ? "union" : text_lower(query->sql->arena, type);
    query->set_all = json_true(node, "setop_all") || json_true(node, "union_all");
    add_branch(query, json_get(node, "left"));
    add_branch(query, json_get(node, "right"));
    if (!query->branches.count)
        json_each (child, json_get(node, "children"))
            add_branch(query, child);
}

static void convert_modifiers(struct query *query, const cJSON *node)
{
    json_each (modifier, json_get(node, "modifiers")) {
        struct place place = {query, CLAUSE_ORDER, NULL};
        if (json_is(modifier, "type", "DISTINCT_MODIFIER")) {
            query->distinct = true;
            add_exprs(&query->distinct_on, place, json_get(modifier, "distinct_on_targets"));
        } else if (json_is(modifier, "type", "ORDER_MODIFIER")) {
            add_exprs(&query->orders, place, json_get(modifier, "orders"));
        } else {
            query->limited = true;
        }
    }
}

static struct query *convert_query(struct sql *sql, struct query *parent, const cJSON *node)
{
    struct query *query = NEW(sql->arena, struct query);
    query->sql = sql;
    query->parent = parent;
    /* Some 1.x versions wrap the query in a node for each materialised CTE. */
    for (;; node = json_get(node, "child")) {
        if (!query->ctes.count)
            convert_ctes(query, node);
        if (!json_is(node, "type", "CTE_NODE"))
            break;
    }
    if (json_is(node, "type", "SELECT_NODE"))
        convert_select(query, node);
    else
        convert_set_operation(query, node);
    convert_modifiers(query, node);
    return query;
}

struct query *convert_statement(struct error *err, struct sql *sql, const cJSON *parsed)
{
    const cJSON *statements = json_get(parsed, "statements");
    if (json_count(statements) != 1) {
        error_set(err, "it holds %zu statements, and not one SELECT", json_count(statements));
        return NULL;
    }
    return convert_query(sql, NULL, json_get(json_first(statements), "node"));
}
