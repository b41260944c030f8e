/* The spec as a list of lines that can be edited in place and printed back, byte for byte. */
#pragma once

#include "lib/base/map.h"
#include "spec/spec.h"

struct line {
    struct line *previous, *next;
    const char *text;   /* without its ending */
    const char *ending; /* as in the file; "" on an unfinished last line */
    bool verbatim;      /* part of a code fence or a comment, so never a heading or a bullet */
    bool continues;     /* a later line of that fence or comment */
    int heading;        /* its level, or 0 */
    bool top_level;     /* a heading that ends the section above it, whatever their levels */
    const char *model;  /* the name in a "Model:" heading */
};

struct spec {
    struct arena *arena;
    const char *byte_order_mark, *ending;
    struct line start; /* holds no text; comes before the first line */
    struct line *last;
    struct map models, other_headings; /* heading lines, by plain title */
    struct line *build_order, *decisions;
};

/* Gives an empty document its title and version. */
void document_begin(struct spec *spec);
const char *document_print(struct arena *arena, const struct spec *spec);
/* Gives the new line. */
struct line *document_insert(struct spec *spec, struct line *after, const char *text);
void document_remove(struct spec *spec, struct line *line);
/* Adds "## <title>" above `before`, or at the end, with blank lines around it. */
struct line *document_add_heading(struct spec *spec, struct line *before, const char *title);

/* Lowercase and trimmed, without emphasis, quotes or backticks: the form in which names match. */
const char *document_plain(struct arena *arena, const char *text);
/* Untrusted text as a part of one line, where it can start no block, link or HTML. */
const char *document_value(struct arena *arena, const char *text);

/* The line after `line` in the section under `heading`, or NULL at the section's end. */
struct line *section_next(const struct line *heading, const struct line *line);
#define section_each(item, heading)                                                                \
    for (struct line *item = section_next(heading, heading); item;                                 \
         item = section_next(heading, item))
/* The last line with text before the next heading of any level; `heading` itself if none. */
struct line *section_last_text(struct line *heading);

bool line_is_blank(const struct line *line);
/* In columns. */
size_t line_indent(const struct line *line);
/* What follows the indent and the list marker. */
const char *line_content(const struct line *line);
bool line_is_item(const struct line *line);
/* The last of the lines that are nested under `line`; `line` itself if there are none. */
struct line *line_last_nested(struct line *line);
/* The indent and marker for the item that follows `item` in its list: "  * " or "4. ". */
const char *line_next_marker(struct arena *arena, const struct line *item);
