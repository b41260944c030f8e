/* Expected rows, as people write it. What is not plainly a count is neither read nor changed. */
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "spec/edits.h"

#define ROUGH_TOLERANCE 0.1
#define LARGEST_COUNT 1e18

enum sense { EXACTLY, ROUGHLY, AT_LEAST, MORE_THAN, AT_MOST, LESS_THAN, BETWEEN };

/* Where one starts another, the longer comes first. */
static const struct {
    const char *words;
    enum sense sense;
} qualifiers[] = {
    {"~", ROUGHLY},           {"≈", ROUGHLY},           {"about", ROUGHLY},
    {"around", ROUGHLY},      {"roughly", ROUGHLY},     {"approximately", ROUGHLY},
    {"approx.", ROUGHLY},     {"approx", ROUGHLY},      {"circa", ROUGHLY},
    {"ca.", ROUGHLY},         {"exactly", EXACTLY},     {"currently", EXACTLY},
    {"between", BETWEEN},     {"at least", AT_LEAST},   {">=", AT_LEAST},
    {"≥", AT_LEAST},          {"more than", MORE_THAN}, {"over", MORE_THAN},
    {">", MORE_THAN},         {"at most", AT_MOST},     {"up to", AT_MOST},
    {"<=", AT_MOST},          {"≤", AT_MOST},           {"fewer than", LESS_THAN},
    {"less than", LESS_THAN}, {"under", LESS_THAN},     {"<", LESS_THAN},
};

static const struct {
    const char *suffix;
    double scale;
} scales[] = {{"k", 1e3}, {"thousand", 1e3}, {"m", 1e6},      {"million", 1e6},
              {"b", 1e9}, {"bn", 1e9},       {"billion", 1e9}};

struct number {
    double value, scale;
    const char *separator; /* of thousands, or NULL */
};

struct count {
    struct spec_rows rows;
    const char *start, *end; /* what a correction replaces */
    const char *separator;
};

/* Moves past `words` if they are next, with the blanks before them. */
static bool take(const char **at, const char *words)
{
    const char *start = *at + strspn(*at, " \t");
    size_t length = strlen(words);
    if (strncasecmp(start, words, length) != 0 ||
        (isalpha((unsigned char)words[length - 1]) && isalpha((unsigned char)start[length])))
        return false;
    *at = start + length;
    return true;
}

static const char *thousands_separator(const char *at)
{
    static const char *const separators[] = {",", ".", " ", "_", "'", "\u00a0", "\u202f"};
    for (size_t i = 0; i < COUNT_OF(separators); i++)
        if (text_starts_with(at, separators[i]) && strspn(at + strlen(separators[i]), DIGITS) == 3)
            return separators[i];
    return NULL;
}

static double take_digits(const char **at, double value)
{
    for (; isdigit((unsigned char)**at); ++*at)
        value = value * 10 + (**at - '0');
    return value;
}

static double take_scale(const char **at)
{
    for (size_t i = 0; i < COUNT_OF(scales); i++)
        if (take(at, scales[i].suffix))
            return scales[i].scale;
    return 1;
}

static bool take_number(struct number *number, const char **at)
{
    const char *start = *at + strspn(*at, " \t");
    const char *end = start;
    *number = (struct number){.value = take_digits(&end, 0)};
    if (end == start)
        return false;
    if (*end == '.' && isdigit((unsigned char)end[1])) {
        const char *after = end + 1 + strspn(end + 1, DIGITS);
        if (take_scale(&after) > 1 || !thousands_separator(end)) { /* 1.2M, but not 1.200 */
            const char *fraction = ++end;
            double digits = take_digits(&end, 0);
            number->value += digits / pow(10, (double)(end - fraction));
        }
    }
    for (const char *separator; (separator = thousands_separator(end));) {
        number->separator = separator;
        end += strlen(separator);
        number->value = take_digits(&end, number->value);
    }
    number->scale = take_scale(&end);
    *at = end;
    return number->value * number->scale < LARGEST_COUNT;
}

static bool take_range_end(struct number *high, const char **at, enum sense sense)
{
    const char *next = *at;
    bool joined = take(&next, "-") || take(&next, "–") || take(&next, "..") || take(&next, "to") ||
                  (sense == BETWEEN && take(&next, "and"));
    if (!joined || !take_number(high, &next))
        return false;
    *at = next;
    return true;
}

static struct spec_rows rows_around(double value, enum sense sense)
{
    int64_t count = llround(value);
    int64_t slack = sense == ROUGHLY ? llround(value * ROUGH_TOLERANCE) : 0;
    if (sense == AT_LEAST || sense == MORE_THAN)
        return (struct spec_rows){count + (sense == MORE_THAN), INT64_MAX};
    if (sense == AT_MOST || sense == LESS_THAN)
        return (struct spec_rows){0, count - (sense == LESS_THAN)};
    return (struct spec_rows){count - slack, count + slack};
}

static const char *skip_decoration(const char *at)
{
    return at + strspn(at, " \t*`");
}

