/* The keys that a project declares for a relation, from constraints, tests and unique_key. */
#include <ctype.h>
#include <stdlib.h>

#include "lib/base/text.h"
#include "lib/dbt/manifest_parts.h"
#include "lib/dbt/strategy.h"

/* The generic tests that assert uniqueness, and the argument that lists their columns. */
static const struct {
    const char *generic, *list;
} unique_tests[] = {
    {"unique", NULL},
    {"expect_column_values_to_be_unique", NULL},
    {"unique_combination_of_columns", "combination_of_columns"},
    {"expect_compound_columns_to_be_unique", "column_list"},
};

static bool is_identifier(const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        if (!isalnum(*at) && *at != '_' && *at != '$' && *at < 0x80)
            return false;
    return *text != '\0';
}

static void add_key(struct arena *arena, struct dbt_node *node, struct dbt_key key,
                    const cJSON *columns)
{
    strings written = json_strings(arena, columns);
    vec_each (text, &written) {
        bool quoted;
        const char *name = name_unquote(&quoted, arena, text_trim(arena, text));
        const struct dbt_column *declared = dbt_node_column(node, name);
        key.is_expression |= !quoted && !is_identifier(name) && !(declared && declared->quoted);
        vec_push(arena, &key.columns, name);
    }
    if (key.columns.count)
        vec_push(arena, &node->keys, key);
}

static void declare_not_null(struct dbt_node *node, const char *name)
{
    struct dbt_column *column = (struct dbt_column *)dbt_node_column(node, name);
    if (column)
        column->not_null = true;
}

static void read_constraint(struct arena *arena, struct dbt_node *node, const cJSON *constraint,
                            const cJSON *columns)
{
    bool primary = json_is(constraint, "type", "primary_key");
    if (primary || json_is(constraint, "type", "unique"))
        add_key(arena, node,
                (struct dbt_key){.origin = primary ? DBT_KEY_PRIMARY : DBT_KEY_CONSTRAINT},
                columns);
    strings names = json_strings(arena, columns);
    vec_push(
        arena, &node->constraints,
        arena_printf(arena, "%s(%s)", json_text_or(constraint, "type", ""),
                     json_text_or(constraint, "expression", strings_join(arena, &names, ", "))));
    if (!primary && !json_is(constraint, "type", "not_null"))
        return;
    vec_each (name, &names)
        declare_not_null(node, name_unquote(NULL, arena, name));
}

/* People mark each column of a compound key as primary_key, where no warehouse enforces it. */
static void join_primary_keys(struct arena *arena, struct dbt_node *node)
{
    struct dbt_key *primary = NULL;
    size_t kept = 0;
    vec_each (key, &node->keys) {
        if (key.origin == DBT_KEY_PRIMARY && primary) {
            vec_each (column, &key.columns)
                strings_add_once(arena, &primary->columns, column);
            continue;
        }
        node->keys.items[kept] = key;
        primary = key.origin == DBT_KEY_PRIMARY ? &node->keys.items[kept] : primary;
        kept++;
    }
    node->keys.count = kept;
}

void keys_read(struct arena *arena, struct dbt_node *node, const cJSON *json)
{
    json_each (column, json_get(json, "columns"))
        json_each (constraint, json_get(column, "constraints"))
            read_constraint(arena, node, constraint, json_get(column, "name"));
    json_each (constraint, json_get(json, "constraints"))
        read_constraint(arena, node, constraint, json_get(constraint, "columns"));
    join_primary_keys(arena, node);
    /* A snapshot's unique_key is that of its source: the snapshot holds many rows for each. */
    if (node->kind != DBT_MODEL)
        return;
    add_key(arena, node, (struct dbt_key){.origin = DBT_KEY_CONFIG},
            json_get(json_get(json, "config"), "unique_key"));
}

static bool spells(const char *text, const char *without_spaces)
{
    for (; *text; text++)
        if (!isspace((unsigned char)*text) && tolower((unsigned char)*text) != *without_spaces++)
            return false;
    return *without_spaces == '\0';
}

/* Whether one failing row is enough for dbt to fail the test. */
static bool is_strict(const struct dbt_test *test)
{
    const char *threshold = test->error_if;
    return !test->warns_only && test->limit != 0 && spells(test->fail_calc, "count(*)") &&
           (spells(threshold, "!=0") || spells(threshold, "<>0") || spells(threshold, ">0") ||
            spells(threshold, ">=1"));
}

