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

strings draft_grain(const struct draft *draft)
{
    key_list declared = keys_declared(draft->arena, draft->subject->node);
    strings grain = declared.count && draft->old_columns ? declared.items[0].names : (strings){0};
    vec_each (name, &grain)
        if (columns_find(draft->old_columns, name) < 0)
            return (strings){0};
    return grain;
}

const char *draft_column(const struct draft *draft, const char *name)
{
    const columns *real = &draft->first_row->columns;
    int index = columns_find(real, name);
    return spell_name(draft->subject->speller, index < 0 ? name : real->items[index].name);
}

patches draft_as_change(const struct draft *draft)
{
    patches whole = {0};
    patch_replace(draft->arena, &whole, draft->old_sql->root->span,
                  sql_text(draft->arena, draft->sql, draft->sql->root->span));
    return whole;
}
