#include "agents/facts/glance.h"

#include <string.h>

#include "lib/base/text.h"

enum { GLANCE_ROWS = 256, SAMPLE_ROWS = 5, KEPT_ROWS = 32 };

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
    if (!type_family_is_moment(family))
        return *value != '-';
    return strcmp(value, "1901") > 0 && strcmp(value, "2099") < 0 &&
           strspn(value, "0123456789") == 4 && !strstr(value, "BC");
}

static struct column_glance look_at(struct arena *arena, const struct rows *rows, size_t column,
                                    enum type_family family, bool is_whole)
{
    struct column_glance seen = {ALL_NULL, is_whole, is_whole, is_whole,
                                 is_whole, is_whole, false,    false};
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
        seen.is_settled &= strlen(value) < SAMPLE_VALUE_BYTES;
        seen.is_ordinary = seen.is_ordinary && is_ordinary(family, value);
        seen.is_finite &= family != TYPE_FLOAT || !strpbrk(value, "nN");
        const char *key =
            seen.is_unique || family == TYPE_TEXT ? equality_key(arena, family, value) : NULL;
        const char *earlier = key ? map_get(&values, key) : NULL;
        seen.is_unique &= key && !earlier;
        seen.has_blank |= key && !*key;
        seen.has_respelling |= earlier && !text_equal(earlier, value);
        if (key && !earlier)
            map_put(arena, &values, key, value);
    }
    seen.is_settled |= seen.variety == SEVERAL_VALUES;
    return seen;
}

static struct rows *keep_rows(struct arena *kept, const struct rows *rows, const columns *list,
                              size_t count)
{
    struct rows *sample = NEW(kept, struct rows);
    vec_each (column, list)
        vec_push(kept, &sample->columns,
                 (struct column){arena_strdup(kept, column.name), arena_strdup(kept, column.type)});
    sample->count = count;
    sample->values = NEW_ARRAY(kept, const char *, sample->count * list->count);
    for (size_t i = 0; i < sample->count * list->count; i++)
        sample->values[i] = arena_strdup(kept, rows_text(rows, i / list->count, i % list->count));
    return sample;
}

const struct rows *glance_rows(struct subject *subject, const char *from)
{
    const struct speller *speller = subject->speller;
    return probe_sample(subject->prober,
                        SPELL(speller, GLANCE, from, spell_number(speller, GLANCE_ROWS + 1)),
                        GLANCE_ROWS);
}

static void forget_rows(void *glance)
{
    ((struct glance *)glance)->all = NULL;
}

const struct glance *glance_table(struct subject *subject, const char *from, const columns *list)
{
    struct arena *kept = subject->workspace->arena;
    struct glance *glance = from ? map_get(&subject->workspace->glances, from) : NULL;
    const struct rows *rows = glance ? NULL : glance_rows(subject, from);
    if (!rows || !list)
        return glance;
    struct arena *scratch = arena_new();
    struct column_glance *seen = NEW_ARRAY(kept, struct column_glance, list->count);
    vec_each (column, list)
        seen[column_index] =
            look_at(scratch, rows, column_index, type_family_of(column.type), !rows->truncated);
    arena_free(scratch);
    glance = NEW(kept, struct glance);
    bool is_kept_whole = rows->count <= KEPT_ROWS;
    const struct rows *first =
        keep_rows(kept, rows, list, is_kept_whole ? rows->count : SAMPLE_ROWS);
    struct rows *sample = memcpy(NEW(kept, struct rows), first, sizeof *first);
    sample->count = first->count < SAMPLE_ROWS ? first->count : SAMPLE_ROWS;
    *glance = (struct glance){!rows->truncated, (int64_t)rows->count, seen, sample,
                              is_kept_whole ? first : NULL};
    if (!is_kept_whole && subject->prober->agenda) {
        glance->all = rows;
        arena_defer(subject->prober->agenda->arena, forget_rows, glance);
    }
    map_put(kept, &subject->workspace->glances, arena_strdup(kept, from), glance);
    return glance;
}

const struct glance *glance_model(struct subject *subject)
{
    struct error ignored; /* the probe then says that it cannot be measured */
    const columns *list = subject_columns(&ignored, subject);
    return glance_table(subject, list ? subject->from : NULL, list);
}

struct column_glance glance_column(const struct glance *glance, const char *name)
{
    int index = glance ? columns_find(&glance->sample->columns, name) : -1;
    return index < 0 ? (struct column_glance){0} : glance->columns[index];
}
