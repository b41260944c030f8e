#include "spec/bullet.h"

#include <ctype.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"

#define LONGEST_LABEL 60

/* In the order of a section, each with the other names that people give it. */
static const char *const *const known_labels[] = {
    (const char *const[]){SPEC_SOURCE, "sources", NULL},
    (const char *const[]){SPEC_DRIVING_TABLE, NULL},
    (const char *const[]){SPEC_JOINS, "join", NULL},
    (const char *const[]){SPEC_KEY_EXPRESSIONS, "key expression", NULL},
    (const char *const[]){SPEC_FILTERS, "filter", NULL},
    (const char *const[]){SPEC_EXPECTED_GRAIN, "grain", NULL},
    (const char *const[]){SPEC_EXPECTED_ROWS, "expected row count", "expected rowcount", NULL},
};
#define UNKNOWN_LABEL COUNT_OF(known_labels)

static size_t label_rank(const char *label)
{
    size_t rank = 0;
    while (rank < UNKNOWN_LABEL && !text_among(label, known_labels[rank]))
        rank++;
    return rank;
}

static const char *plain_label(struct arena *arena, const char *text, size_t length)
{
    char *label = arena_strndup(arena, text, length);
    for (char *at = label; (at = strchr(at, '_'));)
        *at = ' ';
    return document_plain(arena, label);
}

/* The label of "- **Joins:** none", or NULL. */
static const char *read_label(size_t *value_at, struct arena *arena, const struct line *line)
{
    const char *content = line_content(line);
    size_t length = strcspn(content, ":");
    if (line->verbatim || line->heading || !content[length] || length > LONGEST_LABEL)
        return NULL;
    const char *value = content + length + 1;
    size_t emphasis = strspn(content, "*_`");
    if (emphasis && strncmp(value, content, emphasis) == 0)
        value += emphasis;
    *value_at = (size_t)(value + strspn(value, " \t") - line->text);
    return plain_label(arena, content, length);
}

static bool has_known_label(struct arena *arena, const struct line *line)
{
    size_t value_at;
    return label_rank(read_label(&value_at, arena, line)) != UNKNOWN_LABEL;
}

/* A bare label also owns the code block after it or, outside a list, the list after it. */
static struct line *last_line(struct arena *arena, struct line *line, size_t value_at)
{
    struct line *last = line_last_nested(line);
    if (line->text[value_at])
        return last;
    for (struct line *next = last->next; next && !next->heading; next = next->next) {
        bool is_code = next->verbatim && last == line && *line_content(next) != '<';
        if (is_code || (!line_is_item(line) && line_is_item(next) && !has_known_label(arena, next)))
            next = last = line_last_nested(next);
        else if (!line_is_blank(next))
            break;
    }
    return last;
}

/* Steps `bullet` to the section's next one, and gives its label; NULL after the last. */
static const char *next_bullet(struct bullet *bullet, struct arena *arena, struct line *heading)
{
    struct line *line = bullet->last ? bullet->last : heading;
    while ((line = section_next(heading, line))) {
        size_t value_at;
        const char *label = read_label(&value_at, arena, line);
        if (label && (line_is_item(line) || label_rank(label) != UNKNOWN_LABEL)) {
            *bullet = (struct bullet){line, last_line(arena, line, value_at), value_at};
            return label;
        }
    }
    return NULL;
}

struct line *section_find(const struct spec *spec, const char *model)
{
    const char *key = document_plain(spec->arena, document_value(spec->arena, model));
    struct line *heading = map_get(&spec->models, key);
    if (heading)
        return heading;

    /* A heading that is only the name counts when our bullets come directly under it. */
    heading = map_get(&spec->other_headings, key);
    for (struct line *line = heading ? heading->next : NULL; line && !line->heading;
         line = line->next)
        if (has_known_label(spec->arena, line))
            return heading;
    return NULL;
}

bool bullet_find(struct bullet *bullet, struct arena *arena, struct line *heading,
                 const char *label)
{
    const char *wanted = plain_label(arena, label, strlen(label));
    size_t rank = label_rank(wanted);
    *bullet = (struct bullet){0};
    for (const char *found; heading && (found = next_bullet(bullet, arena, heading));)
        if (rank == UNKNOWN_LABEL ? text_equal(found, wanted) : label_rank(found) == rank)
            return true;
    return false;
}

