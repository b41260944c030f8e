#include "agents/findings/check.h"

#include "agents/facts/freshness.h"
#include "agents/llm/judge/judge.h"
#include "agents/proof/sealed.h"
#include "agents/tools/audit_model_sources.h"
#include "agents/trace/trace.h"
#include "lib/base/text.h"

static void add_skip(struct subject *subject, const char *kind, const struct error *err)
{
    const char *message = text_one_line(subject->arena, err->message);
    finding_hint(finding_add(subject, STATUS_SKIP, kind, NULL, "%s",
                             text_shorten(subject->arena, message, 600)),
                 err->hint);
}

static void run_check(struct subject *subject, const struct check *check)
{
    struct error err;
    const char *waiver = dbt_node_waiver(subject->node, check->id);
    if (waiver)
        finding_add(subject, STATUS_NA, "waived", NULL, "waived: %s", waiver);
    else if ((check->needs & NEEDS_SQL) && subject->node->is_python)
        finding_add(subject, STATUS_NA, "python", NULL, "a Python model has no SQL");
    else if ((check->needs & NEEDS_TABLE) && subject_freshness(subject)->state != TABLE_CURRENT)
        add_skip(subject, "not-built", &subject_freshness(subject)->why);
    else if (((check->needs & NEEDS_SQL) && !subject_sql(&err, subject)) ||
             check->run(&err, subject) < 0)
        add_skip(subject, "not-run", &err);
}

static bool is_own_model(const struct dbt_node *node)
{
    return node->kind == DBT_MODEL && node->is_root;
}

bool check_applies(const struct check *check, const struct dbt_node *node)
{
    return check->any_node || is_own_model(node);
}

static cJSON *checks_run(struct error *err, struct arena *arena, struct workspace *workspace,
                         const struct dbt_node *node, const struct check *const *checks)
{
    struct subject *subject = subject_open(err, arena, workspace, node);
    if (!subject)
        return NULL;
    cJSON *report = json_object(arena);
    json_put_text(report, "id", node->id);
    json_put_array(report, "results");
    if (is_own_model(node))
        json_put_text(report, "state", table_state_name(subject_freshness(subject)->state));
    for (; *checks; checks++) {
        if (!check_applies(*checks, node))
            continue;
        cJSON *result = json_put_object(json_list(report, "results"), NULL);
        json_put_text(result, "model", node->name);
        json_put_text(result, "check", (*checks)->id);
        json_put_text(result, "status", "");
        subject->findings = json_put_array(result, "findings");
        run_check(subject, *checks);
        trace_explain_failures(subject);
        json_put_text(result, "status", status_name(findings_status(subject->findings)));
    }
    if (json_true(workspace->job, "for_library"))
        json_put_bool(report, "sealed", subject_is_sealed(subject));
    if (subject->profile)
        json_put_int(report, "rows", subject->profile->rows);
    return report;
}

static int check_models(struct error *err, struct workspace *workspace,
                        const struct check *const *checks)
{
    struct judge *judge = judge_new(workspace);
    vec_each (node, &workspace->models) {
        struct arena *arena = arena_new();
        const cJSON *report = checks_run(err, arena, workspace, node, checks);
        int rc = report ? workspace_emit(err, workspace, report) : -1;
        if (rc == 0 && is_own_model(node))
            rc = judge_consider(err, judge, node, report);
        arena_free(arena);
        if (rc < 0)
            return -1;
    }
    return judge_finish(err, judge);
}

int verifier_run(struct error *err, struct workspace *workspace)
{
    return check_models(err, workspace, verifier_checks);
}

int value_verifier_run(struct error *err, struct workspace *workspace)
{
    return check_models(err, workspace, value_verifier_checks);
}
