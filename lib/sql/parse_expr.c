/* Operators, by precedence climbing. */
#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/sql/inspect.h"
#include "lib/sql/parser.h"

/* A longer run of arithmetic stops nesting, so that no walk of the tree goes deep. */
enum { LONGEST_NESTED_RUN = 64, LONGEST_OPERATOR = 4 };

struct infix {
    const char *name;
    enum precedence binds;
    int width; /* in tokens */
};

static bool is_operator_symbol(const struct parser *p, int ahead)
{
    return kind_at(p, ahead) == TOKEN_SYMBOL && strchr("+-*/<>=~!@#%^&|?", *word_at(p, ahead));
}

/* Tokens that touch may be one operator, as in `#>>`. A last sign belongs to the operand. */
static struct infix glued_symbols(struct parser *p)
{
    struct infix found = {word_at(p, 0), BINDS_OPERATOR, 1};
    const char *run = found.name;
    for (int ahead = 1;
         ahead < LONGEST_OPERATOR && is_operator_symbol(p, ahead) &&
         p->tokens[p->at + ahead - 1].span.end == p->tokens[p->at + ahead].span.start;
         ahead++) {
        run = arena_printf(p->arena, "%s%s", run, word_at(p, ahead));
        if (words_find("<=> >>> #- -|-", run) ||
            (p->syntax->free_operators && !sees_any(p, ahead, "+ -")))
            found = (struct infix){run, BINDS_OPERATOR, ahead + 1};
    }
    return found;
}

static struct infix symbol_infix(struct parser *p)
{
    struct infix infix = glued_symbols(p);
    if (text_equal(infix.name, "<=>") && !p->syntax->free_operators)
        return (struct infix){"is not distinct from", BINDS_COMPARISON, infix.width};
    infix.name = text_equal(infix.name, "!=")   ? "<>"
                 : text_equal(infix.name, "==") ? "="
                                                : infix.name;
    infix.binds = words_find("= <> < > <= >=", infix.name) ? BINDS_COMPARISON
                  : words_find("+ -", infix.name)          ? BINDS_SUM
                  : words_find("* / % //", infix.name)     ? BINDS_PRODUCT
                  : words_find("^ **", infix.name)         ? BINDS_POWER
                  : words_find("=> !", infix.name)         ? BINDS_NOTHING
                                                           : BINDS_OPERATOR;
    return infix;
}

static struct infix next_infix(struct parser *p)
{
    const char *word = word_at(p, 0);
    if (is_operator_symbol(p, 0))
        return symbol_infix(p);
    if (kind_at(p, 0) != TOKEN_WORD)
        return (struct infix){word, BINDS_NOTHING, 0};
    if (sees_pair(p, "operator", "(") && p->syntax->free_operators && !p->is_strict)
        return (struct infix){word_at(p, ahead_after(p, 1) - 2), BINDS_OPERATOR, ahead_after(p, 1)};
    if (sees_any(p, 0, "and or"))
        return (struct infix){word, sees(p, "or") ? BINDS_OR : BINDS_AND, 1};
    if (sees_any(p, 0, "is isnull notnull") || sees_pair(p, "not", "null"))
        return (struct infix){word, BINDS_IS, 0};
    int is_negated = sees(p, "not");
    if (sees_at(p, is_negated, "in") ||
        (sees_any(p, is_negated, "between like ilike rlike regexp glob similar") &&
         sees_operand(p, is_negated + 1)))
        return (struct infix){word, BINDS_PREDICATE, 0};
    if ((sees_pair(p, "at", "time") && sees_at(p, 2, "zone")) || sees(p, "collate"))
        return (struct infix){word, BINDS_ZONE, 0};
    if (sees_any(p, 0, "div overlaps") && sees_operand(p, 1) && !sees_clause(p, 1))
        return (struct infix){sees(p, "div") ? "//" : "&&",
                              sees(p, "div") ? BINDS_PRODUCT : BINDS_OPERATOR, 1};
    return (struct infix){word, BINDS_NOTHING, 0};
}

