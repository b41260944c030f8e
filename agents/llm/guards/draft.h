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
    const char *backed_by;   /* the words that the LLM quotes for it, if they are really written */
    const char *intent;      /* what people have written down */
    patches edits;
    const char *source, *diff; /* its file after the edit */
    const char *code;          /* and that, compiled */

    /* Set by the guard "runs", for those after it. */
    struct sql *sql;
    struct sql *step; /* what an incremental run compiles it to; NULL if nothing else */
    bool edits_step;  /* in a branch that only such a run takes */
    const struct rows *first_row;
    struct point rows;
    struct sql *old_sql;        /* NULL only if the model does not build, nor parse */
    const columns *old_columns; /* NULL only if it does not build */

    bool picks_as_asked; /* it keeps one row of several, and `backed_by` asks for that */
};

/* Each fails with the reason to refuse or doubt the draft. One whose probe has no answer may pass
 * it, since the prober's failure then refuses it. */
typedef int guard(struct error *err, struct draft *draft);
guard guard_jinja; /* needs only `source` */
guard guard_one_select, guard_runs, guard_step, guard_replay, guard_untaken_branches,
    guard_references, guard_personal, guard_unbacked, guard_not_empty, guard_columns,
    guard_literals, guard_arbitrary_row, guard_keys, guard_filters, guard_values, guard_unrelated,
    guard_findings, guard_what_was_asked, guard_authors_edit;

/* Whether one of the FAILs is of this check, or of a check in this family, such as "trap". */
bool draft_mends(const struct draft *draft, const char *check);
/* Whether a FAIL says what the model should give, so that any filter or formula may be at fault. */
bool draft_mends_meaning(const struct draft *draft);
/* Whether the old SQL lacks this expression, layout and keyword case aside. */
bool draft_adds(const struct draft *draft, const struct expr *expr);
/* The declared key, if the old table has its columns. */
strings draft_grain(const struct draft *draft);
/* One of its columns, as SQL. */
const char *draft_column(const struct draft *draft, const char *name);
/* What turns the old compiled SQL, which must have parsed, into the draft's. */
patches draft_as_change(const struct draft *draft);
/* Whether it adds a condition on a value that the intent names. */
bool draft_adds_stated_filter(const struct draft *draft);
