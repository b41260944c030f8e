/* Changes to a text, as spans. Wrap existing SQL with two insertions, never by replacing it, so
 * that the Jinja and comments within it stay. */
#pragma once

#include "lib/sql/tokens.h"

struct patch {
    struct span span;  /* empty for an insertion */
    const char *text;  /* NULL where the dialect cannot spell it */
    const char *jinja; /* what the source gets, where that differs from `text` */
    bool leads;        /* an insertion belongs to what follows it, and not to what precedes */
};
typedef VEC(struct patch) patches;

void patch_before(struct arena *arena, patches *list, struct span span, const char *text);
void patch_after(struct arena *arena, patches *list, struct span span, const char *text);
/* `text` has PATCH_HOLE once, in the place of what the span holds. */
#define PATCH_HOLE "_the_patched_text_"
void patch_around(struct arena *arena, patches *list, struct span span, const char *text);
void patch_replace(struct arena *arena, patches *list, struct span span, const char *text);

/* By position; those at one position stay in the order given. */
patches patches_sorted(struct arena *arena, const patches *list);
/* That span of `text`, with those of the patches applied that lie in it; NULL if one has no text.
 * `list` may be NULL. */
const char *patches_apply(struct arena *arena, const char *text, struct span span,
                          const patches *list);
