#include "agents/findings/repeat_hint.h"

#include "agents/facts/join_links.h"
#include "agents/facts/joins.h"
#include "lib/base/text.h"
#include "lib/sql/range.h"

struct repeat_cause repeat_cause_of(struct subject *subject, const struct suspect *suspect)
{
    return suspect->side ? repeat_cause_in_join(subject, suspect->side)
                         : repeat_cause_in_query(subject, suspect->query, &suspect->names);
}

static const char *extras_text(struct subject *subject, const struct repeat_cause *cause)
{
    strings texts = exprs_sql(subject->arena, &cause->extras);
    return text_shorten(subject->arena,
                        text_one_line(subject->arena, strings_join(subject->arena, &texts, ", ")),
                        80);
}

static const char *grouping_name(const struct repeat_cause *cause)
{
    return cause->query->aggregates ? "GROUP BY" : "DISTINCT";
}

const char *repeat_step_name(struct subject *subject, const struct repeat_cause *cause)
{
    struct arena *arena = subject->arena;
    switch (cause->step) {
    case REPEAT_UNKNOWN:
        return NULL;
    case REPEAT_UNION:
        return "a UNION whose branches overlap";
    case REPEAT_GROUP:
        return arena_printf(arena, "a %s that also has %s", grouping_name(cause),
                            extras_text(subject, cause));
    case REPEAT_PIVOT:
        return "a pivot with no GROUP BY";
    case REPEAT_UNNEST:
        return "a list that is unnested";
    case REPEAT_RANGE:
        return arena_printf(arena, "the join by a range to %s", source_label(cause->side));
    default:
        return cause->side ? arena_printf(arena, "the join to %s", source_label(cause->side))
                           : arena_printf(arena, "its input %s", source_label(cause->table));
    }
}

static const char *range_hint(struct subject *subject, struct source *join)
{
    struct bounds range = join_range(subject->arena, join);
    if (range.side && !range.to)
        return arena_printf(subject->arena,
                            "The range has no end, so every earlier row of %s matches. End each at "
                            "the next one's %s.",
                            source_label(range.side), subject_excerpt(subject, range.from->span));
    return range.has_both_ends ? "The range includes both its ends, so a value on a boundary is "
                                 "in two. Leave one end out, or mend the ranges that overlap."
                               : "Some of the ranges overlap. Mend them, or keep one for each row.";
}

static const char *join_hint(struct subject *subject, struct source *side)
{
    struct arena *arena = subject->arena;
    const char *label = source_label(side);
    if (!side_keys(arena, side).count)
        return arena_printf(arena,
                            "Every row meets all the rows of %s. Join it by a key, or reduce it to "
                            "one row.",
                            label);
    if (side_holds_children(subject, side) == YES)
        return arena_printf(arena,
                            "Reduce %s to one row for each key before the join: aggregate its rows "
                            "or, if they are versions, keep the latest.",
                            label);
    return arena_printf(arena, "Keep one row of %s for each key, such as the latest.", label);
}

static const char *hint_of(struct subject *subject, const struct repeat_cause *cause)
{
    struct arena *arena = subject->arena;
    links missing = cause->side && cause->step != REPEAT_UNNEST && cause->step != REPEAT_PIVOT
                        ? side_completions(subject, cause->side)
                        : (links){0};
    if (missing.count)
        return arena_printf(arena, "The join to %s lacks part of its key. Add %s.",
                            source_label(cause->side), missing.items[0].condition);
    switch (cause->step) {
    case REPEAT_UNKNOWN:
        return NULL;
    case REPEAT_RANGE:
        return cause->side ? range_hint(subject, cause->side->parent) : NULL;
    case REPEAT_UNION:
        return "Keep each key in one branch of the UNION, or add to the key what tells the "
               "branches apart.";
    case REPEAT_GROUP:
        return arena_printf(arena, "Take %s out of the %s, or make it part of the key.",
                            extras_text(subject, cause), grouping_name(cause));
    case REPEAT_PIVOT:
        return "Put each CASE in an aggregate, and group by the other columns.";
    case REPEAT_UNNEST:
        return "Each item of the list makes a row. Add the item to the key, or aggregate again.";
    default:
        return cause->side ? join_hint(subject, cause->side)
                           : arena_printf(arena,
                                          "%s has several rows for one key. Drop its copies, keep "
                                          "the latest, or aggregate them.",
                                          source_label(cause->table));
    }
}

void finding_blame(struct subject *subject, cJSON *finding, const struct repeat_cause *cause,
                   struct suspect suspect)
{
    if (subject->is_trial || !cause->step)
        return;
    finding_hint(finding, hint_of(subject, cause));
    finding_suspect(subject, finding, suspect);
}

struct repeat_cause repeat_cause_to_mend(struct subject *subject, const struct suspect *suspect)
{
    struct repeat_cause cause = repeat_cause_of(subject, suspect);
    bool lacks_key = cause.step != REPEAT_PIVOT &&
                     ((suspect->side && side_completions(subject, suspect->side).count) ||
                      (cause.side && side_completions(subject, cause.side).count));
    return lacks_key ? (struct repeat_cause){0} : cause;
}
