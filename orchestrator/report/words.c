#include "orchestrator/report/words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/escape.h"
#include "lib/base/text.h"

#define TOTAL_DIGITS 12
#define NAMES_WIDTH 60
#define LONGEST_CHANGE 200
#define LONGEST_DETAIL 4000
#define EXCERPT_MARGIN 80
#define LONGEST_MARK 160

/* With commas in the whole part of a plain decimal number. Any other text stays as it is. */
static const char *with_commas(struct arena *arena, const char *number)
{
    const char *digits = number + (*number == '-');
    size_t whole = strspn(digits, "0123456789");
    if (digits[strspn(digits, "0123456789.")])
        return number;
    struct buf out = buf_new(arena);
    buf_add(&out, *number == '-' ? "-" : "");
    for (size_t i = 0; digits[i]; i++) {
        if (i && i < whole && (whole - i) % 3 == 0)
            buf_add_char(&out, ',');
        buf_add_char(&out, digits[i]);
    }
    return out.text;
}

const char *words_number(struct arena *arena, int64_t number)
{
    return with_commas(arena, arena_printf(arena, "%" PRId64, number));
}

const char *words_count(struct arena *arena, int64_t count, const char *noun)
{
    return arena_printf(arena, "%s %s%s", words_number(arena, count), noun, count == 1 ? "" : "s");
}

const char *words_duration(struct arena *arena, const cJSON *object)
{
    double seconds = cJSON_GetNumberValue(json_get(object, "seconds"));
    if (isnan(seconds) || seconds < 0 || seconds > 1e9)
        return "";
    if (seconds < 0.9995)
        return arena_printf(arena, "%.0f ms", seconds * 1000);
    if (seconds < 59.95)
        return arena_printf(arena, "%.1f s", seconds);
    return arena_printf(arena, "%ld min %ld s", lround(seconds) / 60, lround(seconds) % 60);
}

const char *words_cell(struct arena *arena, const cJSON *value)
{
    if (cJSON_IsString(value))
        return value->valuestring;
    return cJSON_IsNull(value) ? "NULL" : json_print(arena, value);
}

const char *words_figure(struct arena *arena, const cJSON *value)
{
    double number = cJSON_GetNumberValue(value);
    if (isnan(number) || fabs(number) > 9e18)
        return words_cell(arena, value);
    return number == floor(number) ? words_number(arena, (int64_t)number)
                                   : arena_printf(arena, "%.15g", number);
}

const char *words_names(struct arena *arena, const cJSON *names)
{
    strings list = json_strings(arena, names);
    size_t all = list.count;
    size_t length = 0;
    for (list.count = 0; list.count < all && length < NAMES_WIDTH; list.count++)
        length += strlen(list.items[list.count]) + 2;
    if (all <= list.count + 1) {
        list.count = all;
        return strings_join(arena, &list, ", ");
    }
    return arena_printf(arena, "%s and %s more", strings_join(arena, &list, ", "),
                        words_number(arena, (int64_t)(all - list.count)));
}

const char *words_place(struct arena *arena, const cJSON *object)
{
    const char *file = json_text_or(object, "file", "");
    int64_t line = json_int(object, "line", 0);
    return *file && line > 0 ? arena_printf(arena, "%s:%" PRId64, file, line) : file;
}

static const char *change_side(struct arena *arena, const cJSON *change, const char *key)
{
    const char *text = text_one_line(arena, json_text_or(change, key, ""));
    return *text ? text_shorten(arena, text, LONGEST_CHANGE) : "(nothing)";
}

const char *words_change(struct arena *arena, const cJSON *change)
{
    if (!json_text(change, "file") || (!json_text(change, "old") && !json_text(change, "new")))
        return NULL;
    return arena_printf(arena, "%s → %s in %s line %" PRId64, change_side(arena, change, "old"),
                        change_side(arena, change, "new"), json_text(change, "file"),
                        json_int(change, "line", 1));
}

const char *words_about(struct arena *arena, const cJSON *object, const char *text)
{
    return arena_printf(arena, "%s %s: %s", json_text_or(object, "model", ""),
                        json_text_or(object, "check", ""), text);
}

const char *words_finding(struct arena *arena, const cJSON *finding)
{
    const char *message = json_text_or(finding, "message", ""), *id = json_text(finding, "id");
    return arena_printf(arena, "%s%s%s", message,
                        json_is(finding, "by", "llm") ? " (found by the LLM)" : "",
                        id ? arena_printf(arena, " (%s)", id) : "");
}

const char *words_detail(struct arena *arena, const cJSON *finding)
{
    const char *detail = text_trim(arena, json_text_or(finding, "detail", ""));
    bool repeats = strstr(json_text_or(finding, "message", ""), detail) != NULL;
    return repeats ? "" : text_shorten(arena, detail, LONGEST_DETAIL);
}

const char *words_fix_origin(struct arena *arena, const cJSON *fix)
{
    const char *grade = json_text(fix, "grade");
    return arena_printf(arena, "by %s%s%s", json_is(fix, "by", "llm") ? "the LLM" : "rule",
                        grade ? ", " : "", grade ? grade : "");
}

const char *words_rows_moved(struct arena *arena, const cJSON *fix)
{
    int64_t before = json_int(fix, "rows_before", -1), after = json_int(fix, "rows_after", -1);
    if (before < 0 || after < 0)
        return NULL;
    return arena_printf(arena, "%s → %s", words_number(arena, before), words_number(arena, after));
}

