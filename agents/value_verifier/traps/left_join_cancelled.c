/* A WHERE on an outer join's padded side drops the very rows that the join kept. */
#include "agents/findings/check.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"
#include "lib/sql/trail.h"

static int check_condition(struct error *err, struct subject *subject, struct expr *condition,
                           struct source *table)
{
    struct arena *arena = subject->arena;
    struct query *query = condition->query;
    patches numbering = {0};
    const char *row = trail_number_rows(arena, &numbering, table, NULL);
    const char *sql = cut_at(arena, query, NULL,
                             arena_printf(arena,
                                          "select count(*) as kept_by_the_join, count(case when "
                                          "%s then 1 end) as kept_by_where %s where %s is null",
                                          expr_sql(arena, condition),
                                          patches_apply(arena, subject->sql->text,
                                                        query->clauses[CLAUSE_FROM], &numbering),
                                          row));
    const struct rows *counts = subject_query(err, subject, sql, 1);
    if (!counts || !rows_int(counts, 0, 0) || rows_int(counts, 0, 1))
        return counts ? 0 : -1;
    cJSON *finding =
        finding_add(subject, STATUS_WARN, "left-join-cancelled", source_label(table),
                    "WHERE drops every row that the outer join kept without a match in %s",
                    source_label(table));
    finding_number(finding, "rows dropped", rows_int(counts, 0, 0));
    finding_evidence(finding, sql, NULL);
    finding_hint(finding, "Move the condition into the ON clause, or write an inner join.");
    finding_locate(subject, finding, condition->span);
    return 0;
}

static bool reads_table(struct arena *arena, struct expr *condition, const struct source *table)
{
    fields named = expr_fields(arena, condition);
    vec_each (field, &named)
        if (field->source == table && !field->twin)
            return true;
    return false;
}

static int check_query(struct error *err, struct subject *subject, struct query *query)
{
    struct arena *arena = subject->arena;
    exprs conditions = expr_conjuncts(arena, query->where);
    vec_each (table, &query->tables) {
        if (!source_padded_by(table) || source_is_lateral(arena, table))
            continue;
        vec_each (condition, &conditions)
            if (!expr_is(condition, "is null") && expr_sql(arena, condition) &&
                reads_table(arena, condition, table) &&
                check_condition(err, subject, condition, table) < 0)
                return -1;
    }
    return 0;
}

static int run(struct error *err, struct subject *subject)
{
    vec_each (query, &subject->sql->queries)
        if (query_is_measurable(query) && check_query(err, subject, query) < 0)
            return -1;
    return 0;
}

const struct check check_left_join_cancelled = {
    .id = "trap.left-join-cancelled",
    .title = "outer join cancelled",
    .purpose = "No WHERE drops the rows that an outer join kept.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
