/* value.1: look at the rows themselves. */
#include <inttypes.h>

#include "agents/facts/glance.h"
#include "agents/facts/naming.h"
#include "agents/findings/check.h"
#include "agents/runtime/base_version.h"
#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"

enum { SIBLINGS_COMPARED = 3, SIBLINGS_CONSIDERED = 50, ROWS_COMPARED = 2048 };

/* What makes one row suspect, in one column. */
struct suspicion {
    enum status status;
    const char *kind, *column, *condition, *problem;
};
typedef VEC(struct suspicion) suspicions;

static const char *implausible_date(struct arena *arena, const char *column)
{
    return arena_printf(
        arena,
        "(%s < '1900-01-01' or %s >= '2100-01-01') and %s between '0001-01-02' and '9998-12-31' "
        "and cast(%s as date) not in ('1753-01-01', '1899-12-30', '1899-12-31', '2100-01-01', "
        "'2199-12-31', '2999-01-01', '2999-12-31', '3000-01-01', '4712-12-31')",
        column, column, column, column);
}

/* The grain, or another column that must be unique in every row, such as a natural key. */
static bool is_in_a_key(const struct dbt_node *node, const char *column)
{
    const struct dbt_key *grain = dbt_node_grain(node);
    vec_each (key, &node->keys)
        if (key.columns.count == 1 && !key.where && !key.lenient &&
            text_equal_nocase(key.columns.items[0], column))
            return true;
    return grain && strings_has_nocase(&grain->columns, column);
}

static suspicions list_suspicions(struct subject *subject, const struct glance *glance)
{
    const columns *list = &glance->sample->columns;
    struct arena *arena = subject->arena;
    const struct domain *domain = subject->workspace->domain;
    suspicions found = {0};
    vec_each (column, list) {
        const char *name = sql_plain_name(arena, column.name);
        enum type_family family = type_family_of(column.type);
        struct column_glance seen = glance->columns[column_index];
        if (!seen.has_no_null && is_in_a_key(subject->node, column.name))
            vec_push(arena, &found,
                     (struct suspicion){STATUS_FAIL, "null-key", column.name,
                                        arena_printf(arena, "%s is null", name),
                                        "is in the declared key, and is NULL"});
        if (seen.is_ordinary)
            continue;
        if (family == TYPE_DATE || family == TYPE_TIMESTAMP)
            vec_push(arena, &found,
                     (struct suspicion){STATUS_WARN, "implausible-date", column.name,
                                        implausible_date(arena, name),
                                        "is before 1900 or after 2099"});
        if (type_family_is_number(family) && domain &&
            name_has_any(arena, column.name, &domain->metrics) &&
            !name_has_any(arena, column.name, &domain->may_be_negative))
            vec_push(arena, &found,
                     (struct suspicion){STATUS_INFO, "negative-metric", column.name,
                                        arena_printf(arena, "%s < 0", name), "is negative"});
    }
    return found;
}

/* A filter of its own lets a table's block statistics answer without a scan. A view is run once. */
static const char *suspicions_query(struct subject *subject, const suspicions *list)
{
    bool filters_apart =
        subject->relation && !subject->relation->is_view && subject->db->dialect->skips_blocks;
    struct buf items = buf_new(subject->arena);
    vec_each (suspicion, list) {
        buf_separate(&items, ", ");
        if (filters_apart)
            buf_printf(&items, "(select count(*) from %s where %s)", subject->from,
                       suspicion.condition);
        else
            buf_printf(&items, "count(case when %s then 1 end)", suspicion.condition);
    }
    if (!filters_apart)
        buf_printf(&items, " from %s", subject->from);
    return arena_printf(subject->arena, "select %s", items.text);
}

static bool has_total_rows(struct subject *subject)
{
    struct error ignored;
    const struct sql *sql = subject->code ? subject_sql(&ignored, subject) : NULL;
    for (size_t i = 0; sql && i < sql->queries.count; i++)
        if (sql->queries.items[i]->is_live && sql->queries.items[i]->has_grouping_sets)
            return true;
    return false;
}

static bool has_other_id(struct subject *subject, const char *column)
{
    struct error ignored; /* the glance has read these columns */
    const char *first = subject_columns(&ignored, subject)->items[0].name;
    int64_t repeats;
    return !text_equal_nocase(first, column) && name_is_id(first) &&
           subject_number(
               &repeats, &ignored, subject,
               arena_printf(subject->arena, "select count(*) - count(distinct %s) from %s",
                            sql_quote_name(subject->arena, first), subject->from)) == 0 &&
           !repeats;
}

/* Whether it is the edit that brought the NULLs. */
static bool was_always_filled(struct subject *subject, const char *column)
{
    struct error ignored; /* a base that does not run, or lacks the column, shows nothing */
    bool has_base = subject->change == DBT_MODIFIED && subject->code;
    const struct sql *base = has_base ? subject_base_sql(&ignored, subject) : NULL;
    int64_t nulls;
    return base &&
           subject_number(&nulls, &ignored, subject,
                          arena_printf(subject->arena,
                                       "select count(*) from (%s\n) as _base where %s is null",
                                       cut_changed(subject->arena, base, NULL),
                                       sql_quote_name(subject->arena, column))) == 0 &&
           !nulls;
}

/* NULL is an ordinary value in one part of a wider key, such as an unknown region, in the total of
 * a ROLLUP, and in a column that is only unique where it is filled in. */
