/* Matches the pieces of two outlines, and writes any mix of them. */
#include <stdint.h>

#include "agents/diff/outline.h"
#include "lib/base/text.h"

enum { OLD, NOW };
#define NO_PART SIZE_MAX

typedef VEC(struct mixed *) mixed_list;

struct mixed {
    const struct outline *sides[2], *either;
    size_t part;         /* of its own text, or of all of it where it has no children */
    mixed_list children; /* where both sides have some, and they differ */
};

/* From the surest sign that two pieces are one to the least sure. */
enum likeness { SAME_WORDS, SAME_NAME, SAME_KIND };

static bool are_alike(const struct outline *old, const struct outline *now, enum likeness likeness)
{
    if (old->kind != now->kind)
        return false;
    if (likeness == SAME_WORDS)
        return text_equal(old->words, now->words);
    if (likeness == SAME_NAME)
        return old->name && text_equal_nocase(old->name, now->name);
    return old->kind != OUTLINE_ITEM || (!old->name && !now->name);
}

/* For each new piece, the index of its old self, or NO_PART. */
static size_t *match(struct arena *arena, const outlines *olds, const outlines *nows)
{
    size_t *partners = NEW_ARRAY(arena, size_t, nows->count);
    bool *is_taken = NEW_ARRAY(arena, bool, olds->count);
    for (size_t i = 0; i < nows->count; i++)
        partners[i] = NO_PART;
    for (enum likeness likeness = SAME_WORDS; likeness <= SAME_KIND; likeness++)
        vec_each (now, nows)
            for (size_t i = 0; partners[now_index] == NO_PART && i < olds->count; i++)
                if (!is_taken[i] && are_alike(olds->items[i], now, likeness))
                    is_taken[partners[now_index] = i] = true;
    return partners;
}

/* The first token of `now` in which it differs. */
static struct span first_difference(struct arena *arena, const struct outline *old,
                                    const struct outline *now)
{
    const struct tokens *theirs = old->sql->tokens, *ours = now->sql->tokens;
    struct range left = span_range(theirs, old->span), right = span_range(ours, now->span);
    for (; left.first < left.end && right.first + 1 < right.end; left.first++, right.first++)
        if (!text_equal(tokens_canonical(arena, theirs, theirs->list.items[left.first].span),
                        tokens_canonical(arena, ours, ours->list.items[right.first].span)))
            break;
    return ours->list.items[right.first].span;
}

static const char *own_words(struct arena *arena, const struct outline *piece)
{
    const struct tokens *tokens = piece->sql->tokens;
    return arena_printf(
        arena, "%s %s",
        tokens_canonical(arena, tokens, (struct span){piece->span.start, piece->inner.start}),
        tokens_canonical(arena, tokens, (struct span){piece->inner.end, piece->span.end}));
}

static mixed_list merge(struct mix *mix, const outlines *olds, const outlines *nows);

static struct mixed *merge_piece(struct mix *mix, const struct outline *old,
                                 const struct outline *now, struct span before)
{
    struct arena *arena = mix->arena;
    struct mixed *piece = NEW(arena, struct mixed);
    *piece = (struct mixed){{old, now}, now ? now : old, .part = NO_PART};
    bool is_nested = old && now && old->children.count && now->children.count;
    bool is_same = old && now && text_equal(old->words, now->words);
    if (is_nested && !is_same) {
        piece->children = merge(mix, &old->children, &now->children);
        is_same = text_equal(own_words(arena, old), own_words(arena, now));
    }
    if (old && now && old->set_operator && now->set_operator)
        is_same &= text_equal(old->set_operator, now->set_operator);
    if (is_same)
        return piece;
    piece->part = mix->parts.count;
    vec_push(
        arena, &mix->parts,
        (struct edit_part){{old, now},
                           !now  ? before
                           : old ? first_difference(arena, old, now)
                                 : now->span,
                           piece->either->is_inert && (!old || !now || now->kind != OUTLINE_ITEM),
                           false});
    return piece;
}

/* A GROUP BY and the items that it names cannot change apart. */
static void tie_group_keys(struct mix *mix, const mixed_list *list)
{
    size_t grouping = NO_PART;
    vec_each (piece, list)
        if (piece->either->kind == OUTLINE_GROUP)
            grouping = piece->part;
    vec_each (piece, list) {
        if (grouping == NO_PART || (piece->sides[OLD] && piece->sides[NOW]) ||
            !piece->either->is_group_key)
            continue;
        mix->parts.items[piece->part].is_tied = true;
        piece->part = grouping;
    }
}

/* In the new order. A piece that is gone follows those of its kind that it followed. */
static mixed_list merge(struct mix *mix, const outlines *olds, const outlines *nows)
{
    const size_t *partners = match(mix->arena, olds, nows);
    bool *is_kept = NEW_ARRAY(mix->arena, bool, olds->count);
    for (size_t i = 0; i < nows->count; i++)
        if (partners[i] != NO_PART)
            is_kept[partners[i]] = true;
    mixed_list list = {0};
    size_t gone = 0;
    struct span beside = nows->items[0]->span;
    for (size_t i = 0; i <= nows->count; i++) {
        const struct outline *now = i < nows->count ? nows->items[i] : NULL;
        size_t partner = now ? partners[i] : NO_PART;
        for (; gone < olds->count; gone++) {
            const struct outline *old = olds->items[gone];
            if (is_kept[gone])
                continue;
            if (now && old->kind >= now->kind && (partner == NO_PART || gone > partner))
                break;
            vec_push(mix->arena, &list,
                     merge_piece(mix, old, NULL, (struct span){beside.end - 1, beside.end}));
        }
        if (!now)
            break;
        beside = now->span;
        vec_push(mix->arena, &list,
                 merge_piece(mix, partner == NO_PART ? NULL : olds->items[partner], now, beside));
    }
    tie_group_keys(mix, &list);
    return list;
}

struct mix mix_of(struct arena *arena, const struct sql *before, const struct sql *after)
{
    struct mix mix = {.arena = arena};
    outlines olds = outline_of(arena, before->root), nows = outline_of(arena, after->root);
    if (!olds.count || !nows.count)
        return mix;
    mixed_list list = merge(&mix, &olds, &nows);
    vec_push_all(arena, &mix.pieces, &list);
    return mix;
}

static void write_pieces(struct mixed_text *result, struct buf *out, struct mixed *const *list,
                         size_t count, const bool *is_undone)
{
    struct outline_writer writer = {out, NULL};
    for (size_t i = 0; i < count; i++) {
        const struct mixed *piece = list[i];
        const struct outline *side =
            piece->sides[piece->part == NO_PART || !is_undone[piece->part]];
        if (!side)
            continue;
        outline_write_lead(&writer, side);
        size_t start = out->length;
        struct span head = side->span;
        head.end = piece->children.count ? side->inner.start : head.end;
        buf_add(out, sql_text(out->arena, side->sql, head));
        if (piece->children.count) {
            write_pieces(result, out, piece->children.items, piece->children.count, is_undone);
            buf_printf(
                out, "\n%s",
                sql_text(out->arena, side->sql, (struct span){side->inner.end, side->span.end}));
        }
        if (piece->part != NO_PART && !piece->children.count)
            vec_push(out->arena, &result->written,
                     (struct written){{start, out->length}, piece->part});
    }
}

struct mixed_text mix_write(const struct mix *mix, const bool *is_undone)
{
    struct buf out = buf_new(mix->arena);
    struct mixed_text result = {0};
    write_pieces(&result, &out, mix->pieces.items, mix->pieces.count, is_undone);
    result.text = out.text;
    return result;
}
