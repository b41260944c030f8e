/* A model with fewer than nine tenths of its driving table's rows: where did they go? */
#include <inttypes.h>

#include "agents/verifier/rows.h"
#include "lib/sql/lineage.h"
#include "lib/sql/probe.h"
#include "lib/sql/trail.h"
#include "spec/spec.h"

static bool is_markedly_fewer(int64_t kept, int64_t all)
{
    return (double)kept < 0.9 * (double)all;
}

static bool spec_calls_left(struct subject *subject, struct source *table)
{
    const struct spec *spec = subject->workspace->spec;
    for (;; table = source_leading(table->query->from)) {
        const struct dbt_node *node = workspace_node_of(subject->workspace, table);
        if (spec_joins_left(spec, subject->node->name, source_label(table)) ||
            (node && spec_joins_left(spec, subject->node->name, node->name)))
            return true;
        if (!table->query || !table->query->from)
            return false;
    }
}

static int check_join(struct error *err, struct subject *subject, struct source *join)
{
    struct arena *arena = subject->arena;
    struct join_keys keys = join_keys_of(arena, join);
    bool should_keep = spec_calls_left(subject, join->right);
    bool is_filter = !keys.complete || source_is_filtered(join->right);
    if (!keys.left.count || (is_filter && !should_keep) || source_is_lateral(arena, join))
        return 0;
    const char *joined = sql_text(arena, subject->sql, join->span);
    if (!join->condition && !join->using_columns.count)
        joined = arena_printf(arena, "%s where (%s) = (%s)", joined,
                              strings_join(arena, &keys.left, ", "),
                              strings_join(arena, &keys.right, ", "));
    const char *sql =
        probe_at(arena, join->owner, NULL,
                 arena_printf(arena,
                              "select (select count(*) from %s) as rows_before, "
                              "(select count(*) from %s) as rows_after",
                              sql_text(arena, subject->sql, join->left->span), joined));
    const struct rows *counts = subject_query(err, subject, sql, 1);
    if (!counts || !is_markedly_fewer(rows_int(counts, 0, 1), rows_int(counts, 0, 0)))
        return counts ? 0 : -1;
    const char *label = source_label(join->right);
    cJSON *finding = finding_add(subject, should_keep ? fail_in_scope(subject) : STATUS_WARN,
                                 "lost-rows", label, "the inner join to %s drops rows%s", label,
                                 should_keep ? ", and the spec calls it LEFT" : "");
    finding_number(finding, "rows before the join", rows_int(counts, 0, 0));
    finding_number(finding, "rows after it", rows_int(counts, 0, 1));
    finding_evidence(finding, sql, NULL);
    finding_hint(finding, "Use LEFT JOIN if rows without a match belong in the result.");
    finding_locate(subject, finding, join->name_span);
    return 0;
}

static int explain(struct error *err, struct subject *subject, int64_t rows, int64_t driving_rows,
                   const struct source *driving)
{
    const char *cause = NULL;
    for (struct query *query = subject->sql->root; query;) {
        if (!cause &&
            (query->aggregates || query->distinct || query_filters(query) || query->set_operator))
            cause = query->aggregates                        ? "an aggregation"
                    : query->distinct || query->set_operator ? "DISTINCT"
                                                             : "a filter";
        vec_each (join, &query->joins)
            if (query_is_own(query) && join->join_type == JOIN_INNER &&
                check_join(err, subject, join) < 0)
                return -1;
        query = query->branches.count ? query->branches.items[0]
                : query->from         ? source_leading(query->from)->query
                                      : NULL;
    }
    if (cause && rows)
        finding_add(subject, STATUS_PASS, "fewer-rows", NULL,
                    "%" PRId64 " rows from %" PRId64 " in %s, through %s", rows, driving_rows,
                    source_label(driving), cause);
    return 0;
}

int check_lost_rows(struct error *err, struct subject *subject, int64_t rows)
{
    sources driving = query_driving_sources(subject->arena, subject->sql->root, false);
    int64_t driving_rows;
    if (!driving.count || !driving.items[0]->relation)
        return 0;
    const struct query *root = subject->sql->root;
    if (query_keeps_rows(root) && !query_filters(root) && root->from == driving.items[0])
        return 0;
    if (workspace_row_count(&driving_rows, err, subject->workspace, driving.items[0]->relation) < 0)
        return -1;
    return is_markedly_fewer(rows, driving_rows)
               ? explain(err, subject, rows, driving_rows, driving.items[0])
               : 0;
}
