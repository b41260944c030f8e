#include "lib/base/file.h"
#include "lib/base/text.h"
#include "orchestrator/dbt/artifacts.h"
#include "orchestrator/dbt/compile.h"

static const char *compile_draft(bool *rejected, struct error *err, struct compiler *compiler,
                                 const struct dbt_node *model, const char *source, bool is_whole)
{
    struct arena *arena = compiler->arena;
    if (dbt_why_unguarded(compiler->dbt)) {
        error_set(err, "a draft is not compiled, since %s", dbt_why_unguarded(compiler->dbt));
        error_hint(err, "Put dbt-core's own `dbt` on PATH, and leave out --dbt-command.");
        return NULL;
    }
    const char *real = path_confine(err, arena, compiler->project->dir, model->file);
    if (!real)
        return NULL;
    compiler->stand_ins = json_object(arena);
    json_put_text(compiler->stand_ins, real, text_trim(arena, source));
    map_put(arena, &compiler->parse_errors, model->file, "so that nothing stands in for the draft");
    dbt_nodes nodes = {0};
    vec_push(arena, &nodes, (struct dbt_node *)model);
    const cJSON *manifest = compiler_compile_nodes(err, compiler, &nodes, is_whole);
    if (!manifest && !compiler->abort)
        return NULL;
    const char *message = manifest ? map_get(&compiler->errors, model->id) : compiler->abort;
    const cJSON *node = json_get(json_get(manifest, "nodes"), model->id);
    if (node && !json_is(node, "raw_code", text_trim(arena, source))) {
        error_set(err, "this version of dbt cannot be given a draft in place of a file");
        error_hint(err, "Use a version of dbt-core that dbt-workflow supports.");
        return NULL;
    }
    const char *code = json_text(node, "compiled_code");
    if (code && !message)
        return code;
    *rejected = true;
    error_set(err, "%s", message ? message : "the draft disables the model");
    return NULL;
}

static const char *compile_apart(bool *rejected, struct error *err, struct arena *arena,
                                 struct dbt *dbt, const struct dbt_node *model, const char *source,
                                 bool is_whole)
{
    struct compiler compiler = {
        .arena = arena_new(), .dbt = dbt, .project = dbt->settings.project, .folder = "draft"};
    *rejected = false;
    const char *code =
        arena_strdup(arena, compile_draft(rejected, err, &compiler, model, source, is_whole));
    arena_free(compiler.arena);
    return code;
}

const char *artifacts_compile_draft(bool *rejected, struct error *err, struct arena *arena,
                                    struct dbt *dbt, const struct dbt_node *model,
                                    const char *source)
{
    return compile_apart(rejected, err, arena, dbt, model, source, true);
}

const char *artifacts_compile_draft_step(bool *rejected, struct error *err, struct arena *arena,
                                         struct dbt *dbt, const struct dbt_node *model,
                                         const char *source)
{
    return compile_apart(rejected, err, arena, dbt, model, source, false);
}
