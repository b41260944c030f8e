/* What a statement may call. It goes by tokens, so syntax that the tree drops or holds as opaque
 * hides nothing. */
#include <string.h>

#include "lib/base/text.h"
#include "lib/sql/read_only_rules.h"

/* Each is a function's name, or the start of one before a star; with a dot, of its dotted name.
 * They act, run text as SQL, reach another system, or are billed beside the query. */
static const char barred_on_trino[] = "ai_* ai.* llm.* starburst.ai.*";
static const char barred_on_snowflake[] =
    "system$* identifier getnextval to_query execute_* get_presigned_url build_scoped_file_url "
    "ai_* snowflake.cortex.* cortex.* snowflake.ml.*";
static const char barred_on_bigquery[] =
    "external_query external_object_transform ai.* obj.* ml.generate* ml.annotate_image "
    "ml.process_document ml.transcribe ml.translate ml.understand_text";
static const char barred_on_redshift[] =
    "pg_* set_config change_query_priority change_session_priority change_user_priority "
    "reboot_cluster nextval setval lo_* dblink*";
static const char harmless[] = "system$typeof pg_typeof pg_backend_pid pg_last_query_id "
                               "pg_last_copy_id pg_get_cols pg_get_viewdef "
                               "pg_get_late_binding_view_cols pg_get_userbyid pg_table_is_visible";

/* What may stand before a bracket in Spark's grammar, and is no function. */
static const char spark_words[] =
    "all and as between by cube distinct else escape except exclude for from group having "
    "intersect interval is join lateral limit minus nulls of offset on over partition pivot "
    "qualify repeatable replace rollup row select sets table tablesample then union unnest unpivot "
    "using values where zone both leading trailing placing character dec numeric varchar "
    "timestamp_ltz timestamp_ntz geography geometry";

static bool is_name(const struct tokens *tokens, int index)
{
    enum token_kind kind = tokens->list.items[index].kind;
    return kind == TOKEN_WORD || kind == TOKEN_QUOTED_NAME;
}

static bool is_barred(struct arena *arena, const char *list, const char *dotted, const char *name)
{
    strings patterns = text_split(arena, list, " ");
    vec_each (pattern, &patterns) {
        const char *subject = strchr(pattern, '.') ? dotted : name;
        size_t length = strcspn(pattern, "*");
        if (strncmp(subject, pattern, length + !pattern[length]) == 0)
            return !words_find(harmless, name);
    }
    return false;
}

static bool follows_table(const struct tokens *tokens, int first)
{
    int before = first - 1;
    while (token_is(tokens, before, "("))
        before--;
    return before < first - 1 && token_is(tokens, before, "table");
}

/* `first` is the first token of its dotted name. */
static bool may_call(struct arena *arena, const struct tokens *tokens, int first,
                     const char *dotted)
{
    const struct sql_syntax *syntax = tokens->syntax;
    const char *dot = strrchr(dotted, '.'), *name = dot ? dot + 1 : dotted;
    if (syntax == &spark_syntax)
        return !dot &&
               (spark_knows_function(name) ||
                (words_find(spark_words, name) && tokens->list.items[first].kind == TOKEN_WORD));
    /* A connector's table function may hand any text to its database. */
    if (syntax == &trino_syntax && follows_table(tokens, first))
        return words_find("sequence exclude_columns", dotted) != NULL;
    if (syntax == &bigquery_syntax && text_starts_with(dotted, "safe."))
        dotted += strlen("safe.");
    return !is_barred(arena,
                      syntax == &trino_syntax       ? barred_on_trino
                      : syntax == &snowflake_syntax ? barred_on_snowflake
                      : syntax == &bigquery_syntax  ? barred_on_bigquery
                                                    : barred_on_redshift,
                      dotted, name);
}

/* Marks the names of CTEs and aliases that a list of columns follows, as in `t (a, b)`. */
static void mark_column_lists(bool *is_alias, struct arena *arena, const struct sql *sql)
{
    const struct tokens *tokens = sql->tokens;
    vec_each (query, &sql->queries) {
        vec_each (cte, &query->ctes)
            is_alias[tokens_at(tokens, cte->span.start)] = true;
        vec_each (table, &query->tables) {
            struct range range = span_range(tokens, table->span);
            if (!table->has_alias || !table->column_aliases.count || range.end <= range.first)
                continue;
            int name = tokens->list.items[range.end - 1].partner - 1;
            if (name > range.first && token_is(tokens, range.end - 1, ")") &&
                text_equal_nocase(token_name(arena, tokens, name), table->name))
                is_alias[name] = true;
        }
    }
}

static const char *objection_to_call(struct arena *arena, const struct tokens *tokens, int last)
{
    /* A setting makes "reflect" a name to Spark. */
    if (!is_name(tokens, last))
        return tokens->list.items[last].kind == TOKEN_STRING && tokens->syntax == &spark_syntax
                   ? "a string that is called"
                   : NULL;
    int first = last;
    while (first > 1 && token_is(tokens, first - 1, ".") && is_name(tokens, first - 2))
        first -= 2;
    strings parts = {0};
    for (int part = first; part <= last; part += 2)
        vec_push(arena, &parts, text_lower(arena, token_name(arena, tokens, part)));
    const char *dotted = strings_join(arena, &parts, ".");
    if (may_call(arena, tokens, first, dotted))
        return NULL;
    return arena_printf(arena, "a call of %s(), which is not known to only read",
                        text_shorten(arena, text_one_line(arena, dotted), 80));
}

static const char *objection_to_word(struct arena *arena, const struct tokens *tokens, int index)
{
    const struct sql_syntax *syntax = tokens->syntax;
    bool has_next = index + 1 < (int)tokens->list.count;
    if (token_is(tokens, index, "for") && token_is(tokens, index + 1, "update"))
        return "FOR UPDATE";
    if (syntax == &spark_syntax && token_is(tokens, index, "using") &&
        !token_is(tokens, index + 1, "("))
        return "USING with a script";
    if (syntax == &snowflake_syntax && has_next && token_is(tokens, index, ".") &&
        is_name(tokens, index + 1) &&
        text_equal_nocase(token_name(arena, tokens, index + 1), "nextval"))
        return "NEXTVAL, which moves a sequence";
    if (syntax == &snowflake_syntax && token_is(tokens, index, "->>"))
        return "->>, which starts another statement";
    return NULL;
}

const char *object_to_calls(struct arena *arena, const struct tokens *tokens, const struct sql *sql)
{
    bool *is_alias = NEW_ARRAY(arena, bool, tokens->list.count + 1);
    if (sql)
        mark_column_lists(is_alias, arena, sql);
    for (int i = 0; i < (int)tokens->list.count; i++) {
        const char *what = objection_to_word(arena, tokens, i);
        if (!what && !is_alias[i] && token_is(tokens, i + 1, "("))
            what = objection_to_call(arena, tokens, i);
        if (what)
            return what;
    }
    return NULL;
}
