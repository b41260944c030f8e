/* dbt's manifest.json, as compact indexed structs. Text that dbt leaves empty or null is NULL. */
#pragma once

#include "lib/base/json.h"
#include "lib/base/map.h"

#define MANIFEST_LIMIT ((size_t)1 << 30)

enum dbt_kind {
    DBT_MODEL,
    DBT_SEED,
    DBT_SNAPSHOT,
    DBT_SOURCE,
    DBT_TEST, /* a data test */
    DBT_UNIT_TEST,
    DBT_EXPOSURE,
    DBT_OTHER, /* analyses, hooks, functions, metrics, semantic models, saved queries */
};

typedef VEC(struct dbt_node *) dbt_nodes;

/* A column as YML declares it. */
struct dbt_column {
    const char *name; /* without the quotes of a name written as '"id"' */
    const char *data_type, *description;
    bool quoted;       /* `quote: true`, or written in quotes: its case is exact */
    bool not_null;     /* by a constraint, or a not_null test that tolerates no row */
    const cJSON *meta; /* with config.meta merged in; NULL when empty */
    strings tags;
};

enum dbt_key_origin {
    DBT_KEY_PRIMARY,     /* a primary_key constraint */
    DBT_KEY_CONSTRAINT,  /* a unique constraint */
    DBT_KEY_TEST,        /* a unique test */
    DBT_KEY_COMBINATION, /* a unique_combination_of_columns test, or its like */
    DBT_KEY_CONFIG,      /* unique_key of an incremental model */
};

/* Columns that the project declares unique together. */
struct dbt_key {
    strings columns; /* unquoted names; but see `is_expression` */
    enum dbt_key_origin origin;
    const struct dbt_node *test; /* for the two origins that are tests */
    const char *where;           /* the key holds only for these rows */
    bool is_expression;          /* some of `columns` are SQL, such as "a || '-' || b" */
    bool lenient;  /* duplicates do not fail dbt: severity warn, a threshold, its own fail_calc */
    bool not_null; /* every column is declared not null */
    int position;  /* of its first column in the YML, which breaks ties */
};

/* meta: {dbt_workflow: {waive: [{check: structure.3, reason: "..."}]}} */
struct dbt_waiver {
    const char *check; /* an id, or a family such as "trap.*" */
    const char *reason;
    const char *finding,
        *kind; /* with either, the check runs, and only those findings are waived */
};

/* What a data test adds to its node. */
struct dbt_test {
    const char *generic,
        *package; /* "unique", "dbt_utils"; `generic` is NULL for a singular test */
    const char *column;
    const cJSON *arguments;    /* a generic test's, unrendered */
    struct dbt_node *attached; /* the node whose YML declares it; NULL for a singular test */
    bool has_default_limits;   /* it passes when it finds no row, and only then */
    bool warns_only;           /* severity: warn */
    const char *where, *warn_if, *error_if, *fail_calc; /* the last three are never NULL */
    int64_t limit;                                      /* -1 for none */
};

/* What Jinja may read besides the project's files, and so compile to other text another time. */
enum jinja_input {
    JINJA_READS_CLOCK = 1, /* or the invocation's id */
    JINJA_READS_RUN = 2,   /* which command is running, or what a query gives */
};

struct dbt_macro {
    const char *id, *name, *package, *file;
    bool is_root;
    bool is_builtin;    /* dbt's own, or the adapter's */
    bool reads_setting; /* a variable, the target, or the state of the warehouse */
    unsigned reads;     /* enum jinja_input */
    uint64_t digest;    /* of its text */
    strings calls;      /* ids of macros */
};

struct dbt_node {
    const struct manifest *manifest;
    enum dbt_kind kind;
    bool is_root, is_python, contract_enforced;
    bool is_latest_version; /* also true without versions */
    /* Its database, schema, alias and relation_name are those of --state. It is only read: never
     * checked, edited or built. An ephemeral model is so when all its readers are. */
    bool is_deferred;
    size_t index; /* in manifest.nodes, so parents have lower ones; use it to index side tables */
    const char *id;
    /* For people, and unique among models, seeds and snapshots: `orders`, `orders.v2`, and
     * `pkg.orders` for a package's node whose name is taken. A source is `source.table`. */
    const char *name;
    const char *bare_name, *version; /* `orders` and `2` */
    const char *package;
    strings fqn;
    const char *file, *patch_file; /* its source and its YML, from its own package's folder */
    const char *path;              /* dbt's `path`: `file` without the models folder */
    const char *materialized; /* never NULL: "table", "view", "ephemeral", "seed", "source"... */
    const char *database, *schema, *alias; /* unquoted; `alias` is a source's identifier */
    const char *relation_name;             /* quoted by dbt; NULL for an ephemeral model */
    const char *raw_code;                  /* dbt strips white space from both ends */
    const char *compiled_code;             /* NULL unless dbt compiled this node */
    /* Added by us: why it has no compiled_code, and the whole query of one that asks
     * is_incremental(). */
    const char *compile_error, *full_refresh_code;
    /* Compiling it would or might write to the warehouse, as compile_error says. That is no fault:
     * it is a SKIP, and nothing to repair. */
    bool compile_withheld;
    const char *checksum, *description;
    strings tags;
    const cJSON *meta; /* with config.meta merged in; NULL when empty */
    VEC(struct dbt_column) columns;

