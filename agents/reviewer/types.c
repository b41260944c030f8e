#include "agents/reviewer/types.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lib/base/text.h"

/* How much a type holds: digits before and after the point, or characters. */
struct capacity {
    enum type_family family;
    long whole, fraction;
    bool is_unsigned, has_zone;
};

static long integer_digits(const char *type)
{
    return TEXT_IS_ANY(type, "tinyint", "int1", "utinyint")                  ? 3
           : TEXT_IS_ANY(type, "smallint", "int2", "short", "usmallint")     ? 5
           : TEXT_IS_ANY(type, "bigint", "int8", "long", "int64", "ubigint") ? 19
           : TEXT_IS_ANY(type, "hugeint", "int128", "uhugeint")              ? 38
                                                                             : 10;
}

static struct capacity capacity_of(const char *type)
{
    struct capacity capacity = {.family = type_family_of(type)};
    const char *open = strchr(type, '('), *comma = strchr(type, ',');
    long size = open ? strtol(open + 1, NULL, 10) : 0;
    switch (capacity.family) {
    case TYPE_INTEGER:
        capacity.whole = comma ? size : integer_digits(type);
        capacity.is_unsigned = strncasecmp(type, "u", 1) == 0;
        break;
    case TYPE_DECIMAL:
        /* Without a size it is decimal(18,3) in DuckDB, the least that any warehouse gives. */
        capacity.fraction = comma ? strtol(comma + 1, NULL, 10) : open ? 0 : 3;
        capacity.whole = (open ? size : 18) - capacity.fraction;
        break;
    case TYPE_FLOAT:
        capacity.whole = TEXT_IS_ANY(type, "real", "float4", "float") ? 6 : 15;
        break;
    case TYPE_TEXT:
        capacity.whole = size ? size : LONG_MAX;
        break;
    default:
        capacity.has_zone = strcasestr(type, "tz") || strcasestr(type, "with time zone");
    }
    return capacity;
}

static enum retyping by_size(struct capacity from, struct capacity to)
{
    if (to.whole < from.whole || to.fraction < from.fraction ||
        (to.is_unsigned && !from.is_unsigned))
        return RETYPED_NARROWER;
    bool is_same = to.whole == from.whole && to.fraction == from.fraction &&
                   to.family == from.family && to.is_unsigned == from.is_unsigned;
    return is_same ? RETYPED_NOT : RETYPED_WIDER;
}

static bool is_exact(enum type_family family)
{
    return family == TYPE_INTEGER || family == TYPE_DECIMAL;
}

static enum retyping retyping_of(const char *from_type, const char *to_type)
{
    if (text_equal_nocase(from_type, to_type))
        return RETYPED_NOT;
    if (!from_type || !to_type)
        return RETYPED_OTHERWISE;
    struct capacity from = capacity_of(from_type), to = capacity_of(to_type);
    if (is_exact(from.family) && is_exact(to.family))
        return by_size(from, to);
    if (is_exact(from.family) && to.family == TYPE_FLOAT)
        return from.whole + from.fraction <= to.whole ? RETYPED_WIDER : RETYPED_OTHERWISE;
    if ((from.family == TYPE_FLOAT && is_exact(to.family)) ||
        (from.family == TYPE_TIMESTAMP && to.family == TYPE_DATE))
        return RETYPED_NARROWER;
    if (from.family == TYPE_DATE && to.family == TYPE_TIMESTAMP)
        return RETYPED_WIDER;
    if (from.family != to.family || from.has_zone != to.has_zone || from.family == TYPE_UNKNOWN ||
        from.family >= TYPE_NESTED)
        return RETYPED_OTHERWISE;
    return by_size(from, to);
}

struct type_change type_compare(const char *from, const char *to)
{
    return (struct type_change){retyping_of(from, to), from, to};
}

/* A cast of the same operand, to the same type if there is one; else NULL. */
static const struct cast *counterpart(const struct cast *cast, const casts *other)
{
    const struct cast *found = NULL;
    for (size_t i = 0; i < other->count; i++) {
        if (other->items[i].operand != cast->operand)
            continue;
        if (!found || retyping_of(cast->to, other->items[i].to) == RETYPED_NOT)
            found = &other->items[i];
    }
    return found;
}

/* How finely a type tells its values apart. One that is not known may hold anything. */
static long fineness(const char *type)
{
    enum { ABOVE_ANY_DECIMAL = 1000 };
    struct capacity capacity = capacity_of(type ? type : "");
    if (is_exact(capacity.family) || capacity.family == TYPE_DATE)
        return capacity.fraction;
    return capacity.family == TYPE_FLOAT ? ABOVE_ANY_DECIMAL + capacity.whole : LONG_MAX;
}

/* A finer type gives other values where the old one cut them short, as a date does a timestamp. */
static void keep_worst(struct type_change *worst, const struct cast *cast, const char *from,
                       const char *to)
{
    struct type_change change = type_compare(from, to);
    if (change.kind == RETYPED_WIDER && !cast->of_constant && fineness(from) < fineness(to) &&
        fineness(from) < fineness(cast->from))
        change.kind = RETYPED_OTHERWISE;
    if (change.kind > worst->kind)
        *worst = change;
}

struct type_change casts_compare(const casts *before, const casts *after)
{
    struct type_change worst = {0};
    vec_each (old, before) {
        const struct cast *new = counterpart(&old, after);
        if (new || !old.of_constant)
            keep_worst(&worst, &old, old.to, new ? new->to : old.from);
    }
    vec_each (new, after) {
        const struct cast *old = counterpart(&new, before);
        if (old || !new.of_constant)
            keep_worst(&worst, &new, old ? old->to : new.from, new.to);
    }
    return worst;
}

const char *type_of_call(const char *function, const char *argument)
{
    if (TEXT_IS_ANY(function, "count", "row_number", "rank", "dense_rank"))
        return "bigint";
    if (text_equal(function, "sum"))
        return argument && type_family_of(argument) == TYPE_INTEGER ? "bigint" : NULL;
    return TEXT_IS_ANY(function, "min", "max", "coalesce", "nullif", "any_value", "abs") ? argument
                                                                                         : NULL;
}
