#include "orchestrator/session/doctor.h"

#include <stdlib.h>

#include "lib/os/sandbox.h"
#include "lib/warehouse/warehouse.h"
#include "orchestrator/dbt/probe.h"
#include "orchestrator/dbt/render.h"
#include "orchestrator/llm/service.h"
#include "orchestrator/session/session.h"

enum { OLDEST_DBT_MINOR = 8 };

/* Each examination leaves what the later ones need. */
struct patient {
    struct arena *arena;
    const struct options *options;
    const char *dir;
    struct session *session;
    struct llm_service *llm;
    bool supported, has_dbt, confinable;
};

#define FOUND(status, said, ...) (error_format(said, __VA_ARGS__), status)

static enum status examine_project(struct error *said, struct patient *patient)
{
    struct arena *arena = patient->arena;
    struct options options = *patient->options;
    const char *dir = dbt_project_find(said, arena, options.dirs.items[0]);
    struct dbt_flags flags = {.vars = options.vars,
                              .renderer = dbt_renderer(arena, dir, options.dbt_command)};
    const struct dbt_project *project = dir ? dbt_project_read(said, arena, dir, &flags) : NULL;
    if (!project || options_apply_settings(&options, said, arena, dir) < 0)
        return STATUS_FAIL;
    patient->dir = dir;
    return FOUND(STATUS_PASS, said, "%s, in %s", project->name, dir);
}

static enum status examine_profile(struct error *said, struct patient *patient)
{
    if (!patient->dir)
        return FOUND(STATUS_SKIP, said, "needs the project");
    struct options options = *patient->options;
    options.llm = NULL; /* examined apart, since it needs no project */
    patient->session = session_open(said, patient->arena, &options, patient->dir);
    if (!patient->session)
        return STATUS_FAIL;
    const struct dbt_profile *profile = patient->session->profile;
    return FOUND(STATUS_PASS, said, "%s, target %s, from %s", profile->name, profile->target,
                 profile->file);
}

static enum status examine_adapter(struct error *said, struct patient *patient)
{
    if (!patient->session)
        return FOUND(STATUS_SKIP, said, "needs the profile");
    const char *adapter = patient->session->profile->adapter;
    patient->supported = warehouse_dialect(said, patient->session->profile->output);
    return patient->supported ? FOUND(STATUS_PASS, said, "%s is supported", adapter) : STATUS_FAIL;
}

static bool is_too_old(const char *version)
{
    char *rest;
    long major = strtol(version, &rest, 10);
    return major < 1 || (major == 1 && *rest && strtol(rest + 1, NULL, 10) < OLDEST_DBT_MINOR);
}

static enum status examine_dbt(struct error *said, struct patient *patient)
{
    struct dbt_program program;
    if (dbt_locate(&program, said, patient->arena, patient->dir ? patient->dir : "/",
                   patient->options->dbt_command) < 0)
        return STATUS_FAIL;
    patient->has_dbt = true;
    const char *command = strings_join(patient->arena, &program.argv, " ");
    if (!patient->supported)
        return FOUND(STATUS_SKIP, said, "found %s, but needs the profile and adapter", command);
    const char *version = dbt_probe(said, patient->arena, patient->session->dbt);
    if (!version)
        return STATUS_FAIL;
    if (!is_too_old(version))
        return FOUND(STATUS_PASS, said, "%s, at %s, loads the adapter and parses the project",
                     version, command);
    error_format(said, "%s is dbt %s, and the oldest supported is 1.%d", command, version,
                 OLDEST_DBT_MINOR);
    error_format_hint(said, "Upgrade dbt-core and its adapter.");
    return STATUS_FAIL;
}

static enum status examine_sandbox(struct error *said, struct patient *patient)
{
    int landlock = sandbox_probe(said);
    patient->confinable = landlock >= 0 || patient->options->no_sandbox;
    if (landlock < 0)
        return patient->confinable ? STATUS_WARN : STATUS_FAIL;
    if (!patient->options->no_sandbox)
        return FOUND(STATUS_PASS, said, "Landlock version %d and seccomp", landlock);
    error_format(said, "turned off, though this kernel has it");
    error_format_hint(said, "Leave out --no-sandbox.");
    return STATUS_WARN;
}

