#include "lib/template/source_map.h"

#include "lib/base/text.h"
#include "lib/template/source_map_parts.h"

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
    *map = (struct source_map){
        .source = source, .sql = sql, .alignment = align_template(arena, source, sql)};
    find_blocks(map, arena);
    return map;
}

void source_map_trust_macros(struct source_map *map, macro_test *is_fixed, const void *context)
{
    map->is_fixed_macro = is_fixed;
    map->macro_context = context;
}

const struct aligned_byte *map_byte_at(const struct source_map *map, size_t offset)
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

const struct piece *map_tag_of(const struct source_map *map, const struct aligned_byte *byte)
{
    const struct piece *piece = byte ? &map->alignment.pieces.items[byte->piece] : NULL;
    return piece && piece->kind != PIECE_TEXT ? piece : NULL;
}

struct span map_source_of(const struct source_map *map, const struct aligned_byte *byte)
{
    const struct piece *tag = map_tag_of(map, byte);
    return tag ? tag->span : (struct span){byte->source_offset, byte->source_offset + 1};
}

struct span map_output_of(const struct source_map *map, const struct aligned_byte *byte)
{
    const struct aligned_byte *bytes = map->alignment.bytes.items;
    return (struct span){bytes[byte->first].offset, bytes[byte->end - 1].offset + 1};
}

struct span source_map_span(const struct source_map *map, struct span compiled)
{
    const struct aligned_byte *first =
        span_known(compiled) ? map_byte_at(map, compiled.start) : NULL;
    const struct aligned_byte *last = first ? map_byte_at(map, compiled.end - 1) : NULL;
    if (!first)
        return (struct span){0};
    struct span span = map_source_of(map, first);
    if (last && map_source_of(map, last).end > span.end)
        span.end = map_source_of(map, last).end;
    return span;
}

const struct piece *source_map_tag(const struct source_map *map, size_t offset)
{
    return map_tag_of(map, map_byte_at(map, offset));
}

bool block_holds(const struct block *outer, const struct block *inner)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner == outer;
}

const struct block *map_block_at(const struct source_map *map, size_t offset)
{
    const struct aligned_byte *byte = map_byte_at(map, offset);
    return byte ? map->blocks[byte->piece] : NULL;
}
