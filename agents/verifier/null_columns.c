/* Why a column holds only NULL. It is a fault where the model itself blanks values that it was
 * given: by a join that never matches, or by a conversion that always fails. */
#include "agents/facts/extraction.h"
#include "agents/facts/key_pairs.h"
#include "agents/facts/table.h"
#include "agents/findings/kind.h"
#include "agents/verifier/join_misses.h"
#include "agents/verifier/near_match.h"
#include "agents/verifier/rows.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"
#include "lib/sql/trail.h"

#define UNMATCHED "always NULL, because the join to {} matches no row: {}"
#define BLANKED "{} is always NULL: its expression gives NULL for every value"
static const struct kind
    near_miss = {"all-null", STATUS_FAIL, UNMATCHED, .is_symptom = true},
    no_overlap = {"all-null", STATUS_WARN, UNMATCHED,
                  "No other spelling of the keys, and no other column, would match.",
                  .is_symptom = true},
    no_keys = {"all-null", STATUS_WARN, UNMATCHED,
               "The expression that makes its key gives NULL for every value.", .is_symptom = true},
    few_keys = {"all-null", STATUS_INFO, UNMATCHED, .hint = "So few rows may well miss by chance."},
    never_converts = {"all-null", STATUS_FAIL, BLANKED, .is_about_column = true,
                      .is_symptom = true},
    blanked = {"all-null", STATUS_WARN, BLANKED, .is_symptom = true},
    as_written = {"null-columns", STATUS_PASS, .message = "always NULL, with no fault found: {}"};

/* A join that matches no row, and the columns that it leaves NULL. */
struct unmatched {
    struct source *join;
    const struct kind *kind;
    const char *label;
    struct near_match how;
    struct reading counts;
    strings columns;
};

struct inquiry {
    struct subject *subject;
    const char *column;
    struct map visited; /* outputs and fields, for this column */
    struct map giving;  /* the tables that give the model some value */
    VEC(struct unmatched *) joins;
    bool explained; /* a finding names this column, or its cause is not known */
};

static void examine_output(struct inquiry *inquiry, struct output *output);
static void examine_field(struct inquiry *inquiry, struct field *field);

static struct field *field_cast_in(const struct output *output)
{
    const struct expr *expr = output->expr;
    while (expr && expr->kind == EXPR_CAST)
        expr = expr->args.items[0];
    return expr && !expr->members ? expr->field : output->field;
}

/* A value in the built table shows that each join on its way has matched. Not so in an incremental
 * one, whose rows are also those of earlier runs. */
static void find_giving(struct inquiry *inquiry)
{
    struct subject *subject = inquiry->subject;
    const struct glance *glance =
        dbt_node_is(subject->node, "incremental") ? NULL : glance_model(subject);
    vec_each (output, &subject->sql->root->outputs) {
        bool has_value = glance_column(glance, output->name).variety != ALL_NULL &&
                         query_output(subject->sql->root, output->name) == output;
        for (struct field *field = has_value ? field_cast_in(output) : NULL; field && !field->twin;
             field = field->output ? field_cast_in(field->output) : NULL)
            map_add_once(subject->arena, &inquiry->giving,
                         map_key_of(subject->arena, field->source));
    }
}

/* Whether it is all NULL in the small table that it comes from. NO proves nothing. */
static enum answer arrives_null(struct subject *subject, struct field *field)
{
    while (field && !field->twin && field->output)
        field = field_cast_in(field->output);
    if (!field || field->twin || !field->source->relation || field->source->column_aliases.count)
        return NO;
    struct table table = table_of_relation(subject, field->source->relation);
    if (!table.is_glanced)
        return NO;
    const struct glance *glance = glance_table(subject, table.from, table.columns);
    return glance ? answer_of(glance->is_whole &&
                              glance_column(glance, field->name).variety == ALL_NULL)
                  : UNKNOWN;
}

/* No children, or none that pass a filter, is an ordinary state for a parent to be in. */
static bool is_about_children(struct arena *arena, struct field *field)
{
    struct lineage lineage =
        field->output ? lineage_of_output(arena, field->output) : (struct lineage){0};
    vec_each (expr, &lineage.exprs)
        if (expr_is_aggregate(expr))
            return true;
    return false;
}

