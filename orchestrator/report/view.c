#include "orchestrator/report/view.h"

#include "agents/findings/finding.h"
#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "orchestrator/report/rank.h"
#include "orchestrator/report/words.h"

#define LONGEST_MESSAGE 300

const struct fix_list fix_lists[] = {
    {"fixes", "Repaired", "Would repair"},
    {"taken_back", "Taken back", "Taken back"},
    {"withheld", "Left for you", "Left for you"},
    {NULL, NULL, NULL},
};

static const cJSON *entries_of_review(struct arena *arena, const cJSON *project)
{
    cJSON *entries = json_array(arena);
    json_each (finding, json_get(project, "findings")) {
        if (!cJSON_IsObject(finding))
            continue;
        bool fails = json_is(project, "outcome", "fail") &&
                     json_is(finding, "severity", json_text(project, "severity"));
        cJSON *entry = json_put_object(entries, NULL);
        json_put_text(entry, "model", json_text(finding, "model"));
        json_put_text(entry, "check", json_text(finding, "rule"));
        json_put_text(entry, "status", fails ? "FAIL" : "WARN");
        cJSON *copy = json_put_copy(json_put_array(entry, "findings"), NULL, finding);
        json_put_text(copy, "status", fails ? "FAIL" : "WARN");
        if (json_text(finding, "file") && !json_get(finding, "location")) {
            cJSON *location = json_put_object(copy, "location");
            json_put_text(location, "file", json_text(finding, "file"));
            json_put_copy(location, "line", json_get(finding, "line"));
        }
    }
    return entries;
}

static struct model_view *model_named(struct view *view, const char *name)
{
    struct model_view *model =
        MAP_ENTRY(view->arena, &view->models_by_name, name, struct model_view);
    model->name = name;
    return model;
}

static void add_entries(struct view *view, const cJSON *entries)
{
    json_each (entry, entries) {
        struct model_view *model = model_named(view, json_text_or(entry, "model", ""));
        enum status status = status_of(entry);
        if (!model->entries.count)
            vec_push(view->arena, &view->models_as_listed, model);
        vec_push(view->arena, &model->entries, entry);
        model->worst = status > model->worst ? status : model->worst;
        view->counts[status]++;
        json_each (finding, json_get(entry, "findings"))
            view->suggested += json_get(finding, "suggestions") != NULL;
    }
}

static const char *skip_reason(const cJSON *entry)
{
    const cJSON *findings = json_get(entry, "findings");
    return status_of(entry) == STATUS_SKIP && json_count(findings) == 1
               ? json_text(json_first(findings), "message")
               : NULL;
}

static void fold_skips(struct arena *arena, struct model_view *model)
{
    struct map counts = {0}, told = {0};
    vec_each (entry, &model->entries)
        if (skip_reason(entry))
            ++*MAP_ENTRY(arena, &counts, skip_reason(entry), int64_t);
    vec_each (entry, &model->entries) {
        const char *reason = skip_reason(entry);
        int64_t count = reason ? *MAP_ENTRY(arena, &counts, reason, int64_t) : 1;
        if (count == 1) {
            vec_push(arena, &model->told, entry);
        } else if (map_add_once(arena, &told, reason)) {
            cJSON *folded = json_own(arena, cJSON_Duplicate(entry, true));
            json_put_text(folded, "check", words_count(arena, count, "check"));
            json_put_bool(folded, "folded", true);
            vec_push(arena, &model->told, folded);
        }
    }
}

static void put_in_order(struct view *view)
{
    struct arena *arena = view->arena;
    ranking models = {0};
    vec_each (model, &view->models_as_listed) {
        ranking entries = {0};
        vec_each (entry, &model->entries)
            ranking_add(arena, &entries, entry, rank_of_entry(model->info, entry));
        ranking_sort(&entries);
        vec_each (place, &entries)
            model->entries.items[place_index] = place.item;
        fold_skips(arena, model);
        ranking_add(arena, &models, model, entries.items[0].rank);
    }
    ranking_sort(&models);
    vec_each (place, &models)
        vec_push(arena, &view->models, (struct model_view *)place.item);
    if (models.count && view->models.items[0]->worst >= STATUS_SKIP)
        view->primary = view->models.items[0]->entries.items[0];
}

static struct view *view_of(struct arena *arena, const cJSON *project)
{
    struct view *view = NEW(arena, struct view);
    view->arena = arena;
    view->project = project;
    view->dir = json_text_or(project, "dir", ".");
    if (text_equal(view->dir, "."))
        view->dir = json_text_or(project, "name", ".");
    view->outcome = result_project_outcome(project);
    view->is_review = json_get(project, "severity") != NULL;
    json_each (info, json_get(project, "models"))
        model_named(view, json_text_or(info, "name", ""))->info = info;
    json_each (fix, json_get(project, "fixes"))
        model_named(view, json_text_or(fix, "model", ""))->repaired =
            !json_true(project, "dry_run");
    add_entries(view, json_get(project, "results"));
    if (view->is_review)
        add_entries(view, entries_of_review(arena, project));
    put_in_order(view);
    return view;
}

views views_of(struct arena *arena, const cJSON *result)
{
    views all = {0};
    json_each (project, json_get(result, "projects"))
        vec_push(arena, &all, view_of(arena, project));
    return all;
}

views views_worst_first(struct arena *arena, const views *all)
{
    views sorted = {0};
    for (int outcome = OUTCOME_ERROR; outcome >= OUTCOME_PASS; outcome--)
        vec_each (view, all)
            if ((int)view->outcome == outcome)
                vec_push(arena, &sorted, view);
    return sorted;
}

