#include "agents/replay/ordered_call.h"

#include <string.h>

#include "lib/base/text.h"
#include "lib/sql/cut.h"

bool call_takes_no_order(const struct speller *speller, const struct expr *call)
{
    bool is_known_so = text_equal(call->name, "any_value")
                           ? SPELL(speller, HASH_REVERSED, "")
                           : SPELL(speller, JOINED_IN_ORDER, "", "");
    is_known_so |= text_ends_with(call->name, "_by") && SPELL(speller, KEY_THEN, "", "");
    return call->kind != EXPR_WINDOW && !call->orders.count && is_known_so;
}

/* With PATCH_HOLE for the call itself, where it is kept. */
static const char *ordered_call(const struct speller *speller, const struct expr *call,
                                const char *key, bool falls)
{
    const char *value = expr_sql(speller->arena, call->args.items[0]);
    if (text_equal(call->name, "string_agg"))
        return SPELL(speller, JOINED_IN_ORDER, PATCH_HOLE,
                     !call->distinct ? key
                     : falls         ? SPELL(speller, DESCENDING, value)
                                     : value);
    if (call->distinct || text_equal(call->name, "collect_set"))
        return falls ? SPELL(speller, SET_FALLING, PATCH_HOLE)
                     : SPELL(speller, SET_RISING, PATCH_HOLE);
    if (call->filter || call->detail || call->args.count > 1)
        return NULL;
    if (text_equal(call->name, "array_agg"))
        return SPELL(speller, LIST_IN_ORDER, value, key);
    if (TEXT_IS_ANY(call->name, "first", "first_value", "any_value"))
        return SPELL(speller, AT_SMALLEST, value, key);
    return TEXT_IS_ANY(call->name, "last", "last_value") ? SPELL(speller, AT_GREATEST, value, key)
                                                         : NULL;
}

bool patch_ordered_call(const struct speller *speller, patches *list, const struct expr *call,
                        const char *key, bool falls)
{
    struct arena *arena = speller->arena;
    key = falls ? SPELL(speller, HASH_REVERSED, key) : key;
    bool takes_extreme = text_ends_with(call->name, "_by") && call->args.count == 2;
    const struct expr *part = takes_extreme ? call->args.items[1] : call;
    const char *text = takes_extreme ? SPELL(speller, KEY_THEN, expr_sql(arena, part), key)
                                     : ordered_call(speller, call, key, falls);
    if (text)
        (strstr(text, PATCH_HOLE) ? patch_around : patch_replace)(arena, list, part->span, text);
    return text != NULL;
}
