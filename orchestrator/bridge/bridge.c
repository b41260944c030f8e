#include "orchestrator/bridge/bridge.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#include "lib/base/digest.h"
#include "lib/base/embedded.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/os/child.h"
#include "lib/os/local_socket.h"
#include "lib/os/sandbox.h"
#include "orchestrator/dbt/environment.h"
#include "orchestrator/dbt/locate.h"
#include "orchestrator/report/progress.h"

#define MODULES "orchestrator/bridge/"
#define START_VARIABLE "DBT_WORKFLOW_BRIDGE_START"
#define SHARED_VARIABLE "DBT_WORKFLOW_BRIDGE" /* the socket's name, a space, and the Python */

enum { STOP_GRACE_MS = 8000 }; /* past the time that it gives its cancellations */

/* The modules come on stdin, and each is compiled only if it is imported. */
static const char bootstrap[] = DBT_PYTHON_PRELUDE
    "import json\n"
    "class Modules:\n"
    "    texts = json.loads(input())\n"
    "    def find_spec(self, name, *_):\n"
    "        return type(sys.__spec__)(name, self) if name in self.texts else None\n"
    "    def create_module(self, spec): pass\n"
    "    def exec_module(self, module):\n"
    "        exec(compile(self.texts[module.__name__], module.__name__, 'exec'), vars(module))\n"
    "sys.meta_path.insert(0, Modules())\n"
    "import bridge_server\n"
    "bridge_server.main(int(sys.argv[1]), sys.argv[2])";

/* Where the vendors' clients keep the tokens of a login, below the home folder. */
static const char *const login_caches[] = {
    ".cache/snowflake",
    ".snowflake",
    ".config/gcloud",
    ".aws/sso/cache",
    ".aws/cli/cache",
    ".azure",
    ".databricks",
    ".config/databricks-sdk-py",
    ".local/share/python_keyring",
};
static const char *const login_cache_variables[] = {"CLOUDSDK_CONFIG", "AZURE_CONFIG_DIR",
                                                    "SF_TEMPORARY_CREDENTIAL_CACHE_DIR"};

struct bridge {
    struct arena *arena;
    struct bridge_spec spec;
    const char *socket, *scratch;
    VEC(struct child *) children; /* all but the last have ended */
};

static void stop(void *object)
{
    struct bridge *bridge = object;
    vec_each (child, &bridge->children) {
        child_close_input(child);
        child_set_deadline(child, STOP_GRACE_MS);
        child_wait(child);
        child_free(child);
    }
    arena_free(bridge->arena);
}

struct bridge *bridge_new(struct arena *arena, const struct bridge_spec *spec)
{
    struct bridge *bridge = NEW(arena, struct bridge);
    arena_defer(arena, stop, bridge);
    arena = bridge->arena = arena_new(); /* its scratch folder must outlive the process */
    bridge->spec = (struct bridge_spec){
        spec->python ? arena_strdup(arena, spec->python) : NULL, arena_strdup(arena, spec->adapter),
        arena_strdup(arena, spec->project), spec->dotenv, spec->no_sandbox};
    const char *shared = getenv(SHARED_VARIABLE), *space = shared ? strchr(shared, ' ') : NULL;
    if (space && text_equal(space + 1, spec->python))
        bridge->socket = arena_strndup(arena, shared, (size_t)(space - shared));
    return bridge;
}

/* A login may ask the user to open a page. */
// NOLINTNEXTLINE(readability-non-const-parameter): the callback's type
static void on_line(void *context, char *line, size_t length)
{
    const struct bridge *bridge = context;
    if (length)
        progress_announce("dbt-%s says: %s", bridge->spec.adapter, line);
}

static void send_modules(struct arena *arena, struct child *child)
{
    cJSON *modules = json_object(arena);
    for (const struct embedded_file *file = embedded_files; file->path; file++) {
        const char *name = path_name(file->path);
        if (text_starts_with(file->path, MODULES))
            json_put_text(modules, arena_strndup(arena, name, strcspn(name, ".")), file->text);
    }
    child_send(child, modules);
}

/* dbt reads .env once it runs, when it is too late for the loader's and Python's variables. Nor may
 * a project's file widen what the bridge can write. */
static bool is_for_login(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(login_cache_variables); i++)
        if (text_equal(name, login_cache_variables[i]))
            return false;
    return !environment_is_secret(name) && !TEXT_IS_ANY(name, "HOME", "TMPDIR") &&
           !text_starts_with(name, "LD_") && !text_starts_with(name, "PYTHON");
}

