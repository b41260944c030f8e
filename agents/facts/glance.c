#include "agents/facts/glance.h"

#include <string.h>

#include "agents/findings/finding.h"
#include "lib/base/text.h"

enum { GLANCE_ROWS = 256, SAMPLE_VALUE_LIMIT = 200 };

/* Text that is equal whenever the warehouse, under any collation, may hold two values equal.
 * NULL where text cannot tell. */
static const char *equality_key(struct arena *arena, enum type_family family, const char *value)
{
    if (family == TYPE_INTEGER || family == TYPE_BOOLEAN || family == TYPE_DATE ||
        family == TYPE_TIMESTAMP)
        return value;
    for (const char *c = value; *c; c++)
        if (*c & 0x80)
            return NULL;
    return family == TYPE_TEXT ? text_lower(arena, text_trim(arena, value)) : NULL;
}

static bool is_ordinary(enum type_family family, const char *value)
{
    if (family != TYPE_DATE && family != TYPE_TIMESTAMP)
        return *value != '-';
    return strcmp(value, "1901") > 0 && strcmp(value, "2099") < 0 &&
           strspn(value, "0123456789") == 4 && !strstr(value, "BC");
}

static struct column_glance look_at(struct arena *arena, const struct rows *rows, size_t column,
                                    enum type_family family, bool is_whole)
{
    struct column_glance seen = {ALL_NULL, is_whole, is_whole, is_whole};
    struct map values = {0};
    const char *first = NULL;
    for (size_t row = 0; row < rows->count; row++) {
        const char *value = rows_text(rows, row, column);
        seen.has_no_null &= value != NULL;
        if (!value)
            continue;
        first = first ? first : value;
        if (seen.variety != SEVERAL_VALUES)
            seen.variety = text_equal(value, first) ? ONE_VALUE : SEVERAL_VALUES;
        seen.is_ordinary = seen.is_ordinary && is_ordinary(family, value);
        const char *key = seen.is_unique ? equality_key(arena, family, value) : NULL;
        if ((seen.is_unique = key && !map_get(&values, key)))
            map_put(arena, &values, key, value);
    }
    return seen;
}

static const struct rows *keep_sample(struct arena *kept, const struct rows *rows,
                                      const columns *list)
{
    struct rows *sample = NEW(kept, struct rows);
    sample->columns = *list;
    sample->count = rows->count < SAMPLE_ROWS ? rows->count : SAMPLE_ROWS;
    sample->values = NEW_ARRAY(kept, const char *, sample->count * list->count);
    for (size_t i = 0; i < sample->count * list->count; i++) {
        const char *value = rows_text(rows, i / list->count, i % list->count);
        sample->values[i] =
            value ? arena_strdup(kept, text_shorten(kept, value, SAMPLE_VALUE_LIMIT)) : NULL;
    }
    return sample;
}

static const struct glance *take_glance(struct error *err, struct arena *kept, struct db *db,
                                        const char *from, const columns *list)
{
    struct arena *arena = arena_new();
    const struct rows *rows = db_query(
        err, arena, db, arena_printf(arena, "select * from %s limit %d", from, GLANCE_ROWS + 1),
        GLANCE_ROWS);
    struct glance *glance = rows ? NEW(kept, struct glance) : NULL;
    if (glance) {
        struct column_glance *seen = NEW_ARRAY(kept, struct column_glance, list->count);
        *glance = (struct glance){!rows->truncated, (int64_t)rows->count, seen,
                                  keep_sample(kept, rows, list)};
        vec_each (column, list)
            seen[column_index] =
                look_at(arena, rows, column_index, type_family_of(column.type), glance->is_whole);
    }
    arena_free(arena);
    return glance;
}

const struct glance *glance_relation(struct error *err, struct workspace *workspace,
                                     const struct relation *relation)
{
    const struct glance *glance = map_get(&workspace->glances, relation->sql);
    if (glance || !(glance = take_glance(err, workspace->arena, workspace->db, relation->sql,
                                         &relation->columns)))
        return glance;
    map_put(workspace->arena, &workspace->glances, relation->sql, glance);
    if (glance->is_whole)
        workspace_remember_rows(workspace, relation, glance->rows);
    return glance;
}

const struct glance *glance_model(struct error *err, struct subject *subject)
{
    if (subject->relation)
        return glance_relation(err, subject->workspace, subject->relation);
    if (!subject->glance && subject_columns(err, subject))
        subject->glance =
            take_glance(err, subject->arena, subject->db, subject->from, &subject->columns);
    return subject->glance;
}

struct column_glance glance_column(struct subject *subject, const char *name)
{
    struct error ignored; /* the caller's own query then meets the failure, and reports it */
    const struct glance *glance = glance_model(&ignored, subject);
    int index = glance ? columns_find(&glance->sample->columns, name) : -1;
    return index < 0 ? (struct column_glance){0} : glance->columns[index];
}
