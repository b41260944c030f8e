/* A join looks for one name within another, and so finds longer ones beside the equal one. */
#include "agents/facts/tally.h"
#include "agents/findings/measured.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/near_lookup.h"
#include "lib/sql/cut.h"

static const struct kind loose = {
    "contains-join", STATUS_WARN,
    "the join to {} takes names that only hold the other: {} of {} rows meet several",
    .hint = "Each of them has one match that is equal. Join by equality."};

/* `name` of `'%' || name || '%'`; or NULL. */
static struct expr *sought_in(struct arena *arena, struct expr *pattern)
{
    struct expr *sought = NULL;
    if (!expr_is(pattern, "||") && !expr_is(pattern, "concat"))
        return NULL;
    vec_each (part, &pattern->args) {
        if (expr_is_literal(part, "%"))
            continue;
        struct expr *inner = sought_in(arena, part);
        if (sought || !expr_fields(arena, part).count)
            return NULL;
        sought = inner ? inner : part;
    }
    return sought;
}

/* The test as an equality; NULL unless it looks for one side's value in the other's. */
static const char *as_equality(const struct speller *speller, struct source *side,
                               struct expr *test)
{
    struct arena *arena = speller->arena;
    struct expr *sought =
        expr_is(test, "~~") && test->args.count == 2 ? sought_in(arena, test->args.items[1]) : NULL;
    if (!sought ||
        expr_reads_only(arena, sought, side) == expr_reads_only(arena, test->args.items[0], side))
        return NULL;
    return SPELL(speller, EQUAL, expr_sql(arena, test->args.items[0]), expr_sql(arena, sought));
}

void check_contains_joins(struct subject *subject, struct query *query)
{
    struct arena *arena = subject->arena;
    struct expr *first = NULL;
    struct source *first_side = NULL;
    struct tally shown = {0};
    patches changes = {0};
    vec_each (join, &query->joins) {
        exprs terms = expr_conjuncts(arena, join->condition);
        vec_each (test, &terms) {
            const char *equal = as_equality(speller_for(subject, query), join->right, test);
            struct tally tally =
                equal ? side_tally(subject, join->right, &(strings){&equal, 1, 1}, NULL)
                      : (struct tally){0};
            /* Unless every row has just one equal match, the search may be what is meant. */
            if (!tally.all.several || tally.where[0].once < tally.rows)
                continue;
            patch_replace(arena, &changes, test->span, equal);
            if (first)
                continue;
            first = test;
            first_side = join->right;
            shown = tally;
        }
    }
    if (!first)
        return;
    const char *label = source_label(first_side);
    cJSON *finding = FINDING(subject, &loose, label, first->span, label,
                             spell_number(subject->speller, shown.all.several),
                             spell_number(subject->speller, shown.rows));
    finding_show(subject, finding, shown.reading);
    finding_weight(finding, shown.all.several, shown.rows);
    finding_suspect(subject, finding, suspect_rewritten(arena, first, "join by equality", changes));
}
