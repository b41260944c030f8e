#include "orchestrator/dbt/render.h"

#include "lib/base/embedded.h"
#include "lib/os/child.h"
#include "orchestrator/dbt/environment.h"
#include "orchestrator/dbt/locate.h"

enum { DEADLINE_MS = 60000 };

struct renderer {
    struct arena *arena;
    const char *project_dir, *command;
    struct child *child;
    const cJSON *reply;
    bool answered;
};

static void on_end(void *renderer)
{
    ((struct renderer *)renderer)->answered = true;
}

static void on_line(void *context, char *line, size_t length)
{
    struct renderer *renderer = context;
    renderer->reply = json_parse(&(struct error){0}, renderer->arena, line, length);
    renderer->answered |= renderer->reply != NULL;
}

static void stop(void *child)
{
    child_free(child);
}

static struct child *start(struct error *err, struct renderer *renderer)
{
    struct arena *arena = renderer->arena;
    struct dbt_program program;
    if (dbt_locate(&program, err, arena, renderer->project_dir, renderer->command) < 0)
        return NULL;
    if (!program.python) {
        error_set(err, "only a dbt that runs on Python can be asked to render its Jinja");
        return NULL;
    }
    const char *script =
        arena_printf(arena, DBT_PYTHON_PRELUDE "%s", embedded_text("orchestrator/dbt/render.py"));
    struct child *child =
        child_start(err, &(struct child_spec){
                             .argv = (const char *[]){program.python, "-c", script, NULL},
                             .env = environment_for_dbt(arena, NULL),
                             .on_line = on_line,
                             .on_end = on_end,
                             .context = renderer,
                         });
    if (child)
        arena_defer(arena, stop, child);
    return child;
}

static const cJSON *ask(struct error *err, struct renderer *renderer, const cJSON *request)
{
    if (!renderer->child && !(renderer->child = start(err, renderer)))
        return NULL;
    renderer->reply = NULL;
    renderer->answered = child_ended(renderer->child) != NULL;
    child_set_deadline(renderer->child, DEADLINE_MS);
    child_send(renderer->child, request);
    events_wait(&renderer->answered);
    child_set_deadline(renderer->child, 0);
    if (!renderer->reply)
        error_set(err, "dbt's Python, asked to render its Jinja, %s",
                  child_describe_end(renderer->arena, child_ended(renderer->child)));
    return renderer->reply;
}

static const cJSON *render(struct error *err, struct arena *arena, void *context,
                           const struct jinja_scope *scope, const char *template)
{
    cJSON *request = json_object(arena), *dotenv = json_put_object(request, "dotenv");
    json_put_text(request, "template", template);
    json_put_copy(request, "vars", scope->vars);
    strings names = map_keys(arena, scope->dotenv);
    vec_each (name, &names)
        json_put_text(dotenv, name, map_get(scope->dotenv, name));
    const cJSON *reply = ask(err, context, request);
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(reply, "value");
    if (json_text(reply, "unset")) {
        jinja_explain_unset(err, json_text(reply, "unset"));
    } else if (!reply) {
        error_format_hint(err, "Work the value out in your shell, and read it with env_var().");
    } else if (!value) {
        error_set(err, "dbt cannot render its Jinja (%s)", json_text_or(reply, "error", ""));
        error_format_hint(err, "`dbt debug` says why.");
    }
    return value;
}

const struct jinja_renderer *dbt_renderer(struct arena *arena, const char *project_dir,
                                          const char *command)
{
    struct renderer *renderer = NEW(arena, struct renderer);
    *renderer = (struct renderer){.arena = arena, .project_dir = project_dir, .command = command};
    struct jinja_renderer *handle = NEW(arena, struct jinja_renderer);
    *handle = (struct jinja_renderer){render, renderer};
    return handle;
}
