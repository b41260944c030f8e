/* One model under examination. What is costly is worked out on first use, and kept. */
#pragma once

#include "agents/facts/keys.h"
#include "agents/facts/probe.h"
#include "agents/facts/workspace.h"
#include "lib/dbt/base.h"
#include "lib/template/source_map.h"

struct subject {
    struct arena *arena;
    struct workspace *workspace;
    struct db *db;
    struct prober *prober;
    const struct speller *speller; /* the prober's */
    const struct dbt_node *node;
    const cJSON *brief; /* its entry in the job; NULL for a model that the job does not list */
    enum dbt_change change;
    bool in_scope;
    const char *code;                /* its whole compiled query; NULL for Python, or uncompiled */
    const struct relation *relation; /* NULL when it is missing or ephemeral */
    /* What to put after FROM to read its rows; NULL when it is missing. */
    const char *from;
    cJSON *findings; /* of the check that is running */

    struct sql *sql, *base_sql;
    struct error *sql_error;
    struct key_finder keys;
    const char *source;
    struct source_map *map;
    columns columns;
    exprs exprs;
    struct map kinds, suspects;  /* of its findings; see agents/findings/kind.h */
    struct increment *increment; /* see increment.h */
    struct map trials;           /* see agents/search/trial.h */
    bool is_trial;               /* it is such a draft, whose findings are only counted */
    int64_t rows;                /* -1 until structure.3 has counted them */
};

struct subject *subject_open(struct error *err, struct arena *arena, struct workspace *workspace,
                             const struct dbt_node *node);

/* The compiled SQL, bound to the warehouse's relations. */
struct sql *subject_sql(struct error *err, struct subject *subject);
/* Any other SQL, bound in the same way. */
struct sql *subject_read_sql(struct error *err, struct subject *subject, const char *text);
/* Every expression that the model's own SQL has. `subject->sql` must be set. */
const exprs *subject_exprs(struct subject *subject);
/* The bytes of the model's file. */
const char *subject_source(struct error *err, struct subject *subject);
const struct source_map *subject_map(struct error *err, struct subject *subject);
/* The columns of its table or, if it is ephemeral, of its query. */
const columns *subject_columns(struct error *err, struct subject *subject);

/* Whether the model's own SQL wrote this query: it is used, and is no ephemeral parent's. */
bool query_is_own(const struct query *query);
/* Whether it is also able to run alone, so that it can be probed. */
bool query_is_measurable(const struct query *query);
