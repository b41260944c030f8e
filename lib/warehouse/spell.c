#include "lib/warehouse/spell.h"

#include <ctype.h>
#include <inttypes.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"

static const char *const standard_forms[FORM_COUNT] = {
#define FORM(name, text) [FORM_##name] = (text),
#include "lib/warehouse/forms.def"
#undef FORM
};

static const struct {
    const char *dialect;
    const char *forms[FORM_COUNT];
} respellings[] = {
    {"duckdb",
     {
         [FORM_DISTINCT_DENSE] = ("coalesce(bit_count(bitstring_agg(cast($1 as bigint), "
                                  "cast($2 as bigint), cast($3 as bigint))), 0)"),
         /* Twice: DuckDB mixes columns almost linearly, and a sum would let rows trade values. */
         [FORM_ROWS_DIGEST] = "(count(*) || ':' || coalesce(sum(hash(hash($1))), 0))",
         [FORM_HASH] = "hash($1)",
         [FORM_ROW_HASH] = "hash($1)",
         [FORM_NFC] = "nfc_normalize($1)",
         [FORM_STABLE_HASH] = "(md5_number_lower($1) >> 4)",
         [FORM_SORTED_CHARACTERS] = "list_sort(string_split(cast($1 as varchar), ''))",
     }},
    {"postgres",
     {
         /* Through text, since json and some other types have no hash function. */
         [FORM_ROWS_DIGEST] =
             "(count(*) || ':' || coalesce(sum(hashtextextended(cast(row($1) as text), 0)), 0))",
         [FORM_SORTED_CHARACTERS] =
             "array(select unnest(string_to_array(cast($1 as text), null)) order by 1)",
         [FORM_EXACT] = "cast(($1) as decimal(38,10))",
         [FORM_STABLE_HASH] = "cast(cast('x' || substr(md5($1), 1, 15) as bit(60)) as bigint)",
         [FORM_TRY_CAST] = "cast($1 as $2)",
         [FORM_FIRST_OF_EACH] = "select distinct on ($2) * from $1 order by $2, $3",
         [FORM_SORTED_ITEMS] =
             ("array(select unnest(string_to_array(replace(btrim(cast($1 as text), "
              "'[]{}'), ', ', ','), ',')) order by 1)"),
         [FORM_AT_GREATEST] = "(array_agg($1 order by $2 desc nulls last))[1]",
         [FORM_AT_SMALLEST] = "(array_agg($1 order by $2))[1]",
         [FORM_PERIODS] = "generate_series($1, $2, $3)",
     }},
};

static const char *text_of(const struct dialect *dialect, enum form form)
{
    for (size_t i = 0; i < COUNT_OF(respellings); i++)
        if (text_equal(respellings[i].dialect, dialect->name) && respellings[i].forms[form])
            return respellings[i].forms[form];
    return standard_forms[form];
}

/* A name, a literal, a call or something in brackets: nothing at its own level parts it. */
static bool stands_alone(const char *sql)
{
    int depth = 0;
    char quote = 0;
    for (const char *c = sql; *c; c++) {
        if (quote)
            quote = (char)(*c == quote ? 0 : quote);
        else if (*c == '\'' || *c == '"')
            quote = *c;
        else if (*c == '(' || *c == ')')
            depth += *c == '(' ? 1 : -1;
        else if ((!depth && !text_is_word_byte(*c) && *c != '.') || *c == '-' || *c == '/')
            return false;
    }
    return !depth && !quote;
}

const char *spell(const struct speller *speller, enum form form, const char *const *arguments)
{
    struct buf sql = buf_new(speller->arena);
    const char *text = text_of(speller->dialect, form);
    for (bool is_literal = false; text && *text; text++) {
        is_literal ^= *text == '\'';
        if (*text != '$' || is_literal) {
            buf_add_char(&sql, (char)(speller->shouts && !is_literal ? toupper(*text) : *text));
            continue;
        }
        bool is_operand = text[1] == '(';
        const char *argument = arguments[text[1 + is_operand] - '1'];
        if (!argument)
            return NULL;
        buf_printf(&sql, is_operand && !stands_alone(argument) ? "(%s)" : "%s", argument);
        text += is_operand ? 3 : 1;
    }
    return text ? sql.text : NULL;
}

static const char *join(const struct speller *speller, const strings *parts, const char *separator,
                        const char *for_none)
{
    struct buf sql = buf_new(speller->arena);
    vec_each (part, parts) {
        if (!part)
            return NULL;
        buf_separate(&sql, speller->shouts ? text_upper(speller->arena, separator) : separator);
        bool needs_brackets = *for_none && parts->count > 1 && !stands_alone(part);
        buf_printf(&sql, needs_brackets ? "(%s)" : "%s", part);
    }
    return parts->count ? sql.text : for_none;
}

const char *spell_list(const struct speller *speller, const strings *values)
{
    return join(speller, values, ", ", "");
}

const char *spell_all(const struct speller *speller, const strings *conditions)
{
    return join(speller, conditions, " and ", "true");
}

const char *spell_any(const struct speller *speller, const strings *conditions)
{
    return join(speller, conditions, " or ", "false");
}

strings spell_each(const struct speller *speller, enum form form, const strings *values)
{
    strings spelled = {0};
    vec_each (value, values)
        vec_push(speller->arena, &spelled, spell(speller, form, &value));
    return spelled;
}

const char *spell_name(const struct speller *speller, const char *name)
{
    return sql_plain_name(speller->arena, name);
}

const char *spell_number(const struct speller *speller, int64_t number)
{
    return arena_printf(speller->arena, "%" PRId64, number);
}
