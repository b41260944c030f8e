/* One project of a result, grouped and counted once for every format. */
#pragma once

#include "agents/findings/finding.h"
#include "lib/base/map.h"
#include "orchestrator/report/result.h"

enum { STATUS_COUNT = STATUS_FAIL + 1 };

typedef VEC(const cJSON *) entry_list;

struct model_view {
    const char *name;
    const cJSON *info;  /* its entry in "models", or NULL */
    entry_list entries; /* worst first */
    entry_list told;    /* the same, with the checks that were skipped for one reason as one */
    enum status worst;
    bool repaired;
};

struct view {
    struct arena *arena;
    const cJSON *project;
    const char *dir; /* for people: the name of a project in the working directory */
    enum outcome outcome;
    bool is_review;                  /* its findings stand as entries, with the rule for a check */
    VEC(struct model_view *) models; /* those with entries, worst first */
    VEC(struct model_view *) models_as_listed;
    struct map models_by_name;
    int64_t counts[STATUS_COUNT]; /* of entries */
    int64_t suggested;            /* findings with a suggestion */
    const cJSON *primary;         /* the entry to look at first, or NULL */
};

typedef VEC(struct view *) views;

views views_of(struct arena *arena, const cJSON *result);

struct finding_view {
    const struct model_view *model;
    const cJSON *entry, *finding;
};
typedef VEC(struct finding_view) finding_views;

/* Those of one status that are told, worst first. */
finding_views view_findings(const struct view *view, enum status status);
/* An entry's findings, worst first. */
entry_list view_entry_findings(const struct view *view, const cJSON *entry);

/* "rows and grain" for structure.3; "" if the result does not say. */
const char *view_check_title(const struct view *view, const char *check);
/* The message of the entry's most pressing finding, on one line. */
const char *view_entry_message(const struct view *view, const cJSON *entry);
/* "PASS: 22, FAIL: 1, WARN: 2" */
const char *view_tally(struct arena *arena, const int64_t counts[STATUS_COUNT]);
/* "12 models, 2 rounds, 3.1 s" */
const char *view_facts(const struct view *view);
/* "orders value.2: <message>", or NULL. */
const char *view_primary_issue(const struct view *view);
/* What a person has to look at, in one line; "" if nothing. */
const char *view_attention(const struct view *view);
/* What a reader must know before trusting the verdicts: a degraded judgement. NULL if nothing. */
const char *view_warning(const struct view *view);
/* The LLM's model and cost; NULL when it was off. */
const char *view_judgement(const struct view *view);
/* "3 projects: 2 pass, 1 fail; 4 repairs" */
const char *views_summary(struct arena *arena, const views *all);
/* Worst outcome first, and otherwise in their order. */
views views_worst_first(struct arena *arena, const views *all);

/* The lists of fixes in a project. Ends with a NULL key. */
struct fix_list {
    const char *key, *title, *dry_title;
};

extern const struct fix_list fix_lists[];

const char *view_fix_title(const struct view *view, const struct fix_list *list);
/* Repairs that were made and kept, so none in a dry run. */
int64_t view_repair_count(const struct view *view);
