/* Two loads of an incremental model should leave what one full refresh does. */
#include "agents/facts/table.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "agents/replay/replay.h"
#include "agents/value_verifier/traps/incremental.h"
#include "lib/base/text.h"

#define REPLAY(when, advice)                                                                       \
    {                                                                                              \
        "incremental-replay", STATUS_WARN,                                                         \
            "{}, an incremental run leaves {}, against a full refresh" when, .hint = (advice)      \
    }
static const struct kind
    null_key = REPLAY(": a unique_key with a NULL matches no stored row",
                      "Give the key a value in every row, or use a surrogate key."),
    predicate = REPLAY(": incremental_predicates hides stored rows that the run sends again",
                       "Drop the predicate, or widen it to every row that the run can send."),
    lookup = REPLAY(": the filter does not see what arrives later in {}",
                    "Also reload the rows whose match there is new."),
    late = REPLAY(": {} shows rows that arrive or change after later ones",
                  "Filter on that column, or look back as far as rows are late."),
    overlap = REPLAY(": it appends rows that the table has",
                     "Give the model a unique_key, or select only what the table lacks."),
    moved_key =
        REPLAY(": a row's new version has another unique_key, so the old one stays",
               "Keep in unique_key only columns that never change, and reload whole groups."),
    not_updated =
        REPLAY(": the merge does not update that", "Add the column to merge_update_columns."),
    partial = REPLAY(": it works values out from the new rows alone",
                     "Reload every row of each day, group or partition that has a new row."),
    tie = REPLAY(": rows that tie with the watermark are never loaded",
                 "Compare with >= and give the model a unique_key."),
    skipped = REPLAY(": the filter passes over new rows",
                     "Compare the time at which a row arrives with the latest such time that was "
                     "loaded from the same input, and allow for NULL."),
    restless = {"incremental-restless", STATUS_WARN,
                "with no change in its input, an incremental run takes {} of its rows for changed",
                .hint =
                    "Compare with the stored row by IS NOT DISTINCT FROM, as = is never true of "
                    "a NULL."},
    refused = {"incremental-refused", STATUS_WARN,
               "the next run will fail, since the warehouse refuses the incremental query: {}",
               .hint = "Only a full refresh skips the is_incremental() branch."};

static const char *occasion(const struct increment *increment, enum split split)
{
    return increment->strategy.is_microbatch                ? "in two batches"
           : split == SPLIT_RERUN                           ? "with no new rows"
           : split == SPLIT_IN_DAY || split == SPLIT_IN_TIE ? "after a load in the middle of a day"
                                                            : "after a load of the earlier rows";
}

/* Whether the worst split does better without something. */
static bool is_better(struct replay replay, const struct difference *worst)
{
    if (replay.arrivals.splits & 1U << worst->split)
        replay.arrivals.splits = 1U << worst->split;
    struct outcome outcome = replay_run(&replay);
    return outcome.is_known && !difference_size(&outcome.worst);
}

static const struct kind *measured_cause(const char **name, const struct replay *replay,
                                         const struct difference *worst)
{
    const struct increment *increment = replay->increment;
    struct arena *arena = increment->model->arena;
    const struct kind *kind = NULL;
    struct replay other = *replay;
    other.strategy.predicates.count = 0;
    if (replay->strategy.predicates.count && is_better(other, worst))
        return &predicate;
    other.strategy.kept.count = 0;
    if (replay->strategy.kept.count && is_better(other, worst))
        return &not_updated;
    if (worst->split == SPLIT_RERUN)
        return NULL;
    vec_each (input, &replay->arrivals.inputs)
        if (input.time && !input.is_watched &&
            is_better(replay_of(increment, arrivals_without(arena, replay->arrivals, input_index)),
                      worst)) {
            *name = replay->arrivals.relations.items[input_index]->name;
            kind = &lookup;
        }
    if (!replay->arrivals.late_column)
        return kind;
    other = replay_of(increment, arrivals_in_time(arena, replay->arrivals));
    if (replay_is_right(&other) != YES)
        return kind;
    *name = replay->arrivals.late_column;
    return &late;
}

static const struct kind *cause_of(const char **name, const struct replay *replay,
                                   const struct difference *worst)
{
    const int64_t *rows = worst->rows;
    bool has_key = replay->strategy.key.count > 0;
    if (has_key && rows[TALLY_NULL_KEYS])
        return &null_key;
    const struct kind *kind = measured_cause(name, replay, worst);
    if (kind)
        return kind;
    if (rows[TALLY_CHANGED] || (rows[TALLY_EXTRA] && rows[TALLY_MISSING]) ||
        replay->strategy.is_microbatch)
        return &partial;
    if (rows[TALLY_EXTRA])
        return has_key ? &moved_key : &overlap;
    bool is_tied = worst->split == SPLIT_IN_TIE || worst->split == SPLIT_IN_DAY;
    return worst->split == SPLIT_RERUN ? &partial : is_tied ? &tie : &skipped;
}

static void report(struct subject *subject, const struct replay *replay,
                   const struct difference *worst)
{
    const char *name = NULL;
    const struct kind *kind = cause_of(&name, replay, worst);
    cJSON *finding =
        FINDING(subject, kind, NULL, NOWHERE, occasion(replay->increment, worst->split),
                difference_text(subject->arena, worst), name);
    const char *setting = kind == &predicate                        ? "incremental_predicates"
                          : kind == &not_updated                    ? "merge_update_columns"
                          : kind == &null_key || kind == &moved_key ? "unique_key"
                                                                    : NULL;
    finding_show_difference(finding, replay, worst, setting);
}

/* Appended, the rows that a run sends are counted. One that sends all does not look for changes. */
static void check_rest(struct subject *subject, struct replay replay)
{
    replay.strategy = (struct strategy){0};
    struct difference sent = replay_run(&replay).worst;
    int64_t rows = sent.rows[TALLY_EXTRA];
    if (rows && rows < replay.arrivals.rows && rows < SLICE_ROWS)
        finding_show_difference(
            FINDING(subject, &restless, NULL, NOWHERE, spell_number(subject->speller, rows)),
            &replay, &sent, NULL);
}

static void explain_refusal(struct subject *subject, const struct increment *increment)
{
    const char *refusal = NULL;
    enum answer binds = probe_binds(NULL, &refusal, subject->prober, increment->step->code);
    if (binds == NO)
        FINDING(subject, &refused, NULL, NOWHERE,
                text_shorten(subject->arena, text_one_line(subject->arena, refusal), 200));
    else if (binds == YES)
        finding_unmeasured(subject, "an incremental run", NOWHERE);
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    if (!require_incremental(subject))
        return 0;
    const struct increment *increment = increment_of(subject);
    const char *obstacle = !subject->in_scope           ? "the model is not in scope"
                           : !increment->compared.count ? "no column is the same from run to run"
                                                        : increment->obstacle;
    struct arrivals arrivals;
    if (obstacle) {
        finding_add(subject, STATUS_NA, "not-replayed", NULL, "not replayed: %s", obstacle);
    } else if (arrivals_find(&arrivals, increment)) {
        struct replay replay = replay_of(increment, arrivals);
        struct outcome outcome = replay_run(&replay);
        if (outcome.refusal)
            explain_refusal(subject, increment);
        else if (difference_size(&outcome.worst))
            report(subject, &replay, &outcome.worst);
        else if (outcome.is_known && increment->records_changes)
            check_rest(subject, replay);
    }
    return 0;
}

const struct check check_incremental_replay = {
    .id = "trap.incremental-replay",
    .title = "incremental replay",
    .purpose = "A first load and an incremental run leave the rows that a full refresh gives.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
