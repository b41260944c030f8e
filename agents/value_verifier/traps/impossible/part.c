/* A count over a count of the same things is a share, and cannot pass 1. */
#include "agents/facts/naming.h"
#include "agents/value_verifier/traps/impossible/parts.h"
#include "lib/base/text.h"

static const struct kind above_whole = {
    "part-above-whole", STATUS_WARN, "{} is a share, and the part is above its whole",
    .hint = "Count each thing once in the part, and only those that the whole has."};

static struct expr *counted_column(struct expr *count)
{
    struct expr *value = count->args.count == 1 ? count->args.items[0] : NULL;
    if (value && value->kind == EXPR_CASE)
        value = value->args.items[1];
    return value && value->field ? value : NULL;
}

/* The column of which the count takes each value once; or NULL. */
static const char *thing_counted(struct subject *subject, struct expr *count)
{
    struct expr *column = counted_column(count);
    if (count->distinct || !count->query->from)
        return column ? field_origin(column->field)->name : NULL;
    key_list keys = keys_of_source(&subject->keys, count->query->from);
    vec_each (key, &keys)
        if (key.fields.count == 1 && key.certainty >= CERTAINTY_DECLARED &&
            (!column || column->field == key.fields.items[0]))
            return field_origin(key.fields.items[0])->name;
    return NULL;
}

static bool counts_same_things(struct expr *part, const struct expr *whole, const char *thing)
{
    struct expr *column = counted_column(part);
    /* Over the same rows, it is how often each thing occurs. */
    bool is_frequency =
        part->query == whole->query && !part->filter && column && column->parent == part;
    return column && !part->distinct && !is_frequency &&
           text_equal_nocase(field_origin(column->field)->name, thing);
}

static void check_division(struct subject *subject, struct expr *division)
{
    const struct speller *speller = subject->speller;
    struct expr *above = expr_core(division->args.items[0]),
                *below = expr_core(division->args.items[1]);
    struct expr *part = expr_computation(subject->workspace, above),
                *whole = expr_computation(subject->workspace, below);
    if (!expr_is_count(part) || !expr_is_count(whole))
        return;
    const char *thing = thing_counted(subject, whole), *name = expr_item_name(division);
    bool is_share =
        (name && NAME_SAYS(subject, name, shares)) || counts_same_things(part, whole, thing);
    /* A rate of events may pass 1 throughout. One that does not is a share. */
    bool is_rate = !is_share && name && NAME_ENDS_IN(subject, name, rates);
    if ((!is_share && !is_rate) || (name && NAME_SAYS(subject, name, not_shares)))
        return;
    const char *items = ITEMS(speller, {"_part", expr_sql(subject->arena, above)},
                              {"_whole", expr_sql(subject->arena, below)});
    struct reading over = PROBE(
        subject->prober, point_evaluating(speller, division, items),
        {"rows above 100%", SPELL(speller, ROWS_WHERE, SPELL(speller, GREATER, "_part", "_whole"))},
        {"rows", SPELL(speller, ROWS)});
    struct suspect suspect = {.expr = division};
    if (part->query->sql == subject->sql && thing && expr_is(part, "count")) {
        suspect = (struct suspect){part->query, .expr = division, .operand = part};
        vec_push(subject->arena, &suspect.names, thing);
    }
    if (reading_int(over, 0) && (!is_rate || reading_int(over, 0) < reading_int(over, 1)))
        finding_at_suspect(subject, &above_whole, over, suspect, NULL);
}

void find_parts_above_whole(struct subject *subject)
{
    exprs all = exprs_in_scope(subject);
    vec_each (expr, &all)
        if (expr_is(expr, "/") && expr->args.count == 2)
            check_division(subject, expr);
}
