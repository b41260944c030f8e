#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "agents/privacy/errors.h"
#include "lib/base/text.h"
#include "orchestrator/report/data.h"
#include "orchestrator/report/words.h"

enum { LONGEST_CATEGORY = 40 };

static bool is_withheld(const cJSON *object)
{
    return json_is(object, "before", WITHHELD) || json_is(object, "after", WITHHELD);
}

/* NaN for NULL, and for what is concealed. */
static double number_of(const cJSON *total, const char *key)
{
    const char *text = json_text_or(total, key, "");
    char *end;
    double number = strtod(text, &end);
    return *text && !*end && isfinite(number) ? number : NAN;
}

static const char *share_moved(struct arena *arena, double before, double after)
{
    double percent = 100 * (after - before) / fabs(before);
    if (!isfinite(percent) || before == after)
        return "";
    const char *sign = percent < 0 ? "−" : "+";
    return fabs(percent) < 0.05
               ? arena_printf(arena, "%s<0.1%%", sign)
               : arena_printf(arena, "%s%s%%", sign,
                              words_total(arena, arena_printf(arena, "%.1f", fabs(percent))));
}

static struct figure rows_figure(struct arena *arena, const cJSON *entry)
{
    int64_t before = json_int(entry, "rows_before", 0), after = json_int(entry, "rows_after", 0);
    return (struct figure){"rows",
                           words_number(arena, before),
                           words_number(arena, after),
                           share_moved(arena, (double)before, (double)after),
                           "",
                           {(double)before, (double)after}};
}

static struct figure total_figure(struct arena *arena, const cJSON *total)
{
    double before = number_of(total, "before"), after = number_of(total, "after");
    return (struct figure){json_text_or(total, "column", ""),
                           words_total(arena, json_text(total, "before")),
                           words_total(arena, json_text(total, "after")),
                           share_moved(arena, before, after),
                           "",
                           {isnan(before) ? 0 : before, isnan(after) ? 0 : after}};
}

static const char *figure_text(struct arena *arena, struct figure figure)
{
    return arena_printf(arena, *figure.change ? "%s %s → %s (%s)" : "%s %s → %s%s", figure.name,
                        figure.before, figure.after, figure.change);
}

/* What is gone has no line of its own. */
static const char *preposition(const cJSON *part)
{
    return json_is(part, "edit", "removed") && json_get(part, "line") ? "after " : "";
}

static const char *part_place(struct arena *arena, const cJSON *part)
{
    if (json_is(part, "kind", "upstream"))
        return "upstream";
    return json_get(part, "line") ? arena_printf(arena, "%sline %lld", preposition(part),
                                                 (long long)json_int(part, "line", 0))
                                  : "the SQL";
}

/* `column` is NULL for the count of rows. */
static const char *movers_of(struct arena *arena, const cJSON *entry, const char *column)
{
    strings places = {0};
    json_each (part, json_get(entry, "parts")) {
        bool moves = !column && json_int(part, "rows_before", 0) != json_int(part, "rows_after", 0);
        json_each (total, json_get(part, "totals"))
            moves |= column && json_is(total, "column", column);
        if (moves)
            strings_add_once(arena, &places, part_place(arena, part));
    }
    return strings_join(arena, &places, ", ");
}

figures data_figures(struct arena *arena, const cJSON *entry)
{
    figures list = {0};
    if (!cJSON_IsFalse(json_get(entry, "same")))
        return list;
    vec_push(arena, &list, rows_figure(arena, entry));
    json_each (total, json_get(entry, "totals"))
        if (!is_withheld(total))
            vec_push(arena, &list, total_figure(arena, total));
    if (list.count == 1 && list.items->values[0] == list.items->values[1])
        list.count = 0;
    vec_each (figure, &list)
        if (figure_index || figure.values[0] != figure.values[1])
            list.items[figure_index].moved_by =
                movers_of(arena, entry, figure_index ? figure.name : NULL);
    return list;
}

static const char *count_at(struct arena *arena, const cJSON *object, const char *key)
{
    return words_number(arena, json_int(object, key, 0));
}

const char *data_headline(struct arena *arena, const cJSON *entry)
{
    if (json_get(entry, "error"))
        return "not compared";
    struct buf text = buf_new(arena);
    struct figure rows = rows_figure(arena, entry);
    bool has_strays = json_int(entry, "only_before", 0) || json_int(entry, "only_after", 0);
    if (!cJSON_IsFalse(json_get(entry, "same")) && !has_strays)
        buf_printf(&text, "same rows (%s)", rows.after);
    else if (rows.values[0] != rows.values[1])
        buf_add(&text, figure_text(arena, rows));
    else
        buf_printf(&text, "%s, with other values",
                   words_count(arena, json_int(entry, "rows_after", 0), "row"));
    if (json_true(entry, "full_build"))
        buf_add(&text, " in a full build");
    if (has_strays)
        buf_printf(&text, "; %s only before, %s only after", count_at(arena, entry, "only_before"),
                   count_at(arena, entry, "only_after"));
    if (json_int(entry, "keys_gained", 0) || json_int(entry, "keys_lost", 0))
        buf_printf(&text, "; keys (%s): %s gained, %s lost",
                   words_names(arena, json_get(entry, "key")),
                   count_at(arena, entry, "keys_gained"), count_at(arena, entry, "keys_lost"));
    return text.text;
}

