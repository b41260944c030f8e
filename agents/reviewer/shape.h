/* What a node's query means, in a form that is equal for equal queries: layout, aliases, CTEs and
 * the order of conditions leave no trace. A shape is a set of facts that decide the rows, and a
 * term for each column, both written over the columns of the node's parents. */
#pragma once

#include "agents/facts/keys.h"
#include "agents/reviewer/review.h"

typedef VEC(uint64_t) digests;

struct column_read {
    struct pair *from; /* NULL for a name that no parent has */
    const char *column;
    bool revealed; /* the value itself comes through, and not a count, hash or comparison of it */
};
typedef VEC(struct column_read) column_reads;

struct cast {
    uint64_t operand;
    const char *from, *to; /* `from` is NULL when it is not known */
    bool of_constant;
};
typedef VEC(struct cast) casts;

enum fact_kind { FACT_UNION, FACT_JOIN, FACT_INPUT, FACT_DISTINCT, FACT_GRAIN, FACT_FILTER };

struct fact {
    enum fact_kind kind;
    uint64_t value;
    uint64_t place; /* where it applies: on an outer join's optional side, in a union's branch… */
    const char *text;
    casts casts;
    column_reads reads;
};
typedef VEC(const struct fact *) facts;

struct term {
    uint64_t value;   /* without its casts, so that a wider type is not a new value */
    uint64_t context; /* the rows that its windows and aggregates see */
    const char *type; /* NULL when it is not known */
    casts casts;
    column_reads reads;
    /* The left joins on a unique key that fetch it. They decide this value, and no row. */
    facts lookups;
    bool is_copy, is_constant, is_rank;
};

struct shape_column {
    const char *name;
    const char *former_name; /* at the base, if it was renamed */
    const char *text;
    struct term term;
};

struct shape {
    const char *unreadable; /* why nothing is known of it; it is then open */
    const char *defect;     /* why the warehouse will refuse it */
    VEC(struct shape_column) columns;
    bool is_open;     /* it may have more columns: */
    pairs passes;     /* those of these parents, */
    strings excluded; /* but for these */
    facts facts;
    digests tables;
    key_list keys;             /* by name, and no guesses */
    pairs inputs;              /* the parents that it selects from */
    column_reads named;        /* what it names, and so cannot run without */
    struct shape *incremental; /* the query of an incremental run */
};

/* Read on first use, with its ancestors. The node must exist on that side. */
const struct shape *shape_of(struct review *review, struct pair *pair, enum side side);
/* Gives both shapes when the node's own query or data has changed, and both can be read. */
bool shapes_to_compare(const struct shape *shapes[2], struct review *review, struct pair *pair);
/* Whether its compiled SQL, or a seed's file, differs. It parses nothing. */
bool pair_code_changed(const struct review *review, const struct pair *pair);
/* Whether a string of the node's SQL is the time or the id of dbt's run, which Jinja wrote there
 * and which differ in every compile. */
bool text_is_of_this_run(struct arena *arena, const struct review *review,
                         const struct dbt_node *node, const char *text);

/* In any case; NULL when it is not listed. */
const struct shape_column *shape_column(const struct shape *shape, const char *name);
/* The head's column that a column of the base has become, under either name. */
const struct shape_column *shape_successor(const struct shape *head, const char *name);
/* Whether a column that is not listed may still come through a `*`. */
bool shape_may_have(const struct shape *shape, const char *name);
/* The term of a column that comes through a `*` without being listed; false if none does. */
bool shape_passed_term(struct term *term, struct review *review, const struct shape *shape,
                       enum side side, const char *name);

/* A read of a name that no parent has counts as a read from any of them. */
bool reads_column(const column_reads *reads, const struct pair *from, const char *column);
/* The same, over a term and its lookups. */
bool term_reads_column(const struct term *term, const struct pair *from, const char *column);
/* Equal for equal sets, in any order. */
uint64_t digests_sum(const digests *list);
/* Equal for equal sets of facts in equal places. */
uint64_t facts_digest(const facts *list);
/* Adds those that the list lacks, moved to `place` unless that is 0. */
void facts_add_all(struct arena *arena, facts *list, const facts *more, uint64_t place);

/* shape_sql.c and shape_seed.c. The shapes of the node's parents must have been read. */
struct shape *shape_read_sql(struct review *review, struct pair *pair, enum side side,
                             const char *code);
struct shape *shape_read_seed(struct review *review, struct pair *pair, enum side side);