static bool null_may_be_meant(struct subject *subject, const char *column)
{
    const struct dbt_key *grain = dbt_node_grain(subject->node);
    const struct dbt_column *declared = dbt_node_column(subject->node, column);
    if (declared && declared->not_null)
        return false;
    if (!grain || !strings_has_nocase(&grain->columns, column))
        return !was_always_filled(subject, column);
    return !grain->not_null &&
           (grain->columns.count > 1 || has_total_rows(subject) ||
            (has_other_id(subject, column) && !was_always_filled(subject, column)));
}

static int check_suspicions(struct error *err, struct subject *subject, const suspicions *list)
{
    struct arena *arena = subject->arena;
    const struct rows *counts = subject_query(err, subject, suspicions_query(subject, list), 1);
    if (!counts)
        return -1;
    vec_each (suspicion, list) {
        int64_t count = rows_int(counts, 0, suspicion_index);
        if (!count)
            continue;
        const char *sql =
            arena_printf(arena, "select * from %s where %s", subject->from, suspicion.condition);
        const struct rows *sample = subject_query(
            err, subject, arena_printf(arena, "%s limit %d", sql, SAMPLE_ROWS), SAMPLE_ROWS);
        if (!sample)
            return -1;
        if (suspicion.status == STATUS_FAIL && null_may_be_meant(subject, suspicion.column))
            suspicion.status = STATUS_WARN;
        cJSON *finding = finding_add(subject, suspicion.status, suspicion.kind, suspicion.column,
                                     "%s %s in %" PRId64 " row%s", suspicion.column,
                                     suspicion.problem, count, count == 1 ? "" : "s");
        finding_evidence(finding, sql, sample);
        finding_is_symptom(finding);
    }
    return 0;
}

static const struct relation *sibling_table(struct subject *subject, const struct dbt_node *sibling,
                                            const char *key)
{
    const struct dbt_key *grain = dbt_node_grain(sibling);
    if (sibling == subject->node || sibling->kind != DBT_MODEL || !grain ||
        grain->columns.count != 1 || !text_equal_nocase(grain->columns.items[0], key))
        return NULL;
    return workspace_relation(subject->workspace, sibling);
}

static bool is_comparable(const columns *list, const struct column *column)
{
    int index = columns_find(list, column->name);
    enum type_family family = type_family_of(column->type);
    return index >= 0 && family == type_family_of(list->items[index].type) &&
           (family == TYPE_TEXT || family == TYPE_INTEGER || family == TYPE_DECIMAL ||
            family == TYPE_BOOLEAN || family == TYPE_DATE);
}

static int compare_with_sibling(struct error *err, struct subject *subject, const columns *list,
                                const struct relation *sibling, const struct column *key)
{
    struct arena *arena = subject->arena;
    strings shared = {0}, items = {0};
    vec_each (column, list) {
        if (text_equal(column.name, key->name) || !is_comparable(&sibling->columns, &column))
            continue;
        const char *name = sql_plain_name(arena, column.name);
        vec_push(arena, &shared, column.name);
        vec_push(arena, &items,
                 arena_printf(arena, "count(case when own.%s <> other.%s then 1 end) as %s", name,
                              name, name));
    }
    if (!shared.count || !is_comparable(&sibling->columns, key))
        return 0;
    const char *sql = arena_printf(
        arena, "select %s from (select * from %s limit %d) as own join %s as other using (%s)",
        strings_join(arena, &items, ", "), subject->from, ROWS_COMPARED, sibling->sql,
        sql_plain_name(arena, key->name));
    const struct rows *counts = subject_query(err, subject, sql, 1);
    if (!counts)
        return -1;
    vec_each (name, &shared)
        if (rows_int(counts, 0, name_index))
            finding_evidence(finding_add(subject, STATUS_WARN, "contradicts-sibling", name,
                                         "%s differs from %s's for %" PRId64 " values of %s", name,
                                         sibling->name, rows_int(counts, 0, name_index), key->name),
                             sql, NULL);
    return 0;
}

static int check_siblings(struct error *err, struct subject *subject, const columns *list)
{
    const struct dbt_key *grain = dbt_node_grain(subject->node);
    int key = grain && grain->columns.count == 1 ? columns_find(list, grain->columns.items[0]) : -1;
    strings compared = {0};
    vec_each (parent, &subject->node->parents) {
        vec_each (sibling, &parent->children) {
            if (key < 0 || compared.count == SIBLINGS_COMPARED ||
                sibling_index == SIBLINGS_CONSIDERED)
                break;
            const struct relation *table = sibling_table(subject, sibling, list->items[key].name);
            if (!table || strings_has(&compared, sibling->id))
                continue;
            vec_push(subject->arena, &compared, sibling->id);
            /* A sibling that cannot be read is reported as its own fault, not as this model's. */
            if (compare_with_sibling(err, subject, list, table, &list->items[key]) < 0)
                finding_add(subject, STATUS_INFO, "sibling-unreadable", sibling->name,
                            "it could not be compared with %s", sibling->name);
        }
    }
    return 0;
}

static int run(struct error *err, struct subject *subject)
{
    const struct glance *glance = glance_model(err, subject);
    if (!glance || !glance->rows)
        return glance ? 0 : -1;
    finding_evidence(finding_add(subject, STATUS_PASS, "sample", NULL, "the first rows"), NULL,
                     glance->sample);
    suspicions suspected = list_suspicions(subject, glance);
    if (suspected.count && check_suspicions(err, subject, &suspected) < 0)
        return -1;
    return check_siblings(err, subject, &glance->sample->columns);
}

const struct check check_spot_check = {
    .id = "value.1",
    .title = "spot check",
    .purpose = "Keys are present, dates are plausible, and sibling models agree.",
    .needs = NEEDS_TABLE,
    .run = run,
};
