/* What the files of the source map share. Private to lib/sql. */
#pragma once

#include "lib/template/align.h"
#include "lib/template/source_map.h"

#define MISFIT "the new SQL would not fit when Jinja takes another branch"

/* One branch of an `if`, or the body of a `for`. */
struct block {
    const struct block *parent;
    struct span *whole; /* in the source, from the opening tag to the closing one */
    bool is_loop;
};

struct source_map {
    const char *source;
    const struct sql *sql;
    struct alignment alignment;
    const struct block **blocks; /* of each piece; NULL at the top */
    macro_test *is_fixed_macro;
    const void *macro_context;
};

/* A patch with the bytes that it is tied to. For an insertion they are one. */
struct anchored {
    struct patch patch;
    const struct aligned_byte *first, *last;
    bool within_tag; /* it changes part of what one tag printed */
};
typedef VEC(struct anchored) anchors;

/* source_map.c. Offsets are in the compiled SQL. NULL for white space, or if unknown. */
const struct aligned_byte *map_byte_at(const struct source_map *map, size_t offset);
const struct block *map_block_at(const struct source_map *map, size_t offset);
const struct piece *map_tag_of(const struct source_map *map, const struct aligned_byte *byte);
struct span map_source_of(const struct source_map *map, const struct aligned_byte *byte);
/* All that the byte's piece printed there. */
struct span map_output_of(const struct source_map *map, const struct aligned_byte *byte);
/* Every block holds itself, and NULL holds them all. */
bool block_holds(const struct block *outer, const struct block *inner);

/* source_seam.c. Where in the source the insertion `list->items[index]` goes, directly in `target`,
 * so that it is sound whichever branches Jinja takes. */
int seam_find(size_t *position, struct error *err, struct arena *arena,
              const struct source_map *map, const anchors *list, size_t index,
              const struct block *target);

/* source_names.c. Whether each table and column that the patch names is there, and only once,
 * whichever branches Jinja takes around `target`. */
bool names_hold_in_every_branch(struct arena *arena, const struct source_map *map,
                                const struct patch *patch, const struct block *target);
