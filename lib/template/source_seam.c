/* Places an insertion among Jinja's branches.
 *
 * The compiled SQL shows one choice of branches, and the edit must hold for the others: a new WHERE
 * may not meet the one under `{% if is_incremental() %}`, nor an AND outlive its conditional join.
 * So the insertion and the SQL around it are ranked by how loosely they bind. What comes before it
 * must bind tighter, and what comes after it looser. */
#include <ctype.h>
#include <stdint.h>
#include <string.h>

#include "lib/base/text.h"
#include "lib/template/source_map_parts.h"

enum rank {
    RANK_OPERAND,
    RANK_AND,
    RANK_OR,
    RANK_LIST, /* the next item, or the next table */
    RANK_FROM,
    RANK_WHERE,
    RANK_GROUP,
    RANK_HAVING,
    RANK_QUALIFY,
    RANK_ORDER,
    RANK_LIMIT,
    RANK_SELECT,
    RANK_UNION,
    RANK_END,
};

struct seam {
    struct arena *arena;
    const struct source_map *map;
    const struct anchored *anchor;
    const struct block *target;
    enum rank rank;
    bool closes;    /* a bracket, which another insertion has opened */
    bool ends_list; /* and so goes after conditional items too, whose ordinals then stay */
    /* In the source: what prints the token on either side, with the blocks around that. */
    struct span before, after;
};

static enum rank rank_at(const struct tokens *tokens, int at)
{
    static const char *const words[RANK_END][9] = {
        [RANK_AND] = {"and"},
        [RANK_OR] = {"or"},
        [RANK_LIST] = {",", "join", "left", "right", "full", "inner", "cross", "on"},
        [RANK_FROM] = {"from"},
        [RANK_WHERE] = {"where"},
        [RANK_GROUP] = {"group"},
        [RANK_HAVING] = {"having"},
        [RANK_QUALIFY] = {"window", "qualify"},
        [RANK_ORDER] = {"order"},
        [RANK_LIMIT] = {"limit", "offset", "fetch", "rows", "range"},
        [RANK_SELECT] = {"select", "with"},
        [RANK_UNION] = {"union", "except", "intersect"},
    };
    if (tokens->list.items[at].kind == TOKEN_CLOSE || token_is(tokens, at, ";"))
        return RANK_END;
    if ((token_is(tokens, at - 1, "distinct") && token_is(tokens, at, "from")) ||
        (TOKEN_IS_ANY(tokens, at, "left", "right") && token_is(tokens, at + 1, "(")))
        return RANK_OPERAND;
    enum rank rank = RANK_UNION;
    while (rank > RANK_OPERAND && !token_among(tokens, at, words[rank]))
        rank--;
    return rank;
}

static enum rank loosest(const struct tokens *tokens, struct range range)
{
    enum rank rank = RANK_OPERAND;
    for (int at = range.first; at < range.end; at = token_after(tokens, at))
        rank = rank_at(tokens, at) > rank ? rank_at(tokens, at) : rank;
    return rank;
}

/* The last bracket of this kind that has no partner, or -1. */
static int lone_bracket(const struct tokens *tokens, enum token_kind kind)
{
    int at = (int)tokens->list.count - 1;
    while (at >= 0 && (tokens->list.items[at].kind != kind || tokens->list.items[at].partner != at))
        at--;
    return at;
}

/* The compiled SQL that the bracket closed by this insertion is put around. */
static struct span wrapped_by(struct arena *arena, const anchors *list, size_t index)
{
    size_t end = list->items[index].patch.span.start;
    for (int depth = 1; index-- > 0;) {
        const struct patch *patch = &list->items[index].patch;
        const struct tokens *tokens = tokens_read(arena, patch->text);
        depth += (lone_bracket(tokens, TOKEN_CLOSE) >= 0) - (lone_bracket(tokens, TOKEN_OPEN) >= 0);
        if (!depth)
            return (struct span){patch->span.end, end};
    }
    return (struct span){0};
}

/* A closing bracket ranks as what it closes: a query, conditions joined by OR, or an operand. */
static void rank_insertion(struct seam *seam, const anchors *list, size_t index)
{
    const struct tokens *tokens = tokens_read(seam->arena, seam->anchor->patch.text);
    const struct tokens *compiled = seam->map->sql->tokens;
    if (!tokens->list.count || lone_bracket(tokens, TOKEN_OPEN) >= 0)
        return;
    seam->closes = lone_bracket(tokens, TOKEN_CLOSE) >= 0;
    if (!seam->closes) {
        seam->rank = rank_at(tokens, 0);
        return;
    }
    struct range wrapped = span_range(compiled, wrapped_by(seam->arena, list, index));
    if (loosest(compiled, wrapped) == RANK_UNION)
        seam->rank = RANK_UNION;
    else if (TOKEN_IS_ANY(compiled, wrapped.first, "select", "with", "from"))
        seam->rank = RANK_SELECT;
    else if (token_is(tokens, 1, "and"))
        seam->rank = RANK_OR;
}

