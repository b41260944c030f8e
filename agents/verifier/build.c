/* build: dbt compiles and builds the model, and its table is as new as its SQL and its inputs. */
#include "agents/facts/freshness.h"
#include "agents/findings/check.h"
#include "agents/verifier/respell.h"

static void report_broken(struct subject *subject, const char *dbt_message)
{
    cJSON *finding = finding_build_error(subject->findings, subject->arena, dbt_message);
    if (subject->in_scope && node_is_own_model(subject->node))
        offer_respelling(subject, finding);
}

static int run(struct error *err, struct subject *subject)
{
    const struct freshness *freshness = subject_freshness(subject);
    const char *left_stale = json_text(subject->brief, "left_stale");
    if (left_stale)
        finding_add(subject, STATUS_WARN, "stale", NULL, "%s", left_stale);
    if (freshness->state == TABLE_BROKEN)
        report_broken(subject, freshness->dbt_message);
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