static struct expr *new_operator(struct parser *p, const char *name, int first, struct expr *left,
                                 struct expr *right)
{
    return new_over(p, EXPR_OPERATOR, name, first, left, right);
}

static struct expr *negated_if(struct parser *p, bool negates, struct expr *expr, int first)
{
    return negates ? new_operator(p, "not", first, expr, NULL) : expr;
}

static struct expr *parse_negation(struct parser *p, int first)
{
    struct expr *test = parse_operand(p, BINDS_NOT);
    if (test->kind != EXPR_OPERATOR || !TEXT_IS_ANY(test->name, "is null", "is not null"))
        return new_operator(p, "not", first, test, NULL);
    return new_operator(p, text_equal(test->name, "is null") ? "is not null" : "is null", first,
                        test->args.items[0], NULL);
}

/* Brackets change nothing in `a AND (b AND c)`. */
static void add_conjunct(struct parser *p, struct expr *whole, struct expr *part)
{
    if (part->kind != EXPR_OPERATOR || !text_equal(part->name, whole->name)) {
        vec_push(p->arena, &whole->args, part);
        return;
    }
    vec_each (inner, &part->args)
        vec_push(p->arena, &whole->args, inner);
}

static struct expr *parse_conjunction(struct parser *p, struct infix infix, struct expr *left,
                                      int first)
{
    struct expr *whole = new_expr(p, EXPR_OPERATOR, infix.name);
    add_conjunct(p, whole, left);
    while (take(p, infix.name))
        add_conjunct(p, whole, parse_operand(p, infix.binds + 1));
    return finish_expr(p, whole, first);
}

static struct expr *parse_is(struct parser *p, struct expr *left, int first)
{
    if (take(p, "isnull"))
        return new_operator(p, "is null", first, left, NULL);
    if (take(p, "notnull") || take_pair(p, "not", "null"))
        return new_operator(p, "is not null", first, left, NULL);
    p->at++;
    bool is_negated = take(p, "not");
    if (take_any(p, "null unknown"))
        return new_operator(p, is_negated ? "is not null" : "is null", first, left, NULL);
    if (take_pair(p, "distinct", "from"))
        return new_operator(p, is_negated ? "is not distinct from" : "is distinct from", first,
                            left, parse_operand(p, BINDS_COMPARISON));
    if (sees_any(p, 0, "true false")) {
        struct expr *cast = new_over(p, EXPR_CAST, "boolean", p->at, left, NULL);
        cast->span = left->span;
        cast->location = left->location;
        return new_operator(p, is_negated ? "is distinct from" : "is not distinct from", first,
                            cast, parse_literal(p));
    }
    int ahead = 0;
    while (
        sees_any(p, ahead, "json value scalar array object document normalized nfc nfd nfkc nfkd"))
        ahead++;
    if (!ahead)
        parser_fail(p, "syntax error");
    return negated_if(p, is_negated,
                      new_operator(p, "is", first, left, parse_opaque(p, p->at + ahead)), first);
}

static const char *opposite_of(const char *comparison)
{
    static const char *const pairs[] = {"=", "<>", "<", ">=", ">", "<="};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (text_equal(pairs[i], comparison))
            return pairs[i ^ 1];
    return NULL;
}

static struct expr *compare_with_subquery(struct parser *p, const char *comparison,
                                          struct expr *left, int first)
{
    struct expr *expr = parse_subquery(p, text_equal(comparison, "=") ? "in" : "any");
    expr->detail = comparison;
    vec_push(p->arena, &expr->args, left);
    return finish_expr(p, expr, first);
}

static bool sees_quantifier(const struct parser *p)
{
    return sees_any(p, 0, "any some all") && sees_at(p, 1, "(");
}

/* `x > ALL (subquery)` is `NOT x <= ANY (subquery)`. */
static struct expr *parse_quantified(struct parser *p, const char *comparison, struct expr *left,
                                     int first)
{
    bool is_all = sees(p, "all");
    p->at++;
    if (sees_query_group(p, 0) && (!is_all || opposite_of(comparison)))
        return negated_if(
            p, is_all,
            compare_with_subquery(p, is_all ? opposite_of(comparison) : comparison, left, first),
            first);
    struct expr *expr = new_operator(p, is_all ? "all" : "any", first, left, parse_primary(p));
    expr->detail = comparison;
    return expr;
}

