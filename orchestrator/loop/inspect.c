/* Starts the verifier and the value-verifier together, and merges their reports. */
#include "agents/findings/check.h"
#include "orchestrator/llm/service.h"
#include "orchestrator/loop/llm/kept.h"
#include "orchestrator/loop/proof/proof.h"
#include "orchestrator/loop/run.h"
#include "orchestrator/session/dispatch.h"

/* How often a worker may go on with the next model after one has brought it down. */
enum { CRASHING_MODEL_LIMIT = 2 };

struct side {
    const char *role;
    const struct check *const *checks;
    records pending;
    struct map reports, judgements, failures; /* by id */
    int crashes;
    bool for_library;
};

static void take_reports(struct arena *arena, struct side *side,
                         const struct assignment *assignment)
{
    json_each (report, assignment->emitted) {
        const char *id = json_text(report, "id");
        if (id && json_get(report, "results"))
            map_put(arena, &side->reports, id, report);
        if (id && json_get(report, "judgement"))
            map_put(arena, &side->judgements, id, json_get(report, "judgement"));
    }
    records left = {0};
    vec_each (record, &side->pending)
        if (!map_get(&side->reports, record->id))
            vec_push(arena, &left, record);
    bool goes_on = assignment->crashed && side->crashes++ < CRASHING_MODEL_LIMIT;
    const char *failure =
        assignment->failed ? assignment->failure.message : "the worker did not report on it";
    side->pending = (records){0};
    vec_each (record, &left) {
        if (goes_on && record_index)
            vec_push(arena, &side->pending, record);
        else
            map_put(arena, &side->failures, record->id, arena_strdup(arena, failure));
    }
}

static int run_sides(struct error *err, struct arena *arena, struct run *run, struct side sides[2])
{
    while (sides[0].pending.count || sides[1].pending.count) {
        struct assignment assignments[2];
        struct side *assigned[2];
        size_t count = 0;
        for (size_t i = 0; i < 2; i++) {
            if (!sides[i].pending.count)
                continue;
            assigned[count] = &sides[i];
            assignments[count] = (struct assignment){
                .role = sides[i].role, .job = run_job(err, arena, run, &sides[i].pending)};
            if (!assignments[count].job)
                return -1;
            json_put_bool((cJSON *)assignments[count++].job, "for_library", sides[i].for_library);
        }
        dispatch(arena, run->session, assignments, count);
        for (size_t i = 0; i < count; i++) {
            /* A worker that could not even begin, unconfined say, says nothing about any model. */
            if (assignments[i].failed && !assignments[i].crashed &&
                !json_first(assignments[i].emitted)) {
                *err = assignments[i].failure;
                return -1;
            }
            if (assignments[i].failed) /* some models were waiting to be judged */
                llm_service_degrade(run->session->llm, assignments[i].failure.message);
            take_reports(arena, assigned[i], &assignments[i]);
        }
    }
    return 0;
}

/* The one place where the workers' verdicts are read. Which checks there are, and each one's
 * status, are ours to say, whatever the worker sent. */
static void merge_side(struct run *run, struct record *record, const struct side *side)
{
    const cJSON *report = map_get(&side->reports, record->id), *sent = json_get(report, "results");
    const char *failure = map_get(&side->failures, record->id);
    for (const struct check *const *check = side->checks; *check; check++) {
        if (!check_applies(*check, run_node(run, record), record->brief))
            continue;
        cJSON *findings =
            json_get(json_get(report, "silent"), (*check)->id) ? cJSON_CreateArray() : NULL;
        json_each (result, sent)
            if (!findings && json_is(result, "check", (*check)->id))
                findings = cJSON_DetachItemFromObject(result, "findings");
        if (!findings)
            findings_put(findings = cJSON_CreateArray(), STATUS_SKIP, "not-run",
                         failure ? failure : "the worker left it out");
        record_add_result(run, record, (*check)->id, findings);
    }
}

static int measure(struct error *err, struct run *run, const records *models, bool for_library)
{
    struct side sides[] = {
        {.role = "verifier",
         .checks = verifier_checks,
         .pending = *models,
         .for_library = for_library},
        {.role = "value-verifier", .checks = value_verifier_checks, .pending = *models}};
    struct arena *arena = arena_new();
    int rc = run_sides(err, arena, run, sides);
    vec_each (record, models) {
        const cJSON *report = map_get(&sides[0].reports, record->id);
        if (rc < 0 || !run_node(run, record))
            continue;
        record->results = (result_list){0};
        record->state = table_state_named(json_text(report, "state"));
        record->is_overtaken = json_true(report, "overtaken");
        const cJSON *behind = json_get(report, "behind");
        record->behind = behind ? json_own(run->arena, cJSON_Duplicate(behind, true)) : NULL;
        record->rows = json_int(report, "rows", -1);
        record->sealed = json_true(report, "sealed");
        for (size_t i = 0; i < COUNT_OF(sides); i++)
            merge_side(run, record, &sides[i]);
    }
    const struct map *const claims[] = {&sides[0].judgements, &sides[1].judgements};
    if (rc == 0)
        run_merge_judgements(run, models, claims);
    arena_free(arena);
    return rc;
}

int run_inspect(struct error *err, struct run *run, const records *models)
{
    if (session_connect(err, run->session) < 0)
        return -1;
    struct arena *arena = arena_new();
    struct library *library = library_open(arena, run);
    kept_recall_claims(run, models);
    records unproved = library_recall(library, run, models);
    int rc = measure(err, run, &unproved, library != NULL);
    if (rc == 0)
        library_store(library, run, &unproved);
    arena_free(arena);
    if (rc < 0 || blame_upstream(err, run, models) < 0)
        return -1;
    if (unit_tests_run(err, run, models) < 0)
        return -1;
    kept_offer(run, models);
    return 0;
}