static enum status examine_bridge(struct error *said, struct patient *patient, struct db *db)
{
    struct arena *arena = patient->arena;
    const cJSON *request = json_own(arena, db_request("concerns", NULL, 0));
    const struct rows *concerns = db_rows_of(arena, db->call(said, arena, db, request));
    if (!concerns)
        return STATUS_FAIL;
    const char *answers = arena_printf(arena, "answers through the bridge to dbt-%s",
                                       patient->session->profile->adapter);
    if (!concerns->count)
        return FOUND(STATUS_PASS, said, "%s", answers);
    strings messages = {0}, hints = {0};
    for (size_t row = 0; row < concerns->count; row++) {
        vec_push(arena, &messages, rows_text(concerns, row, 0));
        vec_push(arena, &hints, rows_text(concerns, row, 1));
    }
    error_format(said, "%s, but %s", answers, strings_join(arena, &messages, "; "));
    error_format_hint(said, "%s", strings_join(arena, &hints, " "));
    return STATUS_WARN;
}

static enum status examine_warehouse(struct error *said, struct patient *patient)
{
    struct session *session = patient->session;
    if (!patient->supported || !patient->has_dbt || !patient->confinable)
        return FOUND(STATUS_SKIP, said, "needs the profile, the adapter, dbt and the sandbox");
    if (session_connect(said, session) < 0)
        return STATUS_FAIL;
    struct db *db = gateway_db(session->gateway);
    if (session->bridge)
        return examine_bridge(said, patient, db);
    const struct catalog *catalog = db_catalog(said, patient->arena, db);
    if (!catalog)
        return STATUS_FAIL;
    if (catalog_count(catalog) > 0)
        return FOUND(STATUS_PASS, said, "answers, and has %zu tables and views",
                     catalog_count(catalog));
    error_format(said, "answers, but has no table or view");
    error_format_hint(said, "Run `dbt build`.");
    return STATUS_WARN;
}

static enum status examine_git(struct error *said, struct patient *patient)
{
    if (!patient->session)
        return FOUND(STATUS_SKIP, said, "needs the profile");
    const struct dbt_base *base = session_base(said, patient->session);
    if (!base)
        return STATUS_FAIL;
    if (!base->missing && base->note)
        return FOUND(STATUS_WARN, said, "%s", base->note);
    if (!base->missing)
        return FOUND(STATUS_PASS, said, "the base is commit %.12s, of %s", base->commit,
                     base->name);
    error_format(said, "%s", base->missing);
    error_format_hint(said, "Commit the project to git, or choose models with --select.");
    return STATUS_WARN;
}

static enum status examine_llm(struct error *said, struct patient *patient)
{
    if (!patient->llm)
        return FOUND(STATUS_PASS, said, "off; --llm anthropic or --llm openai turns it on");
    if (llm_service_probe(said, patient->llm) < 0) {
        if (!said->hint[0])
            error_format_hint(said, "Check the key, --llm-url and --llm-model.");
        return STATUS_FAIL;
    }
    cJSON *report = json_object(patient->arena);
    llm_service_report(report, patient->llm);
    return FOUND(STATUS_PASS, said, "%s answers and calls tools",
                 json_text_or(json_get(report, "judgement"), "model", patient->options->llm));
}

static const struct {
    const char *subject;
    enum status (*examine)(struct error *said, struct patient *patient);
} examinations[] = {
    {"project", examine_project}, {"profile", examine_profile}, {"adapter", examine_adapter},
    {"dbt", examine_dbt},         {"sandbox", examine_sandbox}, {"warehouse", examine_warehouse},
    {"git", examine_git},         {"llm", examine_llm},
};

diagnoses doctor_examine(struct arena *arena, const struct options *options)
{
    struct llm_settings *llm = NEW(arena, struct llm_settings);
    *llm = options_llm(options);
    struct patient patient = {
        .arena = arena, .options = options, .llm = llm_service_open(arena, llm, NULL)};
    diagnoses found = {0};
    for (size_t i = 0; i < COUNT_OF(examinations); i++) {
        struct diagnosis diagnosis = {.subject = examinations[i].subject};
        diagnosis.status = examinations[i].examine(&diagnosis.said, &patient);
        vec_push(arena, &found, diagnosis);
    }
    return found;
}