static const char *rows_tested(struct arena *arena, const struct dbt_test *test)
{
    const char *condition = json_text(test->arguments, "row_condition");
    if (condition && test->where)
        return arena_printf(arena, "(%s) and (%s)", test->where, condition);
    return condition ? condition : test->where;
}

static void read_test(struct arena *arena, struct dbt_node *node, const struct dbt_node *test_node)
{
    const struct dbt_test *test = test_node->test;
    struct dbt_key key = {
        .test = test_node, .where = rows_tested(arena, test), .lenient = !is_strict(test)};
    if (TEXT_IS_ANY(test->generic, "not_null", "expect_column_values_to_not_be_null") &&
        test->column && !key.where && !key.lenient)
        declare_not_null(node, test->column);
    for (size_t i = 0; i < COUNT_OF(unique_tests); i++) {
        const char *list = unique_tests[i].list;
        key.origin = list ? DBT_KEY_COMBINATION : DBT_KEY_TEST;
        if (text_equal(test->generic, unique_tests[i].generic))
            add_key(arena, node, key, json_get(test->arguments, list ? list : "column_name"));
    }
}

static bool binds_every_row(const struct dbt_key *key)
{
    return !key->where && !key->lenient && !key->is_expression;
}

/* delete+insert is also used to replace whole groups of rows, such as days. A test of a finer key
 * shows that unique_key names such a group. */
static bool names_a_group(const struct dbt_node *node, const struct dbt_key *key)
{
    vec_each (other, &node->keys) {
        bool finer = other.columns.count > key->columns.count;
        vec_each (column, &key->columns)
            finer = finer && strings_has_nocase(&other.columns, column);
        if (finer)
            return true;
    }
    return false;
}

static int rank(const struct dbt_key *key)
{
    int binding = (key->where != NULL) * 4 + key->lenient * 2 + key->is_expression;
    return binding * 16 + !key->not_null * 8 + (int)key->origin;
}

static int compare_keys(const void *left, const void *right)
{
    const struct dbt_key *a = left, *b = right;
    if (rank(a) != rank(b))
        return rank(a) - rank(b);
    if (a->columns.count != b->columns.count)
        return a->columns.count < b->columns.count ? -1 : 1;
    return a->position - b->position;
}

static bool ignores_unique_key(struct arena *arena, const struct dbt_node *node)
{
    return !dbt_node_is(node, "incremental") ||
           TEXT_IS_ANY(dbt_node_strategy(arena, node), "append", "insert_overwrite", "microbatch");
}

void keys_finish(struct arena *arena, struct dbt_node *node)
{
    vec_each (key, &node->keys)
        if (key.origin == DBT_KEY_CONFIG)
            node->keys.items[key_index].lenient = ignores_unique_key(arena, node);
    vec_each (test, &node->tests)
        if (test->test && test->test->generic && test->test->attached == node)
            read_test(arena, node, test);
    for (size_t i = 0; i < node->keys.count; i++) {
        struct dbt_key *key = &node->keys.items[i];
        const struct dbt_column *first = dbt_node_column(node, key->columns.items[0]);
        key->position = (int)(first ? (size_t)(first - node->columns.items) : node->columns.count);
        key->lenient |= key->origin == DBT_KEY_CONFIG && names_a_group(node, key);
        key->not_null = true;
        vec_each (name, &key->columns) {
            const struct dbt_column *column = dbt_node_column(node, name);
            key->not_null &= key->origin == DBT_KEY_PRIMARY || (column && column->not_null);
        }
    }
    if (node->keys.count)
        qsort(node->keys.items, node->keys.count, sizeof *node->keys.items, compare_keys);
}

const struct dbt_key *dbt_node_grain(const struct dbt_node *node)
{
    return node->keys.count && binds_every_row(node->keys.items) ? node->keys.items : NULL;
}

const char *dbt_key_origin_name(enum dbt_key_origin origin)
{
    static const char *const names[] = {
        [DBT_KEY_PRIMARY] = "primary_key constraint",
        [DBT_KEY_CONSTRAINT] = "unique constraint",
        [DBT_KEY_TEST] = "unique test",
        [DBT_KEY_COMBINATION] = "unique combination test",
        [DBT_KEY_CONFIG] = "unique_key",
    };
    return names[origin];
}
