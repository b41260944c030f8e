/* A NULL that takes a label which means something else: a ROLLUP's total, or a CASE's last band. */
#include "agents/facts/naming.h"
#include "agents/facts/row_values.h"
#include "agents/value_verifier/traps/null_dropped.h"
#include "lib/base/text.h"

static const struct kind
    like_total = {"null-total", STATUS_WARN,
                  "the rows where {} is NULL make a group that looks like the total",
                  .hint =
                      "Tell the total by GROUPING(), or name the NULLs before they are grouped."},
    in_category = {"null-band", STATUS_WARN,
                   "the rows where {} is NULL get {}, which stands for one other value",
                   .hint = "Give NULL a branch of its own."},
    in_band = {"null-band", STATUS_WARN, "the rows where {} is NULL fall in the last band, {}",
               .hint = "Give NULL a branch of its own."};

/* A key outside the brackets of ROLLUP, CUBE or GROUPING SETS is in every group. */
static bool is_rolled_up(const struct query *query, const struct expr *key)
{
    const struct tokens *tokens = query->sql->tokens;
    struct range clause = span_range(tokens, query->clauses[CLAUSE_GROUP]);
    return TOKEN_IS_ANY(tokens, clause.end - 1, "rollup", "cube") ||
           tokens->list.items[tokens_at(tokens, key->span.start)].enclosing !=
               tokens->list.items[clause.first].enclosing;
}

static bool is_told_from_total(struct arena *arena, const struct query *query, struct expr *key)
{
    vec_each (call, &query->exprs)
        vec_each (argument, &call->args)
            if ((expr_is(call, "grouping") || expr_is(call, "grouping_id")) &&
                (exprs_alike(arena, argument, key) ||
                 text_equal(expr_sql(arena, argument), expr_sql(arena, key))))
                return true;
    return false;
}

void check_null_totals(struct subject *subject, struct query *query)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct point rows = point_tentative(point_input(speller, query, NULL));
    struct suspect suspect = {.query = query};
    strings nulls = {0}, names = {0};
    vec_each (key, &query->groups) {
        const char *is_null = SPELL(speller, IS_NULL, expr_sql(arena, key));
        if (!is_null || !is_rolled_up(query, key) || is_told_from_total(arena, query, key) ||
            operand_may_be_null(subject, key) != YES ||
            !reading_int(PROBE(subject->prober, rows, {NULL, SPELL(speller, ROWS_WHERE, is_null)}),
                         0))
            continue;
        vec_push(arena, &suspect.parts, key);
        vec_push(arena, &nulls, is_null);
        vec_push(arena, &names, expr_sql(arena, key));
    }
    if (!nulls.count || subject->prober->is_waiting)
        return;
    struct reading counts =
        PROBE(subject->prober, rows,
              {"rows with NULL", SPELL(speller, ROWS_WHERE, spell_any(speller, &nulls))},
              {"rows", SPELL(speller, ROWS)});
    if (!counts.rows)
        return;
    const char *text = text_shorten(arena, strings_join(arena, &names, " or "), 80);
    cJSON *finding = FINDING(subject, &like_total, text, query->clauses[CLAUSE_GROUP], text);
    finding_show(subject, finding, counts);
    finding_weight(finding, reading_int(counts, 0), reading_int(counts, 1));
    finding_suspect(subject, finding, suspect);
}

/* What every WHEN compares with fixed values, by size or else by equality; or NULL. */
static struct expr *tested_value(struct arena *arena, const struct expr *choice, bool by_size)
{
    struct expr *value = NULL;
    for (size_t i = 0; i + 1 < choice->args.count; i += 2) {
        exprs tests = expr_conjuncts(arena, choice->args.items[i]);
        vec_each (test, &tests) {
            struct ordering order;
            if (by_size ? !ordering_of(&order, test) && !expr_is(test, "between")
                        : !expr_is(test, "=") && !expr_is(test, "in"))
                return NULL;
            vec_each (operand, &test->args) {
                if (operand_is_fixed(arena, operand))
                    continue;
                if (value && !exprs_alike(arena, value, operand))
                    return NULL;
                value = operand;
            }
        }
    }
    return value;
}

/* Bands that rise, so that ELSE is the highest: the lowest is a fair home for "none". */
static bool ends_at_the_top(struct arena *arena, const struct expr *choice,
                            const struct expr *value)
{
    struct ordering order;
    exprs tests = expr_conjuncts(arena, choice->args.items[choice->args.count - 3]);
    vec_each (test, &tests)
        if (!ordering_of(&order, test) || exprs_alike(arena, order.low, value))
            return true;
    return false;
}

void check_null_band(struct subject *subject, struct expr *choice)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct expr *rest = choice->args.items[choice->args.count - 1];
    bool is_label = rest->is_string && *rest->name && !NAME_SAYS(subject, rest->name, catch_alls) &&
                    !strings_has_nocase(&subject->workspace->words->denials, rest->name);
    /* Under another CASE, that one has mostly dealt with the rows that have nothing. */
    is_label &= !choice->parent || choice->parent->kind != EXPR_CASE;
    struct expr *mapped = is_label ? tested_value(arena, choice, false) : NULL, *value = mapped;
    if (!mapped && (is_label || (choice->args.count >= 5 && rest->kind == EXPR_CONSTANT)))
        value = tested_value(arena, choice, true);
    if (!value || (!mapped && !ends_at_the_top(arena, choice, value)) ||
        !operand_is_of_row(arena, choice) || operand_may_be_null(subject, value) != YES)
        return;
    const char *sql = expr_sql(arena, value);
    const char *belongs = SPELL(speller, BOTH, SPELL(speller, NOT_NULL, sql),
                                case_passes(speller, choice, choice->args.count));
    struct reading counts = PROBE(
        subject->prober, point_tentative(point_input(speller, choice->query, NULL)),
        {"rows with NULL",
         SPELL(speller, ROWS_WHERE, where_reached(speller, choice, SPELL(speller, IS_NULL, sql)))},
        {"rows that belong there", SPELL(speller, ROWS_WHERE, belongs)},
        {NULL, SPELL(speller, ROWS)},
        {NULL, SPELL(speller, DISTINCT_VALUES, SPELL(speller, ONLY_WHEN, belongs, sql))});
    if (!reading_int(counts, 0) || !reading_int(counts, 1) ||
        (mapped && reading_int(counts, 3) > 1))
        return;
    const char *text = subject_excerpt(subject, value->span);
    cJSON *finding = FINDING(subject, mapped ? &in_category : &in_band, text, rest->span, text,
                             subject_excerpt(subject, rest->span));
    finding_show(subject, finding, counts);
    finding_weight(finding, reading_int(counts, 0), reading_int(counts, 2));
    finding_suspect(subject, finding,
                    (struct suspect){choice->query, .expr = choice, .operand = value});
}
