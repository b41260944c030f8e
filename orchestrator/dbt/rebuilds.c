#include "orchestrator/dbt/rebuilds.h"

#include "lib/base/file.h"
#include "lib/base/folder.h"

/* dbt closes its database after it has written its artifacts. */
#define CLOSING_NS (2 * SECOND_NS)

struct rebuilds {
    struct arena *arena;
    const char *targets[2]; /* the user's and ours */
    int64_t moment;
    struct map reached; /* by id: whether the node or one above it was built */
};

struct rebuilds *rebuilds_since(struct arena *arena, const struct dbt *dbt, int64_t moment)
{
    const struct dbt_project *project = dbt->settings.project;
    int64_t ran_at = file_written_at(path_join(arena, project->target_path, "run_results.json"));
    if (ran_at <= moment || file_written_at(dbt->database_file) > ran_at + CLOSING_NS)
        return NULL;
    struct rebuilds *rebuilds = NEW(arena, struct rebuilds);
    *rebuilds =
        (struct rebuilds){arena,
                          {project->target_path, path_join(arena, project->dir, DBT_OWN_TARGET)},
                          .moment = moment};
    return rebuilds;
}

/* A file with several nodes, as of snapshots, has a folder of statements. */
static bool is_newer(const struct rebuilds *rebuilds, const char *entry)
{
    strings names = folder_exists(entry) ? folder_list(rebuilds->arena, entry) : (strings){0};
    vec_each (name, &names)
        if (file_written_at(path_join(rebuilds->arena, entry, name)) >= rebuilds->moment)
            return true;
    return file_written_at(entry) >= rebuilds->moment;
}

bool rebuilds_include(const struct rebuilds *rebuilds, const cJSON *node)
{
    if (!json_is(node, "resource_type", "source") && !json_is(node, "resource_type", "test"))
        for (size_t i = 0; i < COUNT_OF(rebuilds->targets); i++)
            if (is_newer(rebuilds,
                         arena_printf(rebuilds->arena, "%s/run/%s/%s", rebuilds->targets[i],
                                      json_text_or(node, "package_name", ""),
                                      json_text_or(node, "original_file_path", ""))))
                return true;
    return false;
}

bool rebuilds_lie_above(struct rebuilds *rebuilds, const struct units *units, const cJSON *node)
{
    json_each (id, json_get(json_get(node, "depends_on"), "nodes")) {
        const cJSON *parent = cJSON_IsString(id) ? map_get(&units->nodes, id->valuestring) : NULL;
        bool *is_reached = parent ? map_get(&rebuilds->reached, parent->string) : NULL;
        if (parent && !is_reached) {
            is_reached = MAP_ENTRY(rebuilds->arena, &rebuilds->reached, parent->string, bool);
            *is_reached =
                rebuilds_include(rebuilds, parent) || rebuilds_lie_above(rebuilds, units, parent);
        }
        if (parent && *is_reached)
            return true;
    }
    return false;
}
