/* Constants, typed constants and intervals. */
#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/sql/parser.h"

static const char units[] =
    "year years quarter quarters month months week weeks day days hour hours minute minutes second "
    "seconds millisecond milliseconds microsecond microseconds nanosecond nanoseconds decade "
    "decades century centuries millennium millennia";

static const char literal_types[] =
    "date time timetz timestamp timestamptz timestamp_ntz timestamp_ltz timestamp_tz timestamp_s "
    "timestamp_ms timestamp_ns datetime decimal numeric bignumeric bigdecimal double real float "
    "float4 float8 int int2 int4 int8 integer smallint tinyint bigint hugeint uint256 int256 bool "
    "boolean char varchar text string json jsonb uuid bytea blob varbinary bit inet cidr ipaddress "
    "point money xml tsquery tsvector regclass";

static struct expr *parse_string(struct parser *p)
{
    int first = p->at;
    struct buf value = buf_new(p->arena);
    /* Strings side by side are one: in the standard only across a line, so elsewhere an alias. */
    do
        buf_add(&value, token_name(p->arena, p->sql->tokens, p->at++));
    while (kind_at(p, 0) == TOKEN_STRING &&
           (p->syntax->name_quote == '`' ||
            memchr(p->sql->text + p->tokens[p->at - 1].span.end, '\n',
                   p->tokens[p->at].span.start - p->tokens[p->at - 1].span.end)));
    return new_string(p, value.text, first);
}

/* `interval` is also a common name for a column. */
static bool sees_amount_and_unit(const struct parser *p)
{
    enum { LONGEST_AMOUNT = 16 };
    if (!sees_operand(p, 1) || sees_clause(p, 1))
        return false;
    for (int ahead = ahead_after(p, 1), count = 0; count < LONGEST_AMOUNT; count++) {
        if (sees_any(p, ahead, units) && kind_at(p, ahead - 1) != TOKEN_SYMBOL)
            return true;
        if (sees_clause(p, ahead) || sees_any(p, ahead, ", as"))
            return false;
        ahead = ahead_after(p, ahead);
    }
    return sees_at(p, 1, "case");
}

static const char *unit_function(struct parser *p)
{
    const char *unit = word_at(p, 0);
    if (!take_any(p, units))
        parser_fail(p, "syntax error");
    return text_equal(unit, "century")      ? "to_centuries"
           : text_equal(unit, "millennium") ? "to_millennia"
           : text_ends_with(unit, "s") || text_equal(unit, "millennia")
               ? arena_printf(p->arena, "to_%s", unit)
               : arena_printf(p->arena, "to_%ss", unit);
}

/* `interval 3 day` is the call to_days(3), and `interval '3 days'` a cast. */
static struct expr *parse_interval(struct parser *p)
{
    int first = p->at++;
    bool is_text = kind_at(p, 0) == TOKEN_STRING;
    struct expr *amount = is_text ? parse_string(p) : parse_operand(p, BINDS_OPERATOR);
    if (is_text && !sees_any(p, 0, units))
        return new_over(p, EXPR_CAST, "interval", first, amount, NULL);
    if (is_text && *amount->name && !amount->name[strspn(amount->name, "-0123456789.")])
        amount->is_string = false;
    const char *function = unit_function(p);
    struct expr *interval = new_over(p, EXPR_CALL, function, first, amount, NULL);
    if (sees_any(p, 1, units) && take(p, "to")) {
        interval->detail = unit_function(p);
        return finish_expr(p, interval, first);
    }
    /* Spark's `interval 1 day 2 hours` */
    while ((kind_at(p, 0) == TOKEN_NUMBER || kind_at(p, 0) == TOKEN_STRING) &&
           sees_any(p, 1, units)) {
        int part = p->at;
        amount = parse_literal(p);
        function = unit_function(p);
        interval = new_over(p, EXPR_OPERATOR, "+", first, interval,
                            new_over(p, EXPR_CALL, function, part, amount, NULL));
    }
    return interval;
}

static bool sees_typed_string(const struct parser *p)
{
    /* PostgreSQL's grammar takes any name for a type here. */
    if (p->syntax->free_operators && !p->is_strict && sees_name(p, 0) && !sees(p, "case") &&
        kind_at(p, 1) == TOKEN_STRING)
        return true;
    if (!sees_any(p, 0, literal_types))
        return false;
    int ahead = sees_at(p, 1, "(") && kind_at(p, 2) == TOKEN_NUMBER ? ahead_after(p, 1) : 1;
    if (sees_any(p, ahead, "with without") && sees_at(p, ahead + 1, "time"))
        ahead += 3;
    return kind_at(p, ahead + sees_at(p, ahead, "precision")) == TOKEN_STRING;
}

struct expr *parse_literal(struct parser *p)
{
    int first = p->at;
    const char *word = word_at(p, 0);
    if (kind_at(p, 0) == TOKEN_STRING)
        return parse_string(p);
    if (kind_at(p, 0) == TOKEN_NUMBER || sees_any(p, 0, "true false")) {
        p->at++;
        return finish_expr(p, new_expr(p, EXPR_CONSTANT, word), first);
    }
    if (take(p, "null"))
        return finish_expr(p, new_expr(p, EXPR_NULL, ""), first);
    if (sees(p, "interval") && (kind_at(p, 1) == TOKEN_STRING || sees_amount_and_unit(p)))
        return parse_interval(p);
    if (sees_pair(p, "u", "&") && kind_at(p, 2) == TOKEN_STRING &&
        p->tokens[first].span.start + 2 == p->tokens[first + 2].span.start) {
        p->at += 2;
        return finish_expr(p, parse_string(p), first);
    }
    if (!sees_typed_string(p))
        return NULL;
    const char *type = parse_type(p);
    if (kind_at(p, 0) != TOKEN_STRING)
        parser_fail(p, "syntax error");
    return new_over(p, EXPR_CAST, type, first, p->has_failed ? NULL : parse_string(p), NULL);
}