    dbt_nodes parents;  /* direct, each once, in the order of the SQL's refs */
    dbt_nodes children; /* direct, without data tests and unit tests */
    dbt_nodes tests;    /* the data tests and unit tests that read it; see test->attached */
    strings macros;     /* ids of the macros that it calls directly */

    VEC(struct dbt_key) keys; /* best grain first */
    VEC(struct dbt_waiver) waivers;
    strings waiver_problems; /* a sentence for each malformed waiver, which waives nothing */

    const char *access, *group;
    strings constraints; /* such as "not_null(order_id)" and "check(amount >= 0)" */
    strings reads;       /* a semantic model's: the SQL of its entities, dimensions and measures */
    const char *config_text; /* JSON; see dbt_node_config */

    struct dbt_test *test; /* DBT_TEST only */
    const char *owner;     /* DBT_EXPOSURE only */
};

struct manifest {
    const char *project_name, *adapter, *dbt_version, *invocation_id, *run_started_at;
    dbt_nodes nodes;    /* all that are enabled, parents first */
    dbt_nodes models;   /* the root project's enabled models, parents first */
    dbt_nodes disabled; /* models, seeds and snapshots; no links, keys or index */
    struct map by_id, by_name, by_relation, macros_by_id, macros_by_name;
    /* The ids that a selector picks, by dbt or git; NULL where there is neither to ask. */
    const strings *(*list)(struct error *err, const struct manifest *manifest,
                           const char *selector);
    void *list_context;
};

/* Holds one node's JSON tree at a time, so memory stays near the size of the file. */
struct manifest *manifest_read(struct error *err, struct arena *arena, const char *path);
struct manifest *manifest_parse(struct error *err, struct arena *arena, const char *text,
                                size_t length);

/* Each look-up gives NULL when there is no such thing. */
struct dbt_node *manifest_by_id(const struct manifest *manifest, const char *id);
/* A model, seed, snapshot or source by `name`. Also takes `pkg.orders`, and `orders` for the latest
 * version. */
struct dbt_node *manifest_by_name(const struct manifest *manifest, const char *name);
/* As manifest_by_name, but only a model; the error says if it is disabled, or suggests a name. */
struct dbt_node *manifest_require_model(struct error *err, struct arena *arena,
                                        const struct manifest *manifest, const char *name);
/* By unquoted parts. An exact match wins over one in another case, and a model over a source that
 * names its table. `database`, or both it and `schema`, may be NULL if that leaves one relation. */
struct dbt_node *manifest_by_relation(const struct manifest *manifest, const char *database,
                                      const char *schema, const char *name);
/* The same, by the parts of a dotted name. */
struct dbt_node *manifest_by_path(const struct manifest *manifest, const strings *path);
/* The macro that a call in a root model means: `name` (the root's, else dbt's) or `pkg.name`. */
const struct dbt_macro *manifest_macro(const struct manifest *manifest, const char *name);
/* Whether that macro is known, and neither it nor any that it calls reads a setting, the clock or a
 * query's result. */
bool manifest_macro_is_fixed(const struct manifest *manifest, const char *name);
/* Every macro that the node calls, directly or not, as ids; sorted. */
strings manifest_macros_of(struct arena *arena, const struct manifest *manifest,
                           const struct dbt_node *node);

/* All that `start` stands on, or that stands on it (tests aside), parents first; without the nodes
 * of `start` themselves, unless one is reached from another. */
dbt_nodes manifest_ancestors(struct arena *arena, const struct manifest *manifest,
                             const dbt_nodes *start);
dbt_nodes manifest_descendants(struct arena *arena, const struct manifest *manifest,
                               const dbt_nodes *start);

bool dbt_node_is(const struct dbt_node *node, const char *materialized);
/* Whether it has a table or view: a seed, snapshot, source, or model that is not ephemeral. */
bool dbt_node_has_relation(const struct dbt_node *node);
/* Whether its table keeps rows from run to run, which a full rebuild may not bring back. */
bool dbt_node_keeps_history(const struct dbt_node *node);
/* The whole query, as a full refresh runs it; NULL if dbt has not compiled it. */
const char *dbt_node_query(const struct dbt_node *node);
/* An exact match, else one in any case. */
const struct dbt_column *dbt_node_column(const struct dbt_node *node, const char *name);
/* The best key that binds every row: plain columns, no `where`, not lenient. May be NULL. */
const struct dbt_key *dbt_node_grain(const struct dbt_node *node);
/* The reason for which `check` is waived, or NULL. */
const char *dbt_node_waiver(const struct dbt_node *node, const char *check);
/* The node itself, then the ephemeral models whose SQL dbt copies into it. */
dbt_nodes dbt_node_inlined(struct arena *arena, const struct dbt_node *node);
/* The enum jinja_input of its own Jinja, its macros and its ephemeral parents. */
unsigned dbt_node_jinja_inputs(struct arena *arena, const struct dbt_node *node);
/* Its whole config, parsed anew on each call; an empty object for a test. */
cJSON *dbt_node_config(struct arena *arena, const struct dbt_node *node);
/* A dbt --select argument for exactly this model, seed, snapshot or test. */
const char *dbt_node_selector(struct arena *arena, const struct dbt_node *node);
/* "unique test", "primary_key constraint"... */
const char *dbt_key_origin_name(enum dbt_key_origin origin);
