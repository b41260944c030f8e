#include "orchestrator/gateway/engine.h"

#include <stdlib.h>
#include <unistd.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/os/child.h"
#include "lib/os/self.h"
#include "lib/warehouse/duck_api.h"

enum { PYTHON_DEADLINE_MS = 20000 };

struct answer {
    struct arena *arena;
    const char *origin;
};

static void on_origin(void *context, char *line, size_t length)
{
    struct answer *answer = context;
    answer->origin = arena_strndup(answer->arena, line, length);
}

/* Right for every layout, at the price of starting Python. It imports no DuckDB. */
static const char *ask_python(struct arena *arena, const char *python)
{
    struct answer answer = {.arena = arena};
    struct child_spec spec = {
        .argv = (const char *const[]){python, "-c",
                                      "import importlib.util as u; "
                                      "print(u.find_spec('duckdb').origin)",
                                      NULL},
        .env = (const char *const *)environ,
        .cwd = "/", /* Python looks in its working directory first */
        .deadline_ms = PYTHON_DEADLINE_MS,
        .on_line = on_origin,
        .context = &answer,
    };
    struct error ignored;
    struct child *child = child_start(&ignored, &spec);
    if (child)
        child_wait(child);
    child_free(child);
    if (!answer.origin)
        return NULL;
    return duck_find_module_in(arena, path_folder(arena, path_folder(arena, answer.origin)));
}

/* Whether no other DuckDB comes before the interpreter's own site-packages. */
static bool has_plain_layout(struct arena *arena, const char *python)
{
    const char *python_path = getenv("PYTHONPATH"), *home = getenv("HOME");
    strings first = text_split(arena, python_path ? python_path : "", ":");
    vec_each (folder, &first)
        if (duck_find_module_in(arena, folder))
            return false;
    bool is_virtual = file_exists(path_join(arena, path_folder(arena, python), "../pyvenv.cfg"));
    return is_virtual || !home || !folder_exists(path_join(arena, home, ".local/lib"));
}

const char *gateway_find_engine(struct error *err, struct arena *arena, const char *python)
{
    const char *module = NULL;
    if (python && has_plain_layout(arena, python))
        module = duck_find_module(arena, python);
    if (python && !module)
        module = ask_python(arena, python);
    const char *self = module ? NULL : path_real(arena, OWN_PROGRAM);
    if (self)
        module = duck_find_module(arena, self);
    if (!module)
        module = ask_python(arena, "python3");
    if (!module) {
        error_set(err, "cannot find DuckDB");
        error_hint(err, "Install it beside dbt: %s -m pip install duckdb",
                   python ? python : "python3");
    }
    return module;
}
