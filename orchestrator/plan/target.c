/* The user works where dbt last built. A build anywhere else, unasked, could put a draft into
 * production. */
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/built.h"
#include "lib/dbt/run_results.h"
#include "orchestrator/dbt/inputs.h"
#include "orchestrator/plan/plan.h"

int plan_check_target(struct error *err, struct arena *arena, const struct session *session)
{
    const char *ours = session->profile->target;
    if (session->project->flags.target)
        return 0;
    const char *last = dbt_last_built_target(arena, session->project, session->profile);
    if (!last || text_equal(last, ours))
        return 0;
    error_set(err,
              "dbt last built target \"%s\", and step8 would build \"%s\", the profile's default",
              last, ours);
    return error_hint(err, "Say which one: --target %s, or --target %s.", last, ours);
}

static const struct dbt_run_results *read_build(int64_t *at, struct arena *arena,
                                                const char *folder)
{
    const char *path = path_join(arena, folder, "run_results.json");
    const struct dbt_run_results *run = dbt_run_results_read(&(struct error){0}, arena, path);
    bool builds =
        run && run->command && TEXT_IS_ANY(run->command, "run", "build", "seed", "snapshot");
    *at = builds ? modified_at(path) : 0;
    return builds ? run : NULL;
}

/* Their values may be secret, so only their names are told. */
int plan_check_vars(struct error *err, struct arena *arena, const struct session *session)
{
    const struct dbt_project *project = session->project;
    if (project->flags.vars)
        return 0;
    int64_t theirs_at, ours_at;
    const struct dbt_run_results *theirs = read_build(&theirs_at, arena, project->target_path);
    const struct dbt_run_results *ours =
        read_build(&ours_at, arena, path_join(arena, project->dir, DBT_OWN_TARGET));
    const struct dbt_run_results *last = ours_at > theirs_at ? ours : theirs;
    strings names = {0};
    json_each (variable, last ? last->vars : NULL)
        if (variable->string)
            vec_push(arena, &names, variable->string);
    if (!names.count)
        return 0;
    error_set(err, "dbt last built with --vars for %s, and step8 would build without them",
              strings_join(arena, &names, ", "));
    return error_hint(err, "Pass the same --vars, or --vars '{}' for none.");
}
