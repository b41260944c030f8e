/* An edit that the LLM proposes, and the guards that it must pass before any file or table is
 * changed. They are code, so no text that the LLM has read can talk them round. */
#pragma once

#include "agents/runtime/subject.h"
#include "lib/sql/lineage.h"

struct draft {
    struct arena *arena;
    struct subject *subject; /* the model as it is */
    const cJSON *fails;      /* findings, each with its "check" */
    const char *quote;       /* the words that the LLM says back it; may be NULL */
    patches edits;
    const char *source; /* its file after the edit */
    const char *code;   /* and that, compiled */

    /* Set by the guard "runs", for those after it. */
    struct sql *sql;
    const struct rows *first_row;
    struct sql *old_sql;  /* NULL if it does not parse */
    const char *old_text; /* canonical */
    const char *intent;   /* what people have stated: the task, the spec and the descriptions */
    const columns *old_columns; /* NULL unless `has_old_rows` */
    bool has_old_rows;          /* the model was built from its present SQL */

    const char *backed_by; /* set when it takes back part of the author's edit, and may */
    bool cannot_run;
    bool is_unmeasured; /* a query went unanswered, which is no fault of the draft's */
};

/* Each guard fails with the reason to refuse the draft. */
int guard_jinja(struct error *err, struct draft *draft); /* needs only `source` */
int guard_one_select(struct error *err, struct draft *draft);
int guard_runs(struct error *err, struct draft *draft);
int guard_untaken_branches(struct error *err, struct draft *draft);
int guard_references(struct error *err, struct draft *draft);
int guard_personal(struct error *err, struct draft *draft);
int guard_unbacked(struct error *err, struct draft *draft);
int guard_authors_edit(struct error *err, struct draft *draft);
int guard_not_empty(struct error *err, struct draft *draft);
int guard_columns(struct error *err, struct draft *draft);
int guard_literals(struct error *err, struct draft *draft);
int guard_arbitrary_row(struct error *err, struct draft *draft);
int guard_keys(struct error *err, struct draft *draft);
int guard_filters(struct error *err, struct draft *draft);
int guard_values(struct error *err, struct draft *draft);
int guard_unrelated(struct error *err, struct draft *draft);

/* Runs every guard but guard_jinja. Gives the name of the one that refuses, or NULL. */
const char *draft_refusal(struct error *err, struct draft *draft);

/* Whether one of the FAILs is of a check whose id starts so. */
bool draft_mends(const struct draft *draft, const char *check);
/* Whether a FAIL says what the model should give, so that any filter or formula may be at fault. */
bool draft_mends_meaning(const struct draft *draft);
/* Whether the old SQL lacks this expression, layout and keyword case aside. */
bool draft_adds(const struct draft *draft, const struct expr *expr);
/* The old SQL's output of this name; NULL if there is none. */
struct output *draft_old_output(const struct draft *draft, const char *name);
/* For a FROM clause: the rows that the draft gives. */
const char *draft_from(const struct draft *draft);
/* A query's first row, or that row's first value. */
struct rows *draft_query(struct error *err, struct draft *draft, const char *sql);
int draft_number(int64_t *number, struct error *err, struct draft *draft, const char *sql);
/* Whether it adds a condition on a value that the intent names. */
bool draft_adds_stated_filter(const struct draft *draft);
