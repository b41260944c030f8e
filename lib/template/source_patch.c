/* Carries patches from the compiled SQL to the Jinja source. */
#include <string.h>

#include "lib/base/text.h"
#include "lib/template/source_map_parts.h"

enum { INLINED_OUTPUT_LIMIT = 400 };

static const struct block *common_block(const struct block *left, const struct block *right)
{
    while (left && !block_holds(left, right))
        left = left->parent;
    return left;
}

static int anchor_patch(struct anchored *out, struct error *err, const struct source_map *map,
                        struct patch patch)
{
    bool inserts = !span_known(patch.span);
    size_t first = patch.span.start - (inserts && !patch.leads);
    *out = (struct anchored){patch, map_byte_at(map, first),
                             map_byte_at(map, inserts ? first : patch.span.end - 1), false};
    if (!out->first || !out->last || !out->first->certain || !out->last->certain)
        return error_set(err,
                         "the SQL to change cannot be traced to one place in the Jinja source");
    bool cuts_start = (!inserts || patch.leads) && map_tag_of(map, out->first) &&
                      map_output_of(map, out->first).start != patch.span.start;
    bool cuts_end = (!inserts || !patch.leads) && map_tag_of(map, out->last) &&
                    map_output_of(map, out->last).end != patch.span.end;
    out->within_tag = cuts_start || cuts_end;
    if (out->within_tag && out->first->first != out->last->first)
        return error_set(err, "the SQL to change is partly a macro's output");
    return 0;
}

static bool prints_relation(const struct sql *sql, struct span output)
{
    vec_each (query, &sql->queries)
        vec_each (table, &query->tables)
            if (table->path.count && span_holds(output, table->name_span) &&
                (!table->cte || table->cte->ephemeral))
                return true;
    return false;
}

/* Whether the tag is one call, whose arguments name no variable and call nothing. */
static bool has_constant_arguments(struct arena *arena, const struct piece *tag)
{
    if (!piece_is_call(arena, tag, tag->name))
        return false;
    const struct tokens *tokens = tokens_read(arena, tag->code + strlen(tag->name));
    for (int at = 0; at < (int)tokens->list.count; at++)
        if (tokens->list.items[at].kind == TOKEN_WORD && !token_is(tokens, at + 1, "=") &&
            !TOKEN_IS_ANY(tokens, at, "true", "false", "none"))
            return false;
    return !tokens->comments.count;
}

/* A tag's output may take its place only if it would be the same for every target and every run. */
static int require_fixed_output(struct error *err, struct arena *arena,
                                const struct source_map *map, const struct aligned_byte *byte)
{
    const struct piece *tag = map_tag_of(map, byte);
    struct span output = map_output_of(map, byte);
    if (map->is_fixed_macro && map->is_fixed_macro(map->macro_context, tag->name) &&
        has_constant_arguments(arena, tag) && !prints_relation(map->sql, output) &&
        output.end - output.start <= INLINED_OUTPUT_LIMIT)
        return 0;
    return error_set(err, "the SQL to change comes from `%s`, which cannot be written out here",
                     tag->name);
}

/* Replaces a tag by what it printed, with all the patches that fall in that. */
static int inline_tag(struct patch *out, struct error *err, struct arena *arena,
                      const struct source_map *map, const anchors *list,
                      const struct aligned_byte *byte)
{
    patches inside = {0};
    vec_each (anchor, list)
        if (anchor.within_tag && anchor.first->first == byte->first)
            vec_push(arena, &inside, anchor.patch);
    *out = (struct patch){
        .span = map_tag_of(map, byte)->span,
        .text = patches_apply(arena, map->sql->text, map_output_of(map, byte), &inside)};
    return require_fixed_output(err, arena, map, byte);
}

/* A replacement may drop a tag along with what it printed, but no branch, and may freeze nothing.
 */
