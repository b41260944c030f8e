/* Did a repair do what it was for, and no harm? */
#include "agents/proof/data_tests.h"
#include "lib/base/text.h"
#include "orchestrator/loop/repair.h"

/* Counts the findings like this one that are at least as bad, and gives the first. */
static size_t count_alike(const struct finding **first, const result_list *list,
                          const struct finding *finding)
{
    const struct result *result = result_of(list, finding->check);
    size_t count = 0;
    vec_each (other, result ? &result->findings : &(finding_list){0})
        if (other->status >= finding->status && findings_alike(other, finding) && !count++ && first)
            *first = other;
    return count;
}

static const char *left_standing(struct run *run, const struct revision *revision,
                                 const result_list *before)
{
    const result_list *after = &revision->record->results;
    vec_each (repair, &revision->repairs) {
        const struct finding *standing = NULL;
        size_t left = count_alike(&standing, after, repair->finding);
        vec_each (other, &revision->repairs)
            left += findings_alike(other->finding, repair->finding);
        if (standing && left > count_alike(NULL, before, repair->finding))
            return arena_printf(run->arena, "%s still %s: %s", standing->check,
                                standing->status == STATUS_FAIL ? "fails" : "warns",
                                standing->message);
    }
    return NULL;
}

static const char *overreach(struct run *run, const struct revision *revision)
{
    vec_each (finding, &revision->reserved)
        if (!count_alike(NULL, &revision->record->results, finding))
            return arena_printf(
                run->arena, "it also changed what %s reports, which is the user's to decide: %s",
                finding->check, finding->message);
    return NULL;
}

/* A rule changes one thing, so a fault in other SQL was there before, hidden. Whatever is wrong
 * with the rows that come out, and whatever the LLM's text brings, is the repair's doing. */
static bool is_caused(const struct revision *revision, const struct record *record,
                      const result_list *before, const struct finding *fail)
{
    bool by_llm = false;
    vec_each (repair, &revision->repairs) {
        by_llm |= repair->by_llm;
        if (repair->adds_column && text_equal_nocase(repair->finding->about, fail->about))
            return false;
    }
    if (count_alike(NULL, before, fail))
        return false;
    if (text_equal(fail->kind, "dbt-error"))
        return true;
    return result_status(before, fail->check) != STATUS_SKIP &&
           (fail->symptom || (by_llm && record == revision->record));
}

static const char *harm_to(struct run *run, const struct revision *revision,
                           const struct record *record, const result_list *before)
{
    const result_list *after = &record->results;
    finding_list fails = findings_with(run->arena, after, STATUS_FAIL);
    vec_each (fail, &fails)
        if (is_caused(revision, record, before, fail))
            return arena_printf(run->arena, "it made %s fail %s: %s", run_node(run, record)->name,
                                fail->check, fail->message);
    vec_each (result, after)
        if (record == revision->record && result->status == STATUS_SKIP &&
            result_status(before, result->check) != STATUS_SKIP)
            return arena_printf(run->arena, "%s could not be checked after it", result->check);
    return NULL;
}

/* A record that the round itself made had no results. */
static const result_list *results_before(const struct map *before, const struct record *record)
{
    static const result_list none;
    const struct record *earlier = map_get(before, record->id);
    return earlier ? &earlier->results : &none;
}

static const char *find_fault(struct run *run, const struct revision *revision,
                              const struct map *before)
{
    struct dbt_node *node = run_node(run, revision->record);
    if (!node)
        return "the model is no longer in the project";
    const result_list *own = results_before(before, revision->record);
    const char *fault = harm_to(run, revision, revision->record, own);
    if (fault || (fault = left_standing(run, revision, own)) || (fault = overreach(run, revision)))
        return fault;
    dbt_nodes descendants = manifest_descendants(run->session->manifest_arena,
                                                 run->session->manifest, &(dbt_nodes){&node, 1, 1});
    /* A test of another model may read these too. */
    vec_push(run->arena, &descendants, node);
    dbt_nodes testers = data_test_readers(run->arena, &descendants);
    vec_push_all(run->arena, &descendants, &testers);
    vec_each (descendant, &descendants) {
        const struct record *record = map_get(&run->records_by_id, descendant->id);
        if (record && (fault = harm_to(run, revision, record, results_before(before, record))))
            break;
    }
    return fault;
}

void revisions_assess(struct run *run, const revisions *list, const struct map *before)
{
    vec_each (revision, list)
        revision->fault = find_fault(run, revision, before);
}