finding_views view_findings(const struct view *view, enum status status)
{
    finding_views found = {0}, sorted = {0};
    ranking order = {0};
    vec_each (model, &view->models)
        vec_each (entry, &model->told)
            json_each (finding, json_get(entry, "findings"))
                if (status_of(finding) == status)
                    vec_push(view->arena, &found, (struct finding_view){model, entry, finding});
    vec_each (one, &found)
        ranking_add(view->arena, &order, &found.items[one_index],
                    rank_of_finding(one.model->info, one.entry, one.finding));
    ranking_sort(&order);
    vec_each (place, &order)
        vec_push(view->arena, &sorted, *(const struct finding_view *)place.item);
    return sorted;
}

entry_list view_entry_findings(const struct view *view, const cJSON *entry)
{
    const struct model_view *model =
        map_get(&view->models_by_name, json_text_or(entry, "model", ""));
    ranking order = {0};
    entry_list sorted = {0};
    json_each (finding, json_get(entry, "findings"))
        ranking_add(view->arena, &order, finding, rank_of_finding(model->info, entry, finding));
    ranking_sort(&order);
    vec_each (place, &order)
        vec_push(view->arena, &sorted, place.item);
    return sorted;
}

const char *view_check_title(const struct view *view, const char *check)
{
    return json_text_or(json_get(json_get(view->project, "checks"), check), "title", "");
}

static const char *brief(struct arena *arena, const char *message)
{
    return text_shorten(arena, text_one_line(arena, message), LONGEST_MESSAGE);
}

const char *view_entry_message(const struct view *view, const cJSON *entry)
{
    entry_list findings = view_entry_findings(view, entry);
    const cJSON *worst = findings.count ? findings.items[0] : NULL;
    return brief(view->arena, json_text_or(worst, "message", status_name(status_of(entry))));
}

const char *view_tally(struct arena *arena, const int64_t counts[STATUS_COUNT])
{
    struct buf out = buf_new(arena);
    /* Without separators, since scripts read this line. */
    buf_printf(&out, "PASS: %lld, FAIL: %lld", (long long)counts[STATUS_PASS],
               (long long)counts[STATUS_FAIL]);
    for (enum status status = STATUS_WARN; status <= STATUS_SKIP; status++)
        if (counts[status])
            buf_printf(&out, ", %s: %lld", status_name(status), (long long)counts[status]);
    return out.text;
}

const char *view_facts(const struct view *view)
{
    struct arena *arena = view->arena;
    strings facts = {0};
    if (view->models.count)
        vec_push(arena, &facts, words_count(arena, (int64_t)view->models.count, "model"));
    if (json_int(view->project, "rounds", 0) > 1)
        vec_push(arena, &facts, words_count(arena, json_int(view->project, "rounds", 0), "round"));
    if (*words_duration(arena, view->project))
        vec_push(arena, &facts, words_duration(arena, view->project));
    if (json_true(view->project, "dry_run"))
        vec_push(arena, &facts, "dry run");
    return strings_join(arena, &facts, ", ");
}

const char *view_primary_issue(const struct view *view)
{
    const cJSON *entry = view->primary;
    return entry ? words_about(view->arena, entry, view_entry_message(view, entry)) : NULL;
}

const char *view_attention(const struct view *view)
{
    const char *candidates[] = {json_text(json_get(view->project, "error"), "message"),
                                view_primary_issue(view), view_warning(view),
                                json_text(view->project, "stopped")};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (candidates[i])
            return brief(view->arena, candidates[i]);
    return "";
}

const char *view_warning(const struct view *view)
{
    const cJSON *judgement = json_get(view->project, "judgement");
    if (!json_is(judgement, "state", "degraded"))
        return NULL;
    const char *hint = json_text_or(judgement, "hint", "");
    return arena_printf(view->arena, "the LLM's judgement is degraded: %s%s%s",
                        json_text_or(judgement, "reason", "no reason was given"), *hint ? ". " : "",
                        hint);
}

const char *view_judgement(const struct view *view)
{
    struct arena *arena = view->arena;
    const cJSON *judgement = json_get(view->project, "judgement");
    if (!json_is(judgement, "state", "on") && json_int(judgement, "calls", 0) <= 0)
        return NULL;
    return arena_printf(arena, "%s, %s, %s in and %s out", json_text_or(judgement, "model", "LLM"),
                        words_count(arena, json_int(judgement, "calls", 0), "call"),
                        words_count(arena, json_int(judgement, "input_tokens", 0), "token"),
                        words_number(arena, json_int(judgement, "output_tokens", 0)));
}

const char *view_fix_title(const struct view *view, const struct fix_list *list)
{
    return json_true(view->project, "dry_run") ? list->dry_title : list->title;
}

int64_t view_repair_count(const struct view *view)
{
    bool is_dry = json_true(view->project, "dry_run");
    return is_dry ? 0 : (int64_t)json_count(json_get(view->project, "fixes"));
}

const char *views_summary(struct arena *arena, const views *all)
{
    int64_t counts[OUTCOME_ERROR + 1] = {0};
    int64_t repairs = 0;
    vec_each (view, all) {
        counts[view->outcome]++;
        repairs += view_repair_count(view);
    }
    struct buf out = buf_new(arena);
    const char *separator = ": ";
    buf_add(&out, words_count(arena, (int64_t)all->count, "project"));
    for (enum outcome outcome = OUTCOME_PASS; outcome <= OUTCOME_ERROR; outcome++) {
        if (!counts[outcome])
            continue;
        buf_printf(&out, "%s%s %s", separator, words_number(arena, counts[outcome]),
                   outcome_name(outcome));
        separator = ", ";
    }
    if (repairs)
        buf_printf(&out, "; %s", words_count(arena, repairs, "repair"));
    return out.text;
}
