/* Gives each query, clause and source its span, by walking the tree and the tokens together. */
#include "lib/base/text.h"
#include "lib/sql/stages.h"

static bool is_set_operator(const struct tokens *tokens, int at)
{
    return TOKEN_IS_ANY(tokens, at, "union", "except", "intersect");
}

bool locate_is_query_group(const struct tokens *tokens, int open)
{
    if (!token_is(tokens, open, "("))
        return false;
    if (TOKEN_IS_ANY(tokens, open + 1, "select", "with", "from", "values", "table", "pivot",
                     "unpivot"))
        return true;
    int next = token_after(tokens, open + 1);
    return locate_is_query_group(tokens, open + 1) &&
           (is_set_operator(tokens, next) || TOKEN_IS_ANY(tokens, next, ")", "order", "limit"));
}

bool locate_subquery(struct query *subquery, const struct query *owner)
{
    const struct tokens *tokens = owner->sql->tokens;
    if (!span_known(subquery->landmarks))
        return false;
    int group = -1;
    for (int at = tokens->list.items[tokens_at(tokens, subquery->landmarks.start)].enclosing;
         at >= 0 && tokens->list.items[at].span.start >= owner->body_span.start;
         at = tokens->list.items[at].enclosing)
        if (locate_is_query_group(tokens, at))
            group = at;
    return group >= 0 && locate_query(subquery, range_inside(tokens, group));
}

/* The token of the range's own level that is, or brackets, this byte. */
static int level_token_at(const struct tokens *tokens, struct range range, size_t offset)
{
    int at = tokens_at(tokens, offset);
    if (at < range.first || at >= range.end)
        return -1;
    while (tokens->list.items[at].enclosing >= range.first)
        at = tokens->list.items[at].enclosing;
    return at;
}

static bool locate_source(struct source *source, struct range range);

static bool locate_join(struct source *join, struct range range)
{
    const struct tokens *tokens = join->owner->sql->tokens;
    while (token_is(tokens, range.first, "(") && token_after(tokens, range.first) == range.end)
        range = range_inside(tokens, range.first);
    int right = level_token_at(tokens, range, join->right->landmarks.start);
    int keyword = -1, condition = range.end;
    for (int at = range.first; at < range.end; at = token_after(tokens, at)) {
        if (at < right && TOKEN_IS_ANY(tokens, at, "join", ","))
            keyword = at;
        if ((join->condition || join->using_columns.count) &&
            TOKEN_IS_ANY(tokens, at, "on", "using"))
            condition = at;
    }
    if (keyword < 0)
        return false;
    int start = keyword;
    while (TOKEN_IS_ANY(tokens, start - 1, "left", "right", "full", "inner", "outer", "cross",
                        "natural", "semi", "anti", "asof", "positional"))
        start--;
    join->name_span = range_span(tokens, (struct range){start, range.end});
    int lateral = token_is(tokens, keyword + 1, "lateral");
    return locate_source(join->left, (struct range){range.first, start}) &&
           locate_source(join->right, (struct range){keyword + 1 + lateral, condition}) &&
           (!join->condition ||
            locate_expr(join->condition, (struct range){condition + 1, range.end}));
}

static bool locate_source(struct source *source, struct range range)
{
    const struct tokens *tokens = source->owner->sql->tokens;
    source->span = range_span(tokens, range);
    if (source->kind == SOURCE_JOIN)
        return locate_join(source, range);
    if (source->query)
        return locate_subquery(source->query, source->owner);
    if (source->path.count) {
        int first = tokens_at(tokens, source->landmarks.start);
        source->name_span =
            range_span(tokens, (struct range){first, first + 2 * (int)source->path.count - 1});
    }
    vec_each (arg, &source->args)
        if (!locate_expr(arg, (struct range){0}))
            return false;
    if (!source->left)
        return true;
    int pivot = range.first;
    while (pivot < range.end && !TOKEN_IS_ANY(tokens, pivot, "pivot", "unpivot"))
        pivot = token_after(tokens, pivot);
    return locate_source(source->left, (struct range){range.first, pivot});
}

