/* value.3: a metric such as revenue leaves out the statuses that its domain excludes. */
#include "agents/value_verifier/status_filter.h"

#include <string.h>

#include "agents/facts/compare.h"
#include "agents/facts/joins.h"
#include "agents/facts/naming.h"
#include "agents/findings/check.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

enum { STATUS_VALUE_LIMIT = 500, PATH_LIMIT = 40 };

bool lineage_has_status(const struct lineage *lineage, const struct field *wanted, bool anywhere)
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
    exprs deciding = metric_deciding_exprs(metric);
    vec_each (expr, &deciding) {
        struct lineage lineage = lineage_of_expr(arena, expr);
        if (lineage_has_status(&lineage, status, expr->clause != CLAUSE_SELECT))
            return true;
    }
    vec_each (output, &metric->subject->sql->root->outputs) {
        struct lineage lineage = lineage_of_output(arena, output);
        if (lineage_has_status(&lineage, status, false))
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
        if (text_equal_nocase(name, "id") && field_origin(field)->source != table)
            continue;
        vec_each (key, &keys)
            is_by_key |=
                key.fields.count == 1 && text_equal_nocase(key.fields.items[0]->name, name);
        is_by_key |= !keys.count && name_is_id(name) && strchr(name, '_') &&
                     name_ends_in(arena, source_label(table),
                                  arena_strndup(arena, name, (size_t)(strrchr(name, '_') - name)));
    }
    return is_by_key && !metric_calls_above(metric).count;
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
    bool has_remedy = exclusion_remedy(&remedy, exclusion), same;
    patches without = exclusion_drop_rows(exclusion);
    if (compare_changed(&same, err, subject, has_remedy ? &remedy.patches : &without) < 0)
        return -1;
    if (same)
        return 0;
    const char *doubt = "The table holds no other rows.";
    if (tally->excluded < tally->rows && exclusion_doubt(&doubt, err, exclusion) < 0)
        return -1;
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
                                    : "Filter this aggregate, and any total that it is divided by. "
                                      "An earlier filter would change other values.");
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

/* `seen` has each status that has been judged for a query. */
static int check_relation(struct error *err, const struct metric *metric, struct source *table,
                          struct map *seen)
{
    struct arena *arena = metric->subject->arena;
    vec_each (field, &table->fields) {
        if (!name_ends_in_any(arena, field->name, &metric->domain->status_columns))
            continue;
        const char *key = arena_printf(arena, "%p %p %d", (void *)metric->call->query,
                                       (void *)field, status_is_of_a_part(metric));
        if (map_get(seen, key) || is_taken_into_account(metric, field) ||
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

static int run(struct error *err, struct subject *subject)
{
    const struct domain *domain = subject->workspace->domain;
    if (!domain || !domain->spellings.count) {
        finding_add(subject, STATUS_NA, "no-domain", NULL,
                    "no domain with statuses to exclude was named");
        return 0;
    }
    metrics list = metrics_of(subject);
    struct map seen = {0};
    vec_each (metric, &list)
        if (check_tables(err, &metric, metric.call->query, &seen) < 0)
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
