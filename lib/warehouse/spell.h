/* Writes the SQL of probes and repairs in a warehouse's dialect, so that no check holds any. */
#pragma once

#include "lib/warehouse/db.h"

enum form {
#define FORM(name, text) FORM_##name,
#define LIKE(name, other) FORM_##name,
#include "lib/warehouse/forms.def"
#undef LIKE
#undef FORM
    FORM_COUNT
};

/* As a dialect's text for a form that its warehouse has no way to say. Spelling it gives NULL. */
#define CANNOT_BE_SPELLED "?"

struct speller {
    struct arena *arena;
    const struct dialect *dialect;
    bool shouts; /* keywords in upper case, for a model that has them so */
};

/* SPELL(speller, IS_NULL, "amount"). The forms are in forms.def. An argument that is NULL, as from
 * an expression that cannot be written out, gives NULL. */
#define SPELL(speller, form, ...)                                                                  \
    spell(speller, FORM_##form, (const char *const[5]){"", __VA_ARGS__} + 1)
const char *spell(const struct speller *speller, enum form form, const char *const *arguments);

/* With commas; with AND ("true" for none); with OR ("false" for none). NULL if any is. */
const char *spell_list(const struct speller *speller, const strings *values);
const char *spell_all(const struct speller *speller, const strings *conditions);
const char *spell_any(const struct speller *speller, const strings *conditions);
/* The form of one argument, for each value. */
strings spell_each(const struct speller *speller, enum form form, const strings *values);
/* As sql_plain_name, sql_quote_name and sql_quote_text. */
const char *spell_name(const struct speller *speller, const char *name);
const char *spell_quoted(const struct speller *speller, const char *name);
const char *spell_text(const struct speller *speller, const char *text);
/* The text of a value of this type, which may be NULL. A cast will not do for every type. */
const char *spell_as_text(const struct speller *speller, const char *value, const char *type);
/* A value of this type, from its text. */
const char *spell_typed(const struct speller *speller, const char *text, const char *type);
/* An interval of so many days, weeks, months, quarters or years. */
const char *spell_periods(const struct speller *speller, long count, const char *period);
/* The same as a bound of a RANGE frame, and the key that such a frame is ordered by. */
const char *spell_frame_periods(const struct speller *speller, long count, const char *period);
const char *spell_frame_key(const struct speller *speller, const char *key, const char *period);
/* The start of the hour, day, week… in which the time lies. */
const char *spell_start_of(const struct speller *speller, const char *time, const char *period);
const char *spell_number(const struct speller *speller, int64_t number);
