#include "agents/proof/pin.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#include "agents/facts/columns.h"
#include "agents/privacy/outgoing.h"
#include "agents/privacy/taint.h"
#include "agents/proof/table_diff.h"
#include "agents/proof/verified.h"
#include "lib/base/buf.h"

/* A result that a person could still read in a diff. */
enum { SMALL_ROWS = 500, SMALL_BYTES = 256 * 1024, SMALL_VALUE_BYTES = 4096 };

int pin_columns(columns *list, struct error *err, struct subject *subject)
{
    struct arena *arena = subject->arena;
    struct error ignored; /* without its SQL, every column is pinned */
    const columns *all = subject_columns(err, subject);
    struct sql *sql = subject->code ? subject_sql(&ignored, subject) : NULL;
    strings unpinned =
        json_strings(arena, json_get(json_get(subject->node->meta, "dbt_workflow"), "unpinned"));
    *list = (columns){0};
    if (!all)
        return -1;
    vec_each (column, all) {
        struct output *output = sql ? query_output(sql->root, column.name) : NULL;
        if (!strings_has_nocase(&unpinned, column.name) &&
            !(output && output_volatility(subject->workspace, output)))
            vec_push(arena, list, column);
    }
    return 0;
}

strings pin_personal_columns(struct subject *subject, const columns *list)
{
    struct taint *taint = outgoing_taint(subject->workspace->outgoing);
    strings names = {0};
    vec_each (column, list)
        if (taint && taint_in_column(taint, subject->node, column.name))
            vec_push(subject->arena, &names, column.name);
    return names;
}

