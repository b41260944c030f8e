#include <string.h>

#include "lib/base/digest.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "orchestrator/loop/rebuild.h"

struct revision *revision_open(struct run *run, struct record *record)
{
    const struct dbt_node *node = run_node(run, record);
    struct arena *arena = run->arena;
    struct error err;
    size_t length = 0;
    if (!node->is_root || node->is_deferred || node->kind != DBT_MODEL || node->is_python)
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

/* Two columns can be added at one place. Any other edits that touch wait for the next round. */
static bool clash(const struct repair *left, const struct repair *right)
{
    if (left->alone || right->alone)
        return true;
    bool both_add_columns = left->adds_column && right->adds_column;
    vec_each (a, &left->edits)
        vec_each (b, &right->edits)
            if (a.span.start <= b.span.end && b.span.start <= a.span.end &&
                (!both_add_columns || span_known(a.span) || span_known(b.span) ||
                 text_equal(a.text, b.text)))
                return true;
    return false;
}

static void add_repair(struct run *run, struct revision *revision, struct repair *repair)
{
    if (!repair_fits(run->arena, repair, revision->before))
        return;
    if (repair->alone && revision->repairs.count && !revision->repairs.items[0]->alone)
        revision->repairs.count = 0;
    vec_each (earlier, &revision->repairs)
        if (revision->record->one_repair_at_a_time || clash(earlier, repair))
            return;
    vec_push(run->arena, &revision->repairs, repair);
}

static struct revision *rule_revision(struct run *run, struct record *record)
{
    struct revision *revision = NULL;
    finding_list found = findings_with(run->arena, &record->results, STATUS_FAIL);
    finding_list warnings = findings_with(run->arena, &record->results, STATUS_WARN);
    vec_push_all(run->arena, &found, &warnings);
    vec_each (finding, &found) {
        struct repair *repair = repair_allowed(run, record, finding);
        if (!repair)
            continue;
        if (revision || (revision = revision_open(run, record)))
            add_repair(run, revision, repair);
        else
            repair_rule_out(run, repair);
    }
    return revision && revision->repairs.count ? revision : NULL;
}

static struct revision *llm_revision(struct run *run, struct record *record)
{
    if (record->withheld || record->behind || results_have_unanswered(&record->results))
        return NULL;
    finding_list reserved = {0};
    struct repair *repair = repair_ask_llm(&reserved, run, record);
    struct revision *revision = repair ? revision_open(run, record) : NULL;
    if (!revision)
        return NULL;
    revision->reserved = reserved;
    add_repair(run, revision, repair);
    return revision->repairs.count ? revision : NULL;
}

static const char *text_identity(struct arena *arena, const struct revision *revision,
                                 const char *text)
{
    return arena_printf(arena, "%s %s", revision->file, digest_hex(arena, text, strlen(text)));
}

/* Works out the new text. False, with the repairs ruled out, if they must not be made. */
static bool admit(struct run *run, struct revision *revision)
{
    struct arena *arena = run->arena;
    patches edits = {0};
    vec_each (repair, &revision->repairs)
        vec_push_all(arena, &edits, &repair->edits);
    revision->after =
        patches_apply(arena, revision->before, (struct span){0, strlen(revision->before)}, &edits);
    map_put(arena, &run->ruled_out, text_identity(arena, revision, revision->before), revision);
    const char *objection = run_repair_objection(run, revision);
    if (!objection && map_get(&run->ruled_out, text_identity(arena, revision, revision->after)))
        objection = "it would bring back a state that the file has already been in";
    if (!objection)
        return true;
    revision_report(run, revision, "withheld", objection);
    revision->record->withheld = true;
    vec_each (repair, &revision->repairs)
        repair_rule_out(run, repair);
    return false;
}

revisions repairs_choose(struct run *run)
{
    revisions chosen = {0};
    struct map waiting = {0};
    vec_each (node, &run->session->manifest->nodes) {
        bool waits = false;
        vec_each (parent, &node->parents)
            waits |= map_get(&waiting, parent->id) != NULL;
        struct record *record = map_get(&run->records_by_id, node->id);
        struct revision *revision = NULL;
        if (record && !waits && !(revision = rule_revision(run, record)))
            revision = llm_revision(run, record);
        if (revision && admit(run, revision)) {
            vec_push(run->arena, &chosen, revision);
            waits = run->journal != NULL;
        }
        if (waits)
            map_put(run->arena, &waiting, node->id, node);
    }
    return chosen;
}