/* The clause that starts at this token, or CLAUSE_COUNT. */
static enum clause clause_at(const struct tokens *tokens, int at)
{
    static const char *const keywords[] = {"select", "from",    "where", "group", "having",
                                           "window", "qualify", "order", "limit"};
    if (tokens->list.items[at].kind != TOKEN_WORD)
        return CLAUSE_COUNT;
    if (token_is(tokens, at, "from") && token_is(tokens, at - 1, "distinct") &&
        TOKEN_IS_ANY(tokens, at - 2, "is", "not"))
        return CLAUSE_COUNT;
    if (TOKEN_IS_ANY(tokens, at, "group", "order") && !token_is(tokens, at + 1, "by"))
        return CLAUSE_COUNT;
    if (TOKEN_IS_ANY(tokens, at, "offset", "fetch") ||
        (token_is(tokens, at, "using") && token_is(tokens, at + 1, "sample")))
        return CLAUSE_LIMIT;
    enum clause clause = CLAUSE_SELECT;
    while (clause < CLAUSE_COUNT && !token_is(tokens, at, keywords[clause]))
        clause++;
    return clause;
}

static int body_start(const struct tokens *tokens, enum clause clause, int keyword)
{
    int at = keyword + (clause == CLAUSE_GROUP || clause == CLAUSE_ORDER ? 2 : 1);
    if (clause == CLAUSE_SELECT && TOKEN_IS_ANY(tokens, at, "distinct", "all"))
        at = token_is(tokens, at + 1, "on") ? token_after(tokens, at + 2) : at + 1;
    return at;
}

static void find_clauses(struct query *query, struct range bodies[], struct range range)
{
    const struct tokens *tokens = query->sql->tokens;
    enum clause open = CLAUSE_COUNT;
    for (int at = range.first, keyword = at; at <= range.end; at = token_after(tokens, at)) {
        enum clause next = at < range.end ? clause_at(tokens, at) : CLAUSE_COUNT;
        if (at < range.end && (next == CLAUSE_COUNT || next == open))
            continue;
        if (open != CLAUSE_COUNT) {
            bodies[open] = (struct range){body_start(tokens, open, keyword), at};
            query->clauses[open] = range_span(tokens, (struct range){keyword, at});
            query->clause_bodies[open] = range_span(tokens, bodies[open]);
        }
        open = next;
        keyword = at;
    }
}

static struct range without_alias(const struct tokens *tokens, const struct expr *item,
                                  struct range range)
{
    if (!item->alias || item->kind == EXPR_STAR)
        return range;
    if (token_is(tokens, range.first + 1, ":"))
        return (struct range){range.first + 2, range.end};
    return (struct range){range.first, range.end - 1 - token_is(tokens, range.end - 2, "as")};
}

/* ROLLUP, ORDER BY ALL and FROM-first queries have other pieces than the tree has nodes. */
static bool locate_list(struct query *query, const exprs *list, struct range range)
{
    const struct tokens *tokens = query->sql->tokens;
    ranges pieces = range_split(query->sql->arena, tokens, range, ",");
    bool located = true;
    vec_each (expr, list) {
        struct range piece = {0};
        bool in_rollup = expr->clause == CLAUSE_GROUP && query->has_grouping_sets;
        if (pieces.count == list->count && !in_rollup) {
            piece = pieces.items[expr_index];
            expr->item_span = range_span(tokens, piece);
            piece = expr->clause == CLAUSE_ORDER ? locate_without_direction(tokens, piece)
                                                 : without_alias(tokens, expr, piece);
        }
        located &= locate_expr(expr, piece);
    }
    return located;
}

