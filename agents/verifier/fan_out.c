/* A join that multiplies rows. It is a fault only where the lookup holds one row twice. */
#include "agents/facts/compare.h"
#include "agents/facts/join_use.h"
#include "agents/facts/joins.h"
#include "agents/findings/kind.h"
#include "agents/findings/remedy.h"
#include "agents/verifier/lookup.h"
#include "agents/verifier/rows.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"
#include "lib/sql/trail.h"
#include "spec/spec.h"

static const struct kind
    copies = {"fan-out",
              STATUS_FAIL,
              "the join to {} multiplies rows, because it holds the same row more than once",
              .grade = GRADE_PROVEN,
              .is_repeat = true,
              .fails_anywhere = true},
    harmless_copies = {"fan-out", STATUS_PASS,
                       .message =
                           "the join to {} meets identical rows, which do not change the result"},
    added_up = {"fan-out", STATUS_WARN,
                "the join to {} meets identical rows, and the model adds them up",
                .hint = "If they are copies, and not separate events, deduplicate them."},
    lost_id = {"fan-out", STATUS_WARN,
               "the join to {} meets identical rows, which differ in the table that they come from",
               .hint = "Keep their id in that model or, if they are one thing, make it DISTINCT."},
    some_copies =
        {"fan-out", STATUS_WARN,
         .message =
             "the join to {} gives several rows for one: some differ, and some are identical"},
    since_edit = {"fan-out", STATUS_WARN,
                  "the join to {} gives several rows for one, and did not at the base",
                  .hint = "Compare its condition and its lookup with the base's."},
    differing = {"fan-out", STATUS_PASS,
                 .message = "the join to {} gives several rows for one, and they differ"},
    unmeasured = {"fan-out", STATUS_PASS,
                  .message = "the join to {} can give several rows for one, which differ"};

static int64_t rows_gained(struct reading growth)
{
    return reading_int(growth, 1) - reading_int(growth, 0);
}

static cJSON *report(const struct lookup *lookup, const struct kind *kind, struct reading growth)
{
    struct subject *subject = lookup->subject;
    const char *label = source_label(lookup_table(lookup));
    cJSON *finding = FINDING(
        subject, kind,
        arena_printf(subject->arena, "%s %s", label, lookup->side->name ? lookup->side->name : ""),
        lookup->side == lookup->join->right ? lookup->join->name_span : lookup->side->span, label);
    struct point repeats = side_repeats(subject, lookup->side);
    if (growth.rows)
        finding_show(subject, finding, growth);
    if (repeats.from && kind->status != STATUS_PASS)
        finding_show_rows(
            subject, finding,
            point_select(subject->speller, repeats, "*", SPELL(subject->speller, ORDER_BY, "1")));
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

/* Then the copies may be real events. COUNT(*) counts this side where the other has each key once.
 * A parent's children are also added up in a list, or in a product with the parent's values. */
static enum answer side_is_added_up(const struct lookup *lookup)
{
    struct subject *subject = lookup->subject;
    bool are_children = side_joins_a_key(subject, lookup->side), counts_rows = false;
    queries readers = queries_from(subject->arena, lookup->join->owner);
    vec_each (query, &readers) {
        vec_each (expr, &query->exprs) {
            if ((expr->kind != EXPR_CALL && expr->kind != EXPR_WINDOW) || expr->distinct)
                continue;
            bool adds = TEXT_IS_ANY(expr->name, "sum", "count", "avg", "count_if");
            if (!adds &&
                !(are_children && TEXT_IS_ANY(expr->name, "array_agg", "string_agg", "median")))
                continue;
            counts_rows |=
                !expr->args.count || !expr_fields(subject->arena, expr->args.items[0]).count;
            unsigned reading = reading_of(subject->arena, expr, lookup);
            if (reading == READS_SIDE || (are_children && (reading & READS_SIDE)))
                return YES;
        }
    }
    return counts_rows ? answer_not(side_repeats_keys(subject, lookup->other)) : NO;
}

/* Whether each row of the join is a row of the model. */
static bool gives_every_row(const struct source *join)
{
    const struct query *query = join->owner;
    return query == sql_last_step(query->sql) && query_keeps_rows(query) && !query->qualify &&
           !query->limited && !query_expands_rows(query);
}

static void judge_identical(const struct lookup *lookup, struct reading growth)
{
    struct subject *subject = lookup->subject;
    struct arena *arena = subject->arena;
    const char *label = source_label(lookup_table(lookup));
    struct remedy remedy = {.summary = arena_printf(arena, "deduplicate %s before the join", label),
                            .patches = lookup_repair(lookup),
                            .bullet = SPEC_JOINS,
                            .bullet_text = arena_printf(arena, "%s is deduplicated first", label)};
    enum answer same =
                    gives_every_row(lookup->join) ? NO : same_rows_with(subject, &remedy.patches),
                is_added_up = side_is_added_up(lookup), has_lost_id = lookup_lost_its_id(lookup);
    if (same == YES)
        report(lookup, &harmless_copies, growth);
    else if (same == NO && answer_or(is_added_up, has_lost_id) != UNKNOWN)
        finding_offer(subject,
                      report(lookup,
                             is_added_up == YES   ? &added_up
                             : has_lost_id == YES ? &lost_id
                                                  : &copies,
                             growth),
                      &remedy);
}

/* `growth` is not known where it was too costly to take for a note. */
static void report_differing(const struct lookup *lookup, struct reading growth)
{
    struct subject *subject = lookup->subject;
    if (side_multiplies_since_edit(subject, lookup->side) == YES)
        finding_compare_join(subject,
                             report(lookup, &since_edit, side_growth(subject, lookup->side, NULL)),
                             lookup->side);
    else
        report(lookup, growth.rows ? &differing : &unmeasured, growth);
}

/* Rows that differ get a note only on the side that is written as the lookup. */
static void check_side(struct subject *subject, struct source *side, bool notes_differing)
{
    struct lookup lookup = lookup_open(subject, side);
    bool is_note_only =
        lookup.rows == ROWS_LARGE_AND_KEYED || (lookup.rows == ROWS_DIFFER && !subject->in_scope);
    if (is_note_only && notes_differing)
        report_differing(&lookup, (struct reading){0});
    if (is_note_only || lookup.rows == ROWS_UNKNOWN ||
        (lookup.rows == ROWS_DIFFER && !notes_differing))
        return;
    struct reading growth = side_growth(subject, side, NULL), deduplicated = growth;
    if (lookup.rows == ROWS_HAVE_COPIES) {
        patches changes = lookup_without_copies(&lookup);
        deduplicated = side_growth(subject, side, &changes);
    }
    if (rows_gained(growth) <= 0 || !deduplicated.rows)
        return;
    if (!rows_gained(deduplicated))
        judge_identical(&lookup, growth);
    else if (rows_gained(deduplicated) < rows_gained(growth))
        report(&lookup, &some_copies, growth);
    else if (notes_differing)
        report_differing(&lookup, growth);
}

void check_fan_out(struct subject *subject, struct source *join)
{
    struct source *side = join->join_type == JOIN_RIGHT ? join->left : join->right,
                  *other = side_opposite(side);
    if (side_repeats_keys(subject, side) != YES)
        return;
    check_side(subject, side, true);
    /* Written the other way round, the lookup comes first and the many side second. */
    if (other->kind != SOURCE_JOIN && side_keys(subject->arena, side).count &&
        findings_status(subject->findings) != STATUS_FAIL &&
        side_repeats_keys(subject, other) == YES)
        check_side(subject, other, false);
}
