#include <ctype.h>
#include <string.h>

#include "lib/base/text.h"
#include "spec/edits.h"

/* Whether the item is about one of `models`, rather than only speaking of it. */
static bool item_lists(const struct line *item, const strings *models)
{
    const char *content = line_content(item);
    content += strspn(content, "`*[");
    vec_each (model, models) {
        size_t length = strlen(model);
        if (strncasecmp(content, model, length) == 0 && content[length] != '_' &&
            !isalnum((unsigned char)content[length]))
            return true;
    }
    return false;
}

static struct line *next_item(const struct spec *spec, struct line *after)
{
    struct line *line = after == spec->build_order ? after : line_last_nested(after);
    do
        line = section_next(spec->build_order, line);
    while (line && !line_is_item(line));
    return line;
}

static const char *own_marker(struct arena *arena, const struct line *item)
{
    return arena_strndup(arena, item->text, (size_t)(line_content(item) - item->text));
}

/* The new item takes the number of `item`, and those that counted on from there move up. */
static void insert_before(struct spec *spec, struct line *item, const char *model)
{
    struct arena *arena = spec->arena;
    const char *taken = own_marker(arena, item);
    document_insert(spec, item->previous, arena_printf(arena, "%s%s", taken, model));
    for (; item && text_equal(own_marker(arena, item), taken); item = next_item(spec, item)) {
        const char *next = line_next_marker(arena, item);
        if (text_equal(next, taken))
            break;
        item->text = arena_printf(arena, "%s%s", next, line_content(item));
        taken = next;
    }
}

void edit_append_item(struct spec *spec, struct line *heading, struct line *last_item,
                      const char *first_marker, const char *text)
{
    struct line *after = last_item ? line_last_nested(last_item) : section_last_text(heading);
    if (!last_item && after != heading)
        after = document_insert(spec, after, "");
    const char *marker = last_item ? line_next_marker(spec->arena, last_item) : first_marker;
    document_insert(spec, after, arena_printf(spec->arena, "%s%s", marker, text));
}

/* Above the first model's section, listing the other sections in the order of the file. */
static void start_build_order(struct spec *spec, const char *model)
{
    struct line *first = spec->start.next;
    while (first && !first->model)
        first = first->next;
    /* Under a "## Models" heading, ours would cut the deeper sections off from it. */
    while (first && first->heading != 1 && first->heading != 2 && first->previous != &spec->start)
        first = first->previous;
    bool is_title = first && first->heading == 1 && !first->model;
    struct line *before = is_title ? spec->decisions : first;

    struct line *last = spec->build_order = document_add_heading(spec, before, "Build Order");
    int number = 0;
    for (const struct line *line = spec->start.next; line; line = line->next)
        if (line->model && line != section_find(spec, model))
            last = document_insert(spec, last,
                                   arena_printf(spec->arena, "%d. %s", ++number, line->model));
}

void edit_build_order(struct spec *spec, const char *model, const strings *parents,
                      const strings *children)
{
    if (!spec->build_order)
        start_build_order(spec, model);
    section_each(line, spec->build_order) if (text_mentions(line->text, model)) return;

    struct line *last = NULL, *first_child = NULL;
    for (struct line *item = next_item(spec, spec->build_order); item;
         item = next_item(spec, item)) {
        if (item_lists(item, parents))
            first_child = NULL;
        else if (!first_child && item_lists(item, children))
            first_child = item;
        last = item;
    }
    if (first_child)
        insert_before(spec, first_child, model);
    else
        edit_append_item(spec, spec->build_order, last, "1. ", model);
}
