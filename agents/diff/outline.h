/* A query as nested pieces that an edit adds, removes or changes whole: CTEs, branches, select
 * items, joins, conditions and clauses. Two outlines are merged into one, from which any mix of the
 * two versions can be written, in their own text. */
#pragma once

#include "lib/base/buf.h"
#include "lib/sql/tree.h"

enum outline_kind {
    OUTLINE_CTE,
    OUTLINE_BRANCH, /* a SELECT, alone or in a set operation */
    OUTLINE_SELECT, /* the keyword, with its DISTINCT */
    OUTLINE_ITEM,
    OUTLINE_JOIN, /* a table of the FROM clause, the first too, and its conditions */
    OUTLINE_TABLE,
    OUTLINE_ON,
    OUTLINE_WHERE,
    OUTLINE_GROUP,
    OUTLINE_HAVING,
    OUTLINE_WINDOW,
    OUTLINE_QUALIFY,
    OUTLINE_ORDER,
    OUTLINE_LIMIT,
};

typedef VEC(struct outline *) outlines;

struct outline {
    enum outline_kind kind;
    const struct sql *sql;
    struct span span, inner; /* `inner` is the place of its children */
    const char *name;        /* of a CTE, an item or a table; may be NULL */
    const char *set_operator;
    const char *words; /* its text without layout */
    bool is_inert;     /* its coming or going changes no rows */
    bool is_group_key; /* an item that does not aggregate, in a query that does */
    outlines children;
};

/* None for a query that cannot be taken apart. */
outlines outline_of(struct arena *arena, struct query *query);

/* Writes a list of pieces, with the keywords and separators between them. */
struct outline_writer {
    struct buf *out;
    const struct outline *last;
};
void outline_write_lead(struct outline_writer *writer, const struct outline *piece);

/* mix.c */

struct edit_part {
    const struct outline *sides[2]; /* one may be NULL */
    struct span place;              /* in the new version: what changed, or what precedes it */
    bool is_inert;
    bool is_tied; /* it comes and goes with another part, and is none of its own */
};

struct mix {
    struct arena *arena;
    VEC(struct edit_part) parts;
    VEC(struct mixed *) pieces;
};

/* It has no parts where either version cannot be taken apart. */
struct mix mix_of(struct arena *arena, const struct sql *before, const struct sql *after);

struct written {
    struct span span;
    size_t part;
};

struct mixed_text {
    const char *text;
    VEC(struct written) written; /* where the parts are in it */
};
/* The new version, with the old text for each part that `is_undone`. */
struct mixed_text mix_write(const struct mix *mix, const bool *is_undone);
