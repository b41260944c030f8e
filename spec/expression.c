/* Sets one `name = expression` among the Key expressions, and keeps the remarks around it. */
#include <string.h>

#include "lib/base/text.h"
#include "spec/edits.h"

static bool starts_remark(const char *start, const char *at)
{
    return text_starts_with(at, " -- ") || text_starts_with(at, " —") ||
           text_starts_with(at, " –") || text_starts_with(at, " <!--") ||
           (text_starts_with(at, " (") && at > start && at[-1] == ')');
}

/* The first comma, semicolon, backtick or remark that is outside brackets and quotes. */
static const char *expression_end(const char *start)
{
    int depth = 0;
    const char *at = start;
    for (; *at && *at != '`'; at++) {
        const char *closing = strchr("'\"", *at) ? strchr(at + 1, *at) : NULL;
        if (closing)
            at = closing;
        else if (strchr("([{", *at))
            depth++;
        else if (strchr(")]}", *at))
            depth--;
        else if (depth <= 0 && (strchr(",;", *at) || starts_remark(start, at)))
            break;
    }
    return at;
}

/* Where the expression starts, if `at` reads "name = ", with any emphasis or backticks. */
static const char *after_name(const char *at, const char *name)
{
    at += strspn(at, " \t`*\"");
    if (strncasecmp(at, name, strlen(name)) != 0)
        return NULL;
    at += strlen(name);
    at += strspn(at, " \t`*\"");
    if (*at != '=' && (*at != ':' || at[1] == ':'))
        return NULL;
    return at + 1 + strspn(at + 1, " \t`");
}

static const char *find_expression(const char *text, const char *name)
{
    for (const char *at = text; *at; at += *at != '\0') {
        const char *start = after_name(at, name);
        if (start)
            return start;
        at = expression_end(at);
    }
    return NULL;
}

/* The rest of an expression that was wrapped over several lines. */
static void remove_wrapped_lines(struct spec *spec, const struct bullet *bullet, struct line *line)
{
    bool is_last = line == bullet->last;
    while (!is_last && line != bullet->line) {
        struct line *next = line->next;
        if (line_is_blank(next) || line_is_item(next) || line_indent(next) <= line_indent(line) ||
            next->verbatim != line->verbatim)
            break;
        is_last = next == bullet->last;
        document_remove(spec, next);
    }
}

static void replace_expression(struct spec *spec, const struct bullet *bullet, struct line *line,
                               const char *start, const char *expression)
{
    size_t length = strlen(expression);
    if (strncmp(start, expression, length) == 0 && expression_end(start) <= start + length)
        return;
    const char *end = expression_end(start);
    if (!*end)
        remove_wrapped_lines(spec, bullet, line);
    while (end > start && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    const char *space = !*start && start[-1] != ' ' ? " " : "";
    line->text = arena_printf(spec->arena, "%.*s%s%s%s", (int)(start - line->text), line->text,
                              space, expression, end);
}

void edit_key_expression(struct spec *spec, struct line *heading, const char *name,
                         const char *expression)
{
    struct bullet bullet = bullet_ensure(spec, heading, SPEC_KEY_EXPRESSIONS);
    bullet_each(line, &bullet)
    {
        const char *start = find_expression(bullet_line_text(&bullet, line), name);
        if (start) {
            replace_expression(spec, &bullet, line, start, expression);
            return;
        }
    }
    if (bullet_is_empty(spec->arena, &bullet))
        bullet_set(spec, &bullet, "");
    bullet_add_item(spec, &bullet, arena_printf(spec->arena, "%s = %s", name, expression));
}
