#include "orchestrator/dbt/probe.h"

#include <string.h>

#include "lib/base/file.h"
#include "orchestrator/dbt/abort.h"
#include "orchestrator/dbt/call.h"

const char *dbt_probe(struct error *err, struct arena *arena, struct dbt *dbt)
{
    struct dbt_call call = {.project = dbt->settings.project,
                            .verb = "parse",
                            .folder = "probe",
                            .access = DBT_OFFLINE};
    struct dbt_reply reply;
    if (dbt_call(&reply, err, arena, dbt, &call) < 0)
        return NULL;
    const struct manifest *manifest = NULL;
    if (!reply.abort)
        manifest = manifest_read(err, arena, path_join(arena, reply.target_path, "manifest.json"));
    else if (dbt_gave_up(err, reply.abort) < 0 &&
             strstr(reply.abort, "Could not find adapter type"))
        error_format_hint(err, "Run `pip install dbt-%s` in dbt's environment.",
                          dbt->settings.profile->adapter);
    path_remove(&(struct error){0}, reply.target_path);
    return manifest ? manifest->dbt_version : NULL;
}
