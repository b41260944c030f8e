#include "orchestrator/report/facts.h"

#include "orchestrator/report/words.h"

static void add(struct arena *arena, facts *list, enum fact_form form, const char *label,
                const char *text)
{
    if (text && *text)
        vec_push(arena, list, (struct fact){form, label, text});
}

facts facts_of_notices(const struct view *view)
{
    facts list = {0};
    add(view->arena, &list, FACT_CAUTION, "Warning", view_warning(view));
    json_each (note, json_get(view->project, "notes"))
        add(view->arena, &list, FACT_NOTE, "Note", cJSON_GetStringValue(note));
    return list;
}

facts facts_of_work(const struct view *view)
{
    struct arena *arena = view->arena;
    facts list = {0};
    json_each (waiver, json_get(view->project, "waivers"))
        add(arena, &list, FACT_NOTE, "Waived",
            words_about(arena, waiver, json_text_or(waiver, "reason", "")));
    if (json_int(view->project, "known", 0))
        add(arena, &list, FACT_NOTE, "Known",
            arena_printf(
                arena, "%s put aside by the baseline or a waiver; -v shows which",
                words_count(arena, (size_t)json_int(view->project, "known", 0), "finding")));
    bool is_dry = json_true(view->project, "dry_run");
    const char *names =
        words_names(arena, json_get(view->project, is_dry ? "would_build" : "built"));
    const char *target = json_text(view->project, "target");
    add(arena, &list, FACT_PROSE, is_dry ? "Would build" : "Built",
        *names && target ? arena_printf(arena, "%s (target %s)", names, target) : names);
    add(arena, &list, FACT_PROSE, "Judgement", view_judgement(view));
    return list;
}

/* For the worst finding; NULL if there is none. */
static const char *explain_command(const struct view *view)
{
    finding_views worst = view_findings(view, STATUS_FAIL);
    if (!worst.count)
        worst = view_findings(view, STATUS_WARN);
    const char *check = worst.count ? json_text(worst.items[0].entry, "check") : NULL;
    return check && !view->is_review ? arena_printf(view->arena, "dbt-workflow explain %s", check)
                                     : NULL;
}

facts facts_of_ending(const struct view *view)
{
    struct arena *arena = view->arena;
    const cJSON *error = json_get(view->project, "error");
    facts list = {0};
    add(arena, &list, view->outcome >= OUTCOME_FAIL ? FACT_FAILURE : FACT_CAUTION, "Primary issue",
        view_primary_issue(view));
    if (view->suggested)
        add(arena, &list, FACT_CAUTION, "Suggested",
            arena_printf(arena, "%s, which step8 makes only with --accept",
                         words_count(arena, view->suggested, "repair")));
    add(arena, &list, FACT_PROSE, "Explain", explain_command(view));
    add(arena, &list, FACT_CAUTION, "Stopped", json_text(view->project, "stopped"));
    add(arena, &list, FACT_FAILURE, "Error", json_text(error, "message"));
    add(arena, &list, FACT_PROSE, "Hint", json_text(error, "hint"));
    return list;
}

facts facts_of_advice(struct arena *arena, const cJSON *finding)
{
    facts list = {0};
    add(arena, &list, FACT_PROSE, "Read by", words_names(arena, json_get(finding, "impacted")));
    add(arena, &list, FACT_PROSE, "CHANGE", words_change(arena, json_get(finding, "change")));
    add(arena, &list, FACT_PROSE, "Hint", json_text(finding, "hint"));
    return list;
}

static void add_edit(struct arena *arena, facts *list, const char *label, const cJSON *edit)
{
    add(arena, list, FACT_PROSE, label, json_text(edit, "summary"));
    if (json_text(edit, "diff"))
        add(arena, list, FACT_DIFF, NULL, json_text(edit, "diff"));
    else
        add(arena, list, FACT_PROSE, "CHANGE", words_change(arena, edit));
    add(arena, list, FACT_PROSE, "Effect", words_effect(arena, json_get(edit, "effect")));
    add(arena, list, FACT_CAUTION, "Doubt", json_text(edit, "doubt"));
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

static facts list_suggestions(struct arena *arena, const cJSON *finding, const char *command_key)
{
    facts list = {0};
    json_each (suggestion, json_get(finding, "suggestions")) {
        add_edit(arena, &list, list.count ? "Or" : "Suggestion", suggestion);
        add(arena, &list, FACT_CAUTION, "Would be withheld", json_text(suggestion, "withheld"));
        add(arena, &list, FACT_COMMAND, "To accept",
            json_text_or(suggestion, command_key, json_text(suggestion, "command")));
    }
    return list;
}

facts facts_of_suggestions(struct arena *arena, const cJSON *finding)
{
    return list_suggestions(arena, finding, "public_command");
}

facts facts_of_own_suggestions(struct arena *arena, const cJSON *finding)
{
    return list_suggestions(arena, finding, "command");
}

facts facts_of_review_finding(struct arena *arena, const cJSON *finding, bool in_full)
{
    static const char *const lists[][2] = {{"macros", "Through the macro"},
                                           {"failing", "Will fail"},
                                           {"impacted", "Reaches"},
                                           {"others", "Also reaches"},
                                           {"incremental", "Stored rows go stale in"},
                                           {"tests", "Tests"}};
    facts list = {0};
    add(arena, &list, FACT_PROSE, "Raised because", json_text(finding, "raised_by"));
    add(arena, &list, FACT_PROSE, "Lowered because", json_text(finding, "lowered_by"));
    for (size_t i = 0; i < COUNT_OF(lists) - !in_full; i++) {
        const cJSON *names = json_get(finding, lists[i][0]);
        strings all = json_strings(arena, names);
        add(arena, &list, FACT_PROSE, lists[i][1],
            in_full ? strings_join(arena, &all, ", ") : words_names(arena, names));
    }
    cJSON *exposures = json_array(arena);
    json_each (exposure, json_get(finding, "exposures"))
        json_put_text(exposures, NULL,
                      arena_printf(arena, "%s (%s)", json_text_or(exposure, "name", ""),
                                   json_text_or(exposure, "owner", "no owner")));
    add(arena, &list, FACT_PROSE, "Exposures", words_names(arena, exposures));
    const cJSON *judgement = json_get(finding, "judgement");
    add(arena, &list, FACT_PROSE,
        json_true(judgement, "matters") ? "The LLM says that it matters"
                                        : "The LLM says that it does not matter",
        json_text(judgement, "reason"));
    add(arena, &list, FACT_PROSE, "Hint", json_text(finding, "hint"));
    return list;
}
