/* The side of a join that may hold the same row twice, and how to take its copies out. */
#pragma once

#include "agents/facts/subject.h"

struct lookup {
    struct subject *subject;
    struct source *join, *side, *other;
    sources chain; /* from the side down to a relation, row by row; empty if there is none */
    enum {
        ROWS_UNKNOWN,
        ROWS_DIFFER,
        ROWS_HAVE_COPIES,     /* the relation holds rows that are identical in every column */
        ROWS_LARGE_AND_KEYED, /* the many side of its join, and too costly to compare */
    } rows;
};

/* Below a UNION ALL, the chain leads to the first relation that has copies. */
struct lookup lookup_open(struct subject *subject, struct source *side);
/* The chain's last table, or else the side. */
struct source *lookup_table(const struct lookup *lookup);
/* Patches that take the copies out of the relation, for all that read it there. */
patches lookup_without_copies(const struct lookup *lookup);
/* The same for this join alone. */
patches lookup_repair(const struct lookup *lookup);
/* Whether the copies are a parent's children, and look alike only because a model
 * above has dropped the columns in which they differ. */
enum answer lookup_lost_its_id(const struct lookup *lookup);
