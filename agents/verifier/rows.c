/* structure.3: the model has the rows that it should, once each. */
#include "agents/verifier/rows.h"

#include "agents/facts/joins.h"
#include "agents/findings/check.h"
#include "agents/tools/audit_model_sources.h"

static int check_joins(struct error *err, struct subject *subject)
{
    vec_each (query, &subject->sql->queries) {
        vec_each (join, &query->joins) {
            bool is_lateral = join->right->query && join->right->query->is_correlated;
            if (query_is_own(query) && (query->is_correlated || is_lateral))
                finding_unmeasured(subject, "this join", join->name_span);
            if (query_is_own(query) && join_is_measurable(subject->arena, join) &&
                (check_fan_out(err, subject, join) < 0 ||
                 check_lost_matches(err, subject, join) < 0))
                return -1;
        }
    }
    return 0;
}

static strings columns_with(struct arena *arena, const columns *list, const struct profile *profile,
                            enum variety variety)
{
    strings names = {0};
    vec_each (column, list)
        if (profile->varieties[column_index] == variety)
            vec_push(arena, &names, column.name);
    return names;
}

static int run(struct error *err, struct subject *subject)
{
    struct arena *arena = subject->arena;
    const struct profile *profile = profile_model(err, subject);
    const columns *list = profile ? subject_columns(err, subject) : NULL;
    if (!list)
        return -1;
    /* Joins come first: a fan-out is the cause of which a broken grain is the symptom. */
    struct error sql_error;
    bool has_sql = !subject->node->is_python && subject_sql(&sql_error, subject);
    if ((has_sql && check_joins(err, subject) < 0) || check_grain(err, subject, profile->rows) < 0)
        return -1;
    strings constant = columns_with(arena, list, profile, ONE_VALUE);
    if (constant.count && profile->rows > 1)
        finding_add(subject, STATUS_INFO, "constant-columns", NULL, "columns with one value: %s",
                    strings_join(arena, &constant, ", "));
    if (!profile->rows)
        finding_add(subject, STATUS_WARN, "empty", NULL, "the model has no rows");
    if (subject->node->is_python)
        return 0;
    if (!has_sql) {
        *err = sql_error;
        return -1;
    }
    strings null_columns = columns_with(arena, list, profile, ALL_NULL);
    if (profile->rows && null_columns.count && check_null_columns(err, subject, &null_columns) < 0)
        return -1;
    return check_lost_rows(err, subject, profile->rows);
}

const struct check check_rows = {
    .id = "structure.3",
    .title = "rows and grain",
    .purpose =
        "No join multiplies, drops or blanks rows by accident, and declared keys are unique.",
    .needs = NEEDS_TABLE,
    .run = run,
};