static const struct piece *piece_at(const struct seam *seam, int index)
{
    return &seam->map->alignment.pieces.items[index];
}

static int first_piece_from(const struct seam *seam, size_t position)
{
    int index = 0;
    while ((size_t)index < seam->map->alignment.pieces.count &&
           piece_at(seam, index)->span.start < position)
        index++;
    return index;
}

/* Whether the piece is in another branch of an `if` around the insertion, and so never meets it. */
static bool is_alternative(const struct seam *seam, int index)
{
    for (const struct block *theirs = seam->map->blocks[index]; theirs; theirs = theirs->parent)
        for (const struct block *ours = seam->target; ours; ours = ours->parent)
            if (theirs != ours && theirs->whole == ours->whole)
                return true;
    return false;
}

/* The piece as SQL. A macro may print anything: one that stands where a clause could start, as in
 * `from t {{ only_in_dev() }}`, is taken for a WHERE. */
static const char *piece_sql(const struct seam *seam, int index, bool starts)
{
    struct arena *arena = seam->arena;
    const struct piece *piece = piece_at(seam, index);
    if (is_alternative(seam, index) || piece_is_call(arena, piece, "config"))
        return "";
    if (piece->kind == PIECE_TEXT)
        return span_text(arena, seam->map->source, piece->span);
    if (piece->kind != PIECE_VALUE)
        return "";
    return starts && !TEXT_IS_ANY(piece->name, "ref", "source", "this") ? "where" : "value";
}

static bool may_precede(const struct seam *seam, enum rank rank)
{
    return rank < seam->rank || (rank == seam->rank && (rank <= RANK_LIST || seam->closes));
}

static bool may_follow(const struct seam *seam, enum rank rank)
{
    bool repeats = rank == seam->rank && rank <= RANK_LIST && !seam->closes && !seam->ends_list;
    /* `a AND new OR b` would let the rows of b pass. */
    return !(seam->rank == RANK_AND && rank == RANK_OR) && (rank > seam->rank || repeats);
}

/* The loosest SQL at the outer level of these pieces. A bracket may span several of them. */
static enum rank loosest_of_pieces(const struct seam *seam, int first, int end)
{
    strings parts = {0};
    bool opens_branch = false;
    for (int index = first; index < end; index++) {
        bool starts = seam->rank >= RANK_WHERE &&
                      piece_at(seam, index)->span.start >= seam->before.end &&
                      (seam->map->blocks[index] == seam->target || opens_branch);
        const char *sql = piece_sql(seam, index, starts);
        opens_branch = piece_at(seam, index)->kind == PIECE_STATEMENT ||
                       (opens_branch && !*text_trim(seam->arena, sql));
        vec_push(seam->arena, &parts, sql);
    }
    const struct tokens *tokens = tokens_read(seam->arena, strings_join(seam->arena, &parts, "\n"));
    return loosest(tokens, (struct range){0, (int)tokens->list.count});
}

/* Whether every piece that could be the next to print, from `first` on, may follow. */
static bool successors_fit(const struct seam *seam, int first)
{
    const struct block *started = NULL;
    for (int index = first, end = first_piece_from(seam, seam->after.end); index < end; index++) {
        const struct block *block = seam->map->blocks[index];
        if (started && block_holds(started, block))
            continue;
        const struct tokens *tokens = tokens_read(seam->arena, piece_sql(seam, index, true));
        if (!tokens->list.count)
            continue;
        if (!may_follow(seam, rank_at(tokens, 0)))
            return false;
        started = block_holds(block, seam->target) ? NULL : block;
    }
    return true;
}

static bool strips_before(const char *source, size_t tag)
{
    return source[tag] == '{' && source[tag + 1] && source[tag + 2] == '-';
}

/* Whether its `{%-` takes the line break that ends a comment. */
static bool continues_comment(const struct seam *seam, int index)
{
    if (!index || !strips_before(seam->map->source, piece_at(seam, index)->span.start))
        return false;
    const char *text = text_trim(seam->arena, piece_sql(seam, index - 1, false));
    return strstr(text + text_line_start(text, strlen(text)), "--");
}

/* Where the tag or block that starts with this piece ends, if it lies directly in the target. */
static size_t end_of_unit(const struct seam *seam, int index)
{
    const struct piece *piece = piece_at(seam, index);
    const struct block *block = seam->map->blocks[index];
    bool opens = block && block->whole->start == piece->span.start;
    if (opens && block->parent == seam->target)
        return block->whole->end;
    return block == seam->target && piece->kind != PIECE_STATEMENT ? piece->span.end : 0;
}

/* Moves a trailing insertion past what belongs before it, such as a conditional join. */
static bool pass_tighter_sql(size_t *position, const struct seam *seam)
{
    for (int next; !successors_fit(seam, next = first_piece_from(seam, *position));) {
        *position = seam->anchor->patch.leads ? 0 : end_of_unit(seam, next);
        if (!*position || *position > seam->after.start || continues_comment(seam, next))
            return false;
    }
    return true;
}

