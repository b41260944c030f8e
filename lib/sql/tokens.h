/* SQL cut into tokens, with brackets paired. */
#pragma once

#include <stdint.h>

#include "lib/base/vec.h"
#include "lib/sql/syntax.h"

/* Bytes [start, end). An empty span means "absent" or "not known". */
struct span {
    size_t start, end;
};

static inline bool span_known(struct span span)
{
    return span.end > span.start;
}

static inline bool span_holds(struct span outer, struct span inner)
{
    return outer.start <= inner.start && inner.end <= outer.end;
}

static inline const char *span_text(struct arena *arena, const char *text, struct span span)
{
    return arena_strndup(arena, text + span.start, span.end - span.start);
}

/* Makes `span` hold `other` too. Either may be empty. */
static inline void span_widen(struct span *span, struct span other)
{
    if (!span_known(other))
        return;
    if (!span_known(*span) || other.start < span->start)
        span->start = other.start;
    if (other.end > span->end)
        span->end = other.end;
}

enum token_kind {
    TOKEN_WORD,
    TOKEN_QUOTED_NAME,
    TOKEN_STRING,
    TOKEN_NUMBER,
    TOKEN_SYMBOL,
    TOKEN_OPEN,
    TOKEN_CLOSE,
};

struct token {
    enum token_kind kind;
    struct span span;
    int partner;   /* the other bracket of a pair; else the token itself */
    int enclosing; /* the bracket that it stands in, or -1 */
};

struct tokens {
    const char *text;
    const struct sql_syntax *syntax;
    VEC(struct token) list;
    VEC(struct span) comments;
    int depth;      /* of the deepest bracket */
    bool ends_open; /* within a quote or a block comment */
};

/* Tokens [first, end). */
struct range {
    int first, end;
};
typedef VEC(struct range) ranges;

/* Accepts any bytes. The copy in `text` has Unicode spaces and byte-order marks turned into as
 * many ASCII spaces. */
struct tokens *tokens_read_as(struct arena *arena, const struct sql_syntax *syntax,
                              const char *original);
/* The same by DuckDB's rules, for text of no known dialect. */
struct tokens *tokens_read(struct arena *arena, const char *original);
bool text_has_unicode_space(const char *text, struct span span);

/* The token that holds this byte, or else the next one. */
int tokens_at(const struct tokens *tokens, size_t offset);
/* Whether a token is this symbol, or this lower-case keyword and not a name (`t.end`, `as order`).
 * An index out of range is neither. */
bool token_is(const struct tokens *tokens, int index, const char *text);
bool token_among(const struct tokens *tokens, int index, const char *const *texts);
#define TOKEN_IS_ANY(tokens, index, ...)                                                           \
    token_among(tokens, index, (const char *const[]){__VA_ARGS__, NULL})
/* The next token at the same level: past the whole group, from an opening bracket. */
int token_after(const struct tokens *tokens, int index);
/* A name or a string without its quotes. */
const char *token_name(struct arena *arena, const struct tokens *tokens, int index);

struct span range_span(const struct tokens *tokens, struct range range);
struct range span_range(const struct tokens *tokens, struct span span);
struct range range_inside(const struct tokens *tokens, int open);
/* The first `text` at the range's own level, or -1. */
int range_find(const struct tokens *tokens, struct range range, const char *text);
/* The non-empty pieces between separators at the range's own level. CASE…END counts as a bracket,
 * and the AND of a BETWEEN separates nothing. */
ranges range_split(struct arena *arena, const struct tokens *tokens, struct range range,
                   const char *separator);

/* The tokens of a span with one space between them and bare words in lower case: equal for SQL
 * that differs only in layout, comments and keyword case. */
const char *tokens_canonical(struct arena *arena, const struct tokens *tokens, struct span span);
