/* Writes the SQL of probes and repairs in a warehouse's dialect, so that no check holds any. */
#pragma once

#include "lib/warehouse/db.h"

enum form {
#define FORM(name, text) FORM_##name,
#include "lib/warehouse/forms.def"
#undef FORM
    FORM_COUNT
};

struct speller {
    struct arena *arena;
    const struct dialect *dialect;
    bool shouts; /* keywords in upper case, for a model that has them so */
};

/* SPELL(speller, IS_NULL, "amount"). The forms are in forms.def. An argument that is NULL, as from
 * an expression that cannot be written out, gives NULL. */
#define SPELL(speller, form, ...)                                                                  \
    spell(speller, FORM_##form, (const char *const[4]){"", __VA_ARGS__} + 1)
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
const char *spell_number(const struct speller *speller, int64_t number);
