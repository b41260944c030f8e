#include "lib/dbt/orphans.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/yaml.h"

struct search {
    struct arena *arena, *scratch;
    const char *project_dir;
    struct map known;
    dbt_orphans entries; /* those whose name was not known when they were read */
};

static void search_file(struct search *search, const char *file)
{
    struct error ignored;
    struct arena *scratch = arena_new();
    const cJSON *yaml = yaml_read(&ignored, scratch, path_join(scratch, search->project_dir, file));
    json_each (entry, json_get(yaml, "models")) {
        const char *name = yaml_scalar(json_get(entry, "name"));
        if (name && !strchr(name, '{') && !map_get(&search->known, name))
            vec_push(search->arena, &search->entries,
                     (struct dbt_orphan){arena_strdup(search->arena, name),
                                         arena_strdup(search->arena, file)});
    }
    arena_free(scratch);
}

/* A model that .dbtignore hides is not in the manifest, and yet has its file. */
static void know_file(struct search *search, const char *name)
{
    size_t length = (size_t)(strrchr(name, '.') - name);
    map_put(search->scratch, &search->known, arena_strndup(search->scratch, name, length), "");
}

/* As dbt does, this follows no link to a folder. */
static void search_folder(struct search *search, const char *folder)
{
    struct dirent **entries = NULL;
    int count =
        scandir(path_join(search->scratch, search->project_dir, folder), &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name, *path = path_join(search->scratch, folder, name);
        bool hidden = strchr(".#~", name[0]);
        if (!hidden && (text_ends_with(name, ".yml") || text_ends_with(name, ".yaml")))
            search_file(search, path);
        else if (text_ends_with(name, ".sql") || text_ends_with(name, ".py"))
            know_file(search, name);
        else if (!hidden && (entries[i]->d_type == DT_DIR || entries[i]->d_type == DT_UNKNOWN))
            search_folder(search, path);
        free(entries[i]);
    }
    free((void *)entries);
}

static void know(struct search *search, const dbt_nodes *nodes)
{
    vec_each (node, nodes)
        if (node->kind <= DBT_SNAPSHOT)
            map_put(search->scratch, &search->known, node->bare_name, node);
}

dbt_orphans dbt_orphans_find(struct arena *arena, const struct manifest *manifest,
                             const char *project_dir, const strings *model_paths)
{
    struct search search = {.arena = arena, .scratch = arena_new(), .project_dir = project_dir};
    know(&search, &manifest->nodes);
    know(&search, &manifest->disabled);
    vec_each (folder, model_paths)
        search_folder(&search, folder);
    dbt_orphans orphans = {0};
    vec_each (entry, &search.entries)
        if (!map_get(&search.known, entry.name))
            vec_push(arena, &orphans, entry);
    arena_free(search.scratch);
    return orphans;
}
