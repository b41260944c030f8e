/* value.3: a metric such as revenue leaves out the statuses that its domain excludes. */
#include "agents/value_verifier/status_filter.h"

#include <string.h>

#include "agents/check.h"
#include "agents/compare.h"
#include "agents/joins.h"
#include "agents/naming.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"
#include "lib/sql/probe.h"

enum { STATUS_VALUE_LIMIT = 500, PATH_LIMIT = 40 };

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
        vec_each (expr, &part.exprs)
            if (expr == metric->call)
                vec_push(arena, &above, call);
    }
    return above;
}

/* All that the queries on the path filter, join or group by, and that the aggregate's one selects.
 */
static exprs deciding_exprs(const struct metric *metric)
{
    exprs found = {0};
    vec_each (table, &metric->path)
        vec_each (expr, &table->owner->exprs)
            if (!expr->parent && (expr->clause != CLAUSE_SELECT || !table_index))
                vec_push(metric->subject->arena, &found, expr);
    return found;
}

/* With `anywhere`, another reading of the same relation counts too, as in a filter's subquery. */
static bool has_field(const struct lineage *lineage, const struct field *wanted, bool anywhere)
{
    vec_each (field, &lineage->fields)
        if (field == wanted || (anywhere && field->source->relation == wanted->source->relation &&
                                text_equal(field->name, wanted->name)))
            return true;
    return false;
}

/* Whether the model decides anything by this status, or shows it. */
static bool is_taken_into_account(const struct metric *metric, const struct field *status)
{
    struct arena *arena = metric->subject->arena;
    exprs deciding = deciding_exprs(metric);
    vec_each (expr, &deciding) {
        struct lineage lineage = lineage_of_expr(arena, expr);
        if (has_field(&lineage, status, expr->clause != CLAUSE_SELECT))
            return true;
    }
    vec_each (output, &metric->subject->sql->root->outputs) {
        struct lineage lineage = lineage_of_output(arena, output);
        if (has_field(&lineage, status, false))
            return true;
    }
    return false;
}

/* Whether the result has the metric of each order, which a returned order has too. */
static bool is_for_each_row_of(const struct metric *metric, struct source *table)
{
    struct arena *arena = metric->subject->arena;
    const struct query *query = metric->call->query;
    fields grouped = {0};
    vec_each (key, &query->groups)
        vec_push(arena, &grouped, key->output ? key->output->field : key->field);
    vec_each (output, &query->outputs)
        vec_push(arena, &grouped, output->field);
    table_keys keys = table_keys_of(metric->subject, table);
    bool is_by_key = false;
    vec_each (field, &grouped) {
        const char *name = field ? field_origin(field)->name : "";
        vec_each (key, &keys)
            is_by_key |=
                key.fields.count == 1 && text_equal_nocase(key.fields.items[0]->name, name);
        is_by_key |= !keys.count && name_is_id(arena, name) && strchr(name, '_') &&
                     name_ends_in(arena, source_label(table),
                                  arena_strndup(arena, name, (size_t)(strrchr(name, '_') - name)));
    }
    return is_by_key && !metric_calls_above(metric).count;
}

/* A customer's or a campaign's status says nothing about a sale. An order's items are sales. */
static bool is_status_of_a_sale(const struct metric *metric, const struct field *status)
{
    struct arena *arena = metric->subject->arena;
    const strings *entities = &metric->domain->entities;
    bool belongs_to_one = !entities->count;
    vec_each (field, &status->source->fields)
        belongs_to_one |=
            name_is_id(arena, field->name) && name_has_any(arena, field->name, entities);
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
    exprs deciding = deciding_exprs(metric);
    vec_each (expr, &deciding)
        name = name ? name : name_of_returns(metric, lineage_of_expr(arena, expr));
    return name;
}

/* `gross_sales` is, and `sales_net_of_returns` is not. */
static bool model_is_named_inclusive(const struct metric *metric)
{
    struct arena *arena = metric->subject->arena;
    vec_each (word, &metric->domain->inclusive_words)
        if (!name_has_any(arena, word, &metric->domain->spellings) &&
            name_says(arena, metric->subject->node->bare_name, word))
            return true;
    return false;
}

