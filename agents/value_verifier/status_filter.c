/* value.3: a metric such as revenue leaves out the statuses that its domain excludes. */
#include <string.h>

#include "agents/check.h"
#include "agents/compare.h"
#include "agents/naming.h"
#include "agents/remedy.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"
#include "lib/sql/probe.h"
#include "lib/sql/trail.h"
#include "spec/spec.h"

enum { STATUS_VALUE_LIMIT = 500, PATH_LIMIT = 40 };

struct metric {
    struct subject *subject;
    const struct domain *domain;
    const char *column;
    struct expr *call;
    sources path;     /* from the aggregate's query down to the table being looked at */
    struct map *seen; /* status fields that have been judged */
};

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
    vec_each (table, &metric->path) {
        vec_each (expr, &table->owner->exprs) {
            if (expr->parent || (expr->clause == CLAUSE_SELECT && table_index))
                continue;
            struct lineage lineage = lineage_of_expr(arena, expr);
            if (has_field(&lineage, status, expr->clause != CLAUSE_SELECT))
                return true;
        }
    }
    vec_each (output, &metric->subject->sql->root->outputs) {
        struct lineage lineage = lineage_of_output(arena, output);
        if (has_field(&lineage, status, false))
            return true;
    }
    return false;
}

/* The status as the highest query that still has it sees it; NULL if a filter there would also
 * change what another part of the model reads. */
static struct field *highest_field(const struct metric *metric, struct field *status)
{
    struct field *field = status;
    size_t level = metric->path.count - 1;
    for (; level > 0; level--) {
        struct field *above = NULL;
        vec_each (candidate, &metric->path.items[level - 1]->fields)
            if (candidate->output && candidate->output->field == field && !above)
                above = candidate;
        if (!above)
            break;
        field = above;
    }
    for (size_t i = 0; i < level; i++)
        if (metric->path.items[i]->cte &&
            (metric->path.items[i]->cte->uses > 1 || metric->path.items[i]->cte->ephemeral))
            return NULL;
    return field;
}

static const char *keep_condition(const struct metric *metric, const struct field *status,
                                  const char *name, const strings *found)
{
    struct arena *arena = metric->subject->arena;
    const struct query *query = metric->call->query;
    strings literals = {0};
    bool is_padded = false;
    vec_each (value, &metric->domain->excluded)
        strings_add_once(arena, &literals, sql_quote_text(arena, value));
    vec_each (value, found) {
        is_padded |= !text_equal(value, text_trim(arena, value));
        strings_add_once(arena, &literals, sql_quote_text(arena, text_trim(arena, value)));
    }
    const char *value = type_family_of(status->type) == TYPE_TEXT
                            ? name
                            : arena_printf(arena, "cast(%s as varchar)", name);
    if (is_padded)
        value = arena_printf(arena, "%s(%s)", edit_keywords(arena, query, "trim"), value);
    return arena_printf(
        arena, "(%s %s(%s) %s (%s))", name, edit_keywords(arena, query, "is null or lower"), value,
        edit_keywords(arena, query, "not in"), strings_join(arena, &literals, ", "));
}

static bool gives_value(const struct metric *metric, const struct source *table)
{
    struct lineage lineage = lineage_of_expr(metric->subject->arena, metric->call);
    vec_each (field, &lineage.fields)
        if (field->source == table)
            return true;
    return !lineage.fields.count && source_leading(table->owner->from) == table;
}

/* Under a parent-driven LEFT JOIN the children are filtered before the join, since a WHERE would
 * drop each parent whose children are all excluded. */
static const char *write_filter(patches *list, const struct metric *metric, struct field *status,
                                struct field *field, const strings *found)
{
    struct arena *arena = metric->subject->arena;
    struct source *table = field->source, *join = source_padded_by(table);
    const char *condition = keep_condition(metric, status, edit_field_name(arena, field), found);
    if (!join || !gives_value(metric, table)) {
        edit_add_filter(arena, list, table->owner, condition);
    } else if (join->condition && join->join_type != JOIN_FULL) {
        const struct tokens *tokens = table->owner->sql->tokens;
        struct range written = span_range(tokens, join->name_span);
        written.first = range_find(tokens, written, "on") + 1;
        edit_add_conjunct(arena, list, join->condition, range_span(tokens, written), condition);
    } else {
        const char *bare =
            keep_condition(metric, status, sql_plain_name(arena, field->name), found);
        patch_wrap_source(
            arena, list, table, edit_keywords(arena, table->owner, "select * from"),
            arena_printf(arena, "%s %s", edit_keywords(arena, table->owner, "where"), bare));
    }
    return condition;
}

static bool is_meant_to_include(const struct metric *metric, const strings *found)
{
    const struct dbt_column *declared = dbt_node_column(metric->subject->node, metric->column);
    const char *description = declared ? declared->description : NULL;
    if (text_mentions(description, "gross"))
        return true;
    bool includes =
        text_mentions(description, "including") || text_mentions(description, "includes");
    vec_each (value, found)
        if (includes && text_mentions(description, value))
            return true;
    return false;
}

