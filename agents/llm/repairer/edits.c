#include "agents/llm/repairer/edits.h"

#include <ctype.h>
#include <string.h>

#include "lib/base/text.h"

/* LLMs often restate a whole statement. Cutting at spaces keeps words and characters whole. */
static struct patch narrow(struct arena *arena, size_t start, const char *old, const char *new)
{
    size_t old_length = strlen(old), new_length = strlen(new), head = 0, tail = 0;
    for (size_t i = 0; old[i] && old[i] == new[i]; i++)
        head = isspace((unsigned char)old[i]) && old[i] != '\r' ? i + 1 : head;
    for (size_t i = 1; i + head <= old_length && i + head <= new_length; i++) {
        const char *at = old + old_length - i;
        if (*at != new[new_length - i])
            break;
        tail = isspace((unsigned char)*at) ? i : tail;
    }
    return (struct patch){.span = {start + head, start + old_length - tail},
                          .text = arena_strndup(arena, new + head, new_length - head - tail)};
}

/* LLMs also give one edit twice, quoted from the source and from an error message. */
static void add_once(struct arena *arena, patches *list, struct patch patch)
{
    vec_each (other, list)
        if (other.span.start == patch.span.start && other.span.end == patch.span.end &&
            text_equal(other.text, patch.text))
            return;
    vec_push(arena, list, patch);
}

int edits_locate(patches *out, struct error *err, struct arena *arena, const char *source,
                 const cJSON *edits)
{
    const char *line_end = text_line_end(source);
    patches found = {0};
    json_each (edit, edits) {
        const char *old = json_text_or(edit, "old", "");
        const char *new = text_with_line_ends(arena, json_text_or(edit, "new", ""), line_end);
        if (!strstr(source, old) || old[0] == '\n')
            old = text_with_line_ends(arena, old, line_end);
        if (!strstr(source, old)) { /* the context may be quoted from the compiled SQL */
            struct patch change = narrow(arena, 0, old, new);
            const char *changed = patches_apply(arena, old, change.span, NULL);
            if (changed[0] && text_mentions(source, changed)) {
                old = changed;
                new = change.text;
            }
        }
        const char *at = old[0] ? strstr(source, old) : NULL;
        if (!at || strstr(at + 1, old)) {
            error_set(err, "the text \"%s\" %s the model's source", text_shorten(arena, old, 80),
                      at ? "occurs more than once in" : "is not in");
            return error_hint(err, "Copy `old` exactly from <source>, with its Jinja, and with "
                                   "enough around it to occur once.");
        }
        if (!text_equal(old, new))
            add_once(arena, &found, narrow(arena, (size_t)(at - source), old, new));
    }
    *out = patches_sorted(arena, &found);
    for (size_t i = 1; i < out->count; i++)
        if (out->items[i].span.start < out->items[i - 1].span.end)
            return error_set(err, "two of the edits overlap");
    return 0;
}
