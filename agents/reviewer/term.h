/* Turning a bound tree into a shape. Private to the shape's readers. */
#pragma once

#include "agents/reviewer/shape.h"
#include "lib/sql/tree.h"

struct shape_reader {
    struct arena *arena;   /* for what the shape keeps */
    struct arena *scratch; /* lasts as long as the tree */
    struct review *review;
    struct pair *pair;
    enum side side;
    struct map terms, row_sets, roles; /* by the address of an output, a query and a source */
    struct key_finder keys;
};

/* What decides the rows of a query or of a source. */
struct row_set {
    facts facts;
    digests tables;
    uint64_t seen_by_windows; /* a query's facts before its QUALIFY, DISTINCT and LIMIT */
};

/* What a join makes of the values that one of its tables gives. */
struct role {
    uint64_t copy; /* tells the second use of a table from the first */
    facts lookups;
};

uint64_t digest_mix(uint64_t first, uint64_t second);
/* Of a name, in any case. */
uint64_t digest_name(const char *name);
bool digests_has(const digests *list, uint64_t digest);

/* Adds what `part` reads, casts and looks up, but leaves the value alone. */
void term_absorb(struct arena *arena, struct term *whole, const struct term *part, bool reveals);
/* Tells a column from the same column of another use of its table. */
uint64_t term_identity(const struct term *term);
struct term term_of_parent_column(struct review *review, struct pair *parent, enum side side,
                                  const char *name);
struct term term_of_field(struct shape_reader *reader, struct field *field);
struct term term_of_output(struct shape_reader *reader, struct output *output);
struct term term_of_expr(struct shape_reader *reader, struct expr *expr);
/* Mixes in the keys of an ORDER BY. */
void term_add_order(struct shape_reader *reader, struct term *term, const exprs *keys);
/* Whether the columns and facts of this parent stand in for its name. A model that exists on one
 * side only is read through, so that moving logic into a new model changes nothing. */
bool parent_is_transparent(const struct pair *parent, enum side side);
/* The node that a table in FROM stands for; NULL for a CTE, a subquery or a stranger. */
struct pair *source_parent(const struct shape_reader *reader, const struct source *source);
/* One line of the SQL, for a message. */
const char *span_excerpt(const struct shape_reader *reader, const struct sql *sql,
                         struct span span);

const struct row_set *rows_of_query(struct shape_reader *reader, struct query *query);
struct row_set rows_of_source(struct shape_reader *reader, struct source *source);
struct role *role_of(struct shape_reader *reader, const struct source *source);
/* The sets of a parent's columns that are unique, by YML or by its own query, on either side. */
key_list parent_keys(struct arena *arena, const struct pair *parent);

/* Adds a fact about `term`, and the lookups that the term needs. */
void rows_add_fact(struct arena *arena, struct row_set *rows, enum fact_kind kind,
                   const struct term *term, const char *text);
/* Adds a fact for each condition of an AND. One that compares two tables is a join. */
void rows_add_conditions(struct shape_reader *reader, struct row_set *rows, struct expr *condition);
