#include "agents/facts/key_pairs.h"

#include <string.h>

#include "lib/sql/edit.h"

static bool pair_of(struct key_pair *out, struct arena *arena, const struct source *join,
                    struct expr *term)
{
    for (size_t i = 0; i < 2 && (expr_is(term, "=") || expr_is(term, "is not distinct from"));
         i++) {
        struct expr *left = term->args.items[i], *right = term->args.items[1 - i];
        *out = (struct key_pair){term,
                                 {left, right},
                                 {left->field, right->field},
                                 {expr_sql(arena, left), expr_sql(arena, right)}};
        if (expr_reads_only(arena, left, join->left) && expr_reads_only(arena, right, join->right))
            return out->sql[0] && out->sql[1];
    }
    return false;
}

key_pairs key_pairs_of(strings *others, struct arena *arena, struct source *join)
{
    key_pairs pairs = {0};
    vec_each (name, &join->using_columns) {
        struct field *left = source_field(join->left, name),
                     *right = source_field(join->right, name);
        if (left && right)
            vec_push(arena, &pairs,
                     (struct key_pair){.fields = {left, right},
                                       .sql = {field_sql(arena, left), field_sql(arena, right)}});
    }
    exprs terms = expr_conjuncts(arena, join->condition);
    vec_each (term, &terms) {
        struct key_pair pair;
        if (pair_of(&pair, arena, join, term))
            vec_push(arena, &pairs, pair);
        else if (others)
            vec_push(arena, others, expr_sql(arena, term));
    }
    return pairs;
}

enum type_family key_family(const struct key_pair *pair, size_t side)
{
    if (pair->operands[side])
        return operand_family(pair->operands[side]);
    const struct field *origin = field_origin(pair->fields[side]);
    if (origin->output && origin->output->expr)
        return operand_family(origin->output->expr);
    return origin->type ? type_family_of(origin->type) : TYPE_UNKNOWN;
}

const char *key_cleaning(struct arena *arena, const struct key_pair *pair, size_t cleaned)
{
    struct expr *clean = pair->operands[cleaned], *raw = pair->operands[!cleaned];
    if (!clean || !clean->field || !raw->field || !field_origin(raw->field)->source->relation ||
        operand_family(raw) != TYPE_TEXT || !operands_share_origin(arena, clean, raw))
        return NULL;
    struct expr *step = expr_definition(clean);
    exprs nodes = expr_nodes(arena, step);
    patches hole = {0};
    vec_each (node, &nodes)
        if (node->kind == EXPR_COLUMN)
            patch_replace(arena, &hole, node->span, PATCH_HOLE);
    return step->kind == EXPR_CALL && hole.count == 1 && operand_is_of_row(arena, step)
               ? patches_apply(arena, step->query->sql->text, step->span, &hole)
               : NULL;
}

static const char *partners(struct subject *subject, const struct source *join,
                            const strings *conditions, const patches *changes)
{
    const struct speller *speller = subject->speller;
    return point_subquery(speller,
                          point_where(speller, point_source(speller, join->right, changes),
                                      spell_all(speller, conditions)),
                          "1");
}

const char *join_finds(struct subject *subject, const struct source *join,
                       const strings *conditions, const patches *changes)
{
    return SPELL(subject->speller, EXISTS, partners(subject, join, conditions, changes));
}

const char *join_misses(struct subject *subject, const struct source *join,
                        const strings *conditions, const patches *changes)
{
    return SPELL(subject->speller, NOT_EXISTS, partners(subject, join, conditions, changes));
}

const char *key_wrapped(struct arena *arena, const char *wrap, const char *sql)
{
    const char *hole = wrap ? strstr(wrap, PATCH_HOLE) : NULL;
    return hole   ? arena_printf(arena, "%.*s%s%s", (int)(hole - wrap), wrap, sql,
                                 hole + strlen(PATCH_HOLE))
           : wrap ? wrap
                  : sql;
}

static void edit_using(patches *list, const struct speller *speller, struct source *join,
                       const key_pairs *pairs, const struct key_edit *edits, const char *more)
{
    struct arena *arena = speller->arena;
    bool has_star = false;
    vec_each (item, &join->owner->items)
        has_star |= item->kind == EXPR_STAR && !item->path.count;
    if (has_star || join->is_natural || !join->using_columns.count ||
        (join->join_type != JOIN_INNER && join->join_type != JOIN_LEFT))
        return;
    strings terms = {0};
    vec_each (pair, pairs) {
        struct key_edit edit = edits ? edits[pair_index] : (struct key_edit){0};
        vec_push(arena, &terms,
                 arena_printf(arena, "%s %s %s", key_wrapped(arena, edit.wraps[0], pair.sql[0]),
                              edit_keywords(arena, join->owner, edit.sign ? edit.sign : "="),
                              key_wrapped(arena, edit.wraps[1], pair.sql[1])));
    }
    if (more)
        vec_push(arena, &terms, more);
    const struct tokens *tokens = join->owner->sql->tokens;
    size_t keyword = tokens->list.items[tokens_at(tokens, join->right->span.end)].span.start;
    patch_replace(
        arena, list, (struct span){keyword, join->span.end},
        arena_printf(arena, "%s %s", edit_keywords(arena, join->owner, "on"),
                     strings_join(arena, &terms, edit_keywords(arena, join->owner, " and "))));
    /* Without USING, a bare name would be ambiguous. */
    vec_each (expr, &join->owner->exprs)
        vec_each (pair, pairs)
            if (expr->field == pair.fields[0] && expr->path.count == 1 && span_known(expr->span))
                patch_replace(arena, list, expr->span, pair.sql[0]);
}

void key_pairs_edit(patches *list, const struct speller *speller, struct source *join,
                    const key_pairs *pairs, const struct key_edit *edits)
{
    if (!join->condition) {
        edit_using(list, speller, join, pairs, edits, NULL);
        return;
    }
    vec_each (pair, pairs) {
        for (size_t side = 0; side < 2; side++) {
            const char *wrap = edits[pair_index].wraps[side];
            if (wrap)
                (strstr(wrap, PATCH_HOLE) ? patch_around : patch_replace)(
                    speller->arena, list, pair.operands[side]->span, wrap);
        }
        if (edits[pair_index].sign)
            operator_respell(speller->arena, list, pair.equality, edits[pair_index].sign);
    }
}

patches key_rewritten(const struct speller *speller, struct source *join, const key_pairs *pairs,
                      size_t index, size_t side, const char *wrap)
{
    struct key_edit *edits = NEW_ARRAY(speller->arena, struct key_edit, pairs->count);
    edits[index].wraps[side] = wrap;
    patches list = {0};
    key_pairs_edit(&list, speller, join, pairs, edits);
    return list;
}

void using_add_condition(patches *list, const struct speller *speller, struct source *join,
                         const char *condition)
{
    key_pairs pairs = key_pairs_of(NULL, speller->arena, join);
    edit_using(list, speller, join, &pairs, NULL, condition);
}
