/* Why a column holds only NULL. It is a fault where the model itself blanks values that it was
 * given: by a join that never matches, or by a conversion that always fails. */
#include "agents/verifier/rows.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"
#include "lib/sql/trail.h"

struct inquiry {
    struct subject *subject;
    struct error *err;
    const char *column;
    struct map visited;  /* outputs and fields, for this column */
    struct map matching; /* joins that are known to match */
    bool explained;      /* a finding names this column */
};

static int examine_output(struct inquiry *inquiry, struct output *output);
static int examine_field(struct inquiry *inquiry, struct field *field);

static cJSON *report(struct inquiry *inquiry, enum status status, const char *cause,
                     const char *sql, struct span span)
{
    struct subject *subject = inquiry->subject;
    cJSON *finding = finding_add(subject, status, "all-null", inquiry->column,
                                 "%s is always NULL: %s", inquiry->column, cause);
    finding_evidence(finding, sql, NULL);
    finding_locate(subject, finding, span);
    finding_is_symptom(finding);
    inquiry->explained = true;
    return finding;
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

static bool is_deduplicated(const struct source *table)
{
    return table->query && table->query->qualify && !table->query->where;
}

static int examine_join(struct inquiry *inquiry, struct field *field, struct source *join)
{
    struct subject *subject = inquiry->subject;
    struct arena *arena = subject->arena;
    struct join_keys keys = join_keys_of(arena, join);
    bool is_right = source_within(field->source, join->right);
    if (!keys.left.count || map_get(&inquiry->matching, map_key_of(arena, join)) ||
        source_is_lateral(arena, join))
        return 0;
    const char *own_key = (is_right ? keys.right : keys.left).items[0];
    const char *other_key = (is_right ? keys.left : keys.right).items[0];
    const char *sql = cut_at(arena, join->owner, NULL,
                             arena_printf(arena,
                                          "select count(%s) as keys_to_match, count(case when "
                                          "(%s) is not null then %s end) as matches, "
                                          "(select count(%s) from %s) as upstream_values from %s",
                                          other_key, other_key, own_key, field_sql(arena, field),
                                          sql_text(arena, subject->sql, field->source->span),
                                          sql_text(arena, subject->sql, join->span)));
    const struct rows *counts = subject_query(inquiry->err, subject, sql, 1);
    if (!counts)
        return -1;
    /* With no key to match, an earlier join may have blanked that. */
    const fields *other_keys = is_right ? &keys.left_fields : &keys.right_fields;
    if (!rows_int(counts, 0, 0))
        return other_keys->count ? examine_field(inquiry, other_keys->items[0]) : 0;
    if (rows_int(counts, 0, 1))
        map_put(arena, &inquiry->matching, map_key_of(arena, join), join);
    if (rows_int(counts, 0, 1) || !rows_int(counts, 0, 2))
        return 0;
    const char *label = source_label(field->source);
    bool is_doubtful,
        is_filtered = source_is_filtered(field->source) && !is_deduplicated(field->source);
    if (join_looks_right(&is_doubtful, inquiry->err, subject, join, is_filtered) < 0)
        return -1;
    if (is_doubtful && is_about_children(arena, field))
        return 0;
    cJSON *finding =
        report(inquiry, is_doubtful ? STATUS_WARN : fail_in_scope(subject),
               arena_printf(arena, "the join to %s matches no row", label), sql, join->name_span);
    finding_number(finding, "keys to match", rows_int(counts, 0, 0));
    finding_number(finding, arena_printf(arena, "values in %s", label), rows_int(counts, 0, 2));
    finding_hint(finding, "Compare the two keys' columns, case, padding and type.");
    return 0;
}

static int examine_field(struct inquiry *inquiry, struct field *field)
{
    struct arena *arena = inquiry->subject->arena;
    if (map_get(&inquiry->visited, map_key_of(arena, field)))
        return 0;
    map_put(arena, &inquiry->visited, map_key_of(arena, field), field);
    struct source *join = source_padded_by(field->source);
    if (join && examine_join(inquiry, field, join) < 0)
        return -1;
    return field->output && !inquiry->explained ? examine_output(inquiry, field->output) : 0;
}

static bool tries_to_convert(const struct expr *expr)
{
    return expr->args.count &&
           (expr->is_try || (expr->kind == EXPR_CALL && text_starts_with(expr->name, "try_")));
}

/* A value that is tried as a number and as a date is not meant to be both. */
static bool is_one_of_several_tries(const struct expr *conversion)
{
    const struct field *input = conversion->args.items[0]->field;
    vec_each (other, &conversion->query->exprs)
        if (input && tries_to_convert(other) && other->args.items[0]->field == input &&
            !text_equal(other->name, conversion->name))
            return true;
    return false;
}

static int examine_expression(struct inquiry *inquiry, struct expr *expr)
{
    struct subject *subject = inquiry->subject;
    struct arena *arena = subject->arena;
    exprs nodes = expr_nodes(arena, expr);
    bool converts = false;
    vec_each (node, &nodes) {
        bool may_mean_null = node->kind == EXPR_NULL || node->kind == EXPR_CASE ||
                             node->kind == EXPR_WINDOW || node->subquery ||
                             expr_is(node, "nullif") || expr_is(node, "if") ||
                             expr_is_aggregate(node);
        if (may_mean_null)
            return 0;
        converts |= tries_to_convert(node) && !is_one_of_several_tries(node);
    }
    fields inputs = expr_fields(arena, expr);
    strings present = {0};
    vec_each (field, &inputs)
        vec_push(arena, &present, arena_printf(arena, "%s is not null", field_sql(arena, field)));
    if (!inputs.count || !expr_sql(arena, expr))
        return 0;
    const char *sql = trail_probe(
        arena, expr->query, NULL, NULL,
        arena_printf(arena, "count(*) as inputs, count(%s) as results", expr_sql(arena, expr)),
        strings_join(arena, &present, " and "));
    const struct rows *counts = subject_query(inquiry->err, subject, sql, 1);
    if (!counts)
        return -1;
    if (rows_int(counts, 0, 0) && !rows_int(counts, 0, 1))
        finding_number(report(inquiry, converts ? fail_in_scope(subject) : STATUS_WARN,
                              "its expression gives NULL for every value", sql, expr->span),
                       "values going in", rows_int(counts, 0, 0));
    vec_each (field, &inputs)
        if (!rows_int(counts, 0, 0) && !inquiry->explained && examine_field(inquiry, field) < 0)
            return -1;
    return 0;
}

static int examine_output(struct inquiry *inquiry, struct output *output)
{
    struct arena *arena = inquiry->subject->arena;
    if (!query_is_measurable(output->query) ||
        map_get(&inquiry->visited, map_key_of(arena, output)))
        return 0;
    map_put(arena, &inquiry->visited, map_key_of(arena, output), output);
    vec_each (branch, &output->branches)
        if (!inquiry->explained && examine_output(inquiry, branch) < 0)
            return -1;
    if (output->field)
        return examine_field(inquiry, output->field);
    return output->expr ? examine_expression(inquiry, output->expr) : 0;
}

int check_null_columns(struct error *err, struct subject *subject, const strings *names)
{
    struct inquiry inquiry = {.subject = subject, .err = err};
    strings harmless = {0};
    vec_each (name, names) {
        struct output *output = query_output(subject->sql->root, name);
        inquiry.column = name;
        inquiry.visited = (struct map){0};
        inquiry.explained = false;
        if (output && examine_output(&inquiry, output) < 0)
            return -1;
        if (!inquiry.explained)
            vec_push(subject->arena, &harmless, name);
    }
    if (harmless.count)
        finding_add(subject, STATUS_PASS, "null-columns", NULL,
                    "always NULL, as written or as inherited: %s",
                    strings_join(subject->arena, &harmless, ", "));
    return 0;
}