static struct expr *parse_in(struct parser *p, struct expr *left, int first)
{
    if (sees_query_group(p, 0))
        return compare_with_subquery(p, "=", left, first);
    if (take(p, "(")) {
        struct expr *in = new_operator(p, "in", first, left, NULL);
        parse_exprs(p, &in->args);
        if (in->args.count == 1)
            parser_fail(p, "syntax error");
        parser_need(p, ")");
        return finish_expr(p, in, first);
    }
    if (sees_at(p, 1, "("))
        take(p, "unnest");
    return new_over(p, EXPR_CALL, "contains", first, parse_operand(p, BINDS_OPERATOR), left);
}

static struct expr *parse_between(struct parser *p, struct expr *left, int first)
{
    bool is_symmetric = take(p, "symmetric");
    take(p, "asymmetric");
    struct expr *between =
        new_operator(p, "between", first, left, parse_operand(p, BINDS_OPERATOR));
    between->detail = is_symmetric ? "symmetric" : NULL;
    parser_need(p, "and");
    vec_push(p->arena, &between->args, parse_operand(p, BINDS_OPERATOR));
    return finish_expr(p, between, first);
}

static struct expr *parse_pattern(struct parser *p, bool is_negated, struct expr *left, int first)
{
    const char *word = word_at(p, 0);
    bool is_like = sees_any(p, 0, "like ilike"), is_glob = sees(p, "glob");
    const char *name = is_like   ? arena_printf(p->arena, "%s~~%s", is_negated ? "!" : "",
                                              sees(p, "ilike") ? "*" : "")
                       : is_glob ? "~~~"
                       : sees(p, "similar") ? "regexp_full_match"
                                            : "regexp_like";
    if (!take_pair(p, "similar", "to"))
        p->at++;
    bool is_quantified = sees_quantifier(p);
    struct expr *match = is_quantified
                             ? parse_quantified(p, name, left, first)
                             : new_over(p, is_like || is_glob ? EXPR_OPERATOR : EXPR_CALL, name,
                                        first, left, parse_operand(p, BINDS_OPERATOR));
    if (sees_operand(p, 1) && take(p, "escape")) {
        if (is_like && !is_quantified)
            match->name = arena_printf(p->arena, "%s%s_escape", is_negated ? "not_" : "", word);
        vec_push(p->arena, &match->args, parse_operand(p, BINDS_OPERATOR));
    }
    return negated_if(p, is_negated && !is_like, finish_expr(p, match, first), first);
}

static struct expr *parse_predicate(struct parser *p, struct expr *left, int first)
{
    bool is_negated = take(p, "not");
    if (take(p, "in"))
        return negated_if(p, is_negated, parse_in(p, left, first), first);
    if (take(p, "between"))
        return negated_if(p, is_negated, parse_between(p, left, first), first);
    return parse_pattern(p, is_negated, left, first);
}

static struct expr *parse_zone_or_collation(struct parser *p, struct expr *left, int first)
{
    if (!take(p, "collate")) {
        p->at += 3;
        return new_over(p, EXPR_CALL, "timezone", first, parse_operand(p, BINDS_SIGN), left);
    }
    strings name = parse_path(p);
    struct expr *expr = new_over(p, EXPR_OTHER, "collate", first, left, NULL);
    expr->detail = strings_join(p->arena, &name, ".");
    return expr;
}

static struct expr *parse_binary(struct parser *p, struct infix infix, struct expr *left, int first)
{
    p->at += infix.width;
    if (sees_quantifier(p))
        return parse_quantified(p, infix.name, left, first);
    struct expr *right = parse_operand(p, infix.binds + 1);
    if (comparison_turned(infix.name) && expr_is_constant(left) && !expr_is_constant(right)) {
        struct expr *value = right, *literal = left;
        struct expr *test = new_operator(p, comparison_turned(infix.name), first, value, literal);
        test->is_turned = true;
        return test;
    }
    if (!words_find("~ !~", infix.name))
        return new_operator(p, infix.name, first, left, right);
    return negated_if(p, *infix.name == '!',
                      new_over(p, EXPR_CALL, "regexp_matches", first, left, right), first);
}

