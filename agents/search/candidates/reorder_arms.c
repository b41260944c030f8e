/* A WHEN moves in front of the one that hides it. */
#include "agents/facts/operands.h"
#include "agents/search/candidate.h"
#include "agents/search/candidates/removal.h"

static int when_before(const struct expr *condition)
{
    const struct tokens *tokens = condition->query->sql->tokens;
    return tokens_at(tokens, expr_bracketed_span(condition).start) - 1;
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct token *tokens = subject->sql->tokens->list.items;
    const struct expr *choice = suspect->operand->parent;
    struct error ignored; /* there is then no edit */
    const struct source_map *map = subject_map(&ignored, subject);
    if (!map || !span_known(suspect->operand->span))
        return;
    int earlier = when_before(suspect->expr), later = when_before(suspect->operand);
    struct span arm = tokens[later].span;
    vec_each (part, &choice->args)
        if (part == suspect->operand)
            arm.end = expr_bracketed_span(choice->args.items[part_index + 1]).end;
    const char *source = source_map_text(arena, map, arm);
    if (!source)
        return;
    const char *gap =
        sql_text(arena, subject->sql, (struct span){tokens[later - 1].span.end, arm.start});
    struct remedy remedy = {
        arena_printf(arena, "test %s first", subject_excerpt(subject, suspect->operand->span)),
        .query = suspect->query};
    patch_before(arena, &remedy.patches, tokens[earlier].span,
                 arena_printf(arena, "%s%s", sql_text(arena, subject->sql, arm), gap));
    remedy.patches.items[0].jinja = arena_printf(arena, "%s%s", source, gap);
    arm.start = tokens[later - 1].span.end;
    patch_remove(arena, &remedy.patches, subject->sql, arm);
    vec_push(arena, found, remedy);
}

const struct candidate candidate_reorder_arms = {"hidden-arm", propose};
