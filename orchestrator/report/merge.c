#include "orchestrator/report/merge.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/digest.h"
#include "lib/base/file.h"
#include "lib/base/map.h"
#include "lib/base/text.h"

#define REPORT_SIZE_LIMIT ((size_t)1 << 30)
#define MOST_SHARDS 1000000

struct saved_project {
    cJSON *json;
    size_t order;
};

struct merge {
    struct arena *arena;
    VEC(struct saved_project) projects;
    struct map seen; /* digests of projects, so that a file given twice counts once */
    const char *command;
    int64_t shard_count;
    bool *has_shard;
};

static int check_report(struct error *err, const cJSON *report)
{
    int64_t version = json_int(report, "schema_version", 0);
    if (version > RESULT_SCHEMA_VERSION) {
        error_set(err, "it has schema_version %" PRId64 ", and this program reads %d", version,
                  RESULT_SCHEMA_VERSION);
        return error_hint(err, "Upgrade dbt-workflow.");
    }
    bool is_report = version > 0 && cJSON_IsArray(json_get(report, "projects"));
    json_each (project, json_get(report, "projects"))
        is_report = is_report && json_text(project, "dir") && json_text(project, "outcome");
    if (is_report)
        return 0;
    error_set(err, "it is JSON, but not a dbt-workflow report");
    return error_hint(err, "Give files that step8, verify or review wrote with --format json.");
}

static cJSON *parse_report(struct error *err, struct arena *arena, const char *text, size_t length)
{
    if (text_starts_with(text, "\xff\xfe") || text_starts_with(text, "\xfe\xff")) {
        error_set(err, "it is saved as UTF-16");
        error_hint(err, "Save it as UTF-8.");
        return NULL;
    }
    cJSON *report = json_parse(err, arena, text, length);
    if (!length)
        error_set(err, "it is empty");
    if (!report)
        error_hint(err,
                   "Run that command again to its end, saving only the stdout of --format json.");
    return report && check_report(err, report) == 0 ? report : NULL;
}

static int note_shard(struct error *err, struct merge *merge, const cJSON *shard)
{
    int64_t index = json_int(shard, "index", 0), count = json_int(shard, "count", 0);
    if (index < 1 || index > count || count > MOST_SHARDS)
        return error_set(err, "its shard is not K of N");
    if (merge->has_shard && count != merge->shard_count) {
        error_set(err, "it is one of %" PRId64 " shards, and an earlier file one of %" PRId64,
                  count, merge->shard_count);
        return error_hint(err, "Remove the files that are left from another run.");
    }
    if (!merge->has_shard)
        merge->has_shard = NEW_ARRAY(merge->arena, bool, (size_t)count + 1);
    merge->shard_count = count;
    merge->has_shard[index] = true;
    return 0;
}

static void take_projects(struct merge *merge, cJSON *projects)
{
    for (cJSON *project; (project = cJSON_DetachItemViaPointer(projects, json_first(projects)));) {
        struct arena *scratch = arena_new();
        const char *text = json_print(scratch, project);
        const char *digest = digest_hex(merge->arena, text, strlen(text));
        arena_free(scratch);
        json_own(merge->arena, project);
        if (map_add_once(merge->arena, &merge->seen, digest))
            vec_push(merge->arena, &merge->projects,
                     (struct saved_project){project, merge->projects.count});
    }
}

static int add_file(struct error *err, struct merge *merge, const char *path)
{
    struct arena *scratch = arena_new();
    size_t length;
    const char *text = file_read(&length, err, scratch, path, REPORT_SIZE_LIMIT);
    cJSON *report = text ? parse_report(err, scratch, text, length) : NULL;
    const cJSON *shard = json_get(report, "shard");
    int rc = !report || (shard && note_shard(err, merge, shard) < 0) ? -1 : 0;
    if (rc == 0) {
        const char *command = json_text_or(report, "command", "report");
        bool is_mixed = merge->command && !text_equal(merge->command, command);
        merge->command = is_mixed ? "report" : arena_strdup(merge->arena, command);
        take_projects(merge, json_get(report, "projects"));
    } else if (text) {
        error_context(err, "cannot use \"%s\"", path);
    }
    arena_free(scratch);
    return rc;
}

static int compare_projects(const void *left, const void *right)
{
    const struct saved_project *a = left, *b = right;
    int order = strcmp(json_text_or(a->json, "dir", ""), json_text_or(b->json, "dir", ""));
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static void add_missing_shards(cJSON *result, const struct merge *merge)
{
    for (int64_t index = 1; index <= merge->shard_count; index++) {
        if (merge->has_shard[index])
            continue;
        int64_t first = index;
        while (index < merge->shard_count && !merge->has_shard[index + 1])
            index++;
        const char *range = first == index ? "" : arena_printf(merge->arena, "-%" PRId64, index);
        cJSON *project =
            result_add_project(result, arena_printf(merge->arena, "shard %" PRId64 "%s/%" PRId64,
                                                    first, range, merge->shard_count));
        json_put_text(project, "outcome", outcome_name(OUTCOME_INCOMPLETE));
        json_put_text(project, "stopped", "no report was given, so these projects are unchecked");
    }
}

cJSON *report_merge_files(struct error *err, struct arena *arena, const strings *paths)
{
    struct merge merge = {.arena = arena};
    vec_each (path, paths)
        if (add_file(err, &merge, path) < 0)
            return NULL;
    if (merge.projects.count)
        qsort(merge.projects.items, merge.projects.count, sizeof(struct saved_project),
              compare_projects);
    cJSON *result = result_new(arena, merge.command);
    cJSON *projects = json_get(result, "projects");
    vec_each (project, &merge.projects)
        cJSON_AddItemReferenceToArray(projects, project.json);
    add_missing_shards(result, &merge);
    return result;
}
