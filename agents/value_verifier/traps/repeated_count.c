/* COUNT of an id, named for the things that it identifies, after a join that repeats them. */
#include "agents/facts/joins.h"
#include "agents/facts/naming.h"
#include "agents/findings/measured.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/inflated_sum.h"
#include "lib/sql/cut.h"
#include "lib/sql/inspect.h"

static const struct kind repeated = {
    "inflated-count", STATUS_WARN, "{} counts each {} once for each row that a join gives it",
    .hint = "Count distinct ids, or aggregate the many side first."};

/* A name that says what kind of count it is makes it value.2's. */
static const char *thing_counted(struct subject *subject, struct expr *count)
{
    struct expr *id = count->kind == EXPR_CALL && expr_is(count, "count") && !count->distinct &&
                              count->args.count == 1
                          ? count->args.items[0]
                          : NULL;
    const char *name = count->alias,
               *thing = id && id->field ? name_identified(subject->arena, subject->workspace->words,
                                                          id->field->name)
                                        : NULL;
    return thing && name && name_ends_in(subject->arena, name, thing) &&
                   !NAME_SAYS(subject, name, counts) && !NAME_SAYS(subject, name, counts_distinct)
               ? thing
               : NULL;
}

void check_repeated_counts(struct subject *subject, struct query *query)
{
    struct arena *arena = subject->arena;
    struct expr *first = NULL;
    struct reading shown = {0};
    patches changes = {0};
    vec_each (count, &query->exprs) {
        if (!thing_counted(subject, count))
            continue;
        struct expr *id = count->args.items[0];
        sources trail = trail_of_value(arena, id);
        struct repeats repeats =
            trail.count
                ? trail_repeats(subject, count, &trail,
                                SPELL(subject->speller, NOT_NULL, expr_sql(arena, id)), true)
                : (struct repeats){0};
        if (repeats.any != YES)
            continue;
        shown = first ? shown : repeats.counts;
        first = first ? first : count;
        patch_before(arena, &changes, id->span, SPELL(speller_for(subject, query), DISTINCT, ""));
    }
    if (!first)
        return;
    cJSON *finding = FINDING(subject, &repeated, first->alias, first->span, first->alias,
                             thing_counted(subject, first));
    finding_show(subject, finding, shown);
    finding_weight(finding, reading_int(shown, 1) - reading_int(shown, 0), reading_int(shown, 1));
    finding_suspect(subject, finding,
                    suspect_rewritten(arena, first, "count each id once", changes));
}