static const char *columns_text(struct arena *arena, const cJSON *entry)
{
    cJSON *changed = json_array(arena);
    json_each (column, json_get(entry, "columns_changed")) {
        const char *name = json_text_or(column, "name", "");
        int64_t rows = json_int(column, "rows", 0);
        json_put_text(changed, NULL,
                      rows ? arena_printf(arena, "%s (%s)", name, words_count(arena, rows, "row"))
                           : name);
    }
    const cJSON *kept = json_get(entry, "totals_kept");
    strings parts = {0};
    if (json_first(changed))
        vec_push(arena, &parts,
                 arena_printf(arena, "values differ in %s", words_names(arena, changed)));
    if (json_first(kept))
        vec_push(arena, &parts, arena_printf(arena, "same total: %s", words_names(arena, kept)));
    words_add_uncompared(&parts, arena, entry);
    return strings_join(arena, &parts, "; ");
}

static const char *null_share(struct arena *arena, int64_t nulls, int64_t rows)
{
    return arena_printf(arena, "%s (%.1f%%)", words_number(arena, nulls),
                        rows > 0 ? 100 * (double)nulls / (double)rows : 0);
}

/* With as many decimals as its ends have. */
static const char *step_text(struct arena *arena, struct figure figure)
{
    const char *ends[] = {figure.before, figure.after};
    int decimals = 0;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (ends[i][strspn(ends[i], "-0123456789,.")])
            return figure_text(arena, figure);
        int own = strchr(ends[i], '.') ? (int)strlen(strchr(ends[i], '.') + 1) : 0;
        decimals = own > decimals ? own : decimals;
    }
    double step = figure.values[1] - figure.values[0];
    return arena_printf(arena, "%s %s%s", figure.name, step < 0 ? "−" : "+",
                        words_total(arena, arena_printf(arena, "%.*f", decimals, fabs(step))));
}

static const char *part_text(struct arena *arena, const cJSON *part)
{
    strings steps = {0};
    figures moved = data_figures(arena, part);
    vec_each (figure, &moved)
        if (figure_index || figure.values[0] != figure.values[1])
            vec_push(arena, &steps, step_text(arena, figure));
    const char *effect = steps.count                ? strings_join(arena, &steps, "; ")
                         : !json_true(part, "same") ? "other values"
                                                    : "no effect";
    if (json_is(part, "kind", "upstream"))
        return arena_printf(arena, "from the changes upstream: %s", effect);
    return arena_printf(arena, "%s%s, %s %s, `%s`: %s", preposition(part), words_place(arena, part),
                        json_text_or(part, "kind", ""), json_text_or(part, "edit", ""),
                        json_text_or(part, "sql", ""), effect);
}

static const char *category_text(struct arena *arena, const cJSON *category)
{
    const char *value = json_text(category, "category");
    const cJSON *total = json_get(category, "total");
    strings moved = {0};
    if (json_int(category, "before", 0) != json_int(category, "after", 0))
        vec_push(arena, &moved,
                 arena_printf(arena, "rows %s → %s", count_at(arena, category, "before"),
                              count_at(arena, category, "after")));
    if (total && !is_withheld(total))
        vec_push(arena, &moved, figure_text(arena, total_figure(arena, total)));
    if (!moved.count)
        return NULL;
    return arena_printf(arena, value ? "where %s is '%s': %s" : "where %s is %s: %s",
                        json_text_or(category, "column", ""),
                        value ? text_shorten(arena, value, LONGEST_CATEGORY) : "NULL",
                        strings_join(arena, &moved, "; "));
}

strings data_remarks(struct arena *arena, const cJSON *entry, bool with_values)
{
    strings lines = {0};
    json_each (part, json_get(entry, "parts"))
        vec_push(arena, &lines, part_text(arena, part));
    if (json_get(entry, "parts_unmeasured"))
        vec_push(arena, &lines,
                 arena_printf(arena, "not measured apart: %s of the edit",
                              words_count(arena, json_int(entry, "parts_unmeasured", 0), "part")));
    if (*columns_text(arena, entry))
        vec_push(arena, &lines, columns_text(arena, entry));
    json_each (nulls, json_get(entry, "nulls"))
        if (!is_withheld(nulls))
            vec_push(arena, &lines,
                     arena_printf(arena, "NULLs in %s: %s → %s", json_text_or(nulls, "column", ""),
                                  null_share(arena, json_int(nulls, "before", 0),
                                             json_int(entry, "rows_before", 0)),
                                  null_share(arena, json_int(nulls, "after", 0),
                                             json_int(entry, "rows_after", 0))));
    json_each (category, with_values ? json_get(entry, "categories") : NULL)
        if (!is_withheld(category) && category_text(arena, category))
            vec_push(arena, &lines, category_text(arena, category));
    if (with_values && json_text(entry, "error"))
        vec_push(arena, &lines, json_text(entry, "error"));
    return lines;
}

strings data_lines(struct arena *arena, const cJSON *entry)
{
    strings lines = {0}, remarks = data_remarks(arena, entry, true);
    figures moved = data_figures(arena, entry);
    for (size_t i = 1; i < moved.count; i++)
        vec_push(arena, &lines, figure_text(arena, moved.items[i]));
    vec_push_all(arena, &lines, &remarks);
    return lines;
}
