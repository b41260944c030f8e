/* The joins of a FROM clause. */
#include "lib/sql/parser.h"

static const char join_words[] = "left right full inner outer cross natural semi anti asof "
                                 "positional directed";

bool sees_join(const struct parser *p)
{
    enum { MOST_WORDS = 4 };
    int ahead = 0;
    while (ahead < MOST_WORDS && sees_any(p, ahead, join_words))
        ahead++;
    return sees_at(p, ahead, "join") || sees_pair(p, "lateral", "view") ||
           (ahead && sees_any(p, ahead, "union except intersect"));
}

/* A join whose ON may come after later joins, as in `a join b join c on … on …`. */
struct awaiting {
    struct source *join;
    int keyword;
};
typedef VEC(struct awaiting) awaiting_joins;

static struct source *new_join(struct parser *p, struct source *left)
{
    struct source *join = NEW(p->arena, struct source);
    join->kind = SOURCE_JOIN;
    join->left = left;
    return join;
}

static struct source *finish_join(struct parser *p, struct source *join, int first, int keyword)
{
    join->span = parser_span(p, first);
    join->name_span = parser_span(p, keyword);
    return join;
}

/* Gives whether it takes a condition. */
static bool parse_join_words(struct parser *p, struct source *join)
{
    bool takes_condition = true;
    for (; sees_any(p, 0, join_words); p->at++) {
        join->join_type = sees(p, "left")    ? JOIN_LEFT
                          : sees(p, "right") ? JOIN_RIGHT
                          : sees(p, "full")  ? JOIN_FULL
                          : sees(p, "semi")  ? JOIN_SEMI
                          : sees(p, "anti")  ? JOIN_ANTI
                                             : join->join_type;
        join->is_natural |= sees(p, "natural");
        join->pairs_rows |= sees_any(p, 0, "asof positional");
        takes_condition &= !sees_any(p, 0, "cross natural positional");
    }
    parser_need(p, "join");
    return takes_condition;
}

static bool sees_join_condition(const struct parser *p)
{
    return sees(p, "on") || sees_pair(p, "using", "(");
}

static bool take_join_condition(struct parser *p, struct source *join)
{
    if (!sees_join_condition(p))
        return false;
    if (take(p, "on")) {
        join->condition = parse_expr(p);
        return true;
    }
    p->at++;
    join->using_columns = parse_names(p);
    return true;
}

/* Snowflake's ASOF JOIN keeps every row of its left side. */
static void take_match_condition(struct parser *p, struct source *join)
{
    if (!take(p, "match_condition"))
        return;
    struct expr *match = parse_primary(p);
    join->join_type = JOIN_LEFT;
    take_join_condition(p, join);
    struct expr *both = new_expr(p, EXPR_OPERATOR, "and"), *own = join->condition;
    vec_push(p->arena, &both->args, match);
    if (own && own->kind == EXPR_OPERATOR && strcmp(own->name, "and") == 0)
        vec_each (conjunct, &own->args)
            vec_push(p->arena, &both->args, conjunct);
    else if (own)
        vec_push(p->arena, &both->args, own);
    join->condition = own ? both : match;
}

/* What was joined since `outer` becomes its right side. */
static void nest_under(struct source *outer, struct source *top)
{
    for (struct source *join = top; join != outer;) {
        struct source *below = join->left;
        join->span.start = outer->right->span.start;
        if (below == outer)
            join->left = outer->right;
        join = below;
    }
    outer->right = top;
}

static struct source *parse_joins(struct parser *p)
{
    int first = p->at;
    struct source *left = parse_table(p);
    awaiting_joins awaiting = {0};
    for (;;) {
        int keyword = p->at;
        if (awaiting.count && sees_join_condition(p)) {
            struct awaiting outer = awaiting.items[--awaiting.count];
            if (outer.join != left)
                nest_under(outer.join, left);
            take_join_condition(p, outer.join);
            left = finish_join(p, outer.join, first, outer.keyword);
            continue;
        }
        struct source *join = new_join(p, left);
        if (take_pair(p, "lateral", "view")) {
            join->join_type = take(p, "outer") ? JOIN_LEFT : JOIN_INNER;
            join->right = parse_lateral_view(p);
        } else if (p->syntax->comma_is_join && sees(p, ",") && take_comma(p)) {
            join->right = parse_table(p);
        } else if (sees_join(p) &&
                   !sees_any(p, 1 + sees_at(p, 1, "outer"), "union except intersect")) {
            bool takes_condition = parse_join_words(p, join);
            join->right = parse_table(p);
            take_match_condition(p, join);
            if (!join->condition && !take_join_condition(p, join) && takes_condition)
                vec_push(p->arena, &awaiting, (struct awaiting){join, keyword});
        } else {
            break;
        }
        left = finish_join(p, join, first, keyword);
    }
    if (awaiting.count && p->syntax->joins_need_conditions)
        parser_fail(p, "syntax error: a join has no ON or USING,");
    if (left->kind == SOURCE_JOIN && sees_any(p, 0, "pivot unpivot")) {
        left = parse_pivot(p, left);
        left->span = parser_span(p, first);
    }
    return left;
}

struct source *parse_from(struct parser *p)
{
    int first = p->at;
    struct source *left = parse_joins(p);
    for (int keyword = p->at; take_comma(p); keyword = p->at) {
        struct source *join = new_join(p, left);
        join->right = parse_joins(p);
        left = finish_join(p, join, first, keyword);
    }
    return left;
}
