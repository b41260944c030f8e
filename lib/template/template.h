/* A model's source cut into text and Jinja tags. Nothing here evaluates Jinja. */
#pragma once

#include "lib/sql/tokens.h"

enum piece_kind {
    PIECE_TEXT,
    PIECE_VALUE,     /* {{ … }}, and blocks whose output we cannot follow: call, filter */
    PIECE_STATEMENT, /* {% … %} */
    PIECE_SILENT,    /* a comment, or a whole block that prints nothing: set, macro */
};

struct piece {
    enum piece_kind kind;
    struct span span;
    const char *code; /* within the tag's delimiters, trimmed */
    const char *name; /* the dotted name that the code starts with: "if", "ref", "dbt_utils.star" */
};
typedef VEC(struct piece) pieces;

/* Accepts any bytes; an unclosed tag runs to the end. */
pieces template_read(struct arena *arena, const char *source);
/* The code of every tag that Jinja runs, those within blocks too. */
strings template_codes(struct arena *arena, const char *source);
/* Just past the Jinja string whose opening quote is at `at`. */
const char *template_after_string(const char *at);

/* Whether the piece is one call and nothing else, such as `ref('a', v=2)`. */
bool piece_is_call(struct arena *arena, const struct piece *piece, const char *function);
/* The arguments of such a call when all are literals; a keyword one reads `v=2`. */
bool piece_literal_arguments(strings *arguments, struct arena *arena, const struct piece *piece);

/* The source with each value replaced by what `value_of` gives. NULL if that is NULL for one, or if
 * the source has statements. */
const char *template_render(struct arena *arena, const char *source,
                            const char *(*value_of)(void *context, const struct piece *piece),
                            void *context);
