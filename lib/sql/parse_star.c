/* A star, with what it leaves out, replaces or renames. */
#include "lib/sql/parser.h"

static void parse_excluded(struct parser *p, struct star *star)
{
    strings path = parse_path(p);
    vec_push(p->arena, &star->excluded, strings_join(p->arena, &path, "."));
}

static void parse_replaced(struct parser *p, struct star *star)
{
    struct expr *replacement = parse_item(p);
    if (!replacement->alias)
        parser_fail(p, "syntax error");
    vec_push(p->arena, &star->replaced, replacement);
}

static void parse_renamed(struct parser *p, struct star *star)
{
    strings path = parse_path(p);
    take(p, "as");
    vec_push(p->arena, &star->renamed_from, path.items[path.count - 1]);
    vec_push(p->arena, &star->renamed_to, parse_name(p));
}

/* One entry, or several in brackets. */
static void parse_entries(struct parser *p, struct star *star,
                          void (*parse_entry)(struct parser *, struct star *))
{
    p->at++;
    bool is_list = take(p, "(");
    do
        parse_entry(p, star);
    while (is_list && take_comma(p));
    if (is_list)
        parser_need(p, ")");
}

struct expr *parse_star(struct parser *p, strings qualifier, int first)
{
    struct expr *expr = new_expr(p, EXPR_STAR, "");
    struct star *star = expr->star = NEW(p->arena, struct star);
    expr->path = qualifier;
    for (;;) {
        int negation = sees(p, "not");
        if (sees(p, "exclude") || (sees_pair(p, "except", "(") && !sees_query_group(p, 1))) {
            parse_entries(p, star, parse_excluded);
        } else if (sees(p, "replace")) {
            parse_entries(p, star, parse_replaced);
        } else if (sees(p, "rename")) {
            parse_entries(p, star, parse_renamed);
        } else if (sees_any(p, negation, "like ilike glob similar")) {
            p->at += negation + 1;
            take(p, "to");
            keep_extra(p, parse_primary(p));
            star->by_pattern = true;
        } else {
            return finish_expr(p, expr, first);
        }
    }
}

/* DuckDB's COLUMNS(…). */
struct expr *parse_columns_star(struct parser *p)
{
    int first = p->at;
    p->at += 2;
    struct expr *expr = parse_argument(p, true);
    parser_need(p, ")");
    if (expr->kind != EXPR_STAR) {
        keep_extra(p, expr);
        expr = new_expr(p, EXPR_STAR, "");
        expr->star = NEW(p->arena, struct star);
        expr->star->by_pattern = true;
    }
    return finish_expr(p, expr, first);
}
