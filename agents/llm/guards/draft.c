#include "agents/llm/guards/draft.h"

#include <string.h>

#include "lib/base/text.h"

bool draft_mends(const struct draft *draft, const char *check)
{
    json_each (fail, draft->fails) {
        const char *id = json_text_or(fail, "check", "");
        if (text_equal(id, check) ||
            text_equal(arena_strndup(draft->arena, id, strcspn(id, ".")), check))
            return true;
    }
    return false;
}

bool draft_mends_meaning(const struct draft *draft)
{
    json_each (fail, draft->fails)
        if (TEXT_IS_ANY(json_text_or(fail, "check", ""), "judgement", "expected", "unit-tests",
                        "structure.5") ||
            (json_is(fail, "check", "tests") && !json_get(fail, "generic")))
            return true;
    return false;
}

bool draft_adds(const struct draft *draft, const struct expr *expr)
{
    struct arena *arena = draft->arena;
    if (draft->old_sql || !span_known(expr->span))
        return !expr_counterpart(arena, draft->old_sql, expr);
    /* SQL that does not parse has only its words. */
    const char *old = draft->subject->code ? draft->subject->code : draft->subject->source;
    return !text_mentions(
        tokens_canonical(arena, tokens_read(arena, old), (struct span){0, strlen(old)}),
        tokens_canonical(arena, draft->sql->tokens, expr->span));
}

bool draft_adds_tokens(const struct draft *draft, bool (*counts)(const struct tokens *, int))
{
    const struct tokens *before = tokens_read(draft->arena, draft->subject->source);
    const struct tokens *after = tokens_read(draft->arena, draft->source);
    int added = 0;
    for (int i = 0; i < (int)after->list.count; i++)
        added += counts(after, i);
    for (int i = 0; i < (int)before->list.count; i++)
        added -= counts(before, i);
    return added > 0;
}
