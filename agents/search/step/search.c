#include "agents/search/step/search.h"

#include <math.h>

#include "agents/findings/remedy.h"
#include "agents/replay/drift.h"
#include "agents/search/step/edit.h"

enum { EDITS_TRIED = 8, EDITS_SHOWN = 3 };

static struct replay with_edit(struct replay replay, const struct step_edit *edit)
{
    replay.strategy = edit->strategy;
    replay.changes = edit->changes;
    if (edit->drops_filter) {
        struct increment *whole = NEW(replay.increment->model->arena, struct increment);
        *whole = *replay.increment;
        whole->step = whole->model;
        replay.increment = whole;
    }
    return replay;
}

static enum answer mends_table(const struct replay *stored)
{
    struct outcome outcome = replay_run(stored);
    struct difference left = drift_without_history(stored->increment, outcome.worst);
    return outcome.is_known ? answer_of(!difference_size(&left)) : UNKNOWN;
}

/* An edit answers a drift if its next run would mend the table. Rows that tied with an earlier
 * watermark are past mending: it answers those if it would have loaded them then. */
static enum answer answers_drift(const struct drift *drift, const struct step_edit *edit)
{
    const struct increment *increment = drift->replay.increment;
    struct replay next = drift->replay, then = drift->replay;
    next.arrivals.splits = 1U << SPLIT_STORED;
    then.arrivals.splits = 1U << SPLIT_REWOUND;
    next = with_edit(next, edit);
    if (!drift->lasting.rows[TALLY_MISSING] || !replay_mark(increment))
        return mends_table(&next);
    struct replay edited = with_edit(then, edit);
    return answer_or(mends_table(&next),
                     answer_and(answer_not(mends_table(&then)), mends_table(&edited)));
}

static bool edits_of_file(patches *edits, const struct increment *increment,
                          const struct step_edit *edit)
{
    struct arena *arena = increment->model->arena;
    struct error ignored; /* an edit that does not fit is not tried */
    const struct source_map *map = subject_map(&ignored, increment->step);
    *edits = (patches){0};
    if (!map || (edit->changes.count &&
                 source_map_patches(edits, &ignored, arena, map, &edit->changes, NULL) < 0))
        return false;
    vec_each (patch, &edit->settings)
        vec_push(arena, edits, patch);
    *edits = patches_sorted(arena, edits);
    return true;
}

bool search_step(struct subject *subject, cJSON *finding, const struct suspect *suspect)
{
    bool is_drift = json_is(finding, "kind", "incremental-drift");
    if (!is_drift && !json_is(finding, "kind", "incremental-replay"))
        return false;
    struct error ignored; /* without its file there is nothing to edit */
    const struct increment *increment = increment_of(subject);
    const char *source = subject_source(&ignored, subject);
    struct arrivals arrivals;
    if (!source || increment->obstacle || increment->strategy.is_microbatch ||
        !arrivals_find(&arrivals, increment))
        return true;
    struct drift drift = is_drift ? drift_of(increment) : (struct drift){0};
    struct step_evidence evidence = {increment, source, suspect->names,
                                     fmax(arrivals.seconds_late, drift.seconds_behind)};
    step_edits proposed = {0};
    propose_settings(&proposed, &evidence);
    propose_filters(&proposed, &evidence);
    if (subject->prober->is_waiting)
        return true;
    size_t tried = 0;
    vec_each (edit, &proposed) {
        patches edits;
        if (!edits_of_file(&edits, increment, &edit) ||
            (tried++ >= EDITS_TRIED && !edit.drops_filter))
            continue;
        struct replay replay = with_edit(replay_of(increment, arrivals), &edit);
        if (answer_and(replay_is_right(&replay), is_drift ? answers_drift(&drift, &edit) : YES) ==
                YES &&
            json_count(json_get(finding, "repair")) < EDITS_SHOWN)
            finding_suggest_edits(subject, finding, edit.summary, &edits);
    }
    return true;
}
