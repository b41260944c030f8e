/* The parser's cursor, and the parts of its grammar. Private to parser.c and parse_*.c.
 *
 * It descends recursively and never backtracks: brackets are paired beforehand, so it can look past
 * them. After the first error it sees no more tokens, and every function still gives a node. */
#pragma once

#include <string.h>

#include "lib/base/map.h"
#include "lib/sql/tree.h"

/* The SELECT being read. */
struct block {
    struct query *query;
    int first;          /* its first token */
    struct map windows; /* lower-case name → the token that opens its definition */
    bool has_found_windows;
};

struct parser {
    struct error *err;
    struct arena *arena;
    struct sql *sql;
    const struct sql_syntax *syntax;
    const struct token *tokens;
    const char **words; /* each token in lower case; "" for a string or a quoted name */
    int at, end;
    int depth;
    size_t reread; /* tokens read twice: named windows, and the operand of CASE x WHEN */
    struct block block;
    bool is_strict, has_failed;
};

/* The token `ahead` of the cursor, which may be negative; "" where there is none. */
static inline const char *word_at(const struct parser *p, int ahead)
{
    int at = p->at + ahead;
    return !p->has_failed && at >= 0 && at < p->end ? p->words[at] : "";
}

/* Past the end it is TOKEN_CLOSE. */
static inline enum token_kind kind_at(const struct parser *p, int ahead)
{
    int at = p->at + ahead;
    return !p->has_failed && at >= 0 && at < p->end ? p->tokens[at].kind : TOKEN_CLOSE;
}

static inline bool sees_at(const struct parser *p, int ahead, const char *word)
{
    const char *own = word_at(p, ahead);
    return *own == *word && strcmp(own, word) == 0;
}

static inline bool sees(const struct parser *p, const char *word)
{
    return sees_at(p, 0, word);
}

static inline bool sees_any(const struct parser *p, int ahead, const char *words)
{
    return words_find(words, word_at(p, ahead)) != NULL;
}

static inline bool take(struct parser *p, const char *word)
{
    return sees(p, word) && ++p->at;
}

static inline bool take_any(struct parser *p, const char *words)
{
    return sees_any(p, 0, words) && ++p->at;
}

static inline bool sees_pair(const struct parser *p, const char *first, const char *second)
{
    return sees(p, first) && sees_at(p, 1, second);
}

static inline bool take_pair(struct parser *p, const char *first, const char *second)
{
    return sees_pair(p, first, second) && (p->at += 2);
}

/* How far ahead the token after this one is, past the whole group from an opening bracket. */
static inline int ahead_after(const struct parser *p, int ahead)
{
    return kind_at(p, ahead) == TOKEN_OPEN ? p->tokens[p->at + ahead].partner + 1 - p->at
                                           : ahead + 1;
}

enum precedence {
    BINDS_NOTHING,
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_IS,
    BINDS_COMPARISON,
    BINDS_PREDICATE, /* BETWEEN, IN, LIKE */
    BINDS_OPERATOR,  /* || and any other */
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_POWER,
    BINDS_ZONE, /* AT TIME ZONE, COLLATE */
    BINDS_SIGN,
};

/* parser.c */
void parser_fail(struct parser *p, const char *problem);
void parser_need(struct parser *p, const char *word);
/* Each true parser_descend is matched by `p->depth--`. */
bool parser_descend(struct parser *p);
/* Moves the cursor to a stretch that it reads once more, and gives where it was. */
int parser_revisit(struct parser *p, int first, int end);
/* From a token up to the cursor. */
struct span parser_span(const struct parser *p, int first);
const char *parser_canonical(const struct parser *p, int first);
bool sees_name(const struct parser *p, int ahead); /* one that is not reserved */
bool sees_operand(const struct parser *p, int ahead);
bool sees_clause(const struct parser *p, int ahead); /* or the end of the query */
bool sees_query(const struct parser *p, int ahead);
bool sees_query_group(const struct parser *p, int ahead); /* a query in round brackets */
/* A comma that another item follows. */
bool take_comma(struct parser *p);
/* Any word, or a quoted name, as the warehouse folds it. */
const char *parse_name(struct parser *p);
strings parse_path(struct parser *p);
/* (a, b), where each may have a type. */
strings parse_names(struct parser *p);
struct expr *new_expr(struct parser *p, enum expr_kind kind, const char *name);
/* A node over up to two operands, from token `first` up to the cursor. */
struct expr *new_over(struct parser *p, enum expr_kind kind, const char *name, int first,
                      struct expr *left, struct expr *right);
struct expr *new_string(struct parser *p, const char *value, int first);
struct expr *finish_expr(struct parser *p, struct expr *expr, int first);
void keep_extra(struct parser *p, struct expr *expr);
/* Everything up to token `end`, as syntax that we do not know. */
struct expr *parse_opaque(struct parser *p, int end);

/* parse_query.c */
struct query *parse_query(struct parser *p);
struct query *parse_query_group(struct parser *p);
struct query *parse_values(struct parser *p);
struct query *new_star_query(struct parser *p, struct source *from, int first);

/* parse_select.c */
void parse_select(struct parser *p, struct query *query);
void parse_order_and_limit(struct parser *p, struct query *query);
void parse_order_keys(struct parser *p, exprs *keys);
/* With its alias. */
struct expr *parse_item(struct parser *p);
void parse_sample(struct parser *p);

/* parse_join.c */
struct source *parse_from(struct parser *p);
bool sees_join(const struct parser *p);

/* parse_source.c */
struct source *parse_table(struct parser *p);
struct source *parse_lateral_view(struct parser *p);
struct source *new_query_source(struct parser *p, struct query *query);
/* A SOURCE_OTHER over `input`, which may be NULL. */
struct source *new_other_source(struct parser *p, struct source *input);

/* parse_pivot.c */
struct source *parse_pivot(struct parser *p, struct source *input);
struct source *parse_pivot_statement(struct parser *p);

/* parse_expr.c */
struct expr *parse_expr(struct parser *p);
/* One whose operators all bind at least this tightly. */
struct expr *parse_operand(struct parser *p, enum precedence least);
/* Up to a closing bracket; it may be empty. */
void parse_exprs(struct parser *p, exprs *list);

/* parse_primary.c */
struct expr *parse_primary(struct parser *p);
struct expr *parse_subquery(struct parser *p, const char *name);

/* parse_literal.c. NULL, with the cursor unmoved, if there is none. */
struct expr *parse_literal(struct parser *p);

/* parse_star.c */
struct expr *parse_star(struct parser *p, strings qualifier, int first);
struct expr *parse_columns_star(struct parser *p);

/* parse_call.c. From the bracket; `receiver` (may be NULL) is the `x` of `(x).f()`. */
struct expr *parse_call(struct parser *p, strings path, struct expr *receiver, int first);
struct expr *parse_argument(struct parser *p, bool may_be_lambda);
struct expr *new_call(struct parser *p, const char *name);

/* parse_window.c */
void parse_over(struct parser *p, struct expr *window, bool ignores_nulls);
void parse_window_clause(struct parser *p);

/* parse_type.c */
const char *parse_type(struct parser *p);
