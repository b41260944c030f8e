/* The branches of a UNION, or the arguments of a COALESCE, give one column in different units.
 * Or a value is converted twice. */
#include <stdlib.h>

#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/oddities/parts.h"
#include "lib/base/text.h"

enum { FEWEST_EACH = 4, MOST_BRANCHES = 6, MOST_COLUMNS = 30 };

static const struct kind
    merged = {"mixed-scale", STATUS_WARN, "{} is about {} times the size of what shares its column",
              .hint = "Bring them to one unit."},
    again = {"scaled-twice", STATUS_WARN, "{} scales what has been scaled so already",
             .hint = "Convert it once."},
    fractional = {
        "scaled-twice", STATUS_WARN,
        "{} divides as from the smallest unit, and its values are small fractions already",
        .hint = "Convert it once."};

const char *scale_factor(double ratio)
{
    return ratio > 45 && ratio < 72       ? "60.0"
           : ratio >= 72 && ratio < 250   ? "100.0"
           : ratio > 500 && ratio < 2000  ? "1000.0"
           : ratio > 2500 && ratio < 5000 ? "3600.0"
           : ratio > 5e5 && ratio < 2e6   ? "1000000.0"
                                          : NULL;
}

static struct reading size_of(struct subject *subject, struct expr *value)
{
    const struct speller *speller = subject->speller;
    struct evaluation at = EVALUATE(subject, value, expr_sql(subject->arena, value));
    const char *size = SPELL(speller, SIZE_UNLESS_ZERO, SPELL(speller, DOUBLE, at.values[0]));
    return PROBE(subject->prober, point_tentative(at.look.first),
                 {"values", SPELL(speller, VALUES, size)}, {NULL, SPELL(speller, MEAN, size)});
}

static bool is_a_quantity(struct subject *subject, struct expr *value)
{
    struct expr *core = expr_core(value);
    return type_family_is_number(operand_family(value)) &&
           !operand_is_fixed(subject->arena, value) &&
           !(core->field && name_is_id(subject->workspace->words, core->field->name)) &&
           !expr_is(core, "count") && expr_can_be_evaluated(subject->arena, value);
}

static void check_pair(struct subject *subject, struct expr *one, struct expr *other)
{
    struct arena *arena = subject->arena;
    if (json_count(subject->findings) || !is_a_quantity(subject, one) ||
        !is_a_quantity(subject, other))
        return;
    struct reading sizes[] = {size_of(subject, one), size_of(subject, other)};
    if (reading_int(sizes[0], 0) < FEWEST_EACH || reading_int(sizes[1], 0) < FEWEST_EACH)
        return;
    size_t larger = reading_number(sizes[1], 1) > reading_number(sizes[0], 1);
    const char *factor =
        scale_factor(reading_number(sizes[larger], 1) / reading_number(sizes[!larger], 1));
    if (!factor)
        return;
    struct expr *large = larger ? other : one;
    const struct speller *speller = speller_for(subject, large->query);
    patches scaled = {0};
    patch_around(arena, &scaled, large->span,
                 SPELL(speller, DIVIDED,
                       large->kind == EXPR_OPERATOR ? "(" PATCH_HOLE ")" : PATCH_HOLE, factor));
    if (!large->parent && !large->alias && large->field)
        patch_after(arena, &scaled, large->span,
                    SPELL(speller, NAMED, "", spell_name(speller, large->field->name)));
    const char *text = subject_excerpt(subject, large->span);
    cJSON *finding =
        FINDING(subject, &merged, text, large->span, text, text_split(arena, factor, ".").items[0]);
    finding_measured(subject, finding, sizes[larger],
                     suspect_rewritten(arena, large,
                                       arena_printf(arena, "divide %s by %s", text, factor),
                                       scaled));
    finding_weight(finding, reading_int(sizes[larger], 0),
                   reading_int(sizes[0], 0) + reading_int(sizes[1], 0));
}

static void add_branches(exprs *list, struct arena *arena, struct output *output)
{
    vec_each (branch, &output->branches)
        add_branches(list, arena, branch);
    struct expr *written = output->branches.count ? NULL : output_written(output);
    if (written && list->count < MOST_BRANCHES)
        vec_push(arena, list, written);
}

/* A list of figures has a row for each, with its name, and they have nothing else in common. */
static bool lists_figures(const struct expr *one, const struct expr *other)
{
    return expr_reads_many_rows(one) && expr_reads_many_rows(other);
}

