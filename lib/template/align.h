/* Lines compiled SQL up with the template that produced it. Private to the source map.
 *
 * The template is read as a pattern: text matches itself, white space aside; a value matches any
 * stretch with balanced brackets; `if` chooses and `for` repeats. It is matched twice, with values
 * as short and as long as they can be, and only what both readings agree on is edited. */
#pragma once

#include "lib/sql/tree.h"
#include "lib/template/template.h"

/* One byte of the compiled SQL that is not white space. */
struct aligned_byte {
    size_t offset;        /* in the compiled SQL */
    int piece;            /* that produced it; -1 when the template does not match */
    size_t source_offset; /* for a byte of text */
    size_t first, end;    /* the run of aligned bytes that this use of the piece produced */
    bool certain;         /* both readings agree */
};

struct alignment {
    pieces pieces;
    VEC(struct aligned_byte) bytes; /* without the CTEs that dbt injected */
};

struct alignment align_template(struct arena *arena, const char *source, const struct sql *sql);
