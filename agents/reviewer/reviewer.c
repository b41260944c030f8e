#include "agents/reviewer/reviewer.h"

#include "agents/reviewer/data.h"
#include "agents/reviewer/judge.h"
#include "agents/reviewer/summary.h"

static void read_files(struct review *review, const cJSON *job)
{
    json_each (entry, json_get(job, "files")) {
        struct changed_file *file = NEW(review->arena, struct changed_file);
        *file =
            (struct changed_file){json_text_or(entry, "file", ""),
                                  json_text_or(entry, "change", ""), json_text(entry, "old_text")};
        vec_push(review->arena, &review->files, file);
        map_put(review->arena, &review->files_by_name, file->file, file);
    }
}

static int require_compiled(struct error *err, const struct manifest *manifest, const char *which)
{
    vec_each (model, &manifest->models) {
        if (model->compiled_code || model->compile_error)
            continue;
        error_set(err, "the manifest of the %s has no compiled SQL for %s", which, model->name);
        return error_hint(err, "Give the manifest that `dbt compile` leaves, with no selection.");
    }
    return 0;
}

static int read_manifests(struct review *review, struct error *err, struct workspace *workspace)
{
    const char *path = json_text(workspace->job, "base_manifest");
    if (json_text(workspace->job, "unparsed")) {
        review->manifest[BASE] = workspace->manifest;
        return 0;
    }
    review->manifest[HEAD] = workspace->manifest;
    review->manifest[BASE] =
        path ? manifest_read(err, review->arena, path) : NEW(review->arena, struct manifest);
    if (!review->manifest[BASE] || require_compiled(err, review->manifest[BASE], "base") < 0)
        return -1;
    return require_compiled(err, review->manifest[HEAD], "working tree");
}

int reviewer_run(struct error *err, struct workspace *workspace)
{
    const cJSON *job = workspace->job;
    struct review review = {.arena = workspace->arena,
                            .db = workspace->db,
                            .project_dir = workspace->dir,
                            .words = workspace->words};
    policies all;
    if (policies_load(&all, err, review.arena, workspace->dir) < 0 ||
        read_manifests(&review, err, workspace) < 0)
        return -1;
    read_files(&review, job);
    review_pair_nodes(&review);
    if (review.manifest[HEAD])
        vec_each (pair, &review.pairs)
            review_apply_rules(&review, pair);
    else
        review_unparsed(&review, json_text(job, "unparsed"));

    cJSON *summary = json_object(review.arena);
    if (review.needs_engine && json_true(job, "may_ask_for_engine")) {
        json_put_bool(summary, "needs_engine", true);
        return workspace_emit(err, workspace, summary);
    }
    if (json_true(job, "data") && review.manifest[HEAD] &&
        data_compare(json_put_array(summary, "data"), err, &review, workspace) < 0)
        return -1;
    policies_enforce(&review, &all);
    policies cited = policies_retrieve(&review, &all);
    if (json_true(job, "llm") &&
        review_judge(err, &review, workspace, &cited, json_get(summary, "data")) < 0)
        json_put_text(summary, "llm_failure", err->message);
    summary_fill(summary, &review, &cited);
    return workspace_emit(err, workspace, summary);
}
