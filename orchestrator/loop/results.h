/* What the checks found on one model, as the supervisor holds it. */
#pragma once

#include "agents/findings/remedy.h"

/* See agents/findings/remedy.h. */
struct repair {
    const struct finding *finding; /* that it answers */
    const char *id; /* the same from round to round, also after other edits have moved it */
    const char *summary;
    enum grade grade;
    bool by_llm, alone, adds_column;
    const char *source; /* the digest of the text that the edits are for */
    patches edits;
    strings replaced;           /* what each edit expects to find */
    const cJSON *spec, *effect; /* passed on to the spec and the report */
    const cJSON *json;          /* as it was sent, for the LLM */
    const char *backed_by;      /* why the LLM holds that a suggestion is meant */
};

struct finding {
    const char *id; /* the same for the same fault, from round to round and from run to run */
    const char *check, *kind, *about, *message, *hint;
    enum status status;
    bool symptom, no_repair, unanswered;
    strings columns;              /* that a FAIL is about; none when it is about whole rows */
    bool of_repeats;              /* it is a FAIL for rows or keys that repeat */
    bool is_inheritable;          /* it is about the rows that came out, and points at no line */
    const char *blamed_on;        /* the name of the model upstream whose fault explains it */
    VEC(struct repair *) repairs; /* best first */
    const cJSON *json;            /* as it was sent: the evidence, which no decision reads */
};
typedef VEC(struct finding *) finding_list;

struct result {
    const char *check;
    enum status status;
    finding_list findings;
    const cJSON *json; /* the findings as they were sent, for the library */
};
typedef VEC(struct result *) result_list;

/* `sent` is a list of findings, and must last as long as the arena. `node` is the model's id. */
struct result *result_read(struct arena *arena, const char *node, const char *check,
                           const cJSON *sent);
struct repair *repair_read(struct arena *arena, const struct finding *finding, const cJSON *sent);

/* The result of one check, or NULL. */
struct result *result_of(const result_list *list, const char *check);
/* SKIP for a check that has no result. */
enum status result_status(const result_list *list, const char *check);
/* Those of this status, check by check. */
finding_list findings_with(struct arena *arena, const result_list *list, enum status status);
/* Whether a query timed out or was cut off, so that the model is not known well enough to edit. */
bool results_have_unanswered(const result_list *list);
/* Whether two findings of one check say the same of the same thing. */
bool findings_alike(const struct finding *left, const struct finding *right);
/* Makes a FAIL of the list a WARN, or a WARN a note, that has no repair. */
void finding_excuse(const result_list *list, struct finding *finding, const char *hint);
/* False unless `text` still holds the bytes that the edits were made for. */
bool repair_fits(struct arena *arena, const struct repair *repair, const char *text);

/* Puts the finding as docs/reports.md describes it, without its suggestions. */
cJSON *finding_write(cJSON *container, const char *key, const struct finding *finding);
