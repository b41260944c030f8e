/* One SELECT statement: parsed, and bound to its relations.
 *
 * A query reads sources and gives outputs. Each source offers fields. A column reference points to
 * a field, and the field of a CTE or subquery points to that query's output, so lineage is a walk
 * along pointers. Every query, clause, source and expression has a span, but for those that nobody
 * wrote: a CASE's ELSE NULL, the `=` of `CASE x WHEN 1`, the star of `FROM t`. */
#pragma once

#include "lib/base/error.h"
#include "lib/sql/quote.h"
#include "lib/sql/relation.h"
#include "lib/sql/tokens.h"
#include "lib/sql/types.h"

#define SQL_SIZE_LIMIT ((size_t)4 << 20)
enum {
    SQL_DEPTH_LIMIT = 200,      /* brackets within brackets */
    SQL_NESTING_LIMIT = 1000,   /* operators, CASEs and queries within each other */
    SQL_COLUMN_LIMIT = 2000000, /* fields and outputs in all, which stars can multiply */
    SQL_CHAIN_LIMIT = 5000,     /* joins in one FROM, or queries that each read the last */
};

typedef VEC(struct expr *) exprs;
typedef VEC(struct field *) fields;
typedef VEC(struct output *) outputs;
typedef VEC(struct source *) sources;
typedef VEC(struct query *) queries;

enum clause {
    CLAUSE_SELECT,
    CLAUSE_FROM, /* as an expression's clause: a join's condition or a table function's argument */
    CLAUSE_WHERE,
    CLAUSE_GROUP,
    CLAUSE_HAVING,
    CLAUSE_WINDOW,
    CLAUSE_QUALIFY,
    CLAUSE_ORDER,
    CLAUSE_LIMIT,
    CLAUSE_COUNT,
};

enum expr_kind {
    EXPR_COLUMN,
    EXPR_CONSTANT, /* name: its value as text */
    EXPR_NULL,
    EXPR_STAR,
    EXPR_CALL,     /* name: the function's usual one (see functions.c), in lower case. count(*) is
                    * "count" with no argument. "date_trunc" and "date_diff" have their unit
                    * first, in lower case */
    EXPR_WINDOW,   /* the same, with OVER */
    EXPR_OPERATOR, /* name: "and", "or", "not", "=", "<>", "<", "in", "is null", "is not null",
                    * "is distinct from", "is not distinct from", "between", "+", "/", "~~"…
                    * NOT IN is always "not" over "in", for a list and for a subquery, and
                    * `NOT x IS NULL` is "is not null". SAFE_DIVIDE and its like are "/", with
                    * their own name as the detail. A comparison has a lone literal second.
                    * "and" and "or" have any number of operands, and so has the part of a
                    * run of arithmetic that lies past its 64th operator. */
    EXPR_CAST,     /* name: the type, in lower case, such as "decimal(10,2)" */
    EXPR_CASE,     /* args: when, then, when, then, …, else. Also IF(), IFF() and IIF() */
    EXPR_SUBQUERY, /* name: "scalar", "exists", "in" or "any"; args: the operand on its left */
    EXPR_OTHER,    /* name: "lambda", "collate", "parameter", "chain" (a long run of mixed
                    * operators) or "opaque" (unknown syntax; args: the names and subqueries in it) */
};

struct star {
    strings excluded, renamed_from, renamed_to;
    exprs replaced;  /* each has its column's name as alias */
    bool by_pattern; /* COLUMNS(…): which columns it gives is not known */
};

struct expr {
    enum expr_kind kind;
    const char *name;
    const char *spelling; /* the name that a call is written with, in lower case; else NULL */
    const char *alias;
    strings more_aliases;  /* after the first, in `posexplode(a) as (i, v)` */
    const char *detail;    /* what else bears on its meaning: a frame, a comparison, a collation */
    const char *direction; /* of an order key, as in "desc nulls last"; NULL for a plain ASC */
    strings path;          /* of a column, its dotted parts; of a star or a call, its qualifier */
    exprs args;
    exprs partitions, orders; /* of a window; `orders` also of an ordered aggregate */
    struct expr *filter;
    struct query *subquery;
    struct star *star;
    bool distinct, is_try, is_string;
    bool is_turned;      /* a comparison whose operands are written in the other order */
    bool is_parameter;   /* a column's name that a lambda declares */
    bool is_last_resort; /* a column that no table has, and so may be a table function's */
    unsigned classes;    /* function_class bits, of a call, a window or a keyword: current_date */
    size_t members;      /* how many parts at the end of a column's path are a struct's members */

    struct span span;      /* without an alias or enclosing parentheses */
    struct span item_span; /* of a select item or an order key: as written between the commas */
    size_t location;       /* where it starts */

    struct expr *parent;
    struct query *query;
    enum clause clause;
    struct field *field;   /* what a column reads, or… */
    struct output *output; /* …the output that an alias or an ordinal names; else neither */
};

enum source_kind {
    SOURCE_RELATION,
    SOURCE_QUERY, /* a CTE or a subquery */
    SOURCE_JOIN,
    SOURCE_OTHER, /* a table function, VALUES or a PIVOT (whose input is `left`) */
};

enum join_type { JOIN_INNER, JOIN_LEFT, JOIN_RIGHT, JOIN_FULL, JOIN_SEMI, JOIN_ANTI };

