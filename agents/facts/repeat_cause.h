/* The step of a model's SQL at which a key stops being unique. */
#pragma once

#include "agents/facts/subject.h"
#include "lib/sql/inspect.h"

struct repeat_cause {
    enum repeat_step {
        REPEAT_UNKNOWN,
        REPEAT_SOURCE, /* `table` has it more than once already */
        REPEAT_JOIN,   /* nothing more is known than `side` */
        REPEAT_RANGE,  /* the join of `side` compares by a range */
        REPEAT_UNION,  /* no branch of `query` repeats it alone */
        REPEAT_GROUP,  /* `query` also groups by `extras`, or has them under DISTINCT */
        REPEAT_PIVOT,  /* `query` spreads values over columns, and does not group */
        REPEAT_UNNEST,
    } step;
    struct source
        *side; /* of the join that multiplies the rows, if one does; the rest lies in it */
    struct query *query;
    struct source *table;
    strings names; /* the key among the columns of `table`, or else of `query`; may be none */
    exprs extras;
    struct span place;
};

/* For outputs of a query that are known to repeat. Unknown where the inputs are very large. */
struct repeat_cause repeat_cause_in_query(struct subject *subject, struct query *query,
                                          const strings *names);
/* For a side of a join of which rows are known to meet several. */
struct repeat_cause repeat_cause_in_join(struct subject *subject, struct source *side);
/* Whether the model's inputs are small enough to run its query again for each step. */
enum answer steps_are_cheap(struct subject *subject);

/* A query with no GROUP BY whose outputs are CASEs, each for some of the rows, beside plain keys.
 */
struct pivot {
    outputs keys, cases; /* none if it is no such query */
    strings conditions;
};
struct pivot query_pivot(struct arena *arena, struct query *query);
