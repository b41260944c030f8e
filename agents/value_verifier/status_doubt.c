/* Signs that a metric is meant to take the rows that value.3 would exclude. */
#include "agents/facts/naming.h"
#include "agents/value_verifier/status_filter.h"
#include "lib/sql/cut.h"

/* A customer's or a campaign's status says nothing about a sale. An order's items are sales. */
static bool is_status_of_a_sale(const struct metric *metric, const struct field *status)
{
    struct arena *arena = metric->subject->arena;
    const strings *entities = &metric->domain->entities;
    bool belongs_to_one = !entities->count;
    vec_each (field, &status->source->fields)
        belongs_to_one |= name_is_id(metric->subject->workspace->words, field->name) &&
                          name_has_any(arena, field->name, entities);
    return name_has_any(arena, source_label(status->source), entities) ||
           name_has_any(arena, status->name, entities) ||
           (belongs_to_one && metric_reads(metric, status->source));
}

static const char *name_of_returns(const struct metric *metric, struct lineage lineage)
{
    vec_each (field, &lineage.fields) {
        const char *names[] = {field->name, source_label(field->source)};
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (name_has_any(metric->subject->arena, names[i], &metric->domain->spellings))
                return names[i];
    }
    return NULL;
}

/* A column or table such as `is_returned` or `refunds`, by which the author deals with them. */
static const char *other_sign_of_returns(const struct metric *metric)
{
    struct arena *arena = metric->subject->arena;
    const char *name = name_of_returns(metric, lineage_of_output(arena, metric->output));
    exprs deciding = metric_deciding_exprs(metric);
    vec_each (expr, &deciding)
        name = name ? name : name_of_returns(metric, lineage_of_expr(arena, expr));
    return name;
}

/* `gross_sales` is, but for a column that says net, and `sales_net_of_returns` is not. */
static bool model_is_named_inclusive(const struct metric *metric)
{
    struct arena *arena = metric->subject->arena;
    strings words = {0};
    vec_each (word, &metric->domain->inclusive_words)
        if (!name_has_any(arena, word, &metric->domain->spellings))
            vec_push(arena, &words, word);
    return name_is_inclusive(metric->subject, metric->subject->node->bare_name, &words) &&
           !NAME_SAYS(metric->subject, metric->output->name, net);
}

static bool reads_status(struct query *query, const struct field *status, struct map *seen)
{
    struct arena *arena = query->sql->arena;
    if (map_get(seen, map_key_of(arena, query)))
        return false;
    map_put(arena, seen, map_key_of(arena, query), query);
    vec_each (expr, &query->exprs) {
        if (expr->clause == CLAUSE_SELECT ? !expr_is_aggregate(expr) : expr->parent != NULL)
            continue;
        struct lineage lineage = lineage_of_expr(arena, expr);
        if (lineage_has_status(&lineage, status, true))
            return true;
    }
    queries inputs = query_inputs(arena, query);
    vec_each (input, &inputs)
        if (reads_status(input, status, seen))
            return true;
    return false;
}

/* Whether another query adds up rows that it picks by this status, perhaps to take them off. */
static bool is_summed_by_status_elsewhere(const struct metric *metric, const struct field *status)
{
    struct map seen = {0};
    vec_each (query, &metric->subject->sql->queries)
        vec_each (expr, &query->exprs)
            if (query_is_own(query) && query != metric->call->query && expr_is(expr, "sum") &&
                reads_status(query, status, &seen))
                return true;
    return false;
}

struct key_pair {
    struct field *own, *other;
};
typedef VEC(struct key_pair) key_pairs;

static key_pairs keys_joining(struct arena *arena, const struct source *table)
{
    key_pairs pairs = {0};
    vec_each (join, &table->owner->joins) {
        struct join_keys keys = join_keys_of(arena, join);
        if (keys.left_fields.count != keys.left.count || keys.right_fields.count != keys.left.count)
            continue;
        vec_each (left, &keys.left_fields) {
            struct field *right = keys.right_fields.items[left_index];
            if (left->source == table)
                vec_push(arena, &pairs, (struct key_pair){left, right});
            if (right->source == table)
                vec_push(arena, &pairs, (struct key_pair){right, left});
        }
    }
    return pairs;
}

