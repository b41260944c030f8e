#include "agents/facts/windows.h"

#include <stdlib.h>
#include <string.h>

#include "agents/facts/operands.h"
#include "lib/base/text.h"

bool window_is_shift(const struct expr *window)
{
    return window->kind == EXPR_WINDOW && TEXT_IS_ANY(window->name, "lag", "lead") &&
           window->args.count;
}

bool window_has_default_frame(const struct expr *window)
{
    struct span frame = window->orders.count ? window_frame_span(window) : (struct span){0};
    return window->orders.count && !span_known(frame) && text_ends_with(window->detail, " 0");
}

long window_rows_back(const struct expr *window)
{
    static const char start[] = "EXPR_PRECEDING_ROWS ";
    if (!text_starts_with(window->detail, start))
        return 0;
    char *rest;
    long rows = strtol(window->detail + strlen(start), &rest, 10);
    return text_starts_with(rest, " CURRENT_ROW_ROWS NO_OTHER") ? rows : 0;
}

static bool lists_alike(struct arena *arena, const exprs *one, const exprs *other)
{
    if (one->count != other->count)
        return false;
    vec_each (item, one)
        if (!exprs_alike(arena, item, other->items[item_index]))
            return false;
    return true;
}

bool windows_alike(struct arena *arena, const struct expr *one, const struct expr *other)
{
    return other->kind == EXPR_WINDOW && one->query == other->query &&
           lists_alike(arena, &one->partitions, &other->partitions) &&
           lists_alike(arena, &one->orders, &other->orders);
}

static const char *ordered_by(const struct speller *speller, const struct expr *window,
                              const char *call, const char *order, const char *frame)
{
    struct arena *arena = speller->arena;
    strings parts = exprs_sql(arena, &window->partitions);
    strings clauses = {0};
    if (parts.count)
        vec_push(arena, &clauses, SPELL(speller, PARTITION_BY, spell_list(speller, &parts)));
    vec_push(arena, &clauses, SPELL(speller, ORDER_BY, order));
    if (frame)
        vec_push(arena, &clauses, frame);
    return spell_list(speller, &clauses)
               ? SPELL(speller, WINDOWED, call, strings_join(arena, &clauses, " "))
               : NULL;
}

const char *window_respelled(const struct speller *speller, const struct expr *window,
                             const char *call, const char *frame)
{
    strings order = {0};
    vec_each (key, &window->orders)
        vec_push(speller->arena, &order, order_key_sql(speller->arena, key));
    return ordered_by(speller, window, call, spell_list(speller, &order), frame);
}

const char *window_by_periods(const struct speller *speller, const struct expr *window,
                              const char *call, const char *frame, const char *period)
{
    const struct expr *time = window->orders.items[0];
    const char *key = spell_frame_key(speller, expr_sql(speller->arena, time), period);
    if (!key || !frame || window->orders.count > 1)
        return NULL;
    if (time->direction)
        key = arena_printf(speller->arena, "%s %s", key, time->direction);
    return ordered_by(speller, window, call, key, frame);
}

exprs windows_written_like(struct arena *arena, struct expr *window)
{
    exprs found = {0};
    vec_push(arena, &found, window);
    vec_each (other, &window->query->exprs) {
        bool is_new = windows_alike(arena, window, other);
        vec_each (known, &found)
            is_new =
                is_new && known->orders.items[0]->span.start != other->orders.items[0]->span.start;
        if (is_new)
            vec_push(arena, &found, other);
    }
    return found;
}

struct span window_frame_span(const struct expr *window)
{
    const struct tokens *tokens = window->query->sql->tokens;
    struct span last = window->orders.items[window->orders.count - 1]->item_span;
    int next = tokens_at(tokens, last.end), open = tokens->list.items[next - 1].enclosing;
    int close = open < 0 ? next : tokens->list.items[open].partner;
    return close > next ? range_span(tokens, (struct range){next, close})
                        : (struct span){last.end, last.end};
}
