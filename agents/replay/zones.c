#include "agents/replay/zones.h"

#include <string.h>

#include "lib/base/text.h"
#include "lib/sql/lineage.h"

/* Snowflake's TIMESTAMP_TZ is read at the offset that each value keeps. */
static bool is_read_in_session_zone(const char *type)
{
    return type_is_instant(type) && !strcasestr(type, "_tz");
}

/* The type of a column or a cast, where that is known. */
static const char *plain_type(struct expr *expr)
{
    expr = expr_definition(expr);
    return expr->kind == EXPR_CAST ? expr->name
           : expr->field           ? field_origin(expr->field)->type
                                   : NULL;
}

static bool is_local_time(struct expr *expr)
{
    const char *type = plain_type(expr);
    enum type_family family = type ? type_family_of(type) : TYPE_UNKNOWN;
    if (expr->kind == EXPR_CONSTANT)
        return expr->is_string && strlen(expr->name) >= 10 && !strpbrk(expr->name + 10, "+-Zz");
    return family == TYPE_DATE || (family == TYPE_TIMESTAMP && !is_read_in_session_zone(type));
}

static bool is_instant(struct expr *expr)
{
    expr = expr_definition(expr);
    struct expr **args = expr->args.items;
    if (plain_type(expr) || !expr->args.count)
        return is_read_in_session_zone(plain_type(expr)) &&
               !(expr->kind == EXPR_CAST && is_local_time(args[0]));
    if (expr_is(expr, "to_timestamp"))
        return expr->args.count == 1;
    /* AT TIME ZONE turns a local time into an instant, and an instant into a local time. */
    if (expr_is(expr, "timezone") && expr->args.count == 2)
        return is_local_time(args[1]) ||
               (expr_is(args[1], "timezone") && args[1]->args.count == 2 &&
                is_instant(args[1]->args.items[1]));
    if (expr_is(expr, "-") && expr->args.count == 2 && !text_equal(plain_type(args[1]), "interval"))
        return false;
    return TEXT_IS_ANY(expr->name ? expr->name : "", "min", "max", "coalesce", "least", "greatest",
                       "lag", "lead", "first_value", "last_value", "+", "-") &&
           is_instant(args[0]);
}

static bool reads_locally(const struct expr *expr)
{
    if (expr->kind == EXPR_CAST)
        return !is_read_in_session_zone(expr->name);
    if (expr->kind == EXPR_OPERATOR &&
        TEXT_IS_ANY(expr->name, "=", "<", "<=", ">", ">=", "between"))
        vec_each (operand, &expr->args)
            if (is_local_time(operand))
                return true;
    if (expr->kind != EXPR_CALL || !expr->args.count ||
        (expr->args.items[0]->kind == EXPR_CONSTANT &&
         TEXT_IS_ANY(expr->args.items[0]->name, "epoch", "minute", "second")))
        return false;
    if (expr_is(expr, "date_trunc"))
        return expr->args.count == 2 && !text_equal(expr->args.items[0]->name, "hour");
    return TEXT_IS_ANY(expr->name, "date", "date_part", "strftime", "to_char", "year", "quarter",
                       "month", "week", "day", "hour", "dayofweek", "isodow", "dayname",
                       "monthname", "last_day");
}

exprs instants_read_locally(struct subject *subject)
{
    exprs instants = {0};
    vec_each (expr, subject_exprs(subject))
        if (expr->parent && span_known(expr->span) && reads_locally(expr->parent) &&
            is_instant(expr))
            vec_push(subject->arena, &instants, expr);
    return instants;
}

patches patches_in_zone(const struct speller *speller, const exprs *instants, const char *zone)
{
    patches list = {0};
    vec_each (instant, instants) {
        const struct tokens *tokens = instant->query->sql->tokens;
        const char *text = SPELL(speller, IN_ZONE,
                                 instant->kind == EXPR_OPERATOR || expr_is(instant, "timezone")
                                     ? "(" PATCH_HOLE ")"
                                     : PATCH_HOLE,
                                 spell_text(speller, zone));
        bool is_cast_after = token_is(tokens, span_range(tokens, instant->span).end, "::");
        patch_around(speller->arena, &list, instant->span,
                     is_cast_after || expr_is(instant->parent, "between")
                         ? SPELL(speller, BRACKETED, text)
                         : text);
    }
    return list;
}
