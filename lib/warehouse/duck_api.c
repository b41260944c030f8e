#include "lib/warehouse/duck_api.h"

#include <dlfcn.h>
#include <glob.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/file.h"
#include "lib/warehouse/python_stubs.h"

struct duck_api duck;

static const char *find_below(struct arena *arena, const char *folder, const char *subfolders)
{
    struct buf pattern = buf_new(arena);
    for (const char *c = folder; *c; c++) {
        if (strchr("*?[]{},\\", *c))
            buf_add_char(&pattern, '\\');
        buf_add_char(&pattern, *c);
    }
    buf_printf(&pattern, "%s/{_duckdb,duckdb/duckdb}.*so", subfolders);
    glob_t found = {0};
    const char *module = NULL;
    if (glob(pattern.text, GLOB_BRACE, NULL, &found) == 0)
        module = path_real(arena, found.gl_pathv[0]);
    /* conda links lib/python3.1 to lib/python3.11, so one module can have two names. */
    for (size_t i = 1; module && i < found.gl_pathc; i++) {
        const char *other = path_real(arena, found.gl_pathv[i]);
        if (!other || strcmp(module, other) != 0)
            module = NULL;
    }
    globfree(&found);
    return module;
}

const char *duck_find_module(struct arena *arena, const char *program)
{
    const char *prefix = path_folder(arena, path_folder(arena, program));
    return find_below(arena, prefix, "/lib/python3*/site-packages");
}

const char *duck_find_module_in(struct arena *arena, const char *packages)
{
    return find_below(arena, packages, "");
}

int duck_load(struct error *err, const char *module)
{
    if (duck.library_version)
        return 0;
    if (python_stubs_load(err, module) < 0)
        return error_context(err, "cannot load DuckDB from \"%s\"", module);
    void *library = dlopen(module, RTLD_LAZY | RTLD_LOCAL);
    if (!library) {
        error_set(err, "cannot load DuckDB: %s", dlerror());
        return error_hint(err, "Reinstall it beside dbt: pip install --force-reinstall duckdb");
    }
    struct duck_api api;
    const char *missing = NULL;
#define FIND(result, name, ...) *(void **)&api.name = dlsym(library, "duckdb_" #name);
#define NEED(result, name, ...) missing = api.name ? missing : #name;
    DUCK_FUNCTIONS(FIND)
    DUCK_FUNCTIONS(NEED)
    if (missing) {
        error_set(err, "the DuckDB in \"%s\" lacks duckdb_%s", module, missing);
        return error_hint(err, "Install DuckDB 1.2 or later beside dbt: pip install -U duckdb");
    }
    duck = api;
    return 0;
}
