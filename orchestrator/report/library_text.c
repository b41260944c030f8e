#include "orchestrator/report/library_text.h"

static const char *foundations(struct arena *arena, const cJSON *block)
{
    strings parents = json_strings(arena, json_get(block, "stands_on"));
    strings unproved = json_strings(arena, json_get(block, "unproved")), shown = {0};
    vec_each (parent, &parents)
        vec_push(arena, &shown,
                 strings_has(&unproved, parent) ? arena_printf(arena, "%s (unproved)", parent)
                                                : parent);
    return shown.count ? strings_join(arena, &shown, ", ") : "nothing";
}

void library_write_text(struct pen pen, const cJSON *project)
{
    struct arena *arena = pen.out->arena;
    const cJSON *blocks = json_get(project, "library");
    if (!blocks)
        return;
    pen_gap(pen);
    pen_line(pen, INK_BOLD, "Library: %zu verified", json_count(blocks));
    json_each (block, blocks) {
        strings proofs = json_strings(arena, json_get(block, "proved_by"));
        struct pen inner = pen_indented(pen, 2);
        pen_put(inner, INK_GREEN, "%s", json_text_or(block, "model", ""));
        pen_line(inner, INK_FAINT, "  proved %s by %s", json_text_or(block, "proved_at", ""),
                 strings_join(arena, &proofs, ", "));
        pen_line(pen_indented(pen, 4), INK_PLAIN, "stands on %s", foundations(arena, block));
    }
}
