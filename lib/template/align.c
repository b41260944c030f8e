#include "lib/template/align.h"

#include <ctype.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"
#include "lib/sql/ephemeral.h"

/* A template that needs more than this to match is left unmapped. */
enum { WORK_LIMIT = 40 * 1000 * 1000, MEMO_BIT_LIMIT = 1 << 29 };

enum op { OP_TEXT, OP_VALUE, OP_RELATION, OP_TRY, OP_JUMP, OP_END };

struct step {
    enum op op;
    int piece;
    size_t target; /* of a jump; of a try, where to go if the next step fails */
    struct buf text;
};

struct attempt {
    size_t step, at;
    size_t choices; /* how many ways on have been tried */
    size_t limit;   /* for a value: the furthest that it can reach */
};

struct matcher {
    struct arena *arena;
    const char *source;
    const struct alignment *alignment;
    VEC(struct step) steps;
    struct buf compiled; /* without white space */
    int *levels; /* before each byte: twice the bracket depth, plus 1 in a string or comment */
    size_t work;
};

static size_t add_step(struct matcher *matcher, enum op op, int piece)
{
    vec_push(matcher->arena, &matcher->steps, (struct step){.op = op, .piece = piece});
    return matcher->steps.count - 1;
}

static bool is_blank(const char *source, size_t at)
{
    return isspace((unsigned char)source[at]);
}

static void add_output_step(struct matcher *matcher, const struct piece *piece, int index)
{
    struct arena *arena = matcher->arena;
    if (piece->kind == PIECE_TEXT) {
        struct buf text = buf_new(arena);
        for (size_t at = piece->span.start; at < piece->span.end; at++)
            if (!is_blank(matcher->source, at))
                buf_add_char(&text, matcher->source[at]);
        size_t step = add_step(matcher, OP_TEXT, index);
        matcher->steps.items[step].text = text;
    } else if (piece->kind == PIECE_VALUE && !piece_is_call(arena, piece, "config")) {
        bool names_relation =
            piece_is_call(arena, piece, "ref") || piece_is_call(arena, piece, "source");
        add_step(matcher, names_relation ? OP_RELATION : OP_VALUE, index);
    }
}

struct open_block {
    bool is_loop;
    size_t try_step; /* whose target is still to be set; SIZE_MAX after an `else` */
    VEC(size_t) exits;
};

static void end_branch(struct matcher *matcher, struct open_block *block)
{
    size_t jump = add_step(matcher, OP_JUMP, -1);
    if (block->is_loop)
        matcher->steps.items[jump].target = block->try_step;
    else
        vec_push(matcher->arena, &block->exits, jump);
    if (block->try_step != SIZE_MAX)
        matcher->steps.items[block->try_step].target = matcher->steps.count;
    block->is_loop = false;
    block->try_step = SIZE_MAX;
}

static bool compile_pattern(struct matcher *matcher)
{
    VEC(struct open_block) blocks = {0};
    vec_each (piece, &matcher->alignment->pieces) {
        const char *keyword = piece.kind == PIECE_STATEMENT ? piece.name : "";
        if (TEXT_IS_ANY(keyword, "if", "for")) {
            struct open_block block = {.is_loop = text_equal(keyword, "for"),
                                       .try_step = add_step(matcher, OP_TRY, -1)};
            vec_push(matcher->arena, &blocks, block);
        } else if (TEXT_IS_ANY(keyword, "elif", "else", "endif", "endfor")) {
            if (!blocks.count)
                return false;
            struct open_block *block = &blocks.items[blocks.count - 1];
            bool was_loop = block->is_loop;
            end_branch(matcher, block);
            if (text_starts_with(keyword, "end")) {
                vec_each (jump, &block->exits)
                    matcher->steps.items[jump].target = matcher->steps.count;
                blocks.count--;
            } else if (was_loop || text_equal(keyword, "elif")) {
                block->try_step = add_step(matcher, OP_TRY, -1);
            }
        } else {
            add_output_step(matcher, &piece, (int)piece_index);
        }
    }
    add_step(matcher, OP_END, -1);
    return !blocks.count;
}

static int *nesting_levels(struct arena *arena, const struct tokens *tokens, size_t length)
{
    int *levels = NEW_ARRAY(arena, int, length + 1), depth = 0;
    size_t at = 0;
    vec_each (token, &tokens->list) {
        for (; at <= token.span.start; at++)
            levels[at] = 2 * depth;
        for (; at < token.span.end; at++)
            levels[at] =
                2 * depth + (token.kind == TOKEN_STRING || token.kind == TOKEN_QUOTED_NAME);
        depth += (token.kind == TOKEN_OPEN) - (token.kind == TOKEN_CLOSE);
    }
    vec_each (comment, &tokens->comments)
        for (at = comment.start + 1; at < comment.end; at++)
            levels[at] |= 1;
    return levels;
}

static void list_bytes(struct alignment *alignment, struct matcher *matcher, const struct sql *sql)
{
    size_t length = strlen(sql->text);
    struct span injected = ephemeral_injected_span(sql->tokens);
    const int *levels = nesting_levels(matcher->arena, sql->tokens, length);
    matcher->levels = NEW_ARRAY(matcher->arena, int, length + 1);
    for (size_t at = 0; at < length; at++) {
        if (is_blank(sql->text, at) || (at >= injected.start && at < injected.end))
            continue;
        matcher->levels[matcher->compiled.length] = levels[at];
        buf_add_char(&matcher->compiled, sql->text[at]);
        vec_push(matcher->arena, &alignment->bytes,
                 (struct aligned_byte){.offset = at, .piece = -1});
    }
}

