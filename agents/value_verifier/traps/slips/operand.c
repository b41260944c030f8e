/* One operand stands twice where two were meant: `x / x`, `coalesce(a, a)`, `a + b + a`. */
#include <string.h>

#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/slips/parts.h"
#include "lib/base/text.h"

enum { MOST_OPERANDS = 60, MOST_REWRITES = 3 };

static const struct kind
    twice = {"repeated-operand", STATUS_WARN, "{} has {} twice",
             .hint = "One of the two was probably meant to be another column."},
    unbracketed = {"repeated-operand", STATUS_WARN,
                   "{} divides only the term next to {}, which is a term too",
                   .hint = "Put the terms in brackets."},
    same_results = {"repeated-operand", STATUS_WARN, "every branch of {} gives {}",
                    .hint = "One of them was probably meant to give something else."},
    doubled = {"repeated-operand", STATUS_WARN,
               "{} puts together two columns that agree wherever both have a value, so it gives {} "
               "twice over",
               .hint = "Use COALESCE to take whichever has a value."};

static void add_operands(exprs *list, struct arena *arena, struct expr *whole)
{
    vec_each (operand, &whole->args)
        if (whole->kind == EXPR_OPERATOR && !TEXT_IS_ANY(whole->name, "-", "/") &&
            expr_is(operand, whole->name))
            add_operands(list, arena, operand);
        else if (!operand_is_fixed(arena, operand))
            vec_push(arena, list, expr_is(whole, "/") ? expr_core(operand) : operand);
}

/* Past the CTEs that give one value two names. Two readings of one CTE are two values. */
static bool are_one_value(struct arena *arena, struct expr *one, struct expr *other)
{
    if (one->members || other->members)
        return false;
    if (!one->field || !other->field || one->field == other->field)
        return exprs_alike(arena, one, other);
    struct field *a = one->field, *b = other->field;
    while (a && b && a != b && a->source == b->source && a->output && b->output) {
        if (!a->output->field && a->output->expr && b->output->expr)
            return !operand_is_fixed(arena, a->output->expr) &&
                   exprs_alike(arena, a->output->expr, b->output->expr);
        a = a->output->field;
        b = b->output->field;
    }
    return a && a == b;
}

static bool share_a_word(struct arena *arena, const char *one, const char *other)
{
    strings words = text_split(arena, one, "_");
    vec_each (word, &words)
        if (name_has(arena, other, word))
            return true;
    return false;
}

/* The column of its name in another table, or else one of like name that nothing reads. */
static void add_rewrites(struct suspect *suspect, struct subject *subject, struct expr *operand)
{
    struct arena *arena = subject->arena;
    exprs nodes = expr_nodes(arena, operand), reads = {0};
    vec_each (node, &nodes)
        if (node->field)
            vec_push(arena, &reads, node);
    struct expr *read = reads.count == 1 ? reads.items[0] : NULL;
    for (int is_namesake = 1; read && is_namesake >= 0; is_namesake--)
        vec_each (table, &read->query->tables)
            vec_each (field, &table->fields) {
                bool fits = is_namesake
                                ? text_equal_nocase(field->name, read->field->name)
                                : table == read->field->source &&
                                      share_a_word(arena, field->name, read->field->name) &&
                                      family_of_field(field) == family_of_field(read->field);
                exprs all = expr_nodes(arena, suspect->expr);
                vec_each (node, &all)
                    fits &= node->field != field;
                if (fits && suspect->rewrites.count < MOST_REWRITES)
                    vec_push(arena, &suspect->rewrites, rewrite_to_field(subject, read, field));
            }
}

static bool check_twice(struct subject *subject, struct expr *whole, struct expr *operand)
{
    struct arena *arena = subject->arena;
    struct evaluation at = EVALUATE(subject, whole, expr_sql(arena, operand));
    struct reading rows = evaluation_count(subject, at, "rows in which it has a value",
                                           SPELL(subject->speller, NOT_NULL, at.values[0]));
    if (!reading_int(rows, 0))
        return false;
    struct suspect suspect = {.expr = whole};
    add_rewrites(&suspect, subject, operand);
    finding_at_suspect(subject, &twice, rows, suspect, subject_excerpt(subject, operand->span));
    return true;
}

static void check_doubled(struct subject *subject, struct expr *whole)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    const char *both[] = {expr_sql(arena, expr_core(whole->args.items[0])),
                          expr_sql(arena, expr_core(whole->args.items[1]))};
    strings sql = {both, 2, 2};
    struct evaluation at = EVALUATE(subject, whole, both[0], both[1]);
    struct reading rows = LOOK_FOR(
        subject, at.look,
        {"rows in which they agree",
         evaluation_rows(subject, at, SPELL(speller, EQUAL, at.values[0], at.values[1]))},
        {"rows", SPELL(speller, ROWS)},
        {NULL, evaluation_rows(subject, at, SPELL(speller, UNEQUAL, at.values[0], at.values[1]))});
    if (reading_int(rows, 0) < 2 || reading_int(rows, 2))
        return;
    patches either = {0};
    patch_replace(arena, &either, whole->span,
                  SPELL(speller_for(subject, whole->query), COALESCE, spell_list(speller, &sql)));
    finding_at_suspect(subject, &doubled, rows,
                       suspect_rewritten(arena, whole, "take whichever has a value", either),
                       sql.items[0]);
}

