/* One row is kept for each key: any of its copies, or the latest of its versions. */
#include "agents/facts/join_links.h"
#include "agents/facts/join_use.h"
#include "agents/facts/joins.h"
#include "agents/facts/operands.h"
#include "agents/facts/table.h"
#include "agents/facts/tally.h"
#include "agents/findings/repeat_hint.h"
#include "agents/search/candidate.h"
#include "agents/search/candidates/repeated_rows.h"
#include "lib/sql/edit.h"
#include "spec/spec.h"

static void add_distinct(patches *list, struct arena *arena, const struct query *query)
{
    const struct tokens *tokens = query->sql->tokens;
    patch_after(arena, list,
                tokens->list.items[tokens_at(tokens, query->clauses[CLAUSE_SELECT].start)].span,
                edit_keywords(arena, query, " distinct"));
}

static void drop_copies(struct remedy *remedy, struct subject *subject,
                        const struct repeat_cause *cause)
{
    const struct query *query = cause->query;
    const struct speller *speller = speller_for(subject, query);
    bool is_plain = query->from == cause->table && query_keeps_rows(query) &&
                    span_known(query->clause_bodies[CLAUSE_SELECT]);
    vec_each (output, &query->outputs)
        is_plain &= !output->reads_many_rows;
    remedy->summary =
        arena_printf(subject->arena, "drop the copies in %s", source_label(cause->table));
    if (is_plain)
        add_distinct(&remedy->patches, subject->arena, query);
    else
        patch_wrap_source(subject->arena, &remedy->patches, cause->table,
                          SPELL(speller, SELECT, SPELL(speller, DISTINCT, "*"), PATCH_HOLE));
}

/* Amounts that belong to a parent are added up, unless the rows say that they are versions. */
static bool holds_parts(struct subject *subject, const struct repeat_cause *cause)
{
    bool has_amount = false;
    vec_each (field, cause->side ? &cause->side->fields : &(fields){0})
        has_amount |= field_is_used(field) && field_is_amount(subject, field) &&
                      !join_reads(subject->arena, cause->side->parent, field);
    return has_amount && side_holds_children(subject, cause->side) != NO;
}

static void keep_first(struct remedy *remedy, struct subject *subject,
                       const struct repeat_cause *cause, const char *order, const char *which)
{
    const char *key = cause_key_sql(subject, cause);
    if (!order || !key)
        return;
    remedy->summary = arena_printf(subject->arena, "keep the %s row of %s for each %s", which,
                                   source_label(cause->table), key);
    const struct speller *speller = speller_for(subject, cause->query);
    strings names = {0};
    vec_each (field, &cause->table->fields)
        vec_push(subject->arena, &names, spell_name(speller, field->name));
    patch_wrap_source(
        subject->arena, &remedy->patches, cause->table,
        SPELL(speller, FIRST_OF_EACH, PATCH_HOLE, key, order, spell_list(speller, &names)));
}

static void drop_all(struct remedy *remedy, const struct speller *speller,
                     const struct query *query)
{
    struct arena *arena = speller->arena;
    const struct tokens *tokens = query->sql->tokens;
    remedy->summary = "keep a row that both branches have once";
    vec_each (branch, &query->branches) {
        int at = tokens_at(tokens, branch->span.start) - 1;
        while (branch_index && token_is(tokens, at, "("))
            at--;
        if (branch_index && token_is(tokens, at, "all"))
            patch_replace(arena, &remedy->patches,
                          (struct span){tokens->list.items[at - 1].span.start,
                                        tokens->list.items[at].span.end},
                          SPELL(speller, WITHOUT_REPEATS,
                                sql_text(arena, query->sql, tokens->list.items[at - 1].span)));
    }
}

