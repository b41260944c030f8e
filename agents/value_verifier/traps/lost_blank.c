/* A blank is no NULL: it defeats a COALESCE, and is a second way to say "none". */
#include "agents/facts/extraction.h"
#include "agents/value_verifier/traps/lost_values.h"
#include "lib/base/text.h"

enum { NOTABLE_ONE_IN = 20 };

#define HINT "Turn the blanks into NULL with NULLIF."
static const struct kind
    defeats = {"blank", STATUS_WARN, "{} is blank and not NULL, so COALESCE does not fall back",
               .hint = HINT},
    two_nones = {"blank", STATUS_WARN, "{} is blank in some rows and NULL in others", .hint = HINT},
    as_value = {"blank", STATUS_WARN,
                "{} is blank and not NULL in some rows, which pass here as having a value",
                .hint = HINT};

static bool cuts_text(struct expr *value)
{
    value = expr_definition(value);
    return value->kind == EXPR_CALL &&
           TEXT_IS_ANY(value->name, "split_part", "regexp_extract", "regexp_replace", "substring",
                       "trim", "concat", "concat_ws");
}

static struct reading count_blanks(struct subject *subject, struct expr *value, const char *matters)
{
    const struct speller *speller = subject->speller;
    const char *sql = expr_sql(subject->arena, value);
    const char *is_blank = SPELL(speller, BOTH, SPELL(speller, IS_EMPTY_TEXT, sql), matters);
    return LOOK_FOR(subject, look_at_input(subject, value->query),
                    {"blanks", SPELL(speller, ROWS_WHERE, where_reached(speller, value, is_blank))},
                    {"NULLs", SPELL(speller, ROWS_WHERE, SPELL(speller, IS_NULL, sql))},
                    {"rows", SPELL(speller, ROWS)});
}

static void report(struct subject *subject, const struct kind *kind, struct expr *value,
                   struct reading counts)
{
    const char *text = subject_excerpt(subject, value->span);
    cJSON *finding = FINDING(subject, kind, text, value->span, text);
    finding_show(subject, finding, counts);
    finding_weight(finding, reading_int(counts, 0), reading_int(counts, 2));
    finding_suspect(subject, finding, (struct suspect){value->query, .operand = value});
}

/* A stored blank may be a value of its own, unless the column has no NULL to fall back from. */
static void check_fallback(struct subject *subject, struct expr *call)
{
    const struct speller *speller = subject->speller;
    struct expr *value = call->args.items[0], *next = call->args.items[1];
    if ((operand_family(value) != TYPE_TEXT && !cuts_text(value)) || expr_is(value, "nullif") ||
        (next->is_string && !*next->name) || !operand_is_of_row(subject->arena, call))
        return;
    /* Within a longer text or a hash, the fallback only stands in for NULL. */
    for (const struct expr *up = call->parent; up; up = up->parent)
        if (expr_is(up, "||") || expr_is(up, "concat") || expr_is(up, "concat_ws"))
            return;
    struct reading counts = count_blanks(
        subject, value,
        SPELL(speller, NOT_TRUE, SPELL(speller, IS_BLANK, expr_sql(subject->arena, next))));
    if (reading_int(counts, 0) && (cuts_text(value) || !reading_int(counts, 1)))
        report(subject, &defeats, value, counts);
}

static bool is_an_output(struct subject *subject, const struct expr *step)
{
    vec_each (output, &subject->sql->root->outputs) {
        struct output *origin = output->field ? field_origin(output->field)->output : output;
        if (origin && origin->expr == step)
            return true;
    }
    return false;
}

void check_blanks(struct subject *subject, struct expr *step)
{
    struct json_read read;
    if (expr_is(step, "coalesce") && step->args.count > 1)
        check_fallback(subject, step);
    if (step->parent || !json_read_of(&read, subject->arena, step) ||
        !is_an_output(subject, step) || !operand_is_of_row(subject->arena, step))
        return;
    struct reading counts = count_blanks(subject, step, "true");
    int64_t blanks = reading_int(counts, 0), nulls = reading_int(counts, 1);
    if (blanks > 1 && (blanks < nulls ? blanks : nulls) * NOTABLE_ONE_IN >= reading_int(counts, 2))
        report(subject, &two_nones, step, counts);
}

static bool minds_blanks(struct arena *arena, struct expr *test)
{
    while (test->parent)
        test = test->parent;
    exprs nodes = expr_nodes(arena, test);
    vec_each (node, &nodes)
        if ((node->is_string && !*node->name) || expr_is(node, "length"))
            return true;
    return false;
}

/* IS NOT NULL and COUNT ask whether there is a value. IS NULL in a WHERE asks for a join's misses.
 */
void check_blank_as_value(struct subject *subject, struct expr *test)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    bool is_selected = test->clause == CLAUSE_SELECT;
    bool asks = expr_is(test, "is not null") ||
                (is_selected && (expr_is(test, "is null") || expr_is(test, "count")));
    if (!asks || test->args.count != 1 || (!is_selected && test->clause != CLAUSE_WHERE) ||
        (!is_selected && test->parent && (!expr_is(test->parent, "and") || test->parent->parent)))
        return;
    struct expr *value = test->args.items[0];
    struct json_read read;
    if ((operand_family(value) != TYPE_TEXT && !cuts_text(value) &&
         !json_read_of(&read, arena, expr_definition(value))) ||
        value->kind == EXPR_CASE || !operand_is_of_row(arena, value) ||
        operand_is_fixed(arena, value) || (is_selected && minds_blanks(arena, test)))
        return;
    const char *is_blank = SPELL(speller, IS_BLANK_TEXT, expr_sql(arena, value));
    struct reading counts = LOOK_FOR(
        subject, look_at_input(subject, test->query),
        {"blanks", SPELL(speller, ROWS_WHERE,
                         is_selected ? where_reached(speller, value, is_blank) : is_blank)},
        {"NULLs", SPELL(speller, ROWS_WHERE, SPELL(speller, IS_NULL, expr_sql(arena, value)))},
        {"rows", SPELL(speller, ROWS)});
    if (!reading_int(counts, 0))
        return;
    json_each (earlier, subject->findings)
        if (json_is(earlier, "kind", as_value.id))
            return;
    report(subject, &as_value, value, counts);
}
