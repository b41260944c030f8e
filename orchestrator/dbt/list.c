#include <string.h>

#include "lib/base/text.h"
#include "orchestrator/dbt/call.h"

const strings *dbt_list(struct error *err, struct dbt *dbt, const char *selector)
{
    strings *ids = map_get(&dbt->listed, selector);
    if (ids)
        return ids;
    struct dbt_call call = {.project = dbt->settings.project,
                            .verb = "ls",
                            .folder = "list",
                            .selector = selector,
                            .access = DBT_OFFLINE};
    struct dbt_reply reply;
    if (dbt_call(&reply, err, dbt->arena, dbt, &call) < 0)
        return NULL;
    if (reply.abort) {
        error_set(err, "dbt refuses it: %s",
                  text_shorten(dbt->arena, text_one_line(dbt->arena, reply.abort), 500));
        error_hint(err, "Check it with `dbt ls --select`.");
        return NULL;
    }
    ids = NEW(dbt->arena, strings);
    strings lines = text_split(dbt->arena, reply.output, "\n");
    vec_each (line, &lines) {
        const char *id =
            json_text(json_parse(&(struct error){0}, dbt->arena, line, strlen(line)), "unique_id");
        if (id)
            vec_push(dbt->arena, ids, id);
    }
    map_put(dbt->arena, &dbt->listed, arena_strdup(dbt->arena, selector), ids);
    return ids;
}
