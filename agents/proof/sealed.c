#include "agents/proof/sealed.h"

#include <string.h>

#include "agents/facts/freshness.h"
#include "agents/proof/data_tests.h"
#include "agents/proof/pin.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

static bool node_is_sealed(struct workspace *workspace, const struct dbt_node *node);

static bool expr_is_sealed(const struct expr *expr)
{
    return !expr_is_volatile(expr) &&
           !(expr->kind == EXPR_CALL && TEXT_IS_ANY(expr->name, "age", "ago", "getenv"));
}

static bool source_is_sealed(struct workspace *workspace, const struct source *source)
{
    if (source->kind == SOURCE_OTHER) {
        const struct expr *call =
            source->left || !source->args.count ? NULL : source->args.items[0];
        return !call || call->kind != EXPR_CALL ||
               TEXT_IS_ANY(call->name, "range", "generate_series", "unnest");
    }
    if (source->kind != SOURCE_RELATION)
        return true;
    if (!source->relation || !source->relation->is_view)
        return source->relation;
    const struct dbt_node *node = workspace_node_of(workspace, source);
    return node && node_is_sealed(workspace, node);
}

static bool sql_is_sealed(struct workspace *workspace, const struct sql *sql)
{
    /* The tree has no place for USING SAMPLE. */
    if (!sql || text_mentions(sql->text, "sample") || text_mentions(sql->text, "tablesample"))
        return false;
    vec_each (query, &sql->queries) {
        vec_each (expr, &query->exprs)
            if (!expr_is_sealed(expr))
                return false;
        vec_each (source, &query->tables)
            if (!source_is_sealed(workspace, source))
                return false;
    }
    return true;
}

static bool code_is_sealed(struct subject *subject)
{
    struct error ignored;
    if (dbt_node_jinja_inputs(subject->arena, subject->node) & JINJA_READS_CLOCK)
        return false;
    return subject->node->is_python ||
           (subject_freshness(subject)->state == TABLE_CURRENT &&
            sql_is_sealed(subject->workspace, subject_sql(&ignored, subject)));
}

static void remember(struct workspace *workspace, const struct dbt_node *node, bool sealed)
{
    map_put(workspace->arena, &workspace->sealed, node->id, sealed ? "yes" : "no");
}

/* Of reading the node: a table gives what it holds, and a view runs its SQL. */
static bool node_is_sealed(struct workspace *workspace, const struct dbt_node *node)
{
    const struct relation *relation = workspace_relation(workspace, node);
    if (relation && !relation->is_view)
        return true;
    if (!map_get(&workspace->sealed, node->id)) {
        struct error ignored;
        struct arena *arena = arena_new();
        remember(workspace, node, false);
        struct subject *subject = subject_open(&ignored, arena, workspace, node);
        remember(workspace, node, subject && node->kind == DBT_MODEL && code_is_sealed(subject));
        arena_free(arena);
    }
    return text_equal(map_get(&workspace->sealed, node->id), "yes");
}

static bool test_is_sealed(struct subject *subject, const struct dbt_node *test)
{
    struct error ignored;
    bool plain = !test->test->where && !test->test->package && test->test->column &&
                 !strchr(test->test->column, '(') && test->parents.count == 1 &&
                 TEXT_IS_ANY(test->test->generic, "unique", "not_null") &&
                 data_test_is_standard(subject->arena, test);
    if (dbt_node_jinja_inputs(subject->arena, test) & JINJA_READS_CLOCK)
        return false;
    if (plain)
        return node_is_sealed(subject->workspace, test->parents.items[0]);
    const struct dbt_test *config = test->test;
    const char *verdicts = arena_printf(subject->arena, "%s %s, %s %s", config->fail_calc,
                                        config->warn_if, config->fail_calc, config->error_if);
    struct point rows = point_of(subject->speller, test->compiled_code ? test->compiled_code : "");
    const char *query = point_sql(subject->speller, rows, verdicts, "");
    return sql_is_sealed(subject->workspace, subject_read_sql(&ignored, subject, query));
}

static bool slice_is_sealed(struct subject *subject)
{
    struct error ignored;
    const cJSON *pin;
    pin_read(&pin, &ignored, subject->arena, subject->workspace->dir, subject->node);
    if (!json_text(pin, "where"))
        return true;
    const char *query = point_sql(subject->speller, pin_slice(subject, pin), "1", "");
    return query && sql_is_sealed(subject->workspace, subject_read_sql(&ignored, subject, query));
}

/* The spot check compares a model with the siblings that declare a key, as it does. */
static bool siblings_are_sealed(struct workspace *workspace, const struct dbt_node *node)
{
    const struct dbt_key *grain = dbt_node_grain(node);
    vec_each (parent, grain ? &node->parents : &(dbt_nodes){0}) {
        vec_each (sibling, &parent->children) {
            const struct dbt_key *other = dbt_node_grain(sibling);
            if (other && text_equal_nocase(other->columns.items[0], grain->columns.items[0]) &&
                !node_is_sealed(workspace, sibling))
                return false;
        }
    }
    return true;
}

bool subject_is_sealed(struct subject *subject)
{
    const struct dbt_node *node = subject->node;
    if (node->kind == DBT_MODEL) {
        bool sealed = code_is_sealed(subject);
        remember(subject->workspace, node, sealed);
        if (!sealed || !slice_is_sealed(subject) || !siblings_are_sealed(subject->workspace, node))
            return false;
    }
    dbt_nodes tests = data_tests_of(subject->arena, node);
    vec_each (test, &tests)
        if (!test_is_sealed(subject, test))
            return false;
    return true;
}
