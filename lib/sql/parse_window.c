/* OVER, and the WINDOW clause. A window's `detail` is its frame: start, end, what it excludes, and
 * whether it ignores NULLs, as in "EXPR_PRECEDING_ROWS 6 CURRENT_ROW_ROWS NO_OTHER 0". */
#include <stdlib.h>

#include "lib/base/text.h"
#include "lib/sql/parser.h"

static const char default_frame[] = "UNBOUNDED_PRECEDING CURRENT_ROW_RANGE NO_OTHER";

static const char *parse_bound(struct parser *p, const char *unit)
{
    if (take_pair(p, "current", "row"))
        return arena_printf(p->arena, "CURRENT_ROW_%s", unit);
    int first = p->at;
    bool is_unbounded = !sees_at(p, 1, "(") && take(p, "unbounded");
    if (!is_unbounded)
        keep_extra(p, parse_operand(p, BINDS_OPERATOR));
    const char *distance = parser_canonical(p, first);
    const char *side = text_upper(p->arena, word_at(p, 0));
    if (!take(p, "preceding"))
        parser_need(p, "following");
    return is_unbounded ? arena_printf(p->arena, "UNBOUNDED_%s", side)
                        : arena_printf(p->arena, "EXPR_%s_%s %s", side, unit, distance);
}

static const char *parse_frame(struct parser *p)
{
    const char *unit = text_upper(p->arena, word_at(p, 0));
    p->at++;
    bool has_end = take(p, "between");
    const char *start = parse_bound(p, unit), *excluded = "NO_OTHER";
    if (has_end)
        parser_need(p, "and");
    const char *end =
        has_end ? parse_bound(p, unit) : arena_printf(p->arena, "CURRENT_ROW_%s", unit);
    if (take(p, "exclude") && !take_pair(p, "no", "others"))
        excluded =
            take_pair(p, "current", "row") ? "CURRENT_ROW" : text_upper(p->arena, parse_name(p));
    return arena_printf(p->arena, "%s %s %s", start, end, excluded);
}

/* The WINDOW clause comes after the select list that uses it. */
static void find_windows(struct parser *p)
{
    struct parser scout = *p;
    p->block.has_found_windows = true;
    scout.at = p->block.first;
    while (kind_at(&scout, 0) != TOKEN_CLOSE &&
           !(sees(&scout, "window") && sees_clause(&scout, 0))) {
        if (sees_any(&scout, 0, "union intersect") ||
            (sees(&scout, "select") && scout.at > p->block.first + 1 && !p->syntax->from_first))
            return;
        scout.at += ahead_after(&scout, 0);
    }
    for (; sees_any(&scout, 0, "window ,") && sees_at(&scout, 2, "as");
         scout.at += ahead_after(&scout, 3))
        if (kind_at(&scout, 3) != TOKEN_CLOSE)
            map_put(p->arena, &p->block.windows,
                    text_lower(p->arena, token_name(p->arena, p->sql->tokens, scout.at + 1)),
                    &p->tokens[scout.at + 3]);
}

static void parse_window(struct parser *p, struct expr *window);

/* Each use gets nodes of its own, whose spans lie in the definition. */
static void parse_window_name(struct parser *p, struct expr *window)
{
    if (!p->block.has_found_windows)
        find_windows(p);
    const struct token *definition =
        map_get(&p->block.windows, text_lower(p->arena, parse_name(p)));
    if (!definition) {
        p->at--;
        parser_fail(p, "syntax error: no window has the name");
        return;
    }
    int first = (int)(definition - p->tokens);
    int resume = parser_revisit(p, first, first + 1 + abs(definition->partner - first));
    parse_window(p, window);
    p->at = resume;
}

static bool sees_frame(const struct parser *p)
{
    return sees_any(p, 0, "rows range groups") && sees_operand(p, 1);
}

static void parse_definition(struct parser *p, struct expr *window)
{
    if (sees_name(p, 0) && !sees_at(p, 1, "by") && !sees_frame(p))
        parse_window_name(p, window);
    if (sees_at(p, 1, "by") && take_any(p, "partition distribute cluster")) {
        p->at++;
        do {
            int first = p->at;
            struct expr *key = parse_expr(p);
            key->item_span = parser_span(p, first);
            vec_push(p->arena, &window->partitions, key);
        } while (take_comma(p));
    }
    if (take_pair(p, "order", "by") || take_pair(p, "sort", "by"))
        parse_order_keys(p, &window->orders);
    if (sees_frame(p))
        window->detail = parse_frame(p);
}

static void parse_window(struct parser *p, struct expr *window)
{
    if (!parser_descend(p))
        return;
    if (take(p, "(")) {
        parse_definition(p, window);
        parser_need(p, ")");
    } else {
        parse_window_name(p, window);
    }
    p->depth--;
}

void parse_over(struct parser *p, struct expr *window, bool ignores_nulls)
{
    exprs argument_orders = window->orders;
    p->at++;
    window->kind = EXPR_WINDOW;
    window->orders = (exprs){0};
    window->detail = default_frame;
    parse_window(p, window);
    window->detail = arena_printf(p->arena, "%s %d", window->detail, ignores_nulls);
    vec_each (key, &argument_orders)
        vec_push(p->arena, &window->orders, key);
}

void parse_window_clause(struct parser *p)
{
    do {
        parse_name(p);
        parser_need(p, "as");
        parse_window(p, new_expr(p, EXPR_WINDOW, ""));
    } while (take_comma(p));
}
