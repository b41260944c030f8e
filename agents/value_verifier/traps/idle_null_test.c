/* A test for NULL comes after the COALESCE that gave the NULLs a default. */
#include "agents/facts/evaluation.h"
#include "agents/findings/measured.h"
#include "agents/findings/remedy.h"
#include "agents/replay/orders.h"
#include "agents/value_verifier/traps/idle_step.h"

static const struct kind too_late = {
    "filled-before", STATUS_WARN, "{} decides nothing, as an earlier step has turned NULL into {}",
    .hint = "Test for that default, or keep the NULL until here."};

/* The constant that a COALESCE gives the column, in this model or above it; or NULL. */
static struct expr *default_of(struct subject *subject, struct field *field)
{
    struct expr *made = field ? field_definition(subject->workspace, field) : NULL;
    while (made && made->kind == EXPR_CAST)
        made = made->args.items[0];
    struct expr *last = made && expr_is(made, "coalesce") && made->args.count > 1
                            ? made->args.items[made->args.count - 1]
                            : NULL;
    return last && last->kind == EXPR_CONSTANT && span_known(last->span) ? last : NULL;
}

/* A filter is often there in case a NULL comes, and a comparison beside the test may see to the
 * default. */
static bool stands_alone_in_a_choice(struct arena *arena, struct expr *test)
{
    struct expr *condition = test;
    while (condition->parent && expr_is_test(condition->parent))
        condition = condition->parent;
    exprs nodes = expr_nodes(arena, condition);
    vec_each (node, &nodes)
        if (node->field == test->args.items[0]->field && node->parent != test)
            return false;
    return test->clause == CLAUSE_SELECT;
}

void check_late_null_tests(struct subject *subject)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct expr *first = NULL;
    struct reading shown = {0};
    const char *first_default = NULL;
    patches changes = {0};
    vec_each (test, subject_exprs(subject)) {
        bool is_null = expr_is(test, "is null");
        struct expr *read = is_null || expr_is(test, "is not null") ? test->args.items[0] : NULL,
                    *filler = read ? default_of(subject, read->field) : NULL;
        if (!filler || !stands_alone_in_a_choice(arena, test) || !operand_is_of_row(arena, test) ||
            !expr_can_be_evaluated(arena, test))
            continue;
        const char *value = expr_sql(arena, read), *given = expr_sql(arena, filler);
        struct reading counts =
            LOOK_FOR(subject, look_at_input(subject, test->query),
                     {"rows with the default",
                      SPELL(speller, ROWS_WHERE, SPELL(speller, EQUAL, value, given))},
                     {"rows", SPELL(speller, ROWS)}, {NULL, SPELL(speller, VALUES, value)});
        /* An outer join may have brought NULLs back. */
        if (!reading_int(counts, 0) || reading_int(counts, 2) < reading_int(counts, 1))
            continue;
        const struct speller *styled = speller_for(subject, test->query);
        patch_replace(arena, &changes, test->span,
                      is_null ? SPELL(styled, EQUAL, value, given)
                              : SPELL(styled, UNEQUAL, value, given));
        if (first)
            continue;
        first = test;
        first_default = given;
        shown = counts;
    }
    if (first && results_differ(subject, NULL, &changes) == YES)
        finding_at_suspect(subject, &too_late, shown,
                           suspect_rewritten(arena, first, "test for the default", changes),
                           first_default);
}