/* How far a value that starts here can reach: to the bracket or quote that closes around it. */
static size_t value_limit(struct matcher *matcher, enum op op, size_t start)
{
    const struct aligned_byte *bytes = matcher->alignment->bytes.items;
    size_t at = start;
    while (at < matcher->compiled.length &&
           matcher->levels[at + 1] / 2 >= matcher->levels[start] / 2) {
        char c = matcher->compiled.text[at];
        bool quoted = matcher->levels[at] & 1;
        bool adjoins = at == start || bytes[at].offset == bytes[at - 1].offset + 1;
        if (op == OP_RELATION && !quoted && (!adjoins || strchr("(),;", c)))
            break;
        at++;
    }
    matcher->work += at - start;
    return at;
}

static bool next_value_end(size_t *end, struct matcher *matcher, struct attempt *attempt,
                           bool longest)
{
    enum op op = matcher->steps.items[attempt->step].op;
    if (!attempt->choices)
        attempt->limit = value_limit(matcher, op, attempt->at);
    longest |= op == OP_RELATION;
    while (attempt->choices <= attempt->limit - attempt->at) {
        *end = longest ? attempt->limit - attempt->choices : attempt->at + attempt->choices;
        attempt->choices++;
        /* A value in a comment or a string may be the last of it. */
        int level = matcher->levels[attempt->at];
        bool balanced = matcher->levels[*end] == level || matcher->levels[*end] == (level & ~1);
        if (balanced && (op == OP_VALUE || *end > attempt->at))
            return true;
    }
    return false;
}

/* The next untried way on from an attempt. */
static bool next_attempt(struct attempt *next, struct matcher *matcher, struct attempt *attempt,
                         bool longest)
{
    const struct step *step = &matcher->steps.items[attempt->step];
    *next = (struct attempt){.step = attempt->step + 1, .at = attempt->at};
    if (step->op == OP_VALUE || step->op == OP_RELATION)
        return next_value_end(&next->at, matcher, attempt, longest);
    size_t choice = attempt->choices++;
    if (step->op == OP_TEXT) {
        next->at += step->text.length;
        return !choice && text_starts_with(matcher->compiled.text + attempt->at, step->text.text);
    }
    if (step->op == OP_JUMP || choice)
        next->step = step->target;
    return choice < (step->op == OP_TRY ? 2U : step->op == OP_JUMP ? 1U : 0U);
}

static void record(struct aligned_byte *bytes, const struct matcher *matcher,
                   const struct attempt *attempt, size_t end)
{
    const struct step *step = &matcher->steps.items[attempt->step];
    size_t source_at =
        end > attempt->at ? matcher->alignment->pieces.items[step->piece].span.start : 0;
    for (size_t at = attempt->at; at < end; at++) {
        while (step->op == OP_TEXT && is_blank(matcher->source, source_at))
            source_at++;
        bytes[at] = (struct aligned_byte){matcher->alignment->bytes.items[at].offset,
                                          step->piece,
                                          source_at,
                                          attempt->at,
                                          end,
                                          false};
        source_at += step->op == OP_TEXT;
    }
}

static struct aligned_byte *match(struct matcher *matcher, bool longest)
{
    size_t length = matcher->compiled.length;
    unsigned char *tried = arena_alloc(matcher->arena, matcher->steps.count * (length + 1) / 8 + 1);
    VEC(struct attempt) path = {0};
    vec_push(matcher->arena, &path, (struct attempt){0});
    while (path.count && matcher->work++ < WORK_LIMIT) {
        struct attempt *last = &path.items[path.count - 1], next;
        if (matcher->steps.items[last->step].op == OP_END && last->at == length) {
            struct aligned_byte *bytes = NEW_ARRAY(matcher->arena, struct aligned_byte, length);
            for (size_t i = 0; i + 1 < path.count; i++)
                record(bytes, matcher, &path.items[i], path.items[i + 1].at);
            return bytes;
        }
        if (!next_attempt(&next, matcher, last, longest)) {
            path.count--;
            continue;
        }
        size_t bit = next.step * (length + 1) + next.at;
        if (tried[bit / 8] & (1U << bit % 8))
            continue;
        tried[bit / 8] |= (unsigned char)(1U << bit % 8);
        vec_push(matcher->arena, &path, next);
    }
    return NULL;
}

struct alignment align_template(struct arena *arena, const char *source, const struct sql *sql)
{
    struct alignment alignment = {.pieces = template_read(arena, source)};
    struct matcher matcher = {
        .arena = arena,
        .source = tokens_read(arena, source)->text, /* with Unicode spaces blanked alike */
        .alignment = &alignment,
        .compiled = buf_new(arena)};
    list_bytes(&alignment, &matcher, sql);
    if (!compile_pattern(&matcher) ||
        matcher.steps.count * (matcher.compiled.length + 1) > MEMO_BIT_LIMIT)
        return alignment;
    const struct aligned_byte *shortest = match(&matcher, false);
    const struct aligned_byte *longest = shortest ? match(&matcher, true) : NULL;
    for (size_t i = 0; shortest && i < alignment.bytes.count; i++) {
        alignment.bytes.items[i] = shortest[i];
        alignment.bytes.items[i].certain = longest && shortest[i].piece == longest[i].piece &&
                                           shortest[i].first == longest[i].first &&
                                           shortest[i].end == longest[i].end;
    }
    return alignment;
}
