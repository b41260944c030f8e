/* A test that guards no key, and is removed or made to only warn. */
#include "agents/reviewer/rules.h"

static bool guards_key(const struct dbt_node *test)
{
    if (!test->test || !test->test->attached)
        return false;
    vec_each (key, &test->test->attached->keys)
        if (key.test == test || (text_equal(test->test->generic, "not_null") &&
                                 strings_has_nocase(&key.columns, test->test->column)))
            return true;
    return false;
}

/* A generic test's id follows its model, column and arguments, so it is found again by its kind. */
static const struct dbt_node *successor_of(const struct pair *owner, const struct dbt_test *old,
                                           const char *column)
{
    vec_each (test, &owner->node[HEAD]->tests)
        if (test->test && test->test->attached == owner->node[HEAD] &&
            text_equal(test->test->generic, old->generic) &&
            text_equal_nocase(test->test->column, column))
            return test;
    return NULL;
}

void rule_other_tests(struct review *review, struct pair *pair)
{
    const struct dbt_node *base = pair->node[BASE], *head = pair->node[HEAD];
    if (!base || (base->kind != DBT_TEST && base->kind != DBT_UNIT_TEST) ||
        (head && !(head->test && head->test->warns_only)) || guards_key(base))
        return;
    vec_each (parent, &base->parents)
        if (!pair_of(review, BASE, parent)->node[HEAD])
            return;
    struct pair *owner = pair;
    if (base->test && base->test->attached) {
        const char *column = base->test->column;
        owner = pair_of(review, BASE, base->test->attached);
        if (!owner->node[HEAD] || (column && !(column = column_now(review, owner, column))))
            return;
        head = head ? head : successor_of(owner, base->test, column);
    }
    if (head && (!base->test || base->test->warns_only || !head->test->warns_only))
        return;
    verdict_give(
        review, owner,
        (struct verdict){head ? RULE_TEST_WEAKENED : RULE_TEST_REMOVED, SEVERITY_LOW,
                         .message = arena_printf(review->arena, "the test %s %s", base->name,
                                                 head ? "now only warns" : "is gone")});
}
