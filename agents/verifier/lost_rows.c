/* Where rows go: in a model with fewer than nine tenths of its driving table's, and at any inner
 * join that the spec calls LEFT. */
#include <inttypes.h>

#include "agents/verifier/rows.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"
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
        if (!table->query || !table->query->from || table->query->joins.count)
            return false;
    }
}

/* Then that is the join that the spec speaks of. */
static bool is_also_joined_left(const struct sql *sql, const struct source *table)
{
    vec_each (query, &sql->queries)
        vec_each (join, &query->joins)
            if (query_is_own(query) && join->join_type == JOIN_LEFT &&
                text_equal_nocase(source_label(join->right), source_label(table)))
                return true;
    return false;
}

/* The join's own row count would hide a loss behind the rows that it multiplies. */
const char *kept_rows_query(struct arena *arena, struct source *join)
{
    struct join_keys keys = join_keys_of(arena, join);
    const struct sql *sql = join->owner->sql;
    const char *left = sql_text(arena, sql, join->left->span),
               *right = sql_text(arena, sql, join->right->span);
    const char *condition = join->condition ? expr_sql(arena, join->condition) : NULL;
    const char *has_match =
        condition ? arena_printf(arena, "exists (select 1 from %s where %s)", right, condition)
                  : arena_printf(arena, "(%s) in (select %s from %s)",
                                 strings_join(arena, &keys.left, ", "),
                                 strings_join(arena, &keys.right, ", "), right);
    return cut_at(arena, join->owner, NULL,
                  arena_printf(arena,
                               "select (select count(*) from %s) as rows_before, "
                               "(select count(*) from %s where %s) as rows_kept",
                               left, left, has_match));
}

static int check_join(struct error *err, struct subject *subject, struct source *join,
                      bool is_suspect)
{
    struct arena *arena = subject->arena;
    struct join_keys keys = join_keys_of(arena, join);
    bool should_keep =
        spec_calls_left(subject, join->right) && !is_also_joined_left(subject->sql, join->right);
    bool is_filter = !keys.complete || source_is_filtered(join->right);
    if (!keys.left.count || (!should_keep && (is_filter || !is_suspect)) ||
        source_is_lateral(arena, join))
        return 0;
    const char *sql = kept_rows_query(arena, join);
    const struct rows *counts = subject_query(err, subject, sql, 1);
    if (!counts || !is_markedly_fewer(rows_int(counts, 0, 1), rows_int(counts, 0, 0)))
        return counts ? 0 : -1;
    const char *label = source_label(join->right);
    cJSON *finding = finding_add(subject, should_keep ? fail_in_scope(subject) : STATUS_WARN,
                                 "lost-rows", label, "the inner join to %s drops rows%s", label,
                                 should_keep ? ", and the spec calls it LEFT" : "");
    finding_number(finding, "rows before the join", rows_int(counts, 0, 0));
    finding_number(finding, "rows with a match", rows_int(counts, 0, 1));
    finding_evidence(finding, sql, NULL);
    finding_hint(finding, "Use LEFT JOIN if rows without a match belong in the result.");
    finding_locate(subject, finding, join->name_span);
    return 0;
}

/* Marks the queries that the model's rows pass through, and gives the first that drops some by
 * design. */
static const char *mark_main_line(struct map *marked, struct arena *arena, struct query *query)
{
    if (!query || map_get(marked, map_key_of(arena, query)))
        return NULL;
    map_put(arena, marked, map_key_of(arena, query), query);
    const char *cause = query->aggregates ? "an aggregation"
                        : query->distinct || (query->set_operator && !query->set_all) ? "DISTINCT"
                        : query_filters(query)                                        ? "a filter"
                                                                                      : NULL;
    const char *below =
        mark_main_line(marked, arena, query->from ? source_leading(query->from)->query : NULL);
    vec_each (branch, &query->branches) {
        const char *in_branch = mark_main_line(marked, arena, branch);
        below = below ? below : in_branch;
    }
    return cause ? cause : below;
}

int check_lost_rows(struct error *err, struct subject *subject, int64_t rows)
{
    struct arena *arena = subject->arena;
    struct query *root = subject->sql->root;
    sources driving = query_driving_sources(arena, root, false);
    const struct source *first = driving.count ? driving.items[0] : NULL;
    bool is_copy = query_keeps_rows(root) && !query_filters(root) && root->from == first;
    int64_t driving_rows = 0;
    if (first && first->relation && !is_copy &&
        workspace_row_count(&driving_rows, err, subject->workspace, first->relation) < 0)
        return -1;
    struct map main_line = {0};
    const char *cause =
        is_markedly_fewer(rows, driving_rows) ? mark_main_line(&main_line, arena, root) : NULL;
    vec_each (query, &subject->sql->queries)
        vec_each (join, &query->joins)
            if (query_is_measurable(query) && join->join_type == JOIN_INNER &&
                check_join(err, subject, join,
                           map_get(&main_line, map_key_of(arena, query)) != NULL) < 0)
                return -1;
    if (cause && rows && first)
        finding_add(subject, STATUS_PASS, "fewer-rows", NULL,
                    "%" PRId64 " rows from %" PRId64 " in %s, through %s", rows, driving_rows,
                    source_label(first), cause);
    return 0;
}
