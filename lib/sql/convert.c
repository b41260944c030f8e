/* The queries and sources of DuckDB's tree. */
#include "lib/sql/convert.h"

#include "lib/base/text.h"
#include "lib/sql/ephemeral.h"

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
    join->condition = convert_optional_expr((struct place){owner, CLAUSE_FROM, NULL},
                                            json_get(node, "condition"));
    span_widen(&join->landmarks, join->left->landmarks);
    span_widen(&join->landmarks, join->right->landmarks);
}

static void convert_other_source(struct source *source, const cJSON *node)
{
    struct place place = {source->owner, CLAUSE_FROM, NULL};
    source->kind = SOURCE_OTHER;
    struct expr *function = convert_optional_expr(place, json_get(node, "function"));
    if (function) {
        vec_push(source->owner->sql->arena, &source->args, function);
        source->name = source->name ? source->name : function->name;
    }
    json_each (row, json_get(node, "values"))
        convert_exprs(&source->args, place, row);
    if (json_get(node, "source")) {
        source->left = convert_source(source->owner, source, json_get(node, "source"));
        span_widen(&source->landmarks, source->left->landmarks);
    }
    vec_each (arg, &source->args)
        span_widen(&source->landmarks, arg->landmarks);
}

static struct source *convert_source(struct query *owner, struct source *parent, const cJSON *node)
{
    static const char *const name_parts[] = {"catalog_name", "schema_name", "table_name"};
    struct sql *sql = owner->sql;
    struct source *source = NEW(sql->arena, struct source);
    source->owner = owner;
    source->parent = parent;
    source->name = json_copy_text(sql->arena, node, "alias");
    source->has_alias = source->name != NULL;
    source->column_aliases = json_strings(sql->arena, json_get(node, "column_name_alias"));
    if (json_is(node, "type", "JOIN")) {
        convert_join(source, node);
    } else if (json_is(node, "type", "SUBQUERY")) {
        source->kind = SOURCE_QUERY;
        source->query = convert_query(sql, owner, json_get(json_get(node, "subquery"), "node"));
        source->landmarks = source->query->landmarks;
    } else if (json_is(node, "type", "BASE_TABLE") &&
               json_copy_text(sql->arena, node, "table_name")) {
        for (size_t i = 0; i < COUNT_OF(name_parts); i++)
            if (json_copy_text(sql->arena, node, name_parts[i]))
                vec_push(sql->arena, &source->path,
                         json_copy_text(sql->arena, node, name_parts[i]));
        if (!source->name)
            source->name = json_copy_text(sql->arena, node, "table_name");
        source->landmarks = convert_location(sql, node);
    } else {
        convert_other_source(source, node);
    }
    vec_push(sql->arena, source->kind == SOURCE_JOIN ? &owner->joins : &owner->tables, source);
    span_widen(&owner->landmarks, source->landmarks);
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
        cte->ephemeral = ephemeral_model_of(cte->name);
        cte->query = convert_query(query->sql, query,
                                   body ? body : json_get(json_get(value, "query"), "node"));
        cte->query->cte = cte;
        span_widen(&query->landmarks, cte->query->landmarks);
        vec_push(arena, &query->ctes, cte);
    }
}

static void convert_select(struct query *query, const cJSON *node)
{
    const cJSON *from = json_get(node, "from_table");
    convert_exprs(&query->items, (struct place){query, CLAUSE_SELECT, NULL},
                  json_get(node, "select_list"));
    if (from && !TEXT_IS_ANY(json_text(from, "type"), "EMPTY", "EMPTY_FROM"))
        query->from = convert_source(query, NULL, from);
    query->where = convert_optional_expr((struct place){query, CLAUSE_WHERE, NULL},
                                         json_get(node, "where_clause"));
    convert_exprs(&query->groups, (struct place){query, CLAUSE_GROUP, NULL},
                  json_get(node, "group_expressions"));
    query->having =
        convert_optional_expr((struct place){query, CLAUSE_HAVING, NULL}, json_get(node, "having"));
    query->qualify = convert_optional_expr((struct place){query, CLAUSE_QUALIFY, NULL},
                                           json_get(node, "qualify"));
    query->group_by_all = json_is(node, "aggregate_handling", "FORCE_AGGREGATES");
    query->has_grouping_sets = json_count(json_get(node, "group_sets")) > 1;
    query->limited = json_get(node, "sample") != NULL;
}

static void add_branch(struct query *query, const cJSON *node)
{
    if (!node)
        return;
    struct query *branch = convert_query(query->sql, query, node);
    span_widen(&query->landmarks, branch->landmarks);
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
            convert_exprs(&query->distinct_on, place, json_get(modifier, "distinct_on_targets"));
        } else if (json_is(modifier, "type", "ORDER_MODIFIER")) {
            convert_exprs(&query->orders, place, json_get(modifier, "orders"));
        } else {
            query->limited = true;
        }
    }
}

struct query *convert_query(struct sql *sql, struct query *parent, const cJSON *node)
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