static bool locate_select(struct query *query, struct range range)
{
    const struct tokens *tokens = query->sql->tokens;
    struct range bodies[CLAUSE_COUNT] = {0};
    /* In VALUES, TABLE and PIVOT statements the whole text is the source. */
    bool has_clauses = TOKEN_IS_ANY(tokens, range.first, "select", "from");
    if (has_clauses)
        find_clauses(query, bodies, range);
    return (!query->from || locate_source(query->from, bodies[CLAUSE_FROM])) &&
           locate_list(query, &query->items, bodies[CLAUSE_SELECT]) &&
           locate_list(query, &query->groups, bodies[CLAUSE_GROUP]) &&
           locate_list(query, &query->orders, bodies[CLAUSE_ORDER]) &&
           locate_list(query, &query->distinct_on, (struct range){0}) &&
           (!query->where || locate_expr(query->where, bodies[CLAUSE_WHERE])) &&
           (!query->having || locate_expr(query->having, bodies[CLAUSE_HAVING])) &&
           (!query->qualify || locate_expr(query->qualify, bodies[CLAUSE_QUALIFY]));
}

/* The stretches between set operators. The last leaves out the whole's ORDER BY and LIMIT. */
static ranges split_operands(struct arena *arena, const struct tokens *tokens, struct range range)
{
    ranges operands = {0};
    int start = range.first, at = start;
    for (; at < range.end; at = token_after(tokens, at)) {
        enum clause clause = clause_at(tokens, at);
        if (operands.count && (clause == CLAUSE_ORDER || clause == CLAUSE_LIMIT))
            break;
        if (!is_set_operator(tokens, at))
            continue;
        vec_push(arena, &operands, (struct range){start, at});
        for (start = at + 1; TOKEN_IS_ANY(tokens, start, "all", "distinct", "by", "name");)
            start++;
    }
    vec_push(arena, &operands, (struct range){start, at});
    return operands;
}

static bool locate_branches(struct query *query, const ranges *operands, int end)
{
    const struct tokens *tokens = query->sql->tokens;
    size_t next = 0;
    vec_each (branch, &query->branches) {
        if (next == operands->count)
            return false;
        struct range range = operands->items[next++];
        while (next < operands->count &&
               range_span(tokens, operands->items[next]).start < branch->landmarks.end)
            range.end = operands->items[next++].end;
        if (!locate_query(branch, range))
            return false;
    }
    struct range bodies[CLAUSE_COUNT] = {0};
    find_clauses(query, bodies, (struct range){operands->items[operands->count - 1].end, end});
    return next == operands->count && locate_list(query, &query->orders, bodies[CLAUSE_ORDER]);
}

/* Gives the token after the WITH clause, or -1. */
static int locate_ctes(struct query *query, struct range range)
{
    const struct tokens *tokens = query->sql->tokens;
    int at = range.first + 1;
    if (token_is(tokens, at, "recursive") && !token_is(tokens, at + 1, "as")) {
        query->has_recursive_ctes = true;
        at++;
    }
    do {
        int as = range_find(tokens, (struct range){at + 1, range.end}, "as");
        int open = as < 0 ? -1 : range_find(tokens, (struct range){as, range.end}, "(");
        if (open < 0)
            return -1;
        const char *name = token_name(query->sql->arena, tokens, at);
        vec_each (cte, &query->ctes) {
            if (!text_equal_nocase(cte->name, name))
                continue;
            cte->span = range_span(tokens, (struct range){at, token_after(tokens, open)});
            if (!locate_query(cte->query, range_inside(tokens, open)))
                return -1;
        }
        at = token_after(tokens, open);
    } while (token_is(tokens, at, ",") && ++at < range.end);
    return at;
}

bool locate_query(struct query *query, struct range range)
{
    const struct tokens *tokens = query->sql->tokens;
    query->span = range_span(tokens, range);
    ranges operands;
    for (;; range = range_inside(tokens, range.first)) {
        if (token_is(tokens, range.first, "with") && (range.first = locate_ctes(query, range)) < 0)
            return false;
        operands = split_operands(query->sql->arena, tokens, range);
        if (operands.count > 1 || !locate_is_query_group(tokens, range.first))
            break;
    }
    query->body_span = range_span(tokens, range);
    vec_each (cte, &query->ctes)
        if (!span_known(cte->span))
            return false;
    if (query->set_operator)
        return locate_branches(query, &operands, range.end);
    return operands.count == 1 && locate_select(query, range);
}