/* Whether another query adds up rows that it picks by this status, perhaps to take them off. */
static bool is_summed_by_status_elsewhere(const struct metric *metric, const struct field *status)
{
    struct arena *arena = metric->subject->arena;
    struct lineage rows = lineage_of_rows(arena, metric->subject->sql);
    bool sums_elsewhere = false;
    vec_each (query, &metric->subject->sql->queries)
        vec_each (expr, &query->exprs)
            sums_elsewhere |=
                query_is_own(query) && query != metric->call->query && expr_is(expr, "sum");
    return sums_elsewhere && has_field(&rows, status, true);
}

/* Why the rows may belong in the metric; or NULL. */
static const char *doubt_from_names(const struct exclusion *exclusion)
{
    const struct metric *metric = exclusion->metric;
    struct arena *arena = metric->subject->arena;
    if (!is_status_of_a_sale(metric, exclusion->status))
        return "The table is none of the domain's entities, so its status may not be a sale's.";
    if (map_get(metric->inclusive_calls, map_key_of(arena, metric->call)) ||
        model_is_named_inclusive(metric))
        return "A name or a description says that they are meant to be in it.";
    if (is_summed_by_status_elsewhere(metric, exclusion->status))
        return "Another part of the model adds up by this status, and may take them off.";
    const char *sign = other_sign_of_returns(metric);
    return sign ? arena_printf(arena, "The model may deal with them through %s.", sign) : NULL;
}

/* Then they are refunds with a minus sign, which cancel the sales that they stand beside. */
static int rows_lower_the_sum(bool *lower, struct error *err, const struct metric *metric,
                              const patches *without)
{
    struct arena *arena = metric->subject->arena;
    struct query *query = metric->call->query;
    const char *item = arena_printf(arena, "%s as _total", expr_sql(arena, metric->call));
    int64_t rises;
    int rc = subject_number(
        &rises, err, metric->subject,
        arena_printf(arena,
                     "select count(*) where (select sum(_total) from (%s) as _without) > "
                     "(select sum(_total) from (%s) as _with)",
                     probe_with_items(arena, query, item, without),
                     probe_with_items(arena, query, item, NULL)));
    *lower = rises > 0;
    return rc;
}

struct tally {
    int64_t rows, excluded;
    strings near_misses;
    const char *sql;
};

static int report_excluded(struct error *err, const struct exclusion *exclusion,
                           const struct tally *tally)
{
    const struct metric *metric = exclusion->metric;
    struct subject *subject = metric->subject;
    struct arena *arena = subject->arena;
    struct remedy remedy;
    bool has_remedy = exclusion_remedy(&remedy, exclusion), same, are_negative = false;
    patches without = exclusion_drop_rows(exclusion);
    if (compare_changed(&same, err, subject, has_remedy ? &remedy.patches : &without) < 0)
        return -1;
    if (same)
        return 0;
    const char *doubt = tally->excluded == tally->rows ? "The table holds no other rows."
                                                       : doubt_from_names(exclusion);
    if (!doubt && expr_is(metric->call, "sum") &&
        rows_lower_the_sum(&are_negative, err, metric, &without) < 0)
        return -1;
    if (are_negative)
        doubt = "Their amounts are negative, so they may be there to offset the sales.";
    const char *label = source_label(exclusion->status->source), *name = exclusion->status->name;
    cJSON *finding = finding_add(subject, doubt ? STATUS_WARN : fail_in_scope(subject),
                                 "status-filter", arena_printf(arena, "%s.%s", label, name),
                                 "%s includes rows of %s whose %s is '%s'", metric->output->name,
                                 label, name, strings_join(arena, &exclusion->found, "' or '"));
    finding_number(finding, arena_printf(arena, "rows in %s", label), tally->rows);
    finding_number(finding, "to exclude", tally->excluded);
    finding_evidence(finding, tally->sql, NULL);
    finding_locate(subject, finding, metric->call->span);
    if (doubt || !has_remedy)
        finding_hint(finding, doubt ? doubt
                                    : "Carry the status to the aggregate and filter it there. An "
                                      "earlier filter would change other values.");
    else
        finding_offer(subject, finding, &remedy);
    return 0;
}

