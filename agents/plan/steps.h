/* A plan while it is made. Private to this folder. */
#pragma once

#include "agents/facts/probe.h"
#include "agents/plan/planner.h"
#include "lib/warehouse/ties.h"

struct step {
    const struct dbt_node *node;
    const struct relation *relation; /* NULL if it has none yet */
    bool is_wish;
    bool is_edited;        /* its file differs from the base */
    bool is_created;       /* the base lacks its file */
    const char *source;    /* the text that its file is about to get, or NULL */
    const char *objection; /* why it must not be built; once set, it stays */
    bool was_judged;       /* by what it is, whatever else is built */
    bool was_tried;        /* by protect_dropped_tables */

    /* Worked out anew after each objection. */
    bool is_needed; /* it would be built, but for an objection */
    bool is_built;
    bool changes; /* it is built, or it stores nothing and reads something that changes */

    struct sql *draft;       /* of `source` */
    const char *source_code; /* what dbt compiled that to, once it was asked */
    bool was_drafted, was_compiled, needs_compiling;
};

struct planner {
    struct arena *arena;
    struct workspace *workspace;
    enum plan_purpose purpose;
    bool full_refresh;  /* the user allows it */
    struct step *steps; /* by the node's index */
    size_t count;
    ties ties;
};

static inline struct step *step_of(const struct planner *planner, const struct dbt_node *node)
{
    return &planner->steps[node->index];
}

/* steps.c */

/* Follows the wishes through the graph, and asks the guards, until none has more to object. */
void steps_settle(struct planner *planner);
/* Without --full-refresh, dbt would not bring it in line with its file. */
bool step_needs_full_refresh(const struct planner *planner, const struct step *step);
/* Its rows are computed when they are read: it is a view, or ephemeral. */
bool step_is_virtual(const struct step *step);
/* Its relation is dropped and made anew, and not only added to or filled again. */
bool step_is_replaced(const struct planner *planner, const struct step *step);
/* Withholds the builds that would change it: its own, or for a view those of what it reads. */
void step_hold_still(struct planner *planner, struct step *step, const char *reason);

/* Each guard gives true if it made an objection. */

/* losses.c: objects and grants that are dropped with a relation, and that dbt does not put back. */
bool protect_objects(struct planner *planner);
/* readers.c: views and functions outside the plan that a changed column would break. */
bool protect_readers(struct planner *planner);
/* drops.c: tables that dbt would drop for a query that then fails. */
bool protect_dropped_tables(struct planner *planner);
/* keys.c: made-up keys that would change, while a table that is not rebuilt holds them. */
bool protect_keys(struct planner *planner);
/* Whether some column is drawn by chance, or numbers its rows in no order. */
bool step_has_chance_keys(struct planner *planner, const struct step *step);

/* contents.c, for a step that has a relation. Each gives a clause, or NULL. */

/* Why that relation may be someone else's. */
const char *step_ownership_objection(struct planner *planner, const struct step *step);
/* Why a plain table's rows may be the only copy. */
const char *step_hidden_history(struct planner *planner, const struct step *step);

/* remade.c. The hook, and the files of the macros that it calls, directly or not. */
const char *hook_text(const struct planner *planner, const struct dbt_node *node, const char *hook);
/* Whether dbt makes it again when it builds this node: by its config or by a hook. */
bool tie_is_remade(struct planner *planner, const struct tie *tie, const struct dbt_node *node);

/* preview.c: a node's rows as they would be after the plan, with nothing built. */

/* The SQL that it would be built from; NULL if that cannot be read. */
struct sql *step_sql(struct planner *planner, struct step *step);
/* A seed's file as a query; NULL if it has other columns than its table, or cannot be read. */
const char *step_seed_rows(bool *is_reshaped, const struct planner *planner,
                           const struct step *step);
struct preview {
    const char *ctes; /* a WITH clause for the nodes above that change; may be empty */
    patches changes;  /* which make the step's SQL read those */
    const char *sql;  /* the whole statement */
};
/* False if something that changes cannot be written as a query, as a Python model. */
bool preview_open(struct preview *preview, struct planner *planner, struct step *step);
/* A statement that is cut from the step's SQL with the preview's changes, made whole. */
const char *preview_wrap(struct arena *arena, const struct preview *preview, const char *statement);