static int report_excluded(struct error *err, const struct metric *metric, struct field *status,
                           const strings *found, const char *sql, const struct rows *values)
{
    struct subject *subject = metric->subject;
    struct arena *arena = subject->arena;
    const char *label = source_label(status->source);
    struct field *field = highest_field(metric, status);
    struct remedy remedy = {
        .summary =
            arena_printf(arena, "leave excluded statuses of %s out of %s", label, metric->column),
        .query = (field ? field : status)->source->owner,
        .bullet = SPEC_FILTERS};
    remedy.bullet_text =
        write_filter(&remedy.patches, metric, status, field ? field : status, found);
    bool same;
    if (compare_changed(&same, err, subject, &remedy.patches) < 0)
        return -1;
    if (same)
        return 0;
    /* A customer's or a product's status says nothing about a sale. */
    bool is_sale = gives_value(metric, status->source) ||
                   name_has_any(arena, label, &metric->domain->entities) ||
                   name_has_any(arena, status->name, &metric->domain->entities);
    bool is_certain = is_sale && !is_meant_to_include(metric, found);
    cJSON *finding = finding_add(subject, is_certain ? fail_in_scope(subject) : STATUS_WARN,
                                 "status-filter", arena_printf(arena, "%s.%s", label, status->name),
                                 "%s includes rows of %s whose %s is '%s'", metric->column, label,
                                 status->name, strings_join(arena, found, "' or '"));
    int64_t excluded = 0, all = 0;
    for (size_t row = 0; row < values->count; row++) {
        all += rows_int(values, row, 1);
        if (rows_text(values, row, 0) && strings_has(found, rows_text(values, row, 0)))
            excluded += rows_int(values, row, 1);
    }
    finding_number(finding, arena_printf(arena, "rows in %s", label), all);
    finding_number(finding, "to exclude", excluded);
    finding_evidence(finding, sql, NULL);
    finding_locate(subject, finding, metric->call->span);
    if (field)
        finding_offer(subject, finding, &remedy);
    return 0;
}

static int check_status(struct error *err, const struct metric *metric, struct field *status)
{
    struct subject *subject = metric->subject;
    struct arena *arena = subject->arena;
    const char *name = sql_plain_name(arena, status->name);
    const char *sql = arena_printf(
        arena,
        "select lower(cast(%s as varchar)) as %s, sum(_n) as row_count from "
        "(select %s, count(*) as _n from %s group by 1) as _statuses group by 1 order by 1",
        name, name, name, status->source->relation->sql);
    const struct rows *values = subject_query(err, subject, sql, STATUS_VALUE_LIMIT);
    if (!values)
        return -1;
    strings found = {0}, near = {0};
    for (size_t row = 0; row < values->count; row++) {
        const char *value = rows_text(values, row, 0);
        if (value && strings_has(&metric->domain->spellings, text_trim(arena, value)))
            vec_push(arena, &found, value);
        else
            vec_each (part, &metric->domain->near_misses)
                if (value && strstr(value, part))
                    strings_add_once(arena, &near, value);
    }
    if (near.count) {
        cJSON *finding = finding_add(subject, STATUS_WARN, "status-near-miss", status->name,
                                     "%s may include rows of %s whose %s is '%s'", metric->column,
                                     source_label(status->source), status->name,
                                     strings_join(arena, &near, "' or '"));
        finding_evidence(finding, sql, NULL);
        finding_locate(subject, finding, metric->call->span);
    }
    return found.count ? report_excluded(err, metric, status, &found, sql, values) : 0;
}

static bool is_status_column(const struct metric *metric, const struct field *field)
{
    vec_each (ending, &metric->domain->status_columns)
        if (name_ends_in(metric->subject->arena, field->name, ending))
            return true;
    return false;
}

static int check_relation(struct error *err, const struct metric *metric, struct source *table)
{
    struct arena *arena = metric->subject->arena;
    vec_each (field, &table->fields) {
        const char *key = arena_printf(arena, "%p %p", (void *)metric->call->query, (void *)field);
        if (!is_status_column(metric, field) || map_get(metric->seen, key) ||
            is_taken_into_account(metric, field))
            continue;
        map_put(arena, metric->seen, key, field);
        if (check_status(err, metric, field) < 0)
            return -1;
    }
    return 0;
}

/* Every relation whose rows reach the aggregate one by one. */
static int check_tables(struct error *err, struct metric *metric, const struct query *query)
{
    int rc = 0;
    vec_each (table, &query->tables) {
        vec_push(metric->subject->arena, &metric->path, table);
        if (table->relation)
            rc = check_relation(err, metric, table);
        else if (table->query && query_keeps_rows(table->query) && metric->path.count < PATH_LIMIT)
            rc = check_tables(err, metric, table->query);
        metric->path.count--;
        if (rc < 0)
            return -1;
    }
    return 0;
}

static bool is_metric(const struct metric *metric)
{
    struct arena *arena = metric->subject->arena;
    const struct expr *call = metric->call,
                      *argument = call->args.count ? call->args.items[0] : NULL;
    if (!query_is_measurable(call->query) ||
        !(expr_is(call, "sum") || expr_is(call, "avg") || expr_is(call, "count")) ||
        name_has_any(arena, metric->column, &metric->domain->inclusive_words))
        return false;
    return name_has_any(arena, metric->column, &metric->domain->metrics) ||
           (argument && argument->field && !expr_is(call, "count") &&
            name_has_any(arena, argument->name, &metric->domain->metrics) &&
            !name_has_any(arena, argument->name, &metric->domain->inclusive_words));
}

static int run(struct error *err, struct subject *subject)
{
    const struct domain *domain = subject->workspace->domain;
    struct map seen = {0};
    if (!domain || !domain->spellings.count) {
        finding_add(subject, STATUS_NA, "no-domain", NULL,
                    "no domain with statuses to exclude was named");
        return 0;
    }
    vec_each (output, &subject->sql->root->outputs) {
        struct lineage lineage = lineage_of_output(subject->arena, output);
        vec_each (expr, &lineage.exprs) {
            struct metric metric = {subject, domain, output->name, expr, .seen = &seen};
            if (is_metric(&metric) && check_tables(err, &metric, expr->query) < 0)
                return -1;
        }
    }
    return 0;
}

const struct check check_status_filter = {
    .id = "value.3",
    .title = "status filter",
    .purpose = "A metric such as revenue leaves out the statuses that its domain excludes.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
