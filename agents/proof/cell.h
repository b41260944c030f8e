/* Numbers and dates as people and spreadsheets write them, turned into one spelling. */
#pragma once

#include "lib/warehouse/dialect.h"

enum cell_reading { READ_OK, READ_INVALID, READ_AMBIGUOUS };

/* '.' or ',' if the text shows which one marks its decimals, and 0 if it does not, as in 1,234. */
char number_decimal_mark(const char *text);
/* Gives text that strtod reads, with the decimals that were written. `mark` may be 0. Takes group
 * separators, a currency sign, a percent sign and an accountant's parentheses. */
enum cell_reading number_read(const char **number, struct arena *arena, const char *text,
                              char mark);
/* Without leading or trailing zeros, so that equal numbers have equal text. */
const char *number_shortest(struct arena *arena, const char *number);

static inline bool type_family_is_temporal(enum type_family family)
{
    return family == TYPE_DATE || family == TYPE_TIME || family == TYPE_TIMESTAMP;
}

enum date_order { ORDER_UNKNOWN, ORDER_DAY_FIRST, ORDER_MONTH_FIRST };

/* What a date such as 13/01/2024 shows of the order of its day and month. */
enum date_order moment_order(const char *text);
/* Gives "2024-01-31 08:00:00.5", in UTC if an offset was written, and without a time of midnight.
 * A time alone gives a time alone. */
enum cell_reading moment_read(const char **moment, struct arena *arena, const char *text,
                              enum date_order order);