const char *words_total(struct arena *arena, const char *text)
{
    if (!text)
        return "NULL";
    const char *point = strchr(text, '.');
    if (point && strlen(text) > TOTAL_DIGITS + 3 && !text[strspn(text, "-.0123456789")]) {
        int decimals = TOTAL_DIGITS - (int)(point - text);
        char *rounded =
            arena_printf(arena, "%.*Lf", decimals > 2 ? decimals : 2, strtold(text, NULL));
        for (char *last = rounded + strlen(rounded) - 1; *last == '0' && last[-1] != '.'; last--)
            *last = '\0';
        text = rounded;
    }
    return with_commas(arena, text);
}

void words_add_uncompared(strings *parts, struct arena *arena, const cJSON *entry)
{
    static const char *const lists[][2] = {
        {"columns_removed", "columns removed:"},
        {"columns_added", "columns added:"},
        {"columns_skipped", "not compared, as they vary by run:"}};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (json_first(json_get(entry, lists[i][0])))
            vec_push(arena, parts,
                     arena_printf(arena, "%s %s", lists[i][1],
                                  words_names(arena, json_get(entry, lists[i][0]))));
}

const char *words_effect(struct arena *arena, const cJSON *effect)
{
    if (json_true(effect, "same") && !json_get(effect, "columns_skipped"))
        return "the same rows, on today's data";
    strings parts = {0};
    const char *rows = words_rows_moved(arena, effect);
    if (rows)
        vec_push(arena, &parts, arena_printf(arena, "rows %s", rows));
    json_each (total, json_get(effect, "totals"))
        vec_push(arena, &parts,
                 arena_printf(arena, "%s %s → %s", json_text_or(total, "column", ""),
                              words_total(arena, json_text(total, "before")),
                              words_total(arena, json_text(total, "after"))));
    if (parts.count == 1 && !json_get(effect, "columns_added") &&
        !json_get(effect, "columns_removed") && cJSON_IsFalse(json_get(effect, "same")) &&
        json_int(effect, "rows_before", -1) == json_int(effect, "rows_after", -2))
        vec_push(arena, &parts, "values change, and no total moves");
    words_add_uncompared(&parts, arena, effect);
    return parts.count ? strings_join(arena, &parts, "; ") : NULL;
}

const char *words_step(struct arena *arena, const cJSON *step)
{
    static const char *const effects[] = {"dropped", "multiplied", "unmatched"};
    if (json_int(step, "rows", -1) < 0)
        return arena_printf(arena, "not measured: %s", json_text_or(step, "error", "no count"));
    struct buf changes = buf_new(arena);
    for (size_t i = 0; i < COUNT_OF(effects); i++) {
        if (json_int(step, effects[i], 0) <= 0)
            continue;
        buf_add(&changes, changes.length ? ", " : ": ");
        buf_printf(&changes, "%s %s", words_number(arena, json_int(step, effects[i], 0)),
                   effects[i]);
    }
    int64_t rows = json_int(step, "rows", 0), before = json_int(step, "rows_before", rows);
    if (before == rows && !changes.length)
        return words_count(arena, rows, "row");
    return arena_printf(arena, "%s (from %s%s)", words_count(arena, rows, "row"),
                        words_number(arena, before), changes.text);
}

bool words_marks_dropped(const char *mark)
{
    return mark && text_starts_with(mark, "dropped");
}

/* An offset within `text` that does not cut a character. */
static size_t clamp_offset(const char *text, int64_t offset)
{
    size_t at = offset <= 0 ? 0 : strnlen(text, (size_t)offset);
    while (at && ((unsigned char)text[at] & 0xc0) == 0x80)
        at--;
    return at;
}

struct excerpt words_excerpt(struct arena *arena, const cJSON *location)
{
    const char *text = json_text_or(location, "text", "");
    char *line = arena_strndup(arena, text, strcspn(text, "\r\n"));
    for (char *tab = line; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    size_t start = clamp_offset(line, json_int(location, "column", 1) - 1);
    start += strspn(line + start, " ");
    size_t length = clamp_offset(line + start, json_int(location, "length", INT32_MAX));
    size_t first = clamp_offset(line, (int64_t)start - EXCERPT_MARGIN);
    return (struct excerpt){
        arena_printf(arena, "%s%.*s", first ? "…" : "", (int)(start - first), line + first),
        text_shorten(arena, arena_strndup(arena, line + start, length), LONGEST_MARK),
        text_shorten(arena, line + start + length, EXCERPT_MARGIN),
    };
}

strings words_lines(struct arena *arena, const char *text)
{
    strings lines = {0};
    for (const char *at = escape_terminal_block(arena, text); *at;) {
        size_t length = strcspn(at, "\n");
        vec_push(arena, &lines, arena_strndup(arena, at, length));
        at += length + (at[length] != '\0');
    }
    return lines;
}

enum diff_part words_diff_part(const char *line)
{
    /* A removed SQL comment also starts with three dashes. */
    if (text_starts_with(line, "--- a/") || text_starts_with(line, "+++ b/") ||
        TEXT_IS_ANY(line, "--- /dev/null", "+++ /dev/null"))
        return DIFF_FILE;
    if (*line == '@')
        return DIFF_HUNK;
    if (*line == '-')
        return DIFF_REMOVED;
    return *line == '+' ? DIFF_ADDED : DIFF_CONTEXT;
}
