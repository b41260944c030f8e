/* One value in several spellings, where the model groups by it, counts it or sets out to clean it.
 */
#include "agents/facts/glance.h"
#include "agents/facts/naming.h"
#include "agents/value_verifier/traps/idle_step.h"
#include "lib/base/text.h"

static const struct kind strays = {"stray-spelling", STATUS_WARN,
                                   "{} has values that differ only in case or padding",
                                   .hint =
                                       "Trim it and give it one case, so that they count as one."},
                         blank_key = {
                             "blank-key", STATUS_WARN,
                             "the rows whose {} is blank are grouped as if that were one key",
                             .hint = "Turn the blanks into NULL with NULLIF, or leave them out."};

/* Keys may well be told apart by their case. */
static bool check_value(struct subject *subject, struct look rows, const char *value,
                        const char *name, struct expr *place)
{
    const struct speller *speller = subject->speller;
    const char *plain = SPELL(speller, TRIM, value);
    if (!name_is_id(subject->workspace->words, name))
        plain = SPELL(speller, LOWER, plain);
    const char *all = SPELL(speller, DISTINCT_VALUES, value);
    struct reading counts = LOOK_FOR(
        subject, rows,
        {"extra spellings", SPELL(speller, MINUS, all, SPELL(speller, DISTINCT_VALUES, plain))},
        {"values", all});
    if (!reading_int(counts, 0))
        return false;
    cJSON *finding = FINDING(subject, &strays, name, place->span, name);
    finding_suspect(subject, finding, (struct suspect){place->query, .expr = place});
    finding_show(subject, finding, counts);
    finding_weight(finding, reading_int(counts, 0), reading_int(counts, 1));
    return true;
}

/* Where the model groups by a column on its way out; or NULL. */
static struct expr *as_group_key(struct arena *arena, struct output *output)
{
    for (; output; output = output->field ? output->field->output : NULL) {
        exprs keys = output->query->keys;
        if (output->expr && query_is_own(output->query) &&
            (exprs_have_alike(arena, &keys, output->expr) ||
             (output->query->distinct && output->query->outputs.count <= 2)))
            return output->expr;
    }
    return NULL;
}

/* The model's own LOWER or UPPER, or its CASE that lets some values through; or NULL. */
static struct expr *cleaning_of(struct arena *arena, struct output *output)
{
    struct output *origin = output->field ? field_origin(output->field)->output : output;
    if (!origin || !origin->expr || !query_is_own(origin->query))
        return NULL;
    exprs nodes = expr_nodes(arena, origin->expr);
    vec_each (node, &nodes)
        if (expr_is(node, "lower") || expr_is(node, "upper") || node->kind == EXPR_CASE)
            return origin->expr;
    return NULL;
}

static void check_blank_key(struct subject *subject, const struct expr *key, const char *name)
{
    const struct speller *speller = subject->speller;
    const char *is_blank = SPELL(speller, IS_BLANK_TEXT, spell_name(speller, name));
    vec_each (test, &key->query->exprs)
        if (expr_is(test, "is not null") && test->args.items[0]->field == key->field)
            return; /* trap.lost-values has that */
    struct reading counts =
        PROBE(subject->prober, point_tentative(point_table(subject->from)),
              {"blanks", SPELL(speller, ROWS_WHERE, is_blank)}, {"rows", SPELL(speller, ROWS)});
    if (!reading_int(counts, 0))
        return;
    cJSON *finding = FINDING(subject, &blank_key, name, key->span, name);
    finding_show(subject, finding, counts);
    finding_weight(finding, reading_int(counts, 0), reading_int(counts, 1));
}

void check_stray_spellings(struct subject *subject)
{
    struct arena *arena = subject->arena;
    const struct glance *glance = glance_model(subject);
    struct point table = point_table(subject->from);
    vec_each (output, &subject->sql->root->outputs) {
        struct column_glance seen = glance_column(glance, output->name);
        if (!seen.has_respelling && !seen.has_blank)
            continue;
        struct expr *key = as_group_key(arena, output);
        struct expr *place = key ? key : cleaning_of(arena, output);
        if (place && seen.has_respelling)
            check_value(subject, (struct look){table, table},
                        spell_name(subject->speller, output->name), output->name, place);
        if (key && key->field && seen.has_blank &&
            name_is_id(subject->workspace->words, output->name))
            check_blank_key(subject, key, output->name);
    }
    vec_each (call, subject_exprs(subject)) {
        struct expr *value = expr_is(call, "count") && call->distinct && call->args.count == 1
                                 ? call->args.items[0]
                                 : NULL;
        if (value && value->field && operand_family(value) == TYPE_TEXT &&
            !name_is_id(subject->workspace->words, value->field->name) &&
            operand_is_of_row(arena, value) &&
            check_value(subject, look_at_input(subject, call->query), expr_sql(arena, value),
                        value->field->name, value))
            return;
    }
}
