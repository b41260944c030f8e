#include "agents/tools/verify_model_values.h"

#include <string.h>

#include "agents/facts/naming.h"
#include "agents/tools/tools.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

enum { ATTEMPTS = 3, GROUPS_SHOWN = 10, GROUP_KEYS_SHOWN = 4 };

static void add_counting_calls(exprs *calls, struct arena *arena, struct output *output)
{
    struct expr *expr = output->expr;
    while (expr &&
           (expr->kind == EXPR_CAST || (expr_is(expr, "coalesce") && expr->args.count == 2 &&
                                        expr->args.items[1]->kind == EXPR_CONSTANT)))
        expr = expr->args.items[0];
    if (expr && expr_is(expr, "scalar") && expr->subquery->outputs.count == 1)
        add_counting_calls(calls, arena, expr->subquery->outputs.items[0]);
    struct field *field = expr ? expr->field : output->field;
    if (field && field->output && field->output->query != output->query &&
        !field->output->query->parent->has_recursive_ctes)
        add_counting_calls(calls, arena, field->output);
    vec_each (branch, &output->branches)
        add_counting_calls(calls, arena, branch);
    if (expr && expr_is(expr, "count") && query_is_measurable(expr->query) && expr->query->from)
        vec_push(arena, calls, expr);
}

static void read_name(struct count *count, struct arena *arena)
{
    static const struct {
        const char *prefix, *suffix;
        enum count_intent intent;
    } forms[] = {
        {"total_", "", COUNTS_ROWS},        {"unique_", "", COUNTS_DISTINCT},
        {"distinct_", "", COUNTS_DISTINCT}, {"number_of_", "", COUNTS_EITHER},
        {"num_", "", COUNTS_EITHER},        {"count_", "", COUNTS_EITHER},
        {"n_", "", COUNTS_EITHER},          {"", "_count", COUNTS_EITHER},
    };
    const char *name = text_lower(arena, count->column);
    for (size_t i = 0; i < COUNT_OF(forms);) {
        size_t prefix = strlen(forms[i].prefix), affixes = prefix + strlen(forms[i].suffix);
        if (strlen(name) <= affixes || !text_starts_with(name, forms[i].prefix) ||
            !text_ends_with(name, forms[i].suffix)) {
            i++;
            continue;
        }
        name = count->entity = arena_strndup(arena, name + prefix, strlen(name) - affixes);
        if (count->intent == COUNTS_EITHER || forms[i].intent == COUNTS_DISTINCT)
            count->intent = forms[i].intent;
        i = 0; /* num_unique_X */
    }
}

/* `customer_id` or `customer` for customers, or the `id` of a table of customers. A column
 * `customers` is a number of them. */
static struct field *find_entity_id(struct arena *arena, const struct count *count)
{
    const char *entity = name_singular(arena, count->entity);
    fields candidates = {0};
    if (count->key)
        vec_push(arena, &candidates, count->key->field);
    vec_each (field, &count->call->query->from->fields)
        vec_push(arena, &candidates, field);
    vec_each (field, &candidates) {
        const char *name = name_singular(arena, field->name);
        if (text_equal_nocase(field->name, entity) ||
            TEXT_IS_ANY(name, arena_printf(arena, "%s_id", entity),
                        arena_printf(arena, "%s_key", entity),
                        arena_printf(arena, "%sid", entity)) ||
            (text_equal(name, "id") &&
             name_ends_in(arena, source_label(field_origin(field)->source), entity)))
            return field;
    }
    return NULL;
}

/* The THEN of `case when … then … end`; any other argument as it is. */
static struct expr *counted_value(struct expr *argument)
{
    bool picks_rows = argument->kind == EXPR_CASE && argument->args.count == 3 &&
                      argument->args.items[2]->kind == EXPR_NULL;
    return picks_rows ? argument->args.items[1] : argument;
}

counts counts_of(struct subject *subject)
{
    struct arena *arena = subject->arena;
    counts found = {0};
    vec_each (output, &subject->sql->root->outputs) {
        exprs calls = {0};
        add_counting_calls(&calls, arena, output);
        vec_each (call, &calls) {
            struct count count = {.column = output->name, .call = call, .intent = COUNTS_EITHER};
            struct expr *argument = call->args.count ? call->args.items[0] : NULL;
            count.value = argument && !argument->star ? counted_value(argument) : NULL;
            count.key = count.value && count.value->field ? count.value : NULL;
            read_name(&count, arena);
            bool has_condition = call->filter || (count.value && count.value != argument);
            if ((count.value && !count.key && count.value->kind != EXPR_CONSTANT) ||
                (has_condition && (count.intent != COUNTS_DISTINCT || call->distinct)))
                continue;
            if (count.entity)
                count.entity_id = find_entity_id(arena, &count);
            vec_push(arena, &found, count);
        }
    }
    return found;
}

