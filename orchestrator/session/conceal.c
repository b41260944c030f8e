#include "orchestrator/session/conceal.h"

#include <string.h>

#include "agents/privacy/errors.h"
#include "agents/privacy/marks.h"
#include "agents/privacy/rewrite.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/secrets.h"

#define WHY_WITHDRAWN                                                                              \
    "No rule repairs it, since the new SQL would hold the value of an environment variable."

struct concealer {
    struct secrets *secrets;
    strings manifests_read;
    struct arena *scratch;
};

/* Another revision may read variables that the working tree does not. */
static void read_manifest(struct concealer *concealer, struct session *session, const char *path)
{
    if (!path || text_equal(path, session->manifest_path) ||
        strings_has(&concealer->manifests_read, path))
        return;
    vec_push(session->arena, &concealer->manifests_read, arena_strdup(session->arena, path));
    struct arena *arena = arena_new();
    struct error ignored; /* the worker says so */
    size_t length;
    const char *text = file_read(&length, &ignored, arena, path, MANIFEST_LIMIT);
    if (session->base && !session->base->missing)
        secrets_add_read_by(concealer->secrets,
                            dbt_base_text(arena, session->base, "dbt_project.yml"));
    secrets_add_read_by(concealer->secrets, text);
    const struct manifest *manifest =
        text && strstr(text, "env_var") ? manifest_parse(&ignored, arena, text, length) : NULL;
    if (manifest)
        secrets_add_manifest(concealer->secrets, manifest);
    arena_free(arena);
}

static struct concealer *concealer_for(struct session *session, const cJSON *job)
{
    if (!session->concealer) {
        session->concealer = NEW(session->arena, struct concealer);
        session->concealer->secrets =
            secrets_find(session->arena, session->project, session->profile);
        if (session->manifest)
            secrets_add_manifest(session->concealer->secrets, session->manifest);
    }
    read_manifest(session->concealer, session, json_text(job, "manifest"));
    read_manifest(session->concealer, session, json_text(job, "base_manifest"));
    return session->concealer;
}

static const char *without_variables(void *context, const char *key, const char *text)
{
    struct concealer *concealer = context;
    return secrets_conceal(concealer->secrets, concealer->scratch, text,
                           TEXT_IS_ANY(key, "rows", "category", "before", "after"));
}

void conceal_value(struct session *session, const cJSON *job, cJSON *value)
{
    struct concealer *concealer = concealer_for(session, job);
    concealer->scratch = arena_new();
    if (secrets_exist(concealer->secrets))
        rewrite_texts(value, without_variables, concealer, WHY_WITHDRAWN);
    arena_free(concealer->scratch);
}

const char *conceal_message(struct arena *arena, struct session *session, const char *message)
{
    if (session->manifest && pii_is_marked_anywhere(session->manifest))
        message = text_without_error_values(arena, message);
    return secrets_conceal(concealer_for(session, NULL)->secrets, arena, message, false);
}

void conceal_failure(struct session *session, const cJSON *job, struct error *err)
{
    struct arena *arena = arena_new();
    concealer_for(session, job);
    const char *safe = conceal_message(arena, session, err->message);
    if (safe != err->message)
        error_format(err, "%s", safe);
    arena_free(arena);
}

static const char *without_error_values(void *arena, const char *key, const char *text)
{
    return TEXT_IS_ANY(key, "message", "reason", "notes", "stopped")
               ? text_without_error_values(arena, text)
               : text;
}

void conceal_result(struct session *session, cJSON *project)
{
    if (!session)
        return;
    conceal_value(session, NULL, project);
    if (!session->manifest || !pii_is_marked_anywhere(session->manifest))
        return;
    /* The workers have seen to the results, and know which models are near a marked column. */
    json_each (member, project)
        if (!text_equal(member->string, "results"))
            rewrite_texts(member, without_error_values, session->arena, NULL);
}