/* Where a join cleans its key, the columns that it is made from stand for it. */
static struct repeat_cause cause_with_key(struct subject *subject, const struct suspect *suspect)
{
    struct repeat_cause cause = repeat_cause_to_mend(subject, suspect);
    if (cause.step == REPEAT_JOIN && table_behind(cause.side))
        cause = (struct repeat_cause){REPEAT_SOURCE, cause.side, cause.side->owner,
                                      .table = cause.side};
    if (cause.step == REPEAT_SOURCE && cause.side && cause.side == cause.table &&
        !cause.names.count)
        vec_each (field, &cause.side->fields)
            if (field->name && join_reads(subject->arena, cause.side->parent, field))
                vec_push(subject->arena, &cause.names, field->name);
    return cause;
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct repeat_cause cause = cause_with_key(subject, suspect);
    struct remedy remedy = {.query = cause.query, .bullet = SPEC_FILTERS};
    enum answer are_copies =
        cause.step == REPEAT_SOURCE ? table_repeats_are_copies(subject, &cause) : UNKNOWN;
    if (are_copies == YES)
        drop_copies(&remedy, subject, &cause);
    else if (are_copies == NO)
        keep_first(&remedy, subject, &cause,
                   table_latest_order(subject, &cause, holds_parts(subject, &cause)), "latest");
    else if (cause.step == REPEAT_UNION)
        drop_all(&remedy, speller_for(subject, cause.query), cause.query);
    remedy.bullet_text = remedy.summary;
    vec_push(subject->arena, found, remedy);
}

static bool repeats_whole_rows(const struct suspect *suspect)
{
    return !suspect->side && suspect->names.count == suspect->query->outputs.count;
}

/* The last resort, where the rows that repeat are alike in all that is selected. */
static void propose_distinct(remedies *found, struct subject *subject,
                             const struct suspect *suspect)
{
    struct source *side = repeat_cause_to_mend(subject, suspect).side;
    struct query *query = repeats_whole_rows(suspect) ? suspect->query : side ? side->owner : NULL;
    if (!query || !query_keeps_rows(query) || !span_known(query->clauses[CLAUSE_SELECT]))
        return;
    struct remedy remedy = {"keep equal rows once, by DISTINCT", .query = query};
    add_distinct(&remedy.patches, subject->arena, query);
    if (!side || repeats_whole_rows(suspect)) {
        vec_push(subject->arena, found, remedy);
        return;
    }
    /* Dropping a lookup's copies does the same, and spares a large result several sorts. */
    struct repeat_cause cause = cause_with_key(subject, suspect);
    if (cause.step == REPEAT_SOURCE && table_repeats_are_copies(subject, &cause) != NO &&
        inputs_are_below(subject, LARGE_TABLE_ROWS) != YES)
        return;
    const char *sql = cut_at(
        subject->arena, query, NULL,
        patches_apply(subject->arena, subject->sql->text, query->body_span, &remedy.patches));
    struct reading after = probe_rows(subject->prober,
                                      point_tentative(point_of(subject->speller, sql)), NULL),
                   before = probe_rows(subject->prober,
                                       point_filtered(subject, side_opposite(side), NULL), NULL);
    if (after.rows && reading_int(after, 0) <= reading_int(before, 0))
        vec_push(subject->arena, found, remedy);
}

/* A lookup that brings only labels, and has no time to choose among them by. */
static void propose_label(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct repeat_cause cause = cause_with_key(subject, suspect);
    if (cause.step != REPEAT_SOURCE || !cause.side || cause.side->owner->aggregates ||
        table_repeats_are_copies(subject, &cause) != NO ||
        table_latest_order(subject, &cause, false))
        return;
    strings labels = {0};
    fields carried = side_use(subject, cause.side).carried;
    vec_each (field, &carried) {
        struct field *own = field_within(field, cause.query);
        if (!own || own->source != cause.table || family_of_field(own) != TYPE_TEXT)
            return;
        strings_add_once(subject->arena, &labels, spell_name(subject->speller, own->name));
    }
    struct remedy remedy = {.query = cause.query, .bullet = SPEC_FILTERS};
    if (labels.count)
        keep_first(&remedy, subject, &cause, spell_list(subject->speller, &labels),
                   "alphabetically first");
    remedy.bullet_text = remedy.summary;
    vec_push(subject->arena, found, remedy);
}

const struct candidate candidate_keep_one = {REPEAT_KINDS, propose},
                       candidate_first_label = {"near-lookup", propose_label},
                       candidate_distinct_rows = {"grain near-lookup near-key", propose_distinct};
