/* tests: the project's own data tests, run through the gateway and judged as dbt judges them. */
#include "agents/proof/data_tests.h"

#include <inttypes.h>
#include <string.h>

#include "agents/facts/table.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "agents/proof/verified.h"
#include "lib/base/text.h"

static bool is_only_of_state(const struct dbt_node *test)
{
    bool reads_state = false;
    vec_each (parent, &test->parents) {
        if (!parent->is_deferred && parent->kind != DBT_SOURCE)
            return false;
        reads_state |= parent->is_deferred;
    }
    return reads_state;
}

struct dbt_node *data_test_owner(const struct dbt_node *test)
{
    if (test->kind != DBT_TEST || !test->is_root || is_only_of_state(test))
        return NULL;
    if (test->test->attached)
        return test->test->attached;
    struct dbt_node *owner = NULL;
    vec_each (parent, &test->parents) {
        int rank = node_is_own_model(parent);
        int best = owner && node_is_own_model(owner);
        if (!owner || rank > best || (rank == best && parent->index > owner->index))
            owner = parent;
    }
    return owner ? owner : (struct dbt_node *)test;
}

bool data_test_is_standard(struct arena *arena, const struct dbt_node *node)
{
    const struct dbt_test *test = node->test;
    if (!test->has_default_limits || map_get(&node->manifest->macros_by_name, "ref"))
        return false;
    strings ids = manifest_macros_of(arena, node->manifest, node);
    vec_each (id, &ids) {
        const struct dbt_macro *macro = map_get(&node->manifest->macros_by_id, id);
        if (!macro->is_builtin && !text_equal(macro->package, "dbt_utils"))
            return false;
    }
    return true;
}

static bool has_column(struct subject *subject, const char *name)
{
    struct error ignored;
    const columns *list = subject_columns(&ignored, subject);
    return list && columns_find(list, name) >= 0;
}

/* Whether a measurement that others need too shows that the test passes. With NO, it is run as dbt
 * would run it. */
static enum answer passes_cheaply(struct subject *subject, const struct dbt_node *node)
{
    const struct dbt_test *test = node->test;
    if (!subject->from || test->attached != subject->node ||
        !data_test_is_standard(subject->arena, node))
        return NO;
    struct table table =
        subject->relation ? table_of_relation(subject, subject->relation) : table_of_model(subject);
    vec_each (key, &subject->node->keys)
        if (key.test == node && !key.is_expression && table_has_key(table, &key))
            return answer_not(table_repeats_key(subject, table, table_key_declared(&key)));
    if (!text_equal(test->generic, "not_null") || test->package || test->where || !test->column ||
        !has_column(subject, test->column))
        return NO;
    const struct glance *glance = table.is_glanced ? glance_model(subject) : NULL;
    if (table.is_glanced && (!glance || glance_column(glance, test->column).has_no_null))
        return glance ? YES : UNKNOWN;
    const struct speller *speller = subject->speller;
    struct reading counts = PROBE(
        subject->prober, point_tentative(point_table(subject->from)), {NULL, SPELL(speller, ROWS)},
        {NULL, SPELL(speller, VALUES, json_text_or(test->arguments, "column_name", test->column))});
    return counts.refusal ? NO : answer_not(reading_exceeds(counts));
}

static cJSON *report(struct subject *subject, const struct dbt_node *test, enum status status,
                     const char *as_dbt_says, const char *problem)
{
    cJSON *finding = finding_add(subject, status, status == STATUS_SKIP ? "not-run" : "data-test",
                                 test->id, "test %s %s", test->name, problem);
    json_put_text(finding, "test", test->id);
    json_put_text(finding, "test_status", as_dbt_says);
    return finding;
}

/* What keeps the test from running, if another check reports that already. */
static const char *known_obstacle(struct subject *subject, const struct dbt_node *test)
{
    const struct workspace *workspace = subject->workspace;
    vec_each (parent, &test->parents) {
        bool reported = parent->kind == DBT_SEED || map_get(&workspace->briefs, parent->id);
        if (reported && parent->kind != DBT_SOURCE && dbt_node_has_relation(parent) &&
            !workspace_relation(workspace, parent))
            return arena_printf(subject->arena, "%s has not been built", parent->name);
    }
    const char *column = test->test->column;
    if (column && subject->node->kind == DBT_MODEL && dbt_node_column(subject->node, column) &&
        !strpbrk(column, "(|,.") && !has_column(subject, column))
        return arena_printf(subject->arena, "there is no column %s", column);
    return NULL;
}

static void report_error(struct subject *subject, const struct dbt_node *test, const char *cause)
{
    struct arena *arena = subject->arena;
    const char *obstacle = known_obstacle(subject, test);
    cause = obstacle ? obstacle : text_shorten(arena, text_one_line(arena, cause), 400);
    cJSON *finding = report(subject, test, obstacle ? STATUS_WARN : STATUS_SKIP, "error",
                            arena_printf(arena, "cannot run: %s", cause));
    if (!obstacle)
        finding_hint(finding, arena_printf(arena, "Try `dbt test --select %s`.", test->name));
}

