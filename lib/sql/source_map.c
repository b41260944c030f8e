#include "lib/sql/source_map.h"

#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/sql/align.h"

enum { INLINED_OUTPUT_LIMIT = 400 };

/* One branch of an `if`, or the body of a `for`. */
struct block {
    const struct block *parent;
    struct span *whole; /* in the source, from the opening tag to the closing one */
    bool is_loop;
};

struct source_map {
    const char *source;
    const struct sql *sql;
    struct alignment alignment;
    const struct block **blocks; /* of each piece; NULL at the top */
};

static void find_blocks(struct source_map *map, struct arena *arena)
{
    const struct block *current = NULL;
    map->blocks = NEW_ARRAY(arena, const struct block *, map->alignment.pieces.count);
    vec_each (piece, &map->alignment.pieces) {
        const char *keyword = piece.kind == PIECE_STATEMENT ? piece.name : "";
        if (TEXT_IS_ANY(keyword, "if", "for")) {
            struct block *block = NEW(arena, struct block);
            *block = (struct block){current, NEW(arena, struct span), text_equal(keyword, "for")};
            *block->whole = piece.span;
            current = block;
        } else if (current && TEXT_IS_ANY(keyword, "elif", "else")) {
            struct block *block = NEW(arena, struct block);
            *block = *current;
            current = block;
        } else if (current && TEXT_IS_ANY(keyword, "endif", "endfor")) {
            current->whole->end = piece.span.end;
            current = current->parent;
        }
        map->blocks[piece_index] = current;
    }
}

struct source_map *source_map_new(struct arena *arena, const char *source, const struct sql *sql)
{
    struct source_map *map = NEW(arena, struct source_map);
    *map = (struct source_map){source, sql, align_template(arena, source, sql), NULL};
    find_blocks(map, arena);
    return map;
}