/* A cohort is joined to its customer's first order, whose status is not that of the other sales. */
static bool is_another_sale(const struct subject *subject, const struct source *table)
{
    struct arena *arena = subject->arena;
    vec_each (join, &table->owner->joins) {
        fields read = expr_fields(arena, join->condition);
        bool reads_table = false, picks_one = false;
        vec_each (name, &join->using_columns)
            picks_one |= reads_table =
                source_within(table, join) && NAME_SAYS(subject, name, one_of_several);
        vec_each (field, &read) {
            reads_table |= field->source == table;
            picks_one |= NAME_SAYS(subject, field->name, one_of_several);
        }
        if (reads_table && picks_one)
            return true;
    }
    key_pairs pairs = keys_joining(arena, table);
    vec_each (pair, &pairs)
        if (!NAME_SAYS(subject, pair.own->name, people) &&
            !NAME_SAYS(subject, pair.other->name, people))
            return false;
    return pairs.count > 0;
}

static bool is_part_of_a_sale(const struct metric *metric, const struct source *table,
                              const char *label)
{
    struct arena *arena = metric->subject->arena;
    key_pairs pairs = keys_joining(arena, table);
    vec_each (pair, &pairs) {
        const char *sale =
            name_last_word(name_singular(arena, source_label(field_origin(pair.other)->source)));
        if (name_ends_in(arena, pair.own->name, arena_printf(arena, "%s_id", sale)) &&
            name_has_any(arena, sale, &metric->domain->entities) &&
            !name_has(arena, name_last_word(label), sale) &&
            !NAME_ENDS_IN(metric->subject, label, statuses))
            return true;
    }
    return false;
}

bool status_is_of_a_part(const struct metric *metric)
{
    const char *label = source_label(metric->path.items[metric->path.count - 1]);
    vec_each (table, &metric->path)
        if (is_part_of_a_sale(metric, table, label) && !metric_reads(metric, table))
            return true;
    return false;
}

/* A count that is only part of a metric's formula, whose amounts come from another table. */
static bool only_divides(const struct exclusion *exclusion)
{
    const struct metric *metric = exclusion->metric;
    struct lineage lineage = lineage_of_output(metric->subject->arena, metric->output);
    bool has_amounts = false;
    vec_each (call, &metric->call->query->exprs)
        if (!expr_is(call, "count") &&
            map_get(metric->metric_calls, map_key_of(metric->subject->arena, call)))
            return false;
    vec_each (call, &lineage.exprs) {
        if (expr_is(call, "sum") && exclusion_drives(exclusion, call->query))
            return false;
        has_amounts |= expr_is(call, "sum");
    }
    return has_amounts;
}

static const char *doubt_from_names(const struct exclusion *exclusion)
{
    const struct metric *metric = exclusion->metric;
    struct arena *arena = metric->subject->arena;
    if (!is_status_of_a_sale(metric, exclusion->status))
        return "The table is none of the domain's entities, so its status may not be a sale's.";
    if (map_get(metric->inclusive_calls, map_key_of(arena, metric->call)) ||
        model_is_named_inclusive(metric))
        return "A name or a description says that they are meant to be in it.";
    if (NAME_SAYS(metric->subject, metric->output->name, netted))
        return "A lifetime value or a balance may be meant with them.";
    vec_each (table, &metric->path)
        if (!metric_reads(metric, table) && is_another_sale(metric->subject, table))
            return "The status may be that of another sale to the same customer.";
    if (status_is_of_a_part(metric))
        return "The status is that of a part of the sale, and the amount is the sale's own.";
    if (only_divides(exclusion))
        return "They are only counted here, and the amounts come from another table.";
    if (is_summed_by_status_elsewhere(metric, exclusion->status))
        return "Another part of the model adds up by this status, and may take them off.";
    const char *sign = other_sign_of_returns(metric);
    return sign ? arena_printf(arena, "The model may deal with them through %s.", sign) : NULL;
}

static struct reading total_with(const struct metric *metric, const patches *changes)
{
    const struct speller *speller = metric->subject->speller;
    const char *item = SPELL(speller, NAMED, expr_sql(speller->arena, metric->call), "_total");
    return PROBE(metric->subject->prober,
                 point_output(speller, metric->call->query, &(strings){&item, 1, 1}, changes),
                 {NULL, SPELL(speller, SUM, "_total")});
}

enum answer exclusion_is_doubtful(const char **doubt, const struct exclusion *exclusion)
{
    if ((*doubt = doubt_from_names(exclusion)) || !expr_is(exclusion->metric->call, "sum"))
        return answer_of(*doubt);
    /* Refunds with a minus sign cancel the sales that they stand beside. */
    patches changes = exclusion_drop_rows(exclusion);
    struct reading without = total_with(exclusion->metric, &changes),
                   with = total_with(exclusion->metric, NULL);
    *doubt = "Their amounts are negative, so they may be there to offset the sales.";
    return without.rows && with.rows
               ? answer_of(reading_number(without, 0) > reading_number(with, 0))
               : UNKNOWN;
}