static enum sense take_qualifier(const char **at)
{
    for (size_t i = 0; i < COUNT_OF(qualifiers); i++)
        if (take(at, qualifiers[i].words))
            return qualifiers[i].sense;
    return EXACTLY;
}

/* A qualifier and a number or range, at the start of a clause. */
static bool read_count(struct count *count, const char *clause)
{
    const char *qualifier = skip_decoration(clause);
    const char *at = qualifier;
    enum sense sense = take_qualifier(&at);
    at += strspn(at, " \t");
    count->start = sense > ROUGHLY ? qualifier : (at = skip_decoration(at));

    struct number low, high;
    if (!take_number(&low, &at))
        return false;
    if (take_range_end(&high, &at, sense)) {
        if (low.scale == 1 && low.value <= high.value) /* 1-2k */
            low.scale = high.scale;
        count->rows =
            (struct spec_rows){llround(low.value * low.scale), llround(high.value * high.scale)};
    } else if (*at == '+' || (low.scale == 1 && low.value != floor(low.value))) {
        count->rows = rows_around(low.value * low.scale, AT_LEAST);
        if (*at++ != '+')
            return false;
    } else {
        bool is_rounded = low.scale > 1 && sense == EXACTLY;
        count->rows = rows_around(low.value * low.scale, is_rounded ? ROUGHLY : sense);
    }
    count->end = at;
    count->separator = low.separator;
    bool runs_on =
        isalnum((unsigned char)*at) || (*at && isdigit((unsigned char)at[1]) && *at != ' ');
    return !runs_on && count->rows.low <= count->rows.high;
}

static const char *clause_end(const char *at)
{
    while (*at && !strchr("();:", *at) && !text_starts_with(at, ", ") &&
           !text_starts_with(at, " - ") && !text_starts_with(at, "—"))
        at++;
    return at;
}

/* Whether the words after a number leave it a count of rows, unlike "1 per order" or "7 x 4". */
static bool stays_a_count(struct arena *arena, const struct count *count, bool is_first)
{
    const char *rest =
        arena_strndup(arena, count->end, (size_t)(clause_end(count->end) - count->end));
    if (strpbrk(rest, "%/+=" DIGITS) && !strcasestr(rest, "as of"))
        return false;
    strings words = text_split(arena, rest, " \t*`.");
    vec_each (word, &words) {
        if (TEXT_IS_ANY(word, "per", "each", "every", "a", "an", "x", "×", "times", "or", "more",
                        "fewer", "less", "than"))
            return false;
        if (!is_first && !TEXT_IS_ANY(word, "row", "rows", "in", "total", "today", "now"))
            return false;
    }
    bool is_year = count->rows.low >= 1900 && count->rows.high <= 2100 && !count->separator;
    return is_first || words.count || !is_year;
}

/* "about 9 (one per order)" and "one per order (about 9)" both give 9. */
static struct line *find_count(struct count *count, struct arena *arena,
                               const struct bullet *bullet)
{
    bullet_each(line, bullet)
    {
        const char *text = bullet_line_text(bullet, line);
        if (!*text)
            continue;
        for (const char *at = text; *at;) {
            bool found = read_count(count, at);
            if (found && stays_a_count(arena, count, at == text))
                return line;
            at = clause_end(found ? count->end : at);
            if (*at == ':') /* "dev: 9" holds for one target only */
                break;
            if (*at && !take(&at, "—") && !take(&at, "-"))
                at++;
        }
        break;
    }
    return NULL;
}

bool spec_expected_rows(struct spec_rows *rows, const struct spec *spec, const char *model)
{
    struct bullet bullet;
    struct count count;
    if (!bullet_find(&bullet, spec->arena, section_find(spec, model), SPEC_EXPECTED_ROWS) ||
        !find_count(&count, spec->arena, &bullet))
        return false;
    *rows = count.rows;
    return true;
}

bool spec_rows_differ(const struct spec *spec, const char *model, int64_t measured)
{
    struct spec_rows rows;
    return spec_expected_rows(&rows, spec, model) && (measured < rows.low || measured > rows.high);
}

static const char *write_count(struct arena *arena, int64_t rows, const char *separator)
{
    struct buf out = buf_new(arena);
    for (const char *digits = arena_printf(arena, "%" PRId64, rows); *digits; digits++) {
        if (separator && strlen(digits) % 3 == 0)
            buf_separate(&out, separator);
        buf_add_char(&out, *digits);
    }
    return out.text;
}

void edit_expected_rows(struct spec *spec, struct line *heading, int64_t rows)
{
    struct bullet bullet = bullet_ensure(spec, heading, SPEC_EXPECTED_ROWS);
    struct count count;
    struct line *line = find_count(&count, spec->arena, &bullet);
    if (line && (rows < count.rows.low || rows > count.rows.high))
        line->text =
            arena_printf(spec->arena, "%.*s%s%s", (int)(count.start - line->text), line->text,
                         write_count(spec->arena, rows, count.separator), count.end);
    else if (bullet_is_empty(spec->arena, &bullet))
        bullet_set(spec, &bullet, write_count(spec->arena, rows, NULL));
}
