#include "agents/findings/check.h"
#include "agents/proof/data_tests.h"
#include "agents/proof/verified.h"
#include "orchestrator/loop/proof/proof.h"

/* As in dbt, a selection takes in the tests that read what it selects. */
static bool is_wanted(const struct run *run, const struct dbt_node *test)
{
    bool wanted = !run->session->options.select.count;
    vec_each (parent, &test->parents) {
        const struct record *record = map_get(&run->records_by_id, parent->id);
        wanted |= record && record->selected;
    }
    return wanted;
}

int proof_select(struct error *err, struct run *run)
{
    const struct session *session = run->session;
    vec_each (test, &session->manifest->nodes) {
        const struct dbt_node *owner = data_test_owner(test);
        if (!owner || node_is_own_model(owner) || !is_wanted(run, test))
            continue;
        struct record *record = run_record(err, run, owner);
        if (!record)
            return -1;
        record->tests_only = true;
    }
    strings strays = verified_strays(run->arena, session->manifest, session->project->dir);
    vec_each (note, &strays)
        run_note(run, "%s", note);
    return 0;
}
