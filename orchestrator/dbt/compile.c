#include "orchestrator/dbt/compile.h"

#include <string.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/run_results.h"
#include "orchestrator/dbt/abort.h"
#include "orchestrator/dbt/fresh.h"

/* Each refusal costs one more call. */
enum { REFUSALS_LIMIT = 25 };

/* It parses, so its children do; it never compiles, so nothing is inlined from it. */
#define STAND_IN                                                                                   \
    "{% if execute %}{{ exceptions.raise_compiler_error('dbt cannot parse this model') }}{% "      \
    "endif %}"

static bool stand_in_for_blamed(struct compiler *compiler, const char *message)
{
    struct arena *arena = compiler->arena;
    const char *file = dbt_blamed_file(arena, compiler->project, message);
    if (!file || map_get(&compiler->parse_errors, file))
        return false;
    map_put(arena, &compiler->parse_errors, file, message);
    if (!compiler->stand_ins)
        compiler->stand_ins = json_object(arena);
    json_put_text(compiler->stand_ins,
                  path_real(arena, path_join(arena, compiler->project->dir, file)), STAND_IN);
    return true;
}

/* Without the shim's patch, dbt stops compiling at its first error, having only parsed. */
static bool leave_out_blamed(dbt_nodes *rest, struct compiler *compiler, struct dbt_call *call,
                             const struct dbt_reply *reply)
{
    struct arena *arena = compiler->arena;
    const char *path = path_join(arena, reply->target_path, "manifest.json");
    const struct manifest *parsed = manifest_read(&(struct error){0}, arena, path);
    if (!parsed || !text_equal(call->verb, "compile"))
        return false;
    const dbt_nodes *nodes = call->nodes ? call->nodes : &parsed->nodes;
    dbt_nodes kept = {0};
    bool blamed = false;
    vec_each (node, nodes) {
        if (node->kind != DBT_MODEL && node->kind != DBT_TEST && node->kind != DBT_SNAPSHOT)
            continue;
        if (strstr(reply->abort, arena_printf(arena, " %s (%s)", node->bare_name, node->file))) {
            map_put(arena, &compiler->errors, node->id, reply->abort);
            blamed = true;
        } else {
            vec_push(arena, &kept, node);
        }
    }
    if (blamed) {
        *rest = kept;
        call->nodes = rest;
    }
    return blamed;
}

static void note_errors(struct compiler *compiler, const char *target_path)
{
    const struct dbt_run_results *results =
        dbt_run_results_read(&(struct error){0}, compiler->arena,
                             path_join(compiler->arena, target_path, "run_results.json"));
    if (!results)
        return;
    vec_each (result, &results->results)
        if (text_equal(result->status, "error"))
            map_put(compiler->arena, &compiler->errors, result->id,
                    result->message ? result->message : "dbt could not compile it");
}

static cJSON *run(struct error *err, struct compiler *compiler, struct dbt_call call)
{
    call.project = compiler->project;
    call.folder = compiler->folder;
    call.has_hooks = compiler->has_hooks;
    compiler->errors = (struct map){0};
    if (call.nodes && !call.nodes->count)
        return json_object(compiler->arena);
    struct dbt_reply reply = {0};
    dbt_nodes rest;
    for (int refusals = 0; !call.nodes || call.nodes->count; refusals++) {
        call.stand_ins = compiler->stand_ins;
        if (dbt_call(&reply, err, compiler->arena, compiler->dbt, &call) < 0)
            return NULL;
        if (!reply.abort)
            break;
        bool go_on = leave_out_blamed(&rest, compiler, &call, &reply) ||
                     (reply.was_warm && stand_in_for_blamed(compiler, reply.abort));
        if (!go_on || refusals == REFUSALS_LIMIT) {
            compiler->abort = reply.abort;
            dbt_gave_up(err, reply.abort);
            return NULL;
        }
    }
    note_errors(compiler, reply.target_path);
    return artifact_read(err, compiler->arena, reply.target_path, "manifest.json");
}

cJSON *compiler_parse(struct error *err, struct compiler *compiler)
{
    return run(err, compiler, (struct dbt_call){.verb = "parse", .access = DBT_OFFLINE});
}

cJSON *compiler_compile_nodes(struct error *err, struct compiler *compiler, const dbt_nodes *nodes,
                              bool full_refresh)
{
    return run(err, compiler,
               (struct dbt_call){.verb = "compile",
                                 .nodes = nodes,
                                 .access = compiler->access,
                                 .full_refresh = full_refresh});
}

cJSON *compiler_compile(struct error *err, struct compiler *compiler, const strings *ids,
                        const char *manifest_text, bool full_refresh)
{
    /* dbt does not favour the state for a node that the call selects. */
    if (compiler->access == DBT_GUARDED && !compiler->dbt->settings.deferral.defer_to &&
        (!ids || ids->count > SELECTORS_LIMIT))
        return compiler_compile_nodes(err, compiler, NULL, full_refresh);
    const struct manifest *manifest =
        manifest_parse(err, compiler->arena, manifest_text, strlen(manifest_text));
    if (!manifest)
        return NULL;
    dbt_nodes nodes = {0};
    vec_each (id, ids)
        if (manifest_by_id(manifest, id))
            vec_push(compiler->arena, &nodes, manifest_by_id(manifest, id));
    return compiler_compile_nodes(err, compiler, &nodes, full_refresh);
}
