/* Everything that the user can ask for. Flags win over variables, and those over dbt-workflow.yml.
 * Values are validated, and an option that nobody set holds its default from option_table.c, or
 * else NULL, 0 or an empty list. Paths from flags are as typed; those from settings are absolute.
 */
#pragma once

#include "lib/base/json.h"
#include "lib/llm/client.h"

/* In the order of the help text. */
enum option_id {
    OPTION_SELECT,
    OPTION_EXCLUDE,
    OPTION_SELECTOR,
    OPTION_BASE,
    OPTION_TASK,
    OPTION_DOMAIN,
    OPTION_VOCABULARY,
    OPTION_SPEC,
    OPTION_UPSTREAM,
    OPTION_SQL,
    OPTION_WHERE,
    OPTION_UPDATE,
    OPTION_LIBRARY,
    OPTION_NO_CACHE,
    OPTION_DRY_RUN,
    OPTION_ACCEPT,
    OPTION_INTERACTIVE,
    OPTION_MAX_ROUNDS,
    OPTION_FULL_REFRESH,
    OPTION_DATA,
    OPTION_BASE_MANIFEST,
    OPTION_MANIFEST,
    OPTION_GITHUB_PR,
    OPTION_GITHUB_REPO,
    OPTION_FAIL_ON,
    OPTION_TARGET,
    OPTION_PROFILES_DIR,
    OPTION_PROFILE,
    OPTION_VARS,
    OPTION_TARGET_PATH,
    OPTION_STATE,
    OPTION_DEFER,
    OPTION_DEFER_STATE,
    OPTION_FAVOR_STATE,
    OPTION_DBT_COMMAND,
    OPTION_LLM,
    OPTION_LLM_MODEL,
    OPTION_LLM_URL,
    OPTION_LLM_NO_ROWS,
    OPTION_LLM_BUDGET,
    OPTION_LLM_REPLY_TOKENS,
    OPTION_LLM_TIMEOUT,
    OPTION_LLM_RATE,
    OPTION_LLM_ATTEMPTS,
    OPTION_PROJECTS_FROM,
    OPTION_JOBS,
    OPTION_SHARD,
    OPTION_PROJECT_TIMEOUT,
    OPTION_GATE_TIMEOUT,
    OPTION_QUERY_TIMEOUT,
    OPTION_MAX_BYTES,
    OPTION_WORKER_TIMEOUT,
    OPTION_DBT_TIMEOUT,
    OPTION_NO_SANDBOX,
    OPTION_FORMAT,
    OPTION_VERBOSE,
    OPTION_QUIET,
    OPTION_COUNT,
};

/* A set of options, such as OPTION(SELECT) | OPTION(BASE). */
typedef uint64_t option_set;
#define OPTION_BIT(id) ((option_set)1 << (id))
#define OPTION(name) OPTION_BIT(OPTION_##name)

struct shard {
    int64_t index, count; /* K from 1, and N; both 0 without --shard */
};

struct options {
    const char *command;
    strings dirs;      /* the DIR arguments; without any, $DBT_PROJECT_DIR or "." (but empty under
                          --projects-from) */
    strings arguments; /* the other arguments: MODEL, FILE */
    option_set given;  /* set by a flag, a variable or the settings file */

    strings select, exclude; /* as typed: one item may hold several words, as in dbt */
    const char *selector, *base, *task, *domain, *vocabulary, *spec;
    strings upstream;
    const char *sql, *where; /* `sql` is a file's path */
    bool update, library, no_cache;

    bool interactive, dry_run, full_refresh;
    strings accept; /* see accept.h; one value to an item */
    int64_t max_rounds;

    bool data;
    const char *base_manifest, *manifest;
    int64_t github_pr;
    const char *github_repo;
    const char *fail_on; /* low, medium, high or never */

    /* dbt's variables (DBT_ENGINE_TARGET, then DBT_TARGET, and so on) are already applied. */
    const char *target, *profiles_dir, *profile, *vars, *target_path;
    const char *state, *defer_state;
    bool defer, favor_state;
    const char *dbt_command;

    const char *llm; /* the vendor; NULL when it is off */
    const char *llm_model, *llm_url;
    bool llm_no_rows;
    int64_t llm_budget; /* tokens for the whole run */
    int64_t llm_reply_tokens, llm_timeout_ms;
    int64_t llm_rate;     /* requests a minute; 0 for no limit */
    int64_t llm_attempts; /* repairs tried for each model */

    const char *projects_from; /* a file, or "-" for stdin */
    int64_t jobs;              /* 0 for one a processor */
    struct shard shard;

    int64_t project_timeout_ms, gate_timeout_ms, query_timeout_ms, worker_timeout_ms;
    int64_t max_bytes;
    int64_t dbt_timeout_ms;
    bool no_sandbox;

    const char *format; /* text, json, markdown, junit, sarif or html */
    bool verbose, quiet;
};

/* The defaults alone. */
struct options options_default(struct arena *arena);

struct llm_settings options_llm(const struct options *options);

/* For handing options to another process of ours. Defaults stay defaults, so the receiver can
 * still apply its project's settings. */
cJSON *options_to_json(struct arena *arena, const struct options *options);
int options_from_json(struct options *options, struct error *err, struct arena *arena,
                      const cJSON *json);

/* Fills what no flag or variable set from the dbt-workflow.yml in `project_dir`, if there is one.
 * Call it on a copy for each project. */
int options_apply_settings(struct options *options, struct error *err, struct arena *arena,
                           const char *project_dir);
