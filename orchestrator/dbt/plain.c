#include "orchestrator/dbt/plain.h"

#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/template/template.h"

struct plain_test {
    struct arena *arena;
    const struct units *units;
    const cJSON *node, *arguments;
    const char *column, *rows; /* `rows` follows FROM */
};

/* dbt renders an argument that holds Jinja or looks like a call. */
static const char *literal(const cJSON *value)
{
    const char *text = cJSON_GetStringValue(value);
    return text && !strpbrk(text, "{(\r\n") ? text : NULL;
}

/* NULL for an ephemeral model, and for a source that the adapter reads from a file. */
static const char *relation_of(struct arena *arena, const struct units *units, const char *id)
{
    const cJSON *node = id ? map_get(&units->nodes, id) : NULL;
    if (json_is(node, "resource_type", "source") &&
        strstr(json_print(arena, node), "external_location"))
        return NULL;
    return json_text(node, "relation_name");
}

static const char *value_list(const struct plain_test *test)
{
    const cJSON *quote = cJSON_GetObjectItemCaseSensitive(test->arguments, "quote");
    const cJSON *values = json_get(test->arguments, "values");
    if ((quote && !cJSON_IsBool(quote)) || !cJSON_IsArray(values))
        return NULL;
    const char *mark = cJSON_IsFalse(quote) ? "" : "'";
    struct buf list = buf_new(test->arena);
    json_each (value, values) {
        const char *text = literal(value);
        if (!text)
            return NULL; /* 1 and 1.0 are one number in JSON, and two texts in dbt's query */
        buf_separate(&list, ",");
        buf_printf(&list, "%s%s%s", mark, text, mark);
    }
    return list.length ? list.text : NULL;
}

static const char *accepted_values(const struct plain_test *test)
{
    const char *values = value_list(test);
    if (!values)
        return NULL;
    return arena_printf(test->arena,
                        "select *\nfrom (\n    select %s as value_field, count(*) as n_records\n"
                        "    from %s\n    group by %s\n) all_values\nwhere value_field not in (%s)",
                        test->column, test->rows, test->column, values);
}

static const char *relationships(const struct plain_test *test, const char *own_id)
{
    const char *to = json_text_or(test->arguments, "to", "");
    const char *field = literal(json_get(test->arguments, "field")), *parent_id = own_id;
    strings ids = json_strings(test->arena, json_get(json_get(test->node, "depends_on"), "nodes"));
    vec_each (id, &ids)
        if (!text_equal(id, own_id))
            parent_id = id;
    const char *parent = relation_of(test->arena, test->units, parent_id);
    bool is_one_call = (text_starts_with(to, "ref(") || text_starts_with(to, "source(")) &&
                       strchr(to, ')') == to + strlen(to) - 1;
    if (!is_one_call || !field || !parent || ids.count > 2)
        return NULL;
    return arena_printf(test->arena,
                        "select from_field\n"
                        "from (select %s as from_field from %s where %s is not null) child\n"
                        "left join (select %s as to_field from %s) parent\n"
                        "    on child.from_field = parent.to_field\nwhere parent.to_field is null",
                        test->column, test->rows, test->column, field, parent);
}

static bool is_builtin(const struct plain_test *test, const char *name)
{
    const struct units *units = test->units;
    const cJSON *config = json_get(test->node, "config");
    return !json_get(json_get(test->node, "test_metadata"), "namespace") &&
           !reach_is_custom(units->reach, arena_printf(test->arena, "test_%s", name)) &&
           !reach_is_custom(units->reach, "get_where_subquery") &&
           !json_true(config, "store_failures") &&
           text_starts_with(json_text_or(test->arguments, "model", ""), "{{ get_where_subquery(");
}

static const char *tested_id(const cJSON *node)
{
    const cJSON *parents = json_get(json_get(node, "depends_on"), "nodes");
    return json_count(parents) == 1 ? cJSON_GetStringValue(json_first(parents))
                                    : json_text(node, "attached_node");
}

