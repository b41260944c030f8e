#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "agents/proof/cell.h"
#include "lib/base/text.h"

struct written_date {
    int numbers[3], widths[3], count;
    int month; /* from its name; 0 if it has none */
    bool dotted;
    const char *rest;
};

static int name_index(const char *word, const char *names)
{
    for (size_t at = 0; names[at]; at += 3)
        if (strncasecmp(word, names + at, 3) == 0)
            return (int)(at / 3) + 1;
    return 0;
}

static bool scan_word(struct written_date *date)
{
    const char *word = date->rest;
    while (isalpha((unsigned char)*date->rest))
        date->rest++;
    int month = name_index(word, "janfebmaraprmayjunjulaugsepoctnovdec");
    date->month = month ? month : date->month;
    bool ordinal = date->count && date->rest - word == 2;
    return month || ordinal || name_index(word, "montuewedthufrisatsun");
}

/* Reads up to the time of day, or to the end. */
static bool scan_date(struct written_date *date, const char *text)
{
    *date = (struct written_date){.rest = text};
    while (*date->rest && date->count + (date->month > 0) < 3) {
        size_t width = strspn(date->rest, DIGITS);
        int number = width <= 8 ? (int)strtol(date->rest, NULL, 10) : 0;
        if (width == 8 && !date->count) {
            *date = (struct written_date){{number / 10000, number / 100 % 100, number % 100},
                                          {4, 2, 2},
                                          3,
                                          .rest = date->rest + width};
        } else if (width) {
            date->numbers[date->count] = number;
            date->widths[date->count++] = (int)width;
            date->rest += width;
        } else if (strchr(" -/.,", *date->rest)) {
            date->dotted |= *date->rest++ == '.';
        } else if (!isalpha((unsigned char)*date->rest) || !scan_word(date)) {
            return false;
        }
    }
    return date->count + (date->month > 0) == 3;
}

static enum date_order order_shown(const struct written_date *date)
{
    if (date->month || date->widths[0] > 2)
        return ORDER_UNKNOWN;
    if (date->numbers[1] > 12)
        return ORDER_MONTH_FIRST;
    return date->numbers[0] > 12 || date->dotted ? ORDER_DAY_FIRST : ORDER_UNKNOWN;
}

enum date_order moment_order(const char *text)
{
    struct written_date date;
    return scan_date(&date, text) ? order_shown(&date) : ORDER_UNKNOWN;
}

static enum cell_reading place_date(struct tm *time, const struct written_date *date,
                                    enum date_order order)
{
    const int *n = date->numbers;
    int year_at = date->widths[0] == 4 ? 0 : date->count - 1;
    if (date->widths[year_at] != 4)
        return date->widths[year_at] == 2 ? READ_AMBIGUOUS : READ_INVALID;
    if (!date->month && year_at && !order && n[0] != n[1])
        return READ_AMBIGUOUS;
    int month_at = !year_at || order == ORDER_DAY_FIRST;
    time->tm_year = n[year_at] - 1900;
    time->tm_mon = (date->month ? date->month : n[month_at]) - 1;
    if (date->month)
        time->tm_mday = n[!year_at];
    else
        time->tm_mday = n[year_at ? !month_at : 2];
    struct tm normal = *time;
    timegm(&normal);
    return normal.tm_mon == time->tm_mon && normal.tm_mday == time->tm_mday ? READ_OK
                                                                            : READ_INVALID;
}

static int take_number(const char **text)
{
    int number = 0;
    for (int i = 0; i < 2 && isdigit((unsigned char)**text); i++)
        number = number * 10 + *(*text)++ - '0';
    return number;
}

static bool take(const char **text, const char *word)
{
    const char *start = *text + strspn(*text, " ");
    if (strncasecmp(start, word, strlen(word)) != 0)
        return false;
    *text = start + strlen(word);
    return true;
}

static void read_offset(struct tm *time, const char **text)
{
    if (take(text, "z"))
        return;
    if (!take(text, "utc"))
        take(text, "gmt");
    int sign = take(text, "+") ? 1 : -(int)take(text, "-");
    time->tm_hour -= sign ? sign * take_number(text) : 0;
    if (sign)
        take(text, ":");
    time->tm_min -= sign ? sign * take_number(text) : 0;
}

static bool read_clock(struct tm *time, const char **fraction, struct arena *arena,
                       const char *text)
{
    time->tm_hour = take_number(&text);
    if (!take(&text, ":"))
        return false;
    time->tm_min = take_number(&text);
    time->tm_sec = take(&text, ":") ? take_number(&text) : 0;
    size_t digits = take(&text, ".") || take(&text, ",") ? strspn(text, DIGITS) : 0, kept = digits;
    while (kept && text[kept - 1] == '0')
        kept--;
    *fraction = kept ? arena_printf(arena, ".%.*s", (int)kept, text) : "";
    text += digits;
    take(&text, "\u202f");
    bool afternoon = take(&text, "pm");
    if (afternoon || take(&text, "am"))
        time->tm_hour = time->tm_hour % 12 + 12 * afternoon;
    bool valid = time->tm_hour <= 24 && time->tm_min < 60 && time->tm_sec <= 60;
    read_offset(time, &text);
    return valid && !*text;
}

enum cell_reading moment_read(const char **moment, struct arena *arena, const char *text,
                              enum date_order order)
{
    struct written_date date = {.rest = text};
    struct tm time = {.tm_mday = 1};
    const char *fraction = "";
    bool dated = text[strspn(text, DIGITS)] != ':';
    if (TEXT_IS_ANY(text, "infinity", "-infinity")) {
        *moment = text_lower(arena, text);
        return READ_OK;
    }
    if (dated && !scan_date(&date, text))
        return READ_INVALID;
    enum cell_reading reading =
        dated ? place_date(&time, &date, order ? order : order_shown(&date)) : READ_OK;
    if (reading != READ_OK)
        return reading;
    const char *clock = date.rest + strspn(date.rest, " T,");
    if (*clock && !read_clock(&time, &fraction, arena, clock))
        return READ_INVALID;
    timegm(&time);
    const char *day =
        arena_printf(arena, "%04d-%02d-%02d", time.tm_year + 1900, time.tm_mon + 1, time.tm_mday);
    clock =
        arena_printf(arena, "%02d:%02d:%02d%s", time.tm_hour, time.tm_min, time.tm_sec, fraction);
    if (dated)
        *moment = text_equal(clock, "00:00:00") ? day : arena_printf(arena, "%s %s", day, clock);
    else
        *moment = clock;
    return READ_OK;
}