static struct expr *parse_long_run(struct parser *p, struct infix infix, struct expr *left,
                                   int first)
{
    struct expr *run = new_operator(p, infix.name, first, left, NULL);
    struct buf operators = buf_new(p->arena);
    for (struct infix next = infix; next.binds == infix.binds; next = next_infix(p)) {
        p->at += next.width;
        buf_printf(&operators, "%s ", next.name);
        if (!text_equal(next.name, infix.name))
            run->kind = EXPR_OTHER;
        vec_push(p->arena, &run->args, parse_operand(p, infix.binds + 1));
    }
    if (run->kind == EXPR_OTHER) {
        run->name = "chain";
        run->detail = operators.text;
    }
    return finish_expr(p, run, first);
}

/* Such as PostgreSQL's @, |/ and ||/. Other symbols are more likely an operand that is missing. */
static bool sees_prefix_operator(const struct parser *p)
{
    return p->syntax->free_operators &&
           (sees_any(p, 0, "@ | !") || sees_pair(p, "||", "/") || sees_pair(p, "!=", "-"));
}

static struct expr *parse_prefixed(struct parser *p)
{
    int first = p->at;
    if (p->syntax->hierarchy_operators && sees_any(p, 0, "connect_by_root prior") &&
        sees_name(p, 1)) {
        const char *name = word_at(p, 0);
        p->at++;
        return new_operator(p, name, first, parse_primary(p), NULL);
    }
    if (take(p, "not") || (!p->syntax->free_operators && take(p, "!")))
        return parse_negation(p, first);
    bool is_sign = sees_any(p, 0, "- + ~");
    if (!is_sign && !sees_prefix_operator(p))
        return parse_primary(p);
    struct infix prefix = is_sign ? (struct infix){word_at(p, 0), BINDS_SIGN, 1} : glued_symbols(p);
    p->at += prefix.width;
    bool is_negative_number = text_equal(prefix.name, "-") && kind_at(p, 0) == TOKEN_NUMBER;
    struct expr *operand = parse_operand(p, is_sign ? BINDS_SIGN : BINDS_SUM);
    if (!is_negative_number || operand->kind != EXPR_CONSTANT)
        return new_operator(p, prefix.name, first, operand, NULL);
    operand->name = arena_printf(p->arena, "-%s", operand->name);
    return finish_expr(p, operand, first);
}

struct expr *parse_operand(struct parser *p, enum precedence least)
{
    if (!parser_descend(p))
        return new_expr(p, EXPR_NULL, "");
    int first = p->at;
    struct expr *left = parse_prefixed(p);
    struct infix infix;
    for (int count = 0; (infix = next_infix(p)).binds >= least; count++) {
        if (infix.binds <= BINDS_AND)
            left = parse_conjunction(p, infix, left, first);
        else if (infix.binds == BINDS_IS)
            left = parse_is(p, left, first);
        else if (infix.binds == BINDS_PREDICATE)
            left = parse_predicate(p, left, first);
        else if (infix.binds == BINDS_ZONE)
            left = parse_zone_or_collation(p, left, first);
        else if (count >= LONGEST_NESTED_RUN && infix.binds >= BINDS_OPERATOR)
            left = parse_long_run(p, infix, left, first);
        else
            left = parse_binary(p, infix, left, first);
        while (take(p, "::")) /* `a is null::int` */
            left = new_over(p, EXPR_CAST, parse_type(p), first, left, NULL);
    }
    p->depth--;
    return left;
}

struct expr *parse_expr(struct parser *p)
{
    return parse_operand(p, BINDS_OR);
}

void parse_exprs(struct parser *p, exprs *list)
{
    if (kind_at(p, 0) == TOKEN_CLOSE)
        return;
    do
        vec_push(p->arena, list, parse_expr(p));
    while (take_comma(p));
}
