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
