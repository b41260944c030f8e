/* build: dbt compiles and builds the model, and its table is as new as its SQL and its inputs. */
#include "agents/facts/freshness.h"
#include "agents/findings/check.h"

static int run(struct error *err, struct subject *subject)
{
    const struct freshness *freshness = subject_freshness(subject);
    const char *left_stale = json_text(subject->brief, "left_stale");
    if (left_stale)
        finding_add(subject, STATUS_WARN, "stale", NULL, "%s", left_stale);
    if (freshness->state == TABLE_BROKEN)
        finding_build_error(subject->findings, subject->arena, freshness->dbt_message);
    if (freshness->state == TABLE_MISSING)
        finding_add(subject, STATUS_NA, "missing", NULL, "%s", freshness->why.message);
    if (freshness->state != TABLE_STALE &&
        (freshness->state != TABLE_CURRENT || !freshness->behind.count))
        return 0;
    *err = freshness->why;
    return -1;
}

const struct check check_build = {
    .id = "build",
    .title = "builds",
    .purpose = "dbt builds the model, and its table is as new as its SQL and its inputs.",
    .run = run,
};
