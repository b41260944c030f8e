#include "orchestrator/batch/discover.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/base/buf.h"
#include "lib/base/digest.h"
#include "lib/base/file.h"
#include "lib/base/folder.h"
#include "lib/base/map.h"
#include "lib/base/text.h"
#include "lib/dbt/project.h"

struct discovery {
    struct arena *arena;
    struct shard shard;
    strings dirs;
    struct map seen; /* real paths */
    size_t found;    /* with repeats, and those of other shards */
};

/* `name` decides the shard. It must be the same on every machine, so it is no real path. */
static void add(struct discovery *discovery, const char *dir, const char *name)
{
    const char *real = dbt_project_find(&(struct error){0}, discovery->arena, dir);
    const char *identity = real ? real : dir;
    discovery->found++;
    if (!map_add_once(discovery->arena, &discovery->seen, identity))
        return;
    struct shard shard = discovery->shard;
    if (!shard.count ||
        digest_64(name, strlen(name)) % (uint64_t)shard.count == (uint64_t)shard.index - 1)
        vec_push(discovery->arena, &discovery->dirs, dir);
}

/* Folders whose dbt projects are somebody else's. */
static bool is_foreign(struct arena *arena, const char *folder)
{
    const char *name = path_name(folder);
    return name[0] == '.' ||
           TEXT_IS_ANY(name, "dbt_packages", "dbt_modules", "dbt_internal_packages", "node_modules",
                       "site-packages") ||
           file_exists(path_join(arena, folder, "pyvenv.cfg"));
}

static void search(struct discovery *discovery, const char *top, const char *below)
{
    struct arena *arena = discovery->arena;
    strings names = folder_list(arena, path_join(arena, top, below));
    vec_each (name, &names) {
        const char *relative = *below ? path_join(arena, below, name) : name;
        const char *path = text_equal(top, ".") ? relative : path_join(arena, top, relative);
        struct stat info;
        if (!folder_exists(path) || is_foreign(arena, path))
            continue;
        /* A folder that cannot be searched may hold a project, which must not pass unseen. */
        if (dbt_project_is_at(arena, path) || access(path, R_OK | X_OK) < 0)
            add(discovery, path, relative);
        else if (lstat(path, &info) == 0 && !S_ISLNK(info.st_mode))
            search(discovery, top, relative);
    }
}

static const char *tidy(struct arena *arena, const char *path)
{
    strings parts = text_split(arena, path, "/"), kept = {0};
    vec_each (part, &parts)
        if (!text_equal(part, ".") && !text_equal(part, "dbt_project.yml"))
            vec_push(arena, &kept, part);
    if (!kept.count && path[0] != '/')
        return *path ? "." : path;
    return arena_printf(arena, "%s%s", path[0] == '/' ? "/" : "", strings_join(arena, &kept, "/"));
}

static void add_argument(struct discovery *discovery, const char *argument)
{
    struct arena *arena = discovery->arena;
    const char *dir = tidy(arena, argument), *cwd = path_real(arena, ".");
    size_t before = discovery->found;
    if (*dir && !dbt_project_is_at(arena, dir))
        search(discovery, dir, "");
    const char *from_here = cwd ? path_below(cwd, dir) : NULL;
    if (discovery->found == before)
        add(discovery, dir, from_here ? from_here : dir);
}

/* Not file_read: the list may be a pipe. */
static int read_list(struct buf *text, struct error *err, const char *path)
{
    FILE *file = text_equal(path, "-") ? stdin : fopen(path, "re");
    char bytes[4096];
    for (size_t got = sizeof bytes;
         file && got == sizeof bytes && text->length <= FILE_LIMIT_SOURCE;) {
        got = fread(bytes, 1, sizeof bytes, file);
        buf_add_bytes(text, bytes, got);
    }
    int rc = 0;
    if (!file || ferror(file))
        rc = error_set(err, "cannot read the list of projects \"%s\": %s", path, strerror(errno));
    else if (text->length > FILE_LIMIT_SOURCE)
        rc = error_set(err, "the list of projects \"%s\" is over %zu bytes", path,
                       FILE_LIMIT_SOURCE);
    else if (text_starts_with(text->text, "\xff\xfe") || text_starts_with(text->text, "\xfe\xff"))
        rc = error_set(err, "the list of projects \"%s\" is UTF-16", path);
    if (file && file != stdin)
        fclose(file);
    return rc < 0 ? error_hint(err, "Give a UTF-8 file with one folder to a line.") : 0;
}

static const char *unquote(struct arena *arena, const char *line)
{
    size_t length = strlen(line);
    bool quoted = length > 1 && line[0] == '"' && line[length - 1] == '"';
    return quoted ? arena_strndup(arena, line + 1, length - 2) : line;
}

static int add_list(struct error *err, struct discovery *discovery, const char *path)
{
    struct arena *arena = discovery->arena;
    struct buf text = buf_new(arena);
    if (read_list(&text, err, path) < 0)
        return -1;
    for (size_t i = 0; i < text.length; i++)
        if (!text.text[i])
            text.text[i] = '\n'; /* find -print0 */
    strings lines = text_split(arena, text_without_bom(text.text), "\r\n");
    vec_each (line, &lines) {
        const char *dir = folder_exists(line) ? line : unquote(arena, text_trim(arena, line));
        if (*dir && (*dir != '#' || folder_exists(dir)))
            add_argument(discovery, dir);
    }
    return 0;
}

int discover_projects(strings *dirs, struct error *err, struct arena *arena,
                      const struct options *options)
{
    struct discovery discovery = {.arena = arena, .shard = options->shard};
    vec_each (dir, &options->dirs)
        add_argument(&discovery, dir);
    if (options->projects_from && add_list(err, &discovery, options->projects_from) < 0)
        return -1;
    *dirs = discovery.dirs;
    if (discovery.found)
        return 0;
    error_set(err, "the list of projects is empty");
    return error_hint(err, "Give one project folder to a line.");
}
