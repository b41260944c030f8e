#include "agents/replay/drift.h"

#include "agents/facts/table.h"

struct difference drift_without_history(const struct increment *increment,
                                        struct difference difference)
{
    if (increment->keeps_versions || difference.rows[TALLY_HISTORY])
        difference.rows[TALLY_EXTRA] = difference.rows[TALLY_CHANGED] = 0;
    return difference;
}

struct drift drift_of(const struct increment *increment)
{
    struct subject *model = increment->model;
    struct drift drift = {replay_of_stored(increment, 1U << SPLIT_NO_STEP),
                          .has_step = !increment->obstacle && !increment->strategy.is_microbatch};
    int64_t rows = table_rows(model, table_of_model(model));
    drift.replay.compares_keys = rows >= LARGE_TABLE_ROWS;
    if (rows < 0 || replay_stored_is_whole(&drift.replay) != NO)
        return drift;
    struct replay next = drift.replay;
    next.arrivals.splits = drift.has_step ? 1U << SPLIT_STORED : 0;
    struct outcome now = replay_run(&drift.replay), then = replay_run(&next);
    if (!now.is_known || (!then.is_known && !then.refusal))
        return drift;
    drift.has_step &= then.is_known;
    drift.lasting = drift_without_history(increment, now.worst);
    drift.seconds_behind = now.seconds_behind;
    for (size_t i = 0; drift.has_step && i < TALLY_COUNT; i++)
        if (then.worst.rows[i] < drift.lasting.rows[i])
            drift.lasting.rows[i] = then.worst.rows[i];
    return drift;
}