static strings shown_group_keys(struct arena *arena, struct query *query)
{
    strings keys;
    if (!query_group_keys(&keys, arena, query))
        keys.count = 0;
    if (keys.count > GROUP_KEYS_SHOWN)
        keys.count = GROUP_KEYS_SHOWN;
    return keys;
}

static const char *in_counted_rows(struct arena *arena, const struct count *count, const char *key)
{
    const struct expr *call = count->call;
    const char *argument = count->value ? expr_sql(arena, call->args.items[0]) : NULL;
    if (argument && !call->distinct)
        key = arena_printf(arena, "case when (%s) is not null then %s end", argument, key);
    if (call->filter)
        key = arena_printf(arena, "case when %s then %s end", expr_sql(arena, call->filter), key);
    return key;
}

int recount(struct recount *out, struct error *err, struct subject *subject,
            const struct count *count, const char *key)
{
    struct arena *arena = subject->arena;
    strings items = shown_group_keys(arena, count->call->query);
    key = in_counted_rows(arena, count, key);
    vec_each (item, &items)
        items.items[item_index] = arena_printf(arena, "%s as _group_%zu", item, item_index + 1);
    vec_push(arena, &items,
             arena_printf(arena,
                          "%s as _value, count(*) as _rows, count(%s) as _keyed, "
                          "count(distinct %s) as _distinct",
                          expr_sql(arena, count->call), key, key));
    *out = (struct recount){
        .sql = cut_with_items(arena, count->call->query, strings_join(arena, &items, ", "), NULL)};
    const char *totals =
        arena_printf(arena,
                     "select count(*), sum(_value), sum(_rows), sum(_distinct), sum(_keyed), "
                     "count(case when _rows > _distinct then 1 end), "
                     "count(case when _keyed > _distinct then 1 end) from (%s) as _groups",
                     out->sql);
    const struct rows *rows = NULL;
    for (int attempt = 0; !rows && attempt < ATTEMPTS; attempt++)
        rows = subject_query(err, subject, totals, 1);
    if (!rows)
        return error_context(err, "cannot count %s again", count->column);
    int64_t *numbers[] = {&out->groups,
                          &out->value,
                          &out->rows,
                          &out->distinct,
                          &out->keyed_rows,
                          &out->groups_with_more_rows,
                          &out->groups_with_repeats};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i] = rows_int(rows, 0, i);
    return 0;
}

struct rows *recount_groups(struct error *err, struct subject *subject, const struct count *count,
                            const struct recount *counted, size_t limit)
{
    struct arena *arena = subject->arena;
    strings items = shown_group_keys(arena, count->call->query);
    vec_each (key, &items)
        items.items[key_index] =
            arena_printf(arena, "_group_%zu as %s", key_index + 1,
                         sql_quote_name(arena, text_shorten(arena, text_one_line(arena, key), 40)));
    vec_push(arena, &items,
             "_value as model_value, _rows as count_rows, _distinct as count_distinct");
    return subject_query(
        err, subject,
        arena_printf(arena,
                     "select %s from (%s) as _groups order by _keyed - _distinct desc, "
                     "_rows - _distinct desc, _rows desc, 1 limit %zu",
                     strings_join(arena, &items, ", "), counted->sql, limit),
        limit);
}

static int put_count(cJSON *entry, struct error *err, struct subject *subject,
                     const struct count *count)
{
    struct arena *arena = subject->arena;
    const struct field *field = count->key ? count->key->field : count->entity_id;
    struct recount counted;
    if (recount(&counted, err, subject, count, field ? field_sql(arena, field) : "1") < 0)
        return -1;
    json_put_text(entry, "column", count->column);
    json_put_text(entry, "expression", expr_sql(arena, count->call));
    json_put_int(entry, "groups", counted.groups);
    json_put_int(entry, "model_value", counted.value);
    json_put_int(entry, "count_rows", counted.rows);
    if (!field)
        return 0;
    json_put_text(entry, "key", field->name);
    json_put_int(entry, "count_distinct", counted.distinct);
    json_put_int(entry, "groups_that_differ", counted.groups_with_more_rows);
    const struct rows *groups = recount_groups(err, subject, count, &counted, GROUPS_SHOWN);
    if (groups)
        rows_put_json(entry, "sample", groups);
    return groups ? 0 : -1;
}

static int run(cJSON *result, struct error *err, struct arena *arena, struct workspace *workspace,
               struct subject *subject, const cJSON *arguments)
{
    (void)arena, (void)workspace, (void)arguments;
    if (!subject_sql(err, subject))
        return -1;
    cJSON *list = json_put_array(result, "counts");
    counts found = counts_of(subject);
    vec_each (count, &found)
        if (put_count(json_put_object(list, NULL), err, subject, &count) < 0)
            return -1;
    return 0;
}

const struct tool tool_verify_model_values = {
    .name = "verify_model_values",
    .description = "For each count in a model, give its value beside COUNT(*) and COUNT(DISTINCT "
                   "key), from its upstream under its own filters, over every group.",
    .schema = MODEL_TOOL_SCHEMA(""),
    .run = run,
};
