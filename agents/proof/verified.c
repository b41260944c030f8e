#include "agents/proof/verified.h"

#include <errno.h>
#include <string.h>

#include "agents/facts/freshness.h"
#include "lib/base/file.h"
#include "lib/base/folder.h"
#include "lib/base/suggest.h"
#include "lib/base/text.h"

const char *verified_file(struct arena *arena, const struct dbt_node *model, const char *suffix)
{
    return arena_printf(arena, VERIFIED_FOLDER "/%s%s", model->name, suffix);
}

/* Among the folder's names, `wanted` itself or else one in another case; or NULL. */
static const char *saved_as(const strings *names, const char *wanted)
{
    const char *found = NULL;
    vec_each (name, names)
        if (text_equal(name, wanted) || (!found && text_equal_nocase(name, wanted)))
            found = name;
    return found;
}

const char *verified_expected_file(struct arena *arena, const char *project_dir,
                                   const struct dbt_node *model)
{
    strings names = folder_list(arena, path_join(arena, project_dir, VERIFIED_FOLDER));
    const char *file = verified_file(arena, model, EXPECTED_SUFFIX);
    const char *name = saved_as(&names, path_name(file));
    return name ? path_join(arena, VERIFIED_FOLDER, name) : file;
}

int verified_read(const char **text, size_t *length, struct error *err, struct arena *arena,
                  const char *project_dir, const char *file, size_t limit)
{
    *text = NULL;
    if (!folder_exists(path_join(arena, project_dir, VERIFIED_FOLDER)))
        return 0;
    const char *path = path_confine(err, arena, project_dir, file);
    if (!path)
        return -1;
    *text = file_read(length, err, arena, path, limit);
    return *text || errno == ENOENT ? 0 : -1;
}

strings verified_strays(struct arena *arena, const struct manifest *manifest,
                        const char *project_dir)
{
    strings names = folder_list(arena, path_join(arena, project_dir, VERIFIED_FOLDER));
    strings notes = {0}, claimable = {0};
    struct map claimed = {0};
    if (!names.count)
        return notes;
    vec_each (model, &manifest->models) {
        const char *rows = path_name(verified_file(arena, model, EXPECTED_SUFFIX));
        const char *pin = path_name(verified_file(arena, model, PIN_SUFFIX));
        const char *saved = saved_as(&names, rows);
        vec_push(arena, &claimable, rows);
        vec_push(arena, &claimable, pin);
        map_put(arena, &claimed, saved ? saved : rows, model);
        map_put(arena, &claimed, pin, model);
    }
    vec_each (name, &names) {
        if (map_get(&claimed, name) || strchr(".~", *name) || text_ends_with(name, ".md"))
            continue;
        const char *meant = suggest_nearest(text_lower(arena, name), &claimable);
        vec_push(
            arena, &notes,
            arena_printf(arena, VERIFIED_FOLDER "/%s is not checked: name it %s", name,
                         meant ? meant : "<model>" EXPECTED_SUFFIX ", after an enabled model"));
    }
    return notes;
}

int subject_require_table(struct error *err, struct subject *subject)
{
    const struct freshness *freshness = subject_freshness(subject);
    if (freshness->state == TABLE_CURRENT)
        return 0;
    *err = freshness->why;
    return -1;
}