static const char *const *environment_for(const struct bridge *bridge, int listener)
{
    struct arena *arena = bridge->arena;
    cJSON *start = json_object(arena);
    json_put_text(start, "python", bridge->spec.python);
    json_put_text(start, "adapter", bridge->spec.adapter);
    json_put_int(start, "listener", listener);
    json_put_bool(start, "no_sandbox", bridge->spec.no_sandbox);
    strings additions = {0};
    vec_push(arena, &additions,
             arena_printf(arena, START_VARIABLE "=%s", json_print(arena, start)));
    vec_push(arena, &additions, arena_printf(arena, "TMPDIR=%s", bridge->scratch));
    strings names = map_keys(arena, bridge->spec.dotenv);
    vec_each (name, &names) {
        const char *value = map_get(bridge->spec.dotenv, name);
        if (!getenv(name) && is_for_login(name))
            vec_push(arena, &additions, arena_printf(arena, "%s=%s", name, value));
    }
    return environment_for_dbt(arena, &additions);
}

static int start(struct error *err, struct bridge *bridge)
{
    struct arena *arena = bridge->arena;
    if (!bridge->spec.python) {
        error_set(err, "%s is reached through dbt's adapter, and dbt's Python was not found",
                  bridge->spec.adapter);
        return error_hint(err, "Pass --dbt-command with the dbt of a Python environment.");
    }
    if (!bridge->scratch && !(bridge->scratch = folder_make_temporary(err, arena)))
        return -1;
    char noise[16];
    uv_random(NULL, NULL, noise, sizeof noise, 0, NULL);
    bridge->socket = arena_printf(arena, "dbt-workflow-%s", digest_hex(arena, noise, sizeof noise));
    int listener = local_socket_listen(bridge->socket);
    if (listener < 0)
        return error_set(err, "cannot make the bridge's socket: %s", strerror(errno));
    struct child_spec spec = {.env = environment_for(bridge, listener),
                              .cwd = bridge->spec.project,
                              .on_line = on_line,
                              .context = bridge};
    struct child *child = child_start_role(err, "__bridge", &spec);
    close(listener);
    if (!child)
        return -1;
    vec_push(arena, &bridge->children, child);
    send_modules(arena, child);
    return 0;
}

static bool is_listening(const struct bridge *bridge)
{
    int probe = bridge->socket ? local_socket_connect(bridge->socket) : -1;
    if (probe >= 0)
        close(probe);
    return probe >= 0;
}

const char *bridge_socket(struct error *err, struct bridge *bridge)
{
    return is_listening(bridge) || start(err, bridge) == 0 ? bridge->socket : NULL;
}

const char *bridge_describe_end(struct bridge *bridge)
{
    if (!bridge->children.count || is_listening(bridge))
        return NULL;
    struct child *child = bridge->children.items[bridge->children.count - 1];
    child_set_deadline(child, STOP_GRACE_MS);
    return child_describe_end(bridge->arena, child_wait(child));
}

const char *bridge_share(struct arena *arena, struct bridge *bridge)
{
    const char *socket = bridge_socket(&(struct error){0}, bridge);
    return socket ? arena_printf(arena, SHARED_VARIABLE "=%s %s", socket, bridge->spec.python)
                  : NULL;
}

/* A login may read any file, run a program and reach any host, so only writing can be limited. */
static int confine(struct error *err, struct arena *arena)
{
    strings writable = {0};
    vec_push(arena, &writable, getenv("TMPDIR"));
    const char *home = getenv("HOME");
    for (size_t i = 0; home && i < COUNT_OF(login_caches); i++)
        vec_push(arena, &writable, path_join(arena, home, login_caches[i]));
    for (size_t i = 0; i < COUNT_OF(login_cache_variables); i++)
        if (getenv(login_cache_variables[i]))
            vec_push(arena, &writable, getenv(login_cache_variables[i]));
    return sandbox_limit_writing(err, &writable);
}

int bridge_main(struct error *err, struct arena *arena)
{
    const char *text = getenv(START_VARIABLE);
    const cJSON *start = json_parse(err, arena, text ? text : "", text ? strlen(text) : 0);
    if (!start || (!json_true(start, "no_sandbox") && confine(err, arena) < 0))
        return -1;
    outlive_parent(); /* it ends with its input, once it has cancelled its queries */
    const char *python = json_text_or(start, "python", "");
    execl(python, python, "-c", bootstrap, json_print(arena, json_get(start, "listener")),
          json_text_or(start, "adapter", ""), (char *)NULL);
    return error_set(err, "cannot start \"%s\": %s", python, strerror(errno));
}
