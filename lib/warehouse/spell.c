#include "lib/warehouse/spell.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/sql/tokens.h"

static const char *const standard_forms[FORM_COUNT] = {
#define FORM(name, text) [FORM_##name] = (text),
#define LIKE(name, other)
#include "lib/warehouse/forms.def"
#undef LIKE
#undef FORM
};

static const enum form spelled_like[FORM_COUNT] = {
#define FORM(name, text) [FORM_##name] = FORM_##name,
#define LIKE(name, other) [FORM_##name] = FORM_##other,
#include "lib/warehouse/forms.def"
#undef LIKE
#undef FORM
};

static const char *text_of(const struct dialect *dialect, enum form form)
{
    for (const struct dialect *own = dialect; own; own = own->base)
        if (own->forms && own->forms[form])
            return text_equal(own->forms[form], CANNOT_BE_SPELLED) ? NULL : own->forms[form];
    return spelled_like[form] == form ? standard_forms[form] : text_of(dialect, spelled_like[form]);
}

/* The number of the argument, if the text starts with its cast to varchar; else 0. */
static int argument_as_text(const char *text)
{
    bool is_cast = text_starts_with(text, "cast($") && text_starts_with(text + 7, " as varchar)");
    return is_cast ? text[6] - '0' : 0;
}

/* A name, a literal, a call or something in brackets: nothing at its own level parts it. */
static bool stands_alone(const char *sql)
{
    int depth = 0;
    char quote = 0;
    for (const char *c = sql; *c; c++) {
        if (quote && *c == '\\')
            return false; /* it may escape the quote */
        if (quote)
            quote = (char)(*c == quote ? 0 : quote);
        else if (*c == '\'' || *c == '"' || *c == '`')
            quote = *c;
        else if (*c == '(' || *c == ')')
            depth += *c == '(' ? 1 : -1;
        else if ((!depth && !text_is_word_byte(*c) && *c != '.') || *c == '-' || *c == '/')
            return false;
    }
    return !depth && !quote;
}

static const char *row_items(const struct speller *speller, const char *list)
{
    struct arena *arena = speller->arena;
    const struct tokens *tokens = tokens_read_as(arena, speller->dialect->syntax, list);
    strings items = {0};
    size_t start = 0;
    for (size_t i = 0; i <= tokens->list.count; i++) {
        bool is_last = i == tokens->list.count;
        if (!is_last && (tokens->list.items[i].enclosing >= 0 || !token_is(tokens, (int)i, ",")))
            continue;
        size_t end = is_last ? strlen(list) : tokens->list.items[i].span.start;
        start += strspn(list + start, " ");
        vec_push(arena, &items,
                 SPELL(speller, ROW_ITEM, arena_strndup(arena, list + start, end - start),
                       spell_number(speller, (int64_t)items.count + 1)));
        start = end + 1;
    }
    return strings_join(arena, &items, SPELL(speller, ROW_SEPARATOR));
}

const char *spell(const struct speller *speller, enum form form, const char *const *arguments)
{
    struct buf sql = buf_new(speller->arena);
    const char *text = text_of(speller->dialect, form);
    bool is_cast_itself = text == text_of(speller->dialect, FORM_TEXT);
    char previous = ' ';
    for (bool is_literal = false; text && *text; text++) {
        is_literal ^= *text == '\'';
        int as_text = !is_cast_itself && !text_is_word_byte(previous) ? argument_as_text(text) : 0;
        previous = *text;
        if (as_text) {
            const char *cast = SPELL(speller, TEXT, arguments[as_text - 1]);
            if (!cast)
                return NULL;
            buf_add(&sql, cast);
            text = strchr(text, ')');
            continue;
        }
        if (*text != '$' || is_literal) {
            buf_add_char(&sql, (char)(speller->shouts && !is_literal ? toupper(*text) : *text));
            continue;
        }
        bool is_operand = text[1] == '(', is_row = text[1] == '[';
        const char *argument = arguments[text[1 + (is_operand || is_row)] - '1'];
        if (!argument)
            return NULL;
        if (is_row)
            argument = row_items(speller, argument);
        buf_printf(&sql, is_operand && !stands_alone(argument) ? "(%s)" : "%s", argument);
        text += is_operand || is_row ? 3 : 1;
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
    return sql_plain_name(speller->arena, speller->dialect->syntax, name);
}

const char *spell_quoted(const struct speller *speller, const char *name)
{
    return sql_quote_name(speller->arena, speller->dialect->syntax, name);
}

const char *spell_text(const struct speller *speller, const char *text)
{
    return sql_quote_text(speller->arena, speller->dialect->syntax, text);
}

const char *spell_as_text(const struct speller *speller, const char *value, const char *type)
{
    enum type_family family = type_family_of(type);
    const char *word = family == TYPE_OTHER ? text_lower(speller->arena, type) : "";
    enum form form = family == TYPE_NESTED                                 ? FORM_NESTED_TEXT
                     : family == TYPE_BOOLEAN                              ? FORM_BOOLEAN_TEXT
                     : family == TYPE_FLOAT                                ? FORM_FLOAT_TEXT
                     : TEXT_IS_ANY(word, "json", "variant", "super")       ? FORM_JSON_TEXT
                     : strstr(word, "binary") || text_equal(word, "bytes") ? FORM_BINARY_TEXT
                                                                           : FORM_TEXT;
    return spell(speller, form, &value);
}

const char *spell_typed(const struct speller *speller, const char *text, const char *type)
{
    return SPELL(speller, TYPED_TEXT, spell_text(speller, text), type);
}

static const char *keyword(const struct speller *speller, const char *word)
{
    return speller->shouts ? text_upper(speller->arena, word) : word;
}

/* Not every warehouse counts in weeks or quarters. */
static const char *unit_of(const struct speller *speller, const char *period)
{
    return keyword(speller, text_equal(period, "week")      ? "day"
                            : text_equal(period, "quarter") ? "month"
                                                            : period);
}

static const char *periods_as(const struct speller *speller, enum form form, long count,
                              const char *period)
{
    if (text_equal(period, "quarter"))
        return periods_as(speller, form, count * 3, "month");
    const char *whole =
        arena_printf(speller->arena, "'%ld %s%s'", count, period, count == 1 ? "" : "s");
    const char *number = spell_number(speller, text_equal(period, "week") ? count * 7 : count);
    return spell(
        speller, form,
        (const char *[]){whole, number, unit_of(speller, period), spell_text(speller, number)});
}

const char *spell_periods(const struct speller *speller, long count, const char *period)
{
    return periods_as(speller, FORM_DURATION, count, period);
}

const char *spell_frame_periods(const struct speller *speller, long count, const char *period)
{
    return periods_as(speller, FORM_FRAME_DURATION, count, period);
}

const char *spell_frame_key(const struct speller *speller, const char *key, const char *period)
{
    return SPELL(speller, FRAME_KEY, key, unit_of(speller, period));
}

const char *spell_start_of(const struct speller *speller, const char *time, const char *period)
{
    return SPELL(speller, START_OF, time, spell_text(speller, period), keyword(speller, period));
}

const char *spell_number(const struct speller *speller, int64_t number)
{
    return arena_printf(speller->arena, "%" PRId64, number);
}
