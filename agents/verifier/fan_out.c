/* A join that multiplies rows. It is a fault only where the lookup holds one row twice. */
#include "agents/facts/compare.h"
#include "agents/facts/joins.h"
#include "agents/findings/remedy.h"
#include "agents/verifier/lookup.h"
#include "agents/verifier/rows.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"
#include "lib/sql/trail.h"
#include "spec/spec.h"

struct join_counts {
    int64_t before, after; /* rows of the other side in the result, and pairs */
    const char *sql;
};

static int count_join(struct join_counts *counts, struct error *err, const struct lookup *lookup,
                      const patches *changes)
{
    struct arena *arena = lookup->subject->arena;
    patches numbering = {0};
    strings others = {0}, all = {0};
    const char *present = NULL;
    vec_each (table, &lookup->join->owner->tables) {
        if (table->parent && table->parent->kind == SOURCE_JOIN &&
            source_within(table, lookup->join)) {
            const char *number = trail_number_rows(arena, &numbering, table, changes);
            vec_push(arena, &all, number);
            if (source_within(table, lookup->other))
                vec_push(arena, &others, number);
            if (table == source_leading(lookup->other) || !present)
                present = number;
        }
    }
    const char *items = arena_printf(
        arena, "count(distinct (%s)) as rows_before, count(distinct (%s)) as rows_after",
        strings_join(arena, &others, ", "), strings_join(arena, &all, ", "));
    counts->sql = trail_probe(arena, lookup->join->owner, changes, &numbering, items,
                              arena_printf(arena, "%s is not null", present));
    const struct rows *rows = subject_query(err, lookup->subject, counts->sql, 1);
    counts->before = rows ? rows_int(rows, 0, 0) : 0;
    counts->after = rows ? rows_int(rows, 0, 1) : 0;
    return rows ? 0 : -1;
}

static cJSON *report(const struct lookup *lookup, enum status status,
                     const struct join_counts *counts, const char *verdict)
{
    struct subject *subject = lookup->subject;
    const char *label = source_label(lookup_table(lookup));
    const char *about = arena_printf(subject->arena, "%s as %s", label,
                                     lookup->side->name ? lookup->side->name : "");
    cJSON *finding =
        finding_add(subject, status, "fan-out", about, "the join to %s %s", label, verdict);
    finding_locate(subject, finding,
                   lookup->side == lookup->join->right ? lookup->join->name_span
                                                       : lookup->side->span);
    if (!counts)
        return finding;
    finding_number(finding, "rows before the join", counts->before);
    finding_number(finding, "rows after it", counts->after);
    struct error ignored; /* the counts are the evidence; the sample only illustrates it */
    const char *repeats = side_repeats_query(subject->arena, lookup->side);
    const char *sample =
        repeats ? arena_printf(subject->arena, "%s order by 1 limit %d", repeats, SAMPLE_ROWS)
                : NULL;
    finding_evidence(finding, counts->sql,
                     sample ? subject_query(&ignored, subject, sample, SAMPLE_ROWS) : NULL);
    return finding;
}

enum sides_read { READS_SIDE = 1, READS_OTHERS = 2 };

/* Which tables of the join's query an aggregate's values come from. */
static unsigned reading_of(struct arena *arena, const struct expr *call,
                           const struct lookup *lookup)
{
    unsigned reading = 0;
    vec_each (arg, &call->args) {
        struct lineage lineage = lineage_of_expr(arena, arg);
        vec_each (field, &lineage.fields)
            if (field->source->owner == lookup->join->owner)
                reading |= source_within(field->source, lookup->side) ? READS_SIDE : READS_OTHERS;
    }
    return reading;
}

/* The join's query, and the live ones that read it at any remove. */
static queries queries_from(struct arena *arena, struct query *first)
{
    queries found = {0};
    struct map reached = {0};
    vec_each (query, &first->sql->queries) {
        bool is_reached = query == first;
        queries inputs = query_inputs(arena, query);
        vec_each (input, &inputs)
            is_reached |= map_get(&reached, map_key_of(arena, input)) != NULL;
        if (!is_reached || !query->is_live)
            continue;
        map_put(arena, &reached, map_key_of(arena, query), query);
        vec_push(arena, &found, query);
    }
    return found;
}

/* Then the copies may be real events. COUNT(*) counts this side where the other has each key once.
 * A parent's children are also added up in a list, or in a product with the parent's values. */
static int side_is_added_up(bool *added, struct error *err, const struct lookup *lookup)
{
    struct subject *subject = lookup->subject;
    bool are_children = lookup_holds_children(lookup), counts_rows = false, other_repeats = true;
    queries readers = queries_from(subject->arena, lookup->join->owner);
    vec_each (query, &readers) {
        vec_each (expr, &query->exprs) {
            if ((expr->kind != EXPR_CALL && expr->kind != EXPR_WINDOW) || expr->distinct)
                continue;
            bool adds = TEXT_IS_ANY(expr->name, "sum", "count", "avg", "count_if");
            if (!adds && !(are_children &&
                           TEXT_IS_ANY(expr->name, "array_agg", "list", "string_agg", "median")))
                continue;
            counts_rows |=
                !expr->args.count || !expr_fields(subject->arena, expr->args.items[0]).count;
            unsigned reading = reading_of(subject->arena, expr, lookup);
            if ((*added = reading == READS_SIDE || (are_children && (reading & READS_SIDE))))
                return 0;
        }
    }
    if (counts_rows && side_repeats_keys(&other_repeats, err, subject, lookup->other) < 0)
        return -1;
    *added = !other_repeats;
    return 0;
}

