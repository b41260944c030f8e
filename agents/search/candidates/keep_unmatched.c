/* The rows that an inner join drops stay: a bound takes in its own value, or the join is LEFT. */
#include "agents/facts/null_tests.h"
#include "agents/search/candidate.h"
#include "lib/sql/edit.h"

static void add_moved_bound(remedies *found, struct subject *subject, struct expr *test)
{
    struct arena *arena = subject->arena;
    struct ordering order;
    if (!ordering_of(&order, test))
        return;
    const char *sign = arena_printf(arena, "%c%s", *test->name, order.is_strict ? "=" : "");
    struct remedy remedy = {
        arena_printf(arena, "compare with %s in %s", sign, subject_excerpt(subject, test->span)),
        .query = test->query};
    operator_respell(arena, &remedy.patches, test, sign);
    vec_push(arena, found, remedy);
}

static void add_left_join(remedies *found, struct subject *subject, const struct source *join)
{
    struct arena *arena = subject->arena;
    const struct tokens *tokens = subject->sql->tokens;
    int first = tokens_at(tokens, join->name_span.start);
    struct span word = tokens->list.items[first].span;
    struct remedy remedy = {arena_printf(arena, "keep the rows that %s lacks, by a LEFT JOIN",
                                         source_label(join->right)),
                            .query = join->owner};
    if (token_is(tokens, first, "inner"))
        patch_replace(arena, &remedy.patches, word, edit_keywords(arena, join->owner, "left"));
    else if (token_is(tokens, first, "join"))
        patch_before(arena, &remedy.patches, word, edit_keywords(arena, join->owner, "left "));
    vec_push(arena, found, remedy);
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct range_test range;
    exprs tests = expr_nodes(subject->arena, suspect->expr);
    if (suspect->expr && range_test_of(&range, subject->arena, suspect->expr)) {
        add_moved_bound(found, subject, range.from);
        tests = (exprs){&range.until, 1, 1};
    }
    vec_each (test, &tests)
        add_moved_bound(found, subject, test);
    if (suspect->side)
        add_left_join(found, subject, suspect->side->parent);
}

const struct candidate candidate_keep_unmatched = {"lost-rows", propose};
