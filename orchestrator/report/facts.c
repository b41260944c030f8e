#include "orchestrator/report/facts.h"

#include "orchestrator/report/words.h"

static void add(struct arena *arena, facts *list, enum fact_form form, const char *label,
                const char *text)
{
    if (text && *text)
        vec_push(arena, list, (struct fact){form, label, text});
}

static void add_edit(struct arena *arena, facts *list, const char *label, const cJSON *edit)
{
    add(arena, list, FACT_PROSE, label, json_text(edit, "summary"));
    add(arena, list, FACT_DIFF, NULL, json_text_or(edit, "diff", words_change(arena, edit)));
    add(arena, list, FACT_PROSE, "Effect", words_effect(arena, json_get(edit, "effect")));
}

facts facts_of_fix(struct arena *arena, const cJSON *fix)
{
    facts list = {0};
    add_edit(arena, &list, "Repair", fix);
    add(arena, &list, FACT_PROSE, "Backed by", json_text(fix, "backed_by"));
    if (!json_get(fix, "effect"))
        add(arena, &list, FACT_PROSE, "Rows", words_rows_moved(arena, fix));
    add(arena, &list, FACT_PROSE, "Downstream", words_names(arena, json_get(fix, "impacted")));
    add(arena, &list, FACT_CAUTION, "Why", json_text(fix, "reason"));
    return list;
}

facts facts_of_suggestions(struct arena *arena, const cJSON *finding)
{
    facts list = {0};
    json_each (suggestion, json_get(finding, "suggestions")) {
        add_edit(arena, &list, list.count ? "Or" : "Suggestion", suggestion);
        add(arena, &list, FACT_COMMAND, "To accept", json_text(suggestion, "command"));
    }
    return list;
}