static int compare_lines(const void *left, const void *right)
{
    return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

/* Sorted, so that pinning the same result again gives the same file. NULL if they are not small. */
static cJSON *small_rows(struct arena *arena, const struct rows *rows)
{
    strings lines = {0};
    struct map by_line = {0};
    size_t bytes = 0;
    for (size_t row = 0; !rows->truncated && row < rows->count; row++) {
        cJSON *values = json_array(arena);
        for (size_t column = 0; column < rows->columns.count; column++) {
            const char *text = rows_text(rows, row, column);
            bytes += text && strlen(text) > SMALL_VALUE_BYTES ? SMALL_BYTES : 0;
            json_put(values, NULL, text ? cJSON_CreateString(text) : cJSON_CreateNull());
        }
        vec_push(arena, &lines, json_print(arena, values));
        map_put(arena, &by_line, lines.items[row], values);
        bytes += strlen(lines.items[row]);
    }
    if (rows->truncated || bytes > SMALL_BYTES)
        return NULL;
    if (lines.count)
        qsort((void *)lines.items, lines.count, sizeof *lines.items, compare_lines);
    cJSON *sorted = json_array(arena);
    vec_each (line, &lines)
        json_put_copy(sorted, NULL, map_get(&by_line, line));
    return sorted;
}

static int put_result(cJSON *pin, struct error *err, struct subject *subject, columns *list)
{
    struct arena *arena = subject->arena;
    struct point point = pin_source(subject, pin, list);
    /* If this fails, as on a result too wide to send, the digests fail too or stand in. */
    const struct rows *rows = rows_at(err, subject, point, list, SMALL_ROWS);
    const cJSON *small = rows ? small_rows(arena, rows) : NULL;
    if (small) {
        json_put_int(pin, "row_count", (int64_t)rows->count);
        json_put_copy(pin, "rows", small);
        return 0;
    }
    const cJSON *digests = pin_digests(err, subject, list, point);
    json_each (member, digests)
        json_put_copy(pin, member->string, member);
    return digests ? 0 : -1;
}

/* A pin keeps its salt, so that an update shows only the rows that moved. */
static int put_digested(cJSON *pin, struct error *err, struct subject *subject, const columns *list)
{
    struct arena *arena = subject->arena;
    strings names = pin_personal_columns(subject, list);
    json_each (name, json_get(subject->brief, "digested"))
        strings_add_once(arena, &names, name->valuestring);
    if (!names.count)
        return 0;
    const cJSON *old;
    uint64_t drawn[2];
    pin_read(&old, &(struct error){0}, arena, subject->workspace->dir, subject->node);
    if (getrandom(drawn, sizeof drawn, 0) != (ssize_t)sizeof drawn)
        return error_set(err, "the system gave no random bytes for a salt");
    json_put_int(pin, "version", PIN_VERSION);
    json_put_strings(pin, "digested", &names);
    json_put_text(
        pin, "salt",
        json_text_or(old, "salt",
                     arena_printf(arena, "%016" PRIx64 "%016" PRIx64, drawn[0], drawn[1])));
    return 0;
}

/* Measures the model now: its rows if they are few, else digests. `where` may be NULL. */
static cJSON *pin_take(struct error *err, struct subject *subject, const char *where)
{
    struct arena *arena = subject->arena;
    columns list;
    if (subject_require_table(err, subject) < 0 || pin_columns(&list, err, subject) < 0)
        return NULL;
    if (!list.count) {
        error_format(err, "every column differs from run to run, or is listed as unpinned");
        return NULL;
    }
    cJSON *pin = json_object(arena);
    json_put_int(pin, "version", 1);
    json_put_text(pin, "model", subject->node->name);
    json_put_text(pin, "target", json_text(subject->workspace->job, "target"));
    json_put_text(pin, "where", where);
    json_put_copy(pin, "made_from", pin_origin(arena, subject->node));
    cJSON *types = json_put_object(pin, "columns");
    cJSON *order = json_put_array(pin, "column_order");
    vec_each (column, &list) {
        json_put_text(types, column.name, column.type);
        json_put_text(order, NULL, column.name);
    }
    if (put_digested(pin, err, subject, &list) < 0 || put_result(pin, err, subject, &list) < 0)
        return NULL;
    return pin;
}

static bool is_well_formed(const cJSON *pin)
{
    const cJSON *types = json_get(pin, "columns"), *rows = json_get(pin, "rows");
    size_t width = json_count(types);
    json_each (type, types)
        if (!cJSON_IsString(type))
            return false;
    json_each (row, rows)
        if (!cJSON_IsArray(row) || json_count(row) != width)
            return false;
    return cJSON_IsObject(types) && width && json_int(pin, "row_count", -1) >= 0 &&
           (cJSON_IsArray(rows) || cJSON_IsObject(json_get(pin, "digests")));
}

/* Rows and digests follow the order of "columns", which a formatter that sorts keys loses. */
static void restore_column_order(struct arena *arena, cJSON *pin)
{
    cJSON *types = json_get(pin, "columns");
    strings order = json_strings(arena, json_get(pin, "column_order"));
    vec_each (name, &order)
        cJSON_AddItemToObject(types, name, cJSON_DetachItemFromObjectCaseSensitive(types, name));
}

int pin_read(const cJSON **pin, struct error *err, struct arena *arena, const char *project_dir,
             const struct dbt_node *model)
{
    const char *file = verified_file(arena, model, PIN_SUFFIX), *text;
    size_t length;
    *pin = NULL;
    if (verified_read(&text, &length, err, arena, project_dir, file, PIN_LIMIT_BYTES) < 0)
        return -1;
    if (!text)
        return 0;
    cJSON *json = json_parse(err, arena, text, length);
    if (json_int(json, "version", 0) > PIN_VERSION) {
        error_format(err, "%s was written by a later version of dbt-workflow", file);
        return error_hint(err, "Upgrade dbt-workflow.");
    }
    if (json_int(json, "version", 0) < 1 || !is_well_formed(json)) {
        error_format(err, "%s is damaged", file);
        return error_hint(err, "Restore it from git, or run `dbt-workflow pin DIR %s --update`.",
                          model->name);
    }
    restore_column_order(arena, json);
    *pin = json;
    return 0;
}

static void print_value(struct buf *out, const cJSON *value, int depth)
{
    bool is_object = cJSON_IsObject(value);
    if (!json_first(value) || (!is_object && depth > 1)) {
        buf_add(out, json_print(out->arena, value));
        return;
    }
    buf_add(out, is_object ? "{" : "[");
    json_each (item, value) {
        buf_printf(out, "\n%*s", 2 * depth + 2, "");
        if (is_object)
            buf_printf(
                out, "%s: ",
                json_print(out->arena, json_own(out->arena, cJSON_CreateString(item->string))));
        print_value(out, item, depth + 1);
        buf_add(out, item->next ? "," : "");
    }
    buf_printf(out, "\n%*s%s", 2 * depth, "", is_object ? "}" : "]");
}

const char *pin_print(struct arena *arena, const cJSON *pin)
{
    struct buf out = buf_new(arena);
    print_value(&out, pin, 0);
    buf_add(&out, "\n");
    return out.text;
}

int pinner_run(struct error *err, struct workspace *workspace)
{
    vec_each (model, &workspace->models) {
        struct arena *arena = arena_new();
        struct subject *subject = subject_open(err, arena, workspace, model);
        const cJSON *pin =
            subject ? pin_take(err, subject, json_text(subject->brief, "where")) : NULL;
        int rc = pin ? workspace_emit(err, workspace, pin) : -1;
        arena_free(arena);
        if (rc < 0)
            return error_context(err, "cannot pin %s", model->name);
    }
    return 0;
}
