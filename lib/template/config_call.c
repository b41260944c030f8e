#include "lib/template/config_call.h"

#include <ctype.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/template/template.h"

static const char *skip_space(const char *at)
{
    while (isspace((unsigned char)*at))
        at++;
    return at;
}

/* The comma or the bracket that ends the argument. */
static const char *argument_end(const char *at, const char *limit)
{
    for (int depth = 0; at < limit && (depth || (*at != ',' && *at != ')'));) {
        depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
        at = *at == '\'' || *at == '"' ? template_after_string(at) : at + 1;
    }
    return at < limit ? at : limit;
}

static struct config_argument find_in_call(const char *source, struct span tag, const char *name)
{
    const char *limit = source + tag.end, *previous = NULL;
    for (const char *before = strchr(source + tag.start, '('); before < limit && *before != ')';) {
        const char *start = skip_space(before + 1), *after = argument_end(start, limit);
        const char *end = after;
        while (end > start && isspace((unsigned char)end[-1]))
            end--;
        if (text_starts_with(start, name) && *skip_space(start + strlen(name)) == '=') {
            const char *value = skip_space(skip_space(start + strlen(name)) + 1);
            const char *last = previous || *after != ',' ? end : skip_space(after + 1);
            return (struct config_argument){
                {(size_t)(start - source), (size_t)(end - source)},
                {(size_t)(value - source), (size_t)(end - source)},
                {(size_t)((previous ? previous : start) - source), (size_t)(last - source)}};
        }
        previous = end;
        before = after;
    }
    return (struct config_argument){0};
}

struct config_argument config_argument(struct arena *arena, const char *source, const char *name)
{
    struct config_argument found = {0};
    pieces list = template_read(arena, source);
    vec_each (piece, &list)
        if (!span_known(found.whole) && piece_is_call(arena, &piece, "config"))
            found = find_in_call(source, piece.span, name);
    return found;
}

bool config_set_names(struct arena *arena, patches *edits, const char *source, const char *name,
                      const strings *values)
{
    struct config_argument old = config_argument(arena, source, name),
                           first = config_argument(arena, source, "materialized");
    char quote = span_known(first.value) && source[first.value.start] == '"' ? '"' : '\'';
    struct buf list = buf_new(arena);
    vec_each (value, values) {
        if (strpbrk(value, "'\"\\{}%\r\n"))
            return false;
        buf_separate(&list, ", ");
        buf_printf(&list, "%c%s%c", quote, value, quote);
    }
    bool is_list = values->count > 1 || (span_known(old.value) && source[old.value.start] == '[');
    const char *text = is_list ? arena_printf(arena, "[%s]", list.text) : list.text;
    if (span_known(old.value)) {
        patch_replace(arena, edits, old.value, text);
    } else if (span_known(first.whole)) {
        size_t line = text_line_start(source, first.whole.start);
        bool has_own_line = skip_space(source + line) == source + first.whole.start;
        size_t name_end = first.whole.start + strlen("materialized");
        patch_after(
            arena, edits, first.whole,
            arena_printf(
                arena, ",%s%s%s%s%s", has_own_line ? text_line_end(source) : " ",
                has_own_line ? span_text(arena, source, (struct span){line, first.whole.start})
                             : "",
                name, span_text(arena, source, (struct span){name_end, first.value.start}), text));
    }
    return span_known(old.value) || span_known(first.whole);
}
