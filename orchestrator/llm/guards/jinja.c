/* dbt executes Jinja, so an edit may add none but ref() and source(). The tags that steer
 * (statements, set and macro blocks, raw blocks, config) must all stay, in order. They cut the file
 * into regions, and any other tag may only move within its region, or go. */
#include <string.h>

#include "lib/base/text.h"
#include "orchestrator/llm/guards/draft.h"

struct region {
    struct span span;
    strings tags;
    const char *closing_tag; /* NULL for the last */
    bool is_conditional;
};
typedef VEC(struct region) regions;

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

static regions cut_regions(struct arena *arena, const char *source)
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

static bool take(strings *list, const char *text)
{
    vec_each (item, list) {
        if (text_equal(item, text)) {
            list->items[item_index] = NULL;
            return true;
        }
    }
    return false;
}

static int refuse_tag(struct error *err, struct arena *arena, const char *verb, const char *tag)
{
    return error_set(err, "it %s the Jinja %s; only ref() and source() may be added", verb,
                     text_shorten(arena, text_one_line(arena, tag), 100));
}

int guard_jinja(struct error *err, struct draft *draft)
{
    struct arena *arena = draft->arena;
    regions before = cut_regions(arena, draft->subject->source);
    regions after = cut_regions(arena, draft->source);
    vec_each (region, &after) { /* both end with no closing tag, so neither is overrun */
        struct region *old = &before.items[region_index];
        if (!text_equal(region.closing_tag, old->closing_tag))
            return old->closing_tag && after.count <= before.count
                       ? refuse_tag(err, arena, "changes", old->closing_tag)
                       : refuse_tag(err, arena, "adds",
                                    region.closing_tag ? region.closing_tag : "");
        vec_each (tag, &region.tags)
            if (!take(&old->tags, tag))
                return refuse_tag(err, arena, "adds", tag);
    }
    return 0;
}

static bool was_compiled(const struct draft *draft, const struct source_map *map, struct span span)
{
    vec_each (token, &draft->sql->tokens->list) {
        struct span origin = source_map_span(map, token.span);
        if (span_known(origin) && span_holds(span, origin))
            return true;
    }
    return false;
}

/* The other guards see only what was compiled. */
int guard_compiled_branches(struct error *err, struct draft *draft)
{
    struct arena *arena = draft->arena;
    const char *old_source = draft->subject->source;
    regions before = cut_regions(arena, old_source), after = cut_regions(arena, draft->source);
    const struct source_map *map = NULL;
    vec_each (region, &after) {
        if (!region.is_conditional ||
            text_equal(patches_apply(arena, draft->source, region.span, NULL),
                       patches_apply(arena, old_source, before.items[region_index].span, NULL)))
            continue;
        map = map ? map : source_map_new(arena, draft->source, draft->sql);
        if (!was_compiled(draft, map, region.span))
            return error_set(err, "it edits a Jinja branch that a full build on this target does "
                                  "not take, so the edit cannot be checked");
    }
    return 0;
}
