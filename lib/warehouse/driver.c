#include "lib/warehouse/driver.h"

#include <string.h>

#include "lib/base/text.h"

struct collector collector_new(struct arena *arena)
{
    return (struct collector){.arena = arena,
                              .max_rows = SIZE_MAX,
                              .max_value_bytes = SIZE_MAX,
                              .max_bytes = SIZE_MAX,
                              .enough_bytes = SIZE_MAX};
}

bool collector_wants_row(struct collector *collector)
{
    if (collector->rows.count == collector->max_rows || collector->bytes > collector->enough_bytes)
        collector->rows.truncated = true;
    return !collector->rows.truncated;
}

static const char *copy_value(const struct collector *collector, const char *text, size_t length)
{
    bool cut = length > collector->max_value_bytes;
    size_t kept = cut ? collector->max_value_bytes + 1 : length;
    char *copy = arena_alloc(collector->arena, kept + 1);
    memcpy(copy, text, kept);
    /* DuckDB's text may hold NULs, which would end ours early. */
    for (char *nul = copy; (nul = memchr(nul, '\0', (size_t)(copy + kept - nul)));)
        *nul = '\x1a';
    return cut ? text_shorten(collector->arena, copy, collector->max_value_bytes) : copy;
}

int collector_add(struct error *err, struct collector *collector, const char *text, size_t length)
{
    const char *value = text ? copy_value(collector, text, length) : NULL;
    collector->bytes += sizeof value + (value ? strlen(value) : 0);
    if (collector->bytes > collector->max_bytes) {
        error_set(err, "the result is larger than %zu MiB", collector->max_bytes >> 20);
        return error_hint(err, "Select fewer rows or columns.");
    }
    vec_push(collector->arena, &collector->cells, value);
    collector->rows.values = collector->cells.items;
    collector->rows.count = collector->cells.count / collector->rows.columns.count;
    return 0;
}

const char *profile_scalar(struct arena *arena, const cJSON *value)
{
    if (cJSON_IsNumber(value) || cJSON_IsBool(value))
        return json_print(arena, value);
    return cJSON_GetStringValue(value);
}
