#include "lib/sql/parser.h"

#include "lib/base/text.h"
#include "lib/sql/stages.h"

enum { EXCERPT_BYTES = 40, REREAD_ALLOWANCE = 200000 };

static const char always_reserved[] =
    "and as else from having in intersect into is join on or select then union when where";

void parser_fail(struct parser *p, const char *problem)
{
    if (p->has_failed)
        return;
    p->has_failed = true;
    struct span span = p->tokens[p->at < p->end ? p->at : p->end - 1].span;
    const char *near = text_one_line(p->arena, sql_text(p->arena, p->sql, span));
    error_set(p->err, "the parser refused the SQL: %s %s \"%s\" on line %d", problem,
              p->at < p->end ? "at" : "at the end, after",
              text_shorten(p->arena, near, EXCERPT_BYTES), text_line_of(p->sql->text, span.start));
}

void parser_need(struct parser *p, const char *word)
{
    if (!take(p, word))
        parser_fail(p, "syntax error");
}

int refuse_nesting(struct error *err)
{
    error_set(err, "the SQL is nested too deeply to read: the limit is %d levels",
              SQL_NESTING_LIMIT);
    return error_hint(err, "Split the deepest expression into CTEs.");
}

bool parser_descend(struct parser *p)
{
    if (!p->has_failed && p->depth == SQL_NESTING_LIMIT) {
        refuse_nesting(p->err);
        p->has_failed = true;
    }
    return !p->has_failed && ++p->depth;
}

int parser_revisit(struct parser *p, int first, int end)
{
    p->reread += (size_t)(end - first);
    if (p->reread > REREAD_ALLOWANCE + 4 * (size_t)p->end)
        parser_fail(p, "named windows or CASE operands repeat too much");
    int resume = p->at;
    p->at = first;
    return resume;
}

struct span parser_span(const struct parser *p, int first)
{
    return range_span(p->sql->tokens, (struct range){first, p->at});
}

const char *parser_canonical(const struct parser *p, int first)
{
    return p->has_failed ? "" : tokens_canonical(p->arena, p->sql->tokens, parser_span(p, first));
}

bool sees_name(const struct parser *p, int ahead)
{
    if (kind_at(p, ahead) != TOKEN_WORD)
        return kind_at(p, ahead) == TOKEN_QUOTED_NAME;
    return !sees_any(p, ahead, always_reserved) && !sees_any(p, ahead, p->syntax->reserved);
}

bool sees_operand(const struct parser *p, int ahead)
{
    switch (kind_at(p, ahead)) {
    case TOKEN_CLOSE:
        return false;
    case TOKEN_SYMBOL:
        return sees_any(p, ahead, "- $ @ ? :");
    case TOKEN_WORD:
        return !sees_any(p, ahead, always_reserved);
    default:
        return true;
    }
}

/* Most of these words can name a column in some dialect, so what follows decides. */
bool sees_clause(const struct parser *p, int ahead)
{
    if (kind_at(p, ahead) != TOKEN_WORD)
        return kind_at(p, ahead) == TOKEN_CLOSE || sees_at(p, ahead, ";");
    if (sees_any(p, ahead, "from where having union intersect into select"))
        return true;
    if (sees_any(p, ahead, "group order sort cluster distribute connect"))
        return sees_at(p, ahead + 1, "by");
    if (sees_any(p, ahead, "except minus"))
        return sees_any(p, ahead + 1, "select from all distinct ( values table");
    if (sees_any(p, ahead, "qualify limit offset"))
        return sees_operand(p, ahead + 1) && !sees_at(p, ahead + 1, "-");
    return (sees_at(p, ahead, "window") && sees_at(p, ahead + 2, "as")) ||
           (sees_at(p, ahead, "fetch") && sees_any(p, ahead + 1, "first next")) ||
           (sees_at(p, ahead, "start") && sees_at(p, ahead + 1, "with")) ||
           (sees_at(p, ahead, "using") && sees_at(p, ahead + 1, "sample"));
}

