#include <ctype.h>
#include <string.h>

#include "agents/proof/cell.h"
#include "lib/base/buf.h"
#include "lib/base/text.h"

static size_t prefix_among(const char *text, const char *const *prefixes)
{
    for (; *prefixes; prefixes++)
        if (text_starts_with(text, *prefixes))
            return strlen(*prefixes);
    return 0;
}
#define PREFIX(text, ...) prefix_among(text, (const char *const[]){__VA_ARGS__, NULL})

char number_decimal_mark(const char *text)
{
    const char *first = strpbrk(text, ".,"), *last = first;
    for (const char *next = first; next; next = strpbrk(next + 1, ".,"))
        last = next;
    if (!first)
        return 0;
    if (*first != *last)
        return *last;
    if (first != last) /* a mark that repeats groups digits, so the other marks decimals */
        return *last == '.' ? ',' : '.';
    const char *digits = text + strcspn(text, DIGITS ".,");
    bool could_group = strspn(last + 1, DIGITS) == 3 && *digits != '0' && last > digits &&
                       last - digits <= 3 && !strpbrk(last, "eE");
    if (could_group)
        return 0;
    return *last;
}

/* Passes over what may stand around the digits. */
static const char *skip_trappings(const char *text, int *minuses, bool *percent)
{
    for (;;) {
        size_t minus = PREFIX(text, "-", "(", "\u2212");
        size_t other = PREFIX(text, " ", "+", ")", "%", "$", "\u20ac", "\u00a3", "\u00a5", "\u20b9",
                              "\u00a0", "\u202f");
        if (!minus && !other)
            return text;
        *minuses += minus > 0;
        *percent |= *text == '%';
        text += minus + other;
    }
}

/* Copies the whole part. A separator must have a group after it: three digits, or India's two. */
static const char *read_whole(struct buf *out, const char *text, char mark)
{
    for (size_t group = 0;;) {
        size_t digits = strspn(text, DIGITS);
        buf_add_bytes(out, text, digits);
        text += digits;
        size_t separator =
            PREFIX(text, mark == '.' ? "," : ".", " ", "'", "\u2019", "\u00a0", "\u202f");
        size_t next = digits && separator ? strspn(text + separator, DIGITS) : 0;
        if (next != 2 && next != 3)
            return group == 2 ? NULL : text;
        group = next;
        text += separator;
    }
}

static const char *read_digits(struct buf *out, const char *text, char mark)
{
    text = read_whole(out, text, mark);
    size_t decimals = text && *text == mark ? strspn(text + 1, DIGITS) : 0;
    if (!text || (!out->length && !decimals))
        return NULL;
    if (decimals)
        buf_printf(out, "%s.%.*s", out->length ? "" : "0", (int)decimals, text + 1);
    text += decimals + (*text == mark);
    if (*text != 'e' && *text != 'E')
        return text;
    size_t sign = text[1] == '-' || text[1] == '+', power = strspn(text + 1 + sign, DIGITS);
    buf_printf(out, "e%.*s", (int)(sign + power), text + 1);
    return power && power <= 3 ? text + 1 + sign + power : NULL;
}

enum cell_reading number_read(const char **number, struct arena *arena, const char *text, char mark)
{
    if (TEXT_IS_ANY(text + (*text == '-'), "nan", "inf", "infinity")) {
        bool infinite = strpbrk(text, "iI");
        *number = infinite ? &"-inf"[*text != '-'] : "nan";
        return READ_OK;
    }
    char assumed = (char)(mark ? mark : number_decimal_mark(text));
    int minuses = 0;
    bool percent = false;
    struct buf digits = buf_new(arena);
    const char *rest =
        read_digits(&digits, skip_trappings(text, &minuses, &percent), assumed == ',' ? ',' : '.');
    if (!rest || *skip_trappings(rest, &minuses, &percent) || minuses > 1 ||
        (percent && strchr(digits.text, 'e')))
        return READ_INVALID;
    *number = arena_printf(arena, "%s%s%s", minuses ? "-" : "", digits.text, percent ? "e-2" : "");
    return !assumed && strpbrk(text, ".,") ? READ_AMBIGUOUS : READ_OK;
}

const char *number_shortest(struct arena *arena, const char *number)
{
    bool negative = *number == '-';
    const char *start = number + negative;
    while (*start == '0' && isdigit((unsigned char)start[1]))
        start++;
    size_t length = strlen(start);
    if (strchr(start, '.') && !strchr(start, 'e')) {
        while (start[length - 1] == '0')
            length--;
        length -= start[length - 1] == '.';
    }
    bool zero = length == 1 && *start == '0';
    return arena_printf(arena, "%s%.*s", negative && !zero ? "-" : "", (int)length, start);
}
