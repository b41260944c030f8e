#include "agents/proof/value.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "agents/proof/cell.h"
#include "lib/base/text.h"

enum {
    EXACT_DECIMALS = 6,   /* a decimal with more is the cut-off result of a division */
    ROUNDED_DECIMALS = 4, /* with fewer, 10.49 would pass for 10.494 */
};

static int decimals_of(const char *number)
{
    const char *point = strchr(number, '.'), *power = strchr(number, 'e');
    return (point ? (int)strspn(point + 1, "0123456789") : 0) -
           (power ? (int)strtol(power + 1, NULL, 10) : 0);
}

static struct value number_value(struct arena *arena, const char *type, const char *number,
                                 bool may_be_rounded)
{
    struct value value = {number_shortest(arena, number), true, strtod(number, NULL), 0};
    value.is_number = isfinite(value.number);
    bool single = TEXT_IS_ANY(type, "float", "real", "float4");
    if (type_family_of(type) == TYPE_FLOAT || decimals_of(value.text) > EXACT_DECIMALS)
        value.slack = fmax(fabs(value.number) * (single ? 1e-6 : 1e-9), 1e-12);
    else if (strchr(number, 'e'))
        value.slack = fabs(value.number) * 1e-15;
    if (may_be_rounded && decimals_of(number) >= ROUNDED_DECIMALS)
        value.slack = fmax(value.slack, 0.500001 * pow(10, -decimals_of(number)));
    return value;
}

struct value value_read(struct arena *arena, const char *type, const char *text,
                        bool may_be_rounded)
{
    enum type_family family = type_family_of(type);
    const char *read = text;
    if (text && type_family_is_number(family) && number_read(&read, arena, text, '.') == READ_OK)
        return number_value(arena, type, read, may_be_rounded);
    if (text && type_family_is_temporal(family))
        moment_read(&read, arena, text, ORDER_UNKNOWN);
    return (struct value){.text = read};
}

int value_compare(const struct value *a, const struct value *b, bool tolerant)
{
    if (!a->text || !b->text)
        return !b->text - !a->text;
    if (a->is_number != b->is_number)
        return b->is_number - a->is_number;
    double slack = tolerant && a->is_number ? fmax(a->slack, b->slack) : 0;
    if (slack > 0 && fabs(a->number - b->number) <= slack)
        return 0;
    if (a->is_number && a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return strcmp(a->text, b->text);
}
