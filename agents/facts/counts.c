#include "agents/facts/counts.h"

#include <string.h>

#include "agents/facts/naming.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

enum { GROUP_KEYS_SHOWN = 4 };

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

/* Takes one of the words off the front of the name, or else its end. */
static bool strip_word(const char **name, struct arena *arena, const strings *words, bool may_end)
{
    vec_each (word, words) {
        size_t affix = strlen(word) + 1, length = strlen(*name);
        if (length > affix && text_starts_with(*name, arena_printf(arena, "%s_", word)))
            *name += affix;
        else if (length > affix && may_end &&
                 text_ends_with(*name, arena_printf(arena, "_%s", word)))
            *name = arena_strndup(arena, *name, length - affix);
        else
            continue;
        return true;
    }
    return false;
}

static void read_name(struct count *count, struct arena *arena, const struct vocabulary *words)
{
    for (const char *name = text_lower(arena, count->column);; count->entity = name) {
        if (strip_word(&name, arena, &words->counts_distinct, false))
            count->intent = COUNTS_DISTINCT;
        else if (strip_word(&name, arena, &words->counts_rows, false))
            count->intent = count->intent == COUNTS_EITHER ? COUNTS_ROWS : count->intent;
        else if (!strip_word(&name, arena, &words->counts, true))
            return;
    }
}

/* `customer_id` or `customer` for customers, or the `id` of a table of customers. A column
 * `customers` is a number of them. */
static struct field *find_entity_id(struct arena *arena, const struct vocabulary *words,
                                    const struct count *count)
{
    const char *entity = name_singular(arena, count->entity);
    fields candidates = {0};
    if (count->key)
        vec_push(arena, &candidates, count->key->field);
    vec_push_all(arena, &candidates, &count->call->query->from->fields);
    vec_each (field, &candidates) {
        const char *name = name_singular(arena, field->name);
        if (text_equal_nocase(field->name, entity) ||
            text_equal(name_identified(arena, words, name), entity) ||
            text_equal(name, arena_printf(arena, "%sid", entity)) ||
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
            read_name(&count, arena, subject->workspace->words);
            bool has_condition = call->filter || (count.value && count.value != argument);
            if ((count.value && !count.key && count.value->kind != EXPR_CONSTANT) ||
                (has_condition && (count.intent != COUNTS_DISTINCT || call->distinct)))
                continue;
            if (count.entity)
                count.entity_id = find_entity_id(arena, subject->workspace->words, &count);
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

static const char *in_counted_rows(const struct speller *speller, const struct count *count,
                                   const char *key)
{
    const struct expr *call = count->call;
    const char *argument = count->value ? expr_sql(speller->arena, call->args.items[0]) : NULL;
    if (argument && !call->distinct)
        key = SPELL(speller, ONLY_WHEN, SPELL(speller, NOT_NULL, argument), key);
    return call->filter ? SPELL(speller, ONLY_WHEN, expr_sql(speller->arena, call->filter), key)
                        : key;
}

struct recount recount(struct subject *subject, const struct count *count, const char *key)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings items = shown_group_keys(arena, count->call->query);
    key = in_counted_rows(speller, count, key);
    vec_each (item, &items)
        items.items[item_index] =
            SPELL(speller, NAMED, item, arena_printf(arena, "_group_%zu", item_index + 1));
    vec_push(arena, &items, SPELL(speller, NAMED, expr_sql(arena, count->call), "_value"));
    vec_push(arena, &items, SPELL(speller, NAMED, SPELL(speller, ROWS), "_rows"));
    vec_push(arena, &items, SPELL(speller, NAMED, SPELL(speller, VALUES, key), "_keyed"));
    vec_push(arena, &items,
             SPELL(speller, NAMED, SPELL(speller, DISTINCT_VALUES, key), "_distinct"));
    struct point groups = point_output(speller, count->call->query, &items, NULL);
    struct reading totals =
        PROBE(subject->prober, groups, {NULL, SPELL(speller, ROWS)},
              {NULL, SPELL(speller, SUM, "_value")}, {NULL, SPELL(speller, SUM, "_rows")},
              {NULL, SPELL(speller, SUM, "_distinct")},
              {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, GREATER, "_rows", "_distinct"))},
              {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, GREATER, "_keyed", "_distinct"))});
    return (struct recount){totals.rows != NULL,    reading_int(totals, 0),
                            reading_int(totals, 1), reading_int(totals, 2),
                            reading_int(totals, 3), reading_int(totals, 4),
                            reading_int(totals, 5), groups};
}

const struct rows *recount_groups(struct subject *subject, const struct count *count,
                                  const struct recount *counted, size_t limit)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings items = shown_group_keys(arena, count->call->query);
    strings headings = {0};
    vec_each (key, &items) {
        vec_push(arena, &headings, text_shorten(arena, text_one_line(arena, key), 40));
        items.items[key_index] = arena_printf(arena, "_group_%zu", key_index + 1);
    }
    vec_push(arena, &items, SPELL(speller, NAMED, "_value", "model_value"));
    vec_push(arena, &items, SPELL(speller, NAMED, "_rows", "count_rows"));
    vec_push(arena, &items, SPELL(speller, NAMED, "_distinct", "count_distinct"));
    const char *order[] = {SPELL(speller, MINUS, "_distinct", "_keyed"),
                           SPELL(speller, MINUS, "_distinct", "_rows"),
                           SPELL(speller, DESCENDING, "_rows"), "1"};
    const char *worst_first =
        SPELL(speller, ORDER_BY, spell_list(speller, &(strings){order, 4, 4}));
    const struct rows *sample = probe_sample(
        subject->prober,
        point_sql(speller, counted->point, spell_list(speller, &items),
                  SPELL(speller, LIMIT, worst_first, spell_number(speller, (int64_t)limit))),
        limit);
    return rows_headed(arena, sample, &headings);
}
