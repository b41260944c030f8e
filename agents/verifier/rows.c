/* structure.3: the model has the rows that it should, once each. */
#include "agents/verifier/rows.h"

#include "agents/facts/joins.h"
#include "agents/facts/table.h"
#include "agents/findings/check.h"
#include "lib/sql/inspect.h"

static const struct kind constant = {"constant-columns", STATUS_INFO,
                                     .message = "columns with one value: {}"},
                         empty = {"empty", STATUS_WARN, "the model has no rows",
                                  .is_symptom = true},
                         explained_empty = {"empty", STATUS_INFO,
                                            .message = "the model has no rows, as {}"};

static void check_joins(struct subject *subject)
{
    vec_each (query, &subject->sql->queries) {
        vec_each (join, &query->joins) {
            bool is_lateral = join->right->query && join->right->query->is_correlated;
            if (query_is_own(query) && (query->is_correlated || is_lateral))
                finding_unmeasured(subject, "this join", join->name_span);
            if (query_is_own(query) && join_is_measurable(subject->arena, join)) {
                check_fan_out(subject, join);
                check_lost_matches(subject, join);
            }
        }
    }
}

static strings columns_with(struct subject *subject, enum variety variety)
{
    struct table table = table_of_model(subject);
    const enum variety *varieties = table_varieties(subject, table, table.columns);
    strings names = {0};
    vec_each (column, table.columns)
        if (varieties && varieties[column_index] == variety)
            vec_push(subject->arena, &names, column.name);
    return names;
}

static bool reads_a_table(const struct sql *sql)
{
    vec_each (query, &sql->queries)
        vec_each (table, &query->tables)
            if (query->is_live && table->kind != SOURCE_QUERY)
                return true;
    return false;
}

static bool loses_rows_at_a_join(struct subject *subject)
{
    json_each (finding, subject->findings)
        if (json_is(finding, "kind", "lost-rows"))
            return true;
    return false;
}

/* A placeholder, and a seed that is only a heading, are empty by their author's choice. Where a
 * parent model is empty too, the supervisor says so. */
static void report_empty(struct subject *subject, bool has_sql)
{
    sources driving =
        has_sql ? query_driving_sources(subject->arena, subject->sql->root, false) : (sources){0};
    const struct source *first = driving.count == 1 ? driving.items[0] : NULL;
    const struct dbt_node *input = first ? workspace_node_of(subject->workspace, first) : NULL;
    if (has_sql && !reads_a_table(subject->sql))
        FINDING(subject, &explained_empty, NULL, NOWHERE, "it reads no table");
    else if (loses_rows_at_a_join(subject))
        FINDING(subject, &explained_empty, NULL, NOWHERE, "a join drops them");
    else if (input && input->kind == DBT_SEED && first->relation &&
             !table_rows(subject, table_of_relation(subject, first->relation)))
        FINDING(subject, &explained_empty, NULL, NOWHERE,
                arena_printf(subject->arena, "the seed %s has none", input->name));
    else
        FINDING(subject, &empty, NULL, NOWHERE, );
}

static int run(struct error *err, struct subject *subject)
{
    int64_t rows = subject->rows = table_rows(subject, table_of_model(subject));
    bool has_sql = !subject->node->is_python && subject_sql(err, subject);
    /* Joins come first: a fan-out is the cause of which a broken grain is the symptom. */
    if (has_sql)
        check_joins(subject);
    check_grain(subject, rows);
    strings constants = columns_with(subject, ONE_VALUE), nulls = columns_with(subject, ALL_NULL);
    if (constants.count && rows > 1)
        FINDING(subject, &constant, NULL, NOWHERE, strings_join(subject->arena, &constants, ", "));
    if (has_sql && rows > 0 && nulls.count)
        check_null_columns(subject, &nulls);
    if (has_sql && rows >= 0)
        check_lost_rows(subject, rows);
    if (!rows)
        report_empty(subject, has_sql);
    return has_sql || subject->node->is_python ? 0 : -1;
}

const struct check check_rows = {
    .id = "structure.3",
    .title = "rows and grain",
    .purpose =
        "No join multiplies, drops or blanks rows by accident, and declared keys are unique.",
    .needs = NEEDS_TABLE,
    .judges_drafts = true,
    .run = run,
};