static int check_replaced_jinja(struct error *err, struct arena *arena,
                                const struct source_map *map, const struct anchored *anchor)
{
    for (int at = anchor->first->piece; at < anchor->last->piece; at++) {
        const struct piece *piece = &map->alignment.pieces.items[at];
        if (piece->kind == PIECE_STATEMENT || text_starts_with(piece->code, "set "))
            return error_set(err, "the SQL to change holds a Jinja `%s`", piece->name);
    }
    const struct aligned_byte *bytes = map->alignment.bytes.items;
    for (const struct aligned_byte *byte = anchor->first; byte <= anchor->last;
         byte = bytes + byte->end)
        if (map_tag_of(map, byte) &&
            strstr(anchor->patch.text, sql_text(arena, map->sql, map_output_of(map, byte))) &&
            require_fixed_output(err, arena, map, byte) < 0)
            return -1;
    return 0;
}

static int place_patch(struct patch *out, struct error *err, struct arena *arena,
                       const struct source_map *map, const anchors *list, size_t index,
                       const struct block *target)
{
    const struct anchored *anchor = &list->items[index];
    *out = anchor->patch;
    if (!span_known(out->span) && !anchor->within_tag) {
        int rc = seam_find(&out->span.start, err, arena, map, list, index, target);
        out->span.end = out->span.start;
        return rc;
    }
    if (map->blocks[anchor->first->piece] != target || map->blocks[anchor->last->piece] != target)
        return error_set(err, "the SQL to change crosses the edge of a Jinja block");
    if (anchor->within_tag)
        return inline_tag(out, err, arena, map, list, anchor->first);
    out->span = (struct span){map_source_of(map, anchor->first).start,
                              map_source_of(map, anchor->last).end};
    return out->jinja ? 0 : check_replaced_jinja(err, arena, map, anchor);
}

static bool is_in_loop(const struct block *block)
{
    return block && (block->is_loop || is_in_loop(block->parent));
}

static int place_patches(patches *out, struct error *err, struct arena *arena,
                         const struct source_map *map, const anchors *list,
                         const struct block *target)
{
    if (is_in_loop(target))
        return error_set(err, "the SQL to change is written by a Jinja loop");
    *out = (patches){0};
    const struct piece *inlined = NULL;
    vec_each (anchor, list) {
        if (anchor.within_tag && inlined == map_tag_of(map, anchor.first))
            continue;
        inlined = anchor.within_tag ? map_tag_of(map, anchor.first) : inlined;
        struct patch patch;
        if (place_patch(&patch, err, arena, map, list, anchor_index, target) < 0)
            return -1;
        if (!names_hold_in_every_branch(arena, map, &anchor.patch, target))
            return error_set(err, MISFIT);
        /* Text that came from data or a macro must not become Jinja, which dbt would execute. */
        if (!patch.jinja &&
            (strstr(patch.text, "{{") || strstr(patch.text, "{%") || strstr(patch.text, "{#")))
            return error_set(err, "the new SQL would read as Jinja");
        patch.text = text_with_line_ends(arena, patch.jinja ? patch.jinja : patch.text,
                                         text_line_end(map->source));
        vec_push(arena, out, patch);
    }
    return 0;
}

int source_map_patches(patches *out, struct error *err, struct arena *arena,
                       const struct source_map *map, const patches *compiled,
                       const struct query *query)
{
    anchors list = {0};
    const struct block *shared = NULL;
    patches sorted = patches_sorted(arena, compiled);
    vec_each (patch, &sorted) {
        struct anchored anchor;
        if (anchor_patch(&anchor, err, map, patch) < 0)
            return -1;
        const struct block *block = map->blocks[anchor.first->piece];
        shared = patch_index ? common_block(shared, block) : block;
        vec_push(arena, &list, anchor);
    }
    const struct aligned_byte *start = query ? map_byte_at(map, query->body_span.start) : NULL;
    if (start && place_patches(out, err, arena, map, &list,
                               common_block(shared, map->blocks[start->piece])) == 0)
        return 0;
    return place_patches(out, err, arena, map, &list, shared);
}

const char *source_map_text(struct arena *arena, const struct source_map *map, struct span compiled)
{
    struct error ignored;
    struct anchored whole;
    if (!span_known(compiled) ||
        anchor_patch(&whole, &ignored, map, (struct patch){.span = compiled}) < 0 ||
        whole.within_tag || map->blocks[whole.first->piece] != map->blocks[whole.last->piece] ||
        is_in_loop(map->blocks[whole.first->piece]))
        return NULL;
    return span_text(arena, map->source, source_map_span(map, compiled));
}
