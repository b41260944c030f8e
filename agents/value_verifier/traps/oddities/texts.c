/* A few texts or dates break the form of the rest, or stand in for NULL. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "agents/facts/glance.h"
#include "agents/value_verifier/traps/oddities/parts.h"
#include "lib/base/text.h"

enum { ODD_ONE_IN = 4, RANGES = 12, YEARS_APART = 10 };

#define AS_NULL "If that stands for a missing value, make it NULL."
static const struct kind
    as_text = {"placeholder", STATUS_WARN, "{} holds the text {}", .hint = AS_NULL},
    long_ago = {"placeholder", STATUS_WARN, "{} holds {}, long before its other values",
                .hint = AS_NULL},
    at_epoch = {"mixed-scale", STATUS_WARN, "{} has moments in the first days of 1970",
                .hint =
                    "The number that they are made from is in a larger unit than it is read in."},
    unlike = {"odd-form", STATUS_WARN, "most values of {} have one form, and a few have another",
              .hint = "Bring them to one form, or make NULL of those that are no value."},
    padded = {"odd-form", STATUS_WARN, "{} has values with a space at their start or end",
              .hint = "Trim it."},
    quoted = {"odd-form", STATUS_WARN, "{} has values that are still in their quotes",
              .hint = "Take the JSON value out as text."};

/* What programs print for a missing value. People's words for it may be categories. */
static bool check_printed_null(struct subject *subject, const struct series *series)
{
    const struct speller *speller = subject->speller;
    vec_each (value, &series->values) {
        if (!TEXT_IS_ANY(value, "null", "nan", "undefined", "\\N", "#N/A", "<NA>", "<nil>") ||
            text_equal(value, "Nan") || text_equal(value, "Undefined") ||
            series_is_given(subject, series, value))
            continue;
        const char *text = spell_text(speller, value);
        series_report(subject, series,
                      (struct oddity){&as_text, SPELL(speller, EQUAL, series->sql, text), text,
                                      "take that text as NULL",
                                      SPELL(speller, NULL_IF, PATCH_HOLE, text)});
        return true;
    }
    return false;
}

static const char *without(struct arena *arena, const char *value, int (*is_left_out)(int))
{
    char *rest = arena_strdup(arena, value), *end = rest;
    for (const char *c = value; *c; c++)
        if (!is_left_out((unsigned char)*c))
            *end++ = *c;
    *end = 0;
    return rest;
}

/* Other letters in the same places are another kind of thing, and a fraction is still a number. A
 * word is a remark, and what goes on after a plain code is a variant of it. */
static bool is_another_form(struct arena *arena, const char *value, const char *usual)
{
    const char *form = without(arena, value, isdigit), *marks = without(arena, form, isalpha),
               *usual_marks = without(arena, usual, isalpha);
    bool are_numbers = TEXT_IS_ANY(usual, "", ".") && TEXT_IS_ANY(form, "", ".", "-", "-.");
    if (text_equal(form, value) || (*usual && !*usual_marks && text_starts_with(form, usual)))
        return false;
    if (are_numbers)
        return !*usual && text_ends_with(value, ".0");
    return !text_equal(marks, usual_marks) || text_equal(form, marks) != text_equal(usual, marks);
}

/* A join gives a looked-up value once for each row that refers to it, which is no more evidence. */
static strings values_as_stored(struct arena *arena, const struct series *series)
{
    struct field *field = series->output ? series->output->field : NULL;
    bool is_looked_up = false;
    for (; field; field = field->output ? field->output->field : NULL)
        is_looked_up |=
            field->source->parent && field->source != source_leading(field->source->owner->from);
    if (!is_looked_up)
        return series->values;
    strings values = {0};
    vec_each (value, &series->values)
        strings_add_once(arena, &values, value);
    return values;
}