/* "- Joins:", with the marker and emphasis of `sibling`. */
static const char *label_like(struct arena *arena, const struct bullet *sibling, const char *label)
{
    const struct line *line = sibling->line;
    if (!line || !line_is_item(line))
        return arena_printf(arena, "- %s:", label);
    const char *content = line_content(line);
    const char *emphasis = arena_strndup(arena, content, strspn(content, "*_`"));
    bool colon_inside = *emphasis && strchr(content, ':')[1] == *emphasis;
    return arena_printf(arena,
                        colon_inside ? "%s%s%s:%s" : "%s%s%s%s:", line_next_marker(arena, line),
                        emphasis, label, emphasis);
}

struct bullet bullet_ensure(struct spec *spec, struct line *heading, const char *label)
{
    struct bullet bullet;
    if (bullet_find(&bullet, spec->arena, heading, label))
        return bullet;

    size_t rank = label_rank(label);
    struct bullet sibling = {0};
    struct line *after = section_last_text(heading);
    bullet = (struct bullet){0};
    for (const char *found; (found = next_bullet(&bullet, spec->arena, heading));) {
        if (label_rank(found) == UNKNOWN_LABEL)
            continue;
        if (label_rank(found) <= rank)
            after = bullet.last;
        else if (!sibling.line)
            after = bullet.line->previous;
        if (label_rank(found) <= rank || !sibling.line)
            sibling = bullet;
    }
    label = rank == UNKNOWN_LABEL ? label : known_labels[rank][0];
    struct line *line = document_insert(spec, after, label_like(spec->arena, &sibling, label));
    return (struct bullet){line, line, strlen(line->text)};
}

const char *bullet_line_text(const struct bullet *bullet, const struct line *line)
{
    return line == bullet->line ? line->text + bullet->value_at : line_content(line);
}

const char *bullet_text(struct arena *arena, const struct bullet *bullet)
{
    struct buf out = buf_new(arena);
    bullet_each(line, bullet)
    {
        const char *text = text_trim(arena, bullet_line_text(bullet, line));
        bool is_fence = text_starts_with(text, "```") || text_starts_with(text, "~~~");
        if (*text && !is_fence) {
            buf_separate(&out, "\n");
            buf_add(&out, text);
        }
    }
    return out.text;
}

bool bullet_is_empty(struct arena *arena, const struct bullet *bullet)
{
    return TEXT_IS_ANY(document_plain(arena, bullet_text(arena, bullet)), "", "none", "none.",
                       "(none)", "_none_", "n/a", "-", "—", "?", "tbd", "todo", "unknown");
}

void bullet_set(struct spec *spec, struct bullet *bullet, const char *value)
{
    while (bullet->last != bullet->line) {
        document_remove(spec, bullet->last);
        bullet->last = bullet->last->previous;
    }
    const char *label = bullet->line->text;
    size_t length = bullet->value_at;
    while (!*value && isblank((unsigned char)label[length - 1]))
        length--;
    const char *space = *value && !isblank((unsigned char)label[length - 1]) ? " " : "";
    bullet->line->text = arena_printf(spec->arena, "%.*s%s%s", (int)length, label, space, value);
    bullet->value_at = length + strlen(space);
}

/* The marker for one more item: like the last, or else under the label's first letter. */
static const char *item_marker(struct arena *arena, const struct bullet *bullet)
{
    const struct line *last_item = NULL;
    bullet_each(line, bullet) if (line != bullet->line && line_is_item(line) &&
                                  (!last_item || line_indent(line) <= line_indent(last_item)))
        last_item = line;
    if (last_item)
        return line_next_marker(arena, last_item);

    const struct line *label = bullet->line;
    const char *marker = label->text + strspn(label->text, " \t");
    size_t width = line_is_item(label) ? (size_t)(line_content(label) - marker) : 2;
    int sign = line_is_item(label) && strchr("*+", *marker) ? *marker : '-';
    return arena_printf(arena, "%*s%c ", (int)(line_indent(label) + width), "", sign);
}

void bullet_add_item(struct spec *spec, struct bullet *bullet, const char *value)
{
    const char *text = arena_printf(spec->arena, "%s%s", item_marker(spec->arena, bullet), value);
    bullet->last = document_insert(spec, bullet->last, text);
}
