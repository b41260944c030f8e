#include "lib/sql/quote.h"

#include <ctype.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"

/* What DuckDB or PostgreSQL does not take as a bare column name, and most others neither. */
static const char reserved[] =
    "all analyse analyze and anti any array as asc asof asymmetric at authorization binary both by "
    "case cast check collate collation column columns concurrently constraint create cross "
    "current_catalog current_date current_role current_schema current_time current_timestamp "
    "current_user default deferrable desc describe distinct do else end except false fetch for "
    "foreign freeze from full generated glob grant group having ilike in initially inner intersect "
    "into is isnull join lambda lateral leading left like limit localtime localtimestamp map "
    "natural not notnull null offset on only or order outer overlaps pivot pivot_longer "
    "pivot_wider placing positional primary qualify references returning right select semi "
    "session_user show similar some struct summarize symmetric system_user table tablesample then "
    "to trailing true try_cast union unique unpack unpivot user using variadic verbose when where "
    "window with";

static void add_quoted(struct buf *out, const char *text, char quote, bool reads_backslashes,
                       bool doubles_quotes)
{
    buf_add_char(out, quote);
    for (; *text; text++) {
        if (reads_backslashes && (*text == '\n' || *text == '\r')) {
            buf_add(out, *text == '\n' ? "\\n" : "\\r");
            continue;
        }
        if (*text == quote || (reads_backslashes && *text == '\\'))
            buf_add_char(out, (char)(doubles_quotes ? *text : '\\'));
        buf_add_char(out, *text);
    }
    buf_add_char(out, quote);
}

const char *sql_quote_name(struct arena *arena, const struct sql_syntax *syntax, const char *name)
{
    struct buf out = buf_new(arena);
    add_quoted(&out, name, syntax->name_quote, syntax->escapes_in_names, !syntax->escapes_in_names);
    return out.text;
}

const char *sql_folded_name(struct arena *arena, const struct sql_syntax *syntax, const char *name)
{
    return syntax->bare_case == CASE_LOWER   ? text_lower(arena, name)
           : syntax->bare_case == CASE_UPPER ? text_upper(arena, name)
                                             : name;
}

const char *sql_plain_name(struct arena *arena, const struct sql_syntax *syntax, const char *name)
{
    const char *bare = text_lower(arena, name);
    bool plain = *bare && !isdigit((unsigned char)*bare) &&
                 !bare[strspn(bare, "abcdefghijklmnopqrstuvwxyz0123456789_")] &&
                 text_equal(sql_folded_name(arena, syntax, bare), name) &&
                 !words_find(reserved, bare) && !words_find(syntax->quoted_words, bare) &&
                 !words_find(syntax->keywords, bare);
    return plain ? bare : sql_quote_name(arena, syntax, name);
}

const char *sql_quote_relation(struct arena *arena, const struct sql_syntax *syntax,
                               const char *database, const char *schema, const char *name)
{
    const char *parts[] = {database, schema, name};
    struct buf out = buf_new(arena);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i] && *parts[i]) {
            buf_separate(&out, ".");
            buf_add(&out,
                    syntax->dotted_quotes ? parts[i] : sql_quote_name(arena, syntax, parts[i]));
        }
    }
    /* Quoted as one, its last part is no alias, which would hide a column of that name. */
    return syntax->dotted_quotes ? sql_quote_name(arena, syntax, out.text) : out.text;
}

const char *sql_quote_text(struct arena *arena, const struct sql_syntax *syntax, const char *text)
{
    struct buf out = buf_new(arena);
    /* Where a string may also be in double quotes, 'a''b' is two strings. */
    add_quoted(&out, text, '\'', syntax->backslash_escapes, syntax->name_quote == '"');
    return out.text;
}
