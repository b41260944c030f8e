/* Gives expressions their spans: from the top down where separators settle it, and from its own
 * position for an expression that ends by itself, such as a column or a call. */
#include "lib/base/text.h"
#include "lib/sql/stages.h"

/* Those of a subquery or of a row, `(a, b)`, are part of it. */
static struct range without_parentheses(const struct tokens *tokens, struct range range)
{
    while (token_is(tokens, range.first, "(") && token_after(tokens, range.first) == range.end &&
           !locate_is_query_group(tokens, range.first) &&
           range_find(tokens, range_inside(tokens, range.first), ",") < 0)
        range = range_inside(tokens, range.first);
    return range;
}

static int after_dotted_name(const struct tokens *tokens, int at)
{
    while (token_is(tokens, at + 1, "."))
        at += 2;
    return at + 1;
}

static int after_call(const struct tokens *tokens, int name)
{
    int at = after_dotted_name(tokens, name);
    if (!token_is(tokens, at, "("))
        return name;
    at = token_after(tokens, at);
    if (token_is(tokens, at, "within") && token_is(tokens, at + 1, "group"))
        at = token_after(tokens, at + 2);
    if (token_is(tokens, at, "filter") && token_is(tokens, at + 1, "("))
        at = token_after(tokens, at + 1);
    return token_is(tokens, at, "over") ? token_after(tokens, at + 1) : at;
}

static int after_case(const struct tokens *tokens, int at)
{
    for (int depth = 0; at < (int)tokens->list.count; at = token_after(tokens, at)) {
        depth += token_is(tokens, at, "case") - token_is(tokens, at, "end");
        if (!depth)
            break;
    }
    return at + 1;
}

static struct range range_from_location(const struct expr *expr)
{
    const struct tokens *tokens = expr->query->sql->tokens;
    int at = tokens_at(tokens, expr->location);
    if (!expr->location)
        return (struct range){0};
    switch (expr->kind) {
    case EXPR_COLUMN:
        return (struct range){at, at + 2 * (int)expr->path.count - 1};
    case EXPR_CAST:
        if (!TOKEN_IS_ANY(tokens, at, "cast", "try_cast"))
            return (struct range){0};
        return (struct range){at, after_call(tokens, at)};
    case EXPR_CALL:
    case EXPR_WINDOW:
        if (tokens->list.items[at].kind != TOKEN_WORD)
            return (struct range){0};
        return (struct range){at, after_call(tokens, at)};
    case EXPR_CASE:
        return (struct range){at, token_is(tokens, at, "case") ? after_case(tokens, at) : at};
    case EXPR_CONSTANT: {
        enum token_kind kind = tokens->list.items[at].kind;
        return (struct range){at, at + (kind == TOKEN_NUMBER || kind == TOKEN_STRING)};
    }
    default:
        return (struct range){0};
    }
}

static void split_conjunction(ranges *pieces, struct arena *arena, const struct tokens *tokens,
                              struct range range, const char *word)
{
    struct range bare = without_parentheses(tokens, range);
    ranges own = range_split(arena, tokens, bare, word);
    bool binds_looser = text_equal(word, "and") && range_split(arena, tokens, bare, "or").count > 1;
    if (own.count < 2 || binds_looser) {
        vec_push(arena, pieces, range);
        return;
    }
    vec_each (piece, &own)
        split_conjunction(pieces, arena, tokens, piece, word);
}

static void split_binary(ranges *pieces, const struct expr *expr, struct range range)
{
    struct sql *sql = expr->query->sql;
    const struct tokens *tokens = sql->tokens;
    strings words = text_split(sql->arena, expr->name, " ");
    struct span left = expr->args.items[0]->landmarks, right = expr->args.items[1]->landmarks;
    for (int at = range.first; words.count && at < range.end; at = token_after(tokens, at)) {
        size_t offset = tokens->list.items[at].span.start;
        bool matches = token_is(tokens, at, words.items[0]) ||
                       (text_equal(expr->name, "<>") && token_is(tokens, at, "!=")) ||
                       (text_equal(expr->name, "=") && token_is(tokens, at, "=="));
        if (matches && offset >= left.end && (offset < right.start || !span_known(right))) {
            vec_push(sql->arena, pieces, (struct range){range.first, at});
            vec_push(sql->arena, pieces, (struct range){at + (int)words.count, range.end});
            return;
        }
    }
}

