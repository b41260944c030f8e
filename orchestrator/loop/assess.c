/* Did a repair do what it was for, and no harm? */
#include "agents/findings/finding.h"
#include "agents/proof/data_tests.h"
#include "lib/base/text.h"
#include "orchestrator/loop/repair.h"

static const cJSON *same_fail(const cJSON *result, const cJSON *finding)
{
    json_each (other, json_get(result, "findings"))
        if (status_of(other) == STATUS_FAIL &&
            text_equal(json_text(other, "kind"), json_text(finding, "kind")) &&
            text_equal(json_text(other, "about"), json_text(finding, "about")))
            return other;
    return NULL;
}

static const char *left_standing(struct run *run, const struct revision *revision)
{
    vec_each (repair, &revision->repairs) {
        const cJSON *result = results_find(revision->record->results, repair.check);
        const cJSON *standing = same_fail(result, repair.finding);
        if (standing)
            return arena_printf(run->arena, "%s still fails: %s", repair.check,
                                json_text(standing, "message"));
    }
    return NULL;
}

/* A rule changes one thing, so a fault in other SQL was there before, hidden. Whatever is wrong
 * with the rows that come out, and whatever the LLM's text brings, is the repair's doing. */
static bool is_caused(const struct revision *revision, const struct record *record,
                      const cJSON *earlier, const cJSON *finding)
{
    bool by_llm = false;
    vec_each (repair, &revision->repairs) {
        by_llm |= json_is(repair.plan, "by", "llm");
        if (text_ends_with(json_text_or(repair.finding, "kind", ""), "-column") &&
            text_equal_nocase(json_text(repair.finding, "about"), json_text(finding, "about")))
            return false;
    }
    if (json_is(finding, "kind", "dbt-error"))
        return !same_fail(earlier, finding);
    if (same_fail(earlier, finding) || status_of(earlier) == STATUS_SKIP)
        return false;
    return json_true(finding, "symptom") || (by_llm && record == revision->record);
}

static const char *harm_to(struct run *run, const struct revision *revision,
                           const struct record *record, const cJSON *before)
{
    json_each (result, record->results) {
        const char *check = json_text(result, "check"), *model = json_text(result, "model");
        const cJSON *earlier = results_find(before, check);
        json_each (finding, json_get(result, "findings"))
            if (status_of(finding) == STATUS_FAIL && is_caused(revision, record, earlier, finding))
                return arena_printf(run->arena, "it made %s fail %s: %s", model, check,
                                    json_text(finding, "message"));
    }
    json_each (result, record == revision->record ? record->results : NULL)
        if (status_of(result) == STATUS_SKIP &&
            status_of(results_find(before, json_text(result, "check"))) != STATUS_SKIP)
            return arena_printf(run->arena, "%s could not be checked after it",
                                json_text(result, "check"));
    return NULL;
}

static const char *find_fault(struct run *run, const struct revision *revision,
                              const struct map *before)
{
    struct dbt_node *node = run_node(run, revision->record);
    if (!node)
        return "the model is no longer in the project";
    const char *fault =
        harm_to(run, revision, revision->record, map_get(before, revision->record->id));
    if (fault || (fault = left_standing(run, revision)))
        return fault;
    dbt_nodes start = {0};
    vec_push(run->arena, &start, node);
    dbt_nodes descendants =
        manifest_descendants(run->session->manifest_arena, run->session->manifest, &start);
    /* A test of another model may read these too. */
    vec_push(run->arena, &descendants, node);
    dbt_nodes testers = data_test_readers(run->arena, &descendants);
    vec_each (tester, &testers)
        vec_push(run->arena, &descendants, tester);
    vec_each (descendant, &descendants) {
        const struct record *record = map_get(&run->records_by_id, descendant->id);
        if (record && (fault = harm_to(run, revision, record, map_get(before, record->id))))
            break;
    }
    return fault;
}

void revisions_assess(struct run *run, const revisions *list, const struct map *before)
{
    vec_each (revision, list)
        revision->fault = find_fault(run, revision, before);
}
