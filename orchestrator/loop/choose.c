#include <string.h>

#include "agents/findings/finding.h"
#include "lib/base/digest.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "orchestrator/loop/repair.h"

const char *finding_identity(struct arena *arena, const struct record *record, const char *check,
                             const cJSON *finding)
{
    return arena_printf(arena, "%s %s %s %s", record->id, check, json_text_or(finding, "kind", ""),
                        json_text_or(finding, "about", ""));
}

/* NULL, with a note, when the model's file is not ours to edit. */
static struct revision *open_revision(struct run *run, struct record *record,
                                      const struct dbt_node *node)
{
    struct arena *arena = run->arena;
    struct error err;
    size_t length = 0;
    if (!node->is_root || node->kind != DBT_MODEL || node->is_python)
        return NULL;
    const char *path = path_confine(&err, arena, run->session->project->dir, node->file);
    const char *text = path ? file_read(&length, &err, arena, path, FILE_LIMIT_SOURCE) : NULL;
    if (!text || strlen(text) != length) {
        run_note(run, "%s is not edited: %s", node->name,
                 text ? "its file holds NUL bytes" : err.message);
        return NULL;
    }
    struct revision *revision = NEW(arena, struct revision);
    *revision = (struct revision){.record = record,
                                  .name = arena_strdup(arena, node->name),
                                  .file = arena_strdup(arena, node->file),
                                  .before = text,
                                  .compiled_before = arena_strdup(arena, node->compiled_code),
                                  .rows_before = record->rows};
    return revision;
}

/* False unless the file still holds the bytes that the edits were made for. */
static bool read_edits(patches *edits, struct arena *arena, const char *text, const cJSON *plan)
{
    size_t length = strlen(text);
    if (!json_is(plan, "source", digest_hex(arena, text, length)))
        return false;
    json_each (edit, json_get(plan, "edits")) {
        int64_t start = json_int(edit, "start", -1);
        const char *old = json_text(edit, "old"), *new_text = json_text(edit, "new");
        if (start < 0 || (size_t)start > length || !old || !new_text ||
            !text_starts_with(text + start, old))
            return false;
        patch_replace(arena, edits, (struct span){(size_t)start, (size_t)start + strlen(old)},
                      new_text);
    }
    return edits->count > 0;
}

/* Two columns can be added at one place. Any other edits that touch wait for the next round. */
static bool clash(const struct repair *left, const struct repair *right)
{
    if (json_true(left->plan, "alone") || json_true(right->plan, "alone"))
        return true;
    bool both_add_columns = text_ends_with(json_text_or(left->finding, "kind", ""), "-column") &&
                            text_ends_with(json_text_or(right->finding, "kind", ""), "-column");
    vec_each (a, &left->edits)
        vec_each (b, &right->edits)
            if (a.span.start <= b.span.end && b.span.start <= a.span.end &&
                (!both_add_columns || span_known(a.span) || span_known(b.span) ||
                 text_equal(a.text, b.text)))
                return true;
    return false;
}

static void add_repair(struct run *run, struct revision *revision, const char *check,
                       const cJSON *finding, const cJSON *plan)
{
    struct repair repair = {check, finding, plan, {0}};
    if (!read_edits(&repair.edits, run->arena, revision->before, plan))
        return;
    if (json_true(plan, "alone") && revision->repairs.count &&
        !json_true(revision->repairs.items[0].plan, "alone"))
        revision->repairs.count = 0;
    vec_each (earlier, &revision->repairs)
        if (revision->record->one_repair_at_a_time || clash(&earlier, &repair))
            return;
    vec_push(run->arena, &revision->repairs, repair);
}

static struct revision *rule_revision(struct run *run, struct record *record,
                                      const struct dbt_node *node)
{
    struct revision *revision = NULL;
    json_each (result, record->results) {
        const char *check = json_text(result, "check");
        json_each (finding, json_get(result, "findings")) {
            if (status_of(finding) != STATUS_FAIL || !json_get(finding, "repair") ||
                map_get(&run->ruled_out, finding_identity(run->arena, record, check, finding)))
                continue;
            if (!revision && !(revision = open_revision(run, record, node)))
                return NULL;
            add_repair(run, revision, check, finding, json_get(finding, "repair"));
        }
    }
    return revision && revision->repairs.count ? revision : NULL;
}

static struct revision *rule_or_llm_revision(struct run *run, struct record *record,
                                             const struct dbt_node *node)
{
    struct repair repair;
    struct revision *revision = rule_revision(run, record, node);
    if (revision || !repair_ask_llm(&repair, run, record, node) ||
        !(revision = open_revision(run, record, node)))
        return revision;
    add_repair(run, revision, repair.check, repair.finding, repair.plan);
    return revision->repairs.count ? revision : NULL;
}

static const char *text_identity(struct arena *arena, const struct revision *revision,
                                 const char *text)
{
    return arena_printf(arena, "%s %s", revision->file, digest_hex(arena, text, strlen(text)));
}

/* Works out the new text. False, with the repairs ruled out, if they must not be made. */
static bool admit(struct run *run, struct revision *revision, const char *objection)
{
    struct arena *arena = run->arena;
    patches edits = {0};
    vec_each (repair, &revision->repairs)
        vec_each (edit, &repair.edits)
            vec_push(arena, &edits, edit);
    revision->after =
        patches_apply(arena, revision->before, (struct span){0, strlen(revision->before)}, &edits);
    map_put(arena, &run->ruled_out, text_identity(arena, revision, revision->before), revision);
    if (!objection && map_get(&run->ruled_out, text_identity(arena, revision, revision->after)))
        objection = "it would bring back a state that the file has already been in";
    if (!objection)
        return true;
    revision_report(run, revision, "withheld", objection);
    vec_each (repair, &revision->repairs)
        map_put(arena, &run->ruled_out,
                finding_identity(arena, revision->record, repair.check, repair.finding), revision);
    return false;
}

static int choose(revisions *chosen, struct error *err, struct arena *arena, struct run *run)
{
    struct workspace *workspace = NULL;
    struct map waiting = {0};
    vec_each (node, &run->session->manifest->nodes) {
        bool waits = false;
        vec_each (parent, &node->parents)
            waits |= map_get(&waiting, parent->id) != NULL;
        struct record *record = map_get(&run->records_by_id, node->id);
        struct revision *revision =
            record && !waits ? rule_or_llm_revision(run, record, node) : NULL;
        if (revision && !workspace && !(workspace = run_workspace(err, arena, run)))
            return -1;
        if (revision && admit(run, revision, run_rebuild_objection(run, workspace, node))) {
            vec_push(run->arena, chosen, revision);
            waits = run->journal != NULL;
        }
        if (waits)
            map_put(arena, &waiting, node->id, node);
    }
    return 0;
}

int repairs_choose(revisions *chosen, struct error *err, struct run *run)
{
    struct arena *arena = arena_new();
    *chosen = (revisions){0};
    int rc = choose(chosen, err, arena, run);
    arena_free(arena);
    return rc;
}
