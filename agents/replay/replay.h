/* Runs an incremental model's loads as queries, and compares what they leave with its whole query.
 */
#pragma once

#include "agents/replay/arrivals.h"

struct replay {
    const struct increment *increment;
    struct arrivals arrivals; /* for the stored table, only its splits are set */
    struct strategy strategy;
    patches changes;    /* to the step's query */
    bool compares_keys; /* and no other column, which costs less */
};

/* How the table would differ after one split. */
struct difference {
    enum split split;
    int64_t rows[TALLY_COUNT];
    strings columns; /* those in which the changed rows differ */
};

struct outcome {
    bool is_known;
    const char *refusal;
    struct difference splits[SPLIT_COUNT], worst;
    double seconds_behind; /* of a stored table: see loads_seconds_behind. Else NaN */
};

/* The model as it is, on these arrivals; or on these splits of its stored table. */
struct replay replay_of(const struct increment *increment, struct arrivals arrivals);
struct replay replay_of_stored(const struct increment *increment, unsigned splits);
struct outcome replay_run(const struct replay *replay);
/* Whether no split leaves a difference. NO if the warehouse refuses it. */
enum answer replay_is_right(const struct replay *replay);
struct point replay_differing_rows(const struct replay *replay, enum split split);
/* Whether the stored table has the whole query's rows, from one pass over each. */
enum answer replay_stored_is_whole(const struct replay *replay);
/* The table's column that says how old a row is; or NULL. */
const struct column *replay_mark(const struct increment *increment);

static inline int64_t difference_size(const struct difference *difference)
{
    const int64_t *rows = difference->rows;
    return rows[TALLY_MISSING] + rows[TALLY_EXTRA] + rows[TALLY_CHANGED];
}
/* "2 rows missing and 1 changed (in amount)" */
const char *difference_text(struct arena *arena, const struct difference *difference);

/* Whether an incremental run gives what a full refresh does. For a draft, pass a subject whose node
 * has the draft's compiled_code, full_refresh_code and config, and whose `sql` is set. UNKNOWN
 * also where the step cannot be replayed. */
enum answer increment_replays_rightly(struct subject *subject);
