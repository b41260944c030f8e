/* What is measured of a join, where keys.h cannot tell. */
#pragma once

#include "agents/facts/subject.h"
#include "lib/sql/trail.h"

/* Whether a join can be probed, and can give a row more than once. */
bool join_is_measurable(struct arena *arena, const struct source *join);
struct source *side_opposite(const struct source *side);
/* This side's half of each equality of its join. */
strings side_keys(struct arena *arena, const struct source *side);

/* Whether two rows of this side of its join have the same keys. YES for a join with no equality.
 * With NO, the join repeats no row of its other side. */
enum answer side_repeats_keys(struct subject *subject, struct source *side);
/* Whether it is joined to a known key of a table on the other side, as an order's fees are. */
bool side_joins_a_key(struct subject *subject, const struct source *side);
/* The same, or to what is measured to be unique there. */
enum answer side_holds_children(struct subject *subject, struct source *side);
/* It is joined to that, and does have several rows for some. False while that is unknown. */
bool side_has_children(struct subject *subject, struct source *side);
/* Its repeated keys, with their copies. It has no `from` for a join with no equality. */
struct point side_repeats(struct subject *subject, struct source *side);

/* Of the rows of the side opposite that reach the result, how many there are and how many pairs
 * they make. `changes` may be NULL. */
struct reading side_growth(struct subject *subject, const struct source *side,
                           const patches *changes);

/* The rows of a join's left side, and those of them that have a match. The join's own row count
 * would hide a loss behind the rows that it multiplies. */
struct matches {
    bool is_known;
    int64_t rows, matched;
    const char *sql;
};
struct matches join_matches(struct subject *subject, struct source *join, bool may_be_refused);
/* Whether any row of the left side has values `left` that a row of the right has as `right`. */
enum answer join_sides_meet(struct subject *subject, const struct source *join, const strings *left,
                            const strings *right);

/* Whether joins bring one row of a table into the same group more than once. */
struct repeats {
    enum answer any;
    bool among_others; /* a row is repeated in a group that has other rows too */
    struct reading counts;
};
/* `trail` is from trail_of_value on the argument of `call`: an aggregate, or a window, whose groups
 * are its partitions. Only rows where `condition` holds count. */
struct repeats trail_repeats(struct subject *subject, const struct expr *call, const sources *trail,
                             const char *condition, bool may_be_refused);
/* The stored table that a side of a join passes on whole; or NULL. */
struct source *table_behind(struct source *side);