/* A form is what is left of a value without its digits. */
static bool check_form(struct subject *subject, const struct series *series)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings values = values_as_stored(arena, series);
    struct map counts = {0}, seen = {0};
    const char *usual = NULL;
    size_t most = 0, odd = 0, different = 0;
    vec_each (value, &values) {
        const char *form = without(arena, value, isdigit);
        size_t *count = MAP_ENTRY(arena, &counts, form, size_t);
        if (strlen(form) < strlen(value) && ++*count > most) {
            most = *count;
            usual = form;
        }
    }
    size_t all = values.count;
    if (most < FEWEST_VALUES || (all - most) * ODD_ONE_IN > all)
        return false;
    vec_each (value, &values) {
        different += map_add_once(arena, &seen, value);
        odd += is_another_form(arena, value, usual) && !series_is_given(subject, series, value);
    }
    bool is_prose = strchr(usual, ' ') && strlen(without(arena, usual, isalpha)) < strlen(usual);
    /* The first and the last of a few bands are open: 18-64, 65+. */
    bool are_bands = text_equal(usual, "-") && different < RANGES;
    if (!odd || different < 3 || is_prose || are_bands)
        return false;
    series_report(subject, series,
                  (struct oddity){.kind = &unlike,
                                  SPELL(speller, UNEQUAL,
                                        SPELL(speller, WITHOUT_CHARACTERS, series->sql,
                                              spell_text(speller, DIGITS)),
                                        spell_text(speller, usual))});
    return true;
}

/* What the model cuts out or puts together is its own to get right. */
static void check_edges(struct subject *subject, const struct series *series)
{
    const struct speller *speller = subject->speller;
    if (!series->expr || (series->expr->field && series->expr->kind == EXPR_COLUMN))
        return;
    size_t spaces = 0, quotes = 0;
    vec_each (value, &series->values) {
        spaces += *value == ' ' || (text_ends_with(value, " ") && strlen(value) < 50);
        quotes += *value == '"' && value[1] && text_ends_with(value, "\"");
    }
    const char *trimmed = SPELL(speller, TRIM, series->sql);
    if (quotes * 2 > series->values.count)
        series_report(
            subject, series,
            (struct oddity){
                &quoted, SPELL(speller, MATCHES, series->sql, spell_text(speller, "\"%\"")), NULL,
                "take the quotes off",
                SPELL(speller, WITHOUT_CHARACTERS, PATCH_HOLE, spell_text(speller, "\""))});
    /* Two spellings of one value are trap.idle-step's. */
    else if (spaces > 1 && !glance_column(glance_model(subject), series->name).has_respelling)
        series_report(subject, series,
                      (struct oddity){&padded, SPELL(speller, UNEQUAL, series->sql, trimmed), NULL,
                                      "trim it", SPELL(speller, TRIM, PATCH_HOLE)});
}

void find_odd_texts(struct subject *subject, const struct series *series)
{
    if (!check_printed_null(subject, series) && !check_form(subject, series))
        check_edges(subject, series);
}

void find_odd_dates(struct subject *subject, const struct series *series)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings days = {0};
    size_t early = 0;
    vec_each (value, &series->values) {
        vec_push(arena, &days, arena_strndup(arena, value, strcspn(value, " T")));
        early += text_starts_with(value, "1970-01-") && !text_starts_with(value, "1970-01-01");
    }
    if (days.count < 3)
        return;
    strings_sort(&days);
    const char *first = days.items[0], *next = first, *day = SPELL(speller, DAY_OF, series->sql);
    size_t earliest = 0;
    while (earliest + 1 < days.count && text_equal(next, first))
        next = days.items[++earliest];
    if (early > 2 && early * 10 > days.count && !series_is_given(subject, series, "1970")) {
        series_report(subject, series,
                      (struct oddity){.kind = &at_epoch,
                                      SPELL(speller, MATCHES, SPELL(speller, TEXT, day),
                                            spell_text(speller, "1970-01-%"))});
        return;
    }
    bool is_far = strtol(next, NULL, 10) - strtol(first, NULL, 10) >= YEARS_APART;
    if (!is_far || earliest * ODD_ONE_IN > days.count || series_is_given(subject, series, first) ||
        !TEXT_IS_ANY(first, "1970-01-01", "1900-01-01", "0001-01-01", "1899-12-30", "1753-01-01") ||
        NAME_SAYS(subject, series->name, versions))
        return;
    const char *text = spell_text(speller, first);
    series_report(
        subject, series,
        (struct oddity){&long_ago, SPELL(speller, EQUAL, day, SPELL(speller, DAY_OF, text)), text,
                        "take that day as NULL",
                        SPELL(speller, NULL_IF, PATCH_HOLE, SPELL(speller, DAY_OF, text))});
}
