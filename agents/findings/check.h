/* A check is one file that defines one of these, and one entry in checks.c. */
#pragma once

#include "agents/findings/finding.h"

enum check_needs {
    NEEDS_TABLE = 1, /* SKIP unless the model is built from its current SQL */
    NEEDS_SQL = 2,   /* N/A for Python; SKIP unless it parses; `subject->sql` is set */
};

struct check {
    const char *id;
    const char *title;   /* a few lower-case words */
    const char *purpose; /* one sentence */
    unsigned needs;
    bool judges_drafts; /* it needs no table, so it can be tried on an edit that is not built */
    bool any_node;      /* it also runs on seeds, sources, snapshots and the models of packages */
    /* Adds findings to the subject; with none the check passes. A failure becomes a SKIP beside
     * whatever was found before it. */
    int (*run)(struct error *err, struct subject *subject);
};

/* Each ends with NULL. */
extern const struct check *const verifier_checks[];
extern const struct check *const value_verifier_checks[];

bool node_is_own_model(const struct dbt_node *node);
/* One of those, or a package's that --select names. `brief` is its entry in the job. */
bool node_is_checked(const struct dbt_node *node, const cJSON *brief);
bool check_applies(const struct check *check, const struct dbt_node *node, const cJSON *brief);
/* Runs it once, and gives its findings; or NULL if it has left probes on the agenda. */
cJSON *check_try(struct subject *subject, const struct check *check, struct agenda *agenda);
/* What check_try does before and after, for more work on the same findings. */
void check_begin(struct subject *subject, struct agenda *agenda);
cJSON *check_end(struct subject *subject);
/* What another check finds, for the running one to stay silent about. */
cJSON *check_aside(struct subject *subject, const struct check *check);
