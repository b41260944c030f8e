/* A join that is used as a lookup, and is not quite one. */
#include "agents/value_verifier/traps/near_lookup.h"

#include "agents/facts/compare.h"
#include "agents/facts/glance.h"
#include "agents/facts/join_links.h"
#include "agents/facts/join_use.h"
#include "agents/facts/joins.h"
#include "agents/facts/naming.h"
#include "agents/facts/operands.h"
#include "agents/facts/row_values.h"
#include "agents/facts/table.h"
#include "agents/findings/check.h"
#include "agents/findings/repeat_hint.h"
#include "agents/value_verifier/traps/inflated_sum.h"
#include "agents/verifier/lookup.h"
#include "agents/verifier/rows.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"
#include "lib/sql/range.h"

static const struct kind
    nearly_one = {"near-lookup", STATUS_WARN,
                  .message =
                      "the join to {} finds one row for most rows, and several for {} of {}"},
    lost_grain = {"near-lookup", STATUS_WARN,
                  .message = "the join to {} repeats {} of {} rows, and the model takes no key "
                             "from it to tell them apart"},
    every_version =
        {"near-lookup", STATUS_WARN,
         .message = "the join to {} meets every version of a row, and so repeats {} of {} rows"},
    partial_key = {"partial-key", STATUS_WARN,
                   .message = "the join to {} leaves out {}, which both sides have: {} of {} rows "
                              "are matched to another {}"};

static void blame(struct subject *subject, cJSON *finding, const struct repeat_cause *cause,
                  struct source *side, struct reading evidence)
{
    finding_show(subject, finding, evidence);
    finding_blame(subject, finding, cause, (struct suspect){side->owner, .side = side});
}

static bool report_partial_key(struct subject *subject, struct source *side)
{
    links missing = side_missing_namesakes(subject, side);
    if (!missing.count)
        return false;
    struct link link = missing.items[0];
    const char *label = source_label(side), *name = link.own->name;
    cJSON *finding =
        finding_of(subject, &partial_key, label, side->parent->name_span,
                   (const char *[]){label, name, spell_number(subject->speller, link.astray),
                                    spell_number(subject->speller, link.rows), name});
    blame(subject, finding, &(struct repeat_cause){REPEAT_JOIN, .side = side}, side, link.evidence);
    finding_weight(finding, link.astray, link.rows);
    return true;
}

/* Whether the model has all that a known key of the side adds to the join's keys. That a DISTINCT,
 * a UNION or a GROUP BY makes a key of some labels does not show that anyone meant it to. */
static bool takes_known_key(struct subject *subject, struct source *side,
                            const struct join_use *use)
{
    struct arena *arena = subject->arena;
    struct join_keys joined = join_keys_of(arena, side->parent);
    fields had = side == side->parent->left ? joined.left_fields : joined.right_fields;
    vec_each (field, &use->carried)
        vec_push(arena, &had, field);
    key_list keys = keys_of_source(&subject->keys, side);
    vec_each (key, &keys) {
        size_t taken = 0;
        bool is_meant = key.certainty != CERTAINTY_PROVEN;
        vec_each (part, &key.fields) {
            bool has = false;
            vec_each (field, &had)
                has |= field == part;
            taken += has;
            is_meant |=
                !join_reads(arena, side->parent, part) && family_of_field(part) != TYPE_TEXT;
        }
        if (taken == key.fields.count && is_meant &&
            !(side->query && (query_lists_distinct(side->query) || side->query->set_operator)))
            return true;
    }
    return false;
}

/* With no key known: an id that is unique in the side, or a number that counts within each key. */
static enum answer takes_measured_key(struct subject *subject, struct source *side,
                                      const struct join_use *use)
{
    const struct speller *speller = subject->speller;
    struct point rows = point_first(speller, point_tentative(point_source(speller, side, NULL)),
                                    "*", LARGE_TABLE_ROWS);
    enum answer takes = NO;
    vec_each (field, &use->carried) {
        const struct field *origin = field_origin(field);
        const char *name = spell_name(speller, field->name);
        if (NAME_SAYS(subject, field->name, lines) ||
            (origin->output && expr_is_rank(origin->output->expr)))
            return YES;
        if (!name_is_id(subject->workspace->words, field->name) &&
            (origin->output || origin != origin->source->fields.items[0]))
            continue;
        struct reading repeated =
            probe_rows(subject->prober, point_groups_of_several(speller, rows, name), NULL);
        takes = answer_or(takes, repeated.refusal ? NO : answer_not(reading_exceeds(repeated)));
    }
    return takes;
}