static void blame_join(struct inquiry *inquiry, struct unmatched cause)
{
    struct arena *arena = inquiry->subject->arena;
    struct unmatched *known = NULL;
    vec_each (earlier, &inquiry->joins)
        known = earlier->join == cause.join ? earlier : known;
    if (!known) {
        *(known = NEW(arena, struct unmatched)) = cause;
        vec_push(arena, &inquiry->joins, known);
    }
    vec_push(arena, &known->columns, inquiry->column);
    inquiry->explained = true;
}

/* So few rows may miss by chance, so only a near match would be worth the author's time. */
static enum answer is_worth_measuring(struct subject *subject, struct source *join)
{
    return subject->in_scope || misses_tell(subject, subject->rows)
               ? YES
               : join_may_near_match(subject, join);
}

static struct reading values_through(struct subject *subject, struct expr *expr, struct point rows)
{
    const struct speller *speller = subject->speller;
    fields inputs = expr_fields(subject->arena, expr);
    strings present = {0};
    vec_each (field, &inputs)
        vec_push(subject->arena, &present,
                 SPELL(speller, NOT_NULL, field_sql(subject->arena, field)));
    /* Without a WHERE, all the expressions of one query share a scan. */
    const char *has_inputs = spell_all(speller, &present),
               *value = SPELL(speller, ONLY_WHEN, has_inputs, expr_sql(subject->arena, expr));
    return PROBE(subject->prober, rows, {"values going in", SPELL(speller, ROWS_WHERE, has_inputs)},
                 {"coming out", SPELL(speller, VALUES, value)});
}

static bool may_mean_null(struct arena *arena, struct expr *expr)
{
    exprs nodes = expr_nodes(arena, expr);
    vec_each (node, &nodes)
        if (step_may_mean_null(node))
            return true;
    return !expr_fields(arena, expr).count || !expr_sql(arena, expr);
}

/* The join that pads `field` has no key to match on its other side. */
static void examine_key(struct inquiry *inquiry, struct field *field, struct source *join,
                        size_t side)
{
    struct subject *subject = inquiry->subject;
    const struct key_pair *first = key_pairs_of(NULL, subject->arena, join).items;
    if (first && first->fields[side])
        examine_field(inquiry, first->fields[side]);
    if (!first || first->fields[side] || may_mean_null(subject->arena, first->operands[side]))
        return;
    struct reading counts =
        values_through(subject, first->operands[side], point_source(subject->speller, join, NULL));
    inquiry->explained = !counts.rows;
    if (misses_tell(subject, reading_int(counts, 0)))
        blame_join(inquiry, (struct unmatched){join, &no_keys, source_label(field->source),
                                               .counts = counts});
}

static void examine_join(struct inquiry *inquiry, struct field *field, struct source *join)
{
    struct subject *subject = inquiry->subject;
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct join_keys keys = join_keys_of(arena, join);
    bool is_right = source_within(field->source, join->right);
    if (!keys.left.count || source_is_lateral(arena, join) ||
        (join->join_type != JOIN_FULL &&
         map_get(&inquiry->giving, map_key_of(arena, field->source))))
        return;
    const fields *other_keys = is_right ? &keys.left_fields : &keys.right_fields;
    enum answer is_worth_it = is_worth_measuring(subject, join);
    inquiry->explained = is_worth_it == UNKNOWN;
    if (is_worth_it == NO && other_keys->count && source_padded_by(other_keys->items[0]->source))
        examine_field(inquiry, other_keys->items[0]);
    if (is_worth_it != YES)
        return;
    const char *own_key = (is_right ? keys.right : keys.left).items[0];
    const char *other_key = (is_right ? keys.left : keys.right).items[0];
    struct reading counts =
        PROBE(subject->prober, point_source(speller, join, NULL),
              {"keys to match", SPELL(speller, VALUES, other_key)},
              {"matches",
               SPELL(speller, VALUES,
                     SPELL(speller, ONLY_WHEN, SPELL(speller, NOT_NULL, other_key), own_key))});
    inquiry->explained = !counts.rows;
    /* With no key to match, an earlier step may have blanked that. */
    if (counts.rows && !reading_int(counts, 0))
        examine_key(inquiry, field, join, !is_right);
    if (!reading_int(counts, 0) || reading_int(counts, 1))
        return;
    struct near_match how = {0};
    enum answer has_values =
        reading_exceeds(PROBE(subject->prober, point_source(speller, field->source, NULL),
                              {NULL, SPELL(speller, VALUES, field_sql(arena, field))}));
    enum answer is_near = has_values == YES ? join_near_match(&how, subject, join) : UNKNOWN;
    inquiry->explained = has_values != NO && is_near == UNKNOWN;
    if (is_near == YES || (is_near == NO && !is_about_children(arena, field)))
        blame_join(inquiry,
                   (struct unmatched){join,
                                      is_near == YES                                 ? &near_miss
                                      : misses_tell(subject, reading_int(counts, 0)) ? &no_overlap
                                                                                     : &few_keys,
                                      source_label(field->source),
                                      how,
                                      counts,
                                      {0}});
}

