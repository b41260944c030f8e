/* What an incremental model's SQL and config say of its step: the run that adds to its table. */
#pragma once

#include "agents/facts/subject.h"
#include "lib/warehouse/loads.h"

/* A comparison by which the step chooses its rows: `operand > bound`. */
struct gate {
    struct expr *comparison, *operand, *bound;
    fields times;     /* the inputs' columns that the operand is made from */
    const char *mark; /* the table's own column that the bound is made from; NULL if none is */
};
typedef VEC(struct gate) gates;

struct increment {
    struct subject *model;
    /* The same model with the step's query for its SQL, so that this can be located and edited. */
    struct subject *step;
    const char *obstacle; /* why the step cannot be replayed; or NULL */
    const cJSON *config;
    struct strategy strategy;
    gates gates; /* those with a mark first */
    /* A date, a variable or the clock bounds what a run loads, so only today's run is known. */
    bool is_dated;
    bool has_end; /* and it does so on both sides */
    /* By its key or its config, the table holds rows that a full refresh would not give. */
    bool keeps_versions;
    bool takes_pictures; /* each run adds all the rows under its own day */
    /* With no watermark, the step compares its input with stored rows and sends some of those
     * again: it records changes, as a snapshot does. */
    bool records_changes;
    columns columns, compared; /* those that a load writes, and those that two runs agree on */
};

/* Of an incremental model whose `sql` is set. Sends no query. Kept with the subject. */
const struct increment *increment_of(struct subject *subject);
/* Whether this table, in either query, is the model's own. */
bool source_is_this(const struct increment *increment, const struct source *source);
/* The columns of `unique_key`, by their names in the table. Empty if it has an expression. */
strings increment_key_names(const struct increment *increment);