/* Whether some key has two rows that agree in all that the model takes of them. */
static enum answer rows_look_alike(struct subject *subject, struct source *side,
                                   const struct join_use *use)
{
    strings values = side_keys(subject->arena, side);
    vec_each (field, &use->carried)
        vec_push(subject->arena, &values, field_sql(subject->arena, field));
    if (!values.count)
        vec_push(subject->arena, &values, "1");
    return probe_has_rows(subject->prober,
                          point_repeats_early(subject->speller, point_filtered(subject, side, NULL),
                                              &values, LARGE_TABLE_ROWS));
}

static bool is_mostly_one(struct tally tally)
{
    return tally.rows > 3 && tally.all.several * 5 <= tally.rows * 2;
}

/* Whether an aggregate's own condition says which pairs count, as ON would. */
static bool is_paired_in_aggregate(struct arena *arena, struct source *side)
{
    struct ordering order;
    vec_each (test, &side->owner->exprs) {
        if (!operand_aggregate(test) || test->args.count != 2 ||
            !(expr_is(test, "=") || ordering_of(&order, test)))
            continue;
        for (size_t own = 0; own < 2; own++)
            if (expr_reads_only(arena, test->args.items[own], side) &&
                expr_reads_only(arena, test->args.items[!own], side_opposite(side)))
                return true;
    }
    return false;
}

/* NULL where several rows for one are in order, or that is not known yet. */
static const struct kind *judge_cross_join(struct subject *subject, struct source *side,
                                           const struct join_use *use, struct tally tally)
{
    struct arena *arena = subject->arena;
    sources driving = side->query ? query_driving_sources(arena, side->query, false) : (sources){0};
    exprs terms = join_terms(arena, side->parent);
    vec_each (term, &terms)
        if (!expr_reads_only(arena, term, side) &&
            !expr_reads_only(arena, term, side->parent->left) && expr_fields(arena, term).count)
            return is_mostly_one(tally) && !use->is_distinct ? &nearly_one : NULL;
    if ((!side->relation && !(driving.count && driving.items[0]->relation)) ||
        is_paired_in_aggregate(arena, side))
        return NULL;
    bool takes_only_totals = true;
    vec_each (field, &use->carried)
        takes_only_totals &= field_origin(field)->output &&
                             field_origin(field)->output->reads_many_rows &&
                             !query_expands_rows(field_origin(field)->output->query);
    return takes_only_totals || rows_look_alike(subject, side, use) == YES ||
                   side_completions(subject, side).count
               ? &lost_grain
               : NULL;
}

static const struct kind *judge_grouped(struct subject *subject, struct source *side,
                                        struct bounds range, struct tally tally)
{
    if (!range.compares)
        return is_mostly_one(tally)                    ? &nearly_one
               : side_completions(subject, side).count ? &lost_grain
                                                       : NULL;
    if (!is_mostly_one(tally) || range.side != side || !range.has_both_ends)
        return NULL;
    const char *within = SPELL(subject->speller, BELOW, expr_sql(subject->arena, range.value),
                               expr_sql(subject->arena, range.to));
    struct tally strictly = side_tally(subject, side, &(strings){&within, 1, 1}, NULL);
    return strictly.reading.rows && !strictly.where[0].several ? &nearly_one : NULL;
}

/* Whether the repeats are still there after a DISTINCT. */
static bool outlast_distinct(struct subject *subject, struct source *side)
{
    struct arena *arena = subject->arena;
    strings keys = side_keys(arena, side), values = {0};
    vec_each (output, &side->owner->outputs)
        if (output->field ? source_within(output->field->source, side)
                          : output->expr && !output->reads_many_rows &&
                                expr_reads_only(arena, output->expr, side))
            vec_push(arena, &values, output_sql(arena, output));
    struct point rows = point_filtered(subject, side, NULL);
    exprs terms = expr_conjuncts(arena, side->parent->condition);
    vec_each (term, &terms)
        if (expr_reads_only(arena, term, side))
            rows = point_where(subject->speller, rows, expr_sql(arena, term));
    return keys.count && values.count &&
           spread_of(subject, rows, &keys, &values).some_differ == YES;
}