bool sees_query(const struct parser *p, int ahead)
{
    if (sees_at(p, ahead, "select"))
        return true;
    if (sees_at(p, ahead, "with"))
        return !sees_at(p, ahead + 1, "(");
    if (sees_at(p, ahead, "values"))
        return sees_operand(p, ahead + 1);
    if (sees_at(p, ahead, "table"))
        return sees_name(p, ahead + 1);
    return p->syntax->from_first &&
           sees_any(p, ahead, "from pivot unpivot pivot_wider pivot_longer describe summarize");
}

bool sees_query_group(const struct parser *p, int ahead)
{
    for (; sees_at(p, ahead, "("); ahead++) {
        if (sees_query(p, ahead + 1))
            return true;
        if (!sees_any(p, ahead_after(p, ahead + 1),
                      ") union except intersect minus order limit offset fetch"))
            return false;
    }
    return false;
}

bool take_comma(struct parser *p)
{
    return take(p, ",") && !(p->syntax->trailing_commas && sees_clause(p, 0));
}

const char *parse_name(struct parser *p)
{
    enum token_kind kind = kind_at(p, 0);
    if (kind != TOKEN_WORD && kind != TOKEN_QUOTED_NAME && kind != TOKEN_STRING) {
        parser_fail(p, "syntax error");
        return "";
    }
    const char *name = token_name(p->arena, p->sql->tokens, p->at++);
    if (p->syntax->longest_name)
        name = text_clip(p->arena, name, p->syntax->longest_name);
    enum name_case fold = kind == TOKEN_WORD ? p->syntax->bare_case : p->syntax->quoted_case;
    return fold == CASE_LOWER   ? text_lower(p->arena, name)
           : fold == CASE_UPPER ? text_upper(p->arena, name)
                                : name;
}

strings parse_path(struct parser *p)
{
    strings path = {0};
    for (;;) {
        const char *name = parse_name(p);
        strings parts = p->syntax->dotted_quotes ? text_split(p->arena, name, ".") : (strings){0};
        if (!parts.count)
            vec_push(p->arena, &path, name);
        vec_each (part, &parts)
            vec_push(p->arena, &path, part);
        if (!sees(p, ".") || (kind_at(p, 1) != TOKEN_WORD && kind_at(p, 1) != TOKEN_QUOTED_NAME))
            return path;
        p->at++;
    }
}

strings parse_names(struct parser *p)
{
    strings names = {0};
    parser_need(p, "(");
    do {
        strings path = parse_path(p);
        vec_push(p->arena, &names, path.items[path.count - 1]);
        if (sees_name(p, 0))
            parse_type(p);
    } while (take_comma(p));
    parser_need(p, ")");
    return names;
}

struct expr *new_expr(struct parser *p, enum expr_kind kind, const char *name)
{
    struct expr *expr = NEW(p->arena, struct expr);
    expr->kind = kind;
    expr->name = name;
    return expr;
}

struct expr *finish_expr(struct parser *p, struct expr *expr, int first)
{
    expr->span = parser_span(p, first);
    expr->location = expr->span.start;
    return expr;
}

struct expr *new_over(struct parser *p, enum expr_kind kind, const char *name, int first,
                      struct expr *left, struct expr *right)
{
    struct expr *expr = new_expr(p, kind, name);
    if (left)
        vec_push(p->arena, &expr->args, left);
    if (right)
        vec_push(p->arena, &expr->args, right);
    return finish_expr(p, expr, first);
}

struct expr *new_string(struct parser *p, const char *value, int first)
{
    struct expr *constant = new_expr(p, EXPR_CONSTANT, value);
    constant->is_string = true;
    return finish_expr(p, constant, first);
}

