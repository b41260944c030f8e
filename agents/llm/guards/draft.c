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
    const char *text = tokens_canonical(draft->arena, draft->sql->tokens, expr->span);
    return !span_known(expr->span) ||
           !strstr(draft->old_text, arena_printf(draft->arena, " %s ", text));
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

struct output *draft_old_output(const struct draft *draft, const char *name)
{
    return draft->old_sql ? query_output(draft->old_sql->root, name) : NULL;
}