static int judge_identical(struct error *err, const struct lookup *lookup,
                           const struct join_counts *counts)
{
    struct subject *subject = lookup->subject;
    struct arena *arena = subject->arena;
    const char *label = source_label(lookup_table(lookup));
    struct remedy remedy = {.grade = GRADE_PROVEN,
                            .summary = arena_printf(arena, "deduplicate %s before the join", label),
                            .patches = lookup_repair(lookup),
                            .bullet = SPEC_JOINS,
                            .bullet_text = arena_printf(arena, "%s is deduplicated first", label)};
    bool same, added_up = false;
    if (compare_changed(&same, err, subject, &remedy.patches) < 0 ||
        (!same && side_is_added_up(&added_up, err, lookup) < 0))
        return -1;
    if (same)
        report(lookup, STATUS_PASS, counts, "meets identical rows, which do not change the result");
    else if (added_up)
        finding_hint(
            report(lookup, STATUS_WARN, counts, "meets identical rows, and the model adds them up"),
            "If they are copies, and not separate events, deduplicate them.");
    else if (lookup_lost_its_id(lookup))
        finding_hint(report(lookup, STATUS_WARN, counts,
                            "meets identical rows, which differ in the table that they come from"),
                     "Keep their id in that model or, if they are one thing, make it DISTINCT.");
    else
        finding_offer(subject,
                      report(lookup, STATUS_FAIL, counts,
                             "multiplies rows, because it holds the same row more than once"),
                      &remedy);
    return 0;
}

/* Whether the join was in the base, gave each row once there, and was edited. */
static bool gave_each_row_once(struct join_counts *counts, const struct lookup *lookup)
{
    struct source *side = edited_lookup_at_base(lookup->subject, lookup->side);
    if (!side)
        return false;
    struct source *join = side->parent;
    struct lookup old = {lookup->subject, join, side, side == join->left ? join->right : join->left,
                         .rows = ROWS_DIFFER};
    struct error ignored; /* the base may read columns that are gone */
    return count_join(counts, &ignored, &old, NULL) == 0 && counts->after == counts->before;
}

/* `counts` is NULL where they were too costly to take for a note. */
static int report_differing(struct error *err, const struct lookup *lookup,
                            const struct join_counts *counts)
{
    struct join_counts then, now = counts ? *counts : (struct join_counts){0};
    bool was_single = gave_each_row_once(&then, lookup);
    if (was_single && !counts && count_join(&now, err, lookup, NULL) < 0)
        return -1;
    if (!was_single || now.after <= now.before) {
        report(lookup, STATUS_PASS, counts,
               counts ? "gives several rows for one, and they differ"
                      : "can give several rows for one, each with its own key");
        return 0;
    }
    cJSON *finding =
        report(lookup, STATUS_WARN, &now, "gives several rows for one, and did not at the base");
    finding_number(finding, "rows after it at the base", then.after);
    finding_hint(finding, "Compare its condition and its lookup with the base's.");
    return 0;
}

/* Rows that differ get a note only on the side that is written as the lookup. */
static int check_side(struct error *err, struct subject *subject, struct source *side,
                      bool notes_differing)
{
    struct lookup opened, *lookup = &opened;
    if (lookup_open(lookup, err, subject, side) < 0)
        return -1;
    if (lookup->rows == ROWS_LARGE_AND_KEYED && notes_differing)
        return report_differing(err, lookup, NULL);
    if (lookup->rows == ROWS_LARGE_AND_KEYED || (lookup->rows == ROWS_DIFFER && !notes_differing))
        return 0;
    struct join_counts counts, deduplicated;
    if (count_join(&counts, err, lookup, NULL) < 0)
        return -1;
    if (counts.after <= counts.before)
        return 0;
    deduplicated = counts;
    if (lookup->rows == ROWS_HAVE_COPIES) {
        patches changes = lookup_without_copies(lookup);
        if (count_join(&deduplicated, err, lookup, &changes) < 0)
            return -1;
    }
    if (deduplicated.after == deduplicated.before)
        return judge_identical(err, lookup, &counts);
    if (deduplicated.after - deduplicated.before < counts.after - counts.before)
        report(lookup, STATUS_WARN, &counts,
               "gives several rows for one: some differ, and some are identical");
    else if (notes_differing)
        return report_differing(err, lookup, &counts);
    return 0;
}

int check_fan_out(struct error *err, struct subject *subject, struct source *join)
{
    struct arena *arena = subject->arena;
    bool mirrored = join->join_type == JOIN_RIGHT, repeats;
    struct source *side = mirrored ? join->left : join->right,
                  *other = mirrored ? join->right : join->left;
    if (side_repeats_keys(&repeats, err, subject, side) < 0)
        return -1;
    if (!repeats)
        return 0;
    if (check_side(err, subject, side, true) < 0)
        return -1;
    /* Written the other way round, the lookup comes first and the many side second. */
    if (other->kind == SOURCE_JOIN || !join_keys_of(arena, join).left.count ||
        findings_status(subject->findings) == STATUS_FAIL)
        return 0;
    if (side_repeats_keys(&repeats, err, subject, other) < 0)
        return -1;
    return repeats ? check_side(err, subject, other, false) : 0;
}
