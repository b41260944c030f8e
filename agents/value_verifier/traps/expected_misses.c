/* Totals that match nothing because the query is built that way. */
#include "agents/facts/key_pairs.h"
#include "agents/value_verifier/traps/missed_match.h"
#include "lib/base/text.h"

enum { MOST_STEPS = 64 };

/* The table's column that a key is passed on from, before the filters that choose among its rows;
 * NULL if none does. Below a grouping, a filter chooses what is added up, and not whom to list. */
static const struct field *key_before_filters(struct subject *subject, struct field *key)
{
    const struct field *unfiltered = NULL;
    bool is_filtered = false;
    for (int step = 0; key && !key->twin && step < MOST_STEPS; step++) {
        struct output *output = key->output;
        if (key->source->relation) {
            unfiltered = is_filtered ? key : unfiltered;
            is_filtered = false;
            output =
                node_column_output(subject->workspace, field_node_column(subject->workspace, key));
        }
        if (!output || !query_keeps_rows(output->query))
            break;
        is_filtered |= output->query->where != NULL;
        key = output->field;
    }
    return unfiltered;
}

/* Two slices of one table are compared, and neither is the list to report on. */
static bool starts_from(struct arena *arena, struct source *side, const struct relation *table)
{
    sources driving = side->query ? query_driving_sources(arena, side->query, false) : (sources){0};
    vec_each (source, &driving)
        if (source->relation == table)
            return true;
    return side->relation == table;
}

/* The row is of a thing that the left side's filters left out. */
static const char *was_filtered_out(struct subject *subject, struct source *join,
                                    const struct key_pair *pair)
{
    const struct speller *speller = subject->speller;
    const struct field *column = key_before_filters(subject, pair->fields[0]);
    if (!column || starts_from(subject->arena, join->right, column->source->relation))
        return NULL;
    return SPELL(speller, AMONG, pair->sql[1],
                 point_subquery(speller, point_table(column->source->relation->sql),
                                spell_name(speller, field_column_name(column))));
}

static bool is_shifted(struct arena *arena, struct expr *key)
{
    struct expr *made = expr_core(expr_definition(key));
    size_t varying = 0;
    vec_each (argument, &made->args)
        varying += !operand_is_fixed(arena, argument);
    return made->args.count > 1 && varying == 1 && made->name &&
           TEXT_IS_ANY(made->name, "+", "-", "date_add", "date_sub", "add_months");
}

/* A series is joined to itself, moved by a step, and the row has been moved past its end. */
static const char *is_past_the_end(struct subject *subject, struct source *join,
                                   const struct key_pair *pair)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    if (!pair->equality || !operands_share_origin(arena, pair->operands[0], pair->operands[1]) ||
        is_shifted(arena, pair->operands[0]) == is_shifted(arena, pair->operands[1]))
        return NULL;
    struct point left = point_source(speller, join->left, NULL);
    const char *first = point_subquery(speller, left, SPELL(speller, LEAST, pair->sql[0])),
               *last = point_subquery(speller, left, SPELL(speller, GREATEST, pair->sql[0]));
    return SPELL(speller, EITHER,
                 SPELL(speller, GREATER, SPELL(speller, BRACKETED, first), pair->sql[1]),
                 SPELL(speller, GREATER, pair->sql[1], SPELL(speller, BRACKETED, last)));
}

enum answer misses_are_expected(struct subject *subject, struct source *join,
                                const key_pairs *pairs, struct reading missed)
{
    const char *reason =
        pairs->count == 1 ? was_filtered_out(subject, join, &pairs->items[0]) : NULL;
    for (size_t i = 0; !reason && i < pairs->count; i++)
        reason = is_past_the_end(subject, join, &pairs->items[i]);
    if (!reason)
        return NO;
    struct reading expected =
        probe_rows(subject->prober,
                   point_tentative(point_where(subject->speller, missed.point, reason)), NULL);
    return expected.rows || expected.refusal
               ? answer_of(reading_int(expected, 0) == reading_int(missed, 0))
               : UNKNOWN;
}