static bool takes_different_operands(const struct expr *expr)
{
    if (expr->kind == EXPR_CALL)
        return TEXT_IS_ANY(expr->name, "coalesce", "greatest", "least", "concat", "concat_ws",
                           "date_diff");
    bool is_inner = expr_is(expr->parent, expr->name) && !TEXT_IS_ANY(expr->name, "-", "/");
    return expr->kind == EXPR_OPERATOR && !is_inner &&
           TEXT_IS_ANY(expr->name, "-", "/", "+", "and", "or", "||");
}

static void check_whole(struct subject *subject, struct expr *whole)
{
    struct arena *arena = subject->arena;
    exprs operands = {0}, nodes = expr_nodes(arena, whole);
    /* A path or a sentence may well name one thing twice. */
    vec_each (node, &nodes)
        if (TEXT_IS_ANY(whole->name, "||", "concat") && node->is_string && strlen(node->name) > 3)
            return;
    add_operands(&operands, arena, whole);
    for (size_t later = 1; later < operands.count && later < MOST_OPERANDS; later++)
        for (size_t i = 0; i < later; i++)
            if (are_one_value(arena, operands.items[i], operands.items[later]) &&
                expr_can_be_evaluated(arena, whole) &&
                check_twice(subject, whole, operands.items[later]))
                return;
    struct expr **args = whole->args.items;
    if (TEXT_IS_ANY(whole->name, "concat", "||") && whole->args.count == 2 &&
        expr_core(args[0])->field && expr_core(args[1])->field &&
        operand_family(expr_core(args[0])) == operand_family(expr_core(args[1])) &&
        expr_can_be_evaluated(arena, whole))
        check_doubled(subject, whole);
}

/* `new - old / old`, `new - old / new` and `part / part + rest` */
static void check_brackets(struct subject *subject, struct expr *sum, size_t place)
{
    struct arena *arena = subject->arena;
    struct expr *ratio = sum->args.items[place], *term = sum->args.items[!place];
    if (!expr_is(ratio, "/") || ratio->args.count != 2 || operand_is_fixed(arena, term) ||
        expr_bracketed_span(ratio).start != ratio->span.start)
        return;
    struct expr *above = ratio->args.items[0], *below = ratio->args.items[1];
    bool is_ratio_of_one = are_one_value(arena, expr_core(above), expr_core(below));
    if ((!is_ratio_of_one &&
         !are_one_value(arena, expr_core(term), expr_core(place ? below : above))) ||
        !expr_can_be_evaluated(arena, sum))
        return;
    patches brackets = {0};
    patch_before(arena, &brackets, expr_bracketed_span(place ? term : below), "(");
    patch_after(arena, &brackets, expr_bracketed_span(place ? above : term), ")");
    struct reading changed = rows_changed_at(subject, sum, &brackets);
    if (reading_int(changed, 0))
        finding_at_suspect(subject, &unbracketed, changed,
                           suspect_rewritten(arena, sum, "put the terms in brackets", brackets),
                           subject_excerpt(subject, below->span));
}

static void check_results(struct subject *subject, struct expr *choice)
{
    struct arena *arena = subject->arena;
    struct expr *rest = choice->args.items[choice->args.count - 1];
    for (size_t i = 1; i < choice->args.count; i += 2)
        if (rest->kind == EXPR_NULL || !exprs_alike(arena, choice->args.items[i], rest))
            return;
    if (!expr_can_be_evaluated(arena, choice))
        return;
    struct evaluation at =
        EVALUATE(subject, choice, condition_sql(subject->speller, choice->args.items[0]));
    struct reading rows = evaluation_count(subject, at, "rows in its first branch", at.values[0]);
    if (reading_int(rows, 0))
        finding_at_suspect(subject, &same_results, rows, (struct suspect){.expr = choice},
                           subject_excerpt(subject, rest->span));
}

void find_repeated_operands(struct subject *subject, struct query *query)
{
    vec_each (whole, &query->exprs) {
        bool is_sum = (expr_is(whole, "+") || expr_is(whole, "-")) && whole->args.count == 2;
        for (size_t place = 0; is_sum && place < 2; place++)
            check_brackets(subject, whole, place);
        if (whole->kind == EXPR_CASE)
            check_results(subject, whole);
        if (takes_different_operands(whole) && !slip_is_known(subject, whole->span))
            check_whole(subject, whole);
    }
}
