/* A WHERE on an outer join's padded side drops the very rows that the join kept. */
#include "agents/facts/joins.h"
#include "agents/facts/key_pairs.h"
#include "agents/facts/look.h"
#include "agents/findings/check.h"
#include "agents/findings/measured.h"
#include "agents/value_verifier/traps/missed_match.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"
#include "lib/sql/trail.h"

extern const struct check check_rows;

#define DROPS "WHERE drops every row that the outer join kept without a match in {}"
static const struct kind
    cancelled = {"left-join-cancelled", STATUS_WARN, DROPS,
                 .hint = "Move the condition into the ON clause, or write an inner join."},
    joined_away =
        {"lost-rows", STATUS_WARN,
         "the inner join to {} drops every row that the outer join kept without a match in {}",
         .hint = "Make this a LEFT JOIN too, or write an inner join for both."},
    on_purpose = {"left-join-cancelled", STATUS_INFO, DROPS,
                  .hint = "An inner join says the same."};

static bool check_condition(struct subject *subject, struct expr *condition, struct source *table)
{
    const struct speller *speller = subject->speller;
    patches numbering = {0};
    const char *row = trail_number_rows(subject->arena, &numbering, table, NULL);
    struct point padded =
        point_where(speller, point_source(speller, condition->query->from, &numbering),
                    SPELL(speller, IS_NULL, row));
    struct reading counts =
        PROBE(subject->prober, padded, {"rows dropped", SPELL(speller, ROWS)},
              {NULL, SPELL(speller, ROWS_WHERE, expr_sql(subject->arena, condition))});
    if (!reading_int(counts, 0) || reading_int(counts, 1))
        return false;
    /* Keys that nearly match are the cause, and the rows were meant to pass. */
    json_each (told, subject->in_scope ? check_aside(subject, &check_rows) : NULL)
        if (json_is(told, "kind", "near-keys") && json_is(told, "about", source_label(table)))
            return true;
    struct reading all =
        probe_rows(subject->prober, point_source(speller, condition->query->from, NULL), NULL);
    cJSON *finding = FINDING(subject, expr_is(condition, "is not null") ? &on_purpose : &cancelled,
                             source_label(table), condition->span, source_label(table));
    finding_show(subject, finding, counts);
    finding_weight(finding, reading_int(counts, 0), reading_int(all, 0));
    finding_suspect(subject, finding, (struct suspect){condition->query, table, .expr = condition});
    return true;
}

static bool reads_table(struct arena *arena, struct expr *condition, const struct source *table)
{
    fields named = expr_fields(arena, condition);
    vec_each (field, &named)
        if (field->source == table && !field->twin)
            return true;
    return false;
}

static void check_later_join(struct subject *subject, struct source *join)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    key_pairs pairs = key_pairs_of(NULL, arena, join);
    vec_each (pair, &pairs) {
        struct source *table = pair.equality && pair.fields[0] ? pair.fields[0]->source : NULL,
                      *outer = table ? source_padded_by(table) : NULL;
        strings keys = outer && outer->right == table && source_within(outer, join->left)
                           ? side_keys(arena, table)
                           : (strings){0};
        if (!keys.count)
            continue;
        struct reading counts = LOOK_FOR(
            subject, look_at_source(subject, join->left),
            {"rows dropped", SPELL(speller, ROWS_WHERE, SPELL(speller, IS_NULL, keys.items[0]))},
            {"rows", SPELL(speller, ROWS)});
        if (!reading_int(counts, 0) || misses_are_told(subject, join))
            continue;
        finding_measured(subject,
                         FINDING(subject, &joined_away, source_label(table), join->name_span,
                                 source_label(join->right), source_label(table)),
                         counts, (struct suspect){join->owner, .side = join->right});
        return;
    }
}

static void check_query(struct subject *subject, struct query *query)
{
    struct arena *arena = subject->arena;
    vec_each (join, &query->joins)
        if (subject->in_scope && join->join_type == JOIN_INNER && join_is_measurable(arena, join))
            check_later_join(subject, join);
    exprs conditions = expr_conjuncts(arena, query->where);
    vec_each (table, &query->tables) {
        bool is_settled = !source_padded_by(table) || source_is_lateral(arena, table);
        vec_each (condition, &conditions)
            if (!is_settled && !expr_is(condition, "is null") && expr_sql(arena, condition) &&
                reads_table(arena, condition, table))
                is_settled = check_condition(subject, condition, table);
    }
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    vec_each (query, &subject->sql->queries)
        if (query_is_measurable(query))
            check_query(subject, query);
    return 0;
}

const struct check check_left_join_cancelled = {
    .id = "trap.left-join-cancelled",
    .title = "outer join cancelled",
    .purpose = "No WHERE or inner join drops the rows that an outer join kept.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
