#include "agents/tools/check_model_schema.h"

#include <string.h>

#include "agents/tools/tools.h"
#include "lib/base/text.h"

static bool is_fractional(enum type_family family)
{
    return family == TYPE_DECIMAL || family == TYPE_FLOAT;
}

static bool types_differ(const char *declared_type, const char *actual_type)
{
    enum type_family declared = type_family_of(declared_type), actual = type_family_of(actual_type);
    if (declared == TYPE_UNKNOWN || actual == TYPE_UNKNOWN || declared == actual)
        return false;
    /* People write `numeric` for any number, and `string` for a UUID or JSON. */
    if (declared == TYPE_DECIMAL && actual == TYPE_INTEGER)
        return strchr(declared_type, ',') && !text_ends_with(declared_type, "0)");
    return !(is_fractional(declared) && is_fractional(actual)) &&
           !(declared == TYPE_TEXT && actual == TYPE_OTHER);
}

static const struct column *find_declared(const struct subject *subject, const columns *list,
                                          const struct dbt_column *declared)
{
    int index = columns_find(list, declared->name);
    const struct column *found = index < 0 ? NULL : &list->items[index];
    if (found) {
        bool needs_its_case = declared->quoted && subject->db->dialect->quoted_names_keep_case;
        return needs_its_case && !text_equal(found->name, declared->name) ? NULL : found;
    }
    /* `address.city` documents a field of a struct. */
    index = columns_find(
        list, arena_strndup(subject->arena, declared->name, strcspn(declared->name, ".")));
    return index < 0 ? NULL : &list->items[index];
}

int schema_compare(column_matches *matches, struct error *err, struct subject *subject)
{
    const columns *list = subject_columns(err, subject);
    if (!list)
        return -1;
    *matches = (column_matches){0};
    vec_each (declared, &subject->node->columns) {
        struct column_match match = {declared, find_declared(subject, list, &declared), false};
        match.type_differs = match.actual && declared.data_type && match.actual->type &&
                             text_equal_nocase(match.actual->name, declared.name) &&
                             types_differ(declared.data_type, match.actual->type);
        vec_push(subject->arena, matches, match);
    }
    return 0;
}

static int run(cJSON *result, struct error *err, struct arena *arena, struct workspace *workspace,
               struct subject *subject, const cJSON *arguments)
{
    (void)arena, (void)workspace, (void)arguments;
    column_matches matches;
    const columns *list = subject_columns(err, subject);
    if (!list || schema_compare(&matches, err, subject) < 0)
        return -1;
    cJSON *described = json_put_array(result, "columns");
    vec_each (column, list) {
        cJSON *entry = json_put_object(described, NULL);
        json_put_text(entry, "name", column.name);
        json_put_text(entry, "type", column.type);
        json_put_bool(entry, "in_yml", dbt_node_column(subject->node, column.name) != NULL);
    }
    cJSON *missing = json_put_array(result, "missing");
    cJSON *mismatches = json_put_array(result, "type_mismatches");
    vec_each (match, &matches) {
        if (!match.actual) {
            json_put_text(missing, NULL, match.declared.name);
        } else if (match.type_differs) {
            cJSON *entry = json_put_object(mismatches, NULL);
            json_put_text(entry, "name", match.declared.name);
            json_put_text(entry, "yml_type", match.declared.data_type);
            json_put_text(entry, "type", match.actual->type);
        }
    }
    return 0;
}

const struct tool tool_check_model_schema = {
    .name = "check_model_schema",
    .description = "Compare a model's built columns and types with those that its YML declares.",
    .schema = MODEL_TOOL_SCHEMA(""),
    .run = run,
};
