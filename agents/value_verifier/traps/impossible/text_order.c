/* As text, '10' comes before '8'. */
#include <string.h>

#include "agents/value_verifier/traps/impossible/parts.h"
#include "lib/base/text.h"

static const struct kind as_text = {
    "ordered-as-text", STATUS_WARN, "{} orders numbers as text, in which 10 comes before 8",
    .hint = "Cast the text to a number before it is ordered or compared."};

enum { FIRST_ROWS = 1000 };

/* The type that would hold its first values, if they are all numbers, and not of one width. */
static const char *number_type(struct subject *subject, struct expr *value, bool needs_widths)
{
    const struct speller *speller = subject->speller;
    if (expr_family(value) != TYPE_TEXT)
        return NULL;
    struct point rows = point_evaluating(
        speller, value, ITEMS(speller, {"_text", expr_sql(subject->arena, value)}));
    const char *number = SPELL(speller, NUMBER_IN_TEXT, "_text");
    struct reading seen =
        PROBE(subject->prober, point_first(speller, rows, "*", FIRST_ROWS),
              {NULL, SPELL(speller, VALUES, "_text")}, {NULL, SPELL(speller, VALUES, number)},
              {NULL, SPELL(speller, DISTINCT_VALUES, SPELL(speller, TEXT_LENGTH, "_text"))},
              {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, HAS_MORE_DECIMALS, number, "0"))});
    if (!reading_int(seen, 0) || reading_int(seen, 0) != reading_int(seen, 1) ||
        (needs_widths && reading_int(seen, 2) < 2))
        return NULL;
    return reading_int(seen, 3) ? SPELL(speller, DECIMAL_TYPE) : "bigint";
}

/* `rows` has what the SQL gives, _given, and what numbers would, _meant. */
static void report(struct subject *subject, struct point rows, struct expr *expr,
                   struct expr *value, const char *type)
{
    const struct speller *speller = subject->speller;
    struct reading wrong =
        PROBE(subject->prober, rows,
              {"results that differ as numbers",
               SPELL(speller, ROWS_WHERE, SPELL(speller, UNEQUAL, "_given", "_meant"))},
              {"results", SPELL(speller, ROWS)});
    struct suspect suspect = {.expr = expr, .operand = value};
    vec_push(subject->arena, &suspect.names, type);
    if (reading_int(wrong, 0))
        finding_at_suspect(subject, &as_text, wrong, suspect, NULL);
}

static const char *as_number(struct subject *subject, const struct expr *value)
{
    return SPELL(subject->speller, NUMBER_IN_TEXT, expr_sql(subject->arena, value));
}

static void check_extreme(struct subject *subject, struct expr *call)
{
    const struct speller *speller = subject->speller;
    struct expr *value = call->args.items[0];
    const char *type = number_type(subject, value, true);
    if (!type)
        return;
    patches change = {0};
    patch_replace(subject->arena, &change, value->span, as_number(subject, value));
    const char *items =
        ITEMS(speller, {"_given", as_number(subject, call)},
              {"_meant", patches_apply(subject->arena, subject->sql->text, call->span, &change)});
    report(subject, point_evaluating(speller, call, items), call, value, type);
}

/* Later keys only break ties, for which any order does. */
static void check_order(struct subject *subject, struct expr *place, const exprs *partitions,
                        struct expr *key)
{
    const struct speller *speller = subject->speller;
    const char *type = number_type(subject, key, true);
    if (!type)
        return;
    strings parts = exprs_sql(subject->arena, partitions);
    const char *within = SPELL(speller, PARTITION_BY, spell_tuple(speller, &parts));
    const char *items =
        ITEMS(speller,
              {"_given", SPELL(speller, RANK, within,
                               SPELL(speller, ORDER_BY, expr_sql(subject->arena, key)))},
              {"_meant",
               SPELL(speller, RANK, within, SPELL(speller, ORDER_BY, as_number(subject, key)))});
    report(subject, point_evaluating(speller, key, items), place, key, type);
}

static void check_comparison(struct subject *subject, struct expr *comparison)
{
    const struct speller *speller = subject->speller;
    struct expr *value = comparison->args.items[0];
    patches change = {0};
    vec_each (arg, &comparison->args) {
        bool is_digits =
            arg->is_string && *arg->name && !arg->name[strspn(arg->name, "-.0123456789")];
        if (!span_known(arg->span) || !(is_digits || expr_family(arg) == TYPE_TEXT))
            return;
        patch_replace(subject->arena, &change, arg->span, as_number(subject, arg));
    }
    const char *type = number_type(subject, value, false);
    if (!type)
        return;
    const char *items = ITEMS(
        speller, {"_given", expr_sql(subject->arena, comparison)},
        {"_meant", patches_apply(subject->arena, subject->sql->text, comparison->span, &change)});
    report(subject, point_evaluating(speller, comparison, items), comparison, value, type);
}

void find_numbers_ordered_as_text(struct subject *subject)
{
    exprs all = exprs_in_scope(subject);
    vec_each (expr, &all) {
        const struct query *query = expr->query;
        bool is_call = expr->kind == EXPR_CALL || expr->kind == EXPR_WINDOW;
        if (is_call && TEXT_IS_ANY(expr->name, "min", "max") && expr->args.count == 1)
            check_extreme(subject, expr);
        /* Numbering all rows makes a key, for which any order does. */
        else if (expr->kind == EXPR_WINDOW && expr->orders.count &&
                 (expr->partitions.count || !expr_is_rank(expr) ||
                  expr->orders.items[0]->direction))
            check_order(subject, expr, &expr->partitions, expr->orders.items[0]);
        else if (query->limited && query->orders.count && query->orders.items[0] == expr)
            check_order(subject, expr, &(exprs){0}, expr);
        /* `a.id < b.id` in a join only takes each pair once. */
        else if (expr->kind == EXPR_OPERATOR &&
                 TEXT_IS_ANY(expr->name, "<", "<=", ">", ">=", "between") &&
                 (expr->args.items[1]->is_string || expr->args.count == 3 ||
                  expr->clause == CLAUSE_SELECT))
            check_comparison(subject, expr);
    }
}