/* The outermost block below the target that holds the anchor, or NULL. The anchor must be at the
 * edge of each. */
static bool find_block_to_leave(const struct block **left, const struct seam *seam)
{
    const struct source_map *map = seam->map;
    const struct aligned_byte *bytes = map->alignment.bytes.items, *byte = seam->anchor->first;
    bool leads = seam->anchor->patch.leads;
    bool is_outermost = byte == (leads ? bytes : bytes + map->alignment.bytes.count - 1);
    *left = NULL;
    for (const struct block *block = map->blocks[byte->piece]; block != seam->target;
         block = block->parent) {
        if (!is_outermost && block_holds(block, map->blocks[byte[leads ? -1 : 1].piece]))
            return false;
        *left = block;
    }
    return true;
}

/* The outermost block around the piece that printed this byte, of those that the insertion is not
 * in. Without one, an empty span at that piece's edge. */
static struct span neighbour(const struct seam *seam, size_t offset, bool precedes)
{
    const struct aligned_byte *byte = map_byte_at(seam->map, offset);
    size_t edge = precedes ? 0 : strlen(seam->map->source);
    if (!byte)
        return (struct span){edge, edge};
    edge =
        precedes ? piece_at(seam, byte->piece)->span.end : piece_at(seam, byte->piece)->span.start;
    struct span span = {edge, edge};
    for (const struct block *block = seam->map->blocks[byte->piece];
         !block_holds(block, seam->target); block = block->parent)
        span = *block->whole;
    return span;
}

static void find_neighbours(struct seam *seam)
{
    const struct tokens *tokens = seam->map->sql->tokens;
    int next = tokens_at(tokens, seam->anchor->patch.span.start);
    size_t previous_end = next > 0 ? tokens->list.items[next - 1].span.end : 0;
    seam->ends_list = seam->rank == RANK_LIST && !token_is(tokens, next, ",");
    seam->before = neighbour(seam, previous_end - 1, true);
    seam->after = neighbour(
        seam, next < (int)tokens->list.count ? tokens->list.items[next].span.start : SIZE_MAX,
        false);
}

/* Whether the WHERE that it extends is printed by a macro or a branch, and so not always there. */
static bool extends_conditional_filter(const struct seam *seam)
{
    const struct source_map *map = seam->map;
    if (!seam->rank || seam->rank > RANK_OR)
        return false;
    vec_each (query, &map->sql->queries) {
        struct span where = query->clauses[CLAUSE_WHERE];
        if (span_known(where) && where.end == seam->anchor->patch.span.start)
            return source_map_tag(map, where.start) ||
                   !block_holds(map_block_at(map, where.start),
                                map_block_at(map, query->body_span.start));
    }
    return false;
}

/* Whether white space control would take the blank that sets it off from a word. */
static bool would_be_glued(const struct seam *seam, size_t position)
{
    const struct patch *patch = &seam->anchor->patch;
    const char *source = seam->map->source, *sql = seam->map->sql->text;
    size_t at = patch->span.start, length = strlen(patch->text);
    const char *words = text_trim(seam->arena, patch->text);
    if (!*words || !at)
        return false;
    if (patch->leads)
        return isspace((unsigned char)patch->text[length - 1]) &&
               text_is_word_byte(words[strlen(words) - 1]) && strips_before(source, position);
    return isspace((unsigned char)*patch->text) && text_is_word_byte(*words) && position >= 3 &&
           source[position - 1] == '}' && source[position - 3] == '-' &&
           text_is_word_byte(sql[at - 1]) && !isspace((unsigned char)sql[at]);
}

static bool fits_every_branch(size_t *position, const struct seam *seam)
{
    if (seam->rank && !pass_tighter_sql(position, seam))
        return false;
    if (!seam->rank && seam->anchor->patch.leads)
        return true;
    int end = first_piece_from(seam, *position);
    end -= end > 0 && piece_at(seam, end - 1)->span.end > *position; /* it lies within that text */
    return may_precede(seam,
                       loosest_of_pieces(seam, first_piece_from(seam, seam->before.start), end));
}

int seam_find(size_t *position, struct error *err, struct arena *arena,
              const struct source_map *map, const anchors *list, size_t index,
              const struct block *target)
{
    struct seam seam = {
        .arena = arena, .map = map, .anchor = &list->items[index], .target = target};
    const struct block *left;
    if (!find_block_to_leave(&left, &seam))
        return error_set(err, "the SQL to change crosses the edge of a Jinja block");
    struct span beside = left ? *left->whole : map_source_of(map, seam.anchor->first);
    *position = seam.anchor->patch.leads ? beside.start : beside.end;
    rank_insertion(&seam, list, index);
    find_neighbours(&seam);
    if (extends_conditional_filter(&seam) || !fits_every_branch(position, &seam))
        return error_set(err, MISFIT);
    if (would_be_glued(&seam, *position))
        return error_set(err, "Jinja's white space control would join the new SQL to a word");
    return 0;
}