static void report_failure(struct subject *subject, const struct dbt_node *node, bool is_error,
                           const char *query, int64_t failures)
{
    struct arena *arena = subject->arena;
    cJSON *finding =
        report(subject, node, is_error ? STATUS_FAIL : STATUS_WARN, is_error ? "fail" : "warn",
               arena_printf(arena, "got %" PRId64 " result%s, and %s if %s", failures,
                            failures == 1 ? "" : "s", is_error ? "fails" : "warns",
                            is_error ? node->test->error_if : node->test->warn_if));
    finding_number(finding, "failures", failures);
    finding_weight(finding, failures,
                   subject->from ? table_rows(subject, table_of_model(subject)) : failures);
    finding_evidence(finding, query, NULL);
    finding_show_rows(subject, finding, point_of(subject->speller, query));
    finding_hint(finding, arena_printf(arena, "The test is in %s.", node->file));
    finding_is_symptom(finding);
    json_put_text(finding, "column", node->test->column);
    strings names = text_split(arena, node->test->column ? node->test->column : "", ", ");
    finding_columns(finding, &names);
    json_put_bool(finding, "repeats",
                  TEXT_IS_ANY(node->test->generic ? node->test->generic : "", "unique",
                              "unique_combination_of_columns"));
    json_put_text(finding, "generic", node->test->generic);
}

/* The statement of dbt's test materialization. Gives whether the test passes. */
static bool run_test(struct subject *subject, const struct dbt_node *node)
{
    struct arena *arena = subject->arena;
    const struct dbt_test *test = node->test;
    if (!node->compiled_code) {
        report_error(subject, node,
                     node->compile_error ? node->compile_error : "dbt did not compile it");
        return false;
    }
    const char *query = text_trim(arena, node->compiled_code);
    if (test->limit >= 0)
        query = SPELL(subject->speller, LIMIT, query, spell_number(subject->speller, test->limit));
    struct reading verdict =
        PROBE(subject->prober, point_tentative(point_of(subject->speller, query)),
              {NULL, test->fail_calc},
              {NULL, arena_printf(arena, "%s %s", test->fail_calc, test->warn_if)},
              {NULL, arena_printf(arena, "%s %s", test->fail_calc, test->error_if)});
    const struct rows *rows = verdict.rows;
    if (verdict.refusal || (rows && !rows_text(rows, 0, 0)))
        report_error(subject, node,
                     rows ? "its fail_calc does not give one number" : verdict.refusal);
    if (!rows || !rows_text(rows, 0, 0))
        return false;
    bool is_error = !test->warns_only && text_equal(rows_text(rows, 0, 2), "true");
    if (!is_error && !text_equal(rows_text(rows, 0, 1), "true"))
        return true;
    report_failure(subject, node, is_error, query, rows_int(rows, 0, 0));
    return false;
}

dbt_nodes data_tests_of(struct arena *arena, const struct dbt_node *node)
{
    dbt_nodes tests = {0};
    if (data_test_owner(node) == node)
        vec_push(arena, &tests, (struct dbt_node *)node);
    vec_each (test, &node->tests)
        if (data_test_owner(test) == node)
            vec_push(arena, &tests, test);
    return tests;
}

dbt_nodes data_test_readers(struct arena *arena, const dbt_nodes *nodes)
{
    dbt_nodes owners = {0};
    struct map seen = {0};
    vec_each (node, nodes) {
        vec_each (test, &node->tests) {
            struct dbt_node *owner = data_test_owner(test);
            if (owner && map_add_once(arena, &seen, owner->id))
                vec_push(arena, &owners, owner);
        }
    }
    return owners;
}

/* A package's tests run only with a model of its own that is checked. */
static bool is_packages_test_of(const struct dbt_node *test, const struct dbt_node *model)
{
    return test->kind == DBT_TEST && !test->is_root &&
           (test->test->attached ? test->test->attached : test->parents.items[0]) == model;
}

static int run(struct error *err, struct subject *subject)
{
    struct arena *arena = subject->arena;
    const struct dbt_node *node = subject->node;
    dbt_nodes tests = data_tests_of(arena, node);
    bool is_checked = node_is_checked(node, subject->brief);
    vec_each (test, &node->tests)
        if (is_checked && !node->is_root && is_packages_test_of(test, node))
            vec_push(arena, &tests, test);
    if (!tests.count) {
        finding_add(subject, STATUS_NA, "no-tests", NULL, "it has no data tests");
        return 0;
    }
    if (is_checked && subject_require_table(err, subject) < 0)
        return -1;
    strings passing = {0};
    vec_each (test, &tests) {
        enum answer passes = passes_cheaply(subject, test);
        if (passes == YES || (passes == NO && run_test(subject, test)))
            vec_push(arena, &passing, test->id);
    }
    if (passing.count)
        json_put_strings(finding_add(subject, STATUS_PASS, "tests-pass", NULL, "%zu of %zu pass",
                                     passing.count, tests.count),
                         "tests", &passing);
    return 0;
}

const struct check check_data_tests = {
    .id = "tests",
    .title = "data tests",
    .purpose = "The project's own data tests pass, as `dbt test` would judge them.",
    .any_node = true,
    .run = run,
};