struct source {
    enum source_kind kind;
    const char *name; /* what columns are qualified with; NULL for a join or a nameless subquery */
    bool has_alias;
    strings path, column_aliases;
    struct span span;      /* with its alias; of a join, both sides and the condition */
    struct span name_span; /* the dotted name alone; of a join, from LEFT or JOIN to the end */

    const struct relation *relation; /* NULL if the resolver does not know it */
    struct cte *cte;
    struct query *query;
    exprs args;
    size_t row_width;      /* of VALUES, whose args are its rows, end to end */
    strings added_columns; /* those that a PIVOT, WITH OFFSET or the like is known to add */
    bool is_sampled;       /* TABLESAMPLE */
    bool has_all_columns;  /* its aliases name every column of a table function */

    struct source *left, *right;
    enum join_type join_type;
    bool is_natural;
    bool pairs_rows; /* ASOF or POSITIONAL: a row meets at most one other */
    struct expr *condition;
    strings using_columns; /* also those of a NATURAL join, once bound */

    struct query *owner;
    struct source *parent; /* the join that it is a side of */
    fields fields;         /* of a join, what `*` gives */
    bool is_open;          /* it may have more columns; they are added as they are named */

    struct name_index *field_index, *guess_index; /* the binder's own */
    fields guesses;
    bool is_bound;
};

struct field {
    const char *name;
    const char *type; /* known for a relation's fields */
    struct source *source;
    struct output *output; /* for a field of a CTE or subquery */
    struct field *twin;    /* where else its value may come from: FULL JOIN … USING, or a guess */
    bool in_using;         /* a join compares it by USING */
    unsigned visit;
};

struct output {
    const char *name;
    struct query *query;
    struct expr *item;    /* the select item, which may be a star; NULL in a set operation */
    struct expr *expr;    /* NULL when a star passes it on */
    struct field *field;  /* set when it is a field passed on unchanged, by name or by star */
    outputs branches;     /* of a set operation */
    bool reads_many_rows; /* its expression has an aggregate or a window */
    unsigned visit;
};

struct cte {
    const char *name;
    strings column_aliases;
    struct query *query, *owner;
    struct span span; /* `name as (…)` */
    size_t uses;
    const char *ephemeral; /* the model's name, when dbt injected this CTE */
    unsigned visit;
};

struct query {
    struct sql *sql;
    struct query *parent;
    struct cte *cte; /* when it is a CTE's body */
    VEC(struct cte *) ctes;
    bool has_recursive_ctes;
    struct span span;      /* with its WITH */
    struct span body_span; /* without */

    /* A set operation has branches and nothing of a SELECT but ORDER BY and LIMIT. */
    queries branches;
    const char *set_operator; /* "union", "except" or "intersect" */
    bool set_all, set_by_name;

    exprs items, groups, orders, distinct_on;
    exprs keys;   /* its groups, with the select items for ordinals, aliases and GROUP BY ALL */
    exprs extras; /* what is computed, and no constant, in a LIMIT, a sample or a frame's bounds */
    struct source *from;
    struct expr *where, *having, *qualify;
    bool distinct, limited, group_by_all, has_grouping_sets;
    struct span clauses[CLAUSE_COUNT]; /* with their keywords */
    struct span clause_bodies[CLAUSE_COUNT];

    exprs exprs;    /* every expression node of its own, parents first */
    sources tables; /* every source but the joins, left to right */
    sources joins;  /* in the order that they are written */
    outputs outputs;
    bool is_open;       /* it may have more outputs than are listed */
    outputs implied;    /* those of them that were asked for by name */
    bool aggregates;    /* it has GROUP BY or an aggregate call */
    bool is_live;       /* the result depends on it: it is not in an unused CTE */
    bool in_expression; /* it is, or lies in, a subquery of an expression */
    bool is_correlated; /* it reads a column of an enclosing query, so it cannot run alone */
    bool in_ephemeral;  /* it belongs to an ephemeral model that dbt injected */

    struct name_index *cte_index, *table_index, *output_index,
        *implied_index; /* the binder's own */
    struct source *binding;
    int height;
};

struct sql {
    struct arena *arena;
    const struct sql_syntax *syntax;
    const char *text; /* what spans count in, which may differ from the text that was given */
    const struct tokens *tokens;
    struct query *root;
    queries queries; /* all of them, each after those that it reads */
    size_t column_count;
    size_t opaque_count; /* stretches of syntax that the parser does not know */
    unsigned visits;
};

struct sql_resolver {
    /* The relation with this dotted name, or NULL. One with no columns listed is open. */
    const struct relation *(*find)(void *context, const strings *path);
    void *context;
    /* If set, the database is asked for the columns of table functions. */
    bool can_describe;
};

struct sql_reading {
    const struct sql_syntax *syntax;
    const struct sql_resolver *resolver; /* may be NULL, which leaves every relation open */
    /* The columns that a query would give; none if that is not known. May be NULL. */
    columns (*describe)(struct arena *arena, void *context, const char *query);
    void *context;
    /* For SQL that is not trusted: refuses what is opaque, and what the warehouse might cut into
     * other tokens than we do. */
    bool is_strict;
};

/* Everything lives in `arena`. */
struct sql *sql_read(struct error *err, struct arena *arena, const char *text,
                     const struct sql_reading *reading);

const char *sql_text(struct arena *arena, const struct sql *sql, struct span span);
/* In any case; NULL if there is none. On an open query or source this adds what is asked for. */
struct output *query_output(struct query *query, const char *name);
struct field *source_field(struct source *source, const char *name);