static const char *test_code(struct arena *arena, const struct units *units, const cJSON *node)
{
    const cJSON *metadata = json_get(node, "test_metadata");
    struct plain_test test = {arena, units, node, json_get(metadata, "kwargs"), NULL, NULL};
    const char *name = json_text(metadata, "name"), *own_id = tested_id(node);
    const char *where = json_text_or(json_get(node, "config"), "where", "");
    if (!name || !is_builtin(&test, name) || !(test.rows = relation_of(arena, units, own_id)) ||
        !(test.column = json_text(test.arguments, "column_name")) || strchr(test.column, '{'))
        return NULL;
    if (*where)
        test.rows =
            arena_printf(arena, "(select * from %s where %s) dbt_subquery", test.rows, where);
    const char *column = test.column;
    if (text_equal(name, "not_null"))
        return arena_printf(arena, "select %s\nfrom %s\nwhere %s is null", column, test.rows,
                            column);
    if (text_equal(name, "unique"))
        return arena_printf(arena,
                            "select %s as unique_field, count(*) as n_records\nfrom %s\n"
                            "where %s is not null\ngroup by %s\nhaving count(*) > 1",
                            column, test.rows, column, column);
    if (text_equal(name, "accepted_values"))
        return accepted_values(&test);
    return text_equal(name, "relationships") ? relationships(&test, own_id) : NULL;
}

struct plain_model {
    struct arena *arena;
    const struct units *units;
    strings parents;
};

/* dbt has resolved every call already, so the name need only pick one of the node's parents. */
static const char *parent_named(const struct plain_model *model, const strings *arguments,
                                bool is_source)
{
    const char *name = NULL, *found = NULL;
    vec_each (argument, arguments)
        name = strchr(argument, '=') ? name : argument;
    vec_each (id, &model->parents) {
        const cJSON *parent = map_get(&model->units->nodes, id);
        if (!name || !json_is(parent, "name", name) ||
            json_is(parent, "resource_type", "source") != is_source ||
            (is_source && !json_is(parent, "source_name", arguments->items[0])))
            continue;
        if (found && !text_equal(found, id))
            return NULL;
        found = id;
    }
    return found;
}

static const char *value_of(void *context, const struct piece *piece)
{
    const struct plain_model *model = context;
    struct arena *arena = model->arena;
    if (piece_is_call(arena, piece, "config"))
        return "";
    strings arguments;
    bool is_source = piece_is_call(arena, piece, "source");
    if ((!is_source && !piece_is_call(arena, piece, "ref")) ||
        !piece_literal_arguments(&arguments, arena, piece))
        return NULL;
    return relation_of(arena, model->units, parent_named(model, &arguments, is_source));
}

static bool holds_any(const char *text, const char *const *marks)
{
    while (*marks && !strstr(text, *marks))
        marks++;
    return *marks;
}

static bool has_dbts_calls(const struct units *units)
{
    return !reach_is_custom(units->reach, "ref") && !reach_is_custom(units->reach, "source") &&
           !reach_is_custom(units->reach, "config");
}

const char *plain_text(struct arena *arena, const struct units *units, const cJSON *node,
                       const char *source)
{
    if (!source || !has_dbts_calls(units) || !json_is(node, "language", "sql") ||
        json_is(node, "resource_type", "snapshot") ||
        holds_any(source, (const char *[]){"{%", "{{-", "-}}", "{#-", "-#}", "{{+", "{#+", NULL}))
        return NULL;
    if (!holds_any(source, (const char *[]){"{{", "}}", "{#", "#}", "%}", NULL}))
        return source; /* dbt does not render it, so it keeps its line ends */
    struct plain_model model = {
        arena, units, json_strings(arena, json_get(json_get(node, "depends_on"), "nodes"))};
    return template_render(arena, text_with_unix_lines(arena, source), value_of, &model);
}

const char *plain_code(struct arena *arena, const struct units *units, const cJSON *node)
{
    if (!json_get(node, "test_metadata"))
        return plain_text(arena, units, node, json_text(node, "raw_code"));
    return has_dbts_calls(units) ? test_code(arena, units, node) : NULL;
}