static const struct aligned_byte *byte_at(const struct source_map *map, size_t offset)
{
    size_t low = 0, high = map->alignment.bytes.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const struct aligned_byte *byte = &map->alignment.bytes.items[middle];
        if (byte->offset == offset)
            return byte->piece < 0 ? NULL : byte;
        if (byte->offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static const struct piece *tag_of(const struct source_map *map, const struct aligned_byte *byte)
{
    const struct piece *piece = byte ? &map->alignment.pieces.items[byte->piece] : NULL;
    return piece && piece->kind != PIECE_TEXT ? piece : NULL;
}

static struct span source_of(const struct source_map *map, const struct aligned_byte *byte)
{
    const struct piece *tag = tag_of(map, byte);
    return tag ? tag->span : (struct span){byte->source_offset, byte->source_offset + 1};
}

static struct span output_of(const struct source_map *map, const struct aligned_byte *byte)
{
    const struct aligned_byte *bytes = map->alignment.bytes.items;
    return (struct span){bytes[byte->first].offset, bytes[byte->end - 1].offset + 1};
}

struct span source_map_span(const struct source_map *map, struct span compiled)
{
    const struct aligned_byte *first = span_known(compiled) ? byte_at(map, compiled.start) : NULL;
    const struct aligned_byte *last = first ? byte_at(map, compiled.end - 1) : NULL;
    if (!first)
        return (struct span){0};
    struct span span = source_of(map, first);
    if (last && source_of(map, last).end > span.end)
        span.end = source_of(map, last).end;
    return span;
}

const struct piece *source_map_tag(const struct source_map *map, size_t offset)
{
    return tag_of(map, byte_at(map, offset));
}

struct span source_map_tag_output(const struct source_map *map, size_t offset)
{
    const struct aligned_byte *byte = byte_at(map, offset);
    return tag_of(map, byte) ? output_of(map, byte) : (struct span){0};
}

static bool block_holds(const struct block *outer, const struct block *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner == outer;
}

static const struct block *common_block(const struct block *left, const struct block *right)
{
    while (left && !block_holds(left, right))
        left = left->parent;
    return left;
}

/* A patch with the bytes that it is tied to. For an insertion they are one. */
struct anchored {
    struct patch patch;
    const struct aligned_byte *first, *last;
    bool within_tag; /* it changes part of what one tag printed */
};
typedef VEC(struct anchored) anchors;

static int anchor_patch(struct anchored *out, struct error *err, const struct source_map *map,
                        struct patch patch)
{
    bool inserts = !span_known(patch.span);
    size_t first = patch.span.start - (inserts && !patch.leads);
    *out = (struct anchored){patch, byte_at(map, first),
                             byte_at(map, inserts ? first : patch.span.end - 1), false};
    if (!out->first || !out->last || !out->first->certain || !out->last->certain)
        return error_set(err,
                         "the SQL to change cannot be traced to one place in the Jinja source");
    bool cuts_start = (!inserts || patch.leads) && tag_of(map, out->first) &&
                      output_of(map, out->first).start != patch.span.start;
    bool cuts_end = (!inserts || !patch.leads) && tag_of(map, out->last) &&
                    output_of(map, out->last).end != patch.span.end;
    out->within_tag = cuts_start || cuts_end;
    if (out->within_tag && out->first->first != out->last->first)
        return error_set(err, "the SQL to change is partly a macro's output");
    return 0;
}

/* Moves an insertion out of the blocks below `target`. It must be at the edge of each. */
static bool hoist(size_t *position, const struct source_map *map, const struct anchored *anchor,
                  const struct block *target)
{
    const struct aligned_byte *bytes = map->alignment.bytes.items;
    size_t index = (size_t)(anchor->first - bytes);
    bool leads = anchor->patch.leads;
    bool at_edge = leads ? index == 0 : index + 1 == map->alignment.bytes.count;
    for (const struct block *block = map->blocks[anchor->first->piece]; block != target;
         block = block->parent) {
        if (span_known(anchor->patch.span) || anchor->within_tag ||
            (!at_edge &&
             block_holds(block, map->blocks[bytes[leads ? index - 1 : index + 1].piece])))
            return false;
        *position = leads ? block->whole->start : block->whole->end;
    }
    return true;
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

/* Replaces a tag by what it printed, with all the patches that fall in that. */
static int inline_tag(struct patch *out, struct error *err, struct arena *arena,
                      const struct source_map *map, const anchors *list,
                      const struct aligned_byte *byte)
{
    const struct piece *tag = tag_of(map, byte);
    struct span output = output_of(map, byte);
    static const char *const settings[] = {"var", "env_var", "target", "this"};
    bool reads_setting = !strchr(tag->code, '(');
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        reads_setting |= text_mentions(tag->code, settings[i]);
    if (reads_setting || prints_relation(map->sql, output) ||
        output.end - output.start > INLINED_OUTPUT_LIMIT)
        return error_set(err, "the SQL to change comes from `%s`, which cannot be written out here",
                         tag->name);
    patches inside = {0};
    vec_each (anchor, list)
        if (anchor.within_tag && anchor.first->first == byte->first)
            vec_push(arena, &inside, anchor.patch);
    *out = (struct patch){.span = tag->span,
                          .text = patches_apply(arena, map->sql->text, output, &inside)};
    return 0;
}

static int place_patches(patches *out, struct error *err, struct arena *arena,
                         const struct source_map *map, const anchors *list,
                         const struct block *target)
{
    for (const struct block *block = target; block; block = block->parent)
        if (block->is_loop)
            return error_set(err, "the SQL to change is written by a Jinja loop");
    *out = (patches){0};
    const struct piece *inlined = NULL;
    vec_each (anchor, list) {
        struct patch patch = anchor.patch;
        bool inserts = !span_known(patch.span);
        patch.span =
            (struct span){source_of(map, anchor.first).start, source_of(map, anchor.last).end};
        size_t position = patch.leads ? patch.span.start : patch.span.end;
        if (!hoist(&position, map, &anchor, target) ||
            map->blocks[anchor.first->piece] != map->blocks[anchor.last->piece])
            return error_set(err, "the SQL to change crosses the edge of a Jinja block");
        if (inserts)
            patch.span = (struct span){position, position};
        if (anchor.within_tag && inlined == tag_of(map, anchor.first))
            continue;
        if (anchor.within_tag) {
            inlined = tag_of(map, anchor.first);
            if (inline_tag(&patch, err, arena, map, list, anchor.first) < 0)
                return -1;
        }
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
    const struct aligned_byte *start = query ? byte_at(map, query->body_span.start) : NULL;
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
        whole.within_tag || map->blocks[whole.first->piece] != map->blocks[whole.last->piece])
        return NULL;
    for (const struct block *block = map->blocks[whole.first->piece]; block; block = block->parent)
        if (block->is_loop)
            return NULL;
    return patches_apply(arena, map->source, source_map_span(map, compiled), NULL);
}
