/* A query keeps the first row of each group by RANK, or by a join to its MAX or MIN, and so keeps
 * several where they tie. */
#include "agents/facts/join_use.h"
#include "agents/facts/joins.h"
#include "agents/facts/key_counts.h"
#include "agents/facts/key_pairs.h"
#include "agents/facts/table.h"
#include "agents/facts/tally.h"
#include "agents/value_verifier/traps/near_key.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

static const struct kind shared = {
    "shared-first", STATUS_WARN,
    "{} keeps one row in most groups, and several that tie in {} of {}",
    .hint = "Use ROW_NUMBER, with an order that leaves no tie."};

/* A later step may merge or pick among them. */
static bool stay_apart(struct arena *arena, struct query *query)
{
    queries readers = queries_from(arena, query);
    vec_each (reader, &readers)
        if (reader->aggregates || reader->distinct || reader->in_expression ||
            (reader != query &&
             (reader->qualify || reader->joins.count || query_picks_by(arena, reader))))
            return false;
    return true;
}

/* Where most groups have several, a whole batch is meant. */
static void check_kept(struct subject *subject, struct key_counts counts, struct span place,
                       struct suspect suspect)
{
    if (!counts.repeated || counts.keys < 6 || counts.repeated * 3 > counts.keys)
        return;
    cJSON *finding =
        FINDING(subject, &shared, subject_fingerprint(subject, place), place,
                subject_excerpt(subject, place), spell_number(subject->speller, counts.repeated),
                spell_number(subject->speller, counts.keys));
    finding_show(subject, finding, counts.reading);
    finding_weight(finding, counts.repeated, counts.keys);
    finding_suspect(subject, finding, suspect);
}

static void check_rank(struct subject *subject, struct query *query, struct expr *rank)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings items = {0}, keys = {0};
    vec_each (part, &rank->partitions) {
        vec_push(arena, &keys, arena_printf(arena, "_key_%zu", part_index));
        vec_push(arena, &items,
                 SPELL(speller, NAMED, expr_sql(arena, part), keys.items[part_index]));
    }
    vec_push(arena, &items, SPELL(speller, NAMED, expr_sql(arena, rank), "_rank"));
    struct point first =
        point_where(speller, point_windowed(speller, rank->query, spell_list(speller, &items)),
                    SPELL(speller, EQUAL, "_rank", "1"));
    check_kept(subject, count_keys(subject, first, &keys, NULL), rank->span,
               (struct suspect){query, .expr = rank});
}

static void check_join_back(struct subject *subject, struct source *join)
{
    struct arena *arena = subject->arena;
    key_pairs pairs = key_pairs_of(NULL, arena, join);
    strings groups = {0};
    struct expr *extreme = NULL;
    vec_each (pair, &pairs) {
        struct expr *made = pair.operands[1] ? expr_definition(pair.operands[1]) : NULL;
        if (expr_is(made, "max") || expr_is(made, "min"))
            extreme = pair.equality;
        else
            vec_push(arena, &groups, pair.sql[1]);
    }
    if (extreme && groups.count && inputs_are_below(subject, LARGE_TABLE_ROWS) == YES)
        check_kept(subject, count_keys(subject, point_filtered(subject, join, NULL), &groups, NULL),
                   extreme->span, (struct suspect){.query = join->owner});
}

void check_shared_first(struct subject *subject, struct query *query)
{
    struct arena *arena = subject->arena;
    if (subject->node->keys.count || !stay_apart(arena, query))
        return;
    struct expr *rank = query_picks_by(arena, query);
    if (rank && !text_equal(rank->name, "row_number") && rank->partitions.count &&
        query_is_measurable(rank->query) && inputs_are_below(subject, LARGE_TABLE_ROWS) == YES)
        check_rank(subject, query, rank);
    vec_each (join, &query->joins)
        if (!rank && join->join_type == JOIN_INNER && join_is_measurable(arena, join))
            check_join_back(subject, join);
}