static void examine_field(struct inquiry *inquiry, struct field *field)
{
    struct arena *arena = inquiry->subject->arena;
    if (map_get(&inquiry->visited, map_key_of(arena, field)))
        return;
    map_put(arena, &inquiry->visited, map_key_of(arena, field), field);
    struct source *join = source_padded_by(field->source);
    enum answer is_inherited = join ? arrives_null(inquiry->subject, field) : NO;
    inquiry->explained |= is_inherited == UNKNOWN;
    if (is_inherited != NO)
        return;
    if (join)
        examine_join(inquiry, field, join);
    if (field->output && !inquiry->explained)
        examine_output(inquiry, field->output);
}

static void examine_expression(struct inquiry *inquiry, struct expr *expr)
{
    struct subject *subject = inquiry->subject;
    struct arena *arena = subject->arena;
    if (may_mean_null(arena, expr))
        return;
    exprs nodes = expr_nodes(arena, expr);
    bool converts = false;
    vec_each (node, &nodes)
        converts |= step_is_sole_try(node);
    fields inputs = expr_fields(arena, expr);
    enum answer is_inherited = inputs.count == 1 ? arrives_null(subject, inputs.items[0]) : NO;
    inquiry->explained |= is_inherited == UNKNOWN;
    if (is_inherited != NO)
        return;
    struct reading counts =
        values_through(subject, expr, point_input(subject->speller, expr->query, NULL));
    bool blanks_all = reading_int(counts, 0) && !reading_int(counts, 1);
    inquiry->explained = !counts.rows || blanks_all;
    if (blanks_all) {
        cJSON *finding = FINDING(subject, converts ? &never_converts : &blanked, inquiry->column,
                                 expr->span, inquiry->column);
        finding_show(subject, finding, counts);
        finding_weight(finding, reading_int(counts, 0), reading_int(counts, 0));
        finding_suspect(subject, finding, (struct suspect){expr->query, .parts = nodes});
    }
    vec_each (field, &inputs)
        if (!reading_int(counts, 0) && !inquiry->explained)
            examine_field(inquiry, field);
}

static void examine_output(struct inquiry *inquiry, struct output *output)
{
    struct arena *arena = inquiry->subject->arena;
    if (!query_is_measurable(output->query) ||
        map_get(&inquiry->visited, map_key_of(arena, output)))
        return;
    map_put(arena, &inquiry->visited, map_key_of(arena, output), output);
    vec_each (branch, &output->branches)
        if (!inquiry->explained)
            examine_output(inquiry, branch);
    if (output->field)
        examine_field(inquiry, output->field);
    else if (output->expr)
        examine_expression(inquiry, output->expr);
}

void check_null_columns(struct subject *subject, const strings *names)
{
    struct inquiry inquiry = {.subject = subject};
    strings harmless = {0};
    find_giving(&inquiry);
    vec_each (name, names) {
        struct output *output = query_output(subject->sql->root, name);
        inquiry.column = name;
        inquiry.visited = (struct map){0};
        inquiry.explained = false;
        if (output)
            examine_output(&inquiry, output);
        if (!inquiry.explained)
            vec_push(subject->arena, &harmless, name);
    }
    vec_each (cause, &inquiry.joins) {
        cJSON *finding = FINDING(subject, cause->kind, cause->label, cause->join->name_span,
                                 cause->label, strings_join(subject->arena, &cause->columns, ", "));
        finding_show(subject, finding, cause->counts);
        finding_columns(finding, &cause->columns);
        finding_weight(finding, reading_int(cause->counts, 0), reading_int(cause->counts, 0));
        struct suspect suspect = {cause->join->owner, .side = cause->join->right};
        if (cause->how.stand_in)
            vec_push(subject->arena, &suspect.names, cause->how.stand_in);
        finding_suspect(subject, finding, suspect);
        if (cause->kind == &near_miss)
            finding_hint(finding,
                         arena_printf(subject->arena, "Mend the condition: %s.", cause->how.words));
    }
    if (harmless.count)
        FINDING(subject, &as_written, NULL, NOWHERE, strings_join(subject->arena, &harmless, ", "));
}