void keep_extra(struct parser *p, struct expr *expr)
{
    const struct expr *inner = expr;
    while (inner->args.count == 1 &&
           (inner->kind == EXPR_CAST ||
            (inner->kind == EXPR_CALL && text_starts_with(inner->name, "to_"))))
        inner = inner->args.items[0];
    if (inner->kind != EXPR_CONSTANT && inner->kind != EXPR_NULL)
        vec_push(p->arena, &p->block.query->extras, expr);
}

struct expr *parse_opaque(struct parser *p, int end)
{
    int first = p->at;
    struct expr *opaque = new_expr(p, EXPR_OTHER, "opaque");
    if (p->is_strict)
        parser_fail(p, "syntax that it does not know starts");
    while (!p->has_failed && p->at < end) {
        int start = p->at;
        if (sees_query_group(p, 0)) {
            vec_push(p->arena, &opaque->args, parse_subquery(p, "scalar"));
        } else if (sees_name(p, 0)) {
            struct expr *column = new_expr(p, EXPR_COLUMN, "");
            column->path = parse_path(p);
            column->name = column->path.items[column->path.count - 1];
            if (!sees(p, "("))
                vec_push(p->arena, &opaque->args, finish_expr(p, column, start));
        } else {
            p->at++;
        }
    }
    opaque->detail = parser_canonical(p, first);
    p->sql->opaque_count++;
    return finish_expr(p, opaque, first);
}

static void check_brackets(struct parser *p)
{
    static const char pairs[] = "()[]{}";
    for (p->at = 0; p->at < p->end && !p->has_failed; p->at++) {
        struct token token = p->tokens[p->at];
        if (token.kind != TOKEN_OPEN && token.kind != TOKEN_CLOSE)
            continue;
        if (token.partner == p->at ||
            (token.kind == TOKEN_OPEN &&
             strchr(pairs, *p->words[p->at])[1] != *p->words[token.partner]))
            parser_fail(p, "syntax error: a bracket has no partner");
    }
    p->at = 0;
}

static const char **lower_words(struct arena *arena, const struct tokens *tokens)
{
    const char **words = NEW_ARRAY(arena, const char *, tokens->list.count);
    vec_each (token, &tokens->list) {
        bool is_quoted = token.kind == TOKEN_STRING || token.kind == TOKEN_QUOTED_NAME;
        words[token_index] =
            is_quoted ? "" : text_lower(arena, span_text(arena, tokens->text, token.span));
    }
    return words;
}

static int refuse_open_end(struct error *err, const struct tokens *tokens)
{
    size_t quote = tokens->list.count ? tokens->list.items[tokens->list.count - 1].span.start : 0;
    size_t comment =
        tokens->comments.count ? tokens->comments.items[tokens->comments.count - 1].start : 0;
    return error_set(
        err, "the parser refused the SQL: syntax error: the quote or comment on line %d never ends",
        text_line_of(tokens->text, quote > comment ? quote : comment));
}

int parse_statement(struct error *err, struct sql *sql, bool is_strict)
{
    const struct tokens *tokens = sql->tokens;
    if (tokens->ends_open)
        return refuse_open_end(err, tokens);
    ranges statements =
        range_split(sql->arena, tokens, (struct range){0, (int)tokens->list.count}, ";");
    if (statements.count != 1)
        return error_set(err, "it holds %zu statements, and not one SELECT", statements.count);
    struct parser parser = {.err = err,
                            .arena = sql->arena,
                            .sql = sql,
                            .syntax = sql->syntax,
                            .tokens = tokens->list.items,
                            .words = lower_words(sql->arena, tokens),
                            .end = (int)tokens->list.count,
                            .is_strict = is_strict};
    struct parser *p = &parser;
    check_brackets(p);
    while (take(p, ";"))
        continue;
    sql->root = parse_query(p);
    while (take(p, ";"))
        continue;
    if (p->at < p->end)
        parser_fail(p, "syntax error");
    return p->has_failed ? -1 : 0;
}
