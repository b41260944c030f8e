#include "spec/document.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/escape.h"
#include "lib/base/text.h"

const char *document_print(struct arena *arena, const struct spec *spec)
{
    struct buf out = buf_new(arena);
    buf_add(&out, spec->byte_order_mark);
    for (const struct line *line = spec->start.next; line; line = line->next) {
        buf_add(&out, line->text);
        buf_add(&out, line->ending);
    }
    return out.text;
}

struct line *document_insert(struct spec *spec, struct line *after, const char *text)
{
    struct line *line = NEW(spec->arena, struct line);
    *line =
        (struct line){.previous = after, .next = after->next, .text = text, .ending = spec->ending};
    *(after->next ? &after->next->previous : &spec->last) = line;
    after->next = line;
    if (!*after->ending)
        after->ending = spec->ending;
    return line;
}

void document_remove(struct spec *spec, struct line *line)
{
    line->previous->next = line->next;
    *(line->next ? &line->next->previous : &spec->last) = line->previous;
}

struct line *document_add_heading(struct spec *spec, struct line *before, const char *title)
{
    struct line *after = before ? before->previous : spec->last;
    if (!line_is_blank(after))
        after = document_insert(spec, after, "");
    struct line *heading = document_insert(spec, after, arena_printf(spec->arena, "## %s", title));
    heading->heading = 2;
    heading->top_level = true;
    if (before)
        document_insert(spec, heading, "");
    return heading;
}

const char *document_plain(struct arena *arena, const char *text)
{
    struct buf out = buf_new(arena);
    for (; *text; text++)
        if (!strchr("`*\"'\\", *text))
            buf_add_char(&out, (char)tolower((unsigned char)*text));
    return text_one_line(arena, out.text);
}

/* SQL should read as SQL here, so escape_markdown, which marks every * and <, is too strong. */
static bool needs_backslash(const char *text, const char *at)
{
    if (at == text && (strchr("#>", *at) || text_starts_with(at, "```") ||
                       text_starts_with(at, "~~~") || text_starts_with(at, "- ")))
        return true;
    if (*at == '<')
        return isalpha((unsigned char)at[1]) || (at[1] && strchr("/!?", at[1]));
    if (*at == '>')
        return at - text >= 2 && text_starts_with(at - 2, "--");
    return *at == '(' && at > text && at[-1] == ']';
}

const char *document_value(struct arena *arena, const char *text)
{
    const char *line = escape_terminal(arena, text_one_line(arena, text));
    struct buf out = buf_new(arena);
    size_t backslashes = 0;
    for (const char *at = line; *at; at++) {
        if (needs_backslash(line, at) && backslashes % 2 == 0)
            buf_add_char(&out, '\\');
        buf_add_char(&out, *at);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
    return out.text;
}

struct line *section_next(const struct line *heading, const struct line *line)
{
    struct line *next = line->next;
    bool ends = next && next->heading && (next->top_level || next->heading <= heading->heading);
    return ends ? NULL : next;
}

struct line *section_last_text(struct line *heading)
{
    struct line *last = heading;
    for (struct line *line = heading->next; line && !line->heading; line = line->next)
        if (!line_is_blank(line))
            last = line;
    return last;
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

bool line_is_blank(const struct line *line)
{
    return !*skip_blanks(line->text);
}

size_t line_indent(const struct line *line)
{
    size_t columns = 0;
    for (const char *at = line->text; *at == ' ' || *at == '\t'; at++)
        columns += *at == ' ' ? 1 : 4 - columns % 4;
    return columns;
}

const char *line_content(const struct line *line)
{
    const char *start = skip_blanks(line->text);
    size_t digits = strspn(start, DIGITS);
    const char *end = start;
    if (*start && strchr("-*+", *start))
        end = start + 1;
    else if (text_starts_with(start, "•"))
        end = start + strlen("•");
    else if (digits && digits < 10 && (start[digits] == '.' || start[digits] == ')'))
        end = start + digits + 1;
    return *end == ' ' || *end == '\t' ? skip_blanks(end) : start;
}

bool line_is_item(const struct line *line)
{
    const char *start = skip_blanks(line->text);
    bool is_rule = strlen(start) >= 5 && !start[strspn(start, "-* ")];
    return !line->verbatim && !is_rule && line_content(line) != start;
}

struct line *line_last_nested(struct line *line)
{
    size_t indent = line_indent(line);
    struct line *last = line;
    for (struct line *next = line->next; next && !next->heading; next = next->next) {
        if (!next->continues && line_is_blank(next))
            continue;
        if (!next->continues && line_indent(next) <= indent)
            break;
        last = next;
    }
    return last;
}

const char *line_next_marker(struct arena *arena, const struct line *item)
{
    const char *marker = skip_blanks(item->text);
    const char *content = line_content(item);
    size_t digits = strspn(marker, DIGITS);
    if (!digits)
        return arena_strndup(arena, item->text, (size_t)(content - item->text));
    return arena_printf(arena, "%.*s%ld%.*s", (int)(marker - item->text), item->text,
                        strtol(marker, NULL, 10) + 1, (int)(content - marker - digits),
                        marker + digits);
}
