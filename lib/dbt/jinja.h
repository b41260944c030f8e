/* The Jinja of profiles.yml and dbt_project.yml. The commonest forms are worked out here, to spare
 * starting Python: env_var, var, literals, a few filters, `~` and `a if b == c else d`. Any other
 * is handed to dbt. */
#pragma once

#include "lib/base/json.h"
#include "lib/base/map.h"

struct jinja_scope {
    const cJSON *vars;
    const struct map *dotenv;            /* variables that stand in for unset ones; may be NULL */
    const struct jinja_renderer *by_dbt; /* may be NULL */
};

struct jinja_renderer {
    const cJSON *(*render)(struct error *err, struct arena *arena, void *context,
                           const struct jinja_scope *scope, const char *template);
    void *context;
};

/* As in dbt, a template that is one expression keeps that expression's type, and any other gives a
 * string. The arena owns the result. Errors never quote a value, which may be a secret. */
const cJSON *jinja_render(struct error *err, struct arena *arena, const struct jinja_scope *scope,
                          const char *template);
/* The error for a variable that env_var() does not find. */
void jinja_explain_unset(struct error *err, const char *variable);
