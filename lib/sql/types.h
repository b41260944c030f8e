/* Type names, as warehouses and YML files spell them. */
#pragma once

#include <stdbool.h>

enum type_family {
    TYPE_UNKNOWN,
    TYPE_TEXT,
    TYPE_INTEGER,
    TYPE_DECIMAL,
    TYPE_FLOAT,
    TYPE_BOOLEAN,
    TYPE_DATE,
    TYPE_TIME,
    TYPE_TIMESTAMP,
    TYPE_NESTED, /* lists, structs, maps */
    TYPE_OTHER,  /* known, and none of the above: uuid, json, blob, interval */
};

static inline bool type_family_is_number(enum type_family family)
{
    return family == TYPE_INTEGER || family == TYPE_DECIMAL || family == TYPE_FLOAT;
}

static inline bool type_family_is_moment(enum type_family family)
{
    return family == TYPE_DATE || family == TYPE_TIMESTAMP;
}

/* Takes any warehouse's or YML's spelling, in any case: `int4`, `VARCHAR(10)`, `string`. */
enum type_family type_family_of(const char *type);
/* Whether it is a timestamp with a time zone. Accepts NULL. */
bool type_is_instant(const char *type);
