#include "orchestrator/llm/guards/regions.h"

#include <string.h>

#include "lib/base/text.h"
#include "lib/sql/patch.h"
#include "lib/template/template.h"

static bool is_plain_reference(struct arena *arena, const struct piece *piece, const char *text)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                  "0123456789_-.,='\" ";
    if (!piece_is_call(arena, piece, "ref") && !piece_is_call(arena, piece, "source"))
        return false;
    strings arguments;
    const char *inside = strchr(piece->code, '(') + 1;
    return text_ends_with(text, "}}") && text_equal(inside + strspn(inside, allowed), ")") &&
           piece_literal_arguments(&arguments, arena, piece);
}

static bool steers(const struct piece *piece, const char *text)
{
    return text_starts_with(text, "{%") || text_equal(piece->name, "raw") ||
           (piece->kind == PIECE_VALUE && text_mentions(piece->code, "config"));
}

regions regions_cut(struct arena *arena, const char *source)
{
    regions list = {0};
    struct region region = {0};
    int depth = 0;
    pieces all = template_read(arena, source);
    vec_each (piece, &all) {
        const char *text = patches_apply(arena, source, piece.span, NULL);
        if (!steers(&piece, text)) {
            if (piece.kind != PIECE_TEXT && !is_plain_reference(arena, &piece, text))
                vec_push(arena, &region.tags, text);
            continue;
        }
        region.span.end = piece.span.start;
        region.closing_tag = text;
        vec_push(arena, &list, region);
        if (piece.kind == PIECE_STATEMENT)
            depth +=
                TEXT_IS_ANY(piece.name, "if", "for") - TEXT_IS_ANY(piece.name, "endif", "endfor");
        region = (struct region){.span.start = piece.span.end, .is_conditional = depth > 0};
    }
    region.span.end = strlen(source);
    vec_push(arena, &list, region);
    return list;
}
