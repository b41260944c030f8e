/* A sum takes amounts that do not add up as they stand: in several units, or coming and going. */
#include "agents/facts/evaluation.h"
#include "agents/facts/naming.h"
#include "agents/value_verifier/traps/totals/parts.h"
#include "lib/base/text.h"

static const struct kind
    in_units = {"mixed-units", STATUS_WARN, "{} adds up rows whose {} differs",
                .hint = "Convert them to one unit first, or group by it."},
    unsigned_leg = {"unsigned-leg", STATUS_WARN,
                    "{} is added to {} for both sides of a movement, and taken off for neither",
                    .hint = "Negate it in the branch for the side that it leaves."};

static bool is_heeded(struct subject *subject, struct field *unit)
{
    vec_each (read, subject_exprs(subject)) {
        bool is_passed_on =
            !read->parent && read->clause == CLAUSE_SELECT && !read->query->aggregates;
        if (read->field && !is_passed_on && text_equal_nocase(read->field->name, unit->name))
            return true;
    }
    return unit->in_using;
}

/* `amount_usd` has been converted. */
static void check_units(struct subject *subject, struct expr *sum, struct field *amount)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    bool is_money = NAME_ENDS_IN(subject, amount->name, amounts),
         is_measured = NAME_ENDS_IN(subject, amount->name, quantities);
    vec_each (unit, &amount->source->fields) {
        bool is_its_unit = (is_money && NAME_ENDS_IN(subject, unit->name, currencies)) ||
                           (is_measured && NAME_ENDS_IN(subject, unit->name, units));
        if (!is_its_unit || !field_origin(amount)->type || family_of_field(unit) != TYPE_TEXT ||
            is_heeded(subject, unit))
            continue;
        const char *item = SPELL(speller, NAMED,
                                 SPELL(speller, DISTINCT_VALUES, field_sql(arena, unit)), "_units");
        struct reading groups =
            LOOK_FOR(subject, look_at_output(subject, sum->query, &(strings){&item, 1, 1}),
                     {"groups with several",
                      SPELL(speller, ROWS_WHERE, SPELL(speller, GREATER, "_units", "1"))},
                     {"groups", SPELL(speller, ROWS)});
        if (reading_int(groups, 0))
            finding_at_suspect(subject, &in_units, groups, (struct suspect){.expr = sum},
                               unit->name);
        return;
    }
}

/* The key of the second branch, if the two read one table by different keys; else NULL. */
static struct expr *mirrored_key(struct arena *arena, struct query *one, struct query *other)
{
    if (!one->from || !other->from || one->items.count != other->items.count ||
        one->from->kind == SOURCE_JOIN || other->from->kind == SOURCE_JOIN ||
        !text_equal(source_label(one->from), source_label(other->from)))
        return NULL;
    vec_each (item, &other->items)
        if (item->field && one->items.items[item_index]->field &&
            !text_equal(expr_sql(arena, item), expr_sql(arena, one->items.items[item_index])))
            return item;
    return NULL;
}

static void check_legs(struct subject *subject, struct output *balance, struct output *legs)
{
    struct arena *arena = subject->arena;
    struct expr *one = legs->branches.items[0]->expr, *other = legs->branches.items[1]->expr;
    struct expr *key = one && other ? mirrored_key(arena, one->query, other->query) : NULL;
    if (!key || !type_family_is_number(operand_family(one)) ||
        !text_equal(subject_fingerprint(subject, one->span),
                    subject_fingerprint(subject, other->span)) ||
        !expr_can_be_evaluated(arena, other))
        return;
    struct expr *leaving = NAME_SAYS(subject, key->field->name, receivers) ? one : other;
    struct evaluation at = EVALUATE(subject, leaving, expr_sql(arena, leaving));
    struct reading added = evaluation_count(subject, at, "amounts added",
                                            SPELL(subject->speller, GREATER, at.values[0], "0"));
    if (!reading_int(added, 0))
        return;
    patches negated = {0};
    patch_around(arena, &negated, leaving->span, SPELL(subject->speller, OPPOSITE, PATCH_HOLE));
    if (leaving == one && !one->alias)
        negated.count = 0;
    finding_at_suspect(subject, &unsigned_leg, added,
                       suspect_rewritten(arena, leaving, "negate what leaves", negated),
                       balance->name);
}

static void check_balance(struct subject *subject, struct output *balance)
{
    struct lineage lineage = lineage_of_output(subject->arena, balance);
    bool is_summed = false;
    vec_each (step, &lineage.exprs) {
        if (expr_is(step, "-") || step->kind == EXPR_CASE ||
            (step->kind == EXPR_CONSTANT && *step->name == '-'))
            return;
        is_summed |= text_equal(step->name, "sum");
    }
    vec_each (field, &lineage.fields)
        if (is_summed && field->output && field->output->branches.count == 2)
            check_legs(subject, balance, field->output);
}

void find_unlike_amounts(struct subject *subject)
{
    exprs all = exprs_in_scope(subject);
    size_t before = json_count(subject->findings);
    vec_each (sum, &all)
        if (expr_is_aggregate(sum) && TEXT_IS_ANY(sum->name, "sum", "avg") &&
            sum->args.count == 1 && sum->args.items[0]->field &&
            json_count(subject->findings) == before)
            check_units(subject, sum, sum->args.items[0]->field);
    vec_each (output, &subject->sql->root->outputs)
        if (subject->in_scope && output->name && NAME_SAYS(subject, output->name, balances) &&
            json_count(subject->findings) == before)
            check_balance(subject, output);
}
