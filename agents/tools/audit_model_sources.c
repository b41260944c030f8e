#include "agents/tools/audit_model_sources.h"

#include <math.h>

#include "agents/tools/tools.h"
#include "lib/base/buf.h"

enum { SECOND_LOOK_ROWS = 2048, COLUMNS_PER_STATEMENT = 500 };

/* MIN, MAX and DISTINCT are not defined for every type on every warehouse. */
static const char *comparable(struct arena *arena, const struct column *column)
{
    enum type_family family = column->type ? type_family_of(column->type) : TYPE_UNKNOWN;
    const char *name = sql_quote_name(arena, column->name);
    bool is_ordered = family >= TYPE_TEXT && family <= TYPE_TIMESTAMP && family != TYPE_BOOLEAN;
    return is_ordered ? name : arena_printf(arena, "cast(%s as varchar)", name);
}

/* Counts the rows, and looks again at each column that has not shown several values yet. */
static int measure(int64_t *count, enum variety *varieties, struct error *err, struct arena *arena,
                   struct db *db, const char *from, const columns *list)
{
    struct buf sql = buf_new(arena);
    buf_add(&sql, "select count(*)");
    vec_each (column, list) {
        const char *value = comparable(arena, &column);
        if (varieties[column_index] != SEVERAL_VALUES)
            buf_printf(&sql, ", min(%s) <> max(%s)", value, value);
    }
    buf_printf(&sql, " from %s", from);
    const struct rows *rows = db_query(err, arena, db, sql.text, 1);
    if (!rows)
        return -1;
    *count = rows_int(rows, 0, 0);
    for (size_t i = 0, cell = 1; i < list->count; i++) {
        if (varieties[i] == SEVERAL_VALUES)
            continue;
        const char *differ = rows_text(rows, 0, cell++);
        varieties[i] = !differ ? ALL_NULL : *differ == 't' ? SEVERAL_VALUES : ONE_VALUE;
    }
    return 0;
}

/* Each look is wider than the last, and takes only the columns that are still in doubt. */
static const struct profile *take_profile(struct error *err, struct arena *kept, struct db *db,
                                          const char *from, const struct glance *glance)
{
    if (!glance)
        return NULL;
    const columns *list = &glance->sample->columns;
    enum variety *varieties = NEW_ARRAY(kept, enum variety, list->count);
    struct profile *profile = NEW(kept, struct profile);
    *profile = (struct profile){glance->rows, varieties};
    bool has_doubt = false;
    for (size_t i = 0; i < list->count; i++)
        has_doubt |= (varieties[i] = glance->columns[i].variety) != SEVERAL_VALUES;
    if (glance->is_whole)
        return profile;
    struct arena *arena = arena_new();
    const char *first =
        arena_printf(arena, "(select * from %s limit %d) as _first", from, SECOND_LOOK_ROWS);
    int rc = has_doubt ? measure(&profile->rows, varieties, err, arena, db, first, list) : 0;
    if (rc == 0 && (!has_doubt || profile->rows == SECOND_LOOK_ROWS))
        rc = measure(&profile->rows, varieties, err, arena, db, from, list);
    arena_free(arena);
    return rc < 0 ? NULL : profile;
}

const struct profile *profile_relation(struct error *err, struct workspace *workspace,
                                       const struct relation *relation)
{
    const struct profile *profile = map_get(&workspace->profiles, relation->sql);
    if (!profile && (profile = take_profile(err, workspace->arena, workspace->db, relation->sql,
                                            glance_relation(err, workspace, relation)))) {
        map_put(workspace->arena, &workspace->profiles, relation->sql, profile);
        workspace_remember_rows(workspace, relation, profile->rows);
    }
    return profile;
}

const struct profile *profile_model(struct error *err, struct subject *subject)
{
    if (!subject->profile)
        subject->profile = subject->relation
                               ? profile_relation(err, subject->workspace, subject->relation)
                               : take_profile(err, subject->arena, subject->db, subject->from,
                                              glance_model(err, subject));
    return subject->profile;
}

static cJSON *ratio_number(int64_t part, int64_t whole)
{
    return cJSON_CreateNumber(round(1e4 * (double)part / (double)whole) / 1e4);
}

static int put_sources(cJSON *result, struct error *err, struct subject *subject, int64_t rows)
{
    cJSON *list = json_put_array(result, "sources");
    dbt_nodes upstreams = upstream_relations(subject->arena, subject->node);
    vec_each (upstream, &upstreams) {
        const struct relation *relation = workspace_relation(subject->workspace, upstream);
        int64_t count;
        cJSON *entry = json_put_object(list, NULL);
        json_put_text(entry, "name", upstream->name);
        if (!relation)
            continue;
        if (workspace_row_count(&count, err, subject->workspace, relation) < 0)
            return -1;
        json_put_int(entry, "rows", count);
        if (count)
            json_put(entry, "ratio", ratio_number(rows, count));
    }
    return 0;
}

static int put_columns(cJSON *result, struct error *err, struct subject *subject, int64_t rows)
{
    struct arena *arena = subject->arena;
    const columns *list = subject_columns(err, subject);
    for (size_t first = 0; list && first < list->count; first += COLUMNS_PER_STATEMENT) {
        struct buf items = buf_new(arena);
        size_t end = first + COLUMNS_PER_STATEMENT < list->count ? first + COLUMNS_PER_STATEMENT
                                                                 : list->count;
        for (size_t i = first; i < end; i++) {
            const char *value = comparable(arena, &list->items[i]);
            buf_separate(&items, ", ");
            buf_printf(&items, "count(distinct %s), count(%s)", value, value);
        }
        const struct rows *counts = subject_query(
            err, subject, arena_printf(arena, "select %s from %s", items.text, subject->from), 1);
        if (!counts)
            return -1;
        for (size_t i = first; i < end; i++) {
            cJSON *entry = json_put_object(json_list(result, "columns"), NULL);
            json_put_text(entry, "name", list->items[i].name);
            json_put_int(entry, "distinct", rows_int(counts, 0, 2 * (i - first)));
            if (rows)
                json_put(entry, "null_fraction",
                         ratio_number(rows - rows_int(counts, 0, 2 * (i - first) + 1), rows));
        }
    }
    return list ? 0 : -1;
}

static int run(cJSON *result, struct error *err, struct arena *arena, struct workspace *workspace,
               struct subject *subject, const cJSON *arguments)
{
    (void)arena, (void)workspace;
    const struct profile *profile = profile_model(err, subject);
    if (!profile)
        return -1;
    json_put_int(result, "rows", profile->rows);
    if (put_sources(result, err, subject, profile->rows) < 0)
        return -1;
    return json_true(arguments, "sample_nulls") ? put_columns(result, err, subject, profile->rows)
                                                : 0;
}

const struct tool tool_audit_model_sources = {
    .name = "audit_model_sources",
    .description = "Count a model's rows and those of each table that it reads, with their ratio. "
                   "With sample_nulls, also give each column's distinct count and NULL fraction.",
    .schema = MODEL_TOOL_SCHEMA(",\"sample_nulls\":{\"type\":\"boolean\",\"description\":"
                                "\"Also profile every column\"}"),
    .run = run,
};