static int count_statuses(struct tally *tally, struct error *err, struct exclusion *exclusion)
{
    const struct metric *metric = exclusion->metric;
    struct arena *arena = metric->subject->arena;
    const char *name = sql_plain_name(arena, exclusion->status->name);
    tally->sql = arena_printf(
        arena,
        "select lower(cast(%s as varchar)) as %s, sum(_n) as row_count from "
        "(select %s, count(*) as _n from %s group by 1) as _statuses group by 1 order by 1",
        name, name, name, exclusion->status->source->relation->sql);
    const struct rows *values = subject_query(err, metric->subject, tally->sql, STATUS_VALUE_LIMIT);
    for (size_t row = 0; values && row < values->count; row++) {
        const char *value = rows_text(values, row, 0);
        tally->rows += rows_int(values, row, 1);
        if (value && strings_has(&metric->domain->spellings, text_trim(arena, value))) {
            vec_push(arena, &exclusion->found, value);
            tally->excluded += rows_int(values, row, 1);
            continue;
        }
        vec_each (part, &metric->domain->near_misses)
            if (value && strstr(value, part))
                strings_add_once(arena, &tally->near_misses, value);
    }
    return values ? 0 : -1;
}

static int check_status(struct error *err, const struct metric *metric, struct field *status)
{
    struct subject *subject = metric->subject;
    struct exclusion exclusion = {.metric = metric, .status = status};
    struct tally tally = {0};
    if (count_statuses(&tally, err, &exclusion) < 0)
        return -1;
    if (tally.near_misses.count) {
        cJSON *finding =
            finding_add(subject, STATUS_WARN, "status-near-miss", status->name,
                        "%s may include rows of %s whose %s is '%s'", metric->output->name,
                        source_label(status->source), status->name,
                        strings_join(subject->arena, &tally.near_misses, "' or '"));
        finding_evidence(finding, tally.sql, NULL);
        finding_locate(subject, finding, metric->call->span);
    }
    return exclusion.found.count ? report_excluded(err, &exclusion, &tally) : 0;
}

static bool ends_in_any(struct arena *arena, const char *name, const strings *endings)
{
    vec_each (ending, endings)
        if (name_ends_in(arena, name, ending))
            return true;
    return false;
}

/* `seen` has each status that has been judged for a query. */
static int check_relation(struct error *err, const struct metric *metric, struct source *table,
                          struct map *seen)
{
    struct arena *arena = metric->subject->arena;
    vec_each (field, &table->fields) {
        const char *key = arena_printf(arena, "%p %p", (void *)metric->call->query, (void *)field);
        if (!ends_in_any(arena, field->name, &metric->domain->status_columns) ||
            map_get(seen, key) || is_taken_into_account(metric, field) ||
            is_for_each_row_of(metric, table))
            continue;
        map_put(arena, seen, key, field);
        if (check_status(err, metric, field) < 0)
            return -1;
    }
    return 0;
}

/* Every relation whose rows reach the aggregate one by one. */
static int check_tables(struct error *err, struct metric *metric, const struct query *query,
                        struct map *seen)
{
    const char *visit =
        arena_printf(metric->subject->arena, "%p %p", (void *)metric->call, (const void *)query);
    if (map_get(seen, visit) || metric->path.count == PATH_LIMIT)
        return 0;
    map_put(metric->subject->arena, seen, visit, query);
    vec_each (branch, &query->branches)
        if (text_equal(query->set_operator, "union") && check_tables(err, metric, branch, seen) < 0)
            return -1;
    if (metric->path.count && !query_keeps_rows(query))
        return 0;
    vec_each (table, &query->tables) {
        vec_push(metric->subject->arena, &metric->path, table);
        int rc = table->relation ? check_relation(err, metric, table, seen)
                 : table->query  ? check_tables(err, metric, table->query, seen)
                                 : 0;
        metric->path.count--;
        if (rc < 0)
            return -1;
    }
    return 0;
}

