/* A type, spelled one way: in lower case, with no space that is not needed. */
#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/sql/parser.h"

static const char common_type_names[] = "int=integer numeric=decimal dec=decimal character=char";

static const char *parse_type_name(struct parser *p)
{
    if (take_pair(p, "double", "precision"))
        return "double";
    take(p, "national");
    if (sees_at(p, 1, "varying")) {
        bool is_bit = sees(p, "bit");
        p->at += 2;
        return is_bit ? "varbit" : "varchar";
    }
    if (!sees_name(p, 0) && !sees_pair(p, "union", "("))
        parser_fail(p, "syntax error");
    strings path = parse_path(p);
    const char *name = text_lower(p->arena, path.items[path.count - 1]);
    const char *usual = words_renamed(p->arena, p->syntax->type_names, name);
    usual = usual ? usual : words_renamed(p->arena, common_type_names, name);
    return usual ? usual : name;
}

/* Sizes and members, in round or angle brackets. No query or call can hide among them. */
static void add_type_arguments(struct buf *out, struct parser *p)
{
    int depth = 0;
    do {
        const char *word = word_at(p, 0);
        bool is_call =
            kind_at(p, 0) != TOKEN_SYMBOL && kind_at(p, 0) != TOKEN_OPEN && sees_at(p, 1, "(") &&
            !sees_any(
                p, 0,
                "decimal numeric varchar char struct map row array union enum timestamp time");
        if (p->has_failed || p->at >= p->end || sees(p, ";") ||
            (sees_at(p, -1, "(") && sees_query(p, 0) && !sees(p, "values")) ||
            (p->is_strict && (is_call || sees_query(p, 0)))) {
            parser_fail(p, "syntax error");
            return;
        }
        depth += sees_any(p, 0, "( <") - sees_any(p, 0, ") >") - 2 * sees(p, ">>");
        if (kind_at(p, 0) <= TOKEN_NUMBER && kind_at(p, -1) <= TOKEN_NUMBER)
            buf_add_char(out, ' ');
        buf_add(out, *word ? word : sql_text(p->arena, p->sql, p->tokens[p->at].span));
        p->at++;
    } while (depth > 0);
}

const char *parse_type(struct parser *p)
{
    static const char units[] = "year month day hour minute second";
    struct buf out = buf_new(p->arena);
    const char *name = parse_type_name(p);
    buf_add(&out, name);
    if (sees(p, "(") || (sees_any(p, 0, "< <>") && words_find("array struct map range", name)))
        add_type_arguments(&out, p);
    if (sees_any(p, 0, "with without") && sees_any(p, 1, "time local")) {
        if (sees(p, "with"))
            buf_add(&out, " with time zone");
        p->at += 2 + sees_at(p, 1, "local");
        parser_need(p, "zone");
    }
    if (p->syntax->types_take_collation && take(p, "collate"))
        parse_name(p);
    if (text_equal(name, "interval") && take_any(p, units) && take(p, "to"))
        take_any(p, units);
    /* In BigQuery, the brackets after ARRAY<INT64> hold its values. */
    while (!p->syntax->dotted_quotes) {
        bool has_word = p->syntax->free_operators && take(p, "array");
        bool has_size = sees(p, "[") && kind_at(p, 1) == TOKEN_NUMBER && sees_at(p, 2, "]") &&
                        p->syntax->free_operators;
        if (has_size)
            p->at += 3;
        else if (!take_pair(p, "[", "]") && !has_word)
            break;
        buf_add(&out, "[]");
    }
    return out.text;
}
