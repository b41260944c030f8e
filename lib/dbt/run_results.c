#include "lib/dbt/run_results.h"

#include <errno.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/json_scan.h"
#include "lib/dbt/manifest.h"

static void read_result(struct arena *arena, struct dbt_run_results *run, struct json_scan *scan)
{
    cJSON *json = json_scan_tree(scan);
    struct dbt_result *result = NEW(arena, struct dbt_result);
    *result = (struct dbt_result){
        .id = json_copy_text(arena, json, "unique_id"),
        .status = json_copy_text(arena, json, "status"),
        .message = json_copy_text(arena, json, "message"),
        .compiled_code = json_copy_text(arena, json, "compiled_code"),
        .relation_name = json_copy_text(arena, json, "relation_name"),
    };
    cJSON_Delete(json);
    if (!result->id || !result->status)
        return;
    vec_push(arena, &run->results, result);
    map_put(arena, &run->by_id, result->id, result);
}

static void read_sections(struct arena *arena, struct arena *scratch, struct dbt_run_results *run,
                          struct json_scan *scan, bool with_results)
{
    struct json_span key;
    for (bool inside = json_scan_enter(scan, '{'); inside && json_scan_member(&key, scan);) {
        if (with_results && json_span_is(key, "results")) {
            for (bool listed = json_scan_enter(scan, '['); listed && json_scan_item(scan);)
                read_result(arena, run, scan);
            continue;
        }
        if (json_span_is(key, "metadata")) {
            run->invocation_id =
                json_copy_text(arena, json_own(scratch, json_scan_tree(scan)), "invocation_id");
            continue;
        }
        if (!json_span_is(key, "args")) {
            json_scan_skip(scan);
            continue;
        }
        const cJSON *args = json_own(scratch, json_scan_tree(scan));
        run->command = json_copy_text(arena, args, "which");
        run->target = json_copy_text(arena, args, "target");
        run->profile = json_copy_text(arena, args, "profile");
        run->project_dir = json_copy_text(arena, args, "project_dir");
        run->profiles_dir = json_copy_text(arena, args, "profiles_dir");
        run->log_path = json_copy_text(arena, args, "log_path");
        run->vars = json_put_copy(json_array(arena), NULL, json_get(args, "vars"));
        run->empty = json_true(args, "empty") || json_get(args, "sample");
        run->state = json_copy_text(arena, args, "state");
        run->defer_state = json_copy_text(arena, args, "defer_state");
        run->defer = json_true(args, "defer");
        run->favor_state = json_true(args, "favor_state");
    }
}

static struct dbt_run_results *read_run(struct error *err, struct arena *arena, const char *path,
                                        bool with_results)
{
    struct arena *scratch = arena_new();
    struct dbt_run_results *run = NULL;
    size_t length;
    const char *text = file_read(&length, err, scratch, path, MANIFEST_LIMIT);
    int cause = text ? EINVAL : errno;
    if (text) {
        struct json_scan scan = json_scan_new(text, length);
        run = NEW(arena, struct dbt_run_results);
        read_sections(arena, scratch, run, &scan, with_results);
        if (json_scan_finish(err, &scan) < 0) {
            error_format_context(err, "cannot use \"%s\"", path);
            run = NULL;
        }
    }
    arena_free(scratch);
    errno = cause;
    return run;
}

struct dbt_run_results *dbt_run_results_read(struct error *err, struct arena *arena,
                                             const char *path)
{
    return read_run(err, arena, path, true);
}

struct dbt_run_results *dbt_run_arguments_read(struct arena *arena, const char *path)
{
    return read_run(&(struct error){0}, arena, path, false);
}

bool dbt_run_is_build(const struct dbt_run_results *run)
{
    return run && run->command &&
           TEXT_IS_ANY(run->command, "run", "build", "retry", "seed", "snapshot");
}
