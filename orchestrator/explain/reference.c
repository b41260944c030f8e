#include "orchestrator/explain/reference.h"

#include <string.h>

#include "agents/llm/judge/judge.h"
#include "lib/base/embedded.h"
#include "lib/base/text.h"
#include "lib/dbt/yaml.h"
#include "orchestrator/loop/proof/proof.h"

static const struct check judgement = {
    .id = CHECK_JUDGEMENT,
    .title = "the LLM's judgement",
    .purpose = "An LLM finds the model to do what the task, the spec and the YML say.",
};

/* NULL for a kind that is in no table. */
static const char *verdicts_of(struct arena *arena, const char *id)
{
    static const enum status told[] = {STATUS_FAIL, STATUS_WARN, STATUS_INFO};
    strings verdicts = {0};
    for (size_t i = 0; i < COUNT_OF(told); i++)
        for (const struct kind_row *row = kind_rows; row->id; row++)
            if (row->status == told[i] && text_equal(row->id, id))
                strings_add_once(arena, &verdicts,
                                 row->status == STATUS_FAIL && !row->fails_anywhere
                                     ? "FAIL*"
                                     : status_name(row->status));
    return verdicts.count ? strings_join(arena, &verdicts, ", ") : NULL;
}

static const char *grade_of(const char *id)
{
    bool is_proven = false, is_suggested = false;
    for (const struct kind_row *row = kind_rows; row->id; row++)
        if (row->status >= STATUS_WARN && text_equal(row->id, id))
            *(row->is_proven ? &is_proven : &is_suggested) = true;
    return !is_proven ? "suggested" : is_suggested ? "proven or suggested" : "proven";
}

static struct kind_entry *read_kind(struct arena *arena, const cJSON *written)
{
    struct kind_entry *kind = NEW(arena, struct kind_entry);
    *kind = (struct kind_entry){
        .id = written->string,
        .finds = json_text_or(written, "finds", ""),
        .verdicts = verdicts_of(arena, written->string),
        .repair = json_text(written, "repair"),
        .example = json_get(written, "example"),
        .written = written,
    };
    if (!kind->verdicts)
        kind->verdicts = json_text_or(written, "verdict", "");
    if (kind->repair)
        kind->grade = json_text_or(written, "grade", grade_of(kind->id));
    return kind;
}

static int read_check(check_entries *all, struct error *err, struct arena *arena,
                      const struct check *check)
{
    struct check_entry *entry = NEW(arena, struct check_entry);
    entry->check = check;
    vec_push(arena, all, entry);
    const char *path = arena_printf(arena, "reference/%s.yml", check->id);
    const char *text = embedded_text(path);
    if (!text)
        return 0;
    const cJSON *file = yaml_parse(err, arena, path, text, strlen(text));
    if (!file)
        return -1;
    entry->about = json_text(file, "about");
    json_each (kind, json_get(file, "kinds"))
        vec_push(arena, &entry->kinds, read_kind(arena, kind));
    return 0;
}

int reference_load(check_entries *all, struct error *err, struct arena *arena)
{
    const struct check *const supervisors[] = {&check_unit_tests, &judgement, NULL};
    const struct check *const *lists[] = {verifier_checks, value_verifier_checks, supervisors};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (const struct check *const *check = lists[i]; *check; check++)
            if (read_check(all, err, arena, *check) < 0)
                return -1;
    return 0;
}
