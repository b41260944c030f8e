#include "agents/reviewer/severity.h"
#include "orchestrator/report/review.h"
#include "orchestrator/report/words.h"

const char *review_words_tally(struct arena *arena, const cJSON *project)
{
    struct buf text = buf_new(arena);
    struct map impacted = {0};
    int64_t counts[SEVERITY_COUNT + 1] = {0};
    json_each (finding, json_get(project, "findings")) {
        counts[severity_named(json_text(finding, "severity"))]++;
        json_each (name, json_get(finding, "impacted"))
            if (cJSON_IsString(name))
                map_put(arena, &impacted, name->valuestring, name);
    }
    for (enum severity severity = SEVERITY_HIGH; severity > SEVERITY_NONE; severity--) {
        if (counts[severity]) {
            buf_separate(&text, ", ");
            buf_printf(&text, "%s %s", words_number(arena, counts[severity]),
                       severity_name(severity));
        }
    }
    if (!text.length)
        return "nothing that exists changes its structure";
    buf_printf(&text, "; %s reached downstream",
               words_count(arena, (int64_t)impacted.count, "node"));
    return text.text;
}

const char *review_words_rows(struct arena *arena, const cJSON *comparison)
{
    int64_t went = json_int(comparison, "only_before", 0),
            came = json_int(comparison, "only_after", 0);
    const char *after = words_count(arena, json_int(comparison, "rows_after", 0), "row");
    if (!went && !came)
        return arena_printf(arena, "the same %s", after);
    return arena_printf(arena, "%s → %s; %s only before, %s only after",
                        words_number(arena, json_int(comparison, "rows_before", 0)), after,
                        words_number(arena, went), words_number(arena, came));
}

const char *review_words_columns(struct arena *arena, const cJSON *comparison)
{
    cJSON *changed = json_array(arena);
    json_each (column, json_get(comparison, "columns_changed")) {
        const char *name = json_text_or(column, "name", "");
        int64_t rows = json_int(column, "rows", 0);
        json_put_text(changed, NULL,
                      rows ? arena_printf(arena, "%s (%s)", name, words_count(arena, rows, "row"))
                           : name);
    }
    const struct {
        const char *label;
        const cJSON *names;
    } parts[] = {{"values differ in", changed},
                 {"removed", json_get(comparison, "columns_removed")},
                 {"added", json_get(comparison, "columns_added")},
                 {"not compared, as they vary by run:", json_get(comparison, "columns_skipped")}};
    struct buf text = buf_new(arena);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (json_first(parts[i].names)) {
            buf_separate(&text, "; ");
            buf_printf(&text, "%s %s", parts[i].label, words_names(arena, parts[i].names));
        }
    }
    return text.text;
}
