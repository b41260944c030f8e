/* Where rows go: in a model with fewer than nine tenths of its driving table's, and at any inner
 * join that the spec calls LEFT. */
#include <inttypes.h>

#include "agents/facts/join_links.h"
#include "agents/facts/join_use.h"
#include "agents/facts/joins.h"
#include "agents/facts/table.h"
#include "agents/findings/kind.h"
#include "agents/verifier/join_misses.h"
#include "agents/verifier/rows.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"
#include "lib/sql/trail.h"
#include "spec/spec.h"

#define HINT "Use LEFT JOIN if rows without a match belong in the result."
static const struct kind
    drops = {"lost-rows", STATUS_WARN, "the inner join to {} drops rows", .hint = HINT},
    drops_few = {"lost-rows", STATUS_INFO, "the inner join to {} drops rows", .hint = HINT},
    against_spec = {"lost-rows", STATUS_FAIL,
                    "the inner join to {} drops rows, and the spec calls it LEFT", .hint = HINT},
    fewer = {"fewer-rows", STATUS_PASS, .message = "{} in {}, through {}"};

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

static bool picks_values(const struct expr *test)
{
    vec_each (alternative, &test->args)
        if (expr_is(test, "or") && !picks_values(alternative))
            return false;
    return test->kind == EXPR_OPERATOR &&
           TEXT_IS_ANY(test->name, "or", "=", "in", "<", "<=", ">", ">=", "between");
}

/* A side that is filtered, here or before, is joined by its MAX or MIN, or gives no column,
 * picks rows. */
static bool is_there_to_choose(struct subject *subject, struct source *side)
{
    exprs terms = expr_conjuncts(subject->arena, side->owner->where);
    vec_each (term, &terms)
        if ((side->parent->condition || side->parent->using_columns.count) &&
            expr_reads_only(subject->arena, term, side) && picks_values(term))
            return true;
    exprs keys = expr_nodes(subject->arena, side->parent->condition);
    vec_each (key, &keys)
        if (key->field && source_within(key->field->source, side) &&
            (expr_is(expr_definition(key), "max") || expr_is(expr_definition(key), "min")))
            return true;
    bool is_read = false;
    vec_each (expr, &side->owner->exprs)
        is_read |= expr->field && source_within(expr->field->source, side) &&
                   (!join_reads(subject->arena, side->parent, expr->field) ||
                    (expr->clause == CLAUSE_SELECT && expr->parent &&
                     TEXT_IS_ANY(expr->parent->name, "is null", "is not null")));
    return source_chooses(subject->arena, side) ||
           (!is_read && !edit_star_covers(side->owner, side));
}

static void check_join(struct subject *subject, struct source *join, bool is_suspect)
{
    struct arena *arena = subject->arena;
    struct join_keys keys = join_keys_of(arena, join);
    bool should_keep =
        spec_calls_left(subject, join->right) && !is_also_joined_left(subject->sql, join->right);
    bool is_filter = !keys.complete || is_there_to_choose(subject, join->right);
    should_keep &= join->join_type == JOIN_INNER;
    enum answer has_cause = subject->in_scope && !should_keep && join_is_measurable(arena, join)
                                ? check_join_misses(subject, join)
                                : NO;
    if (join->join_type != JOIN_INNER || !keys.left.count ||
        (!should_keep && (is_filter || !is_suspect)) || source_is_lateral(arena, join))
        return;
    struct matches counts = join_matches(subject, join, false);
    if (has_cause != NO || !counts.is_known || !is_markedly_fewer(counts.matched, counts.rows))
        return;
    const char *label = source_label(join->right);
    const struct kind *kind = should_keep                         ? &against_spec
                              : misses_tell(subject, counts.rows) ? &drops
                                                                  : &drops_few;
    cJSON *finding = FINDING(subject, kind, label, join->name_span, label);
    finding_number(finding, "rows before the join", counts.rows);
    finding_number(finding, "rows with a match", counts.matched);
    finding_evidence(finding, counts.sql, NULL);
    finding_weight(finding, counts.rows - counts.matched, counts.rows);
    finding_suspect(subject, finding, (struct suspect){join->owner, .side = join->right});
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

void check_lost_rows(struct subject *subject, int64_t rows)
{
    struct arena *arena = subject->arena;
    struct query *root = subject->sql->root;
    sources driving = query_driving_sources(arena, root, false);
    const struct source *first = driving.count ? driving.items[0] : NULL;
    bool is_copy = query_keeps_rows(root) && !query_filters(root) && root->from == first;
    int64_t driving_rows = first && first->relation && !is_copy
                               ? table_rows(subject, table_of_relation(subject, first->relation))
                               : 0;
    struct map main_line = {0};
    const char *cause =
        is_markedly_fewer(rows, driving_rows) ? mark_main_line(&main_line, arena, root) : NULL;
    vec_each (query, &subject->sql->queries)
        vec_each (join, &query->joins)
            if (query_is_measurable(query))
                check_join(subject, join, map_get(&main_line, map_key_of(arena, query)) != NULL);
    if (cause && rows && first)
        FINDING(subject, &fewer, NULL, NOWHERE,
                arena_printf(arena, "%" PRId64 " rows from %" PRId64, rows, driving_rows),
                source_label(first), cause);
}
