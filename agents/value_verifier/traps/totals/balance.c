/* A stored column that only rises along time, as a meter does, is summed along time. */
#include "agents/facts/look.h"
#include "agents/facts/naming.h"
#include "agents/facts/row_values.h"
#include "agents/facts/table.h"
#include "agents/value_verifier/traps/totals/parts.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"

/* Even steps are those of a serial number, or of generated rows. */
enum { FIRST_ROWS = 1000, FEWEST_RISES = 15, FEWEST_STEP_SIZES = 5, MOST_OWNERS = 3 };

static const struct kind summed = {
    "sum-of-running-totals", STATUS_WARN,
    "{} only ever rises along {}, as a running total does, and several of its readings are summed",
    .hint = "Take the last value of each group, or sum the differences."};

/* `owner` tells one series from another; "0" where there is one. */
static bool only_rises(struct subject *subject, struct field *value, const char *time,
                       const char *owner)
{
    const struct speller *speller = subject->speller;
    struct point first = point_first(
        speller,
        value->source->relation ? point_source(speller, value->source, NULL)
                                : look_at_source(subject, value->source).first,
        ITEMS(speller, {"_value", SPELL(speller, DOUBLE, field_sql(subject->arena, value))},
              {"_time", time}, {"_owner", owner}),
        FIRST_ROWS);
    const char *along =
        arena_printf(subject->arena, "%s %s", SPELL(speller, PARTITION_BY, "_owner"),
                     SPELL(speller, ORDER_BY, "_time, _value"));
    const char *earlier = SPELL(speller, WINDOWED, SPELL(speller, PREVIOUS, "_time"), along),
               *before = SPELL(speller, WINDOWED, SPELL(speller, PREVIOUS, "_value"), along);
    const char *step = SPELL(speller, ONLY_WHEN, SPELL(speller, GREATER, "_time", earlier),
                             SPELL(speller, MINUS, "_value", before));
    struct reading steps =
        PROBE(subject->prober,
              point_tentative(point_select(speller, first, ITEMS(speller, {"_step", step}), "")),
              {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, GREATER, "_step", "0"))},
              {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, GREATER, "0", "_step"))},
              {NULL, SPELL(speller, DISTINCT_VALUES, SPELL(speller, ROUNDED_FLOAT, "_step"))});
    return reading_int(steps, 0) >= FEWEST_RISES && !reading_int(steps, 1) &&
           reading_int(steps, 2) >= FEWEST_STEP_SIZES;
}

static bool groups_by(struct query *query, const char *column)
{
    struct arena *arena = query->sql->arena;
    vec_each (key, &query->keys) {
        fields named = expr_fields(arena, key);
        if (named.count == 1 && text_equal(field_sql(arena, named.items[0]), column))
            return true;
    }
    return false;
}

static bool check_series(struct subject *subject, struct expr *sum, struct field *time,
                         const char *owner)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct field *value = sum->args.items[0]->field;
    const char *moment = field_sql(arena, time);
    if (!only_rises(subject, value, moment, owner))
        return false;
    strings keys = {0};
    vec_push(arena, &keys, spell_group(speller, sum->query));
    vec_push(arena, &keys, owner);
    const char *series = spell_tuple(speller, &keys);
    vec_push(arena, &keys, moment);
    struct reading counts =
        PROBE(subject->prober, point_tentative(point_input(speller, sum->query, NULL)),
              {"readings summed", SPELL(speller, DISTINCT_VALUES, spell_tuple(speller, &keys))},
              {"last readings", SPELL(speller, DISTINCT_VALUES, series)});
    if (reading_exceeds(counts) != YES)
        return false;
    /* With one series in each group, its last reading is its greatest. */
    patches last = {0};
    if (text_equal(owner, "0") || groups_by(sum->query, owner))
        patch_replace(
            arena, &last,
            subject->sql->tokens->list.items[tokens_at(subject->sql->tokens, sum->span.start)].span,
            edit_keywords(arena, sum->query, "max"));
    finding_measured(subject,
                     FINDING(subject, &summed, value->name, sum->span, value->name, time->name),
                     counts, suspect_rewritten(arena, sum, "take its last reading", last));
    return true;
}

static void check_sum(struct subject *subject, struct expr *sum)
{
    struct field *value = sum->args.items[0]->field, *time = NULL;
    strings owners = {0};
    vec_push(subject->arena, &owners, "0");
    vec_each (field, &value->source->fields) {
        const char *type = field_origin(field)->type;
        if (type_is_moment(type))
            time = time ? time : field;
        else if (field != value && owners.count <= MOST_OWNERS &&
                 (name_is_id(subject->workspace->words, field->name) ||
                  type_family_of(type) == TYPE_TEXT))
            vec_push(subject->arena, &owners, field_sql(subject->arena, field));
    }
    vec_each (owner, &owners)
        if (!time || check_series(subject, sum, time, owner))
            return;
}

void find_balances_summed(struct subject *subject)
{
    exprs all = exprs_in_scope(subject);
    vec_each (sum, &all) {
        struct field *value =
            expr_is_aggregate(sum) && expr_is(sum, "sum") && sum->args.count == 1 && !sum->filter
                ? sum->args.items[0]->field
                : NULL;
        /* A total that a model has computed is judged by how it did: see rollup.c. */
        if (value && value->source->owner == sum->query && !sum->query->has_grouping_sets &&
            type_family_is_number(type_family_of(field_origin(value)->type)) &&
            definition_additivity(subject->workspace,
                                  field_definition(subject->workspace, value)) == ADDS_UNKNOWN)
            check_sum(subject, sum);
    }
}
