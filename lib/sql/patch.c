#include "lib/sql/patch.h"

#include <string.h>

#include "lib/base/buf.h"

void patch_before(struct arena *arena, patches *list, struct span span, const char *text)
{
    vec_push(arena, list, (struct patch){{span.start, span.start}, text, .leads = true});
}

void patch_after(struct arena *arena, patches *list, struct span span, const char *text)
{
    vec_push(arena, list, (struct patch){.span = {span.end, span.end}, .text = text});
}

void patch_around(struct arena *arena, patches *list, struct span span, const char *text)
{
    if (!text) {
        patch_replace(arena, list, span, NULL);
        return;
    }
    const char *hole = strstr(text, PATCH_HOLE), *rest = hole + strlen(PATCH_HOLE);
    if (hole > text)
        patch_before(arena, list, span, arena_strndup(arena, text, (size_t)(hole - text)));
    if (*rest)
        patch_after(arena, list, span, rest);
}

void patch_replace(struct arena *arena, patches *list, struct span span, const char *text)
{
    vec_push(arena, list, (struct patch){.span = span, .text = text});
}

static bool comes_after(struct span left, struct span right)
{
    return left.start > right.start || (left.start == right.start && left.end > right.end);
}

patches patches_sorted(struct arena *arena, const patches *list)
{
    patches sorted = {0};
    vec_each (patch, list) {
        vec_push(arena, &sorted, patch);
        size_t at = patch_index;
        for (; at && comes_after(sorted.items[at - 1].span, patch.span); at--)
            sorted.items[at] = sorted.items[at - 1];
        sorted.items[at] = patch;
    }
    return sorted;
}

const char *patches_apply(struct arena *arena, const char *text, struct span span,
                          const patches *list)
{
    struct buf out = buf_new(arena);
    patches sorted = list ? patches_sorted(arena, list) : (patches){0};
    size_t at = span.start;
    vec_each (patch, &sorted) {
        if (!span_holds((struct span){at, span.end}, patch.span))
            continue;
        if (!patch.text)
            return NULL;
        buf_add_bytes(&out, text + at, patch.span.start - at);
        buf_add(&out, patch.text);
        at = patch.span.end;
    }
    buf_add_bytes(&out, text + at, span.end - at);
    return out.text;
}