/* Figures may differ from row to row, and still do not say which row is which. */
static bool takes_only_figures(struct subject *subject, const struct join_use *use)
{
    vec_each (field, &use->carried)
        if (!type_family_is_number(family_of_field(field)) ||
            name_is_id(subject->workspace->words, field->name) ||
            NAME_ENDS_IN(subject, field->name, references))
            return false;
    return true;
}

static const struct kind *judge_ungrouped(struct subject *subject, struct source *side,
                                          const struct join_use *use, struct bounds range,
                                          struct tally tally)
{
    if (use->is_distinct && !outlast_distinct(subject, side))
        return NULL;
    if (is_mostly_one(tally))
        return &nearly_one;
    if (range.side && !range.to && side_keys(subject->arena, side).count &&
        !text_equal(source_label(side), source_label(side_opposite(side))))
        return &lost_grain;
    if (use->is_distinct || range.compares)
        return NULL;
    return !use->carried.count || (side_holds_children(subject, side) == NO &&
                                   (takes_only_figures(subject, use) ||
                                    rows_look_alike(subject, side, use) == YES ||
                                    side_completions(subject, side).count))
               ? &lost_grain
               : NULL;
}

/* A period of validity or a flag would leave each row one match, and the model reads neither. */
static bool is_unread_history(struct subject *subject, struct source *side)
{
    size_t signs = 0;
    vec_each (field, &side->fields) {
        if (!field->name || !NAME_SAYS(subject, field->name, versions))
            continue;
        if (field_is_used(field))
            return false;
        signs += family_of_field(field) == TYPE_BOOLEAN ? 2 : 1;
    }
    links missing = signs > 1 ? side_completions(subject, side) : (links){0};
    return missing.count && NAME_SAYS(subject, missing.items[0].own->name, versions);
}

/* A rate that is found by a day and a kind is no child, though each row has its own day and kind.
 */
static bool is_read_as_factor(struct subject *subject, struct source *side)
{
    return side_factor(subject->arena, side) && !side_joins_a_key(subject, side);
}

/* Numbers and running totals are spoilt by repeats that a later step hides. */
static bool feeds_a_window(struct arena *arena, struct source *side)
{
    queries readers = queries_from(arena, side->owner);
    bool feeds = false, is_merged = false;
    vec_each (reader, &readers) {
        if (query_picks_by(arena, reader))
            return false;
        is_merged |= reader->aggregates;
        vec_each (expr, &reader->exprs)
            feeds |= !is_merged && expr->kind == EXPR_WINDOW &&
                     TEXT_IS_ANY(expr->name, "row_number", "rank", "ntile", "lag", "lead");
        is_merged |= reader->distinct;
    }
    return feeds;
}

/* Children that an inner join lists with their own dates are events, and not versions. */
static bool takes_event_time(struct subject *subject, const struct source *side,
                             const struct join_use *use)
{
    vec_each (field, &use->carried)
        if (side->parent->join_type == JOIN_INNER && type_is_moment(field_origin(field)->type) &&
            !NAME_SAYS(subject, field->name, versions) &&
            !NAME_SAYS(subject, field->name, load_times) && use->own_outputs == 1)
            return true;
    return false;
}

/* A key of the side makes a grain of its own, and children are meant to be added up or listed. */
static enum answer several_are_meant(struct subject *subject, struct source *side,
                                     const struct join_use *use, struct bounds range)
{
    bool has_keys = side_keys(subject->arena, side).count;
    enum answer are_children = side_holds_children(subject, side);
    if (use->is_grouped && (has_keys || range.compares))
        return range.compares || is_read_as_factor(subject, side) ? NO : are_children;
    if (takes_known_key(subject, side, use) ||
        (are_children == YES && takes_event_time(subject, side, use)))
        return YES;
    return answer_or(takes_measured_key(subject, side, use),
                     !use->is_grouped && use->own_outputs > use->other_outputs ? are_children : NO);
}