/* `x [NOT] IN (…)`: the operand, then the list's members. */
static void split_in(ranges *pieces, const struct expr *expr, struct range range)
{
    struct sql *sql = expr->query->sql;
    int in = range_find(sql->tokens, range, "in");
    if (in < 0)
        return;
    vec_push(sql->arena, pieces,
             (struct range){range.first, in - token_is(sql->tokens, in - 1, "not")});
    if (expr->subquery)
        return;
    ranges members = range_split(sql->arena, sql->tokens, range_inside(sql->tokens, in + 1), ",");
    vec_each (member, &members)
        vec_push(sql->arena, pieces, member);
}

static void split_operator(ranges *pieces, const struct expr *expr, struct range range)
{
    struct arena *arena = expr->query->sql->arena;
    const struct tokens *tokens = expr->query->sql->tokens;
    if (TEXT_IS_ANY(expr->name, "and", "or")) {
        split_conjunction(pieces, arena, tokens, range, expr->name);
    } else if (text_equal(expr->name, "not")) {
        /* Under `x NOT IN y` the operand is the same text, read without its NOT. */
        range.first += token_is(tokens, range.first, "not");
        vec_push(arena, pieces, range);
    } else if (TEXT_IS_ANY(expr->name, "is null", "is not null")) {
        int is = range.end - (text_equal(expr->name, "is null") ? 2 : 3);
        if (token_is(tokens, is, "is"))
            vec_push(arena, pieces, (struct range){range.first, is});
    } else if (expr->args.count == 2) {
        split_binary(pieces, expr, range);
    }
}

static void split_cast(ranges *pieces, const struct expr *expr, struct range range)
{
    const struct tokens *tokens = expr->query->sql->tokens;
    int end = -1;
    for (int at = range.first; at < range.end; at = token_after(tokens, at))
        if (token_is(tokens, at, "::"))
            end = at;
    if (end < 0 && TOKEN_IS_ANY(tokens, range.first, "cast", "try_cast")) {
        range = range_inside(tokens, range.first + 1);
        end = range_find(tokens, range, "as");
    }
    if (end >= 0)
        vec_push(expr->query->sql->arena, pieces, (struct range){range.first, end});
}

static ranges split_call(const struct expr *expr, struct range range)
{
    const struct tokens *tokens = expr->query->sql->tokens;
    int open = after_dotted_name(tokens, range.first);
    if (!token_is(tokens, open, "(") || after_call(tokens, range.first) != range.end)
        return (ranges){0};
    struct range inside = range_inside(tokens, open);
    inside.first += TOKEN_IS_ANY(tokens, inside.first, "distinct", "all");
    int order = range_find(tokens, inside, "order");
    if (order >= 0)
        inside.end = order;
    inside.end -= 2 * (token_is(tokens, inside.end - 1, "nulls") &&
                       TOKEN_IS_ANY(tokens, inside.end - 2, "ignore", "respect"));
    return range_split(expr->query->sql->arena, tokens, inside, ",");
}

static ranges split_case(const struct expr *expr, struct range range)
{
    struct arena *arena = expr->query->sql->arena;
    const struct tokens *tokens = expr->query->sql->tokens;
    ranges pieces = {0};
    if (!token_is(tokens, range.first, "case") || !token_is(tokens, range.first + 1, "when"))
        return pieces;
    for (int start = range.first + 2, at = start; at < range.end;) {
        if (TOKEN_IS_ANY(tokens, at, "when", "then", "else", "end")) {
            vec_push(arena, &pieces, (struct range){start, at});
            start = at + 1;
        }
        at = token_is(tokens, at, "case") ? after_case(tokens, at) : token_after(tokens, at);
    }
    if (pieces.count % 2 == 0)
        vec_push(arena, &pieces, (struct range){0}); /* the ELSE NULL that nobody wrote */
    return pieces;
}

static ranges split_args(const struct expr *expr, struct range range)
{
    ranges pieces = {0};
    if (range.first >= range.end)
        return pieces;
    if (expr->kind != EXPR_COLUMN && text_equal(expr->name, "in"))
        split_in(&pieces, expr, range);
    else if (expr->kind == EXPR_OPERATOR)
        split_operator(&pieces, expr, range);
    else if (expr->kind == EXPR_CAST)
        split_cast(&pieces, expr, range);
    else if (expr->kind == EXPR_CALL || expr->kind == EXPR_WINDOW)
        pieces = split_call(expr, range);
    else if (expr->kind == EXPR_CASE)
        pieces = split_case(expr, range);
    return pieces;
}

