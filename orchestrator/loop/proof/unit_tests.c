/* unit-tests: the project's unit_tests. Only dbt can run them, since it builds their fixtures in
 * the warehouse, so a run that changes nothing leaves them out. */
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "orchestrator/loop/proof/proof.h"
#include "orchestrator/report/progress.h"

const struct check check_unit_tests = {
    .id = "unit-tests",
    .title = "unit tests",
    .purpose = "The project's unit_tests pass. step8 has dbt run them.",
};

static dbt_nodes unit_tests_of(struct arena *arena, const struct dbt_node *model)
{
    dbt_nodes tests = {0};
    vec_each (test, &model->tests)
        if (test->kind == DBT_UNIT_TEST && test->parents.items[0] == model)
            vec_push(arena, &tests, test);
    return tests;
}

/* False, with a finding that says why, unless dbt is to run this model's tests. */
static bool should_run(cJSON *findings, struct run *run, const struct record *record,
                       const struct dbt_node *model, const dbt_nodes *tests)
{
    const char *waiver = dbt_node_waiver(model, check_unit_tests.id);
    if (waiver)
        findings_put(findings, STATUS_NA, "waived", arena_printf(run->arena, "waived: %s", waiver));
    else if (!tests->count)
        findings_put(findings, STATUS_NA, "no-unit-tests", "it has no unit tests");
    else if (!run->journal)
        findings_put(findings, STATUS_NA, "needs-step8",
                     "only step8 runs unit tests, since dbt writes to the warehouse for them");
    else if (record->state == TABLE_MISSING || record->state == TABLE_BROKEN)
        findings_put(findings, STATUS_SKIP, "not-built", "it has not been built");
    return !json_first(findings);
}

/* dbt colours its table of differences even when told not to. */
static const char *without_colour(struct arena *arena, const char *text)
{
    struct buf plain = buf_new(arena);
    for (; *text; text++) {
        size_t code = text_starts_with(text, "\x1b[") ? 2 + strspn(text + 2, "0123456789;") : 0;
        if (code && text[code] == 'm')
            text += code;
        else
            buf_add_char(&plain, *text);
    }
    return text_trim(arena, plain.text);
}

static void add_outcome(cJSON *findings, struct arena *arena, const struct dbt_node *test,
                        const struct dbt_outcome *outcome)
{
    const char *said = without_colour(arena, outcome->message), *name = test->name;
    cJSON *finding;
    if (outcome->status == DBT_SUCCESS) {
        finding = findings_put(findings, STATUS_PASS, "unit-test",
                               arena_printf(arena, "unit test %s passes", name));
    } else if (outcome->status == DBT_FAILED) {
        finding =
            findings_put(findings, STATUS_FAIL, "unit-test",
                         arena_printf(arena, "unit test %s got other rows than it expects", name));
        json_put_text(finding, "detail", said);
        finding_hint(finding, arena_printf(arena, "The test is in %s.", test->file));
        finding_is_symptom(finding);
    } else {
        finding = findings_put(findings, STATUS_SKIP, "not-run",
                               arena_printf(arena, "unit test %s cannot run: %s", name,
                                            text_shorten(arena, text_one_line(arena, said), 400)));
        finding_hint(finding, arena_printf(arena, "Try `dbt test --select %s`.", name));
    }
    json_put_text(finding, "about", test->id);
}

static void run_tests(struct arena *arena, struct run *run, const dbt_nodes *tests,
                      const struct map *findings_by_test)
{
    struct error failure = {.message = "dbt did not run it"};
    dbt_outcomes outcomes = {0};
    struct map by_test = {0};
    progress_say("dbt runs %zu unit test%s", tests->count, tests->count == 1 ? "" : "s");
    session_disconnect(run->session);
    if (dbt_build(&outcomes, &failure, arena, run->session->dbt, tests, false) < 0)
        outcomes.count = 0;
    for (size_t i = 0; i < outcomes.count; i++)
        map_put(arena, &by_test, outcomes.items[i].node->id, &outcomes.items[i]);
    struct dbt_outcome unrun = {.status = DBT_SKIPPED, .message = failure.message};
    vec_each (test, tests) {
        const struct dbt_outcome *outcome = map_get(&by_test, test->id);
        add_outcome(map_get(findings_by_test, test->id), arena, test, outcome ? outcome : &unrun);
    }
}

int unit_tests_run(struct error *err, struct run *run, const records *models)
{
    struct arena *arena = arena_new();
    struct map findings_by_id = {0}; /* of a model, and of each of its tests */
    dbt_nodes wanted = {0};
    vec_each (record, models) {
        const struct dbt_node *model = run_node(run, record);
        if (!model || !record->selected)
            continue;
        cJSON *findings = json_array(arena);
        dbt_nodes tests = unit_tests_of(arena, model);
        map_put(arena, &findings_by_id, record->id, findings);
        if (!should_run(findings, run, record, model, &tests))
            continue;
        vec_each (test, &tests) {
            vec_push(arena, &wanted, test);
            map_put(arena, &findings_by_id, test->id, findings);
        }
    }
    if (wanted.count)
        run_tests(arena, run, &wanted, &findings_by_id);
    vec_each (record, models) {
        const cJSON *findings = map_get(&findings_by_id, record->id);
        if (findings)
            record_add_result(run, record, check_unit_tests.id, cJSON_Duplicate(findings, true));
    }
    arena_free(arena);
    return wanted.count ? session_refresh(err, run->session) : 0;
}