static const struct kind *judge(struct tally *tally, struct subject *subject, struct source *side)
{
    struct join_use use = side_use(subject, side);
    struct bounds range = join_range(subject->arena, side->parent);
    /* A declared key that holds is the grain that was meant, unless the side was deduplicated to
     * be a lookup. */
    bool has_grain =
        subject->node->keys.count && !(side->query && query_picks_by(subject->arena, side->query));
    if (!use.carried.count && side_keys(subject->arena, side).count && !range.compares &&
        feeds_a_window(subject->arena, side))
        return (*tally = side_tally(subject, side, NULL, NULL)).all.several ? &lost_grain : NULL;
    if (use.is_narrowed || (use.is_grouped ? !use.is_added_up : has_grain) ||
        (range.side && range.side != side))
        return NULL;
    bool is_history = is_unread_history(subject, side) && !use.is_distinct;
    if ((!is_history && several_are_meant(subject, side, &use, range) != NO) ||
        !(*tally = side_tally(subject, side, NULL, NULL)).all.several)
        return NULL;
    if (is_history)
        return &every_version;
    if (!side_keys(subject->arena, side).count && !range.compares)
        return judge_cross_join(subject, side, &use, *tally);
    return use.is_grouped ? judge_grouped(subject, side, range, *tally)
                          : judge_ungrouped(subject, side, &use, range, *tally);
}

static void report_several(struct subject *subject, struct source *side)
{
    struct tally tally = {0};
    const struct kind *kind = judge(&tally, subject, side);
    if (!kind)
        return;
    struct repeat_cause cause = repeat_cause_in_join(subject, side);
    if (cause.step == REPEAT_PIVOT) /* trap.near-key's */
        return;
    const char *label = source_label(side);
    cJSON *finding = FINDING(subject, kind, label, cause.place, label,
                             spell_number(subject->speller, tally.all.several),
                             spell_number(subject->speller, tally.rows));
    blame(subject, finding, &cause, side, tally.reading);
    finding_weight(finding, tally.all.several, tally.rows);
    if (side_keys(subject->arena, side).count)
        finding_show_rows(subject, finding, side_repeats(subject, side));
}

static void check_join(struct subject *subject, struct source *join)
{
    struct source *side = join->join_type == JOIN_RIGHT ? join->left : join->right;
    enum answer repeats = side_repeats_keys(subject, side);
    if ((repeats == NO || join_range(subject->arena, join).compares) &&
        (repeats != NO || !report_partial_key(subject, side)))
        check_contradiction(subject, side);
    if (repeats != YES)
        return;
    /* Copies, a fan-out that an edit brought and an inflated sum are each reported as such. */
    struct lookup lookup = lookup_open(subject, side);
    enum answer is_told =
        answer_or(side_inflates_a_sum(subject, side), side_multiplies_since_edit(subject, side));
    if (is_told == NO && lookup.rows != ROWS_UNKNOWN && lookup.rows != ROWS_HAVE_COPIES &&
        !report_partial_key(subject, side))
        report_several(subject, side);
    if (is_told == NO && !findings_have(subject->findings, STATUS_WARN))
        check_shared_ends(subject, join);
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    /* Where the glance leaves the grain in doubt, waiting for it would cost a statement more. */
    if (!subject->in_scope || grain_is_broken(subject) == YES ||
        (subject->prober->is_waiting && !glance_model(subject)))
        return 0;
    vec_each (query, &subject->sql->queries)
        if (query_is_own(query))
            check_one_sided(subject, query);
    vec_each (query, &subject->sql->queries)
        if (query_is_measurable(query))
            check_contains_joins(subject, query);
    vec_each (query, &subject->sql->queries)
        vec_each (join, &query->joins)
            if (query_is_measurable(query) && join_is_measurable(subject->arena, join) &&
                !findings_have(subject->findings, STATUS_WARN))
                check_join(subject, join);
    return 0;
}

const struct check check_near_lookup = {
    .id = "trap.near-lookup",
    .title = "nearly a lookup",
    .purpose = "A join that is used as a lookup finds one row, by the whole of its key.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
