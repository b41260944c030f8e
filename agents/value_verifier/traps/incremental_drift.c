/* An incremental table that has come apart from its whole query stays so: a row that arrived late
 * is never loaded, and an old version is never replaced. */
#include "agents/facts/table.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "agents/replay/drift.h"
#include "agents/value_verifier/traps/incremental.h"

#define DRIFT(status, rest, advice)                                                                \
    {                                                                                              \
        "incremental-drift", status, "the table has {}, against a full refresh" rest,              \
            .hint = (advice)                                                                       \
    }
#define LASTING ", and the next run would not mend that"
static const struct kind
    lacking = DRIFT(STATUS_WARN, LASTING,
                    "Rows arrived behind the watermark, or tied with it. Widen the incremental "
                    "filter, and refresh in full."),
    stale = DRIFT(STATUS_WARN, LASTING,
                  "Rows, or what they look up, changed after they were loaded. Have the filter "
                  "select them again and the run update them, and refresh in full."),
    left_over = DRIFT(STATUS_WARN, LASTING,
                      "Rows were deleted at the source, or came again under another unique_key or "
                      "none. Key them by what never changes, and refresh in full."),
    unreplayed = DRIFT(STATUS_WARN, "",
                       "If dbt has run since its inputs changed, widen the incremental filter and "
                       "refresh in full."),
    explained = DRIFT(STATUS_INFO, ", as its replay foretells",
                      "Refresh it in full once the incremental run is mended.");

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    if (!require_incremental(subject))
        return 0;
    const struct increment *increment = increment_of(subject);
    if (!increment->compared.count) {
        finding_add(subject, STATUS_NA, "nothing-compared", NULL,
                    "no column is the same from run to run");
        return 0;
    }
    if (increment->records_changes || increment->takes_pictures) {
        finding_add(subject, STATUS_NA, "history", NULL, "it records how its input changes");
        return 0;
    }
    struct drift drift = drift_of(increment);
    if (!difference_size(&drift.lasting))
        return 0;
    const int64_t *rows = drift.lasting.rows;
    bool is_explained = subject->in_scope &&
                        !dbt_node_waiver(subject->node, "trap.incremental-replay") &&
                        (drift.has_step || increment->strategy.is_microbatch) &&
                        increment_replays_rightly(subject) == NO;
    const struct kind *kind = is_explained          ? &explained
                              : !drift.has_step     ? &unreplayed
                              : rows[TALLY_EXTRA]   ? &left_over
                              : rows[TALLY_MISSING] ? &lacking
                                                    : &stale;
    cJSON *finding =
        FINDING(subject, kind, NULL, NOWHERE, difference_text(subject->arena, &drift.lasting));
    finding_show_difference(finding, &drift.replay, &drift.lasting,
                            kind == &left_over ? "unique_key" : NULL);
    return 0;
}

const struct check check_incremental_drift = {
    .id = "trap.incremental-drift",
    .title = "incremental drift",
    .purpose = "An incremental table holds the rows that its whole query gives.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
