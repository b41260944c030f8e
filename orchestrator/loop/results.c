#include "orchestrator/loop/results.h"

#include <string.h>

#include "lib/base/digest.h"
#include "lib/base/map.h"
#include "lib/base/text.h"
#include "orchestrator/cli/accept.h"

struct repair *repair_read(struct arena *arena, const struct finding *finding, const cJSON *sent)
{
    /* Whatever a worker says, only a FAIL is repaired unasked. */
    bool is_proven = json_is(sent, "grade", "proven") && finding->status == STATUS_FAIL;
    struct repair *repair = NEW(arena, struct repair);
    *repair = (struct repair){.finding = finding,
                              .summary = json_text_or(sent, "summary", "repair"),
                              .grade = is_proven ? GRADE_PROVEN : GRADE_SUGGESTED,
                              .alone = json_true(sent, "alone"),
                              .adds_column = json_true(sent, "adds_column"),
                              .source = json_text(sent, "source"),
                              .spec = json_get(sent, "spec"),
                              .effect = json_get(sent, "effect"),
                              .json = sent};
    repair->id = arena_printf(arena, "%s %s", finding->id, repair->summary);
    json_each (edit, json_get(sent, "edits")) {
        int64_t start = json_int(edit, "start", -1);
        const char *old = json_text(edit, "old"), *new_text = json_text(edit, "new");
        if (start < 0 || !old || !new_text) {
            repair->edits.count = 0;
            break;
        }
        patch_replace(arena, &repair->edits,
                      (struct span){(size_t)start, (size_t)start + strlen(old)}, new_text);
        vec_push(arena, &repair->replaced, old);
    }
    return repair;
}

bool repair_fits(struct arena *arena, const struct repair *repair, const char *text)
{
    size_t length = strlen(text);
    vec_each (edit, &repair->edits)
        if (edit.span.start > length ||
            !text_starts_with(text + edit.span.start, repair->replaced.items[edit_index]))
            return false;
    return repair->edits.count && text_equal(repair->source, digest_hex(arena, text, length));
}

static struct finding *finding_read(struct arena *arena, const char *check, const cJSON *sent)
{
    struct finding *finding = NEW(arena, struct finding);
    *finding = (struct finding){.check = check,
                                .kind = json_text_or(sent, "kind", ""),
                                .about = json_text_or(sent, "about", ""),
                                .message = json_text_or(sent, "message", ""),
                                .hint = json_text(sent, "hint"),
                                .status = status_of(sent),
                                .symptom = json_true(sent, "symptom"),
                                .no_repair = json_true(sent, "no_repair"),
                                .unanswered = json_true(sent, "unanswered"),
                                .columns = json_strings(arena, json_get(sent, "columns")),
                                .of_repeats = json_true(sent, "repeats"),
                                .is_inheritable =
                                    json_true(sent, "symptom") && !json_get(sent, "location"),
                                .json = sent};
    return finding;
}

/* How often `key` has been counted, this time included. */
static size_t tally(struct arena *arena, struct map *counts, const char *key)
{
    return ++*MAP_ENTRY(arena, counts, key, size_t);
}

/* Findings that are alike are told apart by their line's text before their order, so that one does
 * not inherit the id of another that has been repaired, and with it the user's consent. */
static void give_ids(struct arena *arena, const char *node, const finding_list *list)
{
    struct arena *scratch = arena_new();
    struct map counts = {0};
    strings identities = {0};
    vec_each (finding, list) {
        vec_push(scratch, &identities,
                 arena_printf(scratch, "%s\n%s\n%s\n%s", node, finding->check, finding->kind,
                              finding->about));
        tally(scratch, &counts, identities.items[finding_index]);
    }
    vec_each (identity, &identities) {
        struct finding *finding = list->items[identity_index];
        if (*(size_t *)map_get(&counts, identity) > 1) {
            const char *line = json_text_or(json_get(finding->json, "location"), "text", "");
            identity = arena_printf(scratch, "%s\n%s", identity, text_one_line(scratch, line));
            identity =
                arena_printf(scratch, "%s\n%zu", identity, tally(scratch, &counts, identity));
        }
        finding->id = finding_id_of(arena, identity);
    }
    arena_free(scratch);
}

struct result *result_read(struct arena *arena, const char *node, const char *check,
                           const cJSON *sent)
{
    struct result *result = NEW(arena, struct result);
    *result = (struct result){.check = check, .status = findings_status(sent), .json = sent};
    json_each (finding, sent)
        if (cJSON_IsObject(finding))
            vec_push(arena, &result->findings, finding_read(arena, check, finding));
    give_ids(arena, node, &result->findings);
    vec_each (finding, &result->findings) {
        const cJSON *repairs = json_get(finding->json, "repair");
        if (cJSON_IsObject(repairs))
            vec_push(arena, &finding->repairs, repair_read(arena, finding, repairs));
        else
            json_each (repair, repairs)
                vec_push(arena, &finding->repairs, repair_read(arena, finding, repair));
    }
    return result;
}

struct result *result_of(const result_list *list, const char *check)
{
    vec_each (result, list)
        if (text_equal(result->check, check))
            return result;
    return NULL;
}

enum status result_status(const result_list *list, const char *check)
{
    const struct result *result = result_of(list, check);
    return result ? result->status : STATUS_SKIP;
}

finding_list findings_with(struct arena *arena, const result_list *list, enum status status)
{
    finding_list found = {0};
    vec_each (result, list)
        vec_each (finding, &result->findings)
            if (finding->status == status)
                vec_push(arena, &found, finding);
    return found;
}

bool results_have_unanswered(const result_list *list)
{
    vec_each (result, list)
        vec_each (finding, &result->findings)
            if (finding->unanswered)
                return true;
    return false;
}

bool findings_alike(const struct finding *left, const struct finding *right)
{
    return text_equal(left->check, right->check) && text_equal(left->kind, right->kind) &&
           text_equal(left->about, right->about);
}

void finding_excuse(const result_list *list, struct finding *finding, const char *hint)
{
    struct result *result = result_of(list, finding->check);
    finding->status = finding->status == STATUS_FAIL ? STATUS_WARN : STATUS_INFO;
    result->status = STATUS_PASS;
    finding->hint = hint;
    finding->repairs.count = 0;
    vec_each (other, &result->findings)
        if (other->status != STATUS_INFO && other->status > result->status)
            result->status = other->status;
}

cJSON *finding_write(cJSON *container, const char *key, const struct finding *finding)
{
    cJSON *written = json_put_object(container, key);
    json_put_text(written, "id", finding->id);
    json_put_text(written, "status", status_name(finding->status));
    json_put_text(written, "kind", finding->kind);
    json_put_text(written, "message", finding->message);
    json_put_text(written, "hint", finding->hint);
    json_put_text(written, "blamed_on", finding->blamed_on);
    if (finding->no_repair)
        json_put_bool(written, "no_repair", true);
    json_each (field, finding->json)
        if (!json_get(written, field->string) &&
            !TEXT_IS_ANY(field->string, "repair", "symptom", "repeats", "suggestions",
                         finding->repairs.count ? NULL : "change"))
            json_put_copy(written, field->string, field);
    return written;
}
