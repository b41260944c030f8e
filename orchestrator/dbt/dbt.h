/* Runs the user's dbt on one project: from the project's folder, with the user's flags and a
 * deadline, and with logs and artifacts under .dbt-workflow/. Every call turns the event loop. */
#pragma once

#include "lib/dbt/deferral.h"
#include "lib/dbt/manifest.h"
#include "lib/dbt/profile.h"
#include "orchestrator/dbt/locate.h"

/* Whether the state could stand in for a node, and whether the node's file is the same there. */
enum dbt_standing { DBT_NOT_IN_STATE, DBT_AS_IN_STATE, DBT_DIFFERS_FROM_STATE };

/* All must outlive the handle. */
struct dbt_settings {
    const struct dbt_project *project; /* its target_path is only read */
    const struct dbt_profile *profile;
    const char *command;  /* --dbt-command, or NULL */
    uint64_t deadline_ms; /* for each call; 0 for none */
    /* Snapshots are compiled too, and an exposure that names a missing node is only left out. */
    bool for_review;
    struct dbt_deferral deferral;
    /* Under deferral: for each node of a parse, by index, whether it is deferred. */
    const bool *(*choose_deferred)(struct error *err, struct arena *arena, void *context,
                                   struct manifest *manifest, const enum dbt_standing *standings);
    void *context;
};

struct dbt;

/* Starts nothing and cannot fail. Freeing the arena ends every process of the handle. */
struct dbt *dbt_new(struct arena *arena, const struct dbt_settings *settings);
/* Found on first use. */
const struct dbt_program *dbt_program(struct error *err, struct dbt *dbt);
/* Has Python begin to import dbt, and returns at once. Call it early when a call is likely. */
void dbt_warm(struct dbt *dbt);

enum dbt_status { DBT_SUCCESS, DBT_ERROR, DBT_FAILED /* a test */, DBT_SKIPPED };

struct dbt_outcome {
    const struct dbt_node *node;
    enum dbt_status status;
    const char *message; /* dbt's own, of several lines; never NULL */
};

typedef VEC(struct dbt_outcome) dbt_outcomes;

/* Builds exactly these nodes, in one call: models, seeds, snapshots or unit tests. The gateway must
 * be closed. There is one outcome for each node that is not ephemeral, and a node that fails is an
 * outcome, not a failure. When dbt cannot parse a model's file, that model is DBT_ERROR if it is
 * among the nodes, and the rest are DBT_SKIPPED. -1 means that dbt is absent, passed its deadline
 * or gave up for another reason. Afterwards ask for the manifest again. */
int dbt_build(dbt_outcomes *outcomes, struct error *err, struct arena *arena, struct dbt *dbt,
              const dbt_nodes *nodes, bool full_refresh);

/* The unique ids that `dbt ls` gives for one selector, with none for "", or by --selector for
 * "selector:NAME". The handle owns them. */
const strings *dbt_list(struct error *err, struct dbt *dbt, const char *selector);

/* The absolute path of the profile's DuckDB file, which need not exist; else NULL. */
const char *dbt_database_file(struct arena *arena, const struct dbt_project *project,
                              const struct dbt_profile *profile);
