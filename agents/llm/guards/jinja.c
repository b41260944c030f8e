/* dbt executes Jinja, so an edit may add none but ref(), source() and, in a branch, `this`. The
 * tags that steer must all stay, in order, and any other tag may only move within its region, or
 * go. */
#include <string.h>

#include "agents/llm/guards/draft.h"
#include "lib/base/text.h"

/* The tags that steer (statements, set and macro blocks, raw blocks, config) cut a file into these.
 */
struct region {
    struct span span;
    strings tags;            /* the other tags in it, but for a plain ref() or source() */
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

static regions regions_cut(struct arena *arena, const char *source)
{
    regions list = {0};
    struct region region = {0};
    int depth = 0;
    pieces all = template_read(arena, source);
    vec_each (piece, &all) {
        const char *text = patches_apply(arena, source, piece.span, NULL);
        if (!steers(&piece, text)) {
            bool is_this = depth > 0 && piece.kind == PIECE_VALUE && text_ends_with(text, "}}") &&
                           text_equal(text_trim(arena, piece.code), "this");
            if (piece.kind != PIECE_TEXT && !is_this && !is_plain_reference(arena, &piece, text))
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
    regions before = regions_cut(arena, draft->subject->source);
    regions after = regions_cut(arena, draft->source);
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

/* The tokens of every branch's SQL, at their places in the file. */
static const struct tokens *tokens_without_jinja(struct arena *arena, const char *source)
{
    char *text = arena_strdup(arena, source);
    pieces all = template_read(arena, source);
    vec_each (piece, &all)
        if (piece.kind != PIECE_TEXT)
            memset(text + piece.span.start, ' ', piece.span.end - piece.span.start);
    return tokens_read(arena, text);
}

/* The place in a query, from 1, of the clause that this token starts; else 0. */
static int clause_rank(const struct tokens *tokens, int index)
{
    static const char *const keywords[] = {"select", "from",    "where", "group", "having",
                                           "window", "qualify", "order", "limit", "union"};
    for (int i = 0; i < (int)COUNT_OF(keywords); i++)
        if (token_is(tokens, index, keywords[i]))
            return i + 1;
    return 0;
}

/* Of the nearest clause in the same brackets, going from `index` by `step`. */
static int nearest_rank(const struct tokens *tokens, int index, int step)
{
    for (; index >= 0 && index < (int)tokens->list.count; index += step) {
        int partner = tokens->list.items[index].partner;
        if (clause_rank(tokens, index) || (partner - index) * step < 0)
            return clause_rank(tokens, index);
        index = partner;
    }
    return 0;
}

/* The ranks of the clauses around a branch, of the one that it starts with, and of its last. */
struct setting {
    int before, first, last, after;
};

static struct setting setting_of(const struct tokens *tokens, struct span branch)
{
    int first = tokens_at(tokens, branch.start), end = tokens_at(tokens, branch.end);
    if (first == end)
        return (struct setting){0};
    return (struct setting){nearest_rank(tokens, first - 1, -1), clause_rank(tokens, first),
                            nearest_rank(tokens, end - 1, -1), nearest_rank(tokens, end, 1)};
}

static bool still_fits(struct setting was, struct setting is)
{
    return (is.before == was.before || is.before < is.first) &&
           (is.after == was.after || !is.after || is.after > is.last);
}

static bool was_compiled(const struct sql *sql, const struct source_map *map, struct span span)
{
    vec_each (token, &sql->tokens->list) {
        struct span origin = source_map_span(map, token.span);
        if (span_known(origin) && span_holds(span, origin))
            return true;
    }
    return false;
}

/* The other guards see only what was compiled. So the draft leaves alone each branch that no
 * build on this target takes, and leaves it a place to stand. */
int guard_untaken_branches(struct error *err, struct draft *draft)
{
    struct arena *arena = draft->arena;
    const char *old_source = draft->subject->source;
    regions before = regions_cut(arena, old_source), after = regions_cut(arena, draft->source);
    const struct tokens *old_tokens = tokens_without_jinja(arena, old_source);
    const struct tokens *tokens = tokens_without_jinja(arena, draft->source);
    const struct source_map *map = source_map_new(arena, draft->source, draft->sql);
    const struct source_map *step_map =
        draft->step ? source_map_new(arena, draft->source, draft->step) : NULL;
    vec_each (region, &after) { /* guard_jinja has seen to it that the regions pair up */
        if (!region.is_conditional || was_compiled(draft->sql, map, region.span))
            continue;
        struct span old = before.items[region_index].span;
        bool is_edited = !text_equal(patches_apply(arena, draft->source, region.span, NULL),
                                     patches_apply(arena, old_source, old, NULL));
        if (step_map && was_compiled(draft->step, step_map, region.span)) {
            draft->edits_step |= is_edited;
            continue;
        }
        if (is_edited)
            return error_set(err, "it edits a Jinja branch that no build on this target takes, so "
                                  "the edit cannot be checked");
        if (!still_fits(setting_of(old_tokens, old), setting_of(tokens, region.span)))
            return error_set(err,
                             "it puts a clause on the wrong side of the Jinja branch on line "
                             "%d, which other builds take",
                             text_line_of(old_source, old.start));
    }
    return 0;
}