void find_merged_scales(struct subject *subject)
{
    vec_each (query, &subject->sql->queries) {
        if (!query_is_measurable(query) || !text_equal(query->set_operator, "union"))
            continue;
        vec_each (output, &query->outputs) {
            exprs branches = {0};
            add_branches(&branches, subject->arena, output);
            for (size_t i = 1; i < branches.count && output_index < MOST_COLUMNS; i++)
                if (!name_is_id(subject->workspace->words, output->name) &&
                    !lists_figures(branches.items[0], branches.items[i]))
                    check_pair(subject, branches.items[0], branches.items[i]);
        }
    }
    vec_each (call, subject_exprs(subject))
        if (expr_is(call, "coalesce") && call->args.count > 1 && call->clause == CLAUSE_SELECT)
            check_pair(subject, call->args.items[0], call->args.items[1]);
}

/* The constant that it multiplies or divides by; 0 for anything else. A power counts as large. */
static double factor_of(const struct expr *expr)
{
    if ((!expr_is(expr, "/") && !expr_is(expr, "*")) || expr->args.count != 2)
        return 0;
    const struct expr *factor = expr->args.items[1];
    if (expr_is(factor, "power"))
        return factor->args.count && text_equal(factor->args.items[0]->name, "10") ? 1e9 : 0;
    return factor->kind == EXPR_CONSTANT ? strtod(factor->name, NULL) : 0;
}

/* What gives a value its unit, here or in a model above. */
static struct expr *unit_behind(struct workspace *workspace, struct expr *value)
{
    enum { MOST_STEPS = 32 };
    for (int step = 0; value && step < MOST_STEPS; step++) {
        bool keeps_unit =
            value->kind == EXPR_CAST ||
            (value->kind == EXPR_CALL && value->args.count &&
             TEXT_IS_ANY(value->name, "sum", "avg", "min", "max", "round", "coalesce"));
        if (!keeps_unit && !value->field)
            break;
        value = keeps_unit ? value->args.items[0] : field_definition(workspace, value->field);
    }
    return value;
}

static bool is_scaled_again(struct subject *subject, struct expr *step, const struct kind **kind,
                            struct reading *rows)
{
    const struct speller *speller = subject->speller;
    double factor = factor_of(step);
    /* Thousands come in steps, as of bytes. */
    if (!((factor > 99 && factor < 101) || factor >= 1e6) ||
        !expr_can_be_evaluated(subject->arena, step) ||
        (operand_is_fixed(subject->arena, step->args.items[0])))
        return false;
    struct expr *value = step->args.items[0], *before = unit_behind(subject->workspace, value);
    bool is_again =
        expr_is(before, step->name) && factor_of(before) >= factor && factor_of(before) <= factor;
    if (!is_again && (factor < 1e6 || !expr_is(step, "/") || operand_family(value) == TYPE_INTEGER))
        return false;
    struct evaluation at = EVALUATE(subject, step, expr_sql(subject->arena, value));
    const char *is_fraction =
        SPELL(speller, HAS_MORE_DECIMALS, SPELL(speller, EXACT, at.values[0]), "0");
    *rows =
        LOOK_FOR(subject, at.look,
                 {"values", evaluation_rows(subject, at,
                                            is_again ? SPELL(speller, UNEQUAL, at.values[0], "0")
                                                     : is_fraction)},
                 {"rows", SPELL(speller, ROWS)}, {NULL, SPELL(speller, GREATEST, at.values[0])});
    *kind = is_again ? &again : &fractional;
    return reading_int(*rows, 0) && (is_again || reading_number(*rows, 2) * 1000 < factor);
}

void find_scaled_twice(struct subject *subject)
{
    struct arena *arena = subject->arena;
    vec_each (step, subject_exprs(subject)) {
        const struct kind *kind;
        struct reading rows;
        if (!is_scaled_again(subject, step, &kind, &rows))
            continue;
        patches once = {0};
        vec_each (other, &step->query->exprs) {
            if (other->output || !exprs_alike(arena, step, other))
                continue;
            const struct tokens *tokens = subject->sql->tokens;
            struct span last =
                tokens->list
                    .items[span_range(tokens, expr_bracketed_span(other->args.items[0])).end - 1]
                    .span;
            patch_replace(arena, &once, (struct span){last.start, other->span.end},
                          sql_text(arena, subject->sql, last));
        }
        finding_at_suspect(subject, kind, rows,
                           suspect_rewritten(arena, step, "convert it only once", once), NULL);
        return;
    }
}
