#include "orchestrator/report/builds.h"

#include "orchestrator/report/words.h"

const char *builds_label(const cJSON *project)
{
    return json_true(project, "dry_run") ? "Would build" : "Built";
}

const char *builds_text(struct arena *arena, const cJSON *project)
{
    const char *names = words_names(
        arena, json_get(project, json_true(project, "dry_run") ? "would_build" : "built"));
    const char *target = json_text(project, "target");
    return *names && target ? arena_printf(arena, "%s (target %s)", names, target) : names;
}
