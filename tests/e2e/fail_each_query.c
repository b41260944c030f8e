/* Runs each check on each model of a built project, once for each statement that it sends, with
 * that one timing out. Prints what must not come of that, and then how many runs it made.
 * It takes the arguments of `verify`. */
#include <stdio.h>

#include "agents/facts/freshness.h"
#include "agents/search/search.h"
#include "lib/base/text.h"
#include "orchestrator/cli/parse.h"
#include "orchestrator/loop/run.h"

struct saboteur {
    struct db *real;
    int calls, doomed;
};

static cJSON *call(struct error *err, struct arena *arena, struct db *db, const cJSON *request)
{
    struct saboteur *saboteur = db->context;
    if (saboteur->calls++ != saboteur->doomed)
        return saboteur->real->call(err, arena, saboteur->real, request);
    error_set(err, "the query timed out");
    return NULL;
}

static const cJSON *run_check(struct arena *arena, struct workspace *workspace,
                              const struct dbt_node *node, const struct check *check, int doomed)
{
    struct error err;
    struct saboteur *saboteur = workspace->db->context;
    struct subject *subject = subject_open(&err, arena, workspace, node);
    workspace->glances = (struct map){0};
    saboteur->calls = 0;
    saboteur->doomed = doomed;
    return check_and_search(subject, check, NULL);
}

static bool has_like(const cJSON *earlier, const cJSON *wanted)
{
    json_each (finding, earlier)
        if (status_of(finding) == status_of(wanted) &&
            json_is(finding, "kind", json_text(wanted, "kind")))
            return true;
    return false;
}

static const char *fault_of(const cJSON *findings, const cJSON *undisturbed)
{
    bool has_skip = false;
    json_each (finding, findings) {
        /* A diff that no verdict rests on says that it is missing, and is no SKIP. */
        has_skip |= status_of(finding) == STATUS_SKIP || json_is(finding, "kind", "not-compared");
        if (status_of(finding) == STATUS_FAIL && !has_like(undisturbed, finding))
            return "a new FAIL";
        if (json_get(finding, "repair"))
            return "a repair";
    }
    return has_skip ? NULL : "no SKIP";
}

static int disturb(struct workspace *workspace, const struct dbt_node *node,
                   const struct check *check)
{
    struct saboteur *saboteur = workspace->db->context;
    struct arena *arena = arena_new();
    run_check(arena, workspace, node, check, -1); /* what the workspace keeps is asked only once */
    const cJSON *undisturbed = run_check(arena, workspace, node, check, -1);
    int calls = saboteur->calls;
    for (int doomed = 0; doomed < calls; doomed++) {
        const char *fault = fault_of(run_check(arena, workspace, node, check, doomed), undisturbed);
        if (fault)
            printf("%s %s, statement %d: %s\n", node->name, check->id, doomed + 1, fault);
    }
    arena_free(arena);
    return calls;
}

static int disturb_all(struct error *err, struct arena *arena, const struct options *options)
{
    struct run run = {.arena = arena, .project = json_object(arena)};
    if (!(run.session = session_open(err, arena, options, options->dirs.items[0])) ||
        session_refresh(err, run.session) < 0 || run_select(err, &run) < 0 ||
        session_connect(err, run.session) < 0)
        return -1;
    const cJSON *job = run_job(err, arena, &run, &run.records);
    struct db *db = gateway_db(run.session->gateway);
    struct workspace *workspace =
        job ? workspace_open(err, arena, job, db, run.session->manifest) : NULL;
    if (!workspace || !workspace_catalog(err, workspace))
        return -1;
    struct saboteur saboteur = {.real = workspace->db};
    workspace->db = &(struct db){call, &saboteur, saboteur.real->dialect};
    const struct check *const *lists[] = {verifier_checks, value_verifier_checks};
    int runs = 0;
    vec_each (node, &workspace->models)
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            for (const struct check *const *check = lists[i]; *check; check++)
                runs += disturb(workspace, node, *check);
    printf("%d\n", runs);
    return 0;
}

int main(int argc, char **argv)
{
    struct arena *arena = arena_new();
    struct error err = {0};
    struct options options;
    /* The gateway is this program again, with a hidden command. */
    bool is_child = argc > 1 && text_starts_with(argv[1], "__");
    const struct command *command = command_find(&err, arena, is_child ? argv[1] : "verify");
    int rc = parse_command_line(&options, &err, arena, command,
                                (const char *const *)argv + 1 + is_child);
    if (rc == 0)
        rc = is_child ? command->run(&err, arena, &options) : disturb_all(&err, arena, &options);
    if (rc < 0)
        fprintf(stderr, "%s\n", err.message);
    arena_free(arena);
    return rc != 0;
}
