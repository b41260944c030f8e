#include "agents/value_verifier/metric.h"

#include <string.h>

#include "agents/facts/naming.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

bool call_adds_up(const struct expr *call)
{
    return expr_is(call, "sum") || expr_is(call, "avg") || expr_is(call, "count");
}

bool metric_reads(const struct metric *metric, const struct source *table)
{
    struct lineage lineage = lineage_of_expr(metric->subject->arena, metric->call);
    vec_each (field, &lineage.fields)
        if (field->source == table)
            return true;
    return !lineage.fields.count && source_leading(table->owner->from) == table;
}

exprs metric_calls_above(const struct metric *metric)
{
    struct arena *arena = metric->subject->arena;
    struct lineage whole = lineage_of_output(arena, metric->output);
    exprs above = {0};
    vec_each (call, &whole.exprs) {
        if (!expr_is_aggregate(call) || call == metric->call)
            continue;
        struct lineage part = lineage_of_expr(arena, call);
        if (exprs_has(&part.exprs, metric->call))
            vec_push(arena, &above, call);
    }
    return above;
}

exprs metric_deciding_exprs(const struct metric *metric)
{
    exprs found = {0};
    vec_each (table, &metric->path)
        vec_each (expr, &table->owner->exprs)
            if (!expr->parent && (expr->clause != CLAUSE_SELECT || !table_index))
                vec_push(metric->subject->arena, &found, expr);
    return found;
}

bool name_is_inclusive(const struct subject *subject, const char *name, const strings *words)
{
    struct arena *arena = subject->arena;
    strings parts = text_split(arena, name_singular(arena, name), "_"), kept = {0};
    vec_each (part, &parts) {
        const char *next = part_index + 1 < parts.count ? parts.items[part_index + 1] : "";
        if (!NAME_SAYS(subject, arena_printf(arena, "%s_%s", part, next), not_inclusive))
            vec_push(arena, &kept, part);
    }
    return name_has_any(arena, strings_join(arena, &kept, "_"), words);
}

static bool is_described_as_inclusive(const struct subject *subject, const char *column)
{
    const struct dbt_column *declared = dbt_node_column(subject->node, column);
    const char *description = declared ? declared->description : NULL;
    bool names_a_status = false;
    vec_each (spelling, &subject->workspace->domain->spellings)
        names_a_status |= text_mentions(description, spelling) ||
                          text_mentions(description, arena_printf(subject->arena, "%ss", spelling));
    const struct vocabulary *words = subject->workspace->words;
    return prose_has_any(description, &words->gross) ||
           (names_a_status && prose_has_any(description, &words->including));
}

/* A count is a metric as `purchases` or `sales_count`, and not as `sales_channels`. */
static bool makes_a_metric(const struct subject *subject, const char *column,
                           const struct expr *call)
{
    struct arena *arena = subject->arena;
    const struct domain *domain = subject->workspace->domain;
    if (expr_is(call, "count")) {
        bool ends_in_count = NAME_ENDS_IN(subject, column, counts) && strchr(column, '_');
        size_t length = ends_in_count ? (size_t)(strrchr(column, '_') - column) : strlen(column);
        return name_ends_in_any(arena, arena_strndup(arena, column, length), &domain->metrics);
    }
    const struct expr *argument = call->args.count ? call->args.items[0] : NULL;
    return name_has_any(arena, column, &domain->metrics) ||
           (argument && argument->field && name_has_any(arena, argument->name, &domain->metrics) &&
            !name_is_inclusive(subject, argument->name, &domain->inclusive_words));
}

static void add_metrics(metrics *list, struct map *metric_calls, struct map *inclusive_calls,
                        struct subject *subject, struct output *output)
{
    struct arena *arena = subject->arena;
    const struct domain *domain = subject->workspace->domain;
    struct lineage lineage = lineage_of_output(arena, output);
    bool is_named_inclusive = name_is_inclusive(subject, output->name, &domain->inclusive_words);
    bool is_metric = false;
    exprs calls = {0};
    vec_each (call, &lineage.exprs) {
        if (!call_adds_up(call) || !query_is_measurable(call->query) || !span_known(call->span))
            continue;
        vec_push(arena, &calls, call);
        is_metric |= !is_named_inclusive && makes_a_metric(subject, output->name, call);
    }
    vec_each (call, &calls) {
        if (is_named_inclusive || is_described_as_inclusive(subject, output->name) ||
            (call->alias && name_is_inclusive(subject, call->alias, &domain->inclusive_words)))
            map_put(arena, inclusive_calls, map_key_of(arena, call), call);
        if (!is_metric)
            continue;
        map_put(arena, metric_calls, map_key_of(arena, call), call);
        vec_push(arena, list,
                 (struct metric){subject, domain, output, call, .metric_calls = metric_calls,
                                 .inclusive_calls = inclusive_calls});
    }
}

metrics metrics_of(struct subject *subject)
{
    struct arena *arena = subject->arena;
    struct map *metric_calls = NEW(arena, struct map), *inclusive_calls = NEW(arena, struct map);
    metrics all = {0}, sorted = {0};
    vec_each (output, &subject->sql->root->outputs)
        add_metrics(&all, metric_calls, inclusive_calls, subject, output);
    vec_each (metric, &all)
        if (!map_get(inclusive_calls, map_key_of(arena, metric.call)))
            vec_push(arena, &sorted, metric);
    vec_each (metric, &all)
        if (map_get(inclusive_calls, map_key_of(arena, metric.call)))
            vec_push(arena, &sorted, metric);
    return sorted;
}