/* The parser reorders and invents arguments for some syntax; then the pieces are not theirs. */
static bool pieces_fit(const struct expr *expr, const ranges *pieces)
{
    if (pieces->count != expr->args.count)
        return false;
    vec_each (arg, &expr->args)
        if (span_known(arg->landmarks) &&
            !span_holds(range_span(expr->query->sql->tokens, pieces->items[arg_index]),
                        arg->landmarks))
            return false;
    return true;
}

/* A column may be called `rows` or `range`: then an operator, a comma or BY precedes it. */
static bool ends_keys(const struct tokens *tokens, int at)
{
    return TOKEN_IS_ANY(tokens, at, "order", "rows", "range", "groups") &&
           tokens->list.items[at - 1].kind != TOKEN_SYMBOL && !token_is(tokens, at - 1, "by");
}

/* The keys that follow `<word> BY` in a window's parentheses, or in those of its named window. */
static ranges window_keys(const struct expr *window, const exprs *keys, const char *word)
{
    const struct tokens *tokens = window->query->sql->tokens;
    if (!keys->count || !span_known(keys->items[0]->landmarks))
        return (ranges){0};
    int open = tokens->list.items[tokens_at(tokens, keys->items[0]->landmarks.start)].enclosing;
    while (open >= 0 && range_find(tokens, range_inside(tokens, open), "by") < 0)
        open = tokens->list.items[open].enclosing;
    int start = open < 0 ? -1 : range_find(tokens, range_inside(tokens, open), word);
    if (start < 0)
        return (ranges){0};
    int end = start + 2, close = range_inside(tokens, open).end;
    while (end < close && !ends_keys(tokens, end))
        end = token_after(tokens, end);
    return range_split(window->query->sql->arena, tokens, (struct range){start + 2, end}, ",");
}

static bool locate_keys(const struct expr *window, const exprs *keys, const char *word)
{
    const struct tokens *tokens = window->query->sql->tokens;
    ranges pieces = window_keys(window, keys, word);
    bool located = true;
    vec_each (key, keys) {
        struct range piece =
            pieces.count == keys->count ? pieces.items[key_index] : (struct range){0};
        key->item_span = range_span(tokens, piece);
        located &= locate_expr(key, locate_without_direction(tokens, piece));
    }
    return located;
}

struct range locate_without_direction(const struct tokens *tokens, struct range range)
{
    range.end -= 2 * token_is(tokens, range.end - 2, "nulls");
    range.end -= TOKEN_IS_ANY(tokens, range.end - 1, "asc", "desc");
    return range;
}

static struct range filter_range(const struct tokens *tokens, struct range call)
{
    int keyword = range_find(tokens, call, "filter");
    if (keyword < 0)
        return (struct range){0};
    struct range inside = range_inside(tokens, keyword + 1);
    inside.first += token_is(tokens, inside.first, "where");
    return inside;
}

/* Each `<expression> AS <name>` of a star's REPLACE. */
static bool locate_replacements(const struct expr *star, struct range range)
{
    struct arena *arena = star->query->sql->arena;
    const struct tokens *tokens = star->query->sql->tokens;
    int keyword = range_find(tokens, range, "replace");
    ranges pieces = {0};
    if (keyword >= 0 && token_is(tokens, keyword + 1, "("))
        pieces = range_split(arena, tokens, range_inside(tokens, keyword + 1), ",");
    bool located = true;
    vec_each (replacement, &star->star->replaced) {
        struct range found = {0};
        vec_each (piece, &pieces)
            if (token_is(tokens, piece.end - 2, "as") &&
                text_equal_nocase(token_name(arena, tokens, piece.end - 1), replacement->alias))
                found = (struct range){piece.first, piece.end - 2};
        located &= locate_expr(replacement, found);
    }
    return located;
}

bool locate_expr(struct expr *expr, struct range range)
{
    const struct tokens *tokens = expr->query->sql->tokens;
    range =
        range.first < range.end ? without_parentheses(tokens, range) : range_from_location(expr);
    expr->span = range_span(tokens, range);
    ranges pieces = split_args(expr, range);
    bool fit = pieces_fit(expr, &pieces), located = true;
    vec_each (arg, &expr->args)
        located &= locate_expr(arg, fit && arg_index < pieces.count ? pieces.items[arg_index]
                                                                    : (struct range){0});
    return located && (!expr->star || locate_replacements(expr, range)) &&
           locate_keys(expr, &expr->partitions, "partition") &&
           locate_keys(expr, &expr->orders, "order") &&
           (!expr->filter || locate_expr(expr->filter, filter_range(tokens, range))) &&
           (!expr->subquery || locate_subquery(expr->subquery, expr->query));
}
