/* An edit that the LLM proposes, and the guards that it must pass before any file or table is
 * changed. They are code, so no text that the LLM has read can talk them round. */
#pragma once

#include "agents/facts/edit_match.h"
#include "agents/facts/subject.h"
#include "lib/sql/lineage.h"

struct draft {
    struct arena *arena;
    struct subject *subject; /* the model as it is */
    const cJSON *fails;      /* findings, each with its "check" */
    const char *quote;       /* the words that the LLM says back it; may be NULL */
    const char *intent;      /* what people have written down */
    patches edits;
    const char *source, *diff; /* its file after the edit */
    const char *code;          /* and that, compiled */

    /* Set by the guard "runs", for those after it. */
    struct sql *sql;
    const struct rows *first_row;
    struct point rows;
    struct sql *old_sql;        /* NULL only if the model does not build, nor parse */
    const columns *old_columns; /* NULL only if it does not build */

    const char *backed_by; /* set when it takes back part of the author's edit, and may */
};

/* Each fails with the reason to refuse the draft. One whose probe has no answer may pass it, since
 * the prober's failure then refuses it. */
typedef int guard(struct error *err, struct draft *draft);
guard guard_jinja; /* needs only `source` */
guard guard_one_select, guard_runs, guard_untaken_branches, guard_references, guard_personal,
    guard_unbacked, guard_not_empty, guard_columns, guard_literals, guard_arbitrary_row, guard_keys,
    guard_filters, guard_values, guard_unrelated, guard_authors_edit;

/* Whether one of the FAILs is of this check, or of a check in this family, such as "trap". */
bool draft_mends(const struct draft *draft, const char *check);
/* Whether a FAIL says what the model should give, so that any filter or formula may be at fault. */
bool draft_mends_meaning(const struct draft *draft);
/* Whether the old SQL lacks this expression, layout and keyword case aside. */
bool draft_adds(const struct draft *draft, const struct expr *expr);
/* Whether its source has more than the old one of the tokens for which `counts` holds. */
bool draft_adds_tokens(const struct draft *draft, bool (*counts)(const struct tokens *, int));
/* Whether it adds a condition on a value that the intent names. */
bool draft_adds_stated_filter(const struct draft *draft);
