/* value.2: a count counts what its name says. */
#include "agents/check.h"
#include "agents/naming.h"
#include "agents/remedy.h"
#include "agents/tools/verify_model_values.h"
#include "agents/value_verifier/repeats.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"
#include "lib/sql/probe.h"
#include "lib/sql/trail.h"

static cJSON *report(struct subject *subject, enum status status, const struct count *count,
                     const struct recount *counted, const char *problem)
{
    struct error ignored; /* the totals are the evidence; the groups illustrate it */
    cJSON *finding =
        finding_add(subject, status, "count", count->column, "%s %s", count->column, problem);
    finding_number(finding, "model", counted->value);
    finding_number(finding, "COUNT(*)", counted->rows);
    finding_number(finding, "COUNT(DISTINCT)", counted->distinct);
    finding_evidence(finding, counted->sql,
                     status > STATUS_PASS
                         ? recount_groups(&ignored, subject, count, counted, SAMPLE_ROWS)
                         : NULL);
    finding_locate(subject, finding, count->call->span);
    return finding;
}

/* Replaces what is between the call's brackets, but for `kept` (may be NULL) at the end of it. */
static void offer_argument(struct subject *subject, cJSON *finding, const struct count *count,
                           const char *text, const struct expr *kept)
{
    struct arena *arena = subject->arena;
    const struct tokens *tokens = subject->sql->tokens;
    int open = range_find(tokens, span_range(tokens, count->call->span), "(");
    struct span inside = range_span(tokens, range_inside(tokens, open));
    struct remedy remedy = {.column = count->call->alias ? count->call->alias : count->column};
    if (!span_known(inside))
        patch_after(arena, &remedy.patches, tokens->list.items[open].span, text);
    else if (kept && !count->call->distinct)
        patch_before(arena, &remedy.patches, inside, text);
    else if (kept)
        patch_replace(arena, &remedy.patches, inside, expr_sql(arena, kept));
    else
        patch_replace(arena, &remedy.patches, inside, text);
    remedy.expression =
        patches_apply(arena, subject->sql->text, count->call->span, &remedy.patches);
    remedy.summary = arena_printf(arena, "count %s with %s", count->column, remedy.expression);
    finding_offer(subject, finding, &remedy);
}

static bool says_distinct(struct subject *subject, const char *column)
{
    const struct dbt_column *declared = dbt_node_column(subject->node, column);
    strings words = text_split(subject->arena, "distinct unique different deduplicated", " ");
    vec_each (word, &words)
        if (declared && text_mentions(declared->description, word))
            return true;
    return name_has_any(subject->arena, column, &words);
}

/* The table on the trail whose rows are Xs: it is named so, and declares no finer key. */
static bool rows_are_entities(struct subject *subject, const struct count *count, sources *trail)
{
    struct field *field = count->key->field;
    vec_each (table, trail) {
        if (!field || field->source != table)
            return false;
        const struct dbt_node *node = workspace_node_of(subject->workspace, table);
        const struct dbt_key *grain = node ? dbt_node_grain(node) : NULL;
        if (grain &&
            (grain->columns.count > 1 || !text_equal_nocase(grain->columns.items[0], field->name)))
            return false;
        if ((node || table->kind == SOURCE_RELATION) &&
            name_ends_in(subject->arena, node ? node->bare_name : source_label(table),
                         count->entity)) {
            trail->count = table_index + 1;
            return true;
        }
        field = field->output ? field->output->field : NULL;
    }
    return false;
}

static int judge_total(struct error *err, struct subject *subject, const struct count *count)
{
    struct arena *arena = subject->arena;
    struct recount counted;
    if (recount(&counted, err, subject, count, expr_sql(arena, count->key)) < 0)
        return -1;
    sources trail = trail_of_value(arena, count->key);
    bool is_padded = false;
    vec_each (table, &trail)
        is_padded |= source_padded_by(table) != NULL;
    if (!(is_padded ? counted.groups_with_repeats : counted.groups_with_more_rows))
        return 0;
    if (!rows_are_entities(subject, count, &trail)) {
        report(subject, STATUS_WARN, count, &counted,
               arena_printf(arena, "counts distinct values of %s, over rows of another kind",
                            count->key->name));
        return 0;
    }
    struct repeats repeats;
    if (count_repeats(&repeats, err, subject, &trail, "true") < 0)
        return -1;
    if (repeats.taken > repeats.rows) {
        report(subject, STATUS_WARN, count, &counted,
               "counts distinct values after a join that repeats rows, where COUNT(*) would be too "
               "high");
        return 0;
    }
    const char *problem =
        arena_printf(arena, "counts distinct values of %s, and so leaves out rows of %s",
                     count->key->name, source_label(trail.items[trail.count - 1]));
    offer_argument(subject, report(subject, fail_in_scope(subject), count, &counted, problem),
                   count, "*", is_padded ? count->key : NULL);
    return 0;
}

/* A count that takes every row, under a name that asks for each X once, or that may. */
static int judge_repeating(struct error *err, struct subject *subject, const struct count *count)
{
    struct arena *arena = subject->arena;
    bool must_be_distinct = count->intent == COUNTS_DISTINCT;
    struct field *key = count->entity_id;
    if (!key && must_be_distinct && count->key)
        key = count->key->field;
    struct recount counted;
    if (!key)
        return 0;
    if (recount(&counted, err, subject, count, field_sql(arena, key)) < 0)
        return -1;
    if (!counted.groups_with_repeats || counted.value <= counted.distinct)
        return 0;
    cJSON *finding =
        report(subject, must_be_distinct ? fail_in_scope(subject) : STATUS_WARN, count, &counted,
               arena_printf(arena, "counts the same %s more than once", key->name));
    const char *distinct = edit_keywords(arena, count->call->query, "distinct ");
    if (count->key && count->key->field == key)
        offer_argument(subject, finding, count, distinct, count->key);
    else
        offer_argument(subject, finding, count,
                       arena_printf(arena, "%s%s", distinct, edit_field_name(arena, key)), NULL);
    return 0;
}

static int run(struct error *err, struct subject *subject)
{
    counts found = counts_of(subject);
    vec_each (count, &found) {
        int rc = 0;
        if (!count.entity || !span_known(count.call->span))
            continue;
        if (!count.call->distinct && count.intent != COUNTS_ROWS)
            rc = judge_repeating(err, subject, &count);
        else if (count.call->distinct && count.key && count.intent == COUNTS_ROWS &&
                 !says_distinct(subject, count.column))
            rc = judge_total(err, subject, &count);
        if (rc < 0)
            return -1;
    }
    return 0;
}

const struct check check_aggregates = {
    .id = "value.2",
    .title = "aggregates",
    .purpose =
        "A count counts what its name says: every row for total_X, each X once for unique_X.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
