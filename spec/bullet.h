/* A model's section, and the labelled bullets in it. */
#pragma once

#include "spec/document.h"

struct bullet {
    struct line *line, *last; /* the label's line, and the last one nested under it */
    size_t value_at;          /* where the text starts in the label's line */
};

#define bullet_each(item, bullet)                                                                  \
    for (struct line *item = (bullet)->line; item;                                                 \
         item = item == (bullet)->last ? NULL : item->next)

/* The heading of the model's section, or NULL. */
struct line *section_find(const struct spec *spec, const char *model);

/* `heading` may be NULL. */
bool bullet_find(struct bullet *bullet, struct arena *arena, struct line *heading,
                 const char *label);
/* Adds it if it is missing, in its usual place and in the style of its neighbours. */
struct bullet bullet_ensure(struct spec *spec, struct line *heading, const char *label);
/* The part of one of the bullet's lines that follows the label or the list marker. */
const char *bullet_line_text(const struct bullet *bullet, const struct line *line);
/* A line for each of its lines that has text. */
const char *bullet_text(struct arena *arena, const struct bullet *bullet);
/* Whether it says nothing: "", "none", "TBD". */
bool bullet_is_empty(struct arena *arena, const struct bullet *bullet);

/* These take text that has been through document_value. */

/* Replaces all of the bullet's text with `value`, on the label's line. */
void bullet_set(struct spec *spec, struct bullet *bullet, const char *value);
void bullet_add_item(struct spec *spec, struct bullet *bullet, const char *value);
