/* What the built*.c files share. Times are in nanoseconds. */
#pragma once

#include "lib/dbt/built.h"
#include "lib/dbt/log.h"
#include "lib/dbt/run_results.h"

struct target_folder {
    const char *path;
    const struct dbt_run_results *run; /* of dbt's last command there; may be NULL */
    int64_t run_at;
};

struct dbt_builds {
    struct arena *arena;
    struct dbt_build_setting setting;
    struct target_folder theirs, ours;
    struct dbt_log *log; /* the user's */
    /* Each by node. */
    struct map attempts, states, arrivals, edits;
};

/* dbt's last try at a node. */
struct attempt {
    const char *statement_file;
    int64_t at;                        /* 0 when there was none */
    const struct dbt_run_results *run; /* with `result`, if the last command made the try */
    const struct dbt_result *result;
    const struct dbt_logged_try *logged; /* may be NULL */
    const char *target;                  /* NULL when it is not known */
    bool skipped_since;
};

/* built_record.c */

/* Whether one time is before another by more than copying a project would explain. */
bool is_well_before(int64_t time, int64_t other);
const struct attempt *last_attempt(struct dbt_builds *builds, const struct dbt_node *node);
/* When the project's files that make the node were last written. */
int64_t edited_at(struct dbt_builds *builds, const struct dbt_node *node);

/* built_sql.c */

/* Whether `text` is the model's query as it compiles now. With `mask`, every date, time and UUID
 * reads the same. */
bool is_current_query(struct arena *arena, const char *text, const struct dbt_node *model,
                      bool mask);
/* Whether statements of dbt's hold the whole of that query. */
bool holds_current_query(struct arena *arena, const char *statements, const struct dbt_node *model,
                         bool mask);
bool logged_current_query(const struct dbt_logged_try *try, const struct dbt_node *model);
bool names_relation(struct arena *arena, const char *statement, const struct dbt_node *node);
/* Whether the statement makes or fills a table or view of the node's name. */
bool writes_relation(struct arena *arena, const char *statement, const struct dbt_node *node);

/* built_inputs.c */

/* The nodes above a table that were changed, and whose change reached its inputs after its build.
 */
dbt_nodes changed_inputs(struct dbt_builds *builds, const struct dbt_node *node);
