/* value.3: a metric such as revenue leaves out the statuses that its domain excludes. */
#include "agents/value_verifier/status_filter.h"

#include <string.h>

#include "agents/facts/compare.h"
#include "agents/facts/keys.h"
#include "agents/facts/naming.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

#define INCLUDES "{} includes rows of {} whose {}"
static const struct kind includes = {"status-filter", STATUS_FAIL, INCLUDES, .grade = GRADE_PROVEN},
                         may_belong = {"status-filter", STATUS_WARN, .message = INCLUDES},
                         near_miss = {"status-near-miss", STATUS_WARN,
                                      .message = "{} may include rows of {} whose {}"};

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
    vec_each (key, &query->keys)
        vec_push(arena, &grouped, key->field);
    vec_each (output, &query->outputs)
        vec_push(arena, &grouped, output->field);
    key_list keys = keys_of_source(&metric->subject->keys, table);
    bool is_by_key = false;
    vec_each (field, &grouped) {
        const char *name = field ? field_origin(field)->name : "";
        if (text_equal_nocase(name, "id") && field_origin(field)->source != table)
            continue;
        vec_each (key, &keys)
            is_by_key |=
                key.fields.count == 1 && text_equal_nocase(key.fields.items[0]->name, name);
        const char *thing = name_identified(arena, metric->subject->workspace->words, name);
        is_by_key |= !keys.count && thing && name_ends_in(arena, source_label(table), thing);
    }
    return is_by_key && !metric_calls_above(metric).count;
}

struct tally {
    int64_t rows, excluded;
    strings near_misses;
    const char *sql;
};

static cJSON *report(const struct exclusion *exclusion, const struct kind *kind,
                     const strings *values, const struct tally *tally)
{
    const struct metric *metric = exclusion->metric;
    struct arena *arena = metric->subject->arena;
    const char *label = source_label(exclusion->status->source), *name = exclusion->status->name;
    cJSON *finding =
        FINDING(metric->subject, kind, arena_printf(arena, "%s.%s", label, name),
                metric->call->span, metric->output->name, label,
                arena_printf(arena, "%s is '%s'", name, strings_join(arena, values, "' or '")));
    finding_evidence(finding, tally->sql, NULL);
    return finding;
}

static void report_excluded(const struct exclusion *exclusion, const struct tally *tally)
{
    struct subject *subject = exclusion->metric->subject;
    struct remedy remedy;
    bool has_remedy = exclusion_remedy(&remedy, exclusion);
    patches without = exclusion_drop_rows(exclusion);
    if (same_rows_with(subject, has_remedy ? &remedy.patches : &without) != NO)
        return;
    const char *doubt = "The table holds no other rows.";
    enum answer is_doubtful =
        tally->excluded < tally->rows ? exclusion_is_doubtful(&doubt, exclusion) : YES;
    if (is_doubtful == UNKNOWN)
        return;
    cJSON *finding =
        report(exclusion, is_doubtful == YES ? &may_belong : &includes, &exclusion->found, tally);
    finding_number(
        finding,
        arena_printf(subject->arena, "rows in %s", source_label(exclusion->status->source)),
        tally->rows);
    finding_number(finding, "to exclude", tally->excluded);
    finding_weight(finding, tally->excluded, tally->rows);
    if (is_doubtful == YES || !has_remedy)
        finding_hint(finding, is_doubtful == YES
                                  ? doubt
                                  : "Filter this aggregate, and any total that it is divided by. "
                                    "An earlier filter would change other values.");
    if (has_remedy && (is_doubtful == NO || tally->excluded < tally->rows))
        finding_offer(subject, finding, &remedy);
}

static void check_status(const struct metric *metric, struct field *status)
{
    const struct speller *speller = metric->subject->speller;
    struct arena *arena = metric->subject->arena;
    struct exclusion exclusion = {.metric = metric, .status = status};
    struct tally tally = {.sql = SPELL(speller, VALUE_COUNTS, spell_name(speller, status->name),
                                       status->source->relation->sql)};
    const struct rows *values =
        probe_sample(metric->subject->prober, tally.sql, STATUS_VALUE_LIMIT);
    for (size_t row = 0; values && row < values->count; row++) {
        const char *value = rows_text(values, row, 0);
        tally.rows += rows_int(values, row, 1);
        if (value && strings_has(&metric->domain->spellings, text_trim(arena, value))) {
            vec_push(arena, &exclusion.found, value);
            tally.excluded += rows_int(values, row, 1);
            continue;
        }
        vec_each (part, &metric->domain->near_misses)
            if (value && strstr(value, part))
                strings_add_once(arena, &tally.near_misses, value);
    }
    if (tally.near_misses.count)
        report(&exclusion, &near_miss, &tally.near_misses, &tally);
    if (exclusion.found.count)
        report_excluded(&exclusion, &tally);
}

/* `seen` has each status that has been judged for a query. */
static void check_relation(const struct metric *metric, struct source *table, struct map *seen)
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
        check_status(metric, field);
    }
}

/* Every relation whose rows reach the aggregate one by one. */
static void check_tables(struct metric *metric, const struct query *query, struct map *seen)
{
    const char *visit =
        arena_printf(metric->subject->arena, "%p %p", (void *)metric->call, (const void *)query);
    if (map_get(seen, visit) || metric->path.count == PATH_LIMIT)
        return;
    map_put(metric->subject->arena, seen, visit, query);
    vec_each (branch, &query->branches)
        if (text_equal(query->set_operator, "union"))
            check_tables(metric, branch, seen);
    if (metric->path.count && !query_keeps_rows(query))
        return;
    vec_each (table, &query->tables) {
        vec_push(metric->subject->arena, &metric->path, table);
        if (table->relation)
            check_relation(metric, table, seen);
        else if (table->query)
            check_tables(metric, table->query, seen);
        metric->path.count--;
    }
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    const struct domain *domain = subject->workspace->domain;
    if (!domain || !domain->spellings.count) {
        finding_add(subject, STATUS_NA, "no-domain", NULL,
                    "no domain with statuses to exclude was named");
        return 0;
    }
    metrics list = metrics_of(subject);
    struct map seen = {0};
    vec_each (metric, &list)
        check_tables(&metric, metric.call->query, &seen);
    return 0;
}

const struct check check_status_filter = {
    .id = "value.3",
    .title = "status filter",
    .purpose = "A metric such as revenue leaves out the statuses that its domain excludes.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
