/* A conditional count leaves out the rows that fail, and a filter comes to remove some. */
#include "agents/facts/row_values.h"
#include "agents/search/candidate.h"
#include "agents/search/candidates/removal.h"
#include "lib/sql/edit.h"

static void count_only_passing(patches *list, const struct speller *speller, struct expr *counted)
{
    struct arena *arena = speller->arena;
    const struct tokens *tokens = counted->query->sql->tokens;
    struct expr *value = expr_definition(counted);
    struct expr *rest = value->kind == EXPR_CASE ? value->args.items[value->args.count - 1] : NULL;
    int before = rest ? tokens_at(tokens, rest->span.start) - 1 : 0;
    if (!rest)
        patch_around(arena, list, counted->span, SPELL(speller, ONLY_WHEN, PATCH_HOLE, "1"));
    else if (value != counted)
        patch_around(arena, list, counted->span,
                     SPELL(speller, NULL_IF, PATCH_HOLE, expr_sql(arena, rest)));
    else if (token_is(tokens, before, "else"))
        patch_remove(
            arena, list, counted->query->sql,
            (struct span){tokens->list.items[before].span.start,
                          tokens->list.items[span_range(tokens, value->span).end - 1].span.start});
    else
        patch_replace(arena, list, rest->span, edit_keywords(arena, counted->query, "null"));
}

static void propose_count(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct remedy remedy = {"count only the rows that pass the condition", .query = suspect->query};
    vec_each (counted, &suspect->parts)
        count_only_passing(&remedy.patches, speller_for(subject, suspect->query), counted);
    vec_push(subject->arena, found, remedy);
}

static void propose_filter(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    struct expr *test = suspect->expr;
    const char *name = subject_excerpt(subject, suspect->operand->span);
    struct remedy remedy = {.query = suspect->query};
    if (suspect->parts.count) {
        remedy.summary = arena_printf(arena, "take away %s",
                                      subject_excerpt(subject, suspect->parts.items[0]->span));
        patch_remove_terms(arena, &remedy.patches, &test->parent->args, &suspect->parts);
    } else if (suspect->names.count) {
        remedy.summary = arena_printf(arena, "divide %s by %s", name, suspect->names.items[0]);
        patch_around(
            arena, &remedy.patches, suspect->operand->span,
            SPELL(speller_for(subject, suspect->query), SCALED_DOWN,
                  suspect->operand->kind == EXPR_OPERATOR ? "(" PATCH_HOLE ")" : PATCH_HOLE,
                  suspect->names.items[0]));
    } else if (expr_is(test, "or")) {
        remedy.summary = arena_printf(arena, "join the exclusions of %s with AND", name);
        for (size_t i = 0; i + 1 < test->args.count; i++) {
            struct expr neighbours = *test;
            neighbours.args.items += i;
            operator_respell(arena, &remedy.patches, &neighbours, "and");
        }
    } else {
        remedy.summary = arena_printf(arena, "test %s for NULL with IS", name);
        operator_respell(arena, &remedy.patches, test, expr_is(test, "=") ? "is" : "is not");
    }
    vec_push(arena, found, remedy);
}

const struct candidate candidate_count_passing = {"counts-all", propose_count},
                       candidate_biting_filter = {"idle-filter", propose_filter};
