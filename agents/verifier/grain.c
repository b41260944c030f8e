/* Each key that the project declares for the model is unique. */
#include <inttypes.h>

#include "agents/facts/glance.h"
#include "agents/verifier/rows.h"
#include "lib/base/text.h"

enum { LARGE_TABLE_ROWS = 100 * 1000, BITMAP_MAX_BITS_PER_ROW = 16 };

/* A bitmap proves a dense integer key unique at a fraction of a hash table's cost. */
static bool is_unique_by_bitmap(struct subject *subject, const struct column *column, int64_t rows)
{
    struct arena *arena = subject->arena;
    const struct dialect *dialect = subject->db->dialect;
    struct error ignored; /* the general query follows, and gives the verdict or the error */
    if (!dialect->count_dense || rows < LARGE_TABLE_ROWS ||
        type_family_of(column->type) != TYPE_INTEGER)
        return false;
    const char *name = sql_quote_name(arena, column->name);
    const struct rows *range = subject_query(
        &ignored, subject,
        arena_printf(arena, "select min(%s), max(%s) from %s", name, name, subject->from), 1);
    if (!range)
        return false;
    int64_t low = rows_int(range, 0, 0), high = rows_int(range, 0, 1), repeats;
    return (double)high - (double)low < (double)rows * BITMAP_MAX_BITS_PER_ROW &&
           subject_number(&repeats, &ignored, subject,
                          arena_printf(arena, "select count(%s) - %s from %s", name,
                                       dialect->count_dense(arena, name, low, high),
                                       subject->from)) == 0 &&
           !repeats;
}

static bool is_unique_by_hash(struct subject *subject, const strings *values, int64_t rows)
{
    return rows >= LARGE_TABLE_ROWS &&
           db_proves_distinct(subject->arena, subject->db, values, subject->from, rows);
}

static const char *duplicates_query(struct subject *subject, const struct dbt_key *key,
                                    const strings *values)
{
    struct arena *arena = subject->arena;
    const char *list = strings_join(arena, values, ", "), *from = subject->from;
    strings conditions = {0};
    if (key->where)
        vec_push(arena, &conditions, arena_printf(arena, "(%s)", key->where));
    /* dbt's test of one column, like a constraint, lets NULL repeat. Its test of several does not.
     */
    if (key->origin != DBT_KEY_COMBINATION)
        vec_each (value, values)
            vec_push(arena, &conditions, arena_printf(arena, "(%s) is not null", value));
    if (conditions.count)
        from = arena_printf(arena, "%s where %s", from, strings_join(arena, &conditions, " and "));
    return arena_printf(arena,
                        "select %s, count(*) as copies from %s group by %s having count(*) > 1",
                        list, from, list);
}

static const char *incremental_strategy(struct subject *subject)
{
    return json_text(dbt_node_config(subject->arena, subject->node), "incremental_strategy");
}

/* With no strategy dbt deletes and inserts, so unique_key may name a day or a parent whose rows are
 * replaced together. A date, or another key of the model's, points to that. */
static bool may_name_a_group(struct subject *subject, const struct dbt_key *key,
                             const struct column *last)
{
    enum type_family family = last ? type_family_of(last->type) : TYPE_UNKNOWN;
    return key->origin == DBT_KEY_CONFIG && !incremental_strategy(subject) &&
           (subject->node->keys.count > 1 ||
            (key->columns.count == 1 && (family == TYPE_DATE || family == TYPE_TIMESTAMP)));
}

static int check_key(struct error *err, struct subject *subject, const struct dbt_key *key,
                     int64_t rows)
{
    struct arena *arena = subject->arena;
    const columns *list = subject_columns(err, subject);
    strings values = {0};
    int index = -1;
    vec_each (name, &key->columns) {
        index = columns_find(list, name);
        if (index < 0 && !key->is_expression)
            return 0; /* structure.2 reports the missing column */
        struct column_glance seen = glance_column(subject, name);
        if (seen.is_unique && (seen.has_no_null || key->origin != DBT_KEY_COMBINATION))
            return 0;
        vec_push(arena, &values, index < 0 ? name : sql_plain_name(arena, list->items[index].name));
    }
    if ((values.count == 1 && index >= 0 &&
         is_unique_by_bitmap(subject, &list->items[index], rows)) ||
        (!key->where && is_unique_by_hash(subject, &values, rows)))
        return 0;
    const char *sql = duplicates_query(subject, key, &values);
    const struct rows *sample = subject_query(
        err, subject, arena_printf(arena, "%s limit %d", sql, SAMPLE_ROWS), SAMPLE_ROWS);
    if (!sample || !sample->count)
        return sample ? 0 : -1;
    const struct rows *totals = subject_query(
        err, subject, arena_printf(arena, "select count(*), sum(copies) from (%s) as _keys", sql),
        1);
    if (!totals)
        return -1;
    const char *names = strings_join(arena, &key->columns, ", ");
    bool is_doubtful =
        key->lenient || may_name_a_group(subject, key, index < 0 ? NULL : &list->items[index]);
    cJSON *finding =
        finding_add(subject, is_doubtful ? STATUS_WARN : STATUS_FAIL, "grain", names,
                    "%s should be unique, by its %s, and %" PRId64 " of its values repeat", names,
                    dbt_key_origin_name(key->origin), rows_int(totals, 0, 0));
    finding_number(finding, "rows", rows);
    finding_number(finding, "rows with a repeated key", rows_int(totals, 0, 1));
    finding_evidence(finding, sql, sample);
    finding_hint(finding, "Aggregate the many side to this key before joining it.");
    finding_is_symptom(finding);
    return 0;
}

int check_grain(struct error *err, struct subject *subject, int64_t rows)
{
    struct arena *arena = subject->arena;
    strings checked = {0};
    vec_each (key, &subject->node->keys) {
        /* With delete+insert, unique_key names a partition to replace, which has many rows. */
        if (key.origin == DBT_KEY_CONFIG &&
            text_equal(incremental_strategy(subject), "delete+insert"))
            continue;
        const char *identity = arena_printf(arena, "%s %s", strings_join(arena, &key.columns, ","),
                                            key.where ? key.where : "");
        if (rows < 2 || strings_has_nocase(&checked, identity))
            continue;
        vec_push(arena, &checked, identity);
        size_t found = json_count(subject->findings);
        if (check_key(err, subject, &key, rows) < 0)
            return -1;
        if (key.test && json_count(subject->findings) == found)
            vec_push(arena, &subject->clean_tests, key.test->id);
    }
    return 0;
}