static bool is_described_as_inclusive(const struct subject *subject, const char *column)
{
    const struct dbt_column *declared = dbt_node_column(subject->node, column);
    const char *description = declared ? declared->description : NULL;
    bool names_a_status = false;
    vec_each (spelling, &subject->workspace->domain->spellings)
        names_a_status |= text_mentions(description, spelling) ||
                          text_mentions(description, arena_printf(subject->arena, "%ss", spelling));
    return text_mentions(description, "gross") ||
           (names_a_status &&
            (text_mentions(description, "including") || text_mentions(description, "includes")));
}

/* A count is a metric as `purchases` or `sales_count`, and not as `sales_channels`. */
static bool makes_a_metric(struct arena *arena, const struct domain *domain, const char *column,
                           const struct expr *call)
{
    if (expr_is(call, "count")) {
        bool ends_in_count = name_ends_in(arena, column, "count") && strchr(column, '_');
        size_t length = ends_in_count ? (size_t)(strrchr(column, '_') - column) : strlen(column);
        return ends_in_any(arena, arena_strndup(arena, column, length), &domain->metrics);
    }
    const struct expr *argument = call->args.count ? call->args.items[0] : NULL;
    return name_has_any(arena, column, &domain->metrics) ||
           (argument && argument->field && name_has_any(arena, argument->name, &domain->metrics) &&
            !name_has_any(arena, argument->name, &domain->inclusive_words));
}

typedef VEC(struct metric) metrics;

static void add_metrics(metrics *list, struct map *metric_calls, struct map *inclusive_calls,
                        struct subject *subject, struct output *output)
{
    struct arena *arena = subject->arena;
    const struct domain *domain = subject->workspace->domain;
    struct lineage lineage = lineage_of_output(arena, output);
    bool is_named_inclusive = name_has_any(arena, output->name, &domain->inclusive_words);
    bool is_metric = false;
    exprs calls = {0};
    vec_each (call, &lineage.exprs) {
        if (!call_adds_up(call) || !query_is_measurable(call->query) || !span_known(call->span))
            continue;
        vec_push(arena, &calls, call);
        is_metric |= !is_named_inclusive && makes_a_metric(arena, domain, output->name, call);
    }
    vec_each (call, &calls) {
        if (is_named_inclusive || is_described_as_inclusive(subject, output->name) ||
            (call->alias && name_has_any(arena, call->alias, &domain->inclusive_words)))
            map_put(arena, inclusive_calls, map_key_of(arena, call), call);
        if (!is_metric)
            continue;
        map_put(arena, metric_calls, map_key_of(arena, call), call);
        vec_push(arena, list,
                 (struct metric){subject, domain, output, call, .metric_calls = metric_calls,
                                 .inclusive_calls = inclusive_calls});
    }
}

static int run(struct error *err, struct subject *subject)
{
    const struct domain *domain = subject->workspace->domain;
    if (!domain || !domain->spellings.count) {
        finding_add(subject, STATUS_NA, "no-domain", NULL,
                    "no domain with statuses to exclude was named");
        return 0;
    }
    metrics list = {0};
    struct map metric_calls = {0}, inclusive_calls = {0}, seen = {0};
    vec_each (output, &subject->sql->root->outputs)
        add_metrics(&list, &metric_calls, &inclusive_calls, subject, output);
    /* A query is judged once, so a metric that may be gross goes last. */
    for (int inclusive = 0; inclusive < 2; inclusive++)
        vec_each (metric, &list)
            if ((map_get(&inclusive_calls, map_key_of(subject->arena, metric.call)) != NULL) ==
                    inclusive &&
                check_tables(err, &metric, metric.call->query, &seen) < 0)
                return -1;
    return 0;
}

const struct check check_status_filter = {
    .id = "value.3",
    .title = "status filter",
    .purpose = "A metric such as revenue leaves out the statuses that its domain excludes.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
