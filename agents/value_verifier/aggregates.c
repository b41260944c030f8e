/* value.2: a count counts what its name says. */
#include <string.h>

#include "agents/facts/compare.h"
#include "agents/facts/naming.h"
#include "agents/findings/check.h"
#include "agents/findings/remedy.h"
#include "agents/tools/verify_model_values.h"
#include "agents/value_verifier/entity_rows.h"
#include "agents/value_verifier/repeats.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"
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

/* What stands between the call's brackets. For `count()` it is the empty place there. */
static struct span inside_of(const struct expr *call)
{
    const struct tokens *tokens = call->query->sql->tokens;
    int open = range_find(tokens, span_range(tokens, call->span), "(");
    struct span inside = range_span(tokens, range_inside(tokens, open));
    size_t start = tokens->list.items[open].span.end;
    return span_known(inside) ? inside : (struct span){start, start};
}

static void offer(struct subject *subject, cJSON *finding, const struct count *count, patches list)
{
    struct arena *arena = subject->arena;
    struct remedy remedy = {.grade =
                                count->intent == COUNTS_DISTINCT ? GRADE_PROVEN : GRADE_SUGGESTED,
                            .column = count->call->alias ? count->call->alias : count->column,
                            .patches = list};
    remedy.expression = patches_apply(arena, subject->sql->text, count->call->span, &list);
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

/* Cuts the trail at the table that is named for Xs and declares no finer key, and gives the counted
 * column as that table has it. NULL if there is no such table. */
static struct field *key_in_entity_table(struct subject *subject, const struct count *count,
                                         sources *trail)
{
    struct field *field = count->key->field;
    vec_each (table, trail) {
        if (!field || field->source != table)
            return NULL;
        const struct dbt_node *node = workspace_node_of(subject->workspace, table);
        const struct dbt_key *grain = node ? dbt_node_grain(node) : NULL;
        if (grain &&
            (grain->columns.count > 1 || !text_equal_nocase(grain->columns.items[0], field->name)))
            return NULL;
        if ((node || table->kind == SOURCE_RELATION) &&
            name_ends_in(subject->arena, node ? node->bare_name : source_label(table),
                         count->entity)) {
            trail->count = table_index + 1;
            return field;
        }
        field = field->output ? field->output->field : NULL;
    }
    return NULL;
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
    struct field *key = key_in_entity_table(subject, count, &trail);
    const char *rows = "rows of another kind";
    if (key && entity_rows_doubt(&rows, err, subject, key, count->entity) < 0)
        return -1;
    if (rows) {
        report(
            subject, STATUS_WARN, count, &counted,
            arena_printf(arena, "counts distinct values of %s, over %s", count->key->name, rows));
        return 0;
    }
    struct repeats repeats;
    if (count_repeats(&repeats, err, subject, count->call, &trail, "true") < 0)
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
    struct patch patch = {.span = inside_of(count->call), .text = "*"};
    struct error ignored; /* without a map there is no repair */
    if (is_padded && subject_map(&ignored, subject)) {
        patch.text = expr_sql(arena, count->key);
        patch.jinja = source_map_text(arena, subject->map, count->key->span);
    }
    patches list = {0};
    vec_push(arena, &list, patch);
    offer(subject, report(subject, fail_in_scope(subject), count, &counted, problem), count, list);
    return 0;
}

/* `replacement` takes the place of the counted value; NULL keeps that. */
static patches make_distinct(struct arena *arena, const struct count *count,
                             const char *replacement)
{
    const char *distinct = edit_keywords(arena, count->call->query, "distinct ");
    struct span inside = inside_of(count->call);
    patches list = {0};
    if (replacement && (!count->value || count->value == count->call->args.items[0])) {
        patch_replace(arena, &list, inside, arena_printf(arena, "%s%s", distinct, replacement));
        return list;
    }
    patch_before(arena, &list, inside, distinct);
    if (replacement)
        patch_replace(arena, &list, count->value->span, replacement);
    return list;
}

/* COUNT(another column) leaves out the rows where that is NULL, and the repair must too. */
static patches count_each_once(struct subject *subject, const struct count *count,
                               const struct field *key)
{
    struct arena *arena = subject->arena;
    const struct query *query = count->call->query;
    const char *name = edit_field_name(arena, key);
    if (!count->key || count->key->field == key)
        return make_distinct(arena, count, count->key ? NULL : name);
    patches plain = make_distinct(arena, count, name);
    patches guarded = make_distinct(
        arena, count,
        arena_printf(arena, "%s %s %s %s %s", edit_keywords(arena, query, "case when"),
                     expr_sql(arena, count->key), edit_keywords(arena, query, "is not null then"),
                     name, edit_keywords(arena, query, "end")));
    struct error ignored;
    bool same = false;
    if (!source_padded_by(count->key->field->source))
        compare_rows(&same, &ignored, subject, cut_changed(arena, subject->sql, &plain),
                     cut_changed(arena, subject->sql, &guarded));
    return same ? plain : guarded;
}

/* Whether the counted column names an X. Two first visits at one time are two visitors, and rows
 * that were made distinct already are Xs of a wider key, such as a customer's visits. A customer's
 * id names a buyer, and no order. */
static bool may_identify(struct arena *arena, const struct field *key, const char *entity)
{
    const char *last_word = name_last_word(entity);
    bool is_id = name_is_id(key->name);
    if ((is_id && name_says(arena, key->name, last_word)) ||
        text_equal_nocase(key->name, name_singular(arena, last_word)))
        return true;
    bool counts_people = name_is_of_people(arena, last_word);
    if (is_id && strchr(key->name, '_') && (counts_people || name_is_of_people(arena, key->name)))
        return counts_people && name_is_of_people(arena, key->name);
    for (const struct field *field = key; field && field->output; field = field->output->field)
        if (field->output->query->distinct || field->output->query->aggregates)
            return false;
    return is_id || name_says(arena, key->name, "code number name email sku") ||
           (name_says(arena, entity, "day date") && name_says(arena, key->name, "day date on"));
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
    bool is_certain =
        must_be_distinct && (count->entity_id || may_identify(arena, key, count->entity));
    cJSON *finding =
        report(subject, is_certain ? fail_in_scope(subject) : STATUS_WARN, count, &counted,
               arena_printf(arena, "counts the same %s more than once", key->name));
    if (status_of(finding) == STATUS_FAIL)
        offer(subject, finding, count, count_each_once(subject, count, key));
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
